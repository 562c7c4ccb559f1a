//! Tracks the map that has been sent to a bot.

use crate::content::map::fitting_glyph;
use crate::game::Game;
use crate::grid::{Grid, Pos, Tile};
use crate::protocol::{Side, Site};
use serde_json::{Value, json};
use std::sync::Arc;

pub(super) struct KnownMap {
    side: Side,
    chart: Grid,
    site: Arc<Site>,
}

impl KnownMap {
    pub fn new(game: &Game, side: Side) -> Self {
        let site = game.world().site.clone();
        Self {
            side,
            chart: game.chart(side).clone(),

            site,
        }
    }

    /// Returns the map's rows, in the characters of the map format.
    pub fn rows(&self) -> Vec<String> {
        let row = |y| {
            (0..self.chart.width())
                .map(|x| self.glyph(Pos::new(x, y)))
                .collect()
        };
        (0..self.chart.height()).map(row).collect()
    }

    /// Updates the map from the side's current knowledge, and returns the tiles that changed.
    pub fn update(&mut self, game: &Game) -> Vec<Value> {
        let old = std::mem::replace(&mut self.chart, game.chart(self.side).clone());
        let changed = old
            .positions()
            .filter(|at| self.chart.cell(*at) != old.cell(*at));
        let tile = |at: Pos| {
            let cell = self.chart.cell(at);
            json!({ "x": at.x, "y": at.y, "tile": self.glyph(at), "smoke": cell.smoky(), "fire": cell.burning() })
        };
        changed.map(tile).collect()
    }

    fn glyph(&self, at: Pos) -> char {
        match self.site.fitting_at(at) {
            // Guards can open every lock, so their known map has an ordinary door here. Send the lock's glyph instead.
            Some(lock)
                if lock.is_lock()
                    && self.side == Side::Red
                    && self.chart.tile(at) == Tile::Door =>
            {
                fitting_glyph(lock)
            }
            // A lock is drawn as its door's current state: locked, closed or open.
            Some(fitting) if !fitting.is_lock() => fitting_glyph(fitting),
            _ => self.chart.cell(at).glyph(),
        }
    }
}
