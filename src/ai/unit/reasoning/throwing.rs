//! Chooses the target tile for a grenade or a gadget.

use crate::ai::knowledge::Contact;
use crate::ai::trace::{Candidate, Scored};
use crate::ai::unit::reasoning::context::UnitContext;
use crate::ai::unit::reasoning::places::Places;
use crate::ai::unit::reasoning::risk::{Risk, RiskMap};
use crate::grid::{Pos, Tile};
use crate::protocol::{Condition, Hazard};
use crate::rules::{Ability, Effect, Targeting, Trait};

/// The minimum score for a throw, equivalent to light damage that is certain to land.
const WORTHWHILE: i32 = 150;
/// The score multiplier for a stunned target, who cannot dodge.
const STUNNED_WORTH: i32 = 4;
/// The score multiplier for a target who is pinned, or who covers tiles where allies have gone down.
const DUG_IN_WORTH: i32 = 2;
/// The bonus for a throw if every escape from its blast is in an ally's line of fire.
const DRIVING_WORTH: i32 = 90;
/// A breach must shorten the walk by this much to be worth its noise.
const SHORTCUT: i32 = 16;
/// The maximum distance between a lure and the guard who is meant to hear it.
const LURE_STEPS: i32 = 6;
const CALL_STEPS: i32 = 10;
/// How many upcoming steps of the route are considered.
const LOOK_AHEAD: usize = 6;
/// How far toward the enemy a screen is placed, and how far a decoy is.
const SCREEN_DISTANCE: i32 = 3;
const DECOY_DISTANCE: i32 = 4;

/// Chooses the tile for an ability from its declared target and effects. No gadget is special-cased by name.
#[derive(Clone, Copy)]
pub(crate) struct ThrowPlanner<'a> {
    pub context: UnitContext<'a>,
    pub ability: &'a Ability,
}

