//! Builds each side's senses from the world and the tick's events.

use super::World;
use crate::grid::{Buckets, Cell, Cone, Grid, Noise, Pos, Spread, Tile};
use crate::protocol::{
    Body, Event, Find, Goals, Hazard, Heard, Message, Mode, Senses, Side, Sighting, UnitId,
    UnitSenses,
};
use crate::rules::{Rules, Trait};

/// A unit attends to this many enemies at most: the nearest.
const ATTENTION: usize = 6;
/// No kind sees or shoots farther.
pub(crate) const FARTHEST: i32 = 12;

/// One tick as it can be perceived, indexed once for all sides.
pub(crate) struct Scene<'a> {
    world: &'a World,
    rules: &'a Rules,
    events: &'a [Event],
    /// Blue's standing units, and everyone else's.
    standing: [Buckets<&'a Body>; 2],
    lying: Buckets<&'a Body>,
    hazards: Buckets<Hazard>,
    /// Each with who made it.
    noises: Vec<(Noise, Option<UnitId>)>,
    noises_near: Buckets<usize>,
    loudest: i32,
    shouts: Vec<(Noise, UnitId, Message)>,
}

impl World {
    pub fn scene<'a>(&'a self, rules: &'a Rules, events: &'a [Event]) -> Scene<'a> {
        let (mut noises, mut shouts) = (Vec::new(), Vec::new());
        for event in events {
            match *event {
                Event::Noise {
                    at, loudness, by, ..
                } => noises.push((Noise::new(at, loudness), by)),
                Event::Shout { unit, message } => {
                    shouts.push((
                        Noise::new(self.body(unit).at, rules.numbers.noise.shout),
                        unit,
                        message,
                    ));
                }
                _ => {}
            }
        }
        let index = |wanted: &dyn Fn(&Body) -> bool| {
            self.bodies()
                .filter(|b| wanted(b))
                .map(|b| (b.at, b))
                .collect()
        };
        // On a battlefield a body is news only as it falls.
        let lying = match self.mode {
            Mode::Mission => index(&|body| body.lying()),
            Mode::Skirmish => {
                let fallen = events
                    .iter()
                    .filter(|event| matches!(event, Event::Down { .. }))
                    .filter_map(Event::unit);
                fallen.map(|id| (self.body(id).at, self.body(id))).collect()
            }
        };
        let live = self
            .devices
            .iter()
            .filter(|device| !device.running && device.item.is_dangerous());
        Scene {
            world: self,
            rules,
            events,
            standing: [true, false]
                .map(|blue| index(&|body| body.standing() && (body.side == Side::Blue) == blue)),
            lying,
            hazards: live
                .map(|device| {
                    (
                        device.at,
                        Hazard {
                            at: device.at,
                            item: device.item,
                            due: device.due,
                        },
                    )
                })
                .collect(),
            noises_near: noises
                .iter()
                .enumerate()
                .map(|(index, (noise, _))| (noise.at, index))
                .collect(),
            loudest: noises
                .iter()
                .map(|(noise, _)| noise.loudness)
                .max()
                .unwrap_or(0),
            noises,
            shouts,
        }
    }
}

