//! Features that the workshop's tools depend on: printed trees, mods for one side, disabled nodes, waits and playtests.

use super::*;
use crate::arena::trial::{IncidentKind, Rounds, TrialResult};
use crate::content::print;

const IDLE: &str = "routine 'survive' { watch() }";

fn for_side(side: Side, text: &str) -> Content {
    Content::from_sources(&[Source {
        side: Some(side),
        ..Source::new("own.lua", text)
    }])
    .unwrap()
}

fn events_of(content: &Content, mode: Mode, setup: &Setup) -> Vec<Event> {
    let mut game = MapSource::Generated(Recipe::new(mode))
        .game(content, setup)
        .unwrap();
    let mut events = Vec::new();
    while game.winner().is_none() && game.tick() < 150 {
        events.extend(game.step());
    }
    events
}

#[test]
fn every_built_in_tree_printed_and_loaded_again_plays_the_same_games() {
    let built_in = Content::built_in();
    let playbook = &built_in.book.playbook;
    let mut script: String = playbook.roles.iter().map(print::role).collect();
    script.extend(playbook.routines.iter().map(print::routine));
    let printed = Content::from_sources(&sources(&[("printed.lua", &script)])).unwrap();
    for (seed, doctrine) in built_in.doctrines().enumerate() {
        let setup = Setup {
            seed: seed as u64,
            blue: Some(doctrine.into()),
            ..Setup::default()
        };
        for mode in [Mode::Mission, Mode::Skirmish] {
            let same = events_of(&built_in, mode, &setup) == events_of(&printed, mode, &setup);
            assert!(same, "{doctrine} in a {mode}");
        }
    }
}

#[test]
fn a_mod_for_one_side_changes_that_side_alone_and_is_saved_with_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one-sided.save");
    for idle in Side::FIGHTING {
        let content = for_side(idle, IDLE);
        let game = Game::new(
            &Map::load("yard", &content).unwrap(),
            &content,
            &Setup::default(),
        )
        .unwrap();
        game.save(&path).unwrap();
        let mut game = Game::load(&path).unwrap();
        let mut moved = Vec::new();
        for event in (0..5).flat_map(|_| game.step()).collect::<Vec<_>>() {
            if let Event::Move { unit, .. } = event {
                moved.push(game.world().body(unit).side);
            }
        }
        assert!(moved.contains(&idle.rival()) && !moved.contains(&idle));
    }
}

#[test]
fn a_side_keeps_its_mod_when_the_arena_swaps_sides() {
    let idle_blue = Arena {
        content: for_side(Side::Blue, IDLE),
        ..arena(Recipe::new(Mode::Skirmish), "squad", "squad")
    };
    assert_eq!(report(&idle_blue, 4).wins.red, 4);
}

#[test]
fn a_node_that_is_off_is_passed_over_in_a_selector_and_in_a_sequence() {
    let counted = |tree: &str| {
        let script = format!("routine 'survive' {{ {tree} }}");
        let mut scene = skirmish("@....#....g")
            .modded(&[("a.lua", &script)])
            .start();
        let notebook = &scene.wait(1).mind(1).me.notebook;
        notebook.counters.values().copied().sum::<i32>()
    };
    assert_eq!(counted("watch(), add(me.counter 'n', 1)"), 0);
    assert_eq!(counted("off(watch()), add(me.counter 'n', 1)"), 1);
    assert_eq!(
        counted(
            "sequence { add(me.counter 'n', 1), off(add(me.counter 'n', 2)), add(me.counter 'n', 4) }"
        ),
        5
    );
}

const CORRIDOR: &str =
    "grid = '''\n############\n#g.........#\n#####+######\n#@,,>,,,,,$#\n############\n'''\n";

fn rounds_with(patrol: &str, ticks: u32) -> Rounds {
    let content = Content::built_in();
    let text = format!("{CORRIDOR}[[unit]]\nat = [1, 1]\npatrol = {patrol}");
    let mut rounds = Rounds::begin(
        &Map::parse("map", &text, &content).unwrap(),
        &content,
        &Setup::default(),
    )
    .unwrap();
    for _ in 0..ticks {
        rounds.step();
    }
    rounds
}

#[test]
fn a_patrol_waits_at_a_point_for_as_long_as_the_map_says() {
    let ticks_at_the_far_end = |patrol| {
        let rounds = rounds_with(patrol, 40);
        rounds
            .worlds
            .iter()
            .filter(|world| world.body(UnitId(1)).at == at(10, 1))
            .count()
    };
    assert_eq!(
        ticks_at_the_far_end("[[10, 1, 13], [1, 1]]"),
        ticks_at_the_far_end("[[10, 1], [1, 1]]") + 10
    );
}

#[test]
fn the_rounds_say_how_much_of_the_time_each_tile_is_watched() {
    let posted = rounds_with("[]\nfacing = 'east'", 30);
    assert_eq!(
        (
            posted.percent_watched(at(2, 1)),
            posted.percent_watched(at(5, 3))
        ),
        (100, 0)
    );
    let walking = rounds_with("[[10, 1], [1, 1]]", 90);
    assert!((10..90).contains(&walking.percent_watched(at(9, 1))));
    assert_eq!(walking.worlds[90].tick, 90);
}

#[test]
fn an_outing_has_one_detection_at_most_and_every_fall_where_it_happened() {
    let setup = Setup {
        blue: Some("rush".into()),
        ..Setup::default()
    };
    let mut game = MapSource::Generated(Recipe::new(Mode::Mission))
        .game(&Content::built_in(), &setup)
        .unwrap();
    let outing = TrialResult::play(game.clone(), || false).unwrap();
    let (detections, falls): (Vec<_>, Vec<_>) = outing
        .incidents
        .into_iter()
        .partition(|it| it.what == IncidentKind::Detection);
    assert!(detections.len() == 1 && !falls.is_empty());
    for fall in falls {
        while game.tick() < fall.tick {
            game.step();
        }
        let body = game.world().body(fall.unit);
        assert!(body.at == fall.at && !body.standing());
    }
}
