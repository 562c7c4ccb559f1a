//! What writing a file may and may not do to the disk.

use crate::{Folder, PROGRAM, assert_says, project};
use serde_json::Value;
use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Output};

/// Runs the program from a shell that has first run `setting`.
fn run_under(here: &Folder, setting: &str, line: &str) -> Output {
    Command::new("sh")
        .args(["-c", &format!("{setting}; exec \"$0\" {line}"), PROGRAM])
        .current_dir(here.path(""))
        .output()
        .unwrap()
}

fn read(here: &Folder, name: &str) -> Vec<u8> {
    fs::read(here.path(name)).unwrap()
}

fn mode(here: &Folder, name: &str) -> u32 {
    fs::metadata(here.path(name)).unwrap().permissions().mode() & 0o777
}

fn run_in(here: &Folder, save: &str) -> Value {
    let mut text = String::new();
    let file = File::open(here.path(save)).unwrap();
    flate2::read::GzDecoder::new(file)
        .read_to_string(&mut text)
        .unwrap();
    let body: Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
    body["run"].clone()
}

#[test]
fn no_output_overwrites_an_input_however_it_is_spelt() {
    let here = Folder::new();
    here.write("map.toml", here.ok("map generate --mode skirmish"))
        .write("mod/kinds.toml", "[guard]\nhealth = 5")
        .write(
            "mod/prior.json",
            fs::read(project("assets/prior.json")).unwrap(),
        );
    here.ok("sim yard --ticks 2 --save game --record match");
    symlink(".", here.path("here")).unwrap();
    let cases = [
        ("match", "replay match --cast"),
        ("match", "sim --load match --save"),
        ("game", "sim --load game --record"),
        ("game", "sim --load game --save game --record"),
        ("map.toml", "sim map.toml --save"),
        ("map.toml", "sim map.toml --record"),
        ("mod/kinds.toml", "sim yard --mod mod --save"),
    ];
    for (input, command) in cases {
        let before = read(&here, input);
        symlink(input, here.path("soft")).unwrap();
        fs::hard_link(here.path(input), here.path("hard")).unwrap();
        let spellings = ["", "./", "here/", "new/../"].map(|start| format!("{start}{input}"));
        for output in spellings.iter().map(String::as_str).chain(["soft", "hard"]) {
            assert_says(
                &here.fails(2, &format!("{command} {output}")),
                &["would overwrite"],
            );
            assert_eq!(read(&here, input), before, "{command} {output}");
        }
        fs::remove_file(here.path("soft")).unwrap();
        fs::remove_file(here.path("hard")).unwrap();
    }
    assert_says(
        &here.fails(2, "train --mod mod --out mod"),
        &["prior.json", "the mod"],
    );
}

#[test]
fn no_output_overwrites_another() {
    let here = Folder::new();
    symlink("out", here.path("dangling")).unwrap();
    for record in ["out", "./out", "dangling", "new/../out"] {
        let said = here.fails(2, &format!("sim yard --save out --record {record}"));
        assert_says(&said, &["--record", "--save"]);
        assert!(!here.path("out").exists());
    }
    here.ok("sim yard --ticks 1 --save out");
    assert_says(
        &here.fails(2, "sim yard --save out --record out.previous"),
        &["backup"],
    );
}

#[test]
fn a_save_may_be_carried_forward_in_place() {
    let here = Folder::new();
    // The map is the built-in one, and not the file of that name.
    here.ok("sim yard --ticks 2 --save yard");
    here.ok("sim --load yard --ticks 4 --save ./yard");
    assert_eq!(here.json("sim --load yard --ticks 0 --json")["ticks"], 4);
    here.ok("sim --load yard.previous --ticks 3 --save yard");
    assert_eq!(here.json("sim --load yard --ticks 0 --json")["ticks"], 3);
}

#[test]
fn a_save_of_a_run_keeps_its_run_and_an_ended_mission_is_debriefed_once() {
    let here = Folder::new();
    here.write(
        "run",
        fs::read(project("saves/examples/v1-run.save")).unwrap(),
    );
    let before = run_in(&here, "run");
    here.ok("sim --load run --ticks 0 --save run");
    assert_eq!(run_in(&here, "run")["stage"], "mission");
    assert_eq!(run_in(&here, "run")["seed"], before["seed"]);

    here.ok("sim --load run --save run");
    let after = run_in(&here, "run");
    assert_ne!(after["stage"], "mission");
    let debriefs = |run: &Value| run["debriefs"].as_array().unwrap().len();
    assert_eq!(debriefs(&after), debriefs(&before) + 1);
    here.ok("sim --load run --save run");
    assert_eq!(run_in(&here, "run"), after);
}

#[test]
fn a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode() {
    let here = Folder::new();
    run_under(&here, "umask 027", "sim yard --ticks 1 --save game");
    assert_eq!(mode(&here, "game"), 0o640);
    for old in [0o664, 0o600] {
        fs::set_permissions(here.path("game"), Permissions::from_mode(old)).unwrap();
        let output = run_under(&here, "umask 027", "sim yard --ticks 2 --save game");
        assert!(output.status.success());
        assert_eq!(mode(&here, "game"), old);
        assert_eq!(mode(&here, "game.previous"), old);
    }
}

#[test]
fn a_link_is_written_through() {
    let here = Folder::new();
    fs::create_dir(here.path("links")).unwrap();
    symlink("../real", here.path("links/game")).unwrap();
    // The first write finds the link dangling, and the second does not.
    for ticks in [1, 2] {
        here.ok(&format!("sim yard --ticks {ticks} --save links/game"));
        assert!(here.path("links/game").is_symlink());
        assert_eq!(
            here.json("sim --load real --ticks 0 --json")["ticks"],
            ticks
        );
    }
    symlink("loop", here.path("loop")).unwrap();
    assert_says(
        &here.fails(1, "sim yard --ticks 1 --save loop"),
        &["cannot write"],
    );
}

#[test]
fn a_write_past_the_file_size_limit_is_reported_and_loses_nothing() {
    let here = Folder::new();
    here.ok("sim yard --ticks 1 --record match");
    let old = read(&here, "match");
    let output = run_under(&here, "ulimit -f 1", "sim yard --record match");
    assert_eq!(output.status.code(), Some(1));
    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        &["match: cannot write"],
    );
    assert_eq!(read(&here, "match"), old);
    assert_eq!(here.list("", ""), [here.path("match")]);
}

#[test]
fn a_write_sweeps_abandoned_drafts_and_nothing_else() {
    let here = Folder::new();
    // Each file's name, and whether it must stay.
    let files = [
        (".writing-killed.hushfire", false),
        (".writing-locked.hushfire", true),
        (".writing-sample", true),
    ];
    for (name, _) in files {
        here.write(name, "text");
    }
    let in_use = File::open(here.path(".writing-locked.hushfire")).unwrap();
    in_use.lock().unwrap();
    here.ok("sim yard --ticks 1 --save game");
    for (name, stays) in files {
        assert_eq!(here.path(name).exists(), stays, "{name}");
    }
}
