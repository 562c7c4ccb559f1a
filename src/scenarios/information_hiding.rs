//! The AI uses only information that it has perceived.

use super::*;
use crate::grid::Tile;
use crate::grid::testing::seeded;
use crate::protocol::Command;
use proptest::prelude::*;

/// Reruns perception, and returns the commands that the side would then choose.
fn commands(mut game: Game, side: Side) -> Vec<Command> {
    game.perceive(&mut Vec::new());
    let (_, commands) = game.decided();
    game.units()
        .zip(commands)
        .filter(|(body, _)| body.side == side)
        .map(|(_, command)| command)
        .collect()
}

/// Moves, wounds and disarms the enemies that a side does not perceive, and opens the doors that it cannot see.
/// Returns how many enemies were changed.
fn meddle(game: &mut Game, side: Side, places: &[prop::sample::Index]) -> usize {
    let (truth, mut changed) = (game.clone(), 0);
    let (world, rules) = (truth.world(), truth.rules());
    let floor: Vec<Pos> = world
        .grid
        .positions()
        .filter(|&at| world.grid.tile(at) == Tile::Floor)
        .collect();
    // Civilians are the guards' allies in a mission, but they report what they see only through events.
    let perceived = |body: &Body| {
        world
            .standing(side)
            .any(|eye| world.perceives(rules, eye, body))
    };
    for (enemy, place) in world
        .standing(side.rival())
        .filter(|it| !perceived(it) && it.aim.is_none())
        .zip(places)
    {
        let moved = Body {
            at: *place.get(&floor),
            health: 1,
            rounds: 0,
            ..*enemy
        };
        if !perceived(&moved) && game.world().standing_at(moved.at).is_none() {
            game.state.world.units[enemy.id.index()].body = moved;
            changed += 1;
        }
    }
    let out_of_sight = |at: &Pos| world.standing(side).all(|eye| !eye.at.within(*at, 13));
    let doors = world
        .grid
        .positions()
        .filter(|&at| world.grid.tile(at) == Tile::Door)
        .filter(out_of_sight);
    game.state.world.apply(&Event::Terrain {
        cells: doors
            .map(|at| (at, world.grid.cell(at).with_tile(Tile::OpenDoor)))
            .collect(),
    });
    changed
}

/// How many ticks both games are played for, unless the side perceives the difference sooner.
const TICKS: u32 = 8;
const LOUDNESS: i32 = 6;

/// Whether the visible cones differ between the games. The crew sees a cone on the floor even if its guard is hidden.
fn sees_other_cones(game: &Game, other: &Game, side: Side) -> bool {
    let cones = |game: &Game| {
        let mut game = game.clone();
        game.perceive(&mut Vec::new());
        let (_, commands) = game.decided();
        let (world, rules) = (game.world(), game.rules());
        let both = [None, Some(&commands[..])].map(|commands| world.cones_in_view(rules, commands));
        both.map(|cones| cones.iter().map(|it| it.at).collect::<Vec<Pos>>())
    };
    side == Side::Blue && cones(game) != cones(other)
}

/// Whether the side can perceive any difference between the two games.
fn finds_out(game: &Game, other: &Game, side: Side) -> bool {
    let world = game.world();
    let differs = |it: &&Body| {
        let twin = other.world().body(it.id);
        (it.at, it.health, it.rounds) != (twin.at, twin.health, twin.rounds)
    };
    let sees_a_changed_enemy = world
        .bodies()
        .filter(|it| it.side == side.rival())
        .filter(differs)
        .any(|enemy| {
            // A civilian tells the guards what he sees.
            let mut eyes = world
                .bodies()
                .filter(|eye| eye.standing() && !eye.side.opposes(side));
            eyes.any(|eye| {
                world.perceives(game.rules(), eye, enemy)
                    || eye.at.within(enemy.at, 3)
                    || enemy.lying() && world.sees(game.rules(), eye, enemy.at)
            })
        });
    let nears_a_changed_door = world.grid.positions().any(|at| {
        world.grid.tile(at) != other.world().grid.tile(at)
            && world.standing(side).any(|eye| eye.at.within(at, 11))
    });
    // Reinforcements avoid the crew, so the crew's position can affect when they arrive.
    let has_other_company = world.standing(side).count() != other.world().standing(side).count();
    has_other_company
        || sees_a_changed_enemy
        || nears_a_changed_door
        || sees_other_cones(game, other, side)
}

/// Plays a tick in which the enemy waits, so that the games differ only by the changes that `meddle` made.
fn step_unopposed(game: &mut Game, side: Side) {
    for enemy in game.clone().world().standing(side.rival()) {
        game.give(Input::Drive {
            unit: enemy.id,
            command: Action::Wait.into(),
        });
    }
    game.step();
}

