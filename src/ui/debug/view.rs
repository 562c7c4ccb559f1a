//! Lays out the debugger: map, panels, timeline and legend.

use super::Focus;
use super::insight::Insight;
use super::overlay::Overlay;
use super::panels::{Panel, PanelTabs, Panels};
use super::probe::Probe;
use super::timeline_bar::TimelineBar;
use crate::ui::board::{Board, FogOfWar};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keys::Act;
use crate::ui::marks::Mark;
use crate::ui::names::Names;
use crate::ui::text::LineExt;
use crate::ui::text::heading;
use crate::ui::theme::{Ink, Tint};
use crate::ui::widgets::{WIDE_WINDOW, indented, key_line};
use crate::ui::words;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
const NARROW_PANEL: u16 = 40;
const WIDE_PANEL: u16 = 44;
/// At this window width or more, the reasons and the trees are always shown beside the selected panel.
const TWO_PANEL_WINDOW: u16 = 150;
/// The maximum number of a phase's events that are described.
const MAX_EVENTS_DESCRIBED: usize = 8;
/// The debugger's display state. Nothing here changes the game.
#[derive(Default)]
pub(super) struct View {
    pub overlay: Overlay,
    pub tabs: PanelTabs,
    pub bar: TimelineBar,
}

impl View {
    pub fn draw(
        &mut self,
        probe: &mut Probe,
        focus: &mut Focus,
        canvas: &mut Canvas,
        cx: &Context,
    ) {
        use Constraint::{Fill, Length};
        let area = canvas.area();
        let [top, middle, legend_area, bar, _] =
            Layout::vertical([Length(1), Fill(1), Length(1), Length(1), Length(1)]).areas(area);
        let tabbed_width = if area.width < WIDE_WINDOW {
            NARROW_PANEL
        } else {
            WIDE_PANEL
        };
        let fixed_width = if area.width < TWO_PANEL_WINDOW {
            0
        } else {
            WIDE_PANEL
        };
        let [map, fixed, tabbed] =
            Layout::horizontal([Fill(1), Length(fixed_width), Length(tabbed_width)]).areas(middle);

        let insight = probe.insight();
        probe.viewing.place_camera(map);
        let legend = self.draw_map(probe, &insight, canvas);
        let said = prompt(probe, focus)
            .or_else(|| last_phase(probe, &insight))
            .unwrap_or(legend);
        canvas.line(indented(legend_area), &said);
        draw_top_line(probe, focus, &insight, canvas, top);
        self.bar.draw(&probe.viewing.timeline, canvas, bar);

        let panels = Panels {
            probe,
            insight: &insight,
            driving: matches!(focus, Focus::Driving),
        };
        if !fixed.is_empty() {
            self.draw_fixed(&panels, canvas, fixed);
        }
        let tabbed = canvas.margin(tabbed);
        self.tabs.draw(&panels, canvas, tabbed);
        key_line(canvas, cx, hints(focus));
        if let Focus::Choosing(menu) = focus {
            menu.draw_box(canvas, middle, Vec::new());
        }
        if let Focus::Typing(prompt, _) = focus {
            prompt.draw(canvas, middle);
        }
    }

    fn draw_fixed(&mut self, panels: &Panels, canvas: &mut Canvas, area: Rect) {
        let area = canvas.margin(area);
        let mut rows = panels.rows(Panel::Why, area.width);
        rows.push(Line::default());
        rows.extend(panels.rows(Panel::Trees, area.width));
        canvas.lines(area, &rows);
        // Start on a tab that is not already visible in the fixed panel.
        if !self.tabs.has_been_drawn() && self.tabs.chosen == Panel::Why {
            self.tabs.chosen = Panel::Squad;
        }
    }

