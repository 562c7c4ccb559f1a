//! What the player has seen and been told. It is derived from the events, so it can be rebuilt when a game is loaded.

use super::log::Log;
use crate::game::Timeline;
use crate::grid::{Pos, PosSet};
use crate::protocol::SquadState;
use crate::protocol::{Alert, Body, Event, Find, Side, UnitId, Watched};
use crate::rules::AbilityId;
use crate::ui::board::FogOfWar;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::words::{self, Urgency};
use ratatui::text::Line;
use std::collections::BTreeMap;

/// A guard's patrol route is revealed after he has been visible for this many ticks.
const STUDY_TICKS: u32 = 5;
/// A guard who was seen within this many ticks does not count as a new sighting.
pub(super) const FAMILIAR_TICKS: u32 = 12;

/// Old footstep marks are cleared once in this many ticks.
const FOOTSTEP_TICKS: u32 = 3;
/// At most this many of the side's units mark tiles as explored.
const MAX_EXPLORERS: usize = 8;

/// The squad's memory of a mission.
#[derive(Default)]
pub(super) struct Journal {
    pub explored: PosSet,
    /// Supplies and loot.
    pub finds: Vec<(Pos, Find)>,
    /// The last observed state of each unit from another side, and the tick on which it was seen.
    pub last_seen: BTreeMap<UnitId, (Body, u32)>,
    /// The badge that each of them wore then, and the role that it stood for.
    pub last_badges: BTreeMap<UnitId, (crate::ui::names::Badge, Option<crate::rules::Symbol>)>,
    ticks_watched: BTreeMap<UnitId, u32>,
    pub cones: Vec<Watched>,
    pub footsteps: Vec<Pos>,
    pub log: Log,
    /// When a guard first turned hostile, and why.
    pub found: Option<(u32, Line<'static>)>,
    pub objective_dropped: bool,
    /// For each follower who is standing still to stay unseen, the guard whom she is waiting for.
    pub held_up_by: BTreeMap<UnitId, UnitId>,
    /// The follower and the guard in the last such message.
    last_hold_up: Option<(UnitId, UnitId)>,
    alarm: i32,
    /// Every gadget that each squad member has carried, in the order acquired.
    gadgets: BTreeMap<UnitId, Vec<AbilityId>>,
}

impl Journal {
    pub fn of(timeline: &Timeline) -> Self {
        let mut journal = Self::default();
        let game = timeline.game();
        if !game.state.about.is_empty() {
            journal
                .log
                .add(0, Urgency::News, Ink::Title.of(&game.state.about));
        }
        timeline.retrace(|world, events| {
            let fog = FogOfWar::new(world, &game.content.book, Some(Side::Blue));
            journal.note(&fog, events);
        });
        journal
    }

    pub fn watched(&self, at: Pos) -> bool {
        self.cones.iter().any(|it| it.at == at)
    }

    pub fn has_studied(&self, guard: UnitId) -> bool {
        self.ticks_watched
            .get(&guard)
            .is_some_and(|&ticks| ticks >= STUDY_TICKS)
    }

    pub fn gadgets_of(&self, unit: UnitId) -> &[AbilityId] {
        self.gadgets.get(&unit).map_or(&[], Vec::as_slice)
    }

    fn note_gadgets(&mut self, fog: &FogOfWar) {
        for body in fog.world.standing(Side::Blue) {
            let had = self.gadgets.entry(body.id).or_default();
            for gadget in fog
                .rules
                .abilities
                .iter()
                .filter(|it| it.carried && body.pouch.has(it.name))
            {
                if !had.contains(&gadget.name) {
                    had.push(gadget.name);
                }
            }
        }
    }

    /// Records one tick's events. Returns true if they reveal new danger.
    pub fn note(&mut self, fog: &FogOfWar, events: &[Event]) -> bool {
        let world = fog.world;
        let mut alarming = self.record_sightings(fog);
        self.listen(fog, events);
        self.note_gadgets(fog);
        for event in events {
            if *event == (Event::Bearer { unit: None }) {
                self.objective_dropped = true;
            }
            if self.note_hold_up(fog, event) {
                continue;
            }
            let Some(text) = words::narrate(fog.names(), event) else {
                continue;
            };
            if self.found.is_none() && is_detection(fog, event) {
                self.found = Some((world.tick, text.clone()));
            }
            if fog.witnesses(event) {
                self.log
                    .add(world.tick, Urgency::of(fog.names(), event), text);
                alarming = alarming || is_alarming(event, fog);
            }
        }
        if world.alarm.level > self.alarm {
            self.log.add(
                world.tick,
                Urgency::News,
                words::alarm_rises(world.alarm.level),
            );
        }
        self.alarm = world.alarm.level;
        alarming
    }

