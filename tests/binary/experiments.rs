//! Mods for one side, `--compare`, `--rows` and `tournament`.

use crate::{Folder, assert_says};
use serde_json::Value;

const IDLE: &str = "routine 'survive' { watch() }";

fn rows(here: &Folder) -> Vec<Value> {
    let text = std::fs::read_to_string(here.path("rows")).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_mod_for_one_side_has_only_what_that_side_thinks_by() {
    let here = Folder::new();
    here.write("idle/idle.lua", IDLE);
    assert_eq!(
        here.json("sim yard --json --blue-mod idle")["winner"],
        "red"
    );
    assert_eq!(
        here.json("sim yard --json --red-mod idle")["winner"],
        "blue"
    );
    here.write("own/own.lua", "doctrine 'mine' { extends = 'squad' }")
        .ok("sim yard --red-mod own --red mine");
    assert_says(
        &here.fails(2, "sim yard --red-mod own --blue mine"),
        &["unknown doctrine `mine`"],
    );
    here.write("own/kinds.toml", "[guard]\nhealth = 9");
    assert_says(
        &here.fails(1, "sim yard --red-mod own"),
        &["kinds.toml", "--mod"],
    );
}

#[test]
fn each_row_is_the_game_that_sim_plays_from_its_seed() {
    let here = Folder::new();
    here.ok("arena yard --games 3 --seed 40 --rows rows");
    let rows = rows(&here);
    assert_eq!(rows.len(), 3);
    for row in rows {
        let game = here.json(&format!(
            "sim yard --json --seed {}",
            row["seed"].as_str().unwrap()
        ));
        for key in ["seed", "winner", "ticks", "checksum"] {
            assert_eq!(row[key], game[key]);
        }
    }
    here.write("map.txt", "@..g");
    assert_says(
        &here.fails(2, "arena map.txt --rows map.txt"),
        &["would overwrite"],
    );
}

#[test]
fn a_comparison_pairs_the_seeds_and_tells_harm_from_no_change() {
    let here = Folder::new();
    here.write("idle/idle.lua", IDLE)
        .write("nothing/nothing.lua", "-- Empty.");
    let arena = "arena --mode skirmish --swap --red tracker --games 10";
    let harm = here.json(&format!("{arena} --compare idle --json --rows rows"));
    assert!(
        harm["interval"][1].as_f64() < Some(0.0)
            && harm["without"] == here.json(&format!("{arena} --json"))
    );
    let rows = rows(&here);
    assert!(
        rows.len() == 20 && rows[0]["seed"] == rows[1]["seed"] && rows[0]["mod"] != rows[1]["mod"]
    );
    assert_says(
        &here.ok(&format!("{arena} --compare nothing --without healer")),
        &["+0.0 points", "changed no game"],
    );
    assert_says(
        &here.ok("arena --mode skirmish --games 12 --compare idle --on-red"),
        &["red's wins", "hurts red"],
    );
}

#[test]
fn a_tournament_plays_every_pair_as_the_arena_would() {
    let here = Folder::new();
    let results = here.json("tournament tracker Squad loner --games 6 --json");
    let arena =
        here.json("arena --mode skirmish --swap --blue tracker --red squad --games 6 --json");
    assert_eq!(results["pairs"][0]["losses"], arena["wins"]["red"]);
    assert!(
        results["pairs"].as_array().unwrap().len() == 6
            && results["standings"][0]["doctrine"] == "squad"
    );
    assert_says(
        &here.ok("tournament squad tracker --games 2 --map yard"),
        &["2 games a pair", "squad", "%"],
    );
    assert_says(&here.fails(2, "tournament squad Squad"), &["named twice"]);
    assert_says(
        &here.fails(2, "tournament squad loner --map depot"),
        &["skirmish"],
    );
}
