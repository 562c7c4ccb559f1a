//! Shows the script variables (counters, timers and places) of a unit or a side.

use crate::ai::knowledge::Notebook;
use crate::ui::text::LineExt;
use crate::ui::text::heading;
use crate::ui::theme::Ink;
use ratatui::text::Line;

/// Returns a heading and one row per variable, or no rows if the notebook is empty.
pub(super) fn rows(notebook: &Notebook, now: u32) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    let mut row = |kind: &str, text: String| {
        rows.push(Ink::Dim.of(format!(" {kind:<8}")).and(Ink::Text.of(text)))
    };
    for (name, value) in &notebook.counters {
        row("counter", format!("{name} = {value}"));
    }
    for &name in notebook.timers.keys() {
        match notebook.ticks_left(name, now) {
            0 => row("timer", format!("{name} has run out")),
            left => row("timer", format!("{name}, {left} to go")),
        }
    }
    for (name, at) in &notebook.places {
        row("place", format!("{name} at {at}"));
    }
    if !rows.is_empty() {
        rows.insert(0, heading("Remembers"));
    }
    rows
}
