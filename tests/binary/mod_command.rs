//! `hushfire mod`.

use crate::{Folder, assert_says};

#[test]
fn check_passes_a_mod_with_warnings_and_fails_one_with_errors() {
    let here = Folder::new();
    here.write(
        "mod/x.lua",
        "role 'x' { tree = hide() }\nroutine 'idle' { hide() }",
    )
    .write("mod/kinds.toml", "[guard]\nglyph = 'Q'")
    .write("mod/notes.txt", "# Notes... on it")
    .write("mod/bare.txt", "########\n#@...Q>#\n########")
    .write(
        "mod/room.toml",
        "grid = '''\n########\n#@...Q>#\n########\n'''",
    );
    let parts = [
        "adds role x, routine idle; overrides kind guard\n",
        "bare: ok",
        "room: ok",
    ];
    assert_says(&here.ok("mod check mod"), &parts);
    assert_says(&here.fails(0, "mod check mod"), &["warning: ", "x.lua:2:"]);
    here.ok("sim mod/room.toml --mod mod --ticks 3");

    here.write("mod/maps/bad.txt", "########\n#@...Z>#\n########");
    assert_says(&here.fails(1, "mod check mod"), &["bad.txt:2:"]);
    here.write("mod/y.lua", "\nrole 'y' { extends = 'z' }");
    assert_says(&here.fails(1, "mod check mod"), &["y.lua:2:"]);
}

#[test]
fn show_prints_a_role_that_loads_as_the_same_role() {
    let here = Folder::new();
    here.write("mod/copy.lua", here.ok("mod show attacker"));
    assert_says(&here.ok("mod check mod"), &["changes nothing"]);
    assert_says(&here.fails(2, "mod show heeler"), &["`healer`"]);
}
