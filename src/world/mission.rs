//! Objectives, supplies, and how a game ends.

use super::{Resolver, World};
use crate::grid::Pos;
use crate::protocol::{Body, Event, Find, Mode, Objective, Post, Recruit, Side, Winner};
use crate::rules::{Item, Rules, Trait};

const SUPPLY_ROUNDS: i32 = 3;
const SUPPLY_ITEMS: [Item; 7] = [
    Item::Medkit,
    Item::Dart,
    Item::Smoke,
    Item::Medkit,
    Item::Flash,
    Item::Noisemaker,
    Item::Dart,
];
/// A prisoner this near the operative on the exit leaves with him.
const ESCORT_STEPS: i32 = 4;

impl World {
    pub fn sites(&self) -> impl Iterator<Item = Pos> {
        self.finds
            .iter()
            .filter(|(_, find)| *find == Find::Objective)
            .map(|&(at, _)| at)
    }

    /// A side's standing units, less decoys, prisoners and cameras.
    pub fn fighters<'a>(
        &'a self,
        rules: &'a Rules,
        side: Side,
    ) -> impl Iterator<Item = &'a Body> + Clone {
        self.standing(side)
            .filter(|body| rules.kind(body.kind).can_fight())
    }

    /// Whether `body` stepping onto the exit at `exit` would finish the mission.
    pub fn leaves_by(&self, body: &Body, exit: Pos) -> bool {
        let Some(bearer) = self.mission.bearer.map(|id| self.body(id)) else {
            return false;
        };
        let escorted = self.mission.objective == Objective::Rescue
            && self.grid.estimate(bearer.at, exit) <= ESCORT_STEPS;
        self.mission.exits.contains(&exit) && (bearer.id == body.id || escorted)
    }

    /// Whether an operative would get out, were the squad to leave now by `exit`.
    pub fn gets_out(&self, rules: &Rules, body: &Body, exit: Pos) -> bool {
        let carried = || self.bodies().any(|other| other.dragging == Some(body.id));
        (body.standing() || carried())
            && self.grid.estimate(body.at, exit) <= rules.numbers.body.exit_reach
    }

    fn verdict(&self, rules: &Rules) -> Option<(Winner, &'static str)> {
        let [blue, red] = Side::FIGHTING.map(|side| self.fighters(rules, side).next().is_some());
        let out_of_time = self.tick >= self.time_limit;
        let prisoner_lost = || {
            let prisoner = rules.stock_kind("prisoner");
            self.bodies()
                .any(|body| body.kind == prisoner && body.side == Side::Blue && !body.standing())
        };
        match self.mode {
            Mode::Skirmish => match (blue, red) {
                (true, true) => out_of_time.then_some((Winner::Draw, "time ran out")),
                (true, false) => Some((Winner::Blue, "last side standing")),
                (false, true) => Some((Winner::Red, "last side standing")),
                (false, false) => Some((Winner::Draw, "nobody is left standing")),
            },
            Mode::Mission if !blue => Some((Winner::Red, "the squad is down")),
            Mode::Mission if prisoner_lost() => Some((Winner::Red, "the prisoner is dead")),
            Mode::Mission
                if self
                    .standing(Side::Blue)
                    .any(|body| self.leaves_by(body, body.at)) =>
            {
                Some((Winner::Blue, "out with the objective"))
            }
            Mode::Mission => out_of_time.then_some((Winner::Red, "the exits are sealed")),
        }
    }
}

impl Resolver<'_> {
    pub(super) fn pick_up_finds(&mut self) {
        for (at, find) in self.world.finds.clone() {
            let kind = |body: &Body| self.rules.kind(body.kind);
            let may_take = |body: &&Body| {
                let welcome = kind(body).is(Trait::Infiltrator)
                    || self.world.mode == Mode::Skirmish && find == Find::Supplies;
                // A follower leaves the objective to the leader.
                body.active()
                    && kind(body).can_fight()
                    && welcome
                    && !(body.low && find == Find::Objective)
            };
            let Some(&taker) = self.world.standing_at(at).filter(may_take) else {
                continue;
            };
            // What a crate holds follows from where it is, so reloading a save cannot change it.
            let item = match self.world.mode {
                Mode::Mission => SUPPLY_ITEMS[(at.x * 3 + at.y * 5) as usize % SUPPLY_ITEMS.len()],
                Mode::Skirmish => Item::Medkit,
            };
            self.emit(Event::Take {
                unit: taker.id,
                find,
                at,
                item: (find == Find::Supplies).then_some(item),
            });
            match find {
                Find::Supplies => {
                    self.emit(Event::Load {
                        unit: taker.id,
                        rounds: taker.rounds,
                        spare: taker.spare + SUPPLY_ROUNDS,
                    });
                }
                Find::Objective if self.world.sites().next().is_none() => {
                    self.complete_objective(&taker)
                }
                _ => {}
            }
        }
    }

    fn complete_objective(&mut self, taker: &Body) {
        let mut bearer = taker.id;
        if self.world.mission.objective == Objective::Rescue {
            let tiles = self.world.grid.flood(taker.at, 8, |_| true).into_iter();
            if let Some(at) = tiles
                .map(|(at, _)| at)
                .find(|&at| self.world.standing_at(at).is_none())
            {
                bearer = self.world.next_id();
                let body = Body::new(
                    bearer,
                    Side::Blue,
                    self.rules.stock_kind("prisoner"),
                    at,
                    self.rules,
                );
                self.spawn(Recruit {
                    body,
                    name: "Prisoner".into(),
                    personality: "".into(),
                    post: Post::default(),
                });
            }
        }
        self.emit(Event::Bearer { unit: Some(bearer) });
    }

    pub fn judge(&mut self) {
        if let Some((winner, reason)) = self.world.verdict(self.rules) {
            self.emit(Event::Outcome {
                winner,
                reason: reason.into(),
            });
        }
    }
}
