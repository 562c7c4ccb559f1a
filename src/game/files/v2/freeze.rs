//! From the game's own types to version 2.

use super::work::{MindWork, SideWork};
use super::{Blackboard, Contact, Memory, Mind, Squad, State, Unit, World};
use crate::ai::knowledge::{self, blackboard, memory};
use crate::game::files::unchanged::each;
use crate::{ai, game, world};

impl From<game::State> for State {
    fn from(state: game::State) -> Self {
        Self {
            seed: state.seed,
            title: state.title,
            about: state.about,
            world: state.world.into(),
            squads: state.squads.map(Squad::from),
            director: state.director.into(),
            inquest: state.inquest.into(),
            pending: state.pending,
        }
    }
}

impl From<world::World> for World {
    fn from(world: world::World) -> Self {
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

impl From<world::Unit> for Unit {
    fn from(unit: world::Unit) -> Self {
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

impl From<ai::squad::Squad> for Squad {
    fn from(squad: ai::squad::Squad) -> Self {
        let known = squad.knowledge;
        let running = serde_json::to_value(SideWork::of(&known)).ok();
        Self {
            side: known.side,
            doctrine: known.doctrine,
            briefing: known.briefing.into(),
            chart: known.chart,
            now: known.now,
            cap: known.cap,
            alarm: known.alarm,
            goals: known.goals.into(),
            steered: known.steered,
            board: known.board.into(),
            plan: known.plan.into(),
            experience: known.experience.into(),
            minds: each(squad.minds),
            random: squad.random,
            running,
        }
    }
}

impl From<blackboard::Blackboard> for Blackboard {
    fn from(board: blackboard::Blackboard) -> Self {
        Self {
            contacts: board.contacts.into_values().map(Contact::from).collect(),
            thrown: each(board.thrown),
            wedges: board.wedges,
            mourned: board.mourned,
            silent: board.silent,
            spotted_at: board.spotted_at,
            blood_at: board.blood_at,
            notebook: board.notebook.into(),
        }
    }
}

impl From<ai::unit::Mind> for Mind {
    fn from(mind: ai::unit::Mind) -> Self {
        let running = serde_json::to_value(MindWork::of(&mind)).ok();
        let me = mind.me;
        Self {
            body: me.body.into(),
            voice: me.voice,
            personality: me.personality,
            post: me.post,
            order: me.order,
            tie_breaker: me.tie_breaker,
            awareness: me.awareness.into(),
            memory: me.memory.into(),
            notebook: me.notebook.into(),
            roles: each(me.roles),
            random: mind.random,
            running,
        }
    }
}

impl From<memory::Memory> for Memory {
    fn from(memory: memory::Memory) -> Self {
        Self {
            contacts: each(memory.contacts),
            bodies: each(memory.bodies),
            hazards: each(memory.hazards),
            heard: memory.heard,
        }
    }
}

impl From<knowledge::Contact> for Contact {
    fn from(contact: knowledge::Contact) -> Self {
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
