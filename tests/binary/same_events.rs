//! A check for restructuring: this build plays a fixed set of games exactly as an earlier one does.
//!
//! `HUSHFIRE_BEFORE=path/to/hushfire cargo test same_events -- --ignored`

use crate::PROGRAM;
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::process::Command;

type Event = Map<String, Value>;

const SEEDS: u64 = 8;
const GAMES: [&str; 14] = [
    "",
    "--mission 5 --difficulty hard",
    "--blue rush --red adaptive",
    "--blue rush --red tracker",
    "--place villa --objective rescue",
    "depot",
    "embassy",
    "outpost --blue rush",
    "yard --red loner",
    "crossroads --blue elite --red camper",
    "quarter --blue rusher --red outflanker",
    "front --ticks 60",
    "--mode skirmish",
    "--mode skirmish --blue neural --red tracker",
];

fn events(program: &str, arguments: &str) -> Vec<Event> {
    let output = Command::new(program)
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    assert!(output.status.success(), "{program} {arguments}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Fields and kinds of event may be added, so only those that the earlier build prints are compared.
#[test]
#[ignore = "needs an earlier build, named by HUSHFIRE_BEFORE"]
fn an_earlier_build_plays_the_same_games() {
    let earlier_build = std::env::var("HUSHFIRE_BEFORE").unwrap();
    let mut games = Vec::new();
    let mut known_kinds = BTreeSet::new();
    for options in GAMES {
        for seed in 0..SEEDS {
            let arguments = format!("sim --events --seed {seed} {options}");
            let before = events(&earlier_build, &arguments);
            known_kinds.extend(before.iter().map(|event| event["event"].to_string()));
            games.push((arguments, before));
        }
    }
    for (arguments, before) in games {
        let mut after = events(PROGRAM, &arguments);
        after.retain(|event| known_kinds.contains(&event["event"].to_string()));
        for (old, new) in before.iter().zip(&after) {
            let mut fields = old.iter().filter(|(key, _)| *key != "checksum");
            let same = fields.all(|(key, value)| new.get(key) == Some(value));
            assert!(same, "{arguments}\nbefore: {old:?}\nafter:  {new:?}");
        }
        assert_eq!(before.len(), after.len(), "{arguments}");
    }
}
