//! The influence maps, measured in a window round one unit. `docs/vocabulary.md` gives the scale of each.

use crate::ai::knowledge::Contact;
use crate::ai::script::{LAYERS, Layer, Positioning};
use crate::ai::unit::reasoning::context::UnitContext;
use crate::ai::unit::reasoning::crossfire::Crossfire;
use crate::ai::unit::reasoning::targeting::Targeting;
use crate::grid::Pos;
use crate::protocol::Condition;
use crate::rules::Named;
use crate::toolkit::influence::Sample;

/// The maps count the nearest few enemies and allies.
const THREATS: usize = 4;
const ALLIES: usize = 4;
/// In a crowded army units cannot move far, so the window is limited to this many steps.
const ARMY_WINDOW: i32 = 3;
/// The margin around the window: a duck from its edge can end this far outside it.
const RIM: i32 = 2;
/// An enemy with only a melee attack threatens the tiles within this many steps.
const CHARGE_STEPS: i32 = 3;

/// The map values of a fully met condition, of one step, and of one point of damage.
const FULL: i32 = 100;
const COST_PER_STEP: i32 = 10;
const COST_PER_WOUND: i32 = 50;

/// A bit set with one bit per threat.
type Lines = u8;

/// One query of the influence maps: its subject, and the weight of each map.
#[derive(Clone, Copy)]
pub(crate) struct Survey<'a> {
    pub context: UnitContext<'a>,
    pub positioning: &'a Positioning,
    pub target: Option<&'a Contact>,
    /// The ally that has been picked.
    pub ally: Option<Pos>,
    pub weights: [i32; LAYERS],
}

impl Survey<'_> {
    /// Scores each allowed tile for which `usable` holds. A map with no weight is left at 0, unless `all` asks for it.
    pub fn samples(&self, all: bool, usable: impl Fn(Pos) -> bool) -> Vec<Sample<LAYERS>> {
        let UnitContext { me, side, team } = self.context;
        let wanted = self.weights.map(|weight| all || weight != 0);
        let mut maps = InfluenceMaps::new(self, &wanted);
        let mut within = self.positioning.within;
        if side.is_army() {
            within = within.min(ARMY_WINDOW);
        }
        let window = self.context.safe_ground(within);
        let mut samples = Vec::with_capacity(window.len());
        for (at, steps) in window {
            let too_near = self
                .target
                .is_some_and(|it| at.distance(it.seen.at) < self.positioning.keep_off);
            if too_near || !usable(at) || team.claimed_by_other(at, me.body.id) {
                continue;
            }
            let mut values = [0; LAYERS];
            for &layer in Layer::ALL {
                if wanted[layer as usize] {
                    values[layer as usize] = maps.value(layer, at, steps);
                }
            }
            samples.push(Sample::weighted(at, values, &self.weights));
        }
        samples
    }
}

/// A position that a map pulls toward, with the unit's walking distance to it.
#[derive(Clone, Copy)]
struct Attractor {
    at: Pos,
    walk: i32,
}

/// Where an ally is, and where he is going.
#[derive(Clone, Copy)]
struct AllyMove {
    from: Pos,
    to: Pos,
}

/// The inputs of the influence maps, computed once for a whole window.
struct InfluenceMaps<'a> {
    context: UnitContext<'a>,
    positioning: &'a Positioning,
    target: Option<&'a Contact>,
    home: Option<Attractor>,
    enemy: Option<Attractor>,
    ally: Option<Attractor>,
    station: Option<Attractor>,
    threats: Vec<&'a Contact>,
    allies: Vec<AllyMove>,
    /// The threats whose guns must be aimed first. A pistol fires at once, and leaves no time to duck.
    rifles: Lines,
    crossfire: Option<Crossfire<'a>>,
    /// The open tiles near the target, each with its `ring` distance from him, nearest first.
    round_the_target: Vec<(Pos, i32)>,
    /// Whether the unit has the stamina to duck.
    can_duck: bool,
    /// For each tile of the window and its margin, the threats with a line of fire to it. Filled in lazily.
    lines: Vec<Option<Lines>>,
}

