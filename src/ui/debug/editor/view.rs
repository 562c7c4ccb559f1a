//! Draws the decision editor: the map, the rows, and what the selected unit would do with the edits applied.

use super::draft::ScriptDraft;
use super::{Choice, Editor, Focus};
use crate::ai::script::Expr;
use crate::ai::script::node::{Label, Shape};
use crate::ai::trace::Reason;
use crate::content::edits::{Item, NumberKey, Row, Script, Value, words};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::debug::insight::Insight;
use crate::ui::debug::panels::Panels;
use crate::ui::debug::{conditions, overlay, unit_panels};
use crate::ui::keys::Act;
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Tint};
use crate::ui::widgets::{Entry, Menu, indented, key_line};
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::{List, ListState};

const NARROWEST_LIST: u16 = 48;
const WIDEST_LIST: u16 = 90;
const SENTENCE_ROWS: u16 = 2;
const DETAIL_ROWS: u16 = 2;
/// The number of rows kept visible above and below the selected one.
const SCROLL_MARGIN: usize = 3;

/// Where the list was last drawn, and how far it is scrolled.
#[derive(Default)]
pub(super) struct ListPlace {
    area: Rect,
    state: ListState,
}

impl ListPlace {
    pub fn row_at(&self, point: Position) -> Option<usize> {
        self.area
            .contains(point)
            .then(|| self.state.offset() + usize::from(point.y - self.area.y))
    }
}

pub(super) fn draw(editor: &mut Editor, canvas: &mut Canvas, cx: &Context) {
    use Constraint::{Fill, Length};
    let area = canvas.area();
    let [top, sentence, middle, legend_area, detail, _] = Layout::vertical([
        Length(1),
        Length(SENTENCE_ROWS),
        Fill(1),
        Length(1),
        Length(DETAIL_ROWS),
        Length(1),
    ])
    .areas(area);
    let width = (area.width / 2).clamp(NARROWEST_LIST, WIDEST_LIST);
    let [map, list] = Layout::horizontal([Fill(1), Length(width)]).areas(middle);

    let debugger = &mut editor.debugger;
    let insight = debugger.probe.insight();
    debugger.probe.viewing.place_camera(map);
    let legend = debugger.view.draw_map(&debugger.probe, &insight, canvas);
    canvas.line(indented(legend_area), &legend);
    let panels = Panels {
        probe: &debugger.probe,
        insight: &insight,
        driving: false,
    };
    canvas.text(indented(sentence), [panels.sentence()]);
    draw_top_line(&editor.draft, &insight, canvas, top);
    let said = debugger
        .probe
        .remark
        .clone()
        .unwrap_or_else(|| explanation(&editor.draft.selected_row(), &insight, width - 1));
    canvas.text(indented(detail), [said]);
    let list = canvas.margin(list);
    draw_rows(editor, &insight, canvas, list);

    key_line(canvas, cx, hints(editor));
    let over = sentence.union(detail);
    match &mut editor.focus {
        Focus::Rows => {}
        Focus::Choosing(menu) => menu.draw_box(canvas, over, Vec::new()),
        Focus::Typing(prompt, _) => prompt.draw(canvas, over),
    }
}

fn draw_top_line(draft: &ScriptDraft, insight: &Insight, canvas: &mut Canvas, line: Rect) {
    let script = draft.script();
    let side = draft.edits().side();
    let left = Ink::Text
        .of(" Editing ")
        .and(Ink::side(side).of(format!("{side}'s ")))
        .and(Ink::Title.of(format!("{} {}", script.word(), script.name())));
    let changed = if draft.is_changed() { "changed, " } else { "" };
    canvas.fill(line, Tint::Bar);
    canvas.ends(
        line,
        &left,
        &Ink::Text.of(format!("{changed}tick {} ", insight.present.tick())),
    );
}

fn draw_rows(editor: &mut Editor, insight: &Insight, canvas: &mut Canvas, area: Rect) {
    let lines: Vec<Line> = editor
        .draft
        .rows()
        .iter()
        .map(|row| row_line(row, insight))
        .collect();
    let count = lines.len();
    let list = List::new(lines)
        .highlight_style(Tint::Chosen)
        .scroll_padding(SCROLL_MARGIN);
    let place = &mut editor.list;
    place.area = area;
    place.state.select(Some(editor.draft.selected_index()));
    canvas.stateful(
        Rect {
            width: area.width - 1,
            ..area
        },
        list,
        &mut place.state,
    );
    canvas.scrollbar(area, place.state.offset(), count);
}

fn row_line(row: &Row, insight: &Insight) -> Line<'static> {
    Ink::Text
        .of(" ".repeat(row.depth))
        .and(row_text(row, insight))
}

