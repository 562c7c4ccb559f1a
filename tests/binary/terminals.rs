//! Terminals of every kind, and every way of leaving one.

use crate::playing::saved_ticks;
use crate::pty::{Terminal, command, eventually, size};
use crate::{Folder, PROGRAM};
use rustix::process::Signal;
use std::io::{Read, Write};
use std::time::Duration;

#[test]
fn ctrl_c_and_each_signal_save_the_game_and_restore_the_terminal() {
    for signal in [
        None,
        Some(Signal::TERM),
        Some(Signal::HUP),
        Some(Signal::INT),
    ] {
        let here = Folder::new();
        let mut game = Terminal::open(&here, "play tutorial");
        game.send("..").expect("t2 ");
        match signal {
            Some(signal) => game.signal(signal),
            None => {
                game.send("\x03");
            }
        }
        game.expect_clean_exit();
        assert_eq!(saved_ticks(&here), [2], "{signal:?}");
    }
}

#[test]
fn a_terminal_that_vanishes_leaves_a_save_and_no_process() {
    for controlling in [true, false] {
        let here = Folder::new();
        let pair = portable_pty::native_pty_system()
            .openpty(size(80, 24))
            .unwrap();
        let mut command = command(&here, "play tutorial", &[]);
        command.set_controlling_tty(controlling);
        let mut child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        reader.read_exact(&mut [0; 500]).unwrap();
        pair.master.take_writer().unwrap().flush().unwrap();
        drop((reader, pair));
        assert!(eventually(|| child.try_wait().unwrap().is_some()));
        assert_eq!(saved_ticks(&here).len(), 1);
    }
}

/// A shell with job control, in which a wrapper script has started the game.
fn under_a_shell(here: &Folder) -> Terminal {
    here.write(
        "wrapper",
        format!("'{PROGRAM}' play tutorial\necho wrapper done"),
    );
    let mut shell = command(
        here,
        "--norc --noprofile -i",
        &[("PS1", "ready> "), ("PATH", "/bin:/usr/bin")],
    );
    shell.get_argv_mut()[0] = "/bin/bash".into();
    let mut terminal = Terminal::spawn(shell);
    terminal.expect("ready>");
    terminal.send("sh wrapper\r").expect("? help");
    terminal.send(".").expect("t1 ");
    terminal.send("\x1a").expect("Stopped");
    terminal
}

#[test]
fn ctrl_z_stops_the_whole_job_and_fg_takes_the_terminal_again() {
    let here = Folder::new();
    let mut game = under_a_shell(&here);
    game.send("fg\r").expect("t1 ");
    game.send(".").expect("t2 ");
    game.send("q").expect("wrapper done");
}

#[test]
fn a_job_that_is_stopped_can_be_killed() {
    let here = Folder::new();
    let mut game = under_a_shell(&here);
    game.send("group=$(jobs -p); kill %1; while kill -0 -- -$group; do sleep 0.1; done 2>&-; echo all $((1 + 1)) gone\r");
    game.expect("all 2 gone");
    assert_eq!(saved_ticks(&here), [1]);
}