impl<'a> InfluenceMaps<'a> {
    fn new(survey: &Survey<'a>, wanted: &[bool; LAYERS]) -> Self {
        let context = survey.context;
        let team = context.team;
        let threats: Vec<&Contact> = context.threats().take(THREATS).collect();
        let mut rifles = 0;
        for (bit, it) in threats.iter().enumerate() {
            if context
                .kind_of(it)
                .firepower()
                .is_some_and(|firepower| firepower.aimed)
            {
                rifles |= 1 << bit;
            }
        }
        let mut allies = Vec::with_capacity(ALLIES);
        for ally in context.allies().take(ALLIES) {
            allies.push(AllyMove {
                from: ally.at,
                to: team.destination(ally),
            });
        }
        let needs_crossfire = wanted[Layer::Cutoff as usize] || wanted[Layer::Trap as usize];
        let crossfire = match survey.target {
            Some(it) if needs_crossfire => {
                Some(Crossfire::new(context, it, |ally| team.destination(ally)))
            }
            _ => None,
        };
        let mut round_the_target = Vec::new();
        if let Some(it) = survey.target.filter(|_| wanted[Layer::Corner as usize]) {
            for (at, _) in context.side.chart.flood(it.seen.at, 2, |_| true) {
                round_the_target.push((at, at.ring(it.seen.at)));
            }
            round_the_target.sort_by_key(|&(_, ring)| ring);
        }
        let attractor = |at: Pos| Attractor {
            at,
            walk: context.walk_to(at),
        };
        let width = 2 * (survey.positioning.within + RIM) as usize + 1;
        Self {
            context,
            positioning: survey.positioning,
            target: survey.target,
            home: Some(attractor(context.side.briefing.home)),
            enemy: survey.target.map(|it| attractor(it.seen.at)),
            ally: survey
                .ally
                .or(allies.first().map(|ally| ally.to))
                .map(attractor),
            station: context.me.assignment.station.map(attractor),
            threats,
            allies,
            rifles,
            crossfire,
            round_the_target,
            can_duck: context.sprints() > 0,
            lines: vec![None; width * width],
        }
    }

    #[inline(always)]
    fn value(&mut self, layer: Layer, at: Pos, steps: i32) -> i32 {
        match layer {
            Layer::Defend => self.progress(at, self.home),
            Layer::Attack => self.progress(at, self.enemy),
            Layer::Ally => self.progress(at, self.ally),
            Layer::Station => self.progress(at, self.station),
            Layer::Walk => COST_PER_STEP * steps,
            Layer::Range => self.range(at),
            Layer::Threat => self.threat(at),
            Layer::Crowd => self.crowd(at),
            Layer::Shot => self.shot(at),
            Layer::Cutoff => self
                .crossfire
                .as_ref()
                .map_or(0, |crossfire| crossfire.cutoff(at)),
            Layer::Trap => self.trap(at),
            Layer::Pinned => self.pinned(at),
            Layer::Cover => self.cover(at),
            Layer::Support => self.support(at),
            Layer::Escape => self.escape(at),
            Layer::Angle => self.angle(at),
            Layer::Corner => self.corner(at),
            Layer::KillZone if self.context.is_kill_zone(at) => FULL,
            Layer::KillZone => 0,
        }
    }

    /// The threats with a line of fire to a tile.
    fn lines_onto(&mut self, at: Pos) -> Lines {
        let reach = self.positioning.within + RIM;
        let Pos { x, y } = at - self.context.at() + Pos::new(reach, reach);
        let index = (y * (2 * reach + 1) + x) as usize;
        if let Some(known) = self.lines[index] {
            return known;
        }
        let mut lines = 0;
        for (bit, it) in self.threats.iter().enumerate() {
            if self.context.can_shoot_tile(it, at) {
                lines |= 1 << bit;
            }
        }
        self.lines[index] = Some(lines);
        lines
    }

    /// How much nearer to an attractor a tile is than the unit is now.
    fn progress(&self, at: Pos, attractor: Option<Attractor>) -> i32 {
        let chart = self.context.side.chart;
        attractor.map_or(0, |to| {
            COST_PER_STEP * (to.walk - chart.estimate(at, to.at))
        })
    }

    fn range(&self, at: Pos) -> i32 {
        const COST_PER_TILE_AWAY: i32 = 20;
        let Some(it) = self.target else {
            return 0;
        };
        FULL - COST_PER_TILE_AWAY * (at.distance(it.seen.at) - self.positioning.ideal_range).abs()
    }

    /// The damage that the enemy could do here.
    fn threat(&mut self, at: Pos) -> i32 {
        let lines = self.lines_onto(at);
        let mut damage = 0;
        for (bit, it) in self.threats.iter().enumerate() {
            if it.seen.condition != Condition::Active {
                continue;
            }
            let kind = self.context.kind_of(it);
            if lines & (1 << bit) != 0 {
                damage += kind.plain_damage(self.context.side.chart, it.seen.at, at);
            } else if kind.firepower().is_none() && it.seen.at.steps_to(at) <= CHARGE_STEPS {
                damage += kind.strike;
            }
        }
        COST_PER_WOUND * (damage + self.context.lane_damage(at))
    }

