//! Shows the options that the AI considered, with every term of their scores.

use super::insight::{Decision, Insight};
use crate::ai::trace::{Candidate, Influence, Reason, Scored};
use crate::grid::Pos;
use crate::ui::text::LineExt;
use crate::ui::text::heading;
use crate::ui::theme::Ink;
use crate::ui::words::name;
use crate::world::World;
use ratatui::text::Line;

/// How many of a unit's options are shown for each choice.
const MAX_OPTIONS: usize = 3;

/// Lists up to `most` options of a choice: the chosen ones first, then the rest by descending score.
pub(super) fn options(world: &World, options: &[Scored], most: usize) -> Vec<Line<'static>> {
    let mut sorted: Vec<&Scored> = options.iter().collect();
    sorted.sort_by_cached_key(|option| (!option.chosen, -option.total()));
    let mut rows = Vec::new();
    for option in sorted.iter().take(most) {
        rows.push(option_line(world, option));
    }
    if sorted.len() > most {
        rows.push(Ink::Dim.of(format!("   and {} more", sorted.len() - most)));
    }
    rows
}

fn option_line(world: &World, option: &Scored) -> Line<'static> {
    let label = match &option.candidate {
        Candidate::Unit(unit) => name(world, *unit).into(),
        Candidate::Tile(at) => at.to_string(),
        Candidate::Tactic(tactic) => tactic.to_string(),
        Candidate::Countermeasure(measure) => measure.to_string(),
    };
    let total = option.total();
    let mut line = if option.chosen {
        Ink::Good.of(format!(" ✓ {label}: {total}"))
    } else {
        Ink::Text.of(format!(" ✗ {label}: {total}"))
    };
    let mut terms: Vec<_> = option
        .terms
        .iter()
        .filter(|(_, value)| *value != 0)
        .collect();
    terms.sort_by_key(|(_, value)| -value.abs());
    if option.terms.len() > 1 && !terms.is_empty() {
        let terms: Vec<String> = terms
            .iter()
            .map(|(term, value)| format!("{term} {value:+}"))
            .collect();
        line = line.and(Ink::Dim.of(format!(" ({})", terms.join(", "))));
    }
    match option.held_by {
        Some(hold) => line.and(Ink::Warn.of(format!("; {hold}"))),
        None => line,
    }
}

/// Describes a persistent choice: when it was made, why it is still in effect, and the scores that decided it.
pub(super) fn lasting(
    world: &World,
    what: &str,
    decision: Decision<&[Scored]>,
    most: usize,
) -> Vec<Line<'static>> {
    let mut rows = vec![
        heading(format!("Choice of {what}"))
            .and(Ink::Text.of(format!(", made {}", decision.when()))),
    ];
    if let Some(kept) = decision.kept {
        rows.push(Ink::Warn.of(format!(" Kept: {}.", kept.because)));
    }
    match decision.found {
        Ok(scored) => rows.extend(options(world, scored, most)),
        Err(why_not) => rows.push(Ink::Dim.of(format!(" {why_not}"))),
    }
    rows
}

/// Lists the choices that led to the unit's action. Omits those made in a tree branch that then failed.
pub(super) fn weighed(world: &World, insight: &Insight) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    for reason in &insight.reasons {
        if let Reason::Choice {
            what,
            node,
            options: scored,
        } = reason
            && !scored.is_empty()
            && !insight.has_failed(*node)
        {
            rows.push(heading(format!("Choice of {what}")));
            rows.extend(options(world, scored, MAX_OPTIONS));
        }
    }
    if let Some(position) = insight.position() {
        rows.extend(lasting(
            world,
            "position",
            position.map(|it| &it.tiles[..]),
            MAX_OPTIONS,
        ));
    }
    rows
}

/// Shows one tile's score, term by term, next to the score of the chosen tile.
pub(super) fn probe(insight: &Insight, at: Pos) -> Vec<Line<'static>> {
    let title = heading(format!("Probe at {at}"));
    let Some(position) = insight.position() else {
        return vec![title.and(Ink::Dim.of(": he has no position to choose"))];
    };
    let title = title.and(Ink::Text.of(format!(", as scored {}", position.when())));
    let mut rows = vec![title];
    match position.found {
        Ok(influence) => rows.extend(terms_beside_the_chosen(influence, at)),
        Err(why_not) => rows.push(Ink::Dim.of(format!(" {why_not}"))),
    }
    rows
}

fn terms_beside_the_chosen(influence: &Influence, at: Pos) -> Vec<Line<'static>> {
    let tiles = &influence.tiles;
    let index = tiles
        .iter()
        .position(|it| it.candidate == Candidate::Tile(at));
    let (Some(index), Some(chosen)) = (index, tiles.iter().find(|it| it.chosen)) else {
        let why = " Not weighed: it is too far off, too near the target, unsafe, or another's.";
        return vec![Ink::Dim.of(why)];
    };
    let here = &tiles[index];
    let row = |term: &str, working: &str, own: &str, best: &str| {
        format!(" {term:<11}{working:>12}{own:>6}{best:>8}")
    };
    let mut rows = vec![Ink::Dim.of(row("term", "value×weight", "here", "chosen"))];
    for (place, (&(term, own), &(_, best))) in here.terms.iter().zip(&chosen.terms).enumerate() {
        let working = match influence.weights.get(place) {
            Some(weight) => format!("{}×{weight}%", influence.samples[index].values[place]),
            None => String::new(),
        };
        if own != 0 || best != 0 {
            let ink = if own < best { Ink::Warn } else { Ink::Text };
            rows.push(ink.of(row(term, &working, &own.to_string(), &best.to_string())));
        }
    }
    let rank = 1 + tiles.iter().filter(|it| it.total() > here.total()).count();
    let place = format!("rank {rank}/{}", tiles.len());
    rows.push(Ink::Strong.of(row(
        "score",
        &place,
        &here.total().to_string(),
        &chosen.total().to_string(),
    )));
    rows.push(
        Ink::Dim.of(" A weight is the script's, plus the tactic's, scaled by his personality."),
    );
    rows
}
