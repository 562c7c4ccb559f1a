//! Tracks the map that has been sent to a bot.

use crate::content::map::fitting_glyph;
use crate::game::Game;
use crate::grid::{Grid, Pos, PosSet, Tile};
use crate::protocol::{Fitting, Side, Site, Zone};
use serde_json::{Value, json};
use std::sync::Arc;

pub(super) struct KnownMap {
    side: Side,
    chart: Grid,
    site: Arc<Site>,
    /// The beams in the core that the crew has not seen yet. They are hidden from a bot, as they are from a player.
    hidden_beams: PosSet,
}

impl KnownMap {
    pub fn new(game: &Game, side: Side) -> Self {
        let site = game.world().site.clone();
        let is_in_the_core = |at: Pos| {
            site.rooms
                .iter()
                .rfind(|it| it.contains(at))
                .is_some_and(|it| it.zone == Zone::Core)
        };
        let hidden = site.fittings.iter().filter(|&&(at, fitting)| {
            side == Side::Blue && fitting == Fitting::Beam && is_in_the_core(at)
        });
        Self {
            side,
            chart: game.chart(side).clone(),
            hidden_beams: hidden.map(|&(at, _)| at).collect(),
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
        let world = game.world();
        let is_shown = |at: &Pos| {
            world.security.terminal.is_some()
                || world
                    .standing(self.side)
                    .any(|eye| world.sees(game.rules(), eye, *at))
        };
        let found: PosSet = self.hidden_beams.extract_if(is_shown).collect();
        let old = std::mem::replace(&mut self.chart, game.chart(self.side).clone());
        let changed = old
            .positions()
            .filter(|at| self.chart.cell(*at) != old.cell(*at) || found.contains(at));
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
            // Draw a lock as its door's current state: locked, closed or open.
            None | Some(Fitting::CardLock | Fitting::HeldLock) => self.chart.cell(at).glyph(),
            Some(_) if self.hidden_beams.contains(&at) => self.chart.cell(at).glyph(),
            Some(fitting) => fitting_glyph(fitting),
        }
    }
}
