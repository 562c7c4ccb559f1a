//! Mission objectives, item pickups, and the conditions for winning and losing.

use super::{Resolver, World};
use crate::grid::Pos;
use crate::protocol::{
    Body, Condition, Event, Find, Mode, Objective, Post, Recruit, Side, UnitId, Winner,
};
use crate::rules::{AbilityId, KindId, Rules, Stat, Trait};

/// A prisoner within this many steps of the operative on the exit escapes too.
const ESCORT_STEPS: i32 = 4;
/// A freed prisoner spawns within this many steps of the rescuer.
const CELL_STEPS: i32 = 8;
pub(super) const PRISONER: &str = "prisoner";

impl World {
    /// The exit that the squad will make for, once it has looked where the objective was.
    pub fn covered_exit(&self) -> Option<Pos> {
        self.mission
            .bearer
            .and(self.security.response)
            .map(|it| it.exit)
    }

    pub fn sites(&self) -> impl Iterator<Item = Pos> {
        let objectives = self
            .finds
            .iter()
            .filter(|(_, find)| *find == Find::Objective);
        objectives.map(|&(at, _)| at)
    }

    /// Returns a side's standing units that can fight, which excludes decoys, prisoners and cameras.
    pub fn fighters<'a>(
        &'a self,
        rules: &'a Rules,
        side: Side,
    ) -> impl Iterator<Item = &'a Body> + Clone {
        self.standing(side)
            .filter(|body| rules.kind(body.kind).can_fight())
    }

    /// Whether `body` stepping onto the exit at `exit` would end the mission.
    pub fn leaves_by(&self, body: &Body, exit: Pos) -> bool {
        let leads_the_retreat = |caller: UnitId| caller == body.id || !self.body(caller).standing();
        let gives_up = self.mission.aborted_by.is_some_and(leads_the_retreat)
            && self.mission.exits.contains(&exit);
        gives_up || self.gets_the_objective_out(body, exit)
    }

    fn gets_the_objective_out(&self, body: &Body, exit: Pos) -> bool {
        let Some(bearer) = self.mission.bearer else {
            return false;
        };
        let escorted = self.mission.objective == Objective::Rescue
            && self.grid.estimate(self.body(bearer).at, exit) <= ESCORT_STEPS;
        self.mission.exits.contains(&exit) && (bearer == body.id || escorted)
    }

    /// Whether an operative escaped from the finished mission. If it ended because the prisoner died, every standing
    /// operative escapes.
    pub fn got_away(&self, rules: &Rules, body: &Body) -> bool {
        match self
            .standing(Side::Blue)
            .find(|it| self.leaves_by(it, it.at))
        {
            Some(leaver) => self.gets_out(rules, body, leaver.at),
            None => body.standing() && self.has_lost_the_prisoner(),
        }
    }

    /// Whether the prisoner is down. A prisoner who is only asleep does not count, because he will wake.
    pub fn has_lost_the_prisoner(&self) -> bool {
        let is_down =
            |body: &Body| !body.standing() && !matches!(body.condition, Condition::Asleep(_));
        self.bodies()
            .any(|body| body.side == Side::Blue && is_down(body) && body.kind == PRISONER)
    }

    pub fn exit_reach(&self, rules: &Rules) -> i32 {
        self.crew_stat(rules, Stat::ExitReach, rules.numbers.body.exit_reach)
    }

    /// Whether an operative would escape if the squad left by `exit` now.
    pub fn gets_out(&self, rules: &Rules, body: &Body, exit: Pos) -> bool {
        let can_move =
            body.standing() || self.bodies().any(|other| other.dragging == Some(body.id));
        can_move && self.grid.estimate(body.at, exit) <= self.exit_reach(rules)
    }

    fn has_fighters(&self, rules: &Rules, side: Side) -> bool {
        self.fighters(rules, side).next().is_some()
    }

    fn skirmish_verdict(&self, rules: &Rules) -> Option<(Winner, &'static str)> {
        match (
            self.has_fighters(rules, Side::Blue),
            self.has_fighters(rules, Side::Red),
        ) {
            (true, true) => {
                (self.tick >= self.time_limit).then_some((Winner::Draw, "time ran out"))
            }
            (true, false) => Some((Winner::Blue, "last side standing")),
            (false, true) => Some((Winner::Red, "last side standing")),
            (false, false) => Some((Winner::Draw, "nobody is left standing")),
        }
    }

    fn mission_verdict(&self, rules: &Rules) -> Option<(Winner, &'static str)> {
        let crew = || self.standing(Side::Blue);
        if !self.has_fighters(rules, Side::Blue) {
            Some((Winner::Red, "the crew is down"))
        } else if self.has_lost_the_prisoner() {
            Some((Winner::Red, "the prisoner is dead"))
        } else if crew().any(|body| self.gets_the_objective_out(body, body.at)) {
            Some((Winner::Blue, "out with the objective"))
        } else if crew().any(|body| self.leaves_by(body, body.at)) {
            Some((Winner::Red, "the crew called it off"))
        } else if self.tick >= self.time_limit {
            Some((Winner::Red, "the exits are sealed"))
        } else {
            None
        }
    }
}

