//! Choosing where to stand, from the weighted sum of the influence maps in a window round the unit.

use crate::ai::kit::influence::{Sample, sample};
use crate::ai::kit::tree::NodeId;
use crate::ai::script::{LAYERS, Layer, Positioning};
use crate::ai::squad::advice;
use crate::ai::trace::Reason;
use crate::ai::unit::Agent;
use crate::ai::unit::crossfire::Crossfire;
use crate::ai::unit::facts::Facts;
use crate::ai::unit::memory::Contact;
use crate::grid::Pos;
use crate::protocol::Condition;
use crate::rules::Named;
use crate::rules::Trait;
use serde::{Deserialize, Serialize};

/// A choice stands this long unless the target moves, which spreads the thinking over ticks.
const SHELF_LIFE: u32 = 4;
/// What the tile already chosen is worth over an equal one, so that units do not dither.
const COMMITMENT: i32 = 8;
/// The threat maps count the nearest few enemies.
const THREATS: usize = 4;
/// In the press of an army nobody gets far, so a unit looks only this many steps round him.
const ARMY_WINDOW: i32 = 3;

/// A claimed tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub at: Pos,
    leaf: NodeId,
    against: Option<Pos>,
    chosen_at: u32,
    /// When its leaf was last reached.
    pub wanted_at: u32,
}

/// What the maps are measured against.
struct Bearings<'a> {
    facts: Facts<'a>,
    positioning: &'a Positioning,
    target: Option<&'a Contact>,
    /// What the side defends, the target, the chosen ally and the station, each with the walk to it from here.
    goals: [Option<(Pos, i32)>; 4],
    threats: Vec<&'a Contact>,
    /// Where the nearest allies are going, or else where they are.
    allies: Vec<Pos>,
    /// Where the same allies are now.
    present: Vec<Pos>,
    /// A bit for each threat whose gun has to be aimed.
    must_aim: u8,
    crossfire: Option<Crossfire<'a>>,
    /// Whether the unit has the breath to duck two tiles.
    can_sprint: bool,
    /// For each tile of the window and its rim, which threats have a line onto it; filled in as asked.
    exposure: Vec<Option<u8>>,
}

