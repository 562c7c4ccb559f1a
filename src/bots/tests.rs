//! Tests of the messages sent to bots and the handling of their replies. `tests/binary/bots.rs` runs real programs.

use super::commands::{Reply, judge};
use super::messages;
use crate::arena::audit::Audit;
use crate::content::generate::Recipe;
use crate::content::{Content, Error, Map, Source};
use crate::game::MapSource;
use crate::game::{Game, Setup};
use crate::protocol::{Body, Event, Mode, Side};
use crate::rules::{Random, Rules};
use crate::scenarios::fuzz::fuzz;
use crate::world::{Phase, World};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::HashSet;

fn generated(mode: Mode, seed: u64) -> Game {
    let setup = Setup {
        seed,
        blue: Some("rush".into()),
        ..Setup::default()
    };
    MapSource::Generated(Recipe::new(mode))
        .game(&Content::built_in(), &setup)
        .unwrap()
}

fn drawn(grid: &str) -> Game {
    let content = Content::built_in();
    Game::new(
        &Map::parse("map", grid, &content).unwrap(),
        &content,
        &Setup::default(),
    )
    .unwrap()
}

fn told(game: &Game, side: Side) -> Value {
    messages::tick(game.side(side), game.rules(), &[], &[])
}

/// Applies the accepted commands, and returns the refusal reasons for the rest.
fn command(game: &mut Game, side: Side, commands: Value) -> Vec<String> {
    let reply: Reply = serde_json::from_value(json!({ "commands": commands })).unwrap();
    let judged = judge(reply, game, side);
    for input in judged.accepted {
        game.give(input);
    }
    let refused = serde_json::to_value(judged.refused).unwrap();
    refused
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["reason"].as_str().unwrap().into())
        .collect()
}

fn sighting(it: &Body, tick: u32) -> String {
    json!([it.id, it.at.x, it.at.y, it.health, tick]).to_string()
}

fn note_perceived(world: &World, rules: &Rules, perceived: &mut HashSet<(Side, String)>) {
    for viewer in world.bodies().filter(|it| it.standing()) {
        for it in world
            .bodies()
            .filter(|it| world.perceives(rules, viewer, it))
        {
            perceived.insert((viewer.side, sighting(it, world.tick)));
        }
    }
}

/// A unit that is shot perceives the shooter, whichever way it is facing.
fn note_attackers(world: &World, events: &[Event], perceived: &mut HashSet<(Side, String)>) {
    for event in events {
        if let Event::Hurt {
            unit,
            by: Some(by),
            ability: None,
            ..
        } = *event
        {
            perceived.insert((world.body(unit).side, sighting(world.body(by), world.tick)));
        }
    }
}

#[test]
fn a_garbled_answer_is_refused_or_played() {
    let game = generated(Mode::Mission, 1);
    let line = r#"{"commands": [{"unit": 0, "do": "go", "x": 9, "y": 4}, {"unit": 1, "do": "shoot", "target": 5},
        {"unit": 2, "do": "throw", "item": "frag", "x": 3, "y": 7}]}"#;
    fuzz(&[Source::new("answer", line)], 100, |source| {
        let reply = serde_json::from_str(&source.text)
            .map_err(|error| Error::in_file("bot", error.to_string()))?;
        let mut game = game.clone();
        for input in judge(reply, &game, Side::Blue).accepted {
            game.give(input);
        }
        game.step();
        Ok(())
    });
}

fn random_command(random: &mut Random) -> Value {
    const VERBS: [&str; 18] = [
        "wait",
        "step dir",
        "sprint dir",
        "go x y",
        "shoot target",
        "strike target",
        "rush target",
        "overwatch x y",
        "suppress x y",
        "shoot_lamp x y",
        "reload",
        "use item target",
        "throw item x y",
        "takedown target",
        "wake target",
        "lift target",
        "drag target",
        "operate x y",
    ];
    let far = [0, 0, 0, i32::MAX - 40, i32::MIN + 40][random.index(5)];
    let fields = json!({
        "dir": random.pick(&["north", "east", "south", "west"]),
        "target": random.between(0, 30),
        "item": random.pick(&["frag", "smoke", "dart", "medkit", "pebble", "dash", "spoon"]),
        "x": far + random.between(-2, 40),
        "y": random.between(-2, 25),
    });
    let mut words = VERBS[random.index(VERBS.len())].split(' ');
    let mut command = json!({ "unit": random.between(0, 12), "do": words.next() });
    for field in words {
        command[field] = fields[field].clone();
    }
    command
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: prop::test_runner::RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_enemy_that_a_bot_is_told_of_was_perceived_there_and_then(seed in 0..1000u64, is_mission: bool) {
        let mut game = generated(if is_mission { Mode::Mission } else { Mode::Skirmish }, seed);
        let mut perceived = HashSet::new();
        let rules = game.rules().clone();
        note_perceived(game.world(), &rules, &mut perceived);
        let mut checked = 0;
        while game.winner().is_none() && game.tick() < 200 {
            for side in Side::FIGHTING {
                let message = told(&game, side);
                for it in message["enemies"].as_array().unwrap() {
                    let sighting = json!([it["id"], it["x"], it["y"], it["health"], it["seen"]]).to_string();
                    prop_assert!(perceived.contains(&(side, sighting)), "{side} on tick {}: {it}", game.tick());
                    checked += 1;
                }
                for it in message["units"].as_array().unwrap() {
                    prop_assert_eq!(game.world().units[it["id"].as_u64().unwrap() as usize].body.side, side);
                }
            }
            // Sample both phases, because perception runs before alerts change and an alert can shorten sight.
            game.play_watched(None, |phase, world, events| {
                if matches!(phase, Phase::Announced | Phase::Sense) {
                    note_perceived(world, &rules, &mut perceived);
                    note_attackers(world, events, &mut perceived);
                }
            });
        }
        prop_assert!(checked > 0);
    }

    #[test]
    fn no_commands_make_a_game_panic_or_break_the_cap(seed in 0..1000u64, is_mission: bool) {
        let mut game = generated(if is_mission { Mode::Mission } else { Mode::Skirmish }, seed);
        let mut random = Random::stream(seed, "bot", 0);
        let mut audit = Audit::new(&game.content.book);
        audit.watch(0, &game.opening);
        while game.winner().is_none() && game.tick() < 80 {
            for side in Side::FIGHTING {
                let commands: Value = (0..10).map(|_| random_command(&mut random)).collect();
                command(&mut game, side, commands);
            }
            let events = game.step();
            audit.watch(game.tick(), &events);
        }
        prop_assert_eq!(audit.faults.cap, 0);
    }
}

