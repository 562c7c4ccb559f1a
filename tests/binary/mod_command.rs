//! `hushfire mod`, and the first release's assets as a mod.

use crate::{Folder, assert_says, project};

#[test]
fn check_passes_a_mod_with_warnings_and_fails_one_with_errors() {
    let here = Folder::new();
    here.write(
        "mod/x.lua",
        "role 'x' {\nquota = me.health, tree = hide() }",
    )
    .write("mod/kinds.toml", "[guard]\nglyph = 'Q'")
    .write("mod/notes.txt", "# Notes... on it")
    .write("mod/bare.txt", "########\n#@...Q>#\n########")
    .write(
        "mod/room.toml",
        "grid = '''\n########\n#@...Q>#\n########\n'''",
    );
    let parts = [
        "adds role x; overrides kind guard\n",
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

#[test]
fn the_first_releases_assets_work_as_a_mod() {
    let here = Folder::new();
    let mut events = String::new();
    for game in ["--blue rush", "--mode skirmish", "crossroads", "quarter"] {
        let mut command = here.command(&format!("sim --events --ticks 150 {game} --mod"));
        let output = command
            .arg(project("tests/release1/assets"))
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{game}");
        assert!(output.status.success());
        events += &String::from_utf8(output.stdout).unwrap();
    }
    assert_says(
        &events,
        &[
            r#""event":"burst","item":"frag""#,
            r#""event":"stun""#,
            r#""event":"heal""#,
        ],
    );
}