impl Bearings<'_> {
    fn exposure(&mut self, at: Pos) -> u8 {
        let reach = self.positioning.within + 2;
        let Pos { x, y } = at - self.facts.at() + Pos::new(reach, reach);
        *self.exposure[(y * (2 * reach + 1) + x) as usize].get_or_insert_with(|| {
            self.threats
                .iter()
                .enumerate()
                .map(|(bit, it)| u8::from(self.facts.menaces(it, at)) << bit)
                .sum()
        })
    }

    /// How many of the rifles' lines onto a tile would still be on the unit after its best duck from there.
    fn lines_past_ducking(&mut self, at: Pos) -> i32 {
        let (chart, here) = (self.facts.view.chart, self.exposure(at) & self.must_aim);
        let mut fewest = here.count_ones();
        for first in at
            .neighbours()
            .into_iter()
            .filter(|&first| chart.walkable(first))
        {
            let seconds = first
                .neighbours()
                .into_iter()
                .take(if self.can_sprint { 4 } else { 0 });
            for end in seconds
                .filter(|&second| chart.walkable(second))
                .chain([first])
            {
                if fewest > 0 {
                    fewest = fewest.min((here & self.exposure(end)).count_ones());
                }
            }
        }
        fewest as i32
    }

    /// 10 for each step nearer to a goal than the unit is now.
    fn progress(&self, at: Pos, goal: Option<(Pos, i32)>) -> i32 {
        goal.map_or(0, |(goal, walk)| {
            10 * (walk - self.facts.view.chart.estimate(at, goal))
        })
    }

    #[inline(always)]
    fn value(&mut self, layer: Layer, at: Pos, steps: i32) -> i32 {
        let (facts, chart) = (self.facts, self.facts.view.chart);
        let target = self.target.map(|it| it.seen.at);
        match layer {
            Layer::Defend => self.progress(at, self.goals[0]),
            Layer::Attack => self.progress(at, self.goals[1]),
            Layer::Ally => self.progress(at, self.goals[2]),
            Layer::Station => self.progress(at, self.goals[3]),
            Layer::Walk => 10 * steps,
            Layer::Range => target.map_or(0, |it| {
                100 - 20 * (at.distance(it) - self.positioning.ideal_range).abs()
            }),
            // 50 for each point of damage that the enemy could do here.
            Layer::Threat => {
                let exposure = self.exposure(at);
                let harm = |(bit, it): (usize, &&Contact)| match facts.kind_of(it) {
                    _ if it.seen.condition != Condition::Active => 0,
                    kind if exposure >> bit & 1 == 1 => kind.shot_damage(chart, it.seen.at, at),
                    kind => {
                        kind.strike * i32::from(it.seen.at.steps_to(at) <= 3 && kind.gun.is_none())
                    }
                };
                50 * self.threats.iter().enumerate().map(harm).sum::<i32>()
            }
            // Near enough to share a grenade, or standing in a doorway.
            Layer::Crowd => {
                let near: i32 = self
                    .allies
                    .iter()
                    .zip(&self.present)
                    .map(|(to, from)| (100 - 35 * to.ring(at).min(from.ring(at))).max(0))
                    .sum();
                near + 60 * i32::from(chart.tile(at).is_door())
            }
            Layer::Shot => self
                .target
                .filter(|it| facts.could_aim_at(at, it.seen.at))
                .map_or(0, |it| {
                    let shielded = facts
                        .kind_of(it)
                        .shields_from(it.seen.at, it.seen.facing, at);
                    if shielded {
                        0
                    } else {
                        100 - 45 * i32::from(chart.covered(it.seen.at, at))
                    }
                }),
            Layer::Cutoff => self
                .crossfire
                .as_ref()
                .map_or(0, |crossfire| crossfire.cutoff(at)),
            Layer::Trap => match (&self.crossfire, target) {
                (Some(crossfire), Some(it)) if facts.could_aim_at(at, it) => {
                    50 * crossfire.sure_damage(at)
                }
                _ => 0,
            },
            Layer::Pinned => 100 * self.lines_past_ducking(at),
            Layer::Cover => 100 * i32::from(target.is_some_and(|it| chart.covered(at, it))),
            Layer::Support => {
                50 * self
                    .allies
                    .iter()
                    .take(2)
                    .filter(|&&ally| chart.line_clear(at, ally))
                    .count() as i32
            }
            // The share of the lines onto this tile that one step would break. A pistol leaves no time to step.
            Layer::Escape => match self.exposure(at) & self.must_aim {
                0 => 0,
                here => {
                    let steps = at
                        .neighbours()
                        .into_iter()
                        .filter(|&next| chart.walkable(next));
                    let broken = steps
                        .map(|next| (here & !self.exposure(next)).count_ones())
                        .max()
                        .unwrap_or(0);
                    (100 * broken / here.count_ones()) as i32
                }
            },
            // 0 in line with the nearest allies as the target sees them, 50 at right angles, 100 behind him.
            Layer::Angle => target
                .zip(Pos::mean(self.allies.iter().take(2).copied()))
                .map_or(0, |(it, allies)| {
                    50 - 50 * (at - it).dot(allies - it)
                        / (at.distance(it) * allies.distance(it)).max(1)
                }),
        }
    }
}

