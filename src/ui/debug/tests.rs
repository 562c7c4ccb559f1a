//! Tests that the panels are accurate, by parsing the displayed rows and comparing them with what the game then does.

use super::probe::Probe;
use super::{scores, side_panels, unit_panels};
use crate::content::Content;
use crate::content::generate::Recipe;
use crate::game::MapSource;
use crate::game::{Setup, Timeline};
use crate::protocol::{Action, Aim, Event, Mode, UnitId};
use crate::ui::viewing::Viewing;
use proptest::prelude::*;
use ratatui::text::Line;

fn probe(mode: Mode, seed: u64) -> Probe {
    let blue = if mode == Mode::Mission {
        "rush"
    } else {
        "squad"
    };
    let setup = Setup {
        seed,
        blue: Some(blue.into()),
        red: Some("elite".into()),
        ..Setup::default()
    };
    let game = MapSource::Generated(Recipe::new(mode)).game(&Content::built_in(), &setup);
    Probe::new(Viewing::of(Timeline::new(game.unwrap())))
}

/// A row such as ` ✓ 12,4: 334 (cover +300, walk -20); he has tenure`.
#[derive(Debug)]
struct Shown {
    label: String,
    chosen: bool,
    total: i32,
    is_held: bool,
}

fn read_option(row: &str) -> Option<Shown> {
    let rest = row.strip_prefix(" ✓ ").or(row.strip_prefix(" ✗ "))?;
    let (label, score) = rest.split_once(": ")?;
    let total = score.split([' ', ';']).next()?.parse().unwrap();
    if let Some((_, terms)) = score.split_once('(') {
        let terms = terms.split(')').next()?.split(", ");
        let sum: i32 = terms
            .map(|term| term.rsplit(' ').next().unwrap().parse::<i32>().unwrap())
            .sum();
        assert_eq!(sum, total, "the terms do not add up: {row}");
    }
    Some(Shown {
        label: label.into(),
        chosen: row.starts_with(" ✓"),
        total,
        is_held: score.contains("; "),
    })
}

/// Parses a panel into its choices, each as a heading and a list of options.
fn choices(rows: &[Line]) -> Vec<(String, Vec<Shown>)> {
    let mut choices: Vec<(String, Vec<Shown>)> = Vec::new();
    for row in rows.iter().map(Line::to_string) {
        match (read_option(&row), choices.last_mut()) {
            (Some(option), Some((_, options))) => options.push(option),
            _ if !row.starts_with(' ') => choices.push((row, Vec::new())),
            _ => assert!(
                !row.contains("play"),
                "the scores of a kept choice were not found: {row}"
            ),
        }
    }
    choices.retain(|(_, options)| !options.is_empty());
    choices
}

