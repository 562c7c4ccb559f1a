//! Painting with the mouse.

use super::overlays::Overlay;
use super::{Focus, LevelEditor};
use crate::content::map::draft::Draft;
use crate::grid::Pos;
use crate::ui::context::Context;
use crate::ui::keys::Act;
use crate::ui::screen::{Next, Screen};
use ratatui::layout::Position;

impl LevelEditor {
    /// The tile of the map that is at a place on the screen.
    pub(super) fn tile_at(&self, point: Position) -> Option<Pos> {
        self.camera
            .tile_at(point)
            .filter(|&at| self.sheet.map().grid.contains(at))
    }

    pub(super) fn click(&mut self, point: Position, cx: &mut Context) -> Next {
        let Some(at) = self.tile_at(point) else {
            return Next::Stay;
        };
        self.cursor = at;
        if matches!(self.overlay, Overlay::Heat(_)) && matches!(self.focus, Focus::Drawing) {
            return self.act(Act::Confirm, cx);
        }
        if matches!(self.focus, Focus::Drawing) && self.corner.is_none() {
            self.stroke = Some(self.sheet.draft().glyph(at) != self.brushes[self.brush].glyph);
        }
        self.act(Act::Paint, cx)
    }

    /// A whole stroke is undone as one. The cursor stays where it began, so that the map does not scroll under it.
    pub(super) fn go_on_with_the_stroke(&mut self, point: Position) {
        let brush = self.brushes[self.brush].clone();
        let Some(has_changed) = self.stroke.filter(|_| !brush.is_a_unit) else {
            return;
        };
        let Some(at) = self
            .tile_at(point)
            .filter(|&at| self.sheet.draft().glyph(at) != brush.glyph)
        else {
            return;
        };
        let paint = |draft: &mut Draft| draft.paint(at, brush.glyph, false);
        if has_changed {
            self.sheet.go_on_changing(paint)
        } else {
            self.sheet.change(paint)
        }
        self.stroke = Some(true);
    }
}
