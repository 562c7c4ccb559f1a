//! Choosing where to stand, from the weighted sum of the influence maps.

use crate::ai::goal::Claim;
use crate::ai::knowledge::Contact;
use crate::ai::script::node::Address;
use crate::ai::script::{LAYERS, Layer, Positioning};
use crate::ai::trace::{Candidate, Influence, Lasting, Reason, Scored, Trace};
use crate::ai::unit::facts::FactReader;
use crate::ai::unit::reasoning::{Survey, UnitContext};
use crate::grid::Pos;
use crate::rules::{Named, Personality, Trait};
use crate::toolkit::influence::Sample;

/// A chosen position is kept for this many ticks unless the target moves, which spreads the CPU cost over ticks.
const POSITION_KEEP_TICKS: u32 = 4;
/// The score bonus of the tile already chosen, so that units do not dither.
const COMMITMENT: i32 = 8;

/// The inputs for evaluating one `take_position` node.
pub(super) struct PositionChoice<'a> {
    pub facts: FactReader<'a>,
    pub leaf: Address,
    pub positioning: &'a Positioning,
    pub target: Option<&'a Contact>,
    pub ally: Option<Pos>,
}

impl PositionChoice<'_> {
    /// Returns the current claim if it is still valid, and otherwise claims the best tile.
    pub fn decide(&self, trace: &mut Trace) -> Option<Claim> {
        let context = self.facts.context;
        if context.kind().is(Trait::Fixture) {
            return None;
        }
        let old = self
            .facts
            .behaviour
            .claim()
            .filter(|claim| claim.leaf == self.leaf);
        let Some(claim) = old else {
            return self.choose(context.at(), trace);
        };
        let Some(because) = self.reason_to_keep(claim) else {
            return self.choose(claim.at, trace);
        };
        trace.note(context.me.body.id, || Reason::Kept {
            choice: Lasting::Position(self.leaf),
            since: claim.chosen_at,
            because,
        });
        Some(claim)
    }

    fn reason_to_keep(&self, claim: Claim) -> Option<&'static str> {
        let UnitContext { me, side, team } = self.facts.context;
        let target_moved = match (claim.against, self.target) {
            (Some(then), Some(it)) => then.steps_to(it.seen.at) > 1,
            _ => false,
        };
        let because = if side.now < claim.chosen_at + POSITION_KEEP_TICKS && !target_moved {
            "a choice stands for 4 ticks, unless the target moves"
        } else if !side.is_turn_to_replan(me.tie_breaker) {
            "in an army, he waits his turn to think again"
        } else {
            return None;
        };
        let is_still_safe = self.facts.context.danger(claim.at) == 0;
        (is_still_safe && !team.claimed_by_other(claim.at, me.body.id)).then_some(because)
    }

    /// Claims the best tile. `held` is the tile that the unit is on or is moving to.
    fn choose(&self, held: Pos, trace: &mut Trace) -> Option<Claim> {
        let me = self.facts.context.me.body.id;
        let commitment = |at: Pos| if at == held { COMMITMENT } else { 0 };
        let worth =
            |sample: &Sample<LAYERS>| sample.total + self.jitter(sample.at) + commitment(sample.at);
        // When the unit is traced, also compute the maps that have no weight, so that the debugger can show them.
        let samples = self.samples(trace.follows(me));
        // Ties go to the first sample, which is the nearest.
        let best = samples.iter().min_by_key(|sample| -worth(sample))?.at;
        trace.note(me, || {
            let weights = self.weights();
            let mut tiles = Vec::new();
            for sample in &samples {
                let shares = sample.shares(&weights);
                let mut terms: Vec<_> = Layer::names().zip(shares).collect();
                terms.push(("rounding", sample.total - shares.iter().sum::<i32>()));
                terms.push(("jitter", self.jitter(sample.at)));
                terms.push(("commitment", commitment(sample.at)));
                tiles.push(Scored::new(
                    Candidate::Tile(sample.at),
                    terms,
                    sample.at == best,
                ));
            }
            Reason::Influence(Influence {
                node: self.leaf,
                samples,
                weights,
                tiles,
            })
        });
        Some(Claim {
            at: best,
            leaf: self.leaf,
            against: self.target.map(|it| it.seen.at),
            chosen_at: self.facts.context.side.now,
        })
    }

    fn samples(&self, all_maps: bool) -> Vec<Sample<LAYERS>> {
        let context = self.facts.context;
        let survey = Survey {
            context,
            positioning: self.positioning,
            target: self.target,
            ally: self.ally,
            weights: self.weights(),
        };
        let stuck = &self.facts.behaviour.navigator.stuck;
        survey.samples(all_maps, |at| !stuck.avoids(at, context.side.now))
    }

    /// The role's weights, adjusted by the side's tactic, the unit's personality and the network.
    fn weights(&self) -> [i32; LAYERS] {
        let UnitContext { me, side, .. } = self.facts.context;
        let advice = self
            .facts
            .advice()
            .map_or([0; LAYERS], |advice| advice.on_maps());
        let mut weights = self.positioning.weights;
        for &layer in Layer::ALL {
            let weight = &mut weights[layer as usize];
            if self.positioning.by_tactic
                && let Some(tactic) = side.tactic
            {
                *weight += tactic.weights[layer as usize];
            }
            *weight = *weight * leaning(&me.personality, layer) / 100;
            *weight = *weight * (100 + advice[layer as usize]) / 100;
            if side.doctrine.blind_to.contains(&layer) {
                *weight = 0;
            }
        }
        weights
    }

    /// Pseudo-random noise that is constant for a given unit and tile, so that it adds variety without causing
    /// dithering.
    fn jitter(&self, at: Pos) -> i32 {
        let me = self.facts.context.me;
        let tile = (at.x * 7919 + at.y * 104_729) as u32;
        let hash = (me.tie_breaker ^ tile).wrapping_mul(0x9e37_79b1) >> 16;
        (hash % (me.personality.jitter as u32 + 1)) as i32
    }
}

/// A personality's multiplier for an influence map's weight, in percent.
fn leaning(personality: &Personality, layer: Layer) -> i32 {
    match layer {
        Layer::Attack | Layer::Shot | Layer::Angle | Layer::Cutoff | Layer::Trap => {
            personality.aggression
        }
        Layer::KillZone
        | Layer::Threat
        | Layer::Cover
        | Layer::Escape
        | Layer::Pinned
        | Layer::Defend => personality.caution,
        Layer::Walk => personality.sloth,
        Layer::Corner
        | Layer::Range
        | Layer::Crowd
        | Layer::Ally
        | Layer::Support
        | Layer::Station => 100,
    }
}
