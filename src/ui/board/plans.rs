//! The layer that shows a side's plan: the routes of flankers and healers.

use super::Mark;
use super::{Board, FogOfWar};
use crate::ai::goal::Goal;
use crate::ai::script::Place;
use crate::ai::unit::Mind;
use crate::game::Game;
use crate::grid::{Facing, Pos};
use crate::world::FARTHEST;

impl Board {
    /// Each route stops at the first tile that the viewer cannot see.
    pub fn routes(&mut self, fog: &FogOfWar, game: &Game) {
        for mind in self.minds_in_view(fog, game) {
            let is_aiding = matches!(mind.behaviour.active(), Some((Goal::Aid(..), _)));
            let is_flanking = mind.behaviour.bound_for() == Some(Place::Flank);
            if !is_aiding && !is_flanking || mind.base.destination().is_none() {
                continue;
            }
            let mut steps: Vec<Pos> = mind
                .behaviour
                .navigator
                .steps()
                .iter()
                .rev()
                .copied()
                .collect();
            // The unit may have walked part of the route since its navigator was last updated.
            let walked = steps.iter().position(|&at| at == mind.me.body.at);
            steps.drain(..walked.map_or(0, |index| index + 1));
            for pair in steps.windows(2).take_while(|pair| fog.sees(pair[0])) {
                let way = Facing::toward(pair[0], pair[1]).unwrap_or_default();
                self.mark_as(pair[0], Mark::Route, &super::arrow(way).to_string());
            }
        }
    }

    fn minds_in_view<'a>(&self, fog: &FogOfWar, game: &'a Game) -> Vec<&'a Mind> {
        let mut minds = Vec::new();
        for body in fog.world.bodies() {
            if body.active() && self.camera.shows(body.at, FARTHEST) && fog.shows(body) {
                minds.extend(game.mind(body.id));
            }
        }
        minds
    }
}
