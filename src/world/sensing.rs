//! Builds each side's senses from the world and the tick's events.

use super::World;
use super::hearing::Sounds;
use super::mission::PRISONER;
use super::site_senses::SiteSenses;
use crate::grid::{Buckets, Cell, Grid, Pos, Tile};
use crate::protocol::{
    Aim, Body, Event, Find, Goals, Hazard, Message, Mode, Senses, Side, Sighting, UnitId,
    UnitSenses,
};
use crate::rules::{AbilityId, Rules, Stat, Trait};
use crate::toolkit::sight::{Cone, Spread};

/// The maximum number of enemies that a unit perceives at once. Those aiming at it come first, then the nearest.
const ATTENTION: usize = 6;
/// The maximum range of sight and weapons for any kind of unit.
pub(crate) const FARTHEST: i32 = 12;
/// Units within this many tiles of a grenade's blast area hear it land, and notice it whichever way they face.
const CLATTER: i32 = 2;

/// Spatial indexes of one tick's units, hazards and sounds, built once and used for every side's senses.
pub(crate) struct Scene<'a> {
    world: &'a World,
    rules: &'a Rules,
    events: &'a [Event],
    blue: Buckets<&'a Body>,
    /// Standing units that are not on the blue side.
    others: Buckets<&'a Body>,
    lying: Buckets<&'a Body>,
    just_fallen: Vec<UnitId>,
    hazards: Buckets<Hazard>,
    sounds: Sounds<'a>,
}

impl World {
    pub fn scene<'a>(&'a self, rules: &'a Rules, events: &'a [Event]) -> Scene<'a> {
        let mut just_fallen = Vec::new();
        for event in events {
            if let Event::Down { unit, .. } = *event {
                just_fallen.push(self.body(unit));
            }
        }
        // In a skirmish, a body is reported only on the tick when it falls and while it can still be revived.
        let fallen_ids = just_fallen.iter().map(|body| body.id).collect();
        let lying = match self.mode {
            Mode::Mission => by_place(self.bodies().filter(|body| body.lying())),
            Mode::Skirmish => {
                just_fallen.retain(|body| body.dies_at.is_none());
                let bleeding = self.bodies().filter(|body| body.dies_at.is_some());
                by_place(bleeding.chain(just_fallen))
            }
        };
        let standing = self.bodies().filter(|body| body.standing());
        Scene {
            world: self,
            rules,
            events,
            blue: by_place(standing.clone().filter(|body| body.side == Side::Blue)),
            others: by_place(standing.filter(|body| body.side != Side::Blue)),
            lying,
            just_fallen: fallen_ids,
            hazards: self
                .grenades(rules)
                .map(|hazard| (hazard.at, hazard))
                .collect(),
            sounds: Sounds::of(self, rules, events),
        }
    }

    /// Every grenade that is live, or has been wound up.
    fn grenades(&self, rules: &Rules) -> impl Iterator<Item = Hazard> {
        self.hazards(rules).chain(self.grenades_in_hand(rules))
    }

    /// The grenades that have been wound up, as they will be once thrown.
    fn grenades_in_hand(&self, rules: &Rules) -> impl Iterator<Item = Hazard> {
        self.bodies().filter_map(|body| {
            let Aim::Throw(ability, at) = body.aim? else {
                return None;
            };
            let fuse = self.profile(rules, body).fuse(rules.ability(ability));
            let due = self.tick + 1 + fuse;
            Some(Hazard { at, ability, due })
        })
    }

    /// The live grenades.
    fn hazards(&self, rules: &Rules) -> impl Iterator<Item = Hazard> {
        let live = self
            .devices
            .iter()
            .filter(|device| device.is_live_grenade(rules));
        live.map(|device| Hazard {
            at: device.at,
            ability: device.ability,
            due: device.due,
        })
    }
}

fn by_place<'a>(bodies: impl Iterator<Item = &'a Body>) -> Buckets<&'a Body> {
    bodies.map(|body| (body.at, body)).collect()
}

fn senses_of(units: &mut [UnitSenses], id: UnitId) -> Option<&mut UnitSenses> {
    let index = units.binary_search_by_key(&id, |unit| unit.body.id).ok()?;
    Some(&mut units[index])
}