#[test]
fn a_job_that_was_sent_to_the_background_can_be_killed() {
    let here = Folder::new();
    let mut game = under_a_shell(&here);
    game.send("group=$(jobs -p); bg; sleep 1; kill %1; while kill -0 -- -$group; do sleep 0.1; done 2>&-; echo all $((1 + 1)) gone\r");
    game.expect("all 2 gone");
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_does_not_freeze_the_game() {
    let here = Folder::new();
    let mut game = Terminal::open(&here, "play tutorial");
    game.send(".\x1a");
    let entries = |game: &Terminal| {
        String::from_utf8_lossy(&game.bytes())
            .matches("\x1b[?1049h")
            .count()
    };
    assert!(eventually(|| entries(&game) == 2));
    game.send(".").expect("t2 ");
    game.send("q").expect_clean_exit();
}

#[test]
fn pasted_text_is_never_played_and_goes_into_a_field() {
    let here = Folder::new();
    let mut game = Terminal::open(&here, "debug yard --seed 3");
    game.send("\x1b[200~... quit ...\x1b[201~")
        .expect("what was pasted is left out");
    game.expect("tick 0");
    game.send("b1\x1b[200~me.wounds\n\x1b[201~")
        .expect("│ me.wounds");
    game.send("\r").expect("now meets");
    assert!(String::from_utf8_lossy(&game.bytes()).contains("\x1b[?2004h"));
}

#[test]
fn a_key_that_was_not_meant_does_no_harm_and_gets_a_hint() {
    let here = Folder::new();
    here.write("map.txt", "#########\n#>@..g.$#\n#########");
    let mut game = Terminal::open(&here, "play map.txt");
    game.send("f").expect("confirm");
    game.send("\x1b\r\x1bq").expect("Alt-q does nothing");
    // Neither Esc with Enter, Esc with Ctrl-F nor Esc at a hint leaves the shot to be confirmed.
    for keys in ["", "f\x1b\x06", "f\x1bh\x1b"] {
        game.send(keys).tap("z").expect("t0 ");
        game.tap("й").expect("layout");
        game.tap("z");
        assert!(eventually(|| !game.text().contains("layout")));
        assert!(!game.text().contains("confirm"), "{keys:?}");
    }
    game.send("Q").expect("Caps Lock");
    game.send("й").expect("layout");
    game.send("．").expect("t1 ");
}

#[test]
fn a_small_window_says_what_it_needs_and_loses_nothing() {
    let here = Folder::new();
    let mut game = Terminal::open(&here, "play tutorial");
    game.send(".p").expect("confirm");
    for (cols, rows) in [(0, 0), (1, 1), (300, 100), (79, 24)] {
        game.resize(cols, rows);
        std::thread::sleep(Duration::from_millis(30));
    }
    game.expect("needs 80x24; this is 79x24");
    game.tap("\r.").tap(".").resize(80, 24);
    game.expect("t1 ");
    game.expect("confirm");
}

fn first_frame(line: &str, env: &[(&str, &str)]) -> String {
    let here = Folder::new();
    let mut game = Terminal::with(&here, line, env);
    game.tap("sdd").expect("t3");
    let sent = String::from_utf8(game.bytes()).unwrap();
    let has_a_tinted_cone = sent.contains("48;2;92;81;28m") || sent.contains("48;5;58m");
    assert!(
        has_a_tinted_cone || game.text().matches(':').count() >= 12,
        "{}",
        game.text()
    );
    sent
}

#[test]
fn each_terminal_gets_only_the_colours_and_characters_that_it_has_and_cones_still_show() {
    let colours = |sent: String| [";2;", "38;5;", ";40m", ";107m"].map(|code| sent.contains(code));
    let play = |env| colours(first_frame("play tutorial", env));
    assert_eq!(
        play(&[("COLORTERM", "truecolor")]),
        [true, false, false, false]
    );
    assert_eq!(play(&[]), [false, true, false, false]);
    assert_eq!(play(&[("TERM", "xterm")]), [false, false, true, false]);
    assert_eq!(
        play(&[("TERM", "xterm"), ("COLORFGBG", "0;15")]),
        [false, false, false, true]
    );
    assert_eq!(play(&[("NO_COLOR", "1")]), [false; 4]);
    assert_eq!(play(&[("TERM", "vt220")]), [false; 4]);
    assert_eq!(
        play(&[("TERM", "vte-256color")]),
        [false, true, false, false]
    );
    let asked_for = first_frame("play tutorial --theme dark", &[("NO_COLOR", "1")]);
    assert_eq!(colours(asked_for), [false, true, false, false]);
    assert_eq!(
        colours(first_frame("play tutorial --theme monochrome", &[])),
        [false; 4]
    );
    assert!(
        first_frame("play tutorial --ascii", &[]).is_ascii()
            && first_frame("play tutorial", &[("LANG", "C")]).is_ascii()
    );
}

#[test]
fn waiting_for_a_key_writes_nothing_and_a_quiet_step_writes_little() {
    let here = Folder::new();
    let mut game = Terminal::open(&here, "play embassy --seed 1");
    let mut sent = Vec::new();
    for (key, tick) in "sdddddddddd".chars().zip(1..) {
        let before = game.bytes().len();
        game.tap(&key.to_string()).expect(&format!("t{tick}"));
        sent.push(game.bytes().len() - before);
    }
    sent.sort();
    assert!(sent[sent.len() / 2] < 1024, "{sent:?}");
    let settled = game.tap("").bytes().len();
    std::thread::sleep(Duration::from_millis(400));
    assert_eq!(game.bytes().len(), settled);
}

/// Set `MONKEY_KEYS` for a longer run.
#[test]
fn random_keys_clicks_and_resizes_never_panic_and_there_is_always_a_way_out() {
    let mut state = 1u64;
    let mut random = |below: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % below
    };
    let special = [
        "\r", "\r", "\r", "\t", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[Z", "\x1b[6~",
        "\x7f", "é", "q",
    ];
    let mut left: usize = std::env::var("MONKEY_KEYS").map_or(3000, |keys| keys.parse().unwrap());
    while left > 0 {
        let here = Folder::new();
        let mut game = Terminal::open(
            &here,
            [
                "",
                "",
                "play",
                "play depot",
                "spectate",
                "debug yard",
                "debug",
                "edit depot",
            ][random(8)],
        );
        for _ in 0..500.min(left) {
            let keys = match random(100) {
                0 => {
                    game.resize(80 + random(90) as u16, 24 + random(30) as u16);
                    String::new()
                }
                1..=9 => format!(
                    "\x1b[<{};{};{}M",
                    [0, 0, 2, 64, 65][random(5)],
                    1 + random(90),
                    1 + random(26)
                ),
                10..=44 => special[random(special.len())].into(),
                _ => char::from(b' ' + random(95) as u8).to_string(),
            };
            game.send(&keys);
            left -= 1;
            std::thread::sleep(Duration::from_millis(1));
            if game.child.try_wait().unwrap().is_some() {
                break;
            }
        }
        // The monkey may have rebound the key that leaves.
        let settings = here.path("saves/settings.toml");
        let rebound = || {
            std::fs::read_to_string(&settings)
                .is_ok_and(|it| it.contains("\"q\"") || it.contains("quit"))
        };
        // Esc gets out of a box in which letters are typed, and 2 answers the question about unsaved work.
        let way_out = |game: &Terminal| match game.text() {
            text if text.contains("not saved") && text.contains("2 Lose") => "2",
            text if text.contains("There are edits") => "2",
            text if text.contains("Enter done") => "\x1b",
            _ => "q",
        };
        eventually(|| {
            let has_left = game.child.try_wait().unwrap().is_some();
            if !has_left {
                std::thread::sleep(Duration::from_millis(150));
                if rebound() {
                    // Not Ctrl-C: typed again just after the game has left, that makes the terminal drop its unread
                    // output, and with it the codes that restore the screen.
                    game.signal(Signal::INT);
                } else {
                    let key = way_out(&game);
                    game.send(key);
                }
            }
            has_left
        });
        game.expect_clean_exit();
    }
}

#[test]
fn keys_work_after_a_stop_that_the_game_could_not_catch() {
    let here = Folder::new();
    let mut game = Terminal::open(&here, "play tutorial");
    game.signal(Signal::STOP);
    game.reset_modes();
    game.signal(Signal::CONT);
    // In line mode a key with no Enter after it would never arrive.
    assert!(
        eventually(|| game.tap("?").text().contains("wait a tick")),
        "{}",
        game.text()
    );
}
