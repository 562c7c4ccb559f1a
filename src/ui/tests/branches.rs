//! Tests that the debugger keeps every timeline branch, and asks before discarding work.

use super::Rig;
use crate::content::{Content, Map};
use crate::game::Timeline;
use crate::storage::files::Saved;
use crate::ui::Start;

/// Plays a game to tick 12, then creates a branch by removing Red 4 on tick 5.
fn forked() -> Rig {
    let mut rig = Rig::debugging("yard");
    rig.area = ratatui::layout::Rect::new(0, 0, 80, 24);
    rig.press("g 1 2 enter g 5 enter i 6 . .")
        .shows("◆ removed*");
    rig
}

#[test]
fn a_what_if_keeps_the_old_future_on_a_branch_that_can_be_named_switched_to_and_compared() {
    let mut rig = forked();
    rig.press("B 4 ctrl-u")
        .write("one fewer")
        .press("enter")
        .shows("◆ one fewer");
    rig.press("B").shows("ticks 0 to 12").shows("ticks 5 to 7");
    rig.press("1")
        .shows("They first differ on tick 6")
        .shows("red 4 up")
        .shows("red 3 up");
    rig.press(">")
        .shows("It ended on tick")
        .press("esc B 2")
        .shows("◆ original")
        .shows("tick 7");
    rig.press("g 1 2 enter ]").shows("unit 4 ");
}

#[test]
fn changes_at_the_end_of_a_branch_are_part_of_it() {
    let mut rig = forked();
    rig.press("i 2 . i 2 . B")
        .lacks("noise")
        .press("esc , , i 2 B")
        .shows("noise");
}

#[test]
fn branches_are_saved_with_the_game_and_open_again_whole() {
    let mut rig = forked();
    rig.press(", i 3 ctrl-s").shows("Saved, with every branch");
    let path = rig.files("studies").remove(0);
    let saved = Saved::read(&path).unwrap();
    let all = saved.branches.all(saved.timeline.as_ref().unwrap());
    let spans: Vec<_> = all
        .iter()
        .map(|it| (&*it.name, it.forked_at, it.timeline.end()))
        .collect();
    assert_eq!(
        spans,
        [("original", 0, 12), ("removed", 5, 7), ("noise", 6, 6)]
    );
    let mut rig = rig.relaunched(Start::Title);
    rig.press("4 4")
        .shows("3 branches")
        .press("enter")
        .shows("◆ noise")
        .shows("tick 6");
    rig.press("B 2 g 1 2 enter")
        .shows("◆ original")
        .shows("On tick 13, ");
}

#[test]
fn leaving_asks_first_and_a_signal_saves() {
    for keys in ["q", "esc", "y space q"] {
        let mut rig = forked();
        for key in keys.split(' ') {
            rig.app.key(&super::key(key), false);
        }
        rig.shows("The branches are not saved").press("esc");
        assert!(rig.app.is_open());
        rig.press("q 2");
        assert!(!rig.app.is_open() && rig.files("studies").is_empty());
    }
    let mut rig = forked();
    rig.app.close();
    assert_eq!(rig.files("studies").len(), 1);
}

#[test]
fn esc_at_an_error_only_dismisses_it() {
    let mut rig = Rig::debugging("yard");
    rig.app.cx.mods.shared = Some(rig.folder.path().join("missing"));
    rig.press("i 8")
        .shows("cannot read")
        .press("esc")
        .lacks("cannot read");
    assert!(rig.app.is_open());
}

#[test]
fn a_scene_that_would_not_load_is_not_written() {
    let mut rig = Rig::debugging("yard");
    rig.press("g 9 9 9 enter i down enter")
        .shows("would not load")
        .shows("Save the game");
    assert!(rig.files("scenes").is_empty());
}

#[test]
fn the_debugger_runs_until_a_typed_condition_comes_to_hold() {
    let mut rig = Rig::debugging("yard");
    rig.press("b 2")
        .write("me.wonds")
        .press("enter")
        .shows("did you mean `me.wounds`");
    rig.press("ctrl-u")
        .write("me.wou")
        .press("tab enter")
        .shows("now meets me.wounds")
        .shows("□");
    rig.press("b 2").shows("│ me.wounds");
}

#[test]
fn the_probe_shows_a_tiles_score_beside_the_chosen_ones() {
    let mut rig = Rig::debugging("yard");
    for _ in 0..200 {
        if rig.press("tab").text().contains("Choice of position") {
            break;
        }
        rig.press(".");
    }
    rig.press("left right")
        .shows("Probe at")
        .shows("value×weight")
        .shows("commitment");
}

#[test]
fn a_spectated_match_is_saved_as_a_replay() {
    let map = Map::load("yard", &Content::built_in()).unwrap();
    let mut rig = Rig::on(map, |timeline, venue| {
        Start::Spectate(timeline, venue, Default::default())
    });
    rig.press(". . . . . , , ctrl-s").shows("Saved to tick 5");
    assert_eq!(
        Timeline::load(rig.files("replays").remove(0))
            .unwrap()
            .end(),
        5
    );
}

#[test]
fn a_change_on_the_first_tick_stays_on_its_own_branch_however_often_the_game_is_saved() {
    let mut rig = Rig::debugging("yard");
    rig.press(". . . g 0 enter i 6 ctrl-s");
    let mut rig = rig.relaunched(Start::Title);
    rig.press("4 4 enter . . ctrl-s");
    let mut rig = rig.relaunched(Start::Title);
    rig.press("4 4 enter B 1")
        .shows("red 4 up")
        .shows("red 3 up");
}

#[test]
fn a_study_that_is_open_elsewhere_is_saved_to_a_new_file() {
    let mut rig = Rig::new(Start::Title);
    let example =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples/v2-branches.save");
    let path = rig.folder.path().join("studies/study.save");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::copy(&example, &path).unwrap();
    let _elsewhere = crate::storage::slot::Slot::lock(path.clone()).unwrap();
    rig = rig.relaunched(Start::Title);
    rig.press("4 4 enter ctrl-s").notice_says("studies/study-");
    assert_eq!(
        std::fs::read(path).unwrap(),
        std::fs::read(example).unwrap()
    );
}