/// The maximum clarity, at which a viewer is certain of what it sees. An adjacent unit has this clarity.
const BEYOND_DOUBT: i32 = 100;

/// Returns how much one tick of seeing `at` adds to suspicion. It is higher when near and when straight ahead.
fn clarity(viewer: &Body, at: Pos) -> i32 {
    if viewer.at.steps_to(at) <= 1 {
        return BEYOND_DOUBT;
    }
    let by_distance = match viewer.at.distance(at) {
        0..=3 => 60,
        4..=5 => 45,
        _ => 32,
    };
    let straight_ahead = Cone {
        eye: viewer.at,
        facing: viewer.facing,
        spread: Spread::Narrow,
    };
    if straight_ahead.contains(at) {
        by_distance
    } else {
        by_distance * 3 / 4
    }
}

/// Whether a change to a cell is suspicious, meaning that staff would not have made it.
fn is_tampering(was: Cell, now: Cell) -> bool {
    let ordinary = matches!(
        now.tile(),
        Tile::Door | Tile::OpenDoor | Tile::LockedDoor | Tile::Lamp
    );
    now.smoky() && !was.smoky() || now.tile() != was.tile() && !ordinary
}

impl Scene<'_> {
    /// Builds one side's senses. `chart` is the side's last known map, and `own_chart` gives the separate map of a unit
    /// that is out of radio contact. Only the cells that differ from these maps are reported.
    pub fn senses<'c>(
        &self,
        side: Side,
        chart: &'c Grid,
        own_chart: impl Fn(UnitId) -> Option<&'c Grid>,
    ) -> Senses {
        let members = self.world.bodies().filter(|body| body.side == side);
        let mut units = Vec::with_capacity(members.clone().count());
        units.extend(members.map(|body| self.unit_senses(body)));
        for event in self.events {
            match *event {
                Event::Hurt {
                    unit,
                    by,
                    amount,
                    ability,
                    ..
                } => self.add_wound(&mut units, unit, by, amount, ability),
                Event::Takedown { unit, target, .. } => self.add_takedown(&mut units, unit, target),
                Event::Status {
                    unit,
                    status,
                    until: Some(_),
                } if self.rules.statuses[status].harmful => {
                    if let Some(senses) = senses_of(&mut units, unit) {
                        senses.tampering = Some(senses.body.at);
                    }
                }
                Event::Radio { unit, message } => self.add_call(&mut units, unit, message),
                _ => {}
            }
        }
        for unit in units.iter_mut().filter(|unit| unit.jammed) {
            let own = own_chart(unit.body.id).unwrap_or(chart);
            unit.terrain = self.terrain(side, own, &mut [&mut *unit]);
        }
        let mut on_the_air: Vec<&mut UnitSenses> =
            units.iter_mut().filter(|unit| !unit.jammed).collect();
        let terrain = self.terrain(side, chart, &mut on_the_air);
        if side == Side::Red && self.world.mode == Mode::Mission {
            self.site().brief_guards(&mut units);
        }
        Senses {
            tick: self.world.tick,
            terrain,
            units,
            cap: self.world.cap(side),
            alarm: self.world.alarm.level,
            bystanders: self.bystanders(side),
            goals: self.goals(side),
        }
    }

    /// Where the guards can see civilians, or their own prisoner.
    fn bystanders(&self, side: Side) -> Vec<Pos> {
        let Self { world, rules, .. } = *self;
        let prisoners = world.standing(Side::Blue).filter(|it| it.kind == PRISONER);
        let civilians = world
            .standing(Side::Civilian)
            .chain(prisoners)
            .filter(|_| side == Side::Red);
        let is_seen = |at: &Pos| {
            world
                .standing(side)
                .any(|guard| world.sees(rules, guard, *at))
        };
        civilians.map(|it| it.at).filter(is_seen).collect()
    }

    fn site(&self) -> SiteSenses<'_> {
        SiteSenses {
            world: self.world,
            rules: self.rules,
            events: self.events,
        }
    }

    fn unit_senses(&self, me: &Body) -> UnitSenses {
        let mut senses = UnitSenses {
            body: *me,
            seen: Vec::new(),
            bodies: Vec::new(),
            falls: Vec::new(),
            heard: None,
            messages: Vec::new(),
            hazards: Vec::new(),
            hurt: 0,
            hurt_from: None,
            dealt: 0,
            tampering: None,
            jammed: false,
            terrain: Vec::new(),
            called: false,
            sent_to: None,
            amiss: None,
        };
        if me.standing() {
            self.look(me, &mut senses);
            senses.jammed = me.side != Side::Blue && self.world.is_radio_silent(self.rules, me);
            if !self.rules.kind(me.kind).is(Trait::Fixture) {
                self.sounds.listen(me, &mut senses);
            }
        }
        senses
    }

    fn look(&self, me: &Body, senses: &mut UnitSenses) {
        let Self { world, rules, .. } = *self;
        let enemies = if me.side == Side::Blue {
            &self.others
        } else {
            &self.blue
        };
        let eyes = world.eyes(rules, me);
        let mut seen: Vec<&Body> = Vec::new();
        enemies.visit(me.at, FARTHEST, |_, other| {
            if eyes.perceives(other) {
                seen.push(other);
            }
        });
        seen.sort_by_key(|it| (!it.aims_at(me.id), it.at.distance_squared(me.at)));
        senses.seen.extend(
            seen.into_iter()
                .take(ATTENTION)
                .map(|other| self.sighting(me, other)),
        );
        self.lying.visit(me.at, FARTHEST, |at, other| {
            if eyes.sees(at) || self.site().sees_partner_fall(me, other) {
                senses.bodies.push(self.sighting(me, other));
                if self.just_fallen.contains(&other.id) {
                    senses.falls.push(other.side);
                }
            }
        });
        self.hazards.visit(me.at, FARTHEST, |at, hazard| {
            if me.at.ring(at) <= rules.ability(hazard.ability).radius + CLATTER || eyes.sees(at) {
                senses.hazards.push(hazard);
            }
        });
    }

    fn sighting(&self, viewer: &Body, other: &Body) -> Sighting {
        let mut clarity = clarity(viewer, other.at);
        if clarity < BEYOND_DOUBT {
            let visibility = self
                .world
                .profile(self.rules, other)
                .stat(Stat::Visibility, 100);
            let keenness = self
                .world
                .profile(self.rules, viewer)
                .stat(Stat::Keenness, 100);
            // Modifiers never make a distant unit certain from a single tick of sight.
            clarity = (clarity * visibility * keenness / (100 * 100)).min(BEYOND_DOUBT - 1);
        }
        if other.low {
            clarity = clarity * self.rules.numbers.alert.low_percent / 100;
        }
        let mut sighting = Sighting::of(other, clarity);
        sighting.winded = self.world.sprints_left(self.rules, other) == 0;
        if let Some(model) = self.rules.kind(other.kind).looks_like
            && other.side.opposes(viewer.side)
        {
            sighting.kind = model;
            sighting.winded = false;
        }
        sighting
    }

    /// The members of a squad watch each other, so those nearby see who took one of them down.
    fn add_takedown(&self, units: &mut [UnitSenses], attacker: UnitId, victim: UnitId) {
        let (attacker, victim) = (self.world.body(attacker), self.world.body(victim));
        let squad_of = |id| self.world.unit(id).post.squad;
        for senses in units.iter_mut().filter(|it| squad_of(it.body.id).is_some()) {
            if self.site().sees_partner_fall(&senses.body, victim) && attacker.standing() {
                senses.seen.retain(|it| it.id != attacker.id);
                senses.seen.push(Sighting::of(attacker, BEYOND_DOUBT));
            }
        }
    }

    /// Reports damage to the victim or the attacker. The victim learns where a direct hit came from. The thrower of a
    /// grenade learns of its damage only if he can see the victim.
    fn add_wound(
        &self,
        units: &mut [UnitSenses],
        victim: UnitId,
        by: Option<UnitId>,
        amount: i32,
        ability: Option<AbilityId>,
    ) {
        let world = self.world;
        let is_direct = ability.is_none_or(|name| self.rules.ability(name).is_direct());
        if let Some(senses) = senses_of(units, victim) {
            senses.hurt += amount;
            if is_direct && let Some(by) = by {
                let attacker = world.body(by);
                senses.hurt_from = Some(attacker.at);
                // A direct hit reveals the attacker to the victim, even if the hit downs him.
                if attacker.standing() && senses.seen.iter().all(|it| it.id != by) {
                    senses.seen.push(self.sighting(&senses.body, attacker));
                }
            }
        } else if let Some(senses) = by.and_then(|by| senses_of(units, by))
            && (is_direct || world.sees(self.rules, &senses.body, world.body(victim).at))
        {
            senses.dealt += amount;
        }
    }

    fn add_call(&self, units: &mut [UnitSenses], caller: UnitId, message: Message) {
        let rules = self.rules;
        let caller = self.world.body(caller);
        let to_all = rules.kind(caller.kind).is(Trait::Commands);
        for listener in units
            .iter_mut()
            .filter(|it| it.body.side == caller.side && it.body.active())
        {
            let in_reach = to_all
                || listener
                    .body
                    .at
                    .within(message.at, rules.numbers.body.radio_reach);
            if listener.body.id == caller.id {
                listener.called = true;
            } else if in_reach
                && !self.world.is_on_standby(listener.body.id)
                && !listener.jammed
                && rules.kind(listener.body.kind).is(Trait::Radio)
            {
                listener.messages.push((message, caller.id, true));
            }
        }
    }

    /// Returns the visible cells that differ from `chart`, and sets `tampering` for units that see a suspicious change.
    fn terrain(&self, side: Side, chart: &Grid, units: &mut [&mut UnitSenses]) -> Vec<(Pos, Cell)> {
        let site = self.site();
        let mut noticed = site.cells_reported(side, chart);
        let altered = self.world.altered.iter().copied();
        let stale: Vec<Pos> = altered
            .filter(|&at| site.cell_for(side, at) != chart.cell(at))
            .collect();
        if stale.is_empty() {
            return noticed;
        }
        let standing = units
            .iter()
            .enumerate()
            .filter(|(_, unit)| unit.body.standing());
        let eyes: Buckets<usize> = standing
            .map(|(index, unit)| (unit.body.at, index))
            .collect();
        for at in stale {
            let cell = site.cell_for(side, at);
            let mut seen = false;
            eyes.visit(at, FARTHEST, |_, index| {
                let senses = &mut units[index];
                if self.notices_cell(&senses.body, at) {
                    seen = true;
                    if is_tampering(chart.cell(at), cell) {
                        senses.tampering.get_or_insert(at);
                    }
                }
            });
            if seen {
                noticed.push((at, cell));
            }
        }
        noticed
    }

    /// Whether a viewer can see the state of a cell. Darkness and smoke hide units, but are themselves visible.
    fn notices_cell(&self, viewer: &Body, at: Pos) -> bool {
        let kind = self.rules.kind(viewer.kind);
        let eye = viewer.at;
        let cone = Cone {
            eye,
            facing: viewer.facing,
            spread: kind.spread,
        };
        if !viewer.statuses.is_empty() && self.world.profile(self.rules, viewer).is_blind() {
            return false;
        }
        eye.ring(at) <= 1
            || cone.contains(at)
                && eye.within(at, kind.sight)
                && self.world.grid.line_clear(eye, at)
            || kind.is(Trait::Infiltrator) && self.world.sees(self.rules, viewer, at)
    }

    /// Builds the mission information for a side. Operatives always know where the objective is, but learn of supplies
    /// and loot only by seeing them.
    fn goals(&self, side: Side) -> Goals {
        let world = self.world;
        let mut goals = Goals {
            ticks_left: world.time_limit.saturating_sub(world.tick),
            ..Goals::default()
        };
        if side == Side::Red {
            goals.security.is_squad_due = world.pending_response().is_some();
            goals.security.covered_exit = world.covered_exit();
        }
        if side != Side::Blue || world.mode != Mode::Mission {
            return goals;
        }
        goals.quarry = world
            .mission
            .quarry
            .filter(|_| world.mission.aborted_by.is_none());
        goals.bearer = world.mission.bearer;
        goals.aborted_by = world.mission.aborted_by;
        goals.security = self.site().news();
        goals.sites.extend(world.sites());
        if let Some(quarry) = goals.quarry {
            goals.sites.extend(&world.unit(quarry).post.route);
        }
        for &(at, find) in &world.finds {
            if find != Find::Objective
                && world
                    .standing(side)
                    .any(|body| world.sees(self.rules, body, at))
            {
                goals.finds.push((at, find));
            }
        }
        goals
    }
}