    /// Draws the map and returns the overlay's legend.
    pub fn draw_map(&self, probe: &Probe, insight: &Insight, canvas: &mut Canvas) -> Line<'static> {
        let viewing = &probe.viewing;
        let fog = match insight.after(probe.phases_done) {
            Some(end) => FogOfWar::new(&end.world, &insight.present.content.book, viewing.side),
            None => FogOfWar::of(&insight.present, viewing.side),
        };
        let mut board = Board::new(viewing.camera, canvas);
        board.ground(&fog, |_| true);
        board.finds(viewing.finds(&fog));
        let legend = self.overlay.paint(&mut board, &fog, viewing, insight);
        board.threats(&fog);
        if insight.diverged_since.is_none()
            && let Some(mind) = viewing.subject.and_then(|id| viewing.game().mind(id))
        {
            for contact in mind.me.memory.contacts.iter() {
                board.mark(contact.seen.at, Mark::Suspected);
            }
        }
        board.units(&fog);
        if let Some(unit) = viewing
            .subject
            .and_then(|id| fog.world.units.get(id.index()))
        {
            board.highlight(unit.body.at);
        }
        if let Some(at) = viewing.cursor {
            board.cursor(at);
        }
        board.draw(canvas);
        legend
    }
}

/// When stepping through a tick by phase, describes the events of the last completed phase.
fn last_phase(probe: &Probe, insight: &Insight) -> Option<Line<'static>> {
    let end = insight.after(probe.phases_done)?;
    let before = insight.after(probe.phases_done - 1);
    let events = &insight.events[before.map_or(0, |it| it.events)..end.events];
    let names = Names::new(&end.world, &insight.present.content.book, None);
    let told = events
        .iter()
        .filter_map(|event| words::log_line(names, event));
    let mut line = heading(format!("After {} ({} events). ", end.phase, events.len()));
    for sentence in told.take(MAX_EVENTS_DESCRIBED) {
        line = line.and(sentence).and(Ink::Text.of(" "));
    }
    Some(line)
}

fn prompt(probe: &Probe, focus: &Focus) -> Option<Line<'static>> {
    match focus {
        Focus::Jumping(digits) => Some(
            Ink::Title
                .of("Go to tick: ")
                .and(Ink::Strong.of(format!("{digits}_"))),
        ),
        Focus::RunningToBreakpoint(_) => {
            Some(Ink::Title.of("Running to the breakpoint. Space stops."))
        }
        _ => probe.remark.clone().filter(|remark| remark.columns() > 0),
    }
}

fn draw_top_line(probe: &Probe, focus: &Focus, insight: &Insight, canvas: &mut Canvas, line: Rect) {
    let viewing = &probe.viewing;
    let state = if matches!(focus, Focus::Driving) {
        "you have control".into()
    } else if probe.phases_done > 0
        && let Some(next) = insight.after(probe.phases_done + 1)
    {
        format!("next phase: {}", next.phase)
    } else {
        words::verdict(probe.game().world()).unwrap_or_else(|| viewing.standpoint())
    };
    let cursor = viewing
        .cursor
        .map_or(String::new(), |at| format!("cursor {at}, "));
    canvas.fill(line, Tint::Bar);
    canvas.ends(
        line,
        &viewing.headline(),
        &Ink::Text.of(format!("{cursor}{state} ")),
    );
}

fn hints(focus: &Focus) -> &'static [(Act, &'static str)] {
    use Act::*;
    match focus {
        Focus::Choosing(_) | Focus::Jumping(_) => &[(Confirm, "choose"), (Cancel, "back")],
        Focus::Typing(..) => &[(Confirm, "done"), (Cancel, "back")],
        Focus::Driving => &[
            (Up, "move"),
            (StepOn, "wait"),
            (Confirm, "act"),
            (Cancel, "give him back"),
        ],
        Focus::Playing | Focus::RunningToBreakpoint(_) => &[(Pause, "stop")],
        Focus::Looking => &[
            (StepOn, "on"),
            (StepBack, "back"),
            (Next, "unit"),
            (PanelOn, "panel"),
            (Edit, "edit"),
            (Break, "until"),
            (WhatIf, "what if"),
            (Branches, "branches"),
            (Overlay, "overlay"),
            (Up, "probe"),
            (Phase, "phase"),
            (Jump, "go to"),
            (Pause, "run"),
            (Debugger, "spectate"),
            (Quit, "leave"),
        ],
    }
}
