//! Missions and runs as a whole: the alarm, the director, generated maps, and who wins.

use super::*;
use crate::content::generate::survey;
use crate::protocol::{Mood, Winner};
use crate::rules::Difficulty;
use crate::rules::Named;

#[test]
fn the_alarm_climbs_five_levels_announces_finite_reinforcements_and_ends_in_lockdown() {
    let mut scene = mission("@#E.........g").start();
    assert!(scene.within(1500, |it| it.game.winner() == Some(Winner::Red)));
    assert_eq!(scene.game.world().alarm.level, 5);
    let announced = scene
        .when(|it| matches!(it, Event::Reinforcements { .. }))
        .unwrap();
    let arrived = scene
        .when(|it| {
            matches!(
                it,
                Event::Spawn {
                    unit: UnitId(2),
                    at: Pos { x: 2, y: 0 },
                    ..
                }
            )
        })
        .unwrap();
    assert!(arrived >= announced + 3 && scene.guards().len() < 20);
    assert!(scene.saw(|it| matches!(it, Event::Lockdown { .. })));
}

#[test]
fn the_director_cycles_eases_the_cap_and_leaves_supplies_out_of_sight() {
    let mut scene = mission("@......g .......g .......g ######## ..+.....")
        .tough()
        .no_grenades()
        .start();
    assert!(scene.within(30, |it| it.game.world().mood == Mood::Fade));
    assert_eq!(scene.game.world().cap(Side::Red), Some(1));
    (1..=3).for_each(|id| scene.game.give(Input::Remove(UnitId(id))));
    scene.edit(0, |fox| fox.at = at(0, 4)).wait(100);
    let moods: Vec<Mood> = scene
        .log
        .iter()
        .filter_map(|(_, it)| {
            if let Event::Mood { mood } = it {
                Some(*mood)
            } else {
                None
            }
        })
        .collect();
    assert_eq!(moods, [Mood::Peak, Mood::Fade, Mood::Relax, Mood::BuildUp]);
    assert!(scene.saw(|it| matches!(it, Event::Place { at, .. } if at.x > 2)));
}

#[test]
fn generated_missions_are_sound_in_every_place() {
    let content = Content::built_in();
    // Seed 380 is a regression case: its map must not read back with an operative in the light.
    for seed in
        (0..std::env::var("MAP_COUNT").map_or(80, |count| count.parse().unwrap())).chain([380])
    {
        let recipe = Recipe {
            stage: 1 + seed as i32 % 5,
            difficulty: Difficulty::ALL[seed as usize % 3],
            ..Recipe::new(Mode::Mission)
        };
        let map = recipe.generate(500_000 + seed, &content).unwrap();
        let game = Game::new(&map, &content, &Setup::default()).unwrap();
        assert!(survey::is_valid(&map, &content.book.rules), "seed {seed}");
        assert!(
            game.units().all(|body| body.alert == Alert::Calm),
            "someone is seen at the start of seed {seed}"
        );
        assert!(map.sites().chain(map.exits.clone()).all(|to| {
            map.site
                .without_locks(&map.grid)
                .connected(game.world().body(FOX).at, to)
        }));
    }
}

#[test]
fn the_survey_refuses_a_map_with_one_way_in() {
    let content = Content::built_in();
    let sound = |drawing| survey::is_valid(&mission(drawing).map, &content.book.rules);
    assert!(sound(">@..........$ #.#########.# #...........#") && !sound(">@..........$"));
}

#[test]
fn the_built_in_skirmishes_are_mirrored() {
    let content = Content::built_in();
    for map in Map::built_in_names()
        .map(|name| Map::load(name, &content).unwrap())
        .filter(|map| map.mode == Mode::Skirmish)
    {
        let mirror = |at: Pos| Pos::new(map.grid.width() - 1 - at.x, at.y);
        assert!(
            map.grid
                .positions()
                .all(|at| map.grid.cell(at) == map.grid.cell(mirror(at))),
            "{}",
            map.name
        );
        assert!(
            map.starts(Side::Blue)
                .all(|blue| map.starts(Side::Red).any(|red| red == mirror(blue)))
        );
    }
}

#[test]
fn reinforcements_come_though_a_decoy_appears_on_the_tick_that_they_are_due() {
    let mut scene = mission("@...#E.........g").start();
    assert!(scene.within(1000, |it| it.game.world().alarm.incoming.is_some()));
    let (_, count, due) = scene.game.world().alarm.incoming.unwrap();
    scene.wait(due - 1 - scene.game.tick());
    scene.throw("decoy", at(2, 0));
    assert_eq!(scene.game.tick(), due);
    assert_eq!(scene.guards().len(), 1 + count as usize);
    assert_eq!(scene.game.world().alarm.incoming, None);
}

#[test]
fn a_mods_kind_turns_up_in_generated_missions_in_place_of_guards() {
    let kinds = "[warden]\nextends = 'guard'\nglyph = 'W'\ngarrison = { count = 2, from_mission = 2, duty = 'post' }";
    let modded =
        Content::from_sources(&[crate::content::Source::new("kinds.toml", kinds)]).unwrap();
    for seed in 0..6 {
        for (stage, expected) in [(1, 0), (2, 2), (5, 2)] {
            let recipe = Recipe {
                stage,
                units: Some(12),
                ..Recipe::new(Mode::Mission)
            };
            let map = recipe.generate(seed, &modded).unwrap();
            let wardens: Vec<_> = map
                .units
                .iter()
                .filter(|unit| &*unit.kind == "warden")
                .collect();
            assert_eq!(
                (wardens.len(), map.units.len()),
                (expected, 12),
                "seed {seed}, mission {stage}"
            );
            assert!(
                wardens
                    .iter()
                    .all(|warden| warden.patrol == Some(Vec::new()))
            );
        }
    }
}
