//! Lays out the debugger: map, panels, timeline and legend.

use super::breakpoint::Mark;
use super::insight::Insight;
use super::{Debugger, Focus, Panel, side_panels, unit_panels};
use crate::rules::Named;
use crate::ui::app::Context;
use crate::ui::board::{Board, FogOfWar, badge};
use crate::ui::canvas::Canvas;
use crate::ui::keys::Act;
use crate::ui::text::{Joined, LineExt, meter, wrap};
use crate::ui::theme::{Ink, Tint};
use crate::ui::widgets::{heading, key_line};
use crate::ui::words;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Tabs;

impl Debugger {
    pub(super) fn draw_debugger(&mut self, canvas: &mut Canvas, cx: &Context) {
        use Constraint::{Fill, Length};
        let area = canvas.area();
        let [top, middle, legend, timeline, _] =
            Layout::vertical([Length(1), Fill(1), Length(1), Length(1), Length(1)]).areas(area);
        // A wide window keeps the reasons and the trees in view beside whichever panel is chosen.
        let (width, wide) = (if area.width < 110 { 40 } else { 44 }, area.width >= 150);
        let [map, fixed, tabbed] =
            Layout::horizontal([Fill(1), Length(width * u16::from(wide)), Length(width)])
                .areas(middle);
        let insight = self
            .insight
            .take()
            .unwrap_or_else(|| Insight::of(&self.viewing));
        self.viewing.place_camera(map);
        let said = self.draw_map(canvas, &insight);
        canvas.line(
            Rect {
                x: 1,
                width: area.width - 1,
                ..legend
            },
            &self.prompt().unwrap_or(said),
        );
        self.draw_top_line(canvas, top, &insight);
        self.draw_timeline(canvas, timeline);
        if wide {
            let fixed = canvas.margin(fixed);
            let rows =
                [Panel::Why, Panel::Trees].map(|panel| self.rows(panel, &insight, fixed.width));
            canvas.lines(fixed, &rows.join(&Line::default()));
            if self.panel == Panel::Why && self.tabs.is_empty() {
                self.panel = Panel::Senses;
            }
        }
        let tabbed = canvas.margin(tabbed);
        self.draw_tabbed(canvas, tabbed, &insight);
        key_line(canvas, cx, self.hints());
        if let Focus::Choosing(menu) = &mut self.focus {
            menu.draw_box(canvas, middle, Vec::new());
        }
        self.insight = Some(insight);
    }