impl ThrowPlanner<'_> {
    /// Chooses the tile. `it` is the selected enemy. `route` is the unit's own route, with the next step last.
    pub fn choose(self, it: Option<&Contact>, route: &[Pos]) -> Option<Pos> {
        match self.ability.target {
            Targeting::Door => self.door_to_wedge(it?),
            Targeting::Wall => self.wall_to_breach(),
            Targeting::Fixture => self.fixture_to_put_out(it, route),
            _ if self.ability.harmful => self.best_blast(),
            _ => match self.ability.effects.first() {
                None | Some(Effect::Rattle | Effect::FakeCall) => self.lure(it?, route),
                Some(Effect::Leap) => self.landing(route),
                Some(Effect::Summon(_)) => self.toward(it?, DECOY_DISTANCE),
                Some(effect) if effect.acts_on_units() => self.at_own_feet(),
                Some(_) => self.toward(it?, SCREEN_DISTANCE),
            },
        }
    }

    fn can_reach(self, at: Pos) -> bool {
        let reaches = self
            .context
            .profile()
            .check_reach(self.ability, at, self.context.side.chart);
        reaches.is_ok() && (self.ability.target != Targeting::Floor || self.context.vacant(at))
    }

    /// Whether a grenade at `centre` would catch an ally where he is or where he is going, the thrower included.
    pub fn endangers_allies(self, centre: Pos) -> bool {
        let side = self.context.side;
        let radius = self.ability.radius;
        let caught = |at: Pos| side.chart.bursts_onto(centre, radius, at);
        // A civilian may have moved since she was seen, so she is given a tile's margin.
        let is_near_a_bystander = side
            .board
            .notes
            .bystanders
            .iter()
            .any(|&(at, _)| side.chart.bursts_onto(centre, radius + 1, at));
        is_near_a_bystander
            || caught(self.context.at())
            || self.context.team.any_near(centre, radius + 4, caught)
    }

    /// Whether another grenade already covers `it`. A damaging grenade may still follow a stun grenade, because he
    /// cannot dodge it.
    fn is_claimed(self, it: &Contact) -> bool {
        let side = self.context.side;
        let will_stun_him = |thrown: &Hazard| {
            side.rules.ability(thrown.ability).has(Effect::Stun) && thrown.at.ring(it.seen.at) <= 1
        };
        let follows_up = self.ability.has(Effect::Damage)
            && side.shares()
            && self.context.team.thrown.iter().any(will_stun_him);
        let allowed = if follows_up { 1 } else { 0 };
        self.context.danger(it.seen.at) > allowed
    }

    /// The score for catching an enemy at the edge of a blast. It is higher if his position is more certain or he
    /// cannot dodge.
    fn worth_of(self, it: &Contact) -> i32 {
        let side = self.context.side;
        let helpless = it.seen.condition != Condition::Active;
        let worth = it.confidence(side.now, side.rules.numbers.alert.memory_ticks);
        if helpless && !self.ability.wounds() {
            0
        } else if helpless {
            worth * STUNNED_WORTH
        } else if it.seen.pinned || self.context.casualties_in_line_of(it) > 0 {
            worth * DUG_IN_WORTH
        } else {
            worth
        }
    }

    /// The score of a blast at `centre` against one target. It is higher the closer he is to the centre.
    fn harm(self, centre: Pos, (it, worth): (&Contact, i32)) -> i32 {
        let chart = self.context.side.chart;
        if !chart.bursts_onto(centre, self.ability.radius, it.seen.at) {
            return 0;
        }
        let nearness = (3 - centre.ring(it.seen.at)).max(1);
        nearness * worth
    }

    /// Returns each tile worth a grenade, with the expected harm to visible enemies and to those at last known
    /// positions.
    fn blasts(self) -> impl Iterator<Item = (Pos, i32)> {
        let reach = self.context.profile().reach(self.ability);
        let in_reach = self
            .context
            .threats()
            .filter(|it| self.context.at().within(it.seen.at, reach + 1));
        let targets: Vec<(&Contact, i32)> = in_reach
            .filter(|it| !self.is_claimed(it))
            .map(|it| (it, self.worth_of(it)))
            .collect();
        let mut centres: Vec<Pos> = targets
            .iter()
            .take(3)
            .flat_map(|(it, _)| it.seen.at.square(if it.clear { 1 } else { 2 }))
            .collect();
        centres.sort_unstable();
        centres.dedup();
        centres.into_iter().filter_map(move |centre| {
            let harm = targets
                .iter()
                .map(|&target| self.harm(centre, target))
                .sum();
            (harm >= WORTHWHILE && self.can_reach(centre)).then_some((centre, harm))
        })
    }

    /// The bonus for a blast that would drive the nearest enemy into allies' lines of fire.
    fn driving(self, centre: Pos) -> i32 {
        const FLIGHT_STEPS: i32 = 3;
        let UnitContext { side, .. } = self.context;
        let threats = self.context.threats();
        let Some(it) = threats.min_by_key(|it| it.seen.at.ring(centre)) else {
            return 0;
        };
        let mut ways_out = side.chart.flood(it.seen.at, FLIGHT_STEPS, |_| true);
        ways_out.retain(|&(at, _)| !side.chart.bursts_onto(centre, self.ability.radius, at));
        let is_under_a_gun = |at: Pos| {
            let mut allies = self.context.allies();
            allies.any(|ally| {
                side.rules
                    .kind(ally.kind)
                    .has_line_of_fire(side.chart, ally.at, at)
            })
        };
        let under_guns = ways_out
            .iter()
            .filter(|&&(at, _)| is_under_a_gun(at))
            .count();
        (DRIVING_WORTH * under_guns as i32)
            .checked_div(ways_out.len() as i32)
            .unwrap_or(DRIVING_WORTH)
    }

    pub fn has_safe_throw(self) -> bool {
        self.blasts().any(|(at, _)| !self.endangers_allies(at))
    }

    /// Returns the best-scoring tile that does not endanger allies. Ties go to the farthest tile.
    fn best_blast(self) -> Option<Pos> {
        let blasts = self.blasts().filter(|&(at, _)| !self.endangers_allies(at));
        let worth = |&(at, harm): &(Pos, i32)| {
            (
                harm + self.driving(at),
                at.distance_squared(self.context.at()),
            )
        };
        Some(blasts.max_by_key(worth)?.0)
    }

    /// The tiles that `best_blast` weighs, for the debugger.
    pub fn options(self, chosen: Option<Pos>) -> Vec<Scored> {
        let option = |(at, harm): (Pos, i32)| {
            let driving = self.driving(at);
            let allies = if self.endangers_allies(at) {
                -harm - driving
            } else {
                0
            };
            let terms = vec![("harm", harm), ("driving", driving), ("allies", allies)];
            Scored::new(Candidate::Tile(at), terms, chosen == Some(at))
        };
        self.blasts().map(option).collect()
    }

    /// Returns the unit's own tile for a beneficial area effect, if the unit would benefit from it.
    fn at_own_feet(self) -> Option<Pos> {
        let here = self.context.at();
        let helps = self.context.profile().check_benefit(self.ability).is_ok();
        (helps && self.can_reach(here)).then_some(here)
    }

    /// A tile in `it`'s earshot that would draw him away from the squad and its route.
    fn lure(self, it: &Contact, route: &[Pos]) -> Option<Pos> {
        let side = self.context.side;
        let here = self.context.at();
        let mut keep_from = vec![here];
        keep_from.extend(route.iter().rev().take(12).step_by(3));
        keep_from.extend(self.context.allies().map(|ally| ally.at));
        let remoteness = |at: Pos| {
            let nearest = keep_from.iter().map(|from| from.distance(at)).min();
            nearest.unwrap_or(0) + here.distance(at)
        };
        let earshot = if self.ability.has(Effect::FakeCall) {
            CALL_STEPS
        } else {
            self.ability.noise.min(LURE_STEPS)
        };
        let heard = side
            .chart
            .flood(it.seen.at, earshot, |at| !side.chart.tile(at).is_door());
        let tiles = heard.into_iter().map(|(at, _)| at);
        tiles
            .filter(|&at| at != it.seen.at && self.can_reach(at))
            .max_by_key(|&at| remoteness(at))
    }

    /// Returns the position of `it` if that is a camera, and otherwise a lamp that lights the next stretch of the
    /// route.
    fn fixture_to_put_out(self, it: Option<&Contact>, route: &[Pos]) -> Option<Pos> {
        let UnitContext { side, .. } = self.context;
        if let Some(camera) = it.filter(|it| self.context.kind_of(it).is(Trait::Fixture)) {
            return Some(camera.seen.at)
                .filter(|&at| camera.age(side.now) == 0 && self.can_reach(at));
        }
        let mut ahead = route
            .iter()
            .rev()
            .take(LOOK_AHEAD)
            .filter(|&&at| side.chart.cell(at).lit());
        let mut near = ahead.next()?.square(side.rules.numbers.body.lamp_reach - 1);
        near.find(|&at| side.chart.tile(at) == Tile::Lamp && self.can_reach(at))
    }

    /// Chooses where a leap lands: out of the line of fire of any enemy aiming at the unit, or else beyond an exposed
    /// stretch of its route.
    fn landing(self, route: &[Pos]) -> Option<Pos> {
        let context = self.context;
        if context.aimers().next().is_some() {
            let near = context
                .at()
                .square(context.profile().reach(self.ability))
                .filter(|&at| self.can_reach(at) && context.danger(at) == 0);
            let mut safe =
                near.filter(|&at| !context.aimers().any(|it| context.can_shoot_tile(it, at)));
            return safe.next();
        }
        let risk = RiskMap::new(context);
        let ahead: Vec<Pos> = route
            .iter()
            .rev()
            .copied()
            .filter(|&at| at != context.at())
            .take(LOOK_AHEAD)
            .collect();
        let (skipped, &landing) = ahead
            .iter()
            .enumerate()
            .rfind(|&(_, &at)| self.can_reach(at) && risk.at(at) < Risk::Soon)?;
        let is_worth_it = skipped >= 2
            && ahead[..skipped].iter().any(|&at| {
                risk.at(at) >= Risk::Swept || context.side.chart.tile(at) == Tile::Gravel
            });
        is_worth_it.then_some(landing)
    }

    /// Returns an adjacent door that has `it` on the far side, and all allies and the next objective on the near side.
    fn door_to_wedge(self, it: &Contact) -> Option<Pos> {
        let chart = self.context.side.chart;
        let here = self.context.at();
        here.neighbours().into_iter().find(|&door| {
            let beyond = |at: Pos| chart.estimate(door, at) < chart.estimate(here, at);
            self.can_reach(door)
                && door != it.seen.at
                && beyond(it.seen.at)
                && !self.context.allies().any(|ally| beyond(ally.at))
                && !Places(self.context).next_objective().is_some_and(beyond)
        })
    }

    /// A wall beside the unit whose far side is much nearer the objective.
    fn wall_to_breach(self) -> Option<Pos> {
        let chart = self.context.side.chart;
        let here = self.context.at();
        let goal = Places(self.context).next_objective()?;
        here.neighbours().into_iter().find(|&wall| {
            let beyond = wall + (wall - here);
            self.can_reach(wall)
                && chart.connected(beyond, goal)
                && chart.estimate(here, goal) - chart.estimate(beyond, goal) >= SHORTCUT
        })
    }

    /// Open floor `distance` tiles toward `it`, or as near to that as can be reached.
    fn toward(self, it: &Contact, distance: i32) -> Option<Pos> {
        let here = self.context.at();
        let wanted = here + (it.seen.at - here).scaled_to(distance);
        let is_floor = |at: Pos| self.context.side.chart.tile(at).is_ground();
        let open = wanted
            .square(1)
            .filter(|&at| is_floor(at) && self.context.vacant(at) && self.can_reach(at));
        open.min_by_key(|at| at.distance_squared(wanted))
    }
}
