//! The layer that shows a side's plan: the routes of flankers and healers, and the positions that units have claimed.

use super::{Board, FogOfWar, glyphs};
use crate::ai::goal::Goal;
use crate::ai::script::{Place, Spot};
use crate::ai::unit::Mind;
use crate::game::Game;
use crate::grid::{Facing, Pos};
use crate::protocol::Side;
use crate::ui::names::job_ink;
use crate::ui::theme::Ink;
use crate::world::FARTHEST;

impl Board {
    /// Draws the routes of flankers and healers. Each route stops at the first tile that the viewer cannot see.
    pub fn routes(&mut self, fog: &FogOfWar, game: &Game) {
        for mind in self.minds_in_view(fog, game) {
            let body = &mind.me.body;
            let ink = match mind.behaviour.active() {
                _ if mind.base.destination().is_none() => continue,
                Some((Goal::Aid(..), _)) => job_ink('+'),
                Some((
                    Goal::Travel {
                        place: Spot::Named(Place::Flank),
                        ..
                    },
                    _,
                )) => job_ink('F'),
                _ => continue,
            };
            let ahead = mind.behaviour.navigator.steps().iter().rev().copied();
            let mut steps: Vec<Pos> = ahead.collect();
            // The unit may have walked part of the route since its navigator was last updated.
            let walked = steps.iter().position(|&at| at == body.at);
            steps.drain(..walked.map_or(0, |index| index + 1));
            let ink = if body.side == Side::Blue {
                Ink::Blue
            } else {
                ink
            };
            for (index, &at) in steps.iter().enumerate() {
                if !fog.sees(at) {
                    break;
                }
                let onward = steps
                    .get(index + 1)
                    .and_then(|&next| Facing::toward(at, next));
                self.mark(
                    at,
                    &onward.map_or(glyphs::STATION, glyphs::arrow).to_string(),
                    ink,
                );
                self.protect(at);
            }
        }
    }

    /// Marks the tiles that units have claimed as fighting positions. If the view is limited to one side, only that
    /// side's claims are shown.
    pub fn stations(&mut self, fog: &FogOfWar, game: &Game) {
        for mind in self.minds_in_view(fog, game) {
            let side = mind.me.body.side;
            if let Some(claim) = mind.behaviour.claim()
                && fog.side.is_none_or(|own| own == side)
            {
                self.mark(claim.at, &glyphs::STATION.to_string(), Ink::side(side));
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
