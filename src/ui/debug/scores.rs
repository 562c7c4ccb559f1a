//! The options that a mind weighed, each with the terms of its score.

use crate::ai::script::Layer;
use crate::ai::trace::{Candidate, Reason, Scored};
use crate::grid::Pos;
use crate::rules::Named;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::widgets::heading;
use crate::ui::words::name;
use crate::world::World;
use ratatui::text::Line;

/// How many of a unit's options are shown for each choice.
const MOST_OPTIONS: usize = 3;
/// How many influence maps are named in a tile's score. The others are summed.
const MOST_LAYERS: usize = 3;

/// The options of a choice, best first.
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
    let mut total = 0;
    let mut terms = Vec::new();
    let mut has_tenure = false;
    for &(term, value) in &option.terms {
        match term {
            _ if value == 0 => {}
            // Tenure outbids any score, so it is named and not counted.
            "tenure" => has_tenure = true,
            _ => {
                total += value;
                terms.push(format!("{term} {value:+}"));
            }
        }
    }
    if has_tenure {
        terms.push("has tenure".into());
    }
    let line = if option.chosen {
        Ink::Good.of(format!(" ✓ {label}: {total}"))
    } else {
        Ink::Text.of(format!(" ✗ {label}: {total}"))
    };
    if option.terms.len() <= 1 || terms.is_empty() {
        return line;
    }
    line.and(Ink::Dim.of(format!(" ({})", terms.join(", "))))
}

/// Nothing, unless the reason is a choice among options.
pub(super) fn weighed(world: &World, reason: &Reason) -> Vec<Line<'static>> {
    let (what, scored) = match reason {
        Reason::Choice(what, scored) => (*what, scored.clone()),
        Reason::Influence {
            samples,
            weights,
            chosen,
        } => {
            let tiles = samples
                .iter()
                .map(|it| scored_tile(it.at, &it.values, weights, *chosen));
            ("position", tiles.collect())
        }
        _ => return Vec::new(),
    };
    if scored.is_empty() {
        return Vec::new();
    }
    let mut rows = vec![heading(format!("Choice of {what}"))];
    rows.extend(options(world, &scored, MOST_OPTIONS));
    rows
}

/// `values` and `weights` have an entry for each layer, and the weights are percentages.
fn scored_tile(at: Pos, values: &[i32], weights: &[i32], chosen: Pos) -> Scored {
    let mut terms = Vec::new();
    for (index, layer) in Layer::ALL.iter().enumerate() {
        terms.push((layer.name(), values[index] * weights[index] / 100));
    }
    terms.sort_by_cached_key(|(_, value)| -value.abs());
    let lesser = terms.split_off(MOST_LAYERS);
    terms.push(("rest", lesser.iter().map(|(_, value)| value).sum()));
    Scored {
        candidate: Candidate::Tile(at),
        terms,
        chosen: at == chosen,
    }
}
