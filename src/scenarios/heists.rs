//! Generated sites, and a crew that solves them.

use super::*;
use crate::content::generate::Place;
use crate::content::map::solver::{all_crews, can_finish_quietly};
use crate::protocol::{Means, Teamwork, Winner};
use crate::rules::Named;
use std::collections::{BTreeMap, BTreeSet};

/// Generates the test sites. Set `MAP_COUNT` to change how many.
pub(super) fn sites() -> impl Iterator<Item = (u64, Map)> {
    let count = std::env::var("MAP_COUNT").map_or(150, |count| count.parse().unwrap());
    (900_000..900_000 + count).map(|seed| {
        let recipe = Recipe {
            stage: 1 + seed as i32 % 5,
            ..Recipe::new(Mode::Mission)
        };
        (seed, recipe.generate(seed, &Content::built_in()).unwrap())
    })
}

pub(super) fn played_out(sketch: Sketch) -> Scene {
    let mut scene = sketch.start();
    scene.puppets = false;
    assert!(scene.within(300, |it| it.game.winner().is_some()));
    assert_eq!(scene.game.winner(), Some(Winner::Blue));
    scene
}

#[test]
fn all_twenty_crews_can_finish_every_site_quietly() {
    let content = Content::built_in();
    let crews = all_crews(&content.book.rules);
    assert_eq!(crews.len(), 20);
    let drawn = ["depot", "embassy", "outpost"].map(|name| (0, Map::load(name, &content).unwrap()));
    for (seed, map) in sites().chain(drawn) {
        for crew in &crews {
            assert!(
                can_finish_quietly(&map, crew, &content.book.rules),
                "{} {seed}",
                map.name
            );
        }
    }
}

#[test]
fn the_solver_refuses_what_cannot_be_done_quietly() {
    let rules = &Content::built_in().book.rules;
    let solves = |drawing, crew: &[&str]| {
        let crew: Vec<_> = crew.iter().map(|&name| rules.kind(name.into())).collect();
        can_finish_quietly(&mission(drawing).map, &crew, rules)
    };
    assert!(solves(">@@.D$ ###S##", &["impostor", "bruiser"]));
    assert!(!solves(">@@.D$ ###S##", &["bruiser"]));
    assert!(!solves(">@@.D$S", &["impostor", "bruiser"]));
    assert!(solves(">@D$", &["hacker"]) && !solves(">@D$", &["impostor"]));
    assert!(solves(">@^$", &["scout"]) && !solves(">@^$T", &["hacker"]));
}

#[test]
fn sites_differ_in_size_and_way_in_and_use_most_of_the_drawn_rooms() {
    let mut pairings = BTreeMap::new();
    let mut rooms = BTreeSet::new();
    let mut places = BTreeSet::new();
    for (_, map) in sites() {
        let (width, height, start) = (map.grid.width(), map.grid.height(), map.exits[0]);
        let gaps = [start.y, width - 1 - start.x, height - 1 - start.y, start.x];
        let side = (0..4).min_by_key(|&side| gaps[side]);
        *pairings.entry((width, height, side)).or_insert(0) += 1;
        rooms.extend(map.site.rooms.iter().map(|room| room.name.clone()));
        places.extend(map.site.place.map(Place::name));
    }
    let (commonest, all) = (
        *pairings.values().max().unwrap(),
        pairings.values().sum::<i32>(),
    );
    println!("the commonest pairing of size and side is {commonest} of {all}");
    assert!(commonest * 10 <= all);
    assert!(rooms.len() >= 60 && places.len() == 6, "{}", rooms.len());
}

#[test]
fn a_mods_room_turns_up_and_a_mods_letters_do_not_break_a_site() {
    let rooms = "[aviary]\nzone = 'core'\ngrid = '''\n.....\n..*..\n.....\n'''";
    let kinds = "[turret]\nextends = 'guard'\nglyph = 'T'\n[drone]\nextends = 'guard'\nglyph = 'D'\n[spy]\nextends = 'guard'\nglyph = 'S'";
    let content =
        Content::from_sources(&sources(&[("rooms.toml", rooms), ("kinds.toml", kinds)])).unwrap();
    let maps: Vec<Map> = (0..20)
        .map(|seed| Recipe::new(Mode::Mission).generate(seed, &content).unwrap())
        .collect();
    assert!(
        maps.iter()
            .any(|map| map.site.rooms.iter().any(|room| &*room.name == "aviary"))
    );
    for map in maps {
        assert!(map.site.locks().count() > 0);
        assert!(
            map.units
                .iter()
                .all(|unit| !matches!(&*unit.kind, "turret" | "drone" | "spy"))
        );
    }
}

