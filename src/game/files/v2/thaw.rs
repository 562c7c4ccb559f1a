//! From version 2 to the game's own types.

use super::work::{MindWork, SideWork};
use super::{Blackboard, Contact, Memory, Mind, Squad, State, Unit, World};
use crate::ai::knowledge::{self, SideKnowledge, blackboard, memory};
use crate::ai::unit::me::SelfKnowledge;
use crate::game::files::unchanged::each;
use crate::{ai, game, world};
use serde::de::DeserializeOwned;

/// Whether the minds' work in progress was written by this build's AI, and so can be read.
#[derive(Clone, Copy)]
pub(in crate::game::files) struct KeepWork(pub bool);

impl KeepWork {
    fn read<T: DeserializeOwned + Default>(
        self,
        running: Option<serde_json::Value>,
    ) -> serde_json::Result<T> {
        match running {
            Some(work) if self.0 => serde_json::from_value(work),
            _ => Ok(T::default()),
        }
    }
}

impl State {
    pub fn thaw(self, keep: KeepWork) -> serde_json::Result<game::State> {
        let world = world::World::from(self.world);
        let [blue, red, civilians] = self.squads.map(|squad| squad.thaw(&world, keep));
        Ok(game::State {
            seed: self.seed,
            title: self.title,
            about: self.about,
            world,
            squads: [blue?, red?, civilians?],
            director: self.director.into(),
            inquest: self.inquest.into(),
            pending: self.pending,
        })
    }
}

impl From<World> for world::World {
    fn from(world: World) -> Self {
        Self {
            tick: world.tick,
            time_limit: world.time_limit,
            mode: world.mode,
            difficulty: world.difficulty,
            grid: world.grid,
            altered: world.altered,
            units: each(world.units),
            devices: each(world.devices),
            finds: world.finds,
            mission: world.mission.into(),
            alarm: world.alarm.into(),
            site: world.site,
            security: world.security.into(),
            upgrades: world.upgrades.into_iter().collect(),
            caps: world.caps,
            tactics: world.tactics,
            nerves: world.nerves,
            teams: each(world.teams),
            mood: world.mood,
            outcome: world.outcome,
        }
    }
}

impl From<Unit> for world::Unit {
    fn from(unit: Unit) -> Self {
        Self {
            body: unit.body.into(),
            name: unit.name,
            personality: unit.personality,
            post: unit.post,
            roles: unit.roles,
            heading: unit.heading,
            saying: unit.saying,
        }
    }
}

impl Squad {
    fn thaw(self, world: &world::World, keep: KeepWork) -> serde_json::Result<ai::squad::Squad> {
        let work: SideWork = keep.read(self.running)?;
        let mut knowledge = SideKnowledge {
            side: self.side,
            doctrine: self.doctrine,
            briefing: self.briefing.completed(world, self.side),
            chart: self.chart,
            now: self.now,
            cap: self.cap,
            alarm: self.alarm,
            goals: self.goals.into(),
            steered: self.steered,
            board: self.board.into(),
            plan: self.plan.into(),
            experience: self.experience.into(),
        };
        knowledge.board.notes = work.notes;
        knowledge.plan.appraisal = work.appraisal;
        knowledge.plan.teams = work.teams;
        let mut minds = Vec::new();
        for mind in self.minds {
            minds.push(mind.thaw(keep)?);
        }
        Ok(ai::squad::Squad {
            knowledge,
            minds,
            random: self.random,
        })
    }
}

impl From<Blackboard> for blackboard::Blackboard {
    fn from(board: Blackboard) -> Self {
        let contacts = board
            .contacts
            .into_iter()
            .map(|contact| (contact.seen.id, contact.into()));
        Self {
            contacts: contacts.collect(),
            thrown: each(board.thrown),
            wedges: board.wedges,
            mourned: board.mourned,
            silent: board.silent,
            spotted_at: board.spotted_at,
            blood_at: board.blood_at,
            notebook: board.notebook.into(),
            notes: blackboard::Notes::default(),
        }
    }
}

impl Mind {
    fn thaw(self, keep: KeepWork) -> serde_json::Result<ai::unit::Mind> {
        let work: MindWork = keep.read(self.running)?;
        let me = SelfKnowledge {
            body: self.body.into(),
            voice: self.voice,
            personality: self.personality,
            post: self.post,
            order: self.order,
            tie_breaker: self.tie_breaker,
            awareness: self.awareness.into(),
            memory: self.memory.into(),
            notebook: self.notebook.into(),
            roles: each(self.roles),
            assignment: work.assignment,
            tracker: work.tracker,
            urges: work.urges,
            clocks: work.clocks,
            empty_posts: work.empty_posts,
        };
        Ok(ai::unit::Mind {
            me,
            random: self.random,
            role: work.role,
            behaviour: work.behaviour,
            base: work.base,
            own_chart: work.own_chart,
        })
    }
}

impl From<Memory> for memory::Memory {
    fn from(memory: Memory) -> Self {
        Self {
            contacts: each(memory.contacts),
            bodies: each(memory.bodies),
            hazards: each(memory.hazards),
            heard: memory.heard,
        }
    }
}

impl From<Contact> for knowledge::Contact {
    fn from(contact: Contact) -> Self {
        Self {
            seen: contact.seen.into(),
            tick: contact.tick,
            source: contact.source,
            moved_at: contact.moved_at,
            clear: contact.clear,
            lost: contact.lost,
        }
    }
}