/// Behind the wall, one game has a guard where the other has two, and its door is open.
#[test]
fn neither_messages_nor_refusals_tell_of_what_is_behind_a_wall() {
    let transcript = |hidden: &str| {
        let grid = format!(
            "mode = 'skirmish'\nattackers = 1\ngrid = '''\n@....#..g..\n.....#{hidden}\n'''"
        );
        let mut game = drawn(&grid);
        let mut said = Vec::new();
        for _ in 0..12 {
            said.push(told(&game, Side::Blue).to_string());
            for target in 1..4 {
                for verb in ["shoot", "strike", "takedown", "wake", "lift", "drag"] {
                    said.extend(command(
                        &mut game,
                        Side::Blue,
                        json!([{ "unit": 0, "do": verb, "target": target }]),
                    ));
                }
                said.extend(command(
                    &mut game,
                    Side::Blue,
                    json!([{ "unit": target, "do": "wait" }]),
                ));
            }
            command(&mut game, Side::Blue, json!([{ "unit": 0, "do": "wait" }]));
            game.step();
        }
        said
    };
    assert_eq!(transcript("....."), transcript("g...v"));
}

#[test]
fn a_command_is_carried_out_or_refused_with_the_reason() {
    let mut game = drawn("attackers = 1\ngrid = '''\n@.....g\n@......\n'''");
    let shoot = |unit: u32| json!({ "unit": unit, "do": "shoot", "target": 2 });
    let south = json!({ "unit": 1, "do": "step", "dir": "south" });
    assert_eq!(
        command(
            &mut game,
            Side::Blue,
            json!([shoot(0), shoot(0), shoot(1), south, shoot(2)])
        ),
        [
            "it has a command already",
            "every attack slot is taken",
            "the way is blocked",
            "not one of your units"
        ]
    );
    game.step();
    assert_eq!(
        told(&game, Side::Blue)["units"][0]["aim"],
        json!({ "do": "shoot", "target": 2 })
    );
}

#[test]
fn a_refusal_does_not_tell_what_has_become_of_a_body_that_is_out_of_sight() {
    let mut game = drawn(
        "grid = '''\n@g..#$>\n.####..\n.......\n'''\n[[unit]]\nat = [1, 0]\nfacing = 'east'\npatrol = []",
    );
    let wake = json!([{ "unit": 0, "do": "wake", "target": 1 }]);
    assert_eq!(
        command(
            &mut game,
            Side::Blue,
            json!([{ "unit": 0, "do": "takedown", "target": 1 }])
        ),
        [""; 0]
    );
    game.step();
    assert_eq!(
        command(&mut game, Side::Blue, wake.clone()),
        ["nothing there to use it on"]
    );
    for _ in 0..5 {
        command(
            &mut game,
            Side::Blue,
            json!([{ "unit": 0, "do": "go", "x": 3, "y": 2 }]),
        );
        game.step();
    }
    assert_eq!(told(&game, Side::Blue)["bodies"][0]["state"], "asleep");
    assert_eq!(
        command(&mut game, Side::Blue, wake),
        ["no such unit is in sight"]
    );
}

#[test]
fn a_unit_whose_command_is_refused_waits() {
    let mut game = drawn("mode = 'skirmish'\ngrid = '@...............g'");
    for _ in 0..5 {
        assert_eq!(
            command(
                &mut game,
                Side::Blue,
                json!([{"unit": 0, "do": "step", "dir": "north"}])
            )
            .len(),
            1
        );
        game.step();
    }
    assert_eq!(game.units().next().unwrap().at.x, 0);
}

#[test]
fn the_map_shows_each_part_and_every_beam() {
    let game = drawn(
        "grid = '''\n>@^..D..^$\n#SBT######\n'''\nroom = [{ name = 'a', zone = 'core', from = [6, 0], to = [9, 0] }]",
    );
    let mut map = super::known_map::KnownMap::new(&game, Side::Blue);
    assert_eq!(map.rows(), ["..^..D..^.", "#SBT######"]);
    assert_eq!(map.update(&game), [] as [Value; 0]);
}