impl Facts<'_> {
    /// A role's weights, as the side's tactic, the unit's personality and the network bend them.
    fn weights(&self, positioning: &Positioning) -> [i32; LAYERS] {
        let (personality, tactic) = (
            &self.mind.personality,
            self.view.tactic.filter(|_| positioning.by_tactic),
        );
        let advice = advice::on_maps(self);
        std::array::from_fn(|index| {
            let layer = Layer::ALL[index];
            let leaning = match layer {
                _ if self.view.doctrine.blind_to.contains(&layer) => 0,
                Layer::Attack | Layer::Shot | Layer::Angle | Layer::Cutoff | Layer::Trap => {
                    personality.aggression
                }
                Layer::Threat | Layer::Cover | Layer::Escape | Layer::Pinned | Layer::Defend => {
                    personality.caution
                }
                Layer::Walk => personality.sloth,
                _ => 100,
            };
            let weight =
                positioning.weights[index] + tactic.map_or(0, |tactic| tactic.weights[index]);
            weight * leaning / 100 * (100 + advice[index]) / 100
        })
    }

    fn survey(
        &self,
        positioning: &Positioning,
        target: Option<&Contact>,
        ally: Option<Pos>,
        all: bool,
    ) -> Vec<Sample<LAYERS>> {
        let me = &self.mind.body;
        let weights = self.weights(positioning);
        let allies: Vec<Pos> = self
            .huddle
            .allies_of(me.id)
            .take(4)
            .map(|ally| self.huddle.destination(ally))
            .collect();
        let cuts_off =
            all || weights[Layer::Cutoff as usize] != 0 || weights[Layer::Trap as usize] != 0;
        let aims = |(bit, it): (usize, &Contact)| {
            u8::from(self.kind_of(it).gun.is_some_and(|gun| !gun.instant)) << bit
        };
        let (home, ally) = (self.view.briefing.home, ally.or(allies.first().copied()));
        let goals = [
            Some(home),
            target.map(|it| it.seen.at),
            ally,
            self.mind.running.station,
        ];
        let mut bearings = Bearings {
            must_aim: self.threats().take(THREATS).enumerate().map(aims).sum(),
            crossfire: target
                .filter(|_| cuts_off)
                .map(|it| self.crossfire(it, |ally| self.huddle.destination(ally))),
            can_sprint: me.sprints_left(self.view.now + 1, self.view.rules) > 0,
            facts: *self,
            positioning,
            target,
            goals: goals.map(|goal| goal.map(|goal| (goal, self.view.chart.estimate(me.at, goal)))),
            threats: self.threats().take(THREATS).collect(),
            allies,
            present: self
                .huddle
                .allies_of(me.id)
                .take(4)
                .map(|ally| ally.at)
                .collect(),
            exposure: vec![None; (2 * positioning.within as usize + 5).pow(2)],
        };
        let mut window = self.safe_ground(positioning.within.min(if self.view.is_army() {
            ARMY_WINDOW
        } else {
            i32::MAX
        }));
        let clear_of_target =
            |at: Pos| target.is_none_or(|it| at.distance(it.seen.at) >= positioning.keep_off);
        let shunned = |at: Pos| self.mind.running.rut.shuns(at, self.view.now);
        window.retain(|&(at, _)| {
            clear_of_target(at) && !shunned(at) && !self.huddle.claimed_by_other(at, me.id)
        });
        let maps = |at, steps, wanted: &[bool; LAYERS]| {
            std::array::from_fn(|index| {
                if wanted[index] {
                    bearings.value(Layer::ALL[index], at, steps)
                } else {
                    0
                }
            })
        };
        sample(window, &weights, all, maps).collect()
    }

    /// Chance that is the same for a unit and a tile every time, so it adds character without dithering.
    fn jitter(&self, at: Pos) -> i32 {
        let mixed = (self.mind.quirk ^ (at.x * 7919 + at.y * 104_729) as u32)
            .wrapping_mul(0x9e37_79b1)
            >> 16;
        (mixed % (self.mind.personality.jitter as u32 + 1)) as i32
    }
}

impl Agent<'_> {
    pub(in crate::ai::unit) fn choose_position(
        &mut self,
        leaf: NodeId,
        positioning: &Positioning,
        target: Option<&Contact>,
        ally: Option<&Contact>,
    ) -> Option<Pos> {
        if self.kind().is(Trait::Fixture) {
            return None;
        }
        let (facts, me, now) = (
            Facts::new(self.mind, self.view, self.huddle),
            self.mind.body.id,
            self.view.now,
        );
        let (against, ally) = (target.map(|it| it.seen.at), ally.map(|it| it.seen.at));
        let old = self.mind.running.spot.filter(|spot| spot.leaf == leaf);
        let stands = |spot: &Spot| {
            let same_target = spot
                .against
                .zip(against)
                .is_none_or(|(then, now)| then.steps_to(now) <= 1);
            (now < spot.chosen_at + SHELF_LIFE && same_target
                || !self.view.has_time_for(facts.mind))
                && facts.danger(spot.at) == 0
                && !self.huddle.claimed_by_other(spot.at, me)
        };
        let spot = match old.filter(stands) {
            Some(spot) => Spot {
                wanted_at: now,
                ..spot
            },
            None => {
                let held = old.map_or(facts.at(), |spot| spot.at);
                let worth = |it: &Sample<LAYERS>| {
                    it.total + facts.jitter(it.at) + COMMITMENT * i32::from(it.at == held)
                };
                let best = facts
                    .survey(positioning, target, ally, false)
                    .into_iter()
                    .min_by_key(|it| -worth(it))?;
                Spot {
                    at: best.at,
                    leaf,
                    against,
                    chosen_at: now,
                    wanted_at: now,
                }
            }
        };
        self.trace.note(me, || Reason::Influence {
            samples: facts.survey(positioning, target, ally, true),
            weights: facts.weights(positioning),
            chosen: spot.at,
        });
        self.mind.running.spot = Some(spot);
        Some(spot.at)
    }
}
