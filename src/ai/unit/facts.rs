//! Answers a script's questions from what the unit and its side know.

use super::Mind;
use super::memory::Contact;
use crate::ai::script::{Expr, Fact, Permit};
use crate::ai::squad::{Calling, Huddle, View};
use crate::grid::Pos;
use crate::protocol::{Aim, Alert, Chore, Condition, Order, Sighting};
use crate::rules::{Item, Kind, Trait};

/// The distance to something that is not there.
pub(crate) const FAR: i32 = 99;
/// A contact older than this no longer counts as a present threat.
pub(crate) const THREAT_TICKS: u32 = 8;
const THRONG_STEPS: i32 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub mind: &'a Mind,
    pub view: &'a View<'a>,
    pub huddle: &'a Huddle,
    /// The unit that `it` means: the one picked, or else the tracker's target.
    pub it: Option<&'a Contact>,
}

impl<'a> Facts<'a> {
    pub fn new(mind: &'a Mind, view: &'a View<'a>, huddle: &'a Huddle) -> Self {
        Self {
            mind,
            view,
            huddle,
            it: mind.running.tracker.target(&mind.memory),
        }
    }

    pub fn about(self, it: Option<&'a Contact>) -> Self {
        Self { it, ..self }
    }

    pub fn at(&self) -> Pos {
        self.mind.body.at
    }

