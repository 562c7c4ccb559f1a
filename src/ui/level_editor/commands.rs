//! The key commands of the map view. An `Err` explains why a command does not apply.

use super::overlays::Overlay;
use super::picking::{self, Picking};
use super::sheet::ROUND_TICKS;
use super::trial::Trial;
use super::{Focus, LevelEditor, details, launch, menus};
use crate::arena::trial::IncidentKind;
use crate::grid::Pos;
use crate::protocol::{Mode, Side};
use crate::ui::context::Context;
use crate::ui::cycle::cycled;
use crate::ui::keys::Act;
use crate::ui::screen::Next;

/// How many tiles the cursor moves with Shift.
const FAR: i32 = 5;

impl LevelEditor {
    fn paint(&mut self) {
        let brush = self.brushes[self.brush].clone();
        let tiles = self.selection();
        self.corner = None;
        self.sheet.change(|draft| {
            for at in tiles {
                draft.paint(at, brush.glyph, brush.is_a_unit);
            }
        });
    }

    fn clear(&mut self) {
        let floor = self.sheet.floor_for(self.cursor);
        let tiles = self.selection();
        self.corner = None;
        self.sheet.change(|draft| {
            for at in tiles {
                if !".,".contains(draft.glyph(at)) {
                    draft.paint(at, floor, false);
                }
            }
        });
    }

    fn sample(&mut self) {
        let glyph = self.sheet.draft().glyph(self.cursor);
        self.brush = self
            .brushes
            .iter()
            .position(|it| it.glyph == glyph)
            .unwrap_or(0);
    }

    /// Opens the list of trial games for a heat map tile, or else the settings of whatever is on the tile.
    fn open_details(&mut self) -> Result<(), String> {
        let games = match (self.overlay, &self.trial) {
            (Overlay::Heat(what), Some(trial)) => menus::incidents(trial, what, self.cursor),
            _ => None,
        };
        let menu = games.or_else(|| details::of_tile(&self.sheet, self.cursor));
        self.focus = Focus::Choosing(menu.ok_or("Only a unit, a switch or a room has details.")?);
        Ok(())
    }

    fn begin_trial(&mut self, cx: &Context) -> Result<(), String> {
        let map = self.sheet.playable()?;
        let what = if map.mode == Mode::Mission {
            IncidentKind::Detection
        } else {
            IncidentKind::Fall(Side::Blue)
        };
        self.trial = Some(Trial::begin(map, &cx.content, &cx.setup)?);
        self.show(Overlay::Heat(what));
        Ok(())
    }

    fn go_to_a_hot_tile(&mut self) -> Result<(), String> {
        let (Overlay::Heat(what), Some(trial)) = (self.overlay, &self.trial) else {
            return Err("No heat map is shown. A trial makes them.".into());
        };
        let tiles: Vec<Pos> = trial.heat(what).into_iter().map(|(at, _)| at).collect();
        self.move_cursor(cycled(&tiles, Some(&self.cursor), 1).ok_or("It happened nowhere.")?);
        Ok(())
    }

    fn step_rounds(&mut self, by: isize) -> Result<(), String> {
        self.sheet.playable()?;
        if self.sheet.map().mode != Mode::Mission {
            return Err("Only a mission's guards walk rounds.".into());
        }
        self.overlay = Overlay::Cones;
        self.tick = self.tick.saturating_add_signed(by).min(ROUND_TICKS);
        Ok(())
    }

