//! Outside bots, as real programs.

use crate::pty::eventually;
use crate::{Folder, assert_says, project};
use rustix::process::{Pid, Signal, kill_process};
use std::process::Output;

/// Answers every tick with `$1`, and copies what it is told to the file `told`.
const ECHO: &str = r#"while read -r line; do
  printf '%s\n' "$line" >> told
  case "$line" in *'"type":"tick"'*) printf '%s\n' "$1" ;; esac
done"#;

fn with_bot(here: &Folder, line: &str, bot: &str) -> Output {
    here.write("echo.sh", ECHO)
        .command(line)
        .arg(bot)
        .output()
        .unwrap()
}

fn told(here: &Folder) -> Vec<serde_json::Value> {
    let text = std::fs::read_to_string(here.path("told")).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn an_empty_list_changes_nothing_and_a_bot_hears_start_every_tick_and_end() {
    let here = Folder::new();
    let played = with_bot(
        &here,
        "sim yard --events --red-bot",
        r#"sh echo.sh '{"commands": []}'"#,
    );
    assert_eq!(
        String::from_utf8(played.stdout).unwrap(),
        here.ok("sim yard --events")
    );
    let told = told(&here);
    let (start, end) = (&told[0], &told[told.len() - 1]);
    assert!(start["type"] == "start" && start["side"] == "red" && end["type"] == "end");
    assert_eq!(end["tick"], told.len() - 2);
}

#[test]
fn commands_are_carried_out_and_recorded_and_a_refusal_comes_with_the_next_tick() {
    let here = Folder::new();
    let bot = r#"sh echo.sh '{"commands": [{"unit": 0, "do": "step", "dir": "north"}]}'"#;
    assert!(
        with_bot(
            &here,
            "sim yard --ticks 8 --record r.replay --blue-bot",
            bot
        )
        .status
        .success()
    );
    let told = told(&here);
    assert_eq!(
        told[2]["units"][0]["y"],
        told[1]["units"][0]["y"].as_i64().unwrap() - 1
    );
    assert!(
        told[1]["refused"] == serde_json::json!([])
            && told[8]["refused"][0]["reason"] == "the way is blocked"
    );
    here.ok("replay r.replay --verify");
}

#[test]
fn a_bot_that_dies_stalls_or_writes_nonsense_ends_the_game_with_the_cause() {
    let here = Folder::new();
    for (bot, cause) in [
        ("exit 3", "ended before the game did (exit status: 3)"),
        ("sleep 60", "no answer within 4 s"),
        ("yes", "it wrote `y`"),
        (
            r#"sh echo.sh '{"commands": [{"unit": 0, "do": "wait", "facing": "east"}]}'"#,
            "unknown field `facing`",
        ),
        (r"printf '\377\n'", "not UTF-8"),
        ("yes | tr -d '\n'", "longer than the limit"),
        (
            r#"sh echo.sh '{"commands": [{"unit": 0, "do": "dance"}]}'"#,
            "unknown variant `dance`",
        ),
        ("printf '\\033[2J\\n'", "it wrote `\u{fffd}[2J`"),
    ] {
        let output = with_bot(&here, "sim yard --bot-timeout 1 --blue-bot", bot);
        assert_eq!(output.status.code(), Some(1), "{bot}");
        assert_says(
            &String::from_utf8_lossy(&output.stderr),
            &["blue's bot, on tick 0", cause],
        );
    }
    let output = with_bot(
        &here,
        "arena yard --games 2 --seed 7 --jobs 1 --red-bot",
        "true",
    );
    assert_eq!(output.status.code(), Some(1));
    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        &["seed 7: red's bot"],
    );
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn the_starter_plays_in_the_arena_and_keeps_to_the_cap() {
    let here = Folder::new();
    let bot = format!("python3 '{}'", project("examples/bot.py").display());
    let line = "arena --mode skirmish --swap --games 4 --json";
    let output = with_bot(&here, &format!("{line} --blue-bot"), &bot);
    let report: serde_json::Value =
        serde_json::from_slice(&output.stdout).expect("python3 runs the starter");
    assert!(report["faults"]["cap"] == 0 && report != here.json(line));
}

/// Starts `sim` with a bot that writes its process id to the file `pid`, and then runs `rest`.
fn start_with_a_bot(here: &Folder, options: &str, rest: &str) -> (std::process::Child, Pid) {
    let mut command = here.command(&format!("sim yard --ticks 2 {options} --blue-bot"));
    let game = command
        .arg(format!("echo $$ > pid; {rest}"))
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let read = || {
        std::fs::read_to_string(here.path("pid"))
            .ok()?
            .trim()
            .parse()
            .ok()
            .and_then(Pid::from_raw)
    };
    assert!(eventually(|| read().is_some()));
    (game, read().unwrap())
}

#[test]
fn a_bot_ends_with_the_game_however_that_is_stopped() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let here = Folder::new();
        let (mut game, bot) = start_with_a_bot(&here, "", "while :; do sleep 0.1; done");
        kill_process(Pid::from_child(&game), signal).unwrap();
        game.wait().unwrap();
        let has_ended = || {
            let state = std::process::Command::new("ps")
                .args(["-o", "stat=", "-p", &bot.to_string()])
                .output()
                .unwrap();
            matches!(state.stdout.trim_ascii().first(), None | Some(b'Z'))
        };
        assert!(eventually(has_ended), "{signal:?}");
    }
}

#[test]
fn time_for_which_the_game_is_suspended_is_not_charged_to_a_bot() {
    let here = Folder::new();
    let bot = r#"until [ -e go ]; do sleep 0.02; done; exec sh echo.sh '{"commands": []}'"#;
    let (mut game, _) = start_with_a_bot(here.write("echo.sh", ECHO), "--bot-timeout 0.5", bot);
    kill_process(Pid::from_child(&game), Signal::STOP).unwrap();
    // The first answer may take four times the limit.
    std::thread::sleep(std::time::Duration::from_millis(2200));
    kill_process(Pid::from_child(&game), Signal::CONT).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(100));
    here.write("go", "");
    assert!(game.wait().unwrap().success());
}
