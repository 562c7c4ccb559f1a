//! A side's bookkeeping for one tick: where its units are, and what those who have already decided mean to do.
//! It is instant, and carries no news of the enemy.

use super::View;
use crate::ai::script::System;
use crate::ai::unit::Mind;
use crate::grid::{Buckets, Pos, PosMap, PosSet};
use crate::protocol::{Action, Aim, Body, Chore, Command, Condition, Hazard, UnitId};
use crate::rules::Name;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

/// A unit keeps this many allies in mind, within this range.
const ALLIES: usize = 6;
const ALLY_RANGE: i32 = 14;
/// Allies this near are company.
const COMPANY_RANGE: i32 = 8;
/// Two units this near do not say the same thing in one tick.
const EARSHOT: i32 = 12;

struct Member {
    body: Body,
    destination: Pos,
    /// Its next few steps.
    path: [Pos; 3],
    leaving: bool,
    /// The damage that it is about to do, and to whom.
    shot: Option<(UnitId, i32)>,
    nearest: OnceCell<Vec<usize>>,
}

pub(crate) struct Huddle {
    members: Vec<Member>,
    near: Buckets<usize>,
    occupied: PosMap<usize>,
    claims: PosMap<UnitId>,
    /// Tiles that someone has already chosen to step onto.
    entering: PosSet,
    incoming: FxHashMap<UnitId, i32>,
    patients: Vec<UnitId>,
    said: Vec<(Name, Pos)>,
    wounded: Vec<Body>,
    pub thrown: Vec<Hazard>,
    /// How bad those grenades make each tile.
    blasts: PosMap<i32>,
}

impl Huddle {
    pub fn new(minds: &[Mind], view: &View) -> Self {
        let standing = || minds.iter().filter(|mind| mind.body.standing());
        let places = || {
            standing()
                .enumerate()
                .map(|(index, mind)| (mind.body.at, index))
        };
        let member = |mind: &Mind| {
            let at = mind.body.at;
            Member {
                body: mind.body,
                destination: at,
                path: [at; 3],
                leaving: false,
                shot: None,
                nearest: OnceCell::new(),
            }
        };
        let mut huddle = Self {
            members: standing().map(member).collect(),
            near: places().collect(),
            occupied: places().collect(),
            claims: PosMap::default(),
            entering: PosSet::default(),
            incoming: FxHashMap::default(),
            patients: Vec::new(),
            said: Vec::new(),
            wounded: minds
                .iter()
                .map(|mind| mind.body)
                .filter(|body| body.condition == Condition::Wounded)
                .collect(),
            thrown: Vec::new(),
            blasts: PosMap::default(),
        };
        view.board
            .thrown
            .iter()
            .for_each(|&hazard| huddle.call_out(hazard, view));
        for (index, mind) in standing().enumerate() {
            let target = if let Some(Aim::Shot(target)) = mind.body.aim {
                Some(target)
            } else {
                None
            };
            huddle.note_intent(index, mind, target, view);
        }
        huddle
    }

    fn index(&self, id: UnitId) -> Option<usize> {
        self.members
            .binary_search_by_key(&id, |member| member.body.id)
            .ok()
    }

    fn note_intent(&mut self, index: usize, mind: &Mind, target: Option<UnitId>, view: &View) {
        let (member, at) = (&mut self.members[index], mind.body.at);
        let route = mind
            .running
            .route
            .as_ref()
            .filter(|_| mind.running.heading.is_some());
        let mut steps = route
            .into_iter()
            .flat_map(|route| route.steps.iter().rev().copied())
            .filter(|&step| step != at);
        member.path = std::array::from_fn(|_| steps.next().unwrap_or(at));
        if view.doctrine.uses(System::Claims) {
            if self.claims.get(&member.destination) == Some(&mind.body.id) {
                self.claims.remove(&member.destination);
            }
            member.destination = mind.running.spot.map_or(at, |spot| spot.at);
            if mind.running.spot.is_some() || route.is_none() {
                self.claims
                    .entry(member.destination)
                    .or_insert(mind.body.id);
            }
        }
        if view.doctrine.uses(System::Focus) {
            let damage = |it: &crate::ai::unit::memory::Contact| {
                view.rules
                    .kind(mind.body.kind)
                    .shot_damage(view.chart, at, it.seen.at)
            };
            let shot = target
                .and_then(|id| mind.memory.contact(id))
                .map(|it| (it.seen.id, damage(it)));
            let old =
                std::mem::replace(&mut member.shot, shot).map(|(target, damage)| (target, -damage));
            old.into_iter()
                .chain(shot)
                .for_each(|(target, damage)| *self.incoming.entry(target).or_default() += damage);
        }
    }

