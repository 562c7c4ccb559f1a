//! From version 1 to version 2: kinds and roles get their names, and release 1's own rule files are dropped.

use super::events::{self, Replayed};
use super::sources::{self, Kinds};
use super::{
    Blackboard, Body, Contact, File, Hazard, Memory, Mind, Recording, Sighting, Squad, State, Unit,
    World,
};
use crate::game::files::v2;
use crate::rules::Statuses;

/// The cause, if a file cannot be migrated.
pub(super) type Migrated<T> = Result<T, String>;

/// Migrates every item of a list.
pub(super) fn each<A, B>(items: Vec<A>, migrate: impl FnMut(A) -> Migrated<B>) -> Migrated<Vec<B>> {
    items.into_iter().map(migrate).collect()
}

impl File {
    pub fn migrate(self) -> Migrated<v2::File> {
        let kinds = Kinds::of(&self.sources)?;
        Ok(v2::File {
            sources: sources::modded(self.sources).into(),
            legend: kinds.legend(),
            state: self.state.map(|state| state.migrate(&kinds)).transpose()?,
            recording: self
                .recording
                .map(|recording| recording.migrate(&kinds))
                .transpose()?,
            run: self.run,
            branches: None,
        })
    }
}

impl Recording {
    fn migrate(self, kinds: &Kinds) -> Migrated<v2::Recording> {
        let mut start = self.start.migrate(kinds)?;
        let world = crate::world::World::from(start.world);
        let opening = events::opening(&world).into();
        let mut replayed = Replayed {
            world: world.clone(),
            applied: start.pending.events.len(),
            kinds,
        };
        let records = each(self.records, |record| replayed.migrate(record))?;
        start.world = world.into();
        Ok(v2::Recording {
            sources: Some(sources::modded(self.sources).into()),
            opening,
            start,
            records,
        })
    }
}

impl State {
    fn migrate(self, kinds: &Kinds) -> Migrated<v2::State> {
        let world = self.world.migrate(kinds)?;
        let [blue, red, civilians] = self.squads.map(|squad| squad.migrate(&world, kinds));
        Ok(v2::State {
            seed: self.seed,
            title: self.title,
            about: self.about,
            world,
            squads: [blue?, red?, civilians?],
            director: self.director,
            inquest: Default::default(),
            pending: self.pending.migrate(kinds)?,
        })
    }
}

impl World {
    fn migrate(self, kinds: &Kinds) -> Migrated<v2::World> {
        let devices = self.devices.into_iter().map(|device| v2::Device {
            ability: device.item,
            at: device.at,
            by: device.by,
            due: device.due,
            running: device.running,
        });
        Ok(v2::World {
            tick: self.tick,
            time_limit: self.time_limit,
            mode: self.mode,
            difficulty: self.difficulty,
            grid: self.grid,
            altered: self.altered,
            units: each(self.units, |unit| unit.migrate(kinds))?,
            devices: devices.collect(),
            finds: self.finds,
            mission: self.mission,
            alarm: self.alarm,
            site: Default::default(),
            security: crate::world::Security::default().into(),
            upgrades: self.perks,
            caps: self.caps,
            tactics: self.tactics,
            nerves: Default::default(),
            teams: Vec::new(),
            mood: self.mood,
            outcome: self.outcome,
        })
    }
}

impl Unit {
    fn migrate(self, kinds: &Kinds) -> Migrated<v2::Unit> {
        Ok(v2::Unit {
            body: self.body.migrate(kinds)?,
            name: self.name,
            personality: self.personality,
            post: self.post,
            roles: self.roles,
            heading: self.heading,
            saying: self.saying,
        })
    }
}