fn is_out_of_earshot(game: &Game, side: Side, at: Pos) -> bool {
    let mut ears = game.units().filter(|it| it.side != side.rival());
    // Add a margin, because the unit may sprint toward the noise before it sounds.
    ears.all(|ear| !ear.at.within(at, LOUDNESS + 3))
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn changing_what_a_side_has_not_seen_heard_or_been_told_never_changes_its_commands(
        seed in 0..1000u64,
        ticks in 0..90u32,
        is_a_skirmish: bool,
        is_blue: bool,
        places in prop::collection::vec(any::<prop::sample::Index>(), 6),
    ) {
        let side = if is_blue { Side::Blue } else { Side::Red };
        let mut game = generated(if is_a_skirmish { Mode::Skirmish } else { Mode::Mission }, seed);
        if seed % 2 == 0 && !is_a_skirmish {
            game.side_mut(Side::Blue).knowledge.doctrine = "assault".into();
        }
        for _ in 0..ticks {
            game.step();
        }
        let mut other = game.clone();
        prop_assume!(game.winner().is_none() && meddle(&mut other, side, &places) > 0);
        prop_assume!(!sees_other_cones(&game, &other, side));
        prop_assert_eq!(commands(game.clone(), side), commands(other.clone(), side));

        let floor: Vec<Pos> = game.world().grid.positions().collect();
        for tick in 0..TICKS {
            let at = *places[tick as usize % places.len()].get(&floor);
            let noise = Input::Noise { at, loudness: LOUDNESS };
            if !is_out_of_earshot(&game, side, at) {
                game.give(noise.clone());
            }
            other.give(noise);
            step_unopposed(&mut game, side);
            step_unopposed(&mut other, side);
            if finds_out(&game, &other, side) || finds_out(&other, &game, side) {
                break;
            }
            prop_assert_eq!(commands(game.clone(), side), commands(other.clone(), side));
        }
    }
}

#[test]
fn what_a_jammed_guard_sees_changes_nothing_for_the_others() {
    let far_guard = |is_jammed: bool, fox_at: Pos| {
        let mut scene = mission("@#......g#..................g")
            .tough()
            .no_grenades()
            .start();
        scene.noise(at(28, 0), 12);
        if is_jammed {
            scene
                .edit(0, |fox| fox.at = at(7, 0))
                .throw("jammer", at(7, 0));
        }
        scene.edit(0, |fox| fox.at = fox_at).wait(8);
        scene.mind(2).me.memory.contacts.len()
    };
    assert_eq!(far_guard(false, at(0, 0)), 0);
    assert_eq!(far_guard(false, at(3, 0)), 1);
    assert_eq!(far_guard(true, at(3, 0)), 0);
}

#[test]
fn changing_what_a_guard_does_perceive_changes_his_commands() {
    let mut scene = mission("@......g ........")
        .no_grenades()
        .without("marksman")
        .start();
    assert!(scene.within(12, |it| it.body(1).aim.is_some()));
    let before = commands(scene.game.clone(), Side::Red);
    scene.game.give(Input::Remove(FOX));
    scene.game.state.world.tick += 2;
    scene.edit(1, |guard| guard.aim = None);
    assert_ne!(before, commands(scene.game, Side::Red));
}

/// Returns every fact and every role's holder count as one guard evaluates them, after `meddle` has changed another
/// guard who is out of his sight.
fn facts_of_a_far_guard(meddle: impl FnOnce(&mut Scene)) -> Vec<(String, i32)> {
    use crate::ai::script::{Expr, Fact, Question};
    let escort = "role 'porter' { at_ease = true, quota = 2, tree = watch() }";
    let sketch = mission("@g##g,")
        .facing(Facing::East)
        .tough()
        .modded(&[("a.lua", escort)]);
    let mut scene = sketch.start();
    scene.wait(2);
    meddle(&mut scene);
    let book = &scene.game.content.book;
    let holders = book
        .playbook
        .roles
        .iter()
        .map(|role| Expr::Ask(Question::Holders, role.name));
    let read = |expr: Expr| {
        let values = scene.game.side(Side::Red).evaluate(book, &expr);
        (
            crate::content::print::score(&expr),
            values.last().unwrap().1,
        )
    };
    Fact::all()
        .map(Expr::Fact)
        .chain(holders)
        .map(read)
        .collect()
}

#[test]
fn no_fact_gives_away_a_takedown_or_an_alarm_that_has_not_been_reported() {
    let undisturbed = facts_of_a_far_guard(|scene| _ = scene.wait(2));
    let after_a_takedown = facts_of_a_far_guard(|scene| {
        assert!(
            !scene
                .act(FOX, Action::Takedown(UnitId(1)))
                .wait(1)
                .body(1)
                .standing()
        );
    });
    let after_a_sighting = facts_of_a_far_guard(|scene| {
        assert_eq!(
            scene
                .edit(1, |it| it.alert = Alert::Hostile)
                .wait(2)
                .body(1)
                .alert,
            Alert::Hostile
        );
    });
    for facts in [after_a_takedown, after_a_sighting] {
        let leaks: Vec<_> = facts
            .iter()
            .zip(&undisturbed)
            .filter(|(a, b)| a != b)
            .collect();
        assert!(leaks.is_empty(), "{leaks:?}");
    }
}
