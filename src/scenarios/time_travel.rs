//! Saving, rewinding and tracing do not change how a game plays.

use super::*;
use crate::ai::trace::Trace;
use crate::game::Timeline;
use crate::grid::testing::seeded;
use crate::storage::files::{Format, Saved};
use proptest::prelude::*;

const LAST: u32 = 120;

fn any_game() -> impl Strategy<Value = Game> {
    (
        0..10_000u64,
        any::<bool>(),
        prop::sample::select(vec!["squad", "elite", "loner"]),
    )
        .prop_map(|(seed, skirmish, red)| {
            let mut game = generated(
                if skirmish {
                    Mode::Skirmish
                } else {
                    Mode::Mission
                },
                seed,
            );
            game.side_mut(Side::Red).knowledge.doctrine = red.into();
            game
        })
}

fn played_to(mut game: Game, tick: u32) -> Game {
    while game.tick() < tick && game.winner().is_none() {
        game.step();
    }
    game
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn saving_and_loading_leaves_the_final_state_unchanged(game in any_game(), tick in 0..LAST) {
        let folder = tempfile::tempdir().unwrap();
        played_to(game.clone(), tick).save(folder.path().join("game")).unwrap();
        prop_assert!(played_to(Game::load(folder.path().join("game")).unwrap(), LAST).state == played_to(game, LAST).state);
    }

    #[test]
    fn rewinding_leaves_the_final_state_unchanged(game in any_game(), stops in prop::collection::vec(0..LAST, 4)) {
        let mut timeline = Timeline::new(game.clone());
        for stop in stops.into_iter().chain([LAST]) {
            timeline.seek(stop);
            prop_assert!(timeline.game().state == played_to(game.clone(), stop).state);
        }
    }

    #[test]
    fn tracing_leaves_the_final_state_unchanged(game in any_game(), unit: prop::sample::Index) {
        let (mut traced, subject) = (game.clone(), unit.get(&game.world().units).clone());
        let mut trace = Trace::of(Some(subject.body.id));
        while traced.tick() < LAST && traced.winner().is_none() {
            traced.play_watched(Some((subject.body.side, &mut trace)), |_, _, _| {});
        }
        prop_assert!(!trace.reasons.is_empty() && traced.state == played_to(game, LAST).state);
    }

    #[test]
    fn the_events_alone_rebuild_the_world(game in any_game()) {
        let mut timeline = Timeline::new(game);
        timeline.seek(LAST);
        prop_assert_eq!(timeline.recording().replay(|world, record| world.checksum() == record.checksum).err(), None);
    }
}

#[test]
fn a_what_if_starts_a_branch_that_can_itself_be_rewound() {
    let mut timeline = Timeline::new(generated(Mode::Skirmish, 1));
    timeline.seek(40);
    let trunk = timeline.game().checksum();
    timeline.seek(5);
    timeline.give(Input::Remove(FOX));
    assert_eq!(timeline.end(), 5);
    timeline.seek(40);
    let branch = timeline.game().state.clone();
    assert_ne!(timeline.game().checksum(), trunk);
    timeline.seek(0);
    timeline.seek(40);
    assert!(timeline.game().state == branch);
}

#[test]
fn a_replay_still_plays_after_the_ai_has_changed_and_says_that_it_cannot_explain() {
    let mut timeline = Timeline::new(generated(Mode::Skirmish, 2));
    timeline.seek(40);
    let changed = Content::built_in().altered(|book| {
        book.change_playbook(|playbook| {
            playbook
                .doctrines
                .iter_mut()
                .for_each(|it| it.roles.clear())
        })
    });
    let mut replay = Timeline::open(timeline.recording(), changed, None);
    replay.seek(40);
    assert_eq!(replay.game().checksum(), timeline.game().checksum());
    assert!(replay.diverged_since().is_some() && timeline.diverged_since().is_none());
}

fn rewritten(path: &std::path::Path, change: impl Fn(String) -> String) {
    use std::io::{Read, Write};
    let mut text = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap())
        .read_to_string(&mut text)
        .unwrap();
    let mut packed = flate2::write::GzEncoder::new(
        std::fs::File::create(path).unwrap(),
        flate2::Compression::fast(),
    );
    packed.write_all(change(text).as_bytes()).unwrap();
}