impl Body {
    pub(super) fn migrate(self, kinds: &Kinds) -> Migrated<v2::Body> {
        Ok(v2::Body {
            id: self.id,
            side: self.side,
            at: self.at,
            facing: self.facing,
            health: self.health,
            rounds: self.rounds,
            spare: self.spare,
            condition: self.condition,
            alert: self.alert,
            kind: kinds.name(self.kind)?,
            pouch: self.pouch,
            statuses: Statuses::default(),
            aim: self.aim,
            chore: self.chore,
            rested_at: self.rested_at,
            dragging: self.dragging,
            low: self.low,
            pinned: false,
            dies_at: None,
            revived: false,
        })
    }
}

impl Squad {
    fn migrate(self, world: &v2::World, kinds: &Kinds) -> Migrated<v2::Squad> {
        let common = self.common;
        Ok(v2::Squad {
            side: common.side,
            doctrine: common.doctrine,
            briefing: common.briefing,
            chart: common.chart,
            now: common.now,
            cap: common.cap,
            alarm: common.alarm,
            goals: common.goals,
            steered: common.steered,
            board: common.board.migrate(kinds)?,
            plan: common.plan,
            experience: common.experience,
            minds: each(self.minds, |mind| mind.migrate(world, kinds))?,
            random: self.random,
            running: None,
        })
    }
}

impl Blackboard {
    fn migrate(self, kinds: &Kinds) -> Migrated<v2::Blackboard> {
        let contacts = self.contacts.into_values().collect();
        Ok(v2::Blackboard {
            contacts: each(contacts, |contact| contact.migrate(kinds))?,
            thrown: self.thrown.into_iter().map(Hazard::migrate).collect(),
            wedges: self.wedges,
            mourned: self.mourned,
            silent: self.silent,
            spotted_at: self.spotted_at,
            blood_at: self.blood_at,
            notebook: v2::Notebook::default(),
        })
    }
}

impl Mind {
    fn migrate(self, world: &v2::World, kinds: &Kinds) -> Migrated<v2::Mind> {
        // A mind knew its roles by their places in a list. The world has their names, in the same order.
        let unit = world
            .units
            .get(self.body.id.index())
            .ok_or("a mind is out of range")?;
        let roles = unit
            .roles
            .iter()
            .zip(self.roles)
            .map(|(name, held)| v2::Held {
                role: (**name).into(),
                since: held.since,
            });
        Ok(v2::Mind {
            body: self.body.migrate(kinds)?,
            voice: self.voice,
            personality: self.personality,
            post: self.post,
            order: self.order,
            tie_breaker: self.quirk,
            awareness: self.awareness,
            memory: self.memory.migrate(kinds)?,
            notebook: v2::Notebook::default(),
            roles: roles.collect(),
            random: self.random,
            running: None,
        })
    }
}

impl Memory {
    fn migrate(self, kinds: &Kinds) -> Migrated<v2::Memory> {
        Ok(v2::Memory {
            contacts: each(self.contacts, |contact| contact.migrate(kinds))?,
            bodies: each(self.bodies, |body| body.migrate(kinds))?,
            hazards: self.hazards.into_iter().map(Hazard::migrate).collect(),
            heard: self.heard,
        })
    }
}

impl Contact {
    fn migrate(self, kinds: &Kinds) -> Migrated<v2::Contact> {
        Ok(v2::Contact {
            seen: self.seen.migrate(kinds)?,
            tick: self.tick,
            source: self.source,
            moved_at: self.moved_at,
            clear: self.clear,
            lost: self.lost,
        })
    }
}

impl Sighting {
    fn migrate(self, kinds: &Kinds) -> Migrated<v2::Sighting> {
        Ok(v2::Sighting {
            id: self.id,
            side: self.side,
            at: self.at,
            facing: self.facing,
            kind: kinds.name(self.kind)?,
            health: self.health,
            alert: self.alert,
            condition: self.condition,
            statuses: Statuses::default(),
            aim: self.aim,
            chore: self.chore,
            winded: self.winded,
            pinned: false,
            dies_at: None,
            clarity: self.clarity,
        })
    }
}

impl Hazard {
    fn migrate(self) -> v2::Hazard {
        v2::Hazard {
            at: self.at,
            ability: self.item,
            due: self.due,
        }
    }
}