    /// Scores crowding: being close enough to an ally for one grenade to hit both, or standing in a doorway.
    fn crowd(&self, at: Pos) -> i32 {
        const COST_PER_RING_AWAY: i32 = 35;
        const DOORWAY: i32 = 60;
        let mut crowd = 0;
        for ally in &self.allies {
            let rings = ally.to.ring(at).min(ally.from.ring(at));
            crowd += (FULL - COST_PER_RING_AWAY * rings).max(0);
        }
        if self.context.side.chart.tile(at).is_door() {
            crowd += DOORWAY;
        }
        crowd
    }

    /// Scores the line of fire from a tile to the target. A shot across cover scores less.
    fn shot(&self, at: Pos) -> i32 {
        const ACROSS_COVER: i32 = 55;
        let Some(it) = self.target else {
            return 0;
        };
        let seen = &it.seen;
        if !Targeting(self.context).could_aim_at(at, seen.at) || self.is_shielded_from(it, at) {
            return 0;
        }
        if self.context.side.chart.shelters(seen.at, at) {
            ACROSS_COVER
        } else {
            FULL
        }
    }

    /// Scores a clear line to the target's tile or the tiles near it, which allows suppressing fire or a grenade throw.
    fn corner(&self, at: Pos) -> i32 {
        const REACH: i32 = 7;
        let chart = self.context.side.chart;
        let is_in_line =
            |(tile, _): &&(Pos, i32)| at.within(*tile, REACH) && chart.line_clear(at, *tile);
        match self.round_the_target.iter().find(is_in_line) {
            Some(&(_, rings)) if rings <= 1 => FULL,
            Some(_) => FULL / 2,
            None => 0,
        }
    }

    /// Whether the target's shield blocks shots from `at`. A stun is ignored, because it will have ended before the
    /// unit gets there.
    fn is_shielded_from(&self, it: &Contact, at: Pos) -> bool {
        let mut target = self.context.profile_of(it);
        target.condition = Condition::Active;
        target.shields_from(at) && !self.context.profile().pierces()
    }

    /// The damage that a shot from here adds to what the target cannot duck.
    fn trap(&self, at: Pos) -> i32 {
        match (&self.crossfire, self.target) {
            (Some(crossfire), Some(it)) if Targeting(self.context).could_aim_at(at, it.seen.at) => {
                COST_PER_WOUND * crossfire.sure_damage(at)
            }
            _ => 0,
        }
    }

    /// Scores the number of rifles that would still have a line of fire to the unit after its best duck from a tile.
    fn pinned(&mut self, at: Pos) -> i32 {
        let chart = self.context.side.chart;
        let lines = self.lines_onto(at) & self.rifles;
        let mut fewest = lines.count_ones();
        for first in at.neighbours() {
            if fewest == 0 || !self.can_duck || !chart.walkable(first) {
                continue;
            }
            fewest = fewest.min((lines & self.lines_onto(first)).count_ones());
            for second in first.neighbours() {
                if fewest > 0 && chart.walkable(second) {
                    fewest = fewest.min((lines & self.lines_onto(second)).count_ones());
                }
            }
        }
        FULL * fewest as i32
    }

    fn cover(&self, at: Pos) -> i32 {
        match self.target {
            Some(it) if self.context.side.chart.shelters(at, it.seen.at) => FULL,
            _ => 0,
        }
    }

    /// Scores a clear line to the destination of each of the two nearest allies.
    fn support(&self, at: Pos) -> i32 {
        let chart = self.context.side.chart;
        let in_line = self
            .allies
            .iter()
            .take(2)
            .filter(|ally| chart.line_clear(at, ally.to));
        FULL / 2 * in_line.count() as i32
    }

    /// The largest percentage of the rifles' lines of fire to a tile that a single step would break.
    fn escape(&mut self, at: Pos) -> i32 {
        let lines = self.lines_onto(at) & self.rifles;
        if lines == 0 || !self.can_duck {
            return 0;
        }
        let mut most_broken = 0;
        for next in at.neighbours() {
            if self.context.side.chart.walkable(next) {
                most_broken = most_broken.max((lines & !self.lines_onto(next)).count_ones());
            }
        }
        FULL * most_broken as i32 / lines.count_ones() as i32
    }

    /// Scores the angle at the target between a tile and the nearest allies: 0 if in line, half at 90 degrees, and full
    /// if opposite.
    fn angle(&self, at: Pos) -> i32 {
        let allies = Pos::mean(self.allies.iter().take(2).map(|ally| ally.to));
        let (Some(it), Some(allies)) = (self.target, allies) else {
            return 0;
        };
        let target = it.seen.at;
        let lengths = (at.distance(target) * allies.distance(target)).max(1);
        FULL / 2 - FULL / 2 * (at - target).dot(allies - target) / lengths
    }
}
