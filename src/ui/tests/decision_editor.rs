//! Tests of the decision editor, driven by key presses.

use super::Rig;
use crate::content::Content;
use ratatui::layout::Rect;

/// Opens the editor on red's `survive` routine, with its only node selected.
fn editing() -> Rig {
    let mut rig = Rig::debugging("yard");
    rig.area = Rect::new(0, 0, 80, 24);
    rig.press(". . e tab 1").shows("red's routine survive");
    rig
}

#[test]
fn an_edit_shows_at_once_in_what_he_would_do_and_can_be_undone_and_redone() {
    let mut rig = editing();
    rig.shows("✗ me.in_danger[0]").shows("steps west");
    rig.press("n w enter")
        .shows("▸ wander")
        .lacks("the enemy must");
    rig.press("space")
        .shows("wander (off)")
        .shows("the enemy must");
    rig.press("u")
        .shows("▸ wander")
        .press("u")
        .lacks("wander")
        .lacks("changed");
    rig.press("u")
        .shows("nothing to undo")
        .press("U")
        .shows("▸ wander");
}

#[test]
fn a_condition_is_typed_anew_and_a_mistake_leaves_it_as_it_was() {
    let mut rig = editing();
    rig.press("down enter ctrl-u")
        .write("above(me.helth, 2)")
        .press("enter")
        .shows("did you mean `me.health`");
    rig.press("esc")
        .lacks("changed")
        .press("enter ctrl-u")
        .write("above(me.health, 2)");
    rig.press("enter").shows("✓ above(me.health[6], 2)");
    rig.press("right right right right right")
        .shows("✗ above(me.health[6], 7)");
    rig.press("n")
        .write("me.rounds")
        .press("enter")
        .shows("and ✓ me.rounds[6]");
    rig.press("delete").lacks("me.rounds[6]");
}

#[test]
fn the_overlay_follows_a_weight() {
    let mut rig = editing();
    rig.press("n t enter down").shows("Influence now");
    let legend = |rig: &mut Rig| {
        rig.text()
            .lines()
            .find(|line| line.contains("Influence"))
            .map(String::from)
    };
    let before = legend(&mut rig);
    rig.press("down down shift-left");
    assert_ne!(legend(&mut rig), before);
}

#[test]
fn edits_are_played_on_as_a_branch_or_thrown_away_only_when_asked() {
    let mut rig = editing();
    rig.press("n w enter esc")
        .shows("There are edits")
        .press("2")
        .lacks("◆ edited")
        .shows("steps west");
    rig.press("e tab 1 n w enter p")
        .shows("◆ edited*")
        .shows("wander");
    rig.press(". . e")
        .shows("▸ wander")
        .press("esc B 2")
        .lacks("wander");
}

#[test]
fn saved_lua_loads_as_a_mod_and_never_replaces_a_file_that_a_person_has_touched() {
    let mut rig = editing();
    let folder = rig.folder.path().join("mine");
    let file = |number: u32| folder.join(format!("zz_edits_{number:02}.lua"));
    rig.press("n w enter ctrl-s ctrl-u")
        .write(folder.to_str().unwrap())
        .press("enter")
        .notice_says("--compare");
    rig.press("space ctrl-s enter");
    assert!(
        std::fs::read_to_string(file(1))
            .unwrap()
            .contains("off(wander())")
            && !file(2).exists()
    );
    std::fs::write(file(1), "-- Mine now.").unwrap();
    rig.press("ctrl-s enter");
    assert_eq!(std::fs::read_to_string(file(1)).unwrap(), "-- Mine now.");
    let content = Content::with_mod(&folder).unwrap();
    assert!(
        content.diagnostics.all().next().is_none()
            && content.book.playbook.routines.iter().any(|it| it
                .tree
                .rows()
                .iter()
                .any(|(_, node)| node.off))
    );
}

#[test]
fn edits_in_hand_are_saved_when_the_program_is_stopped() {
    let mut rig = editing();
    rig.press("n w enter");
    let mut rig = rig.relaunched(crate::ui::Start::Title);
    rig.press("4 4 enter")
        .shows("◆ edited")
        .press("e")
        .shows("▸ wander");
}

#[test]
fn a_saved_file_that_the_game_has_since_loaded_is_added_to_and_not_replaced() {
    let mut rig = editing();
    let folder = rig.folder.path().join("mine");
    rig.app.cx.mods.sides[1] = Some(folder.clone());
    rig.press("n w enter ctrl-s enter p i 8 e tab 2 space ctrl-s enter")
        .notice_says("zz_edits_02.lua");
    assert!(
        std::fs::read_to_string(folder.join("zz_edits_01.lua"))
            .unwrap()
            .contains("wander()")
    );
}
