//! A side's per-tick coordination data: where its units are, and what the units that have already decided intend to do.
//! It is shared without delay, and contains no information about the enemy.

use crate::ai::knowledge::notebook::Notebook;
use crate::ai::knowledge::view::SideView;
use crate::ai::script::System;
use crate::grid::{Buckets, Pos, PosMap, PosSet};
use crate::protocol::{Action, Aim, Body, Chore, Condition, Hazard, Target, UnitId};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cell::OnceCell;

/// A unit considers at most `ALLIES` allies, within `ALLY_RANGE`.
const ALLIES: usize = 6;
const ALLY_RANGE: i32 = 14;
/// `company` counts the allies within this range.
const COMPANY_RANGE: i32 = 8;

/// The intentions that one unit shares with its side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intent {
    /// Its next few steps; `None` if it is going nowhere.
    pub steps: Option<[Pos; 3]>,
    /// The tile that it has chosen to stand on.
    pub claim: Option<Pos>,
    /// The unit that it is about to attack, and the expected damage.
    pub attack: Option<(UnitId, i32)>,
    /// The unit that it is going to help.
    pub patient: Option<UnitId>,
}

/// A standing unit of the side.
struct Member {
    body: Body,
    destination: Pos,
    /// Its next few steps.
    path: [Pos; 3],
    leaving: bool,
    attack: Option<(UnitId, i32)>,
    /// Indexes of the nearest members, computed on first use.
    nearest: OnceCell<Vec<usize>>,
}

/// Lets units, which decide one after another, avoid each other and divide their targets.
pub(crate) struct TeamIntents {
    /// In order of id.
    members: Vec<Member>,
    near: Buckets<usize>,
    occupied: PosMap<usize>,
    claims: PosMap<UnitId>,
    /// Tiles that someone has already chosen to step onto.
    entering: PosSet,
    incoming: FxHashMap<UnitId, i32>,
    /// Units on which an ally has already chosen to use an ability.
    tended: Vec<UnitId>,
    /// Pairs of a helper and the unit that he is on his way to help.
    helpers: Vec<(UnitId, UnitId)>,
    wounded: Vec<Body>,
    pub thrown: Vec<Hazard>,
    /// The side's script variables, including the writes made so far this tick.
    pub notebook: Notebook,
    /// The danger on each tile from the grenades in `thrown`.
    blasts: PosMap<i32>,
}

