//! Playing by keys, and never losing a game.

use crate::pty::{Terminal, command, eventually};
use crate::{Folder, assert_says};
use hushfire::Game;
use rustix::process::Signal;

const QUIET: &str = "##########\n#>@,,$,,,#\n##########\n";
const WATCHED: &str = "grid = '''\n###############g######\n###############.######\n#>@..................$\n'''\n[[unit]]\nat = [15, 0]\nfacing = 'south'\npatrol = []\n";

pub fn saved_ticks(here: &Folder) -> Vec<u32> {
    let mut ticks: Vec<u32> = here
        .list("saves", ".save")
        .into_iter()
        .map(|path| Game::load(path).unwrap().tick())
        .collect();
    ticks.sort();
    ticks
}

#[test]
fn a_mission_is_played_by_keys_to_a_win_and_leaves_a_replay() {
    let here = Folder::new();
    let mut game = Terminal::open(here.write("map", QUIET), "play map");
    assert!(!game.is_restored());
    game.send("\x1b[C").tap("dl").expect("Get Fox to the exit");
    game.tap("ahaa").expect("Mission complete");
    game.send("q").expect_clean_exit();
    assert_eq!(
        (
            here.list("saves/replays", ".replay").len(),
            saved_ticks(&here).len()
        ),
        (1, 0)
    );
    Terminal::open(&here, "")
        .send("44")
        .tap("\r")
        .expect("Mission complete");
}

#[test]
fn a_mission_is_played_by_keys_to_a_loss_and_one_key_says_why() {
    let here = Folder::new();
    let mut game = Terminal::open(
        here.write(
            "map",
            "grid = '''\n#>@........g$#\n'''\n[[unit]]\nat = [11, 0]\nfacing = 'west'\npatrol = []",
        ),
        "play map",
    );
    game.tap("d\r");
    assert!(eventually(|| [".", "\r"]
        .iter()
        .any(|key| game.tap(key).text().contains("Mission failed"))));
    game.send("y").expect("How you were found");
    assert_says(&game.text(), &["glimpsed Fox", "saw Fox"]);
    game.send("q").tap("q").expect_clean_exit();
}

#[test]
fn a_held_key_stops_short_of_a_cone_and_only_enter_goes_on() {
    let here = Folder::new();
    let mut game = Terminal::open(here.write("map", WATCHED), "play map");
    game.send(&"d".repeat(60)).expect("You would be seen there");
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!(
        game.text().contains("t11") && !game.text().contains("suspicious"),
        "{}",
        game.text()
    );
    game.tap("dd\r").expect("suspicious");
    assert_says(&game.text(), &["t12"]);
}

#[test]
fn a_run_is_saved_on_quitting_and_continued_from_the_title() {
    let here = Folder::new();
    let mut game = Terminal::open(&here, "--seed 5");
    start_a_run(&mut game).expect("mission 1 of 5, seed 5");
    game.tap("\r...").expect("t3 ");
    game.tap("qq").expect_clean_exit();
    Terminal::open(&here, "").send("\r").expect("t3 ");
}

#[test]
fn two_copies_of_one_save_do_not_destroy_each_other() {
    let here = Folder::new();
    Terminal::open(here.write("map", QUIET), "play map")
        .send(".q")
        .expect_clean_exit();
    let mut copies = [Terminal::open(&here, ""), Terminal::open(&here, "")];
    for copy in &mut copies {
        copy.send("\r").expect("t1 ");
    }
    copies[0].send(".qq").expect_clean_exit();
    copies[1].send("..qq").expect_clean_exit();
    assert_eq!(saved_ticks(&here), [2, 3]);
}

#[test]
fn a_damaged_save_is_left_untouched_and_the_one_before_is_offered() {
    let here = Folder::new();
    here.ok("sim depot --ticks 4 --save saves/a.save");
    here.ok("sim depot --ticks 8 --save saves/a.save");
    let mut game = Terminal::open(here.write("saves/a.save", "torn"), "");
    game.send("\r").expect("cannot be opened");
    game.send("\r").expect("t4 ");
    game.send("\x03").expect_clean_exit();
    assert_eq!(std::fs::read(here.path("saves/a.save")).unwrap(), b"torn");
}

#[test]
fn a_failed_write_is_reported_and_play_goes_on() {
    let here = Folder::new();
    let mut game = Terminal::open(
        here.write("map", QUIET)
            .write("saves", "a file, not a folder"),
        "play map",
    );
    assert!(eventually(|| game.tap(".").text().contains("Not saved")));
    game.tap("ddd").expect("Get Fox to the exit");
    game.send("q").expect("Leave anyway");
    std::fs::remove_file(here.path("saves")).unwrap();
    game.send("q").expect_clean_exit();
    assert_eq!(saved_ticks(&here).len(), 1);
}