    /// Records what a unit has decided, for those who decide after it.
    pub fn announce(&mut self, mind: &Mind, command: Command, view: &View) {
        let Some(index) = self.index(mind.body.id) else {
            return;
        };
        let at = mind.body.at;
        let target = if let Action::Shoot(target) = command.action {
            Some(target)
        } else {
            None
        };
        self.note_intent(index, mind, target, view);
        match command.action {
            Action::Step(dir) => self.enter(index, &[at.step(dir)], mind),
            Action::Sprint(first, second) => {
                self.enter(index, &[at.step(first), at.step(first).step(second)], mind)
            }
            Action::Heal(patient) => self.patients.push(patient),
            Action::Radio(_) => self.members[index].body.chore = Some((Chore::Radio, 0)),
            Action::Throw(item, at) if item.is_dangerous() => {
                self.call_out(
                    Hazard {
                        at,
                        item,
                        due: view.now + 1 + view.rules.gadget(item).fuse,
                    },
                    view,
                );
            }
            _ => {}
        }
    }

    fn call_out(&mut self, hazard: Hazard, view: &View) {
        self.thrown.push(hazard);
        for at in view
            .chart
            .burst(hazard.at, view.rules.gadget(hazard.item).radius)
            .filter(|_| view.shares())
        {
            let worst = self.blasts.entry(at).or_default();
            *worst = hazard.severity(at).max(*worst);
        }
    }

    /// How bad a tile is, from the grenades that allies have called out.
    pub fn blast_at(&self, at: Pos) -> i32 {
        self.blasts.get(&at).copied().unwrap_or(0)
    }

    fn enter(&mut self, index: usize, tiles: &[Pos], mind: &Mind) {
        self.entering.extend(tiles);
        let (member, end) = (&mut self.members[index], tiles[tiles.len() - 1]);
        (member.path[0], member.leaving) = (end, true);
        if mind.running.spot.is_none() {
            self.claims.remove(&member.destination);
            member.destination = end;
        }
    }

    /// The nearest standing allies, nearest first.
    pub fn allies_of(&self, id: UnitId) -> impl Iterator<Item = &Body> + Clone {
        let nearest = self.index(id).map_or(&[][..], |index| {
            let member = &self.members[index];
            member
                .nearest
                .get_or_init(|| self.near.nearest(member.body.at, ALLY_RANGE, ALLIES + 1))
        });
        nearest
            .iter()
            .map(|&index| &self.members[index].body)
            .filter(move |body| body.id != id)
    }

    /// All who are standing, however far off.
    pub fn everyone(&self) -> impl Iterator<Item = &Body> {
        self.members.iter().map(|member| &member.body)
    }

    pub fn company(&self, id: UnitId) -> i32 {
        let Some(at) = self.index(id).map(|index| self.members[index].body.at) else {
            return 0;
        };
        self.allies_of(id)
            .filter(|ally| at.within(ally.at, COMPANY_RANGE))
            .count() as i32
    }

    /// Allies who are down but can be revived.
    pub fn wounded(&self) -> impl Iterator<Item = &Body> {
        self.wounded.iter()
    }

    pub fn occupant(&self, at: Pos) -> Option<&Body> {
        self.occupied
            .get(&at)
            .map(|&index| &self.members[index].body)
    }

    /// Whether an ally is on a tile or about to be.
    pub fn taken(&self, at: Pos) -> bool {
        self.occupied.contains_key(&at) || self.entering.contains(&at)
    }

    pub fn next_step(&self, ally: &Body) -> Pos {
        self.index(ally.id)
            .map_or(ally.at, |index| self.members[index].path[0])
    }

    /// Whether an ally has already chosen to step off his tile.
    pub fn is_leaving(&self, ally: &Body) -> bool {
        self.index(ally.id)
            .is_some_and(|index| self.members[index].leaving)
    }

    pub fn destination(&self, ally: &Body) -> Pos {
        self.index(ally.id)
            .map_or(ally.at, |index| self.members[index].destination)
    }

    pub fn claimed_by_other(&self, at: Pos, me: UnitId) -> bool {
        let holder = self
            .claims
            .get(&at)
            .copied()
            .or(self.occupant(at).map(|body| body.id));
        holder.is_some_and(|holder| holder != me)
    }

    /// Whether any ally within `range` of `centre` is on, or heading for, a tile that passes `test`.
    pub fn any_near(&self, centre: Pos, range: i32, test: impl Fn(Pos) -> bool) -> bool {
        let mut any = false;
        self.near.visit(centre, range, |at, index| {
            let member = &self.members[index];
            any = any || test(at) || test(member.destination) || member.path.into_iter().any(&test);
        });
        any
    }

    /// The damage that allies other than `me` are about to do to `target`.
    pub fn incoming(&self, target: UnitId, me: UnitId) -> i32 {
        let own = self
            .index(me)
            .and_then(|index| self.members[index].shot)
            .filter(|&(it, _)| it == target);
        self.incoming.get(&target).unwrap_or(&0) - own.map_or(0, |(_, damage)| damage)
    }

    pub fn being_healed(&self, id: UnitId) -> bool {
        self.patients.contains(&id)
    }

    pub fn first_to_say(&mut self, topic: &Name, at: Pos) -> bool {
        let first = !self
            .said
            .iter()
            .any(|(said, there)| said == topic && there.within(at, EARSHOT));
        self.said.extend(first.then(|| (topic.clone(), at)));
        first
    }
}
