//! The headless commands and their JSON.

use crate::{Folder, assert_says, project};
use serde_json::Value;
use std::process::Stdio;

#[test]
fn one_seed_gives_the_same_events_in_separate_processes() {
    let here = Folder::new();
    for ground in ["", "yard", "depot --difficulty hard"] {
        let events = |seed| here.ok(&format!("sim {ground} --events --seed {seed}"));
        assert!(events(7) == events(7) && events(7) != events(8), "{ground}");
    }
}

#[test]
fn events_have_the_documented_fields_and_end_with_the_result() {
    let here = Folder::new();
    let text = here.ok("sim crossroads --seed 1 --events");
    let events: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let promised = [
        ("spawn", "unit side x y"),
        ("move", "unit side x y"),
        ("alert", "unit side to cause"),
        ("role_granted", "unit side role reason"),
        ("role_released", "unit side role reason"),
        ("aim", "unit side target"),
        ("attack", "unit side target"),
        ("heal", "unit side target"),
        ("throw", "unit side item x y"),
        ("hurt", "unit side by amount"),
        ("down", "unit side"),
        ("tactic", "side tactic"),
    ];
    for (name, fields) in promised {
        let event = events
            .iter()
            .find(|event| event["event"] == name)
            .unwrap_or_else(|| panic!("no {name}"));
        assert!(
            fields
                .split(' ')
                .chain(["tick"])
                .all(|field| event.get(field).is_some()),
            "{event}"
        );
    }
    let end = events.last().unwrap();
    let result = here.json("sim crossroads --seed 1 --json");
    assert!(end["event"] == "end" && result["seed"] == "1" && result["winner"].is_string());
    assert!(
        ["seed", "ticks", "winner", "checksum"]
            .iter()
            .all(|field| end[field] == result[field])
    );
    assert!(here.json("sim yard --ticks 3 --json")["winner"].is_null());
}

#[test]
fn a_save_goes_on_to_the_same_end_after_its_map_and_mod_are_gone() {
    let here = Folder::new();
    here.write(
        "field.toml",
        here.ok("map generate --mode skirmish --seed 4"),
    )
    .write("mod/kinds.toml", "[guard]\nhealth = 5");
    let whole = here.json("sim field.toml --mod mod --json");
    here.ok("sim field.toml --mod mod --ticks 20 --save game");
    here.write("field.toml", "")
        .write("mod/kinds.toml", "broken");
    assert_eq!(here.json("sim --load game --json"), whole);
}

#[test]
fn a_write_keeps_the_previous_good_file_and_a_damaged_one_is_left_untouched() {
    let here = Folder::new();
    here.ok("sim yard --ticks 5 --save game");
    here.ok("sim yard --ticks 9 --save game");
    assert_eq!(
        here.json("sim --load game.previous --ticks 0 --json")["ticks"],
        5
    );
    let half = std::fs::read(here.path("game")).unwrap()[..2000].to_vec();
    assert_says(
        &here.write("game", &half).fails(1, "sim --load game"),
        &["game", "damaged"],
    );
    assert_eq!(std::fs::read(here.path("game")).unwrap(), half);
    assert_says(
        &here.fails(1, "sim yard --save game/inside"),
        &["cannot write"],
    );
}

#[test]
fn a_replay_verifies_and_casts() {
    let here = Folder::new();
    let ticks = here.json("sim yard --ticks 30 --record match --json")["ticks"]
        .as_u64()
        .unwrap();
    assert_says(
        &here.ok("replay match --verify --cast out.cast"),
        &[&format!("{ticks} ticks")],
    );
    let cast = std::fs::read_to_string(here.path("out.cast")).unwrap();
    let lines: Vec<Value> = cast
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (lines[0]["version"].as_u64(), lines.len() as u64),
        (Some(2), ticks + 2)
    );
    let mut terminal = crate::emulator(120, 36);
    for frame in &lines[1..] {
        terminal.process(frame[2].as_str().unwrap().as_bytes());
    }
    assert_says(
        &terminal.screen().contents(),
        &["Yard", &format!("tick {ticks}"), "Attack slots"],
    );
}

#[test]
fn the_example_files_of_every_released_format_open() {
    let here = Folder::new();
    for name in ["v1-mission.save", "v1-run.save", "v1-mission.replay"] {
        here.write(
            name,
            std::fs::read(project("saves/examples").join(name)).unwrap(),
        );
        assert_says(&here.ok(&format!("replay {name} --verify")), &["ok"]);
        assert!(
            here.json(&format!("sim --load {name} --json"))["winner"].is_string(),
            "{name}"
        );
    }
    let stopped = here.json("sim --load v1-mission.save --ticks 60 --json");
    assert_eq!(
        (&stopped["seed"], &stopped["ticks"]),
        (&"0".into(), &60.into())
    );
}

#[test]
fn the_arena_does_not_depend_on_jobs_and_its_seeds_run_upward() {
    let here = Folder::new();
    let report = here.json("arena yard --games 6 --seed 30 --jobs 1 --json");
    assert_eq!(
        report,
        here.json("arena yard --games 6 --seed 30 --jobs 3 --json")
    );
    let blue = (30..36)
        .filter(|seed| here.json(&format!("sim yard --seed {seed} --json"))["winner"] == "blue")
        .count();
    assert_eq!(
        (
            &report["games"],
            &report["wins"]["blue"],
            &report["faults"]["cap"]
        ),
        (&6.into(), &blue.into(), &0.into())
    );
}

#[test]
fn every_built_in_map_is_listed_and_passes_its_check() {
    let here = Folder::new();
    let listed = here.ok("map list");
    let names: Vec<&str> = listed
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    let is_a_map = |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "toml");
    let drawn = ["maps", "maps/lessons", "maps/challenges"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(project(folder)).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(is_a_map);
    assert_eq!(names.len(), drawn.count() + 1);
    let checked = here.run(&format!("map check {}", names.join(" ")));
    assert_eq!(
        (
            checked.status.code(),
            String::from_utf8_lossy(&checked.stderr).as_ref()
        ),
        (Some(0), "")
    );
}

#[test]
fn moving_ai_queries_get_their_lengths_in_steps() {
    let here = Folder::new();
    here.write(
        "a.map",
        "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@.\n...T.\n",
    );
    here.write(
        "a.scen",
        "version 1\n0\ta.map\t5\t3\t0\t0\t2\t0\t4.8\n0\ta.map\t5\t3\t0\t0\t4\t0\t0\n0\ta.map\t5\t3\t0\t0\t0\t0\t0\n",
    );
    assert_eq!(here.ok("map paths a.map a.scen"), "6\n-1\n0\n");
}

#[test]
fn bad_usage_exits_2_and_a_bad_file_exits_1() {
    let here = Folder::new();
    assert_says(
        &here.fails(2, "sim --blue sqaud"),
        &["did you mean `squad`"],
    );
    assert_says(
        &here.fails(2, "play --theme drak"),
        &["did you mean `dark`"],
    );
    assert_says(&here.fails(2, "map generate --size 2000x20"), &["1024"]);
    assert_says(&here.fails(1, "sim depto"), &["did you mean `depot`"]);
    assert_says(&here.fails(1, "play depot"), &["hushfire sim"]);
    assert_says(&here.ok("completions bash"), &["spectate"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let here = Folder::new();
    let mut child = here
        .command("sim front --events")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
