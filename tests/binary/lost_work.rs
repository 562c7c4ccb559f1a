//! Commands that could destroy a file or a run, and do not.

use crate::{Folder, assert_says, project};

fn with_a_played_run() -> Folder {
    let here = Folder::new();
    here.write(
        "run.save",
        std::fs::read(project("saves/examples/v1-run.save")).unwrap(),
    );
    here
}

#[test]
fn an_output_never_replaces_a_file_of_another_kind() {
    let here = Folder::new();
    here.write("mine.toml", "grid = '@.$>'")
        .ok("sim yard --ticks 3 --record game --save save");
    let commands = [
        "sim yard --ticks 3 --save",
        "sim yard --ticks 3 --record",
        "arena yard --games 1 --rows",
        "replay game --cast",
        "replay game --html",
    ];
    for (index, command) in commands.iter().enumerate() {
        assert_says(
            &here.fails(2, &format!("{command} mine.toml")),
            &["mine.toml, which is not"],
        );
        here.ok(&format!("{command} out{index}"));
        here.ok(&format!("{command} out{index}"));
    }
    here.fails(2, "sim yard --save game");
    here.fails(2, "sim yard --record save");
    assert_eq!(
        std::fs::read(here.path("mine.toml")).unwrap(),
        b"grid = '@.$>'"
    );
}

#[test]
fn sim_plays_the_operative_whom_a_person_was_steering() {
    let here = with_a_played_run();
    let events = here.ok("sim --load run.save --events");
    assert!(events.matches(r#""event":"move","unit":0,"#).count() > 10);
}

#[test]
fn sim_leaves_alone_a_run_that_is_being_played() {
    let here = with_a_played_run();
    let lock = std::fs::File::create(here.path(".run.lock")).unwrap();
    lock.lock().unwrap();
    for command in [
        "sim --load run.save --save run.save",
        "sim --load run.save",
        "sim yard --save run.save",
    ] {
        assert_says(&here.fails(1, command), &["run.save", "another copy"]);
    }
}

#[cfg(unix)]
#[test]
fn a_run_that_sim_ends_is_recorded_once_and_is_not_offered_again() {
    let here = with_a_played_run();
    here.write("idle.sh", r#"while read -r line; do echo '{"commands": [{"unit": 0, "do": "wait"}, {"unit": 1, "do": "wait"}, {"unit": 2, "do": "wait"}]}'; done"#);
    for _ in 0..2 {
        let mut command = here.command("sim --load run.save --save saves/run.save --blue-bot");
        assert!(command.arg("sh idle.sh").output().unwrap().status.success());
    }
    assert_eq!(here.list("saves/runs", ".json").len(), 1);
    let title = crate::pty::Terminal::open(&here, "");
    title.expect("More to play");
    assert!(
        !title.text().contains("lost in mission"),
        "{}",
        title.text()
    );
}

#[cfg(unix)]
#[test]
fn the_game_so_far_is_written_when_a_bot_dies() {
    let here = Folder::new();
    here.write(
        "dies.sh",
        r#"read -r start; for tick in 1 2 3; do read -r line; echo '{"commands": []}'; done"#,
    );
    let mut command = here.command("sim yard --record game --save save --blue-bot");
    assert_eq!(
        command.arg("sh dies.sh").output().unwrap().status.code(),
        Some(1)
    );
    assert_eq!(here.json("replay game --json")["ticks"], 3);
    assert_eq!(here.json("sim --load save --ticks 0 --json")["ticks"], 3);
}