impl Resolver<'_> {
    pub(super) fn pick_up_finds(&mut self) {
        for (at, find) in self.world.finds.clone() {
            if let Some(&taker) = self.world.standing_at(at)
                && self.may_take(&taker, find)
            {
                self.take(&taker, find);
            }
        }
    }

    fn may_take(&self, body: &Body, find: Find) -> bool {
        let kind = self.rules.kind(body.kind);
        let open_to_all = self.world.mode == Mode::Skirmish && find == Find::Supplies;
        // A follower leaves the objective to the leader.
        let defers = body.low && find == Find::Objective;
        body.active() && kind.can_fight() && (kind.is(Trait::Infiltrator) || open_to_all) && !defers
    }

    fn take(&mut self, taker: &Body, find: Find) {
        let mut gadget = None;
        if find == Find::Supplies {
            gadget = self
                .gadget_in_crate(taker.at)
                .filter(|&gadget| taker.pouch.has_room_for(gadget));
        }
        self.emit(Event::Take {
            unit: taker.id,
            find,
            at: taker.at,
            ability: gadget,
            count: gadget.map_or(0, |gadget| taker.pouch.get(gadget) + 1),
        });
        match find {
            Find::Supplies => self.emit(Event::Load {
                unit: taker.id,
                rounds: taker.rounds,
                spare: taker.spare + self.rules.numbers.supplies.rounds,
            }),
            Find::Objective
                if self.world.sites().next().is_none() && self.world.mission.quarry.is_none() =>
            {
                self.complete_objective(taker)
            }
            Find::Objective | Find::Loot => {}
        }
    }

    /// Picks a crate's gadget from its position, so that reloading a save cannot change the contents.
    fn gadget_in_crate(&self, at: Pos) -> Option<AbilityId> {
        let supplies = &self.rules.numbers.supplies;
        let gadgets = match self.world.mode {
            Mode::Mission => &supplies.mission,
            Mode::Skirmish => &supplies.skirmish,
        };
        let index = ((at.x * 3 + at.y * 5) as usize).checked_rem(gadgets.len())?;
        Some(gadgets[index])
    }

    fn complete_objective(&mut self, taker: &Body) {
        let mut bearer = taker.id;
        if self.world.mission.objective == Objective::Rescue
            && let Some(at) = self.free_tile_near(taker.at, CELL_STEPS)
        {
            bearer = self.world.next_id();
            self.spawn(Recruit {
                body: Body::new(bearer, Side::Blue, KindId::new(PRISONER), at, self.rules),
                name: self
                    .world
                    .site
                    .prisoner
                    .clone()
                    .unwrap_or("Prisoner".into()),
                personality: "".into(),
                post: Post::default(),
            });
        }
        self.emit(Event::Bearer { unit: Some(bearer) });
    }

    pub fn judge(&mut self) {
        let verdict = match self.world.mode {
            Mode::Skirmish => self.world.skirmish_verdict(self.rules),
            Mode::Mission => self.world.mission_verdict(self.rules),
        };
        if let Some((winner, reason)) = verdict {
            self.emit(Event::Outcome {
                winner,
                reason: reason.into(),
            });
        }
    }
}
