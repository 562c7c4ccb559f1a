//! The debugger.

use super::Rig;
use crate::content::{Content, Map};
use crate::ui::Start;

#[test]
fn the_debugger_runs_to_a_breakpoint_steps_phases_and_explains() {
    let mut rig = Rig::debugging("yard");
    rig.press("b 5")
        .shows("aims at")
        .shows("because")
        .shows("▸ ")
        .shows("Bids for attacker")
        .shows("attacker: ")
        .press("] ]")
        .shows("Memory against the truth")
        .shows("Fuzzy values");
    rig.press("p p p")
        .shows("After moves")
        .press("] ]")
        .shows("Posture")
        .shows("Blackboard");
}

#[test]
fn a_what_if_changes_what_follows_and_the_scene_saves_as_a_map() {
    let mut rig = Rig::debugging("depot");
    rig.press("right i 3 .")
        .shows("hostile")
        .press("i up enter");
    let scene = std::fs::read_dir(rig.folder.path().join("scenes"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_eq!(
        Map::load(scene, &Content::built_in()).unwrap().units.len(),
        Map::load("depot", &Content::built_in())
            .unwrap()
            .with_squads(6)
            .len()
    );
}

#[test]
fn edited_lua_is_reloaded_into_a_running_game() {
    let mut rig = Rig::debugging("depot");
    let script = rig.folder.path().join("mod.lua");
    std::fs::write(
        &script,
        "routine 'survive' { when('the script says so', 1, watch()) }",
    )
    .unwrap();
    rig.app.cx.mods.shared = Some(rig.folder.path().into());
    rig.press(". i 8").shows("script says so");
    std::fs::write(&script, "role 'idler' { quota = 9, tree = watch() }").unwrap();
    rig.press("i 3 . . . i 8 . ,").shows("layer by layer");
    std::fs::write(&script, "routine 'survive' { wacth() }").unwrap();
    rig.press("i 8").shows("mod.lua:1:");
}

#[test]
fn the_debugger_gives_the_command_for_the_moment_on_screen_if_its_map_is_built_in() {
    let mut rig = Rig::debugging("yard");
    rig.press(". . . L")
        .shows("hushfire debug yard --seed 0 --tick 3 --unit ");
    let map = Map::parse("mine", "@...g", &Content::built_in()).unwrap();
    Rig::on(map, |timeline, venue| Start::Debug(timeline, Some(venue)))
        .press("L")
        .shows("Save a replay");
    Rig::debugging("cones").press("L").shows("Save a replay");
}
