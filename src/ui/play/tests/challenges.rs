use super::hands::{Hands, key_for};
use super::script;
use super::search::Search;
use crate::content::{Content, Map};
use crate::protocol::{Action, Side};
use crate::ui::exercise::{Attempt, Course, Verdict, stage};
use crate::ui::play::travel::route_to;
use std::path::{Path, PathBuf};

/// The simulated players give up after this many attempts to play a tick.
const MAX_PRESSES: usize = 400;

fn file(name: &str, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("maps/challenges/{name}.{extension}"))
}

fn played(map: &Map, solution: &[Vec<Action>]) -> Hands {
    let mut hands = Hands::on(map);
    for actions in solution {
        if !hands.mission().is_over() {
            hands.play_tick(actions);
        }
    }
    hands
}

/// Lets the AI play the challenge with the given doctrine.
fn left_to(doctrine: &str, map: &Map) -> Option<Verdict> {
    let exercise = map.exercise.as_ref().unwrap();
    let mut game = stage(map, exercise, Some(doctrine.into())).unwrap();
    let mut attempt = Attempt::new(exercise, &game);
    while attempt.verdict.is_none() {
        let events = game.step();
        attempt.note(&game, &events);
    }
    attempt.verdict
}

/// Plays by pressing the travel key, and waits whenever travel refuses to move.
fn travelled(map: &Map) -> Option<Verdict> {
    let mut hands = Hands::on(map);
    for _ in 0..MAX_PRESSES {
        hands.press_until_a_tick(&[">", "enter", "enter", ".", "enter", "enter"]);
    }
    hands.attempt().verdict.clone()
}

/// Walks the travel route, overriding every warning. If `agrees` is set, accepts the AI's proposed actions in a fight.
fn barged(map: &Map, agrees: bool) -> Option<Verdict> {
    let mut hands = Hands::on(map);
    for _ in 0..MAX_PRESSES {
        let mission = hands.mission();
        let route = mission.goal().and_then(|goal| route_to(mission, goal));
        let way = route.and_then(|it| mission.me().at.dir_to(*it.first()?));
        let first = match way {
            _ if agrees && mission.plan.is_on => "enter",
            Some(dir) => key_for(dir),
            None => ".",
        };
        hands.press_until_a_tick(&[first, "enter", "enter", ".", "enter", "enter"]);
    }
    hands.attempt().verdict.clone()
}

/// Plays by accepting the AI's proposed actions on every tick.
fn agreed_to(map: &Map) -> Option<Verdict> {
    let mut hands = Hands::on(map);
    while !hands.mission().is_over() {
        hands.play_tick(&[]);
    }
    hands.attempt().verdict.clone()
}

fn obvious_ways(map: &Map) -> [(&'static str, Option<Verdict>); 6] {
    [
        ("the rush AI", left_to("rush", map)),
        ("the assault AI", left_to("assault", map)),
        ("the travel key", travelled(map)),
        ("the travel route, through everything", barged(map, false)),
        ("the travel route, and Enter in a fight", barged(map, true)),
        ("Enter alone", agreed_to(map)),
    ]
}

#[test]
fn each_recorded_solution_wins_by_its_challenges_trick() {
    for place in Course::Challenges.places() {
        let name = place.name();
        let solution = std::fs::read_to_string(file(name, "solution")).unwrap();
        let mut hands = played(&place.map(), &script::read(&solution));
        let screen = hands.screen();
        assert_eq!(
            hands.attempt().verdict,
            Some(Verdict::Passed),
            "{name}\n{screen}"
        );
        assert!(hands.attempt().has_used_the_trick(), "{name}");
    }
}

#[test]
fn every_obvious_way_loses_every_challenge() {
    for place in Course::Challenges.places() {
        for (way, verdict) in obvious_ways(&place.map()) {
            // Escaping and then failing only because a step was skipped does not count as a loss.
            let is_lost = matches!(&verdict, Some(Verdict::Failed(why)) if !why.contains("step"));
            assert!(is_lost, "{way} in {}: {verdict:?}", place.name());
        }
    }
}

#[test]
fn the_obvious_ways_win_once_the_guards_are_gone() {
    let mut map = Course::Challenges.places()[1].map();
    map.units.retain(|unit| unit.side == Side::Blue);
    assert_eq!(left_to("rush", &map), Some(Verdict::Passed));
    assert_eq!(travelled(&map), Some(Verdict::Passed));
    assert_eq!(barged(&map, true), Some(Verdict::Passed));
}

/// A tool for designing or fixing a challenge. `docs/exercises.md` says how to use it.
#[test]
#[ignore = "a tool, which is given its challenge in CHALLENGE"]
fn workbench() {
    let given = |name: &str| std::env::var(name).ok();
    let name = given("CHALLENGE").expect("set CHALLENGE to a challenge's name");
    let map = Map::load(file(&name, "toml"), &Content::built_in()).unwrap();
    for (way, verdict) in obvious_ways(&map) {
        println!("{way}: {verdict:?}");
    }
    let recorded = std::fs::read_to_string(file(&name, "solution")).unwrap_or_default();
    let mut solution = script::read(&recorded);
    if let Some(kept) = given("SEARCH_FROM") {
        solution.truncate(kept.parse().unwrap());
        let search = Search {
            width: given("WIDTH").map_or(200, |it| it.parse().unwrap()),
            by_the_trick: given("WITHOUT_THE_TRICK").is_none(),
        };
        solution = search
            .run(&map, &solution)
            .expect("the search found no win");
        if search.by_the_trick {
            std::fs::write(file(&name, "solution"), script::write(&solution)).unwrap();
        }
    }
    let mut hands = Hands::on(&map);
    println!("{}", hands.screen());
    for actions in &solution {
        if !hands.mission().is_over() {
            print!("> {}", script::write(std::slice::from_ref(actions)));
            hands.play_tick(actions);
            println!("{}", hands.screen());
        }
    }
    println!("keys: {}", hands.keys.join(" "));
    let attempt = hands.attempt();
    println!(
        "result: {:?}, trick: {}",
        attempt.verdict,
        attempt.has_used_the_trick()
    );
}
