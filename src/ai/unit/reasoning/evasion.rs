//! Evading aimed attacks, blasts and fire.

use crate::ai::knowledge::Contact;
use crate::ai::unit::reasoning::context::UnitContext;
use crate::grid::Pos;
use crate::mechanics::Profile;
use crate::protocol::{Aim, Condition};

/// The search radius for safe tiles, and the maximum number of them considered.
const FLIGHT_STEPS: i32 = 5;
const SAFE_TILES: usize = 12;
/// The result of `steps_to_safety` for a target who cannot leave the line of fire.
const NO_WAY_OUT: i32 = 3;

/// A move of one tile, or a sprint of two.
#[derive(Clone, Copy)]
pub(crate) struct Dash {
    pub first: Pos,
    pub second: Option<Pos>,
}

impl Dash {
    pub fn step(to: Pos) -> Self {
        Self {
            first: to,
            second: None,
        }
    }

    pub fn end(self) -> Pos {
        self.second.unwrap_or(self.first)
    }

    pub fn is_sprint(self) -> bool {
        self.second.is_some()
    }
}

/// Finds evasive moves for one unit, and predicts those of its enemies.
#[derive(Clone, Copy)]
pub(crate) struct Evasion<'a>(pub UnitContext<'a>);

impl Evasion<'_> {
    /// The damage that the attacks now announced on this unit would do if it stood at `at`.
    pub fn incoming_at(self, at: Pos) -> i32 {
        let context = self.0;
        let me = context.profile().moved_to(at);
        context
            .aimers()
            .map(|it| self.announced_damage(it, &me))
            .sum()
    }

    /// What one enemy's announced attack would do.
    fn announced_damage(self, it: &Contact, me: &Profile) -> i32 {
        let side = self.0.side;
        let attacker = self.0.profile_of(it);
        // A unit with no stamina cannot duck a shot, so the shot is resolved at its current tile.
        let is_too_slow =
            self.0.sprints() == 0 && matches!(it.seen.aim, Some(Aim::Shot(_) | Aim::Ability(..)));
        let me = &if is_too_slow { self.0.profile() } else { *me };
        match it.seen.aim {
            Some(Aim::Rush(_)) if attacker.at.steps_to(me.at) <= Aim::RUSH_STEPS + 1 => {
                attacker.strike_damage(me)
            }
            Some(Aim::Strike(_)) if attacker.at.steps_to(me.at) <= Aim::LUNGE_STEPS => {
                attacker.strike_damage(me)
            }
            Some(Aim::Shot(_)) if self.0.can_shoot_tile(it, me.at) => {
                attacker.shot_damage(me, side.chart)
            }
            Some(Aim::Ability(name, _)) => {
                let ability = side.rules.ability(name);
                match attacker.check_reach(ability, me.at, side.chart) {
                    // An ability that does no damage is still worth ducking.
                    Ok(()) => attacker
                        .ability_damage(ability, me.at, me, side.chart)
                        .max(1),
                    Err(_) => 0,
                }
            }
            Some(Aim::Strike(_) | Aim::Rush(_) | Aim::Shot(_)) => 0,
            Some(Aim::Ground(_) | Aim::Lane(_) | Aim::Throw(..)) | None => 0,
        }
    }

    /// Returns every move available this tick. Sprints are included only if `sprinting` is set and the unit has
    /// stamina.
    pub fn dashes(self, sprinting: bool) -> Vec<Dash> {
        let context = self.0;
        let here = context.at();
        let can_sprint = sprinting && context.sprints() > 0;
        let mut firsts = here.neighbours();
        firsts.rotate_left(context.me.tie_breaker as usize % 4);
        let mut dashes = Vec::with_capacity(16);
        for first in firsts.into_iter().filter(|&at| context.vacant(at)) {
            dashes.push(Dash::step(first));
            for second in first.neighbours() {
                if can_sprint && second != here && context.vacant(second) {
                    dashes.push(Dash {
                        first,
                        second: Some(second),
                    });
                }
            }
        }
        dashes
    }

    /// Returns the move that best evades the attacks aimed at this unit, if it at least halves the harm and the unit
    /// would survive.
    pub fn duck(self) -> Option<Dash> {
        let context = self.0;
        let harm_here = self.incoming_at(context.at());
        if harm_here == 0 {
            return None;
        }
        let harm = |dash: &Dash| {
            let end = dash.end();
            self.incoming_at(end) + context.danger(end) + context.lane_cost(end)
        };
        let cost = |dash: &Dash| (harm(dash), dash.is_sprint(), context.exposure(dash.end()));
        let best = self.dashes(true).into_iter().min_by_key(cost)?;
        let harm_there = harm(&best);
        let worth_it = 2 * harm_there <= harm_here && harm_there < context.me.body.health;
        worth_it.then_some(best)
    }

    /// The steps that would take `it` out of this unit's line of fire: 1, 2 for a sprint, or 3 if he cannot get out.
    pub fn steps_to_safety(self, it: &Contact) -> i32 {
        if it.seen.condition != Condition::Active || it.seen.winded {
            return NO_WAY_OUT;
        }
        let chart = self.0.side.chart;
        let kind = self.0.kind();
        let from = it.seen.at;
        let hides = |at: Pos| chart.walkable(at) && !kind.has_line_of_fire(chart, self.0.at(), at);
        let firsts = from
            .neighbours()
            .into_iter()
            .filter(|&at| chart.walkable(at));
        if firsts.clone().any(hides) {
            return 1;
        }
        let mut seconds = firsts.flat_map(Pos::neighbours);
        if seconds.any(|at| at != from && hides(at)) {
            return 2;
        }
        NO_WAY_OUT
    }

    /// The first move toward the nearest safe ground, or failing that, toward the least harm.
    pub fn way_out_of_danger(self) -> Option<Dash> {
        let context = self.0;
        let chart = context.side.chart;
        let ground = chart.flood(context.at(), FLIGHT_STEPS, |at| context.vacant(at));
        let tiles = ground.into_iter().map(|(at, _)| at);
        let safe: Vec<Pos> = tiles
            .filter(|&at| context.danger(at) == 0)
            .take(SAFE_TILES)
            .collect();
        let peril = |at: Pos| {
            let to_safety = safe.iter().map(|&refuge| chart.estimate(at, refuge)).min();
            (to_safety.unwrap_or(0), context.danger(at))
        };
        let cost = |dash: &Dash| {
            (
                peril(dash.end()),
                context.lane_damage(dash.end()),
                dash.is_sprint(),
                context.exposure(dash.end()),
            )
        };
        let best = self.dashes(true).into_iter().min_by_key(cost)?;
        (peril(best.end()) < peril(context.at())).then_some(best)
    }
}
