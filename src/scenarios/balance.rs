//! Win rates, over enough games to be statistically meaningful. `cargo test` skips these, and `.ci/run` runs them with
//! `cargo test balance -- --ignored --nocapture`. Each rate is printed with its 95% interval.

use super::{arena, report};
use crate::ai::learning::habits::Habit;
use crate::arena::{Arena, Report, interval};
use crate::content::Content;
use crate::content::generate::Recipe;
use crate::game::Setup;
use crate::game::run::{Run, Stage};
use crate::protocol::Mode;
use crate::rules::Difficulty;

const GAMES: u32 = 300;

/// Plays the games, and returns the percentage that blue won.
fn win_rate(name: &str, arena: &Arena) -> (f64, Report) {
    let report = report(arena, GAMES.into());
    let rate = 100.0 * f64::from(report.wins.blue) / f64::from(GAMES);
    let [low, high] = interval(report.wins.blue, GAMES);
    println!("{name}: {rate:.1}% of {GAMES} games ({low} to {high})");
    assert_eq!(
        (report.faults.cap, report.distinct),
        (0, GAMES as _),
        "{name}"
    );
    (rate, report)
}

fn missions(doctrine: &str, difficulty: Difficulty) -> Arena {
    let recipe = Recipe {
        difficulty,
        ..Recipe::new(Mode::Mission)
    };
    let mut arena = arena(recipe, doctrine, "squad");
    arena.setup.difficulty = difficulty;
    arena
}

#[test]
#[ignore = "a balance check"]
fn a_sneaking_crew_beats_rushing_and_beats_one_operative_alone() {
    let mut alone = missions("ghost", Difficulty::Normal);
    alone.setup.crew = Some(vec!["hacker".into()]);
    let (sneaking, report) = win_rate("sneaking", &missions("ghost", Difficulty::Normal));
    let (rushing, _) = win_rate("rushing", &missions("rush", Difficulty::Normal));
    let (alone, _) = win_rate("sneaking alone", &alone);
    assert!(sneaking >= 59.4);
    assert!(sneaking >= rushing + 33.8);
    assert!(sneaking >= 2.0 * alone);
    assert!(2 * report.mission.unwrap().teamwork_wins >= report.wins.blue);
    assert!(20 * report.timed_out < GAMES);
}

#[test]
#[ignore = "a balance check"]
fn sneaking_wins_most_missions_and_a_good_assault_wins_some() {
    let (sneaking, _) = win_rate("ghost", &missions("ghost", Difficulty::Normal));
    let (assault, _) = win_rate("assault", &missions("assault", Difficulty::Normal));
    assert!((55.0..=75.0).contains(&sneaking) && (30.0..=50.0).contains(&assault));
}

#[test]
#[ignore = "a balance check"]
fn the_ai_wins_some_runs_and_loses_most() {
    use rayon::prelude::*;
    const RUNS: u64 = 200;
    let content = Content::built_in();
    let is_won = |&seed: &u64| {
        let setup = Setup {
            seed,
            ..Setup::default()
        };
        let mut run = Run::new(&setup, &content.book.rules).unwrap();
        run.play_out(&content, &Setup::default(), &[]).unwrap();
        run.stage == Stage::Won
    };
    let won = (7000..7000 + RUNS).into_par_iter().filter(is_won).count();
    println!("ghost won {won} of {RUNS} runs");
    let rate = 100.0 * won as f64 / RUNS as f64;
    assert!((15.0..=35.0).contains(&rate));
}

#[test]
#[ignore = "a balance check"]
fn hard_missions_are_harder_than_easy_ones() {
    let (easy, _) = win_rate("easy", &missions("ghost", Difficulty::Easy));
    let (hard, _) = win_rate("hard", &missions("ghost", Difficulty::Hard));
    assert!(easy >= hard + 48.4);
}

#[test]
#[ignore = "a balance check"]
fn a_squad_outfights_the_same_units_acting_alone() {
    for (units, rival, target) in [
        (None, "tracker", 93.0),
        (None, "loner", 70.0),
        (Some(9), "tracker", 79.0),
    ] {
        let recipe = Recipe {
            units,
            ..Recipe::new(Mode::Skirmish)
        };
        let size = units.map_or(String::new(), |units| format!(", {units} a side"));
        let (rate, _) = win_rate(
            &format!("squad against {rival}{size}"),
            &arena(recipe, "squad", rival),
        );
        assert!(rate >= target, "against {rival}{size}");
    }
}

#[test]
#[ignore = "a balance check"]
fn each_fixed_habit_is_mostly_read_rightly_within_three_games() {
    let read = [
        ("camper", Habit::Camping),
        ("rusher", Habit::Rushing),
        ("outflanker", Habit::Flanking),
    ]
    .map(|(red, habit)| {
        let bouts = Arena {
            series: 3,
            ..arena(Recipe::new(Mode::Skirmish), "adaptive", red)
        }
        .play(120, || {})
        .unwrap();
        bouts
            .chunks(3)
            .filter(|series| series[2].experience[0].moves.habit() == habit)
            .count()
    });
    println!("of 40 series, camping, rushing and flanking were read in {read:?}");
    assert!(read.iter().all(|&count| count > 20), "{read:?}");
}