    pub fn kind(&self) -> &'a Kind {
        self.view.rules.kind(self.mind.body.kind)
    }

    pub fn kind_of(&self, it: &Contact) -> &'a Kind {
        self.view.rules.kind(it.seen.kind)
    }

    /// The armed enemies that it has recent word of.
    pub fn threats(&self) -> impl Iterator<Item = &'a Contact> + Clone + use<'a> {
        let this = *self;
        self.mind
            .memory
            .contacts
            .iter()
            .filter(move |it| it.age(this.view.now) <= THREAT_TICKS && this.armed(it))
    }

    /// Guards take any intruder for armed: a decoy fools them.
    fn armed(&self, it: &Contact) -> bool {
        self.view.calling == Calling::Sentry || self.kind_of(it).can_fight()
    }

    /// Those whose announced attack on this unit lands this tick.
    pub fn aimers(&self) -> impl Iterator<Item = &'a Contact> + Clone + use<'a> {
        let (now, me) = (self.view.now, self.mind.body.id);
        self.mind
            .memory
            .contacts
            .iter()
            .filter(move |it| it.age(now) == 0 && it.seen.aims_at(me))
    }

    pub fn permitted(&self, permit: Permit) -> bool {
        let exempt = self.view.calling == Calling::Intruder;
        exempt
            || self
                .mind
                .roles
                .iter()
                .any(|held| self.view.playbook.role(held.role).permit == Some(permit))
    }

    /// What a shot at `it` from here would do; 0 with no line.
    pub fn damage_to(&self, it: &Contact) -> i32 {
        let Sighting {
            at,
            facing,
            condition,
            ..
        } = it.seen;
        let shielded =
            condition == Condition::Active && self.kind_of(it).shields_from(at, facing, self.at());
        let in_line = it.in_line(self.at(), self.kind(), self.view.now);
        if in_line && !shielded {
            self.kind().shot_damage(self.view.chart, self.at(), at)
        } else {
            0
        }
    }

    pub fn open_to_takedown(&self, it: &Contact) -> bool {
        let kind = self.kind_of(it);
        let off_guard = it.seen.alert != Alert::Hostile
            || it.seen.condition != Condition::Active
            || !kind.can_fight();
        off_guard
            && !kind.is(Trait::Burly)
            && self.kind().is(Trait::Infiltrator)
            && self.kind().can_fight()
    }

    pub fn holds(&self, condition: &Expr) -> bool {
        self.value(condition) != 0
    }

    pub fn value(&self, expr: &Expr) -> i32 {
        expr.value(&|leaf| match leaf {
            Expr::Fact(fact) => self.fact(*fact),
            Expr::Holds(name) => self
                .mind
                .roles
                .iter()
                .any(|held| self.view.playbook.role(held.role).name == *name)
                .into(),
            Expr::Carries(item) => self.mind.body.carries(*item),
            Expr::Is(wanted, false) => self.kind().is(*wanted).into(),
            Expr::Is(wanted, true) => self
                .it
                .is_some_and(|it| self.kind_of(it).is(*wanted))
                .into(),
            Expr::Ordered(order) => (self.mind.order.name() == *order).into(),
            other => self.view.side_value(other),
        })
    }

    pub fn fact(&self, fact: Fact) -> i32 {
        let (mind, body, view, kind) = (self.mind, &self.mind.body, self.view, self.kind());
        let (running, contacts) = (&mind.running, || mind.memory.contacts.iter());
        let since = |tick: u32| view.now.saturating_sub(tick) as i32;
        let walk_to = |place: Option<Pos>| place.map_or(FAR, |at| view.chart.estimate(body.at, at));
        let allies = || self.huddle.allies_of(body.id);
        match fact {
            Fact::Health => body.health,
            Fact::Wounds => kind.health - body.health,
            Fact::Rounds => body.rounds,
            Fact::Spare => body.spare,
            Fact::Magazine => kind.gun.map_or(0, |gun| gun.magazine),
            Fact::Range => kind.range(),
            Fact::Melee => kind.strike,
            Fact::Grenades => [Item::Frag, Item::Flash, Item::Fire]
                .into_iter()
                .map(|item| body.carries(item))
                .sum(),
            Fact::Reloading => body.doing(Chore::Reload).into(),
            Fact::Aiming => body.aim.and_then(Aim::target).is_some().into(),
            Fact::AimedAt => self.aimers().count() as i32,
            Fact::IncomingOnMe => self.incoming_at(body.at),
            Fact::CoveringFire => (self.aimers().next().is_some()
                && self.aimers().all(|it| self.suppressed(it)))
            .into(),
            Fact::CanDuck => self.duck().is_some().into(),
            Fact::Exposed => self
                .threats()
                .filter(|it| it.in_line(body.at, self.kind_of(it), view.now))
                .count() as i32,
            Fact::InDanger => (self.danger(body.at) > 0).into(),
            Fact::Enemies => self.threats().count() as i32,
            Fact::NearestEnemy => self
                .threats()
                .map(|it| it.seen.at.distance(body.at))
                .min()
                .unwrap_or(FAR),
            Fact::Allies => self.huddle.company(body.id),
            Fact::AlliesWounds => allies()
                .map(|it| view.rules.kind(it.kind).health - it.health)
                .max()
                .unwrap_or(0),
            Fact::AlliesCalling => allies().filter(|it| it.doing(Chore::Radio)).count() as i32,
            Fact::AlliesReloading => allies().filter(|it| it.doing(Chore::Reload)).count() as i32,
            Fact::Shots => contacts().filter(|it| self.damage_to(it) > 0).count() as i32,
            Fact::BestDamage => contacts().map(|it| self.damage_to(it)).max().unwrap_or(0),
            Fact::CanStrike => contacts().any(|it| self.can_strike(it)).into(),
            Fact::CanOverwatch => self
                .it
                .and_then(|it| self.overwatch_tile(it))
                .is_some()
                .into(),
            Fact::CanThrow => body
                .pouch
                .items()
                .any(|item| item.is_grenade() && self.best_throw(item).is_some())
                .into(),
            Fact::TicksWithoutShot => since(running.had_shot_at),
            Fact::TicksStill => since(running.moved_at),
            Fact::TicksHeldUp => running.held_up as i32,
            Fact::TicksInRut => running.rut.ticks as i32,
            Fact::Sprints => body.sprints_left(view.now + 1, view.rules) as i32,
            Fact::SureDamage => contacts().map(|it| self.sure_damage(it)).max().unwrap_or(0),
            Fact::Ahead => self.lead_over_allies(),
            Fact::Hostile => (body.alert == Alert::Hostile).into(),
            Fact::Searching => (body.alert == Alert::Searching).into(),
            Fact::Suspicious => (body.alert == Alert::Suspicious).into(),
            Fact::Surprised => {
                let reacting = since(mind.awareness.since) < mind.personality.reaction as i32;
                (reacting && body.alert == Alert::Hostile && view.calling == Calling::Sentry).into()
            }
            Fact::HasNews => mind.awareness.news.is_some().into(),
            Fact::Jammed => mind.awareness.jammed.into(),
            Fact::Watched => view.cones.contains(&body.at).into(),
            Fact::Leads => view.leader.is_none_or(|leader| leader.id == body.id).into(),
            Fact::ToLeader => walk_to(view.leader.map(|leader| leader.at)),
            Fact::Straggle => {
                let mobile = self
                    .huddle
                    .everyone()
                    .filter(|it| !view.rules.kind(it.kind).is(Trait::Inert));
                mobile.map(|it| walk_to(Some(it.at))).max().unwrap_or(0)
            }
            Fact::ToFocus => mind
                .awareness
                .focus
                .map_or(0, |at| view.chart.estimate(body.at, at)),
            Fact::ToStation => running
                .station
                .map_or(0, |at| view.chart.estimate(body.at, at)),
            Fact::ToLocker => walk_to(self.nearest_locker().map(|(_, stand)| stand)),
            Fact::ToExit => view
                .briefing
                .exits
                .iter()
                .map(|&exit| walk_to(Some(exit)))
                .min()
                .unwrap_or(FAR),
            Fact::ToPatient => walk_to(
                allies()
                    .find(|it| 2 * it.health <= view.rules.kind(it.kind).health)
                    .map(|it| it.at),
            ),
            Fact::Aggression => mind.personality.aggression,
            Fact::Caution => mind.personality.caution,
            Fact::LowAmmo => running.feelings.low_ammo,
            Fact::Hurt => running.feelings.hurt,
            Fact::Outnumbered => running.feelings.outnumbered,
            Fact::Quiet => running.feelings.quiet,
            Fact::Resupply => running.feelings.resupply,
            Fact::FallBack => running.feelings.fall_back,
            Fact::ItDistance | Fact::ItWalk | Fact::ItAge if self.it.is_none() => FAR,
            _ => self
                .it
                .and_then(|it| self.fact_about(it, fact))
                .unwrap_or_else(|| view.side_fact(fact)),
        }
    }

    fn fact_about(&self, it: &Contact, fact: Fact) -> Option<i32> {
        let (me, view, seen) = (&self.mind.body, self.view, &it.seen);
        Some(match fact {
            Fact::ItDistance => me.at.distance(seen.at),
            Fact::ItWalk => view.chart.estimate(me.at, seen.at),
            Fact::ItHealth => seen.health,
            Fact::ItWounds => self.kind_of(it).health - seen.health,
            Fact::ItAge => it.age(view.now) as i32,
            Fact::ItConfidence => it.confidence(view.now, view.rules.numbers.alert.memory_ticks),
            Fact::ItStill => it.tick.saturating_sub(it.moved_at) as i32,
            Fact::ItInLine => it.in_line(me.at, self.kind(), view.now).into(),
            Fact::ItDamage => self.damage_to(it),
            Fact::ItIncoming => self.huddle.incoming(seen.id, me.id),
            Fact::ItAimsAtMe => seen.aims_at(me.id).into(),
            Fact::ItInMySights => me.aims_at(seen.id).into(),
            Fact::ItAiming => seen.aim.is_some().into(),
            Fact::ItCanDuck => (self.steps_to_safety(it) == 1).into(),
            Fact::ItStepsToSafety => self.steps_to_safety(it),
            Fact::ItSureDamage => self.sure_damage(it),
            Fact::ItWinded => seen.winded.into(),
            Fact::ItQuickDraw => self.kind_of(it).gun.is_some_and(|gun| gun.instant).into(),
            Fact::ItInCover => view.chart.covered(seen.at, me.at).into(),
            Fact::ItCovered => self.covering(it).count() as i32,
            Fact::ItThrong => self.allies_before(seen.at),
            Fact::ItLocked => self
                .mind
                .running
                .tracker
                .lock
                .is_some_and(|(target, _)| target == seen.id)
                .into(),
            Fact::ItMarked => {
                let ordered =
                    matches!(self.mind.order, Order::Stalk(id) | Order::Take(id) if id == seen.id);
                (ordered
                    || view.leader.is_some_and(|it| it.id == me.id)
                        && view.goals.quarry == Some(seen.id))
                .into()
            }
            Fact::ItArmed => self.armed(it).into(),
            Fact::ItHostile => (seen.alert == Alert::Hostile).into(),
            Fact::ItAlerted => (!seen.alert.is_at_ease()).into(),
            Fact::ItSeesUs => {
                let sees = |at: Pos| {
                    self.kind_of(it)
                        .makes_out(view.chart, seen.at, seen.facing, seen.alert, at)
                };
                (it.current(view.now)
                    && (sees(me.at) || self.huddle.allies_of(me.id).any(|ally| sees(ally.at))))
                .into()
            }
            Fact::ItReloading => (seen.chore == Some(Chore::Reload)).into(),
            Fact::ItCalling => (seen.chore == Some(Chore::Radio)).into(),
            Fact::ItStunned => matches!(seen.condition, Condition::Stunned(_)).into(),
            Fact::ItDown => (seen.condition == Condition::Wounded).into(),
            Fact::ItAsleep => matches!(seen.condition, Condition::Asleep(_)).into(),
            Fact::ItIsMe => (seen.id == me.id).into(),
            Fact::ItOpenToTakedown => self.open_to_takedown(it).into(),
            _ => return None,
        })
    }

    /// How many roused allies are close to a tile, and nearer to it than this unit is.
    pub fn allies_before(&self, at: Pos) -> i32 {
        let within = self.at().steps_to(at).min(THRONG_STEPS);
        let allies = self.huddle.allies_of(self.mind.body.id);
        allies
            .filter(|ally| ally.alert.is_roused() && ally.at.steps_to(at) < within)
            .count() as i32
    }

    /// How many steps nearer than its two foremost allies this unit is to where it is going.
    fn lead_over_allies(&self) -> i32 {
        let running = &self.mind.running;
        let Some(goal) = self
            .it
            .map(|it| it.seen.at)
            .or(running.sweep)
            .or(running.roam)
        else {
            return 0;
        };
        let walk = |from: Pos| self.view.chart.estimate(from, goal);
        let mut walks: Vec<i32> = self
            .huddle
            .allies_of(self.mind.body.id)
            .map(|ally| walk(ally.at))
            .collect();
        walks.sort_unstable();
        walks
            .iter()
            .take(2)
            .next_back()
            .map_or(0, |behind| behind - walk(self.at()))
    }
}
