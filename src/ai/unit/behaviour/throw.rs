//! Where to put a grenade or a gadget.

use crate::ai::trace::{Candidate, Reason, Scored};
use crate::ai::unit::Agent;
use crate::ai::unit::facts::Facts;
use crate::ai::unit::memory::Contact;
use crate::grid::{Pos, Tile};
use crate::protocol::Condition;
use crate::rules::Item;

/// A throw must be worth a sure graze, at the least.
const WORTHWHILE: i32 = 150;
/// One who is stunned cannot dodge, so he is worth this many who can.
const STUNNED_WORTH: i32 = 4;
/// A breach must shorten the walk by this much to be worth its noise.
const SHORTCUT: i32 = 16;

impl Facts<'_> {
    fn can_reach(&self, item: Item, at: Pos) -> bool {
        let chart = self.view.chart;
        self.at().within(at, self.view.rules.gadget(item).reach)
            && !chart.tile(at).is_solid()
            && chart.line_clear(self.at(), at)
    }

    /// Whether a grenade at `centre` would catch an ally where he is or where he is going, the thrower included.
    fn endangers_allies(&self, item: Item, centre: Pos) -> bool {
        let (chart, radius) = (self.view.chart, self.view.rules.gadget(item).radius);
        chart.bursts_onto(centre, radius, self.at())
            || self.huddle.any_near(centre, radius + 4, |at| {
                chart.bursts_onto(centre, radius, at)
            })
    }

    /// Whether one of the side's own flashbangs is about to go off on `it`.
    fn flashed(&self, it: &Contact) -> bool {
        self.view.shares()
            && self
                .huddle
                .thrown
                .iter()
                .any(|thrown| thrown.item == Item::Flash && thrown.at.ring(it.seen.at) <= 1)
    }

    /// Each tile worth a grenade, with the harm it should do: to enemies in sight, and at last known positions.
    fn throws(&self, item: Item) -> Vec<(Pos, i32)> {
        let (chart, gadget, now) = (self.view.chart, self.view.rules.gadget(item), self.view.now);
        // One grenade a man is enough, but for a frag on the heels of a flash, which he will be too stunned to dodge.
        let spoken_for = |it: &Contact| {
            self.danger(it.seen.at) > i32::from(item == Item::Frag && self.flashed(it))
        };
        let in_reach =
            |it: &&Contact| self.at().within(it.seen.at, gadget.reach + 1) && !spoken_for(it);
        let targets: Vec<&Contact> = self.threats().filter(in_reach).collect();
        let helpless = |it: &Contact| {
            if it.seen.condition == Condition::Active {
                1
            } else {
                STUNNED_WORTH
            }
        };
        let harm = |centre: Pos, it: &Contact| match centre.ring(it.seen.at) {
            _ if !chart.bursts_onto(centre, gadget.radius, it.seen.at) => 0,
            _ if item == Item::Flash && it.seen.condition != Condition::Active => 0,
            ring => {
                (3 - ring)
                    * it.confidence(now, self.view.rules.numbers.alert.memory_ticks)
                    * helpless(it)
            }
        };
        let mut centres: Vec<Pos> = targets
            .iter()
            .take(3)
            .flat_map(|it| it.seen.at.square(1))
            .collect();
        centres.sort_unstable();
        centres.dedup();
        let scored = centres
            .into_iter()
            .map(|centre| (centre, targets.iter().map(|it| harm(centre, it)).sum()));
        scored
            .filter(|&(centre, harm)| harm >= WORTHWHILE && self.can_reach(item, centre))
            .collect()
    }

    pub fn best_throw(&self, item: Item) -> Option<Pos> {
        let mut throws = self.throws(item);
        throws.sort_by_key(|&(at, harm)| (-harm, -at.distance_squared(self.at())));
        throws
            .into_iter()
            .map(|(at, _)| at)
            .find(|&at| !self.endangers_allies(item, at))
    }

    /// A tile in `it`'s earshot that would draw him away from the squad and its route.
    fn lure(&self, item: Item, it: &Contact) -> Option<Pos> {
        let (chart, gadget) = (self.view.chart, self.view.rules.gadget(item));
        let route = self
            .mind
            .running
            .route
            .iter()
            .flat_map(|route| route.steps.iter().rev().take(12).step_by(3).copied());
        let squad = self.huddle.allies_of(self.mind.body.id).map(|ally| ally.at);
        let keep_from: Vec<Pos> = route.chain(squad).chain([self.at()]).collect();
        let heard = chart
            .flood(it.seen.at, gadget.noise.min(6), |at| {
                !chart.tile(at).is_door()
            })
            .into_iter()
            .map(|(at, _)| at);
        let remoteness = |at: Pos| {
            keep_from
                .iter()
                .map(|from| from.distance(at))
                .min()
                .unwrap_or(0)
                + self.at().distance(at)
        };
        heard
            .filter(|&at| at != it.seen.at && self.can_reach(item, at))
            .max_by_key(|&at| remoteness(at))
    }

    /// A door beside the unit with `it` on the far side, and every ally and the way onward on this one.
    fn door_to_wedge(&self, it: &Contact) -> Option<Pos> {
        let (here, chart) = (self.at(), self.view.chart);
        here.neighbours().into_iter().find(|&door| {
            let beyond = |at: Pos| chart.estimate(door, at) < chart.estimate(here, at);
            let onward = self
                .locate(crate::ai::script::Place::Objective)
                .map(|(at, _)| at);
            let mut ours = self
                .huddle
                .allies_of(self.mind.body.id)
                .map(|ally| ally.at)
                .chain(onward);
            matches!(chart.tile(door), Tile::Door | Tile::OpenDoor)
                && door != it.seen.at
                && beyond(it.seen.at)
                && !ours.any(beyond)
        })
    }

    /// A wall beside the unit whose far side is much nearer the objective.
    fn wall_to_breach(&self) -> Option<Pos> {
        let (here, chart) = (self.at(), self.view.chart);
        let (goal, _) = self.locate(crate::ai::script::Place::Objective)?;
        here.neighbours().into_iter().find(|&wall| {
            let beyond = wall + (wall - here);
            let saves = chart.connected(beyond, goal)
                && chart.estimate(here, goal) - chart.estimate(beyond, goal) >= SHORTCUT;
            saves && matches!(chart.tile(wall), Tile::Wall | Tile::Window)
        })
    }

    /// Open floor `distance` tiles toward `it`, or as near to that as can be reached.
    fn toward(&self, item: Item, it: &Contact, distance: i32) -> Option<Pos> {
        let wanted = self.at() + (it.seen.at - self.at()).scaled_to(distance);
        let open = |&at: &Pos| {
            self.view.chart.tile(at) == Tile::Floor && self.vacant(at) && self.can_reach(item, at)
        };
        wanted
            .square(1)
            .filter(open)
            .min_by_key(|at| at.distance_squared(wanted))
    }
}