fn row_text(row: &Row, insight: &Insight) -> Line<'static> {
    let label = Ink::Dim.of(format!("{} ", row.label));
    match &row.value {
        Value::Node(node) => {
            let (ink, sign) = unit_panels::look(insight, node);
            // Do not dim nodes that were not reached, since the user still needs to read and edit them.
            let ink = if ink == Ink::Good || node.off {
                ink
            } else {
                Ink::Strong
            };
            let off = if node.off { " (off)" } else { "" };
            let whom = unit_panels::whom(&insight.present, insight, node);
            ink.of(format!("{sign} {node}"))
                .and(Ink::Warn.of(off))
                .and(Ink::Dim.of(whom))
        }
        Value::Number(number) => label.and(Ink::Title.of(number)),
        Value::Part(part, owner) => {
            let readings = insight.readings(owner);
            let is_a_condition = matches!(&row.item, Item::Part(key, _) if key.is_a_condition());
            let total = match row.whole.and_then(|whole| readings?.of(whole)) {
                Some(total) if !is_a_condition => Ink::Strong.of(total).and(Ink::Dim.of(" is ")),
                _ => Line::default(),
            };
            let value = match readings.and_then(|it| it.of(part)) {
                Some(value) if is_a_condition => conditions::verdict(value).and(Ink::Text.of(" ")),
                Some(value) if !part.operands().is_empty() => Ink::Glass.of(format!("{value}: ")),
                _ => Line::default(),
            };
            let ink = if matches!(part, Expr::Number(_)) {
                Ink::Title
            } else {
                Ink::Text
            };
            label
                .and(total)
                .and(value)
                .and(ink.of(conditions::with_values(part, readings)))
        }
    }
}

/// Returns the detail text for a row: its full text if it is too long for the list, or else its description.
fn explanation(row: &Row, insight: &Insight, width: u16) -> Line<'static> {
    let about = match (&row.value, &row.item) {
        _ if row_line(row, insight).columns() >= width => return row_text(row, insight),
        (Value::Part(part, _), _) => part.parts().into_iter().find_map(|it| match it {
            Expr::Fact(fact) => words::about(&fact.to_string()),
            _ => None,
        }),
        (_, Item::Number(NumberKey::Weight(_, layer))) => Some(format!(
            "{layer}: {}. Left and right change its weight.",
            overlay::about(*layer)
        )),
        (Value::Node(node), _) => match &node.shape {
            Shape::Selector(_) => words::about("first"),
            Shape::Sequence(_) => words::about("sequence"),
            Shape::Decorator(decorator, _) => {
                first_word_about(&decorator.label().replace("pick an ", "pick_"))
            }
            Shape::Leaf(verb) => first_word_about(
                &verb
                    .label()
                    .replace(" to ", "_to ")
                    .replace("take ", "take_"),
            ),
        },
        (Value::Number(_), _) => Some("Left and right change it.".into()),
    };
    Ink::Dim.of(about.unwrap_or_default())
}

fn first_word_about(label: &str) -> Option<String> {
    words::about(label.split(' ').next()?)
}

pub(super) fn scripts_menu(draft: &ScriptDraft, insight: &Insight) -> Menu<Choice> {
    const NOTE_COLUMN: u16 = 26;
    let tactic = insight
        .decided
        .side(insight.side)
        .knowledge
        .plan
        .tactic
        .as_deref();
    let mut entries = Vec::new();
    for (index, script) in draft.edits().scripts.iter().enumerate() {
        let is_in_use = match script {
            Script::Tactic(_) => tactic == Some(script.name()),
            _ => insight
                .reasons
                .iter()
                .any(|it| matches!(it, Reason::Acting(name) if *name == script.name())),
        };
        let in_use = if is_in_use { "▸ in use  " } else { "" };
        let changed = if draft.edits().changes_to(script).is_some() {
            "changed"
        } else {
            ""
        };
        let note = Ink::Good.of(in_use).and(Ink::Warn.of(changed));
        let label = format!("{:<8}{}", script.word(), script.name());
        entries.push(Entry::new(label, "", Choice::Script(index)).with(NOTE_COLUMN, note));
    }
    let mut menu = Menu::new("In the order that a unit tries them", entries);
    menu.selected = draft.script_index();
    menu
}

fn hints(editor: &Editor) -> &'static [(Act, &'static str)] {
    use Act::*;
    match (&editor.focus, editor.draft.selected()) {
        (Focus::Choosing(_), _) => &[(Confirm, "choose"), (Cancel, "back")],
        (Focus::Typing(..), _) => &[(Confirm, "done"), (Cancel, "back")],
        (_, Item::Node(_)) => &[
            (Add, "add"),
            (Switch, "off"),
            (Undo, "undo"),
            (Next, "others"),
            (PlayOn, "play on"),
            (Save, "save"),
            (Delete, "delete"),
            (FarUp, "move"),
            (Overlay, "overlay"),
        ],
        _ => &[
            (Up, "change"),
            (Confirm, "type"),
            (Add, "add"),
            (Next, "others"),
            (PlayOn, "play on"),
            (Save, "save"),
            (Undo, "undo"),
            (Delete, "delete"),
            (Overlay, "overlay"),
        ],
    }
}
