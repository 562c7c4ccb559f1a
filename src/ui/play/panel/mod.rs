//! The column beside the map. It shows what bears on the next decision, and nothing else.

mod crew;
mod guards;

use super::mission::Mission;
use super::obstacles::WAY_ACTS;
use super::session::Session;
use crate::game::run::MISSIONS;
use crate::rules::capitalised;
use crate::ui::board::FogOfWar;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::text::{LineExt, wrap};
use crate::ui::theme::Ink;
use ratatui::layout::Rect;
use ratatui::text::Line;

pub(super) struct SidePanel<'a> {
    session: &'a Session,
    cx: &'a Context,
    mission: &'a Mission,
    /// The world at the start of the coming tick, after roles have been assigned.
    fog: FogOfWar<'a>,
    area: Rect,
}

impl<'a> SidePanel<'a> {
    pub fn new(session: &'a Session, area: Rect, cx: &'a Context) -> Self {
        let mission = &session.mission;
        Self {
            session,
            cx,
            mission,
            fog: mission.forecast.fog(),
            area,
        }
    }

    /// Draws the panel, and returns the area that is left below it.
    pub fn draw(&self, canvas: &mut Canvas) -> Rect {
        let tick = Ink::Dim.of(format!("t{} ", self.mission.game().tick()));
        canvas.ends(self.area, &self.title(), &tick);
        let mut rows = self.crew();
        let height = usize::from(self.area.height - 1);
        for section in [self.squad_news(), self.ways_past()] {
            add_section(&mut rows, section);
        }
        let guards = self.guards(height.saturating_sub(rows.len() + 1));
        add_section(&mut rows, guards);
        rows.truncate(height);
        let below = |rows: u16| Rect {
            y: self.area.y + rows,
            height: self.area.height.saturating_sub(rows),
            ..self.area
        };
        canvas.lines(below(1), &rows);
        below(rows.len() as u16 + 2)
    }

    fn title(&self) -> Line<'static> {
        let title = &self.mission.game().state.title;
        let Some(run) = &self.session.run else {
            return Ink::Dim.of(format!(" {title}"));
        };
        // A finished mission is already counted in `debriefs`.
        let number = run.debriefs.len() + usize::from(!self.mission.is_over());
        Ink::Dim.of(format!(" {number}/{MISSIONS} {title}"))
    }

    /// Shows the next obstacle and the known ways past it.
    fn ways_past(&self) -> Vec<Line<'static>> {
        let is_at_leisure = !self.mission.is_over()
            && self
                .fog
                .strangers()
                .all(|it| it.alert != crate::protocol::Alert::Hostile);
        let Some(ways) = is_at_leisure
            .then(|| self.mission.next_obstacle())
            .flatten()
        else {
            return Vec::new();
        };
        let mut rows =
            vec![Ink::Title.of(format!(" {}", capitalised(ways.obstacle.fitting.name())))];
        for (way, act) in ways.ways.iter().zip(WAY_ACTS) {
            let lines = wrap([Ink::Text.of(capitalised(&way.text))], self.area.width - 3);
            let keys = [format!(" {} ", self.cx.key(act))]
                .into_iter()
                .chain(std::iter::repeat("   ".into()));
            rows.extend(
                keys.zip(lines)
                    .map(|(key, line)| Ink::Title.of(key).and(line)),
            );
        }
        rows
    }
}

fn add_section(rows: &mut Vec<Line<'static>>, section: Vec<Line<'static>>) {
    if !section.is_empty() {
        rows.push(Line::default());
        rows.extend(section);
    }
}