impl Agent<'_> {
    pub(in crate::ai::unit) fn choose_throw(
        &mut self,
        item: Item,
        it: Option<&Contact>,
    ) -> Option<Pos> {
        if !self.mind.body.pouch.has(item) {
            return None;
        }
        let facts = Facts::new(self.mind, self.view, self.huddle);
        match item {
            Item::Frag | Item::Flash | Item::Fire => {
                let best = facts.best_throw(item);
                self.trace.note(self.mind.body.id, || {
                    let option = |(at, harm)| Scored {
                        candidate: Candidate::Tile(at),
                        terms: vec![
                            ("harm", harm),
                            (
                                "allies",
                                if facts.endangers_allies(item, at) {
                                    -harm
                                } else {
                                    0
                                },
                            ),
                        ],
                        chosen: best == Some(at),
                    };
                    Reason::Choice(
                        "throw",
                        facts.throws(item).into_iter().map(option).collect(),
                    )
                });
                best
            }
            Item::Pebble | Item::Noisemaker => facts.lure(item, it?),
            Item::Dart => Some(it.filter(|it| it.age(self.view.now) == 0)?.seen.at)
                .filter(|&at| facts.can_reach(item, at)),
            Item::Smoke | Item::Jammer => facts.toward(item, it?, 3),
            Item::Decoy => facts.toward(item, it?, 4),
            Item::Wedge => facts.door_to_wedge(it?),
            Item::Breach => facts.wall_to_breach(),
            Item::Medkit => None,
        }
    }
}