#[test]
fn a_save_from_another_ai_version_keeps_its_lasting_layer_and_plays_on() {
    let (folder, game) = (
        tempfile::tempdir().unwrap(),
        played_to(generated(Mode::Skirmish, 3), 20),
    );
    let path = folder.path().join("game");
    game.save(&path).unwrap();
    rewritten(&path, |text| {
        text.replacen(&format!("\"ai\":{}", crate::ai::VERSION), "\"ai\":0", 1)
            .replace("\"held_up\":", "\"renamed\":")
    });
    let loaded = Game::load(&path).unwrap();
    let lasting = |game: &Game| {
        game.side(Side::Red)
            .minds
            .iter()
            .map(|it| (it.me.roles.clone(), it.me.memory.clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (loaded.checksum(), lasting(&loaded)),
        (game.checksum(), lasting(&game))
    );
    assert!(played_to(loaded, 2000).winner().is_some());
}

#[test]
fn a_newer_or_damaged_file_is_refused_by_name() {
    let (folder, game) = (tempfile::tempdir().unwrap(), generated(Mode::Skirmish, 3));
    let path = folder.path().join("game");
    for (from, to, complaint) in [
        ("\"version\":3", "\"version\":4", "newer"),
        ("\"kind\":\"guard\"", "\"kind\":200", "damaged"),
        ("\"units\":[", "\"units\":[7,", "damaged"),
    ] {
        Saved::of(&Timeline::new(game.clone()))
            .write(&path, Format::Save)
            .unwrap();
        rewritten(&path, |text| text.replacen(from, to, 1));
        assert!(
            Game::load(&path)
                .unwrap_err()
                .to_string()
                .contains(complaint),
            "{to}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(std::env::var("FUZZ_CASES").map_or(60, |cases| cases.parse().unwrap())))]

    /// Changes an arbitrary number in a save. The save must then either be rejected or play without panicking.
    #[test]
    fn a_tampered_save_never_panics(
        skirmish: bool, which: prop::sample::Index, number in prop::sample::select(vec!["0", "1", "77", "-5", "2147483647", "4294967295"]),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        played_to(generated(if skirmish { Mode::Skirmish } else { Mode::Mission }, 3), 24).save(&path).unwrap();
        rewritten(&path, |mut text| {
            let state = text.find("\"state\":").unwrap()..text.find("\"recording\":").unwrap();
            let numbers: Vec<usize> = state.filter(|&at| text.as_bytes()[at - 1] == b':' && text.as_bytes()[at].is_ascii_digit()).collect();
            let start = *which.get(&numbers);
            text.replace_range(start..start + text[start..].find(|c: char| !c.is_ascii_digit()).unwrap(), number);
            text
        });
        if let Ok(mut game) = Game::load(&path) {
            (0..12).for_each(|_| drop(game.step()));
        }
    }
}

#[test]
fn a_number_too_large_for_the_games_arithmetic_is_refused() {
    let (folder, game) = (
        tempfile::tempdir().unwrap(),
        played_to(generated(Mode::Skirmish, 3), 24),
    );
    let path = folder.path().join("game");
    for key in ["x", "tick", "since", "rested_at", "blood_at"].map(|key| format!("\"{key}\":")) {
        game.save(&path).unwrap();
        rewritten(&path, |mut text| {
            let state = text.find("\"state\":").unwrap();
            let start = state + text[state..].find(&key).unwrap() + key.len();
            text.replace_range(
                start..start + text[start..].find([',', '}']).unwrap(),
                "2147483647",
            );
            text
        });
        assert!(
            Game::load(&path)
                .unwrap_err()
                .to_string()
                .contains("is out of range"),
            "{key}"
        );
    }
}

#[test]
fn what_ifs_survive_stepping_back_and_add_up() {
    let mut timeline = Timeline::new(generated(Mode::Skirmish, 1));
    for unit in [0, 1] {
        timeline.seek(3);
        timeline.give(Input::Remove(UnitId(unit)));
        timeline.seek(2);
        timeline.seek(5);
    }
    assert!(timeline.game().units().take(2).all(|body| !body.standing()));
}