impl Scene<'_> {
    /// `chart` is the map as the side last knew it; only differences from it are reported.
    pub fn senses(&self, side: Side, chart: &Grid) -> Senses {
        let members = self.world.bodies().filter(|body| body.side == side);
        let mut units: Vec<UnitSenses> = members.map(|body| self.unit_senses(body)).collect();
        self.add_events(&mut units);
        let terrain = self.terrain(chart, &mut units);
        let (tick, alarm) = (self.world.tick, self.world.alarm.level);
        Senses {
            tick,
            units,
            terrain,
            cap: self.world.cap(side),
            alarm,
            goals: self.goals(side),
        }
    }

    fn unit_senses(&self, me: &Body) -> UnitSenses {
        let mut senses = UnitSenses {
            body: *me,
            seen: Vec::new(),
            bodies: Vec::new(),
            heard: None,
            messages: Vec::new(),
            hazards: Vec::new(),
            hurt: 0,
            hurt_from: None,
            dealt: 0,
            tampering: None,
            jammed: false,
            called: false,
        };
        if !me.standing() {
            return senses;
        }
        let (world, rules) = (self.world, self.rules);
        self.standing[usize::from(me.side == Side::Blue)].visit(me.at, FARTHEST, |_, other| {
            if world.perceives(rules, me, other) {
                senses.seen.push(self.sighting(me, other));
            }
        });
        senses
            .seen
            .sort_by_key(|it| (!it.aims_at(me.id), it.at.distance_squared(me.at)));
        senses.seen.truncate(ATTENTION);
        self.lying.visit(me.at, FARTHEST, |at, other| {
            if world.sees(rules, me, at) {
                senses.bodies.push(self.sighting(me, other));
            }
        });
        // A grenade clatters: anyone near enough to be hurt by it notices it, whichever way they face.
        self.hazards.visit(me.at, FARTHEST, |at, hazard| {
            if me.at.ring(at) <= rules.gadget(hazard.item).radius + 2 || world.sees(rules, me, at) {
                senses.hazards.push(hazard);
            }
        });
        senses.jammed = me.side != Side::Blue && world.jammed(rules, me.at);
        if !rules.kind(me.kind).is(Trait::Fixture) {
            // With an enemy in plain sight, a unit in a fight has no ears for anything else.
            let absorbed = me.alert == crate::protocol::Alert::Hostile && !senses.seen.is_empty();
            senses.heard = if absorbed { None } else { self.loudest_at(me) };
            for &(ref shout, by, message) in &self.shouts {
                if by != me.id
                    && !world.body(by).side.opposes(me.side)
                    && shout.level(&world.grid, me.at).is_some()
                {
                    senses.messages.push((message, by, false));
                }
            }
        }
        senses
    }

    fn sighting(&self, viewer: &Body, other: &Body) -> Sighting {
        let distance = viewer.at.distance(other.at);
        let central = Cone {
            eye: viewer.at,
            facing: viewer.facing,
            spread: Spread::Narrow,
        }
        .contains(other.at);
        let by_distance = match distance {
            0..=3 => 60,
            4..=5 => 45,
            _ => 32,
        };
        let clarity = match () {
            () if viewer.at.steps_to(other.at) <= 1 => 100,
            () if central => by_distance,
            () => by_distance * 3 / 4,
        };
        let percent = if other.low {
            self.rules.numbers.alert.low_percent
        } else {
            100
        };
        let winded = other.sprints_left(self.world.tick + 1, self.rules) == 0;
        Sighting {
            winded,
            ..Sighting::of(other, clarity * percent / 100)
        }
    }

    fn loudest_at(&self, me: &Body) -> Option<Heard> {
        let mut near = Vec::new();
        self.noises_near.visit(me.at, self.loudest, |_, index| {
            near.push(&self.noises[index])
        });
        near.retain(|(noise, by)| *by != Some(me.id) && noise.at_best(me.at) >= 0);
        near.sort_by_key(|(noise, _)| -noise.at_best(me.at));
        let mut best: Option<Heard> = None;
        for (noise, _) in near {
            if best.is_some_and(|best| best.level >= noise.at_best(me.at)) {
                break;
            }
            if let Some(level) = noise
                .level(&self.world.grid, me.at)
                .filter(|&level| best.is_none_or(|b| level > b.level))
            {
                best = Some(Heard {
                    at: noise.at,
                    level,
                    bang: noise.loudness >= self.rules.numbers.noise.gunshot,
                });
            }
        }
        best
    }

    /// Wounds given and taken, and radio calls.
    fn add_events(&self, units: &mut [UnitSenses]) {
        let (world, rules) = (self.world, self.rules);
        let slot = |units: &[UnitSenses], id: UnitId| {
            units.binary_search_by_key(&id, |unit| unit.body.id).ok()
        };
        for event in self.events {
            match *event {
                Event::Hurt {
                    unit,
                    by,
                    amount,
                    item,
                } => {
                    if let Some(victim) = slot(units, unit) {
                        units[victim].hurt += amount;
                        let from = by.filter(|_| item.is_none()).map(|by| world.body(by).at);
                        units[victim].hurt_from = from.or(units[victim].hurt_from);
                    } else if let Some(attacker) = by.and_then(|by| slot(units, by)) {
                        // A grenade's work counts only where the thrower sees it.
                        let witnessed = item.is_none()
                            || world.sees(rules, &units[attacker].body, world.body(unit).at);
                        units[attacker].dealt += if witnessed { amount } else { 0 };
                    }
                }
                Event::Radio { unit, message } => {
                    let caller = world.body(unit);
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
                        if listener.body.id == unit {
                            listener.called = true;
                        } else if in_reach
                            && !listener.jammed
                            && rules.kind(listener.body.kind).is(Trait::Radio)
                        {
                            listener.messages.push((message, unit, true));
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn terrain(&self, chart: &Grid, units: &mut [UnitSenses]) -> Vec<(Pos, Cell)> {
        let world = self.world;
        let stale: Vec<Pos> = world
            .altered
            .iter()
            .copied()
            .filter(|&at| world.grid.cell(at) != chart.cell(at))
            .collect();
        if stale.is_empty() {
            return Vec::new();
        }
        let standing = units
            .iter()
            .enumerate()
            .filter(|(_, unit)| unit.body.standing());
        let eyes: Buckets<usize> = standing
            .map(|(index, unit)| (unit.body.at, index))
            .collect();
        let mut noticed = Vec::new();
        for at in stale {
            let (was, now) = (chart.cell(at), world.grid.cell(at));
            let tampered = now.smoky() && !was.smoky()
                || now.tile() != was.tile()
                    && !matches!(now.tile(), Tile::Door | Tile::OpenDoor | Tile::Lamp);
            let mut seen = false;
            eyes.visit(at, FARTHEST, |eye, index| {
                let (body, kind) = (units[index].body, self.rules.kind(units[index].body.kind));
                // Darkness and smoke hide people, but are themselves plain to see.
                let ahead = Cone {
                    eye,
                    facing: body.facing,
                    spread: kind.spread,
                }
                .contains(at);
                let plain = ahead && eye.within(at, kind.sight) && world.grid.line_clear(eye, at);
                if eye.ring(at) <= 1
                    || plain
                    || kind.is(Trait::Infiltrator) && world.sees(self.rules, &body, at)
                {
                    seen = true;
                    units[index].tampering = units[index].tampering.or(tampered.then_some(at));
                }
            });
            noticed.extend(seen.then_some((at, now)));
        }
        noticed
    }

    /// Operatives are told where the objective is, and see supplies as they come upon them.
    fn goals(&self, side: Side) -> Goals {
        let world = self.world;
        let ticks_left = world.time_limit.saturating_sub(world.tick);
        if side != Side::Blue || world.mode != Mode::Mission {
            return Goals {
                ticks_left,
                ..Goals::default()
            };
        }
        let quarry = world.mission.quarry;
        let route = quarry
            .iter()
            .flat_map(|&id| world.unit(id).post.route.iter().copied());
        let in_view = |&(at, find): &(Pos, Find)| {
            find != Find::Objective
                && world
                    .standing(side)
                    .any(|body| world.sees(self.rules, body, at))
        };
        let finds = world.finds.iter().copied().filter(in_view).collect();
        Goals {
            sites: world.sites().chain(route).collect(),
            quarry,
            bearer: world.mission.bearer,
            finds,
            ticks_left,
        }
    }
}