/// Checks every choice that is shown for the subject, and returns their headings.
fn check_panels(probe: &mut Probe) -> Vec<String> {
    probe.insight();
    while probe.pace().is_some() {
        probe.work();
        probe.insight();
    }
    let insight = probe.insight();
    let game = &insight.present;
    let mut rows = scores::weighed(game.world(), &insight);
    rows.extend(side_panels::side(game, &insight, 40));
    rows.extend(super::squad_panel::rows(
        &probe.viewing.timeline,
        &insight,
        40,
    ));
    let mut headings = Vec::new();
    for (heading, options) in choices(&rows) {
        let best_passed_over = options
            .iter()
            .filter(|it| !it.chosen)
            .map(|it| it.total)
            .max();
        for chosen in options.iter().filter(|it| it.chosen) {
            assert!(
                chosen.is_held || Some(chosen.total) >= best_passed_over,
                "{heading}: {options:?}"
            );
        }
        for held in options.iter().filter(|it| it.is_held) {
            let unit = game
                .world()
                .units
                .iter()
                .find(|it| *it.name == held.label)
                .unwrap();
            let role = heading.split([' ', ',']).nth(2).unwrap();
            assert!(
                unit.roles.iter().any(|it| &**it == role),
                "{heading}: {held:?}"
            );
        }
        let decided = insight
            .decided
            .mind(probe.viewing.subject.unwrap())
            .unwrap();
        if heading.starts_with("Choice of position")
            && let Some(claim) = decided.behaviour.claim()
        {
            assert_eq!(options[0].label, claim.at.to_string());
        }
        if heading.starts_with("Choice of tactic") {
            let plan = &insight.decided.side(insight.side).knowledge.plan;
            assert_eq!(Some(&*options[0].label), plan.tactic.as_deref());
        }
        headings.push(heading);
    }
    headings
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, rng_seed: prop::test_runner::RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_option_shown_as_chosen_is_the_best_by_the_terms_shown_or_is_said_to_be_held(seed in 0..1000u64) {
        let mut seen = Vec::new();
        for mode in [Mode::Skirmish, Mode::Mission] {
            let mut probe = probe(mode, seed);
            while probe.step() && probe.game().winner().is_none() && probe.game().tick() < 60 {
                // Few units hold a position at any one time, so check all of those that do, plus one other unit.
                for turn in 0..=probe.game().world().units.len() {
                    probe.cycle_subject(1);
                    let mind = probe.viewing.subject.and_then(|id| probe.game().mind(id));
                    if mind.is_some_and(|mind| turn == 0 || mind.behaviour.claim().is_some()) {
                        seen.extend(check_panels(&mut probe));
                    }
                }
            }
        }
        for kind in ["Choice of position, made now", "Choice of position, made on", "Choice of tactic, made on", "Choice of target", "Bids for attacker"] {
            prop_assert!(seen.iter().any(|heading| heading.starts_with(kind)), "no {kind}");
        }
    }
}

#[test]
fn an_announced_shot_is_said_to_come_off_exactly_when_it_does() {
    let mut outcomes = [0, 0];
    let mut probe = probe(Mode::Skirmish, 3);
    while probe.step() && probe.game().winner().is_none() {
        let aiming = probe
            .game()
            .units()
            .filter(|it| it.active() && matches!(it.aim, Some(Aim::Shot(_))));
        for unit in aiming.map(|it| it.id).collect::<Vec<UnitId>>() {
            probe.pick(probe.game().world().body(unit).at);
            let insight = probe.insight();
            if !matches!(insight.commands[unit.index()].action, Action::Shoot(_)) {
                continue;
            }
            let said = unit_panels::why(
                &insight.present,
                insight.decided.mind(unit).unwrap(),
                &insight,
            )[1]
            .to_string();
            let events = probe.game().clone().step();
            let fired = events
                .iter()
                .any(|it| matches!(it, Event::Attack { unit: by, .. } if *by == unit));
            assert!(said.contains("still in his line"), "{said}");
            assert_eq!(
                said.contains("it comes off"),
                fired,
                "tick {}: {said}",
                probe.game().tick()
            );
            outcomes[usize::from(fired)] += 1;
        }
    }
    assert!(outcomes[0] > 0 && outcomes[1] > 0, "{outcomes:?}");
}

#[test]
fn a_step_back_in_a_large_game_plays_no_tick_until_the_keys_stop() {
    let recipe = Recipe {
        units: Some(300),
        size: Some((100, 100)),
        ..Recipe::new(Mode::Skirmish)
    };
    let mut timeline = Timeline::new(
        MapSource::Generated(recipe)
            .game(&Content::built_in(), &Setup::default())
            .unwrap(),
    );
    timeline.seek(26);
    let then = timeline.game().clone();
    timeline.seek(30);
    let mut probe = Probe::new(Viewing::of(timeline));
    for _ in 0..4 {
        probe.step_back();
    }
    assert!(probe.viewing.is_catching_up() && probe.game().checksum() == then.checksum());
    assert_eq!(
        probe.game().side(crate::protocol::Side::Red).knowledge.now,
        0,
        "the minds have been run"
    );
    while probe.viewing.is_catching_up() {
        probe.work();
    }
    assert!(probe.game().state == then.state && !probe.insight().reasons.is_empty());
}
