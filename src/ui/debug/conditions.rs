//! Formats conditions and scores with the values that they had when they were evaluated.

use crate::ai::script::Expr;
use crate::ai::trace::Readings;
use crate::content::print;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use ratatui::text::Line;

/// Formats an expression as Lua, with each fact's value after it: `at_most(it.age[7], 2)`.
pub(super) fn with_values(part: &Expr, readings: Option<&Readings>) -> String {
    let value = |leaf: &Expr| match readings.and_then(|it| it.of(leaf)) {
        Some(value) => format!("[{value}]"),
        None => String::new(),
    };
    match part {
        Expr::Term(name, inner) => format!("{name}: {}", print::annotated(inner, &value)),
        _ => print::annotated(part, &value),
    }
}

pub(super) fn verdict(value: i32) -> Line<'static> {
    if value == 0 {
        Ink::Bad.of('✗')
    } else {
        Ink::Good.of('✓')
    }
}

/// A row for each part of an `all` or an `any`.
pub(super) fn rows(condition: &Expr, readings: &Readings, indent: usize) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    for link in condition.chain() {
        if let Some(value) = readings.of(link.part)
            && !matches!(link.part, Expr::Number(_))
        {
            let joint = link.joined_by.map_or("if".into(), |op| op.to_string());
            let text = format!(" {joint} {}", with_values(link.part, Some(readings)));
            rows.push(
                Ink::Dim
                    .of(" ".repeat(indent))
                    .and(verdict(value))
                    .and(Ink::Dim.of(text)),
            );
        }
    }
    rows
}