#[test]
fn a_site_reads_back_as_it_was_written() {
    let content = Content::built_in();
    for (_, map) in sites().take(20) {
        assert_eq!(
            Map::parse("again", &map.to_toml(&content.book.rules), &content).unwrap(),
            map
        );
    }
}

#[test]
fn ghost_deals_the_switch_to_one_and_takes_another_through() {
    let scene = played_out(
        mission("$.D......@@> ###.######## ###........S")
            .core(at(0, 0), at(1, 0))
            .crew("impostor,medic"),
    );
    assert!(scene.saw(|it| matches!(it, Event::RoleGranted { unit: UnitId(1), role, .. } if &**role == "switch_holder")));
    assert!(scene.saw(|it| matches!(
        it,
        Event::Teamwork {
            deed: Teamwork::HeldDoor,
            ..
        }
    )));
}

#[test]
fn ghost_turns_the_beams_off_only_on_the_mark() {
    let scene = played_out(mission("$.^...............................@@> ##################################.## ##################################T##").crew("impostor,medic"));
    let mark = scene
        .when(|it| matches!(it, Event::Say { topic, .. } if &**topic == "mark"))
        .unwrap();
    assert!(mark > 20 && scene.when(|it| matches!(it, Event::Terminal { .. })) > Some(mark));
    assert!(scene.saw(|it| matches!(
        it,
        Event::Teamwork {
            deed: Teamwork::DeadBeam,
            ..
        }
    )));
}

#[test]
fn each_crew_gives_its_own_answer_to_one_lock() {
    let answer = |crew| {
        let sketch =
            mission("$,D,,,@@>,,,,g,, ,,#,,,,,,,,,,,,, ,,V,,,,,,,,,,,,,").core(at(0, 0), at(1, 2));
        let scene = played_out(
            sketch
                .crew(crew)
                .facing(Facing::East)
                .guards(|guard| guard.card = true),
        );
        scene.log.iter().find_map(|(_, it)| match it {
            Event::Lock { means, .. } => *means,
            _ => None,
        })
    };
    assert_eq!(answer("medic,hacker"), Some(Means::Hack));
    assert_eq!(answer("medic,bruiser"), Some(Means::Pry));
    assert_eq!(answer("medic,scout"), Some(Means::Inside));
    assert_eq!(answer("medic,impostor"), Some(Means::Card));
}

#[test]
fn ghost_plans_again_when_its_switch_holder_is_lost() {
    let mut scene = mission("$.D......@@> ###.######## ###........S")
        .crew("impostor,medic")
        .start();
    scene.puppets = false;
    scene.wait(3).game.give(Input::Remove(UnitId(1)));
    assert!(scene.within(80, |it| it.game.winner() == Some(Winner::Blue)));
    assert!(scene.saw(|it| matches!(
        it,
        Event::Lock {
            means: Some(Means::Force),
            ..
        }
    )));
}

#[test]
fn one_at_a_switch_lets_the_leader_by() {
    let scene = played_out(mission(">@@@,,,D,,,$ ,S,,,,,#####").crew("scout,hacker,bruiser"));
    assert!(scene.game.tick() < 60, "{}", scene.game.tick());
}

#[test]
fn a_large_site_generates() {
    let recipe = Recipe {
        size: Some((300, 300)),
        ..Recipe::new(Mode::Mission)
    };
    assert_eq!(
        recipe
            .generate(1, &Content::built_in())
            .unwrap()
            .grid
            .width(),
        300
    );
}

#[test]
fn a_plain_operative_gives_up_a_call_sign_that_is_taken() {
    let scene = mission("@@").crew("operative,scout").start();
    let name = |id| scene.game.world().unit(UnitId(id)).name.to_string();
    assert_eq!([name(0), name(1)], ["Moth", "Fox"]);
}

#[test]
fn a_switch_with_two_locks_and_rooms_without_end_are_refused() {
    let refusal = |tables: &str| {
        let text = format!("grid = '>@SD,D$'\n{tables}");
        Map::parse("m", &text, &Content::built_in())
            .unwrap_err()
            .to_string()
    };
    let parts = "part = [{ at = [2, 0], opens = [3, 0] }, { at = [2, 0], opens = [5, 0] }]";
    assert!(refusal(parts).contains("has one already"));
    let rooms = "[[room]]\nname = 'all'\nfrom = [0, 0]\nto = [6, 0]\n".repeat(5);
    assert!(refusal(&rooms).contains("4 times over"));
}

#[test]
fn a_prisoner_is_brought_out_with_the_beams_off() {
    let mut sketch = mission("$.^......@@> #########T##").crew("scout,medic");
    sketch.map.objective = crate::protocol::Objective::Rescue;
    let scene = played_out(sketch);
    assert!(!scene.saw(|it| matches!(it, Event::Beam { .. })));
}
