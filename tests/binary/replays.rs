//! `replay --events` and `--json` print what `sim` did.

use crate::{Folder, assert_says, project};
use flate2::{read::GzDecoder, write::GzEncoder};
use serde_json::Value;
use std::fs::File;
use std::io::{Read, Write};

#[test]
fn a_replay_prints_what_sim_printed() {
    let here = Folder::new();
    for game in [
        "yard --seed 3",
        "outpost --blue rush --seed 2",
        "depot --ticks 0",
    ] {
        let events = here.ok(&format!("sim {game} --events --record match"));
        assert_eq!(here.ok("replay match --events"), events, "{game}");
        assert_eq!(
            here.ok("replay match --json"),
            here.ok(&format!("sim {game} --json"))
        );
    }
}

#[test]
fn a_replay_of_a_loaded_game_starts_where_the_first_game_did() {
    let here = Folder::new();
    here.ok("sim yard --ticks 20 --save half");
    here.ok("sim --load half --record match");
    assert_eq!(
        here.ok("replay match --events"),
        here.ok("sim yard --events")
    );
}

#[test]
fn a_version_1_replay_prints_its_own_events_and_result() {
    let here = Folder::new();
    here.write(
        "old",
        std::fs::read(project("saves/examples/v1-fight.replay")).unwrap(),
    );
    let result = here.json("replay old --json");
    assert_eq!(
        (&result["ticks"], &result["winner"]),
        (&150.into(), &"blue".into())
    );

    let printed = here.ok("replay old --events");
    let events: Vec<Value> = printed.lines().map(|line| line.parse().unwrap()).collect();
    assert_says(
        &events[0].to_string(),
        &["\"spawn\"", "\"Fox\"", "\"tick\":0"],
    );
    assert_eq!(events[events.len() - 2]["event"], "outcome");
    assert_eq!(events[events.len() - 1]["checksum"], result["checksum"]);
}

#[test]
fn a_changed_replay_prints_its_changed_events_with_a_warning() {
    let here = Folder::new();
    here.ok("sim yard --record match");
    let mut text = String::new();
    GzDecoder::new(File::open(here.path("match")).unwrap())
        .read_to_string(&mut text)
        .unwrap();
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed
        .write_all(text.replace("\"line\":\"", "\"line\":\"Psst. ").as_bytes())
        .unwrap();
    here.write("match", packed.finish().unwrap());

    let output = here.run("replay match --events");
    assert_says(
        &String::from_utf8_lossy(&output.stdout),
        &["Psst. ", "\"end\""],
    );
    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        &["warning", "does not match"],
    );
    assert_says(&here.fails(1, "replay match --verify"), &["does not match"]);
}
