//! Every option takes effect, or draws a warning.

use crate::{Folder, assert_says};

const GLOBAL: [(&str, &str); 9] = [
    ("seed", "3"),
    ("blue", "rush"),
    ("red", "loner"),
    ("difficulty", "hard"),
    ("attackers", "1"),
    ("mod", "mod"),
    ("save-dir", "elsewhere"),
    ("ascii", ""),
    ("theme", "light"),
];

/// The options that a command, which must exit with `status`, says have no effect.
#[track_caller]
fn warned(here: &Folder, status: i32, line: &str) -> String {
    let said = here.fails(status, line);
    let mut options = Vec::new();
    for line in said.lines() {
        if let Some(warning) = line.strip_prefix("warning: --") {
            options.push(warning.split_once(" has no effect").unwrap().0);
        }
    }
    options.join(" ")
}

#[test]
fn each_command_warns_of_just_the_options_that_it_cannot_use() {
    let here = Folder::new();
    here.write("mod/kinds.toml", "[guard]\nhealth = 5")
        .write("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n")
        .write("a.scen", "version 1\n");
    here.ok("sim yard --ticks 2 --save game");
    let all = GLOBAL
        .map(|(name, value)| format!("--{name} {value}"))
        .join(" ");
    // `--save-dir` is welcome everywhere.
    let every = GLOBAL
        .map(|(name, _)| name)
        .join(" ")
        .replace(" save-dir", "");
    let setup = "seed blue red difficulty attackers";
    let screen = "ascii theme";
    let all_but_mod = format!("{setup} {screen}");
    // With no terminal, a command that opens a screen warns and then exits with 1.
    let cases = [
        ("", 1, ""),
        ("play depot", 1, ""),
        ("spectate depot", 1, ""),
        ("debug depot", 1, ""),
        ("debug game", 1, setup),
        ("replay game", 1, setup),
        ("replay game --verify", 0, &every),
        ("replay game --cast out", 0, &format!("{setup} mod")),
        ("sim depot --ticks 1", 0, screen),
        ("sim --load game --ticks 3", 0, &every),
        ("arena depot --games 1", 0, screen),
        ("arena --runs --games 1", 0, screen),
        (
            "train --out game/inside",
            1,
            &format!("blue red difficulty attackers {screen}"),
        ),
        ("map generate", 0, &format!("blue red attackers {screen}")),
        ("map list", 0, &all_but_mod),
        ("map check yard", 0, &all_but_mod),
        ("map paths a.map a.scen", 0, &all_but_mod),
        ("completions bash", 0, &every),
    ];
    for (command, status, ignored) in cases {
        assert_eq!(
            warned(&here, status, &format!("{command} {all}")),
            ignored,
            "{command}"
        );
    }
    assert_eq!(
        warned(&here, 0, "--red loner sim --load game --ticks 3"),
        "red"
    );
    assert_eq!(warned(&here, 0, "sim --load game --ticks 3"), "");
}

#[test]
fn an_option_that_the_kind_of_map_has_no_use_for_draws_a_warning() {
    let here = Folder::new();
    let mission = "--place villa --objective rescue --mission 2";
    for command in ["map generate", "sim --ticks 1", "arena --games 1"] {
        assert_eq!(warned(&here, 0, &format!("{command} {mission}")), "");
        let skirmish = format!("{command} {mission} --mode skirmish");
        assert_eq!(warned(&here, 0, &skirmish), "place objective mission");
    }
    for (line, ignored) in [
        (
            "map generate --mode skirmish --difficulty hard",
            "difficulty",
        ),
        ("map generate --units 12 --difficulty hard", "difficulty"),
        (
            "arena yard --games 1 --without director",
            "without director",
        ),
        ("arena depot --games 1 --without director", ""),
        ("sim yard --ticks 1 --difficulty hard", "difficulty"),
    ] {
        assert_eq!(warned(&here, 0, line), ignored, "{line}");
    }
}

#[test]
fn whole_runs_honour_the_options_of_a_game() {
    let here = Folder::new();
    here.write("mod/kinds.toml", "[operative]\nhealth = 60");
    let runs = |options: &str| here.json(&format!("arena --runs --games 4 --json {options}"));
    let usual = runs("");
    assert_eq!(runs("--blue ghost --red adaptive"), usual);
    for options in [
        "--blue rush",
        "--red tracker",
        "--attackers 1",
        "--difficulty hard",
        "--mod mod",
        "--without attacker",
        "--without director",
        "--without learning",
        "--styles strangler,shadow",
        "--upgrades grit",
        "--weapon shotgun",
    ] {
        assert_ne!(runs(options), usual, "{options}");
    }
    assert_eq!(usual["runs"], 4);
    assert_says(
        &here.fails(2, "arena --runs --without lerning"),
        &["part of adaptive", "did you mean `learning`"],
    );
}