    /// Replaces a follower's call that she has no safe way with a message that names the guard. Returns whether it did.
    fn note_hold_up(&mut self, fog: &FogOfWar, event: &Event) -> bool {
        match *event {
            Event::Move { unit, .. } => _ = self.held_up_by.remove(&unit),
            Event::Say {
                unit, ref topic, ..
            } if &**topic == "no_way" => {
                let here = fog.world.body(unit).at;
                let Some(guard) = fog
                    .strangers()
                    .filter(|it| it.active())
                    .min_by_key(|it| (it.side != Side::Red, it.at.distance_squared(here)))
                else {
                    return false;
                };
                self.held_up_by.insert(unit, guard.id);
                if self.last_hold_up.replace((unit, guard.id)) != Some((unit, guard.id)) {
                    let text = fog
                        .names()
                        .line(unit)
                        .and(Ink::Text.of(" is waiting for a safe way past "))
                        .and(fog.names().line(guard.id));
                    self.log
                        .add(fog.world.tick, Urgency::News, text.and(Ink::Text.of(".")));
                }
                return true;
            }
            _ => {}
        }
        false
    }

    pub fn has_seen_anyone(&self) -> bool {
        !self.ticks_watched.is_empty()
    }

    /// Records the footsteps heard from units that are out of sight.
    fn listen(&mut self, fog: &FogOfWar, events: &[Event]) {
        let mut steps = Vec::new();
        for event in events {
            let Event::Move { unit, at } = *event else {
                continue;
            };
            let body = fog.world.body(unit);
            if body.standing()
                && !fog.shows(body)
                && fog.hears(at, fog.rules.numbers.noise.footsteps)
            {
                steps.push(at);
            }
        }
        // Patrols move every second tick, so keep footsteps through the tick in between.
        if !steps.is_empty() || fog.world.tick.is_multiple_of(FOOTSTEP_TICKS) {
            self.footsteps = steps;
        }
        self.footsteps.retain(|&at| !fog.sees(at));
    }

    /// Records what the squad can see. Returns true if a new unit has come into view.
    fn record_sightings(&mut self, fog: &FogOfWar) -> bool {
        let world = fog.world;
        for body in world.standing(Side::Blue).take(MAX_EXPLORERS) {
            let sight = fog.rules.kind(body.kind).sight;
            let mut in_view = crate::toolkit::sight::field_of_view(&world.grid, body.at, sight);
            in_view.retain(|&at| body.at.within(at, sight));
            self.explored.extend(in_view);
        }
        self.cones = world.cones_in_view(fog.rules, None);
        self.finds.retain(|&(at, _)| !fog.sees(at));
        self.finds.extend(
            world
                .finds
                .iter()
                .filter(|&&(at, find)| find != Find::Objective && fog.sees(at)),
        );
        // Only the first member of a squad to come into view is news.
        let familiar = self
            .last_seen
            .iter()
            .filter(|(_, (_, tick))| tick + FAMILIAR_TICKS >= world.tick);
        let known_squads: Vec<u32> = familiar
            .filter_map(|(&id, _)| world.unit(id).post.squad)
            .collect();
        let mut newcomer = false;
        for body in world
            .bodies()
            .filter(|body| body.side != Side::Blue && fog.shows(body))
        {
            let before = self.last_seen.insert(body.id, (*body, world.tick));
            let is_news = before.is_none_or(|(_, tick)| tick + FAMILIAR_TICKS < world.tick);
            let names = fog.names();
            self.last_badges.insert(
                body.id,
                (names.badge(body), names.main_role(body).map(|it| it.name)),
            );
            let squad = world.unit(body.id).post.squad;
            if body.standing() && is_news && squad.is_none_or(|it| !known_squads.contains(&it)) {
                newcomer = true;
            }
            *self.ticks_watched.entry(body.id).or_default() += 1;
        }
        self.last_seen
            .retain(|_, (body, tick)| body.standing() || *tick == world.tick || !fog.sees(body.at));
        newcomer
    }
}

/// Whether the event is a unit outside the squad turning hostile.
fn is_detection(fog: &FogOfWar, event: &Event) -> bool {
    match *event {
        Event::Alert { unit, to, .. } => {
            to == Alert::Hostile && fog.world.body(unit).side != Side::Blue
        }
        _ => false,
    }
}

fn is_alarming(event: &Event, fog: &FogOfWar) -> bool {
    match *event {
        Event::Alert { to, .. } => !to.is_at_ease(),
        Event::Throw { ability, .. } | Event::Ability { ability, .. } => {
            fog.rules.ability(ability).is_dangerous()
        }
        Event::Say { unit, .. } => fog
            .world
            .squad_of(unit)
            .is_some_and(|it| it.state == SquadState::Mustering),
        Event::Aim { .. }
        | Event::WindUp { .. }
        | Event::Pinned { .. }
        | Event::Hurt { .. }
        | Event::Response { .. }
        | Event::Bearer { .. } => true,
        _ => false,
    }
}