impl TeamIntents {
    /// Starts with no intents. `bodies` are the side's units, in order of id.
    pub fn new<'b>(bodies: impl Iterator<Item = &'b Body>, side: &SideView) -> Self {
        let mut members = Vec::with_capacity(bodies.size_hint().0);
        let mut wounded = Vec::new();
        // A guard who went down unseen still counts as a nearby ally, but does not occupy a tile.
        let presumed = &side.board.notes.presumed_standing;
        let as_presumed = |id| presumed.iter().find(|it| it.body.id == id && !it.is_found);
        for &body in bodies {
            let body = as_presumed(body.id).map_or(body, |it| it.body);
            if body.standing() {
                members.push(Member {
                    body,
                    destination: body.at,
                    path: [body.at; 3],
                    leaving: false,
                    attack: None,
                    nearest: OnceCell::new(),
                });
            } else if body.condition == Condition::Wounded {
                wounded.push(body);
            }
        }
        let places = members
            .iter()
            .enumerate()
            .map(|(index, member)| (member.body.at, index));
        let mut intents = Self {
            near: places.clone().collect(),
            claims: PosMap::with_capacity_and_hasher(members.len(), FxBuildHasher),
            entering: PosSet::with_capacity_and_hasher(members.len(), FxBuildHasher),
            occupied: places
                .filter(|&(_, index)| as_presumed(members[index].body.id).is_none())
                .collect(),
            members,
            incoming: FxHashMap::default(),
            tended: Vec::new(),
            helpers: Vec::new(),
            wounded,
            thrown: Vec::new(),
            notebook: side.board.notebook.clone(),
            blasts: PosMap::default(),
        };
        for &hazard in &side.board.thrown {
            intents.call_out(hazard, side);
        }
        intents
    }

    fn index(&self, id: UnitId) -> Option<usize> {
        self.members
            .binary_search_by_key(&id, |member| member.body.id)
            .ok()
    }

    fn member(&self, id: UnitId) -> Option<&Member> {
        Some(&self.members[self.index(id)?])
    }

    /// Records where a unit is going and whom it is attacking, replacing its previous intent.
    pub fn declare(&mut self, id: UnitId, intent: Intent, side: &SideView) {
        let Some(index) = self.index(id) else {
            return;
        };
        self.helpers.retain(|&(helper, _)| helper != id);
        if let Some(patient) = intent.patient {
            self.helpers.push((id, patient));
        }
        let member = &mut self.members[index];
        member.path = intent.steps.unwrap_or([member.body.at; 3]);
        if side.doctrine.uses(System::Claims) {
            if self.claims.get(&member.destination) == Some(&id) {
                self.claims.remove(&member.destination);
            }
            member.destination = intent.claim.unwrap_or(member.body.at);
            if intent.claim.is_some() || intent.steps.is_none() {
                self.claims.entry(member.destination).or_insert(id);
            }
        }
        if side.doctrine.uses(System::Focus) {
            if let Some((target, damage)) = member.attack {
                *self.incoming.entry(target).or_default() -= damage;
            }
            if let Some((target, damage)) = intent.attack {
                *self.incoming.entry(target).or_default() += damage;
            }
            member.attack = intent.attack;
        }
    }

    /// Records what a unit has decided, for those who decide after it.
    pub fn announce(&mut self, id: UnitId, intent: Intent, action: Action, side: &SideView) {
        let Some(index) = self.index(id) else {
            return;
        };
        self.declare(id, intent, side);
        let here = self.members[index].body.at;
        match action {
            Action::Step(dir) => self.enter(index, here.step(dir), intent),
            Action::Sprint(first, second) => {
                self.entering.insert(here.step(first));
                self.enter(index, here.step(first).step(second), intent);
            }
            Action::Radio(_) => self.members[index].body.chore = Some((Chore::Radio, 0)),
            Action::Use(_, Target::Unit(unit)) => self.tended.push(unit),
            // A grenade that was wound up has already been announced, at the wind-up.
            Action::Use(..) if matches!(self.members[index].body.aim, Some(Aim::Throw(..))) => {}
            Action::Use(name, Target::Tile(at)) => {
                if let Some(ability) = side.rules.abilities.get(name)
                    && ability.is_dangerous()
                {
                    let due = side.now + 1 + ability.fuse.max(1);
                    self.call_out(
                        Hazard {
                            at,
                            ability: name,
                            due,
                        },
                        side,
                    );
                }
            }
            _ => {}
        }
    }

    fn enter(&mut self, index: usize, end: Pos, intent: Intent) {
        self.entering.insert(end);
        let member = &mut self.members[index];
        member.path[0] = end;
        member.leaving = true;
        if intent.claim.is_none() {
            self.claims.remove(&member.destination);
            member.destination = end;
        }
    }

    fn call_out(&mut self, hazard: Hazard, side: &SideView) {
        self.thrown.push(hazard);
        if !side.shares() {
            return;
        }
        let ability = side.rules.ability(hazard.ability);
        for at in side.chart.burst(hazard.at, ability.radius) {
            let worst = self.blasts.entry(at).or_default();
            *worst = hazard.severity(ability, at).max(*worst);
        }
    }

    /// The danger on a tile from the grenades that allies have announced.
    pub fn blast_at(&self, at: Pos) -> i32 {
        self.blasts.get(&at).copied().unwrap_or(0)
    }

    /// The nearest standing allies, nearest first.
    pub fn allies_of(&self, id: UnitId) -> impl Iterator<Item = &Body> + Clone {
        let nearest: &[usize] = match self.member(id) {
            Some(member) => member
                .nearest
                .get_or_init(|| self.near.nearest(member.body.at, ALLY_RANGE, ALLIES + 1)),
            None => &[],
        };
        let bodies = nearest.iter().map(|&index| &self.members[index].body);
        bodies.filter(move |body| body.id != id)
    }

    /// All standing members, at any distance.
    pub fn everyone(&self) -> impl Iterator<Item = &Body> {
        self.members.iter().map(|member| &member.body)
    }

    /// How many allies are near a unit.
    pub fn company(&self, body: &Body) -> i32 {
        let allies = self.allies_of(body.id);
        allies
            .filter(|ally| body.at.within(ally.at, COMPANY_RANGE))
            .count() as i32
    }

    /// Allies who are down but can be revived.
    pub fn wounded(&self) -> impl Iterator<Item = &Body> {
        self.wounded.iter()
    }

    pub fn occupant(&self, at: Pos) -> Option<&Body> {
        Some(&self.members[*self.occupied.get(&at)?].body)
    }

    /// Whether an ally is on a tile or about to be.
    pub fn taken(&self, at: Pos) -> bool {
        self.occupied.contains_key(&at) || self.entering.contains(&at)
    }

    pub fn next_step(&self, ally: &Body) -> Pos {
        self.member(ally.id)
            .map_or(ally.at, |member| member.path[0])
    }

    /// Whether an ally has already chosen to step off his tile.
    pub fn is_leaving(&self, ally: &Body) -> bool {
        self.member(ally.id).is_some_and(|member| member.leaving)
    }

    pub fn destination(&self, ally: &Body) -> Pos {
        self.member(ally.id)
            .map_or(ally.at, |member| member.destination)
    }

    pub fn claimed_by_other(&self, at: Pos, me: UnitId) -> bool {
        match self.claims.get(&at) {
            Some(&claimant) => claimant != me,
            None => self.occupant(at).is_some_and(|body| body.id != me),
        }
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
        let from_all = self.incoming.get(&target).copied().unwrap_or(0);
        match self.member(me).and_then(|member| member.attack) {
            Some((own_target, damage)) if own_target == target => from_all - damage,
            _ => from_all,
        }
    }

    pub fn is_being_tended(&self, id: UnitId) -> bool {
        self.tended.contains(&id)
    }

    /// Whether a unit other than `me` is on its way to help `patient`.
    pub fn has_a_helper(&self, patient: UnitId, me: UnitId) -> bool {
        let mut helpers = self.helpers.iter();
        helpers.any(|&(helper, helped)| helped == patient && helper != me)
    }
}
