//! Painting with the mouse.

use super::overlays::Overlay;
use super::{Focus, LevelEditor};
use crate::content::map::draft::Draft;
use crate::grid::{Pos, line};
use crate::ui::context::Context;
use crate::ui::keys::Act;
use crate::ui::screen::{Next, Screen};
use ratatui::layout::Position;

/// A drag of the mouse that paints.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    last_tile: Pos,
    has_changed_the_map: bool,
}

impl LevelEditor {
    /// Returns the map tile at a screen position.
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
            self.stroke = Some(Stroke {
                last_tile: at,
                has_changed_the_map: self.sheet.draft().glyph(at) != self.brushes[self.brush].glyph,
            });
        }
        self.act(Act::Paint, cx)
    }

    /// Continues a paint stroke, which is undone as one step. The cursor stays where the stroke began, so that the map
    /// does not scroll under the mouse.
    pub(super) fn continue_stroke(&mut self, point: Position) {
        let brush = self.brushes[self.brush].clone();
        let (Some(stroke), Some(to)) = (self.stroke, self.tile_at(point)) else {
            return;
        };
        // A fast drag is reported only every few tiles.
        let tiles: Vec<Pos> = line(stroke.last_tile, to)
            .chain([to])
            .filter(|&at| !brush.is_a_unit && self.sheet.draft().glyph(at) != brush.glyph)
            .collect();
        self.stroke = Some(Stroke {
            last_tile: to,
            has_changed_the_map: stroke.has_changed_the_map || !tiles.is_empty(),
        });
        if tiles.is_empty() {
            return;
        }
        let paint = |draft: &mut Draft| {
            for &at in &tiles {
                draft.paint(at, brush.glyph, false);
            }
        };
        if stroke.has_changed_the_map {
            self.sheet.amend_last_change(paint)
        } else {
            self.sheet.change(paint)
        }
    }
}
