//! Every file in a mod's folder is loaded, or the reason is given.

use crate::{Folder, assert_says};
use std::io::Read;

const ROLE: &str = "role 'spotter' { tree = watch() }";

#[test]
fn a_script_loads_from_any_folder_of_the_mod() {
    for path in ["maps/a.lua", "1/2/3/4/5/6/a.lua"] {
        let here = Folder::new();
        assert_says(
            &here.write(&format!("m/{path}"), ROLE).ok("mod check m"),
            &["adds role spotter"],
        );
    }
}

#[test]
fn a_second_copy_or_a_mistake_is_an_error_that_names_the_files() {
    type Files<'a> = &'a [(&'a str, &'a str)];
    let cases: [(Files, &[&str]); 5] = [
        (
            &[("a.lua", ROLE), ("a_old.lua", ROLE)],
            &["a_old.lua:1:", "m/a.lua:1"],
        ),
        (
            &[
                ("kinds.toml", "guard.health = 9"),
                ("old/kinds.toml", "guard.health = 2"),
            ],
            &["kinds.toml:1:", "old", "also given in"],
        ),
        (&[("a.lua.txt", ROLE)], &["a.lua.txt", "rename it to a.lua"]),
        (&[("kinds.toml.txt", "")], &["rename it to kinds.toml"]),
        (
            &[(
                "a.lua",
                "\nrole 'x' { needs = me.exposed or me.hostile, tree = watch() }",
            )],
            &["a.lua:2:31", "any(a, b)"],
        ),
    ];
    for (files, expected) in cases {
        let here = Folder::new();
        for (name, text) in files {
            here.write(&format!("m/{name}"), text);
        }
        assert_says(&here.fails(1, "sim yard --mod m"), expected);
    }
}

#[test]
fn rule_files_may_be_split_and_a_misnamed_one_gets_a_warning() {
    let here = Folder::new();
    here.write("m/a/kinds.toml", "guard.health = 9")
        .write("m/b/kinds.toml", "dog.health = 9");
    let output = here
        .write("m/rules.yaml", "")
        .write("m/a.lua.bak", "")
        .run("mod check m");
    assert_says(
        &String::from_utf8_lossy(&output.stdout),
        &["kind dog, kind guard"],
    );
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(
        warnings.contains("rules.yaml: this is not read") && warnings.lines().count() == 1,
        "{warnings}"
    );
}

#[test]
fn a_replay_names_no_folder_above_its_mod() {
    let here = Folder::new();
    here.write("private/m/a.lua", ROLE);
    let mut command = here.command("sim yard --ticks 1 --record game --mod");
    assert!(
        command
            .arg(here.path("private/m"))
            .output()
            .unwrap()
            .status
            .success()
    );
    let mut text = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(here.path("game")).unwrap())
        .read_to_string(&mut text)
        .unwrap();
    assert!(text.contains(r#""name":"m/a.lua""#) && !text.contains("private"));
}
