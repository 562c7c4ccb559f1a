//! Tests that holding a key down never confirms anything. `press` sends each key as a deliberate press, which is what
//! the first auto-repeat of a held key looks like.

use super::Rig;
use crate::ui::Start;

#[test]
fn holding_the_delete_key_deletes_nothing() {
    let mut rig = Rig::new(Start::Title);
    let example =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples/v2-mission.save");
    for name in ["a.save", "b.save", "c.save"] {
        std::fs::copy(&example, rig.folder.path().join(name)).unwrap();
    }
    rig = rig.relaunched(Start::Title);
    rig.press("1")
        .shows("Saved games")
        .press("x x x x x x")
        .shows("Press y for yes");
    assert_eq!(rig.files("").len(), 3);
    rig.press("y y y y x esc y");
    assert_eq!(rig.files("").len(), 2);
}

#[test]
fn only_enter_steps_into_a_cone() {
    let mut rig = Rig::playing(
        "grid = '>@,,.........g$'\n[[unit]]\nat = [13, 0]\nfacing = 'west'\npatrol = []",
    );
    rig.press("right right right right right right right right > > > right")
        .shows("Enter goes ahead")
        .shows(" t3 ");
    rig.press("enter").shows(" t4 ");
}

#[test]
fn only_enter_plays_a_planned_tick() {
    let mut rig = Rig::playing("#@.........$>#");
    rig.press("right c left shift-left left . .").shows(" t1 ");
    rig.press("enter").shows(" t2 ");
}