    /// Returns the legend, or in the middle of a tick, what the last phase did.
    fn draw_map(&self, canvas: &mut Canvas, insight: &Insight) -> Line<'static> {
        let (viewing, phase) = (
            &self.viewing,
            self.phases_done
                .checked_sub(1)
                .and_then(|last| insight.phases.get(last)),
        );
        let fog = phase.map_or_else(
            || FogOfWar::of(&insight.present, viewing.side),
            |(_, world, _)| FogOfWar::new(world, insight.present.rules(), viewing.side),
        );
        let mut board = Board::new(viewing.camera, canvas);
        board.ground(&fog, |_| true);
        board.finds(viewing.finds(&fog));
        let legend = self.overlay.paint(&mut board, &fog, viewing, insight);
        board.threats(&fog);
        let mind = viewing
            .subject
            .and_then(|id| viewing.game().mind(id))
            .filter(|_| insight.unexplained_since.is_none());
        mind.iter()
            .flat_map(|mind| &mind.memory.contacts)
            .for_each(|it| board.mark(it.seen.at, "<>", Ink::Warn));
        board.units(&fog);
        viewing
            .subject
            .and_then(|id| fog.world.units.get(id.index()))
            .into_iter()
            .for_each(|unit| board.highlight(unit.body.at));
        viewing.cursor.into_iter().for_each(|at| board.cursor(at));
        board.draw(canvas);
        let Some((phase, world, end)) = phase else {
            return legend;
        };
        let start = self
            .phases_done
            .checked_sub(2)
            .map_or(0, |before| insight.phases[before].2);
        let told = insight.events[start..*end]
            .iter()
            .filter_map(|event| words::log_line(world, fog.rules, event));
        heading(format!("After {phase} ({} events). ", end - start))
            .and(told.take(8).map(|row| row.and(Ink::Text.of(" "))).joined())
    }

    fn prompt(&self) -> Option<Line<'static>> {
        match &self.focus {
            Focus::Jumping(digits) => Some(
                Ink::Title
                    .of("Go to tick: ")
                    .and(Ink::Strong.of(format!("{digits}_"))),
            ),
            Focus::Hunting(_) => Some(Ink::Title.of("Running to the breakpoint. Space stops.")),
            _ => self.remark.clone().filter(|remark| remark.columns() > 0),
        }
    }

    fn draw_top_line(&self, canvas: &mut Canvas, line: Rect, insight: &Insight) {
        let state = match (
            &self.focus,
            insight
                .phases
                .get(self.phases_done)
                .filter(|_| self.phases_done > 0),
        ) {
            (Focus::Driving, _) => "you have control".into(),
            (_, Some((next, ..))) => format!("next phase: {next}"),
            _ => words::verdict(self.viewing.game().world())
                .unwrap_or_else(|| self.viewing.standpoint()),
        };
        let cursor = self
            .viewing
            .cursor
            .map_or(String::new(), |at| format!("cursor {at}, "));
        canvas.fill(line, Tint::Bar);
        canvas.ends(
            line,
            &self.viewing.headline(),
            &Ink::Text.of(format!("{cursor}{state} ")),
        );
    }

    /// The first tick that a column of the timeline stands for.
    pub(super) fn tick_at(&self, column: u16) -> u32 {
        let (timeline, width) = (
            &self.viewing.timeline,
            u32::from(self.timeline_area.width.max(1)),
        );
        let ticks = (timeline.end() - timeline.start() + 1).max(width);
        timeline.start() + (u64::from(column) * u64::from(ticks) / u64::from(width)) as u32
    }

    fn draw_timeline(&mut self, canvas: &mut Canvas, line: Rect) {
        let key = [
            (Mark::Alert, "alert"),
            (Mark::Role, "role"),
            (Mark::Fall, "fall"),
        ]
        .map(|(mark, what)| {
            mark.glyph()
                .1
                .of(mark.glyph().0)
                .and(Ink::Dim.of(format!(" {what} ")))
        });
        let key = Ink::Text
            .of(format!(" {} ", self.viewing.timeline.end()))
            .and(key.into_iter().joined());
        canvas.ends(line, &Line::default(), &key);
        self.timeline_area = Rect {
            x: 1,
            width: line.width - key.columns() - 1,
            ..line
        };
        let timeline = &self.viewing.timeline;
        for column in 0..self.timeline_area.width {
            let ticks = self.tick_at(column)..self.tick_at(column + 1);
            let mark = ticks
                .clone()
                .flat_map(|tick| timeline.events(tick))
                .filter_map(Mark::of)
                .max();
            let (glyph, ink) = mark.map_or(
                (
                    if ticks.start <= timeline.end() {
                        '─'
                    } else {
                        '·'
                    },
                    Ink::Faint,
                ),
                Mark::glyph,
            );
            match ticks.contains(&self.now()) {
                true => canvas.put(column + 1, line.y, '◆', Ink::Strong, Tint::Chosen),
                false => canvas.put(column + 1, line.y, glyph, ink, Tint::None),
            }
        }
    }

    fn draw_tabbed(&mut self, canvas: &mut Canvas, area: Rect, insight: &Insight) {
        self.tabs.clear();
        let strip = Rect { height: 1, ..area };
        let titles: Vec<String> = Panel::ALL
            .iter()
            .map(|panel| format!(" {panel} "))
            .collect();
        let mut x = strip.x;
        for (&panel, title) in Panel::ALL.iter().zip(&titles) {
            let tab = Rect {
                x,
                width: title.len() as u16,
                ..strip
            };
            self.tabs.push((tab.intersection(strip), panel));
            x = tab.right();
        }
        let tabs = Tabs::new(titles)
            .select(self.panel as usize)
            .padding("", "")
            .divider("")
            .style(Ink::Dim.on(Tint::Bar))
            .highlight_style(Ink::Strong.on(Tint::Chosen));
        canvas.widget(strip, tabs);
        let body = Rect {
            y: area.y + 1,
            height: area.height - 1,
            ..area
        };
        let rows = self.rows(self.panel, insight, body.width);
        let last = rows.len().saturating_sub(body.height.into());
        self.scroll = self.scroll.min(last);
        canvas.lines(body, &rows[self.scroll..]);
        if self.scroll < last {
            canvas.ends(
                Rect {
                    y: body.bottom() - 1,
                    ..body
                },
                &Line::default(),
                &Ink::Warn.of(" ↓ PgDn"),
            );
        }
    }

    fn rows(&self, panel: Panel, insight: &Insight, width: u16) -> Vec<Line<'static>> {
        let (game, timeline) = (&insight.present, &self.viewing.timeline);
        let body = game.units().find(|it| Some(it.id) == self.viewing.subject);
        let awaits_player = game
            .squad(insight.side)
            .common
            .steered
            .is_some_and(|it| Some(it) == self.viewing.subject)
            && !insight.driven;
        let minds = body
            .filter(|it| it.active())
            .and_then(|it| game.mind(it.id).zip(insight.decided.mind(it.id)));
        let mut rows = match (panel, insight.unexplained_since, minds) {
            (Panel::Log, ..) => side_panels::log(timeline),
            (_, Some(tick), _) => vec![Ink::Warn.of(format!(
                "From tick {tick}, this build's AI does not make the recorded decisions. The events still play as recorded, but there are no reasons to show."
            ))],
            (Panel::Side, ..) => side_panels::side(game, insight, width),
            (Panel::Roles, ..) => side_panels::roles(timeline, insight, width),
            _ if game.winner().is_some() => vec![Ink::Dim.of("The game is over. Step back to see why.")],
            (.., None) => vec![Ink::Dim.of("No decision to explain. Tab, or a click, picks a unit who can act.")],
            (Panel::Why | Panel::Trees, ..) if awaits_player => vec![Ink::Dim.of("The player steers him, and has not chosen yet.")],
(Panel::Why, _, Some((_, decided))) => unit_panels::why(game, decided, insight),
            (Panel::Senses, _, Some((mind, decided))) => unit_panels::senses(game, mind, decided),
            (Panel::Trees, _, Some((_, decided))) => unit_panels::tree_rows(game, decided, insight),
        };
        if panel == Panel::Why && matches!(self.focus, Focus::Driving) {
            rows.insert(0, Ink::Warn.of("If you gave him back:"));
        }
        if let Some(body) = body.filter(|_| matches!(panel, Panel::Why | Panel::Senses)) {
            let health = meter(
                Ink::Good,
                body.health,
                game.rules().kind(body.kind).health,
                4,
            );
            let rest = Ink::Dim.of(format!(" {}+{} at {}", body.rounds, body.spare, body.at));
            rows.insert(
                0,
                badge(game.world(), game.rules(), body)
                    .and(Ink::Text.of(" "))
                    .and(health)
                    .and(rest),
            );
        }
        if let Some((_, causes)) = self
            .causes
            .as_ref()
            .filter(|(tick, _)| panel == Panel::Why && *tick == game.tick())
        {
            rows.splice(
                0..0,
                [heading("How you were found")]
                    .into_iter()
                    .chain(causes.clone())
                    .chain([Line::default()]),
            );
        }
        wrap(rows, width)
    }

    fn hints(&self) -> &'static [(Act, &'static str)] {
        use Act::*;
        match self.focus {
            Focus::Choosing(_) | Focus::Jumping(_) => &[(Confirm, "choose"), (Cancel, "back")],
            Focus::Driving => &[
                (Up, "move"),
                (StepOn, "wait"),
                (Confirm, "act"),
                (Cancel, "give him back"),
            ],
            Focus::Playing | Focus::Hunting(_) => &[(Pause, "stop")],
            Focus::Looking => &[
                (StepOn, "on"),
                (StepBack, "back"),
                (Next, "unit"),
                (PanelOn, "panel"),
                (Overlay, "overlay"),
                (Break, "until"),
                (WhatIf, "what if"),
                (Phase, "phase"),
                (Jump, "go to"),
                (Pause, "run"),
                (Debugger, "spectate"),
                (Quit, "leave"),
            ],
        }
    }
}