#[test]
fn a_hundred_kills_at_random_moments_each_leave_a_loadable_save() {
    for kill in 0..100u64 {
        let here = Folder::new();
        let mut game = Terminal::open(here.write("map", QUIET), "play map");
        assert!(eventually(|| {
            game.send(".");
            !here.list("saves", ".save").is_empty()
        }));
        game.send(&".".repeat(400));
        std::thread::sleep(std::time::Duration::from_micros(kill * 7919 % 20_000));
        game.signal(Signal::KILL);
        game.child.wait().unwrap();
        assert!(saved_ticks(&here)[0] >= 5);
    }
}

/// From a newcomer's title screen, up past the top of the menu.
fn open_the_settings(game: &mut Terminal) -> &mut Terminal {
    game.send("kkkk").tap("\r")
}

#[test]
fn a_key_can_be_rebound_and_stays_so() {
    let here = Folder::new();
    let mut game = Terminal::open(here.write("map", QUIET), "");
    open_the_settings(&mut game)
        .tap("5")
        .send(&"\x1b[B".repeat(3))
        .tap("\rn")
        .send("\x03")
        .expect_clean_exit();
    assert_says(
        &std::fs::read_to_string(here.path("saves/settings.toml")).unwrap(),
        &["right = [\"n\"]"],
    );
    Terminal::open(&here, "play map")
        .tap("nnn")
        .expect("Get Fox to the exit");
}

#[test]
fn the_debugger_steps_both_ways_and_one_key_moves_to_the_spectator() {
    let here = Folder::new();
    let mut game = Terminal::open(&here, "debug yard --seed 1");
    game.send("...,").expect("tick 2,");
    game.send("g8\r").expect("tick 8,");
    game.expect("Attack slots");
    game.send("y ").expect("Blue squad");
}

/// From the title to the first briefing.
fn start_a_run(game: &mut Terminal) -> &mut Terminal {
    game.send("2").tap("\r").expect("Briefing");
    game
}

/// Starts a run, and saves it three ticks into its first mission.
fn leave_a_run(here: &Folder) {
    let mut game = Terminal::open(here, "--seed 5");
    start_a_run(&mut game);
    game.tap("\r...").expect("t3 ");
    game.tap("qq").expect_clean_exit();
}

#[test]
fn a_run_that_is_open_in_one_copy_is_refused_in_another() {
    let here = Folder::new();
    leave_a_run(&here);
    let mut first = Terminal::open(&here, "");
    first.send("\r").expect("t3 ");
    first.signal(rustix::process::Signal::STOP);
    let mut second = Terminal::open(&here, "");
    second.send("\r").expect("This run is open elsewhere");
    assert_eq!(saved_ticks(&here), [3]);
    drop(first);
    second.tap("\r").expect("t3 ");
}

#[test]
fn a_write_past_the_limit_on_file_size_is_reported_with_no_key_pressed() {
    let here = Folder::new();
    let mut limited = command(&here, "--seed 5", &[]);
    let shell = ["/bin/sh", "-c", "ulimit -f 1; exec \"$0\" \"$@\""];
    limited.get_argv_mut().splice(0..0, shell.map(Into::into));
    let mut game = Terminal::spawn(limited);
    game.expect("? help");
    start_a_run(&mut game);
    game.tap("\r").expect("Not saved");
    game.tap("q").expect("Leave anyway");
    game.tap("qqq").expect("Leave anyway");
    game.tap("yq").expect_clean_exit();
}

#[test]
fn the_lock_of_a_game_killed_before_its_first_save_is_swept_and_a_live_one_is_not() {
    let here = Folder::new();
    here.write("map", QUIET).write("saves/.other.lock", "");
    let _live = Terminal::open(&here, "play map");
    for _ in 0..3 {
        drop(Terminal::open(&here, "play map"));
    }
    // The live game's, the last killed game's, and another program's.
    assert_eq!(here.list("saves", ".lock").len(), 3);
    assert!(here.path("saves/.other.lock").exists());
}

#[test]
fn a_mistake_in_the_settings_is_named_and_the_file_is_left_alone() {
    let here = Folder::new();
    let mistaken = "# mine\nanimatons = false\n";
    here.write("saves/settings.toml", mistaken);
    let mut game = Terminal::spawn(command(&here, "--save-dir saves", &[]));
    game.expect("settings.toml:2:1");
    game.expect("`animatons`");
    open_the_settings(&mut game).tap("3").expect("not saved");
    game.expect("◂ off ▸");
    game.send("\x03").expect_clean_exit();
    let after = std::fs::read_to_string(here.path("saves/settings.toml")).unwrap();
    assert_eq!(after, mistaken);
}
