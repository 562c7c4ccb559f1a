//! The debugger's panels: the tabs that select them, and their contents.

use super::insight::Insight;
use super::probe::Probe;
use super::{scores, side_panels, unit_panels};
use crate::protocol::Body;
use crate::rules::Named;
use crate::ui::canvas::Canvas;
use crate::ui::cycle::cycled;
use crate::ui::text::heading;
use crate::ui::text::{LineExt, meter, wrap};
use crate::ui::theme::{Ink, Tint};
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Tabs;
use strum::{Display, IntoStaticStr, VariantArray};

/// One page of the column beside the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Panel {
    Squad,
    #[default]
    Why,
    Senses,
    Trees,
    Side,
    Log,
}

impl Panel {
    fn title(self) -> String {
        format!(" {self} ")
    }
}

/// The selected panel and its scroll position.
#[derive(Default)]
pub(super) struct PanelTabs {
    pub chosen: Panel,
    /// The first visible row. It is clamped to the valid range when the panel is drawn.
    top: usize,
    /// Where the tabs were last drawn.
    strip: Rect,
}

impl PanelTabs {
    pub fn has_been_drawn(&self) -> bool {
        !self.strip.is_empty()
    }

    pub fn cycle(&mut self, by: i32) {
        self.chosen = cycled(Panel::ALL, Some(&self.chosen), by).unwrap_or(self.chosen);
        self.top = 0;
    }

    pub fn scroll_by(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
    }

    pub fn click(&mut self, point: Position) {
        if !self.strip.contains(point) {
            return;
        }
        let mut right = self.strip.x;
        for &panel in Panel::ALL {
            right += panel.title().len() as u16;
            if point.x < right {
                self.chosen = panel;
                return;
            }
        }
    }

    pub fn draw(&mut self, panels: &Panels, canvas: &mut Canvas, area: Rect) {
        let [strip, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let tabs = Tabs::new(Panel::ALL.iter().map(|panel| panel.title()))
            .select(self.chosen as usize)
            .padding("", "")
            .divider("")
            .style(Ink::Dim.on(Tint::Bar))
            .highlight_style(Ink::Strong.on(Tint::Chosen));
        canvas.widget(strip, tabs);
        self.strip = strip;

        let rows = panels.rows(self.chosen, body.width);
        let last_top = rows.len().saturating_sub(body.height.into());
        self.top = self.top.min(last_top);
        canvas.lines(body, &rows[self.top..]);
        if self.top < last_top {
            let foot = Rect {
                y: body.bottom() - 1,
                ..body
            };
            canvas.ends(foot, &Line::default(), &Ink::Warn.of(" ↓ PgDn"));
        }
    }
}

/// The data from which the panels' text is built.
pub(super) struct Panels<'a> {
    pub probe: &'a Probe,
    pub insight: &'a Insight,
    /// Whether the user has manual control of the selected unit.
    pub driving: bool,
}

impl Panels<'_> {
    /// A panel's text, wrapped to a width.
    pub fn rows(&self, panel: Panel, width: u16) -> Vec<Line<'static>> {
        let mut rows = Vec::new();
        if panel == Panel::Why
            && let Some(causes) = self.probe.causes()
        {
            rows.push(heading("How you were found"));
            rows.extend_from_slice(causes);
            rows.push(Line::default());
        }
        if panel == Panel::Why
            && let Some(at) = self.probe.viewing.cursor
            && self.insight.diverged_since.is_none()
        {
            rows.extend(scores::probe(self.insight, at));
            rows.push(Line::default());
        }
        if matches!(panel, Panel::Why | Panel::Senses)
            && let Some(body) = self.subject()
        {
            rows.push(self.vitals(body));
        }
        if panel == Panel::Why && self.driving {
            rows.push(Ink::Warn.of("If you gave him back:"));
        }
        let now = self.insight.present.tick();
        match panel {
            Panel::Senses => rows.push(Ink::Dim.of(format!("As tick {now} ends"))),
            Panel::Trees | Panel::Side => {
                rows.push(Ink::Dim.of(format!("As decided for tick {}", now + 1)))
            }
            _ => {}
        }
        rows.extend(self.content(panel, width));
        wrap(rows, width)
    }

    /// Returns one sentence on what the selected unit does next and why, or on why no explanation is available.
    pub fn sentence(&self) -> Line<'static> {
        self.content(Panel::Why, 0)
            .into_iter()
            .next()
            .unwrap_or_default()
    }

    fn subject(&self) -> Option<&Body> {
        let subject = self.probe.viewing.subject?;
        self.insight.present.units().find(|it| it.id == subject)
    }

    fn vitals(&self, body: &Body) -> Line<'static> {
        let game = &self.insight.present;
        let full = game.rules().kind(body.kind).health;
        crate::ui::names::Names::of(game)
            .portrait(body)
            .and(Ink::Text.of(" "))
            .and(meter(Ink::Good, body.health, full, full.min(5)))
            .and(Ink::Dim.of(format!(
                " {}+{}, unit {} at {}",
                body.rounds, body.spare, body.id.0, body.at
            )))
    }

    fn content(&self, panel: Panel, width: u16) -> Vec<Line<'static>> {
        let timeline = &self.probe.viewing.timeline;
        match (panel, self.insight.diverged_since) {
            (Panel::Log, _) => side_panels::log(timeline),
            _ if self.probe.viewing.is_catching_up() => {
                vec![
                    Ink::Dim
                        .of("The minds are catching up with this tick. Their reasons will follow."),
                ]
            }
            (_, Some(tick)) => vec![Ink::Warn.of(format!(
                "From tick {tick}, this build's AI does not make the recorded decisions. The \
                 events still play as recorded, but there are no reasons to show."
            ))],
            (Panel::Side, _) => side_panels::side(&self.insight.present, self.insight, width),
            (Panel::Squad, _) => {
                let sentence = self
                    .about_the_subject(Panel::Why)
                    .ok()
                    .and_then(|rows| rows.into_iter().next());
                sentence
                    .into_iter()
                    .chain(super::squad_panel::rows(timeline, self.insight, width))
                    .collect()
            }
            (Panel::Why | Panel::Senses | Panel::Trees, _) => self
                .about_the_subject(panel)
                .unwrap_or_else(|why_not| vec![Ink::Dim.of(why_not)]),
        }
    }

    /// Returns a panel's rows about the selected unit, or the reason why there are none.
    fn about_the_subject(&self, panel: Panel) -> Result<Vec<Line<'static>>, &'static str> {
        const NOBODY: &str = "No decision to explain. Tab, or a click, picks a unit who can act.";
        let insight = self.insight;
        let game = &insight.present;
        if game.winner().is_some() {
            return Err("The game is over. Step back to see why.");
        }
        let unit = self.subject().filter(|it| it.active()).ok_or(NOBODY)?.id;
        let mind = game.mind(unit).ok_or(NOBODY)?;
        let decided = insight.decided.mind(unit).ok_or(NOBODY)?;
        let awaits_player =
            game.side(insight.side).knowledge.steered == Some(unit) && !insight.driven;
        match panel {
            Panel::Senses => Ok(unit_panels::senses(game, mind, decided)),
            _ if awaits_player => Err("The player steers him, and has not chosen yet."),
            Panel::Trees => Ok(unit_panels::tree_rows(game, decided, insight)),
            _ => Ok(unit_panels::why(game, decided, insight)),
        }
    }
}
