//! Text for runs: mission summaries, and the guards' reasons for buying countermeasures.

use super::spaced;
use crate::ai::learning::countermeasures::{Case, Evidence};
use crate::game::run::Debrief;
use crate::rules::Method;

/// Such as "Fox, Moth and Wren".
pub(in crate::ui) fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

fn count_of(method: Method, count: u32) -> String {
    let (one, many) = match method {
        Method::Takedowns => ("takedown", "takedowns"),
        Method::Knockouts => ("dart or flash", "darts or flashes"),
        Method::Gunfire => ("shot", "shots"),
        Method::Explosives => ("blast", "blasts"),
        Method::Distractions => ("distraction", "distractions"),
        Method::Climbing => ("climb", "climbs"),
        Method::Shadows => ("guard slipped past", "guards slipped past"),
    };
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Such as "3 takedowns and 12 shots".
pub(in crate::ui) fn evidence(evidence: &Evidence) -> String {
    let mut counts = Vec::new();
    for (&method, &count) in evidence {
        if count > 0 {
            counts.push(count_of(method, count));
        }
    }
    list(&counts)
}

/// Explains why the guards bought a countermeasure, based on the largest term in its score.
pub(in crate::ui) fn reason_for(case: &Case) -> String {
    if case.need > 0 && case.need >= case.results {
        format!("after {}", evidence(&case.evidence))
    } else if case.results > 0 {
        "as it has caught you before".into()
    } else {
        "as an experiment".into()
    }
}

/// Summarises a mission in a few sentences.
pub(in crate::ui) fn chapter(debrief: &Debrief) -> String {
    let mut sentences = Vec::new();
    if !debrief.countermeasures.is_empty() {
        let measures: Vec<String> = debrief
            .countermeasures
            .iter()
            .map(|&it| spaced(it))
            .collect();
        sentences.push(format!("They were ready with {}.", list(&measures)));
    }
    sentences.push(outcome(debrief));
    let traces = evidence(&debrief.evidence);
    if !traces.is_empty() {
        sentences.push(format!("The guards counted {traces}."));
    }
    if debrief.loot > 0 {
        sentences.push(format!("The crew carried off {} loot.", debrief.loot));
    }
    if let Some(name) = &debrief.rescued {
        sentences.push(format!("{name} was free again."));
    }
    if let Some(name) = &debrief.killed {
        sentences.push(format!("{name} will not be coming back."));
    }
    if let Some(name) = &debrief.dismissed {
        sentences.push(format!("{name} left to make room."));
    }
    if !debrief.lost.is_empty() {
        let verb = if debrief.lost.len() == 1 {
            "was"
        } else {
            "were"
        };
        sentences.push(format!("{} {verb} captured.", list(&debrief.lost)));
    }
    if !debrief.hired.is_empty() {
        sentences.push(format!("{} joined afterwards.", list(&debrief.hired)));
    }
    sentences.join(" ")
}

fn outcome(debrief: &Debrief) -> String {
    let ticks = super::ticks(debrief.ticks);
    let alarm = debrief.alarm;
    let deed = if debrief.commander_fell {
        "The commander fell, and the crew was out"
    } else {
        "In and out"
    };
    if debrief.won && debrief.unseen {
        format!("{deed} in {ticks}, never seen.")
    } else if debrief.won {
        format!("{deed} in {ticks}, with the alarm at {alarm}.")
    } else {
        format!("It ended after {ticks}: {}.", debrief.ending)
    }
}
