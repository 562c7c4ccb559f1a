//! Learning: the statistics that guide the choice of tactics, and the neural network.

use super::*;
use crate::ai::learning::experience::{Experience, Tallies, Tally};
use crate::ai::learning::habits::{Habit, Move, Moves};
use crate::game::Timeline;
use crate::game::run::Run;

#[test]
fn a_tactic_that_has_worked_is_chosen_and_the_briefing_names_it_with_the_habit() {
    for (tactic, words) in [
        ("push", "straight at you"),
        ("pincer", "both sides"),
        ("hold_exits", "on the doors"),
    ] {
        let tally = |name: &str| {
            let successes = if name == tactic { 900 } else { 100 };
            (
                name.into(),
                Tally {
                    successes,
                    failures: 1000 - successes,
                },
            )
        };
        let tallies = ["push", "pincer", "hold_exits", "flush", "bound"].map(tally);
        let experience = Experience {
            moves: Moves([(Move::Stayed, 50)].into()),
            tallies: Tallies([(Habit::Camping, tallies.into())].into()),
        };
        let mut sketch = mission("@......g .......g .......g").tough();
        let run = Run {
            experience,
            ..Run::new(&Setup::default(), &sketch.content.book.rules).unwrap()
        };
        let briefing = run.intelligence(&sketch.content).unwrap();
        assert!(
            briefing.contains("expect you to hold doorways") && briefing.contains(words),
            "{briefing}"
        );
        (sketch.setup.red, sketch.setup.experience[1]) = (Some("adaptive".into()), run.experience);
        assert_eq!(
            sketch
                .start()
                .wait(12)
                .game
                .side(Side::Red)
                .knowledge
                .plan
                .tactic
                .as_deref(),
            Some(tactic)
        );
    }
}

#[test]
fn ordinary_play_is_no_habit_and_an_untried_tactic_is_no_counter() {
    let moves = |stayed| {
        Moves(
            [
                (Move::Stayed, stayed),
                (Move::Closed, 25),
                (Move::Slipped, 24),
            ]
            .into(),
        )
    };
    assert_eq!(
        [46, 70].map(|stayed| moves(stayed).habit()),
        [Habit::Unknown, Habit::Camping]
    );
    let content = Content::built_in().altered(|book| book.learned.prior = Tallies::default());
    let experience = Experience {
        moves: moves(70),
        tallies: Tallies::default(),
    };
    let run = Run {
        experience,
        ..Run::new(&Setup::default(), &content.book.rules).unwrap()
    };
    assert_eq!(
        run.intelligence(&content).unwrap(),
        "They expect you to hold doorways and corners."
    );
}

#[test]
fn a_misshapen_network_is_refused_by_line() {
    let with = |input: &str, row: &str| {
        let text = format!(
            r#"{{"inputs": [{input}], "hidden": [], "tactics": {{}}, "maps": {{}},
                "roles": {{"attacker": {row}}}}}"#
        );
        Content::from_sources(&[crate::content::Source::new("network.json", &text)])
            .err()
            .map(|error| error.to_string())
    };
    let health = |reach| format!(r#"{{"fact": "me.health", "usual": 3, "reach": {reach}}}"#);
    assert_eq!(with(&health(2), "[1, 2]"), None);
    let short = with(&health(2), "[1]").unwrap();
    assert!(
        short.starts_with("network.json:2:") && short.contains("1 weights, where 2"),
        "{short}"
    );
    assert!(
        with(&health(0), "[1, 2]")
            .unwrap()
            .contains("`reach` must be at least 1")
    );
}

#[test]
fn rewinding_never_counts_twice() {
    let mut game = generated(Mode::Skirmish, 5);
    game.side_mut(Side::Red).knowledge.doctrine = "adaptive".into();
    let mut timeline = Timeline::new(game);
    let counts = [60, 10, 60].map(|tick| {
        (
            timeline.seek(tick),
            timeline.game().side(Side::Red).knowledge.experience.clone(),
        )
            .1
    });
    assert!(counts[0] == counts[2] && counts[0] != counts[1]);
}

#[test]
fn even_a_wild_network_cannot_break_a_cap() {
    let mut wild = arena(Recipe::new(Mode::Skirmish), "neural", "neural");
    wild.content = wild.content.altered(|book| {
        assert!(book.learned.network.roles.contains_key("attacker"));
        book.learned
            .network
            .weights_mut()
            .for_each(|weight| *weight = i16::MAX);
    });
    assert_eq!(report(&wild, 10).faults.cap, 0);
}

#[test]
fn a_network_with_inputs_of_its_own_advises() {
    let text = r#"{"inputs": [{"fact": "me.health", "usual": 3, "reach": 2}], "hidden": [],
        "roles": {"attacker": [0, -640]}, "maps": {}, "tactics": {}}"#;
    let content = Content::from_sources(&sources(&[("network.json", text)])).unwrap();
    let checksums = ["neural", "squad"].map(|blue| {
        let mut arena = arena(Recipe::new(Mode::Skirmish), blue, "squad");
        arena.content = content.clone();
        [0, 1, 2].map(|seed| arena.bout(seed, Default::default()).unwrap().checksum)
    });
    assert_ne!(checksums[0], checksums[1]);
}

#[test]
fn guards_whose_network_has_a_favourite_tactic_still_vary() {
    let favourite =
        r#"{"inputs": [], "hidden": [], "roles": {}, "maps": {}, "tactics": {"pincer": [16]}}"#;
    let mut arena = arena(Recipe::new(Mode::Mission), "assault", "neural");
    arena.content = Content::from_sources(&sources(&[("network.json", favourite)])).unwrap();
    let shares = &report(&arena, 16).tactics[&Side::Red];
    assert!(shares.values().all(|&share| share <= 60), "{shares:?}");
}
