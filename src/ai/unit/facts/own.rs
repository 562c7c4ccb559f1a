//! The `me.*` facts.

use crate::ai::knowledge::{Contact, FAR};
use crate::ai::script::OwnFact;
use crate::ai::script::{Place, Spot};
use crate::ai::unit::behaviour::BehaviourLayer;
use crate::ai::unit::reasoning::{
    Evasion, FirstAid, Flanking, Places, Targeting, ThrowPlanner, UnitContext, crossfire,
};
use crate::grid::Pos;
use crate::protocol::{Aim, Alert, Body, Cause, Chore, Condition};
use crate::rules::{Ability, Effect, Trait};

/// Evaluates the facts about the unit itself.
pub(super) struct OwnFacts<'a> {
    pub context: UnitContext<'a>,
    pub behaviour: &'a BehaviourLayer,
    pub it: Option<&'a Contact>,
}

fn count<T>(things: impl Iterator<Item = T>) -> i32 {
    things.count() as i32
}

impl OwnFacts<'_> {
    pub fn read(&self, fact: OwnFact) -> i32 {
        let context = self.context;
        let UnitContext { me, side, team } = context;
        let body = &me.body;
        let targeting = Targeting(context);
        match fact {
            OwnFact::Health => body.health,
            OwnFact::Wounds => self.wounds(body),
            OwnFact::Rounds => body.rounds,
            OwnFact::Spare => body.spare,
            OwnFact::Magazine => context.kind().gun.map_or(0, |gun| gun.magazine),
            OwnFact::Range => context.kind().range(),
            OwnFact::Melee => context.kind().strike,
            OwnFact::Armed => context.kind().can_fight().into(),
            OwnFact::Grenades => self
                .grenades()
                .map(|grenade| body.pouch.get(grenade.name).max(1) as i32)
                .sum(),
            OwnFact::Sprints => context.sprints() as i32,
            OwnFact::Aggression => me.personality.aggression,
            OwnFact::Caution => me.personality.caution,

            OwnFact::Reloading => body.doing(Chore::Reload).into(),
            OwnFact::Aiming => body.aim.and_then(Aim::target).is_some().into(),
            OwnFact::Hostile => me.is_hostile().into(),
            OwnFact::Searching => (body.alert == Alert::Searching).into(),
            OwnFact::Suspicious => (body.alert == Alert::Suspicious).into(),
            OwnFact::Surprised => me.is_surprised(side).into(),
            OwnFact::HasNews => me.radio.news.is_some().into(),
            OwnFact::Jammed => me.radio.jammed.into(),

            OwnFact::AimedAt => count(context.aimers()),
            OwnFact::Incoming => Evasion(context).incoming_at(body.at),
            OwnFact::CoveringFire => self.has_covering_fire().into(),
            OwnFact::CanDuck => Evasion(context).duck().is_some().into(),
            OwnFact::Exposed => count(
                context
                    .threats()
                    .filter(|it| it.in_line(body.at, context.kind_of(it), side.now)),
            ),
            OwnFact::InDanger => (context.danger(body.at) > 0).into(),
            OwnFact::Watched => context.is_watched(body.at).into(),
            OwnFact::Enemies => count(context.threats()),
            OwnFact::NearestEnemy => context
                .threats()
                .map(|it| it.seen.at.distance(body.at))
                .min()
                .unwrap_or(FAR),

            OwnFact::Shots => count(context.contacts().filter(|it| targeting.damage_to(it) > 0)),
            OwnFact::BestDamage => self.best(|it| targeting.damage_to(it)),
            OwnFact::SureDamage => self.best(|it| crossfire::sure_damage(context, it)),
            OwnFact::CanStrike => context.contacts().any(|it| targeting.can_strike(it)).into(),
            OwnFact::CanOverwatch => self
                .it
                .and_then(|it| targeting.overwatch_tile(it))
                .is_some()
                .into(),
            OwnFact::CanThrow => self.can_throw().into(),

            OwnFact::CanSuppress => context
                .threats()
                .any(|it| targeting.lanes_that_pin(it).next().is_some())
                .into(),
            OwnFact::CanRush => context.contacts().any(|it| targeting.can_rush(it)).into(),
            OwnFact::Pinned => body.pinned.into(),
            OwnFact::InLane => (context.lane_damage(body.at) > 0).into(),
            OwnFact::InCover => self
                .it
                .is_some_and(|it| side.chart.shelters(body.at, it.seen.at))
                .into(),
            OwnFact::Suppressing => body.lane().is_some().into(),
            OwnFact::Reviving => body.doing(Chore::Revive).into(),
            OwnFact::ToFallen => FirstAid(context).nearest_in_time().unwrap_or(FAR),
            OwnFact::ToFlank => self.walk_or_far(self.flank()),
            OwnFact::Allies => team.company(body),
            OwnFact::AlliesWounds => context
                .allies()
                .map(|ally| self.wounds(ally))
                .max()
                .unwrap_or(0),
            OwnFact::AlliesCalling => {
                count(context.allies().filter(|ally| ally.doing(Chore::Radio)))
            }
            OwnFact::AlliesReloading => {
                count(context.allies().filter(|ally| ally.doing(Chore::Reload)))
            }
            OwnFact::AlliesAsleep => {
                let bodies = me.memory.bodies.iter();
                count(bodies.filter(|it| matches!(it.condition, Condition::Asleep(_))))
            }
            OwnFact::OnAJob => me.job().is_some().into(),
            OwnFact::KeepsPost => (me.post.sentry && me.clocks.lead == Some(Cause::Noise)).into(),
            OwnFact::Mending => me.repair_target().is_some().into(),
            OwnFact::CanRestrain => self.restraints_at_hand(),
            OwnFact::Disguised => context.is_taken_for_staff(body.at).into(),
            OwnFact::Leads => context.leads().into(),
            OwnFact::Ahead => self.lead_over_allies(),
            OwnFact::Straggle => self.walk_to_farthest_ally(),

            OwnFact::TicksWithoutShot => side.ticks_since(me.clocks.had_shot_at),
            OwnFact::TicksStill => side.ticks_since(me.clocks.moved_at),
            OwnFact::TicksHeldUp => self.behaviour.navigator.held_up as i32,
            OwnFact::TicksInRut => self.behaviour.navigator.stuck.ticks as i32,

            OwnFact::ToFocus => me.awareness.focus.map_or(0, |at| context.walk_to(at)),
            OwnFact::ToStation => me.assignment.station.map_or(0, |at| context.walk_to(at)),
            OwnFact::ToSquad => self.walk_to_place(Place::Squad),
            OwnFact::ToDoor => self.walk_to_place(Place::Door),
            OwnFact::ToSideDoor => self.walk_to_place(Place::SideDoor),
            OwnFact::Inside => context
                .entry()
                .is_some_and(|entry| entry.contains(body.at))
                .into(),
            OwnFact::Dragging => body.dragging.is_some().into(),
            OwnFact::ToSlot => self.walk_or_far(me.assignment.slot.map(|slot| slot.at)),
            OwnFact::ToLeader => self.walk_or_far(side.leader.map(|leader| leader.at)),
            OwnFact::ToLocker => {
                self.walk_or_far(Places(context).nearest_locker().map(|(_, stand)| stand))
            }
            OwnFact::ToPatient => self.walk_or_far(self.nearest_patient()),
            OwnFact::ToExit => side
                .briefing
                .exits
                .iter()
                .map(|&exit| context.walk_to(exit))
                .min()
                .unwrap_or(FAR),
        }
    }

    fn wounds(&self, body: &Body) -> i32 {
        self.context.side.rules.kind(body.kind).health - body.health
    }

    fn walk_or_far(&self, place: Option<Pos>) -> i32 {
        place.map_or(FAR, |at| self.context.walk_to(at))
    }

    /// The maximum of `measure` over the unit's known enemies, or 0 if there are none.
    fn walk_to_place(&self, place: Place) -> i32 {
        self.walk_or_far(
            Places(self.context)
                .locate(Spot::Named(place), self.it)
                .map(|it| it.at),
        )
    }

    fn best(&self, measure: impl Fn(&Contact) -> i32) -> i32 {
        self.context.contacts().map(measure).max().unwrap_or(0)
    }

    fn grenades(&self) -> impl Iterator<Item = &Ability> {
        self.context
            .usable_abilities()
            .filter(|ability| ability.is_grenade())
    }

    fn can_throw(&self) -> bool {
        let context = self.context;
        self.grenades()
            .any(|ability| ThrowPlanner { context, ability }.has_safe_throw())
    }

    /// Counts the units, among this one and its nearby allies, that can keep a sleeping enemy asleep.
    fn restraints_at_hand(&self) -> i32 {
        const CLOSE_STEPS: i32 = 5;
        let rules = self.context.side.rules;
        let near = self
            .context
            .allies()
            .filter(|ally| self.context.walk_to(ally.at) <= CLOSE_STEPS);
        let has_one = |body: &&Body| {
            body.abilities(rules)
                .any(|it| it.has(Effect::KeepUnder) && body.can_use(it, rules))
        };
        count(near.chain([&self.context.me.body]).filter(has_one))
    }

    fn flank(&self) -> Option<Pos> {
        Flanking::round(self.context, self.it?)?.tile(self.behaviour.flank())
    }

    fn has_covering_fire(&self) -> bool {
        let mut aimers = self.context.aimers().peekable();
        aimers.peek().is_some() && aimers.all(|it| crossfire::is_suppressed(self.context, it))
    }

    /// The nearest ally at half health or less.
    fn nearest_patient(&self) -> Option<Pos> {
        let patient = self
            .context
            .allies()
            .find(|ally| self.wounds(ally) >= ally.health)?;
        Some(patient.at)
    }

    fn walk_to_farthest_ally(&self) -> i32 {
        let UnitContext { side, team, .. } = self.context;
        let mobile = team
            .everyone()
            .filter(|it| !side.rules.kind(it.kind).is(Trait::Inert));
        mobile
            .map(|it| self.context.walk_to(it.at))
            .max()
            .unwrap_or(0)
    }

    /// How many steps closer to its goal this unit is than the second of its two leading allies (or than its only
    /// ally).
    fn lead_over_allies(&self) -> i32 {
        let UnitContext { me, side, .. } = self.context;
        let enemy = self.it.map(|it| it.seen.at);
        let Some(goal) = enemy
            .or(me.assignment.sweep)
            .or(self.behaviour.roam.destination())
        else {
            return 0;
        };
        let mut walks: Vec<i32> = self
            .context
            .allies()
            .map(|ally| side.chart.estimate(ally.at, goal))
            .collect();
        walks.sort_unstable();
        walks.truncate(2);
        walks
            .last()
            .map_or(0, |behind| behind - self.context.walk_to(goal))
    }
}
