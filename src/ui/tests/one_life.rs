//! Tests that a lost run cannot be resumed, even if its files are damaged or cannot be written.

use super::Rig;
use crate::content::{Content, Map};
use crate::game::run::{Run, Stage};
use crate::game::{Game, Setup, Timeline};
use crate::storage::files::Saved;

use crate::storage::slot::Slot;
use crate::ui::Start;
use std::path::PathBuf;

const AMBUSH: &str = "grid = '#>@...g$#'\n[[unit]]\nat = [6, 0]\nfacing = 'west'\npatrol = []";

/// Returns a run whose current mission is lost if the player only waits.
fn doomed_run() -> Saved {
    let content = Content::built_in();
    let map = Map::parse("ambush", AMBUSH, &content).unwrap();
    let game = Game::new(&map, &content, &Setup::default()).unwrap();
    let mut run = Run::new(
        &Setup {
            seed: 1,
            ..Setup::default()
        },
        &content.book.rules,
    )
    .unwrap();
    run.stage = Stage::Mission;
    Saved {
        run: Some(run),
        ..Saved::of(&Timeline::new(game))
    }
}

/// Opens the title screen, with a save and its previous version in the save folder.
fn title_with(saved: &Saved) -> (Rig, PathBuf) {
    let mut rig = Rig::new(Start::Title);
    let path = rig.folder.path().join("run.save");
    saved.write_keeping_previous(&path).unwrap();
    saved.write_keeping_previous(&path).unwrap();
    // Coming back to the title makes it list the saves again.
    rig.press("7 esc");
    (rig, path)
}

fn lose(rig: &mut Rig) {
    for _ in 0..200 {
        // In a fight or after a warning, Enter is needed to confirm the wait.
        if rig.press(".").text().contains("Debrief")
            || rig.press("enter").text().contains("Debrief")
        {
            break;
        }
    }
    rig.shows("Mission failed");
}

#[test]
fn the_save_before_a_damaged_one_can_be_lost_only_once() {
    let (mut rig, path) = title_with(&doomed_run());
    std::fs::write(&path, "torn").unwrap();
    rig.press("1")
        .shows("cannot be opened")
        .press("1")
        .shows("t0 ");
    lose(&mut rig);
    rig.press("q 1 1").shows("cannot be opened");
    assert_eq!(rig.app.cx.store.saves().len(), 1);
    assert_eq!(rig.app.cx.store.records().len(), 1);
    assert_eq!(std::fs::read(&path).unwrap(), b"torn");
}

#[test]
fn the_save_before_a_damaged_one_is_refused_while_the_run_is_open_elsewhere() {
    let (mut rig, path) = title_with(&doomed_run());
    let elsewhere = Slot::lock(path.clone()).unwrap();
    std::fs::write(&path, "torn").unwrap();
    rig.press("1 1").shows("open elsewhere");
    drop(elsewhere);
    rig.press("1").shows("t0 ");
}

#[test]
fn a_run_is_over_even_if_its_record_or_its_replay_cannot_be_written() {
    for blocked in ["runs", "replays"] {
        let (mut rig, path) = title_with(&doomed_run());
        std::fs::write(rig.folder.path().join(blocked), "a file, not a folder").unwrap();
        lose(rig.press("1"));
        rig.app.cx.store.flush();
        rig.shows("Not saved");
        assert!(!path.exists(), "{blocked}");
        assert!(!crate::storage::disk::previous(&path).exists(), "{blocked}");
    }
}

#[test]
fn a_run_that_was_saved_at_its_defeat_ends_when_it_is_opened() {
    let mut saved = doomed_run();
    let timeline = saved.timeline.as_mut().unwrap();
    while timeline.game().winner().is_none() {
        let unit = crate::protocol::UnitId(0);
        let command = crate::protocol::Action::Wait.into();
        timeline.give(crate::game::input::Input::Drive { unit, command });
        timeline.advance();
    }
    let (mut rig, path) = title_with(&saved);
    rig.press("1").shows("The run is over");
    assert!(!path.exists());
}
