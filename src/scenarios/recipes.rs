//! The recipes of `docs/recipes.md`, loaded from the page itself and played against the same game without them.

use super::*;
use crate::rules::{Named, Stat};

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Loads the code blocks under a heading as a mod. Each block's file name is the last code span before it.
fn recipe(heading: &str) -> Content {
    let page = page("recipes.md");
    let section = page
        .split("\n## ")
        .find(|section| section.starts_with(heading));
    let pieces: Vec<&str> = section.unwrap().split("```").collect();
    let mut files = Vec::new();
    for pair in pieces.chunks_exact(2) {
        let name = pair[0].rsplit('`').nth(1).unwrap();
        let (_language, code) = pair[1].split_once('\n').unwrap();
        files.push((name, code));
    }
    let content = Content::from_sources(&sources(&files)).unwrap();
    assert!(
        content.diagnostics.all().next().is_none(),
        "{:?}",
        content.diagnostics
    );
    content
}

#[test]
fn the_guards_throw_a_new_gadget() {
    let gassed = |content: Content| {
        let room = mission("#########\n#@.....g#\n#.......#\n#########");
        let mut scene = Sketch { content, ..room }.tough().start();
        scene.within(30, |scene| scene.body(0).statuses.has("choking".into()))
    };
    assert!(gassed(recipe("A new gadget")));
    assert!(!gassed(Content::built_in()));
}

#[test]
fn a_guard_goes_back_to_where_he_lost_you() {
    let where_he_settles = |content: Content| {
        let room = mission("############\n#.#.@.....g#\n###........#\n############");
        let mut scene = Sketch { content, ..room }.tough().no_grenades().start();
        assert!(scene.within(20, |scene| scene.body(1).alert == Alert::Hostile));
        scene.wait(6).edit(0, |fox| fox.at = at(1, 1));
        assert!(scene.within(250, |scene| scene.body(1).alert.is_at_ease()));
        scene.wait(40).body(1).at
    };
    assert_eq!(where_he_settles(recipe("A guard who remembers")), at(4, 1));
    assert_eq!(where_he_settles(Content::built_in()), at(10, 1));
}

/// The officer patrols back and forth through a door.
fn escorted(content: Content) -> Scene {
    let rooms = mission(
        "
        ##################################
        #@#...............#..............#
        ###.g.............#..............#
        ###..o............+..............#
        ###.g.............#..............#
        ###...............#..............#
        ##################################",
    );
    let sketch = Sketch { content, ..rooms }
        .facing(Facing::East)
        .guards(|guard| {
            if &*guard.kind == "officer" {
                guard.patrol = Some(vec![at(30, 3), at(5, 3)]);
            }
        });
    sketch.start()
}

#[test]
fn an_escort_keeps_its_slots_through_a_door_and_round_a_turn() {
    let (left, officer, right) = (1, 2, 3);
    let in_formation = |scene: &Scene, ahead: i32| {
        let from_him = |unit| scene.body(unit).at - scene.body(officer).at;
        from_him(left) == at(-ahead, -ahead) && from_him(right) == at(-ahead, ahead)
    };
    let mut scene = escorted(recipe("An escort"));
    assert!(scene.within(60, |scene| scene.body(officer).at.x > 12
        && in_formation(scene, 1)));
    assert!(scene.within(60, |scene| scene.body(officer).at.x > 22
        && in_formation(scene, 1)));
    assert!(
        scene.within(60, |scene| in_formation(scene, -1)),
        "the slots turn with him"
    );
    for _ in 0..300 {
        scene.step();
        for unit in [left, right] {
            assert!(scene.body(unit).at.steps_to(scene.body(officer).at) <= 7);
        }
    }
    assert_eq!(scene.audit.faults, Default::default());

    let mut unescorted = escorted(Content::built_in());
    assert!(
        !unescorted.within(120, |scene| scene.body(officer).at.x > 12
            && in_formation(scene, 1))
    );
}

#[test]
fn the_abilities_page_names_every_stat_and_effect() {
    let page = page("abilities.md");
    // The error for an unknown effect lists them all, so a new one cannot be left out here.
    let error = serde_json::from_str::<crate::rules::Effect>("\"?\"")
        .unwrap_err()
        .to_string();
    let effects: Vec<&str> = error.split('`').skip(3).step_by(2).collect();
    assert!(effects.contains(&"summon"));
    let stats: Vec<&str> = Stat::names().collect();
    let rows = page.lines().filter_map(|row| row.split('|').nth(1));
    let first_column: String = rows.collect();
    for name in stats.into_iter().chain(effects) {
        assert!(first_column.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn a_shield_is_the_first_through_the_door() {
    use super::standby_squad::{HALL, is_in_the_hall};
    let first_in = |content: Content| {
        let hall = sketch(&format!(
            "{HALL}members = ['officer', 'shield', 'trooper', 'trooper', 'trooper']"
        ));
        let mut scene = Sketch { content, ..hall }.tough().start();
        scene.wait(2).walk(Dir::East, 1);
        let inside = |scene: &Scene| {
            let guards = scene
                .guards()
                .into_iter()
                .filter(|it| is_in_the_hall(it.at));
            guards.map(|it| it.kind.as_str()).collect::<Vec<_>>()
        };
        assert!(scene.within(100, |it| !inside(it).is_empty()));
        let first = inside(&scene);
        assert!(
            scene.within(15, |it| inside(it).len() >= 2),
            "the rest follow"
        );
        first
    };
    assert_eq!(first_in(recipe("A shield-led entry")), ["shield"]);
    assert_ne!(first_in(Content::built_in()), ["shield"]);
}