    pub(super) fn on_the_map(&mut self, act: Act, cx: &mut Context) -> Result<Next, String> {
        let count = self.brushes.len();
        // Guards are edited at their starting positions, so any other command resets the patrol preview to tick 0.
        if !matches!(act, Act::StepOn | Act::StepBack | Act::Zoom) && act.heading().is_none() {
            self.tick = 0;
        }
        match act {
            Act::Cancel if self.corner.is_some() => self.corner = None,
            Act::Cancel
                if let Some(trial) = &mut self.trial
                    && trial.is_running() =>
            {
                trial.stop()
            }
            Act::Cancel | Act::Quit if self.file.has_unsaved_changes(self.sheet.draft()) => {
                self.focus = Focus::Choosing(menus::leaving())
            }
            Act::Cancel | Act::Quit => return Ok(Next::Pop),
            Act::Paint => self.paint(),
            Act::Delete => self.clear(),
            Act::Brush => self.focus = Focus::Choosing(menus::brushes(&self.brushes, self.brush)),
            Act::Next => self.brush = (self.brush + 1) % count,
            Act::Previous => self.brush = (self.brush + count - 1) % count,
            Act::Sample => self.sample(),
            Act::Corner => self.corner = self.corner.xor(Some(self.cursor)),
            Act::Room if self.corner.is_none() => {
                return Err(format!(
                    "Draw its box first: {} at one corner.",
                    cx.key(Act::Corner)
                ));
            }
            Act::Room => self.focus = Focus::Choosing(menus::room()),
            Act::Confirm => self.open_details()?,
            Act::Patrol => match self.sheet.unit_at(self.cursor) {
                Some(unit) if unit.side == Side::Red => {
                    self.focus = Focus::Picking(Picking::Patrol(unit.at))
                }
                _ => return Err("Put the cursor on a guard first.".into()),
            },
            Act::MapSettings => self.focus = Focus::Choosing(details::of_map(&self.sheet)),
            Act::Undo if !self.sheet.undo() => return Err("There is nothing to undo.".into()),
            Act::Redo if !self.sheet.redo() => return Err("There is nothing to redo.".into()),
            Act::Overlay => {
                self.focus = Focus::Choosing(menus::overlays(self.overlay, self.trial.is_some()))
            }
            Act::StepOn => self.step_rounds(1)?,
            Act::StepBack => self.step_rounds(-1)?,
            Act::Check => match self.sheet.findings() {
                Some(findings) if !findings.is_empty() => {
                    self.focus = Focus::Choosing(menus::findings(findings))
                }
                _ => {}
            },
            Act::PlayOn => {
                self.sheet.playable()?;
                self.focus = Focus::Choosing(launch::menu(&self.sheet, self.cursor));
            }
            Act::Trial => self.begin_trial(cx)?,
            Act::MarkOn => self.go_to_a_hot_tile()?,
            Act::Save => {
                let next = self.save_map(false, cx);
                cx.report(next);
            }
            Act::Zoom => self.camera.cycle_zoom(),
            _ => self.move_cursor(self.cursor + act.offset(FAR)),
        }
        Ok(Next::Stay)
    }

    pub(super) fn while_picking(&mut self, picking: Picking, act: Act) -> Result<Next, String> {
        let cursor = self.cursor;
        match (act, picking) {
            (Act::Cancel, _) | (Act::Confirm, Picking::Patrol(_)) => self.focus = Focus::Drawing,
            (Act::Paint | Act::Confirm, _) => {
                if picking.pick(cursor, &mut self.sheet)? {
                    self.remark = matches!(picking, Picking::Lock(_))
                        .then(|| "The switch now opens this lock.".into());
                    self.focus = Focus::Drawing;
                }
            }
            (Act::Delete, Picking::Patrol(unit)) => {
                picking::remove_stop(unit, cursor, &mut self.sheet)
            }
            (Act::Faster, Picking::Patrol(unit)) => {
                picking::change_wait(unit, cursor, 1, &mut self.sheet)
            }
            (Act::Slower, Picking::Patrol(unit)) => {
                picking::change_wait(unit, cursor, -1, &mut self.sheet)
            }
            (Act::Undo, Picking::Patrol(unit)) => {
                self.sheet.undo();
                self.sheet.catch_up();
                if self.sheet.unit_at(unit).is_none() {
                    self.focus = Focus::Drawing;
                }
            }
            _ => self.move_cursor(cursor + act.offset(FAR)),
        }
        Ok(Next::Stay)
    }
}
