//! Computes the checksum of the world state that is used to verify replays.
//!
//! The covered fields are listed explicitly, and kinds, gadgets and states are hashed by name, so the world can gain
//! fields without changing the checksums in old files. Hash a new field only when it differs from its default.

use super::{Alarm, Mission, Security, Unit, World};
use crate::grid::{Grid, Pos};
use crate::protocol::{Aim, Body, Condition, Nerve, UnitId};
use crate::rules::{Ledger, Named};

/// A hasher whose result does not depend on word size or byte order. Checksums stored in files depend on these methods,
/// so their output must not change.
#[derive(Default)]
pub(crate) struct Digest(u64);

impl Digest {
    pub fn finish(self) -> u64 {
        self.0
    }

    pub fn word(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(1);
        self.0 = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    pub fn number(&mut self, number: i32) {
        self.word(u64::from(number as u32));
    }

    pub fn count(&mut self, count: u32) {
        self.word(count.into());
    }

    pub fn flag(&mut self, flag: bool) {
        self.word(flag.into());
    }

    pub fn text(&mut self, text: &str) {
        for byte in text.bytes().chain([0xff]) {
            self.word(byte.into());
        }
    }

    pub fn pos(&mut self, at: Pos) {
        self.number(at.x);
        self.number(at.y);
    }

    pub fn unit(&mut self, id: UnitId) {
        self.count(id.0);
    }

    pub fn option<T>(&mut self, value: Option<T>, add: impl FnOnce(&mut Self, T)) {
        self.flag(value.is_some());
        if let Some(value) = value {
            add(self, value);
        }
    }

    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        add: impl Fn(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.word(items.len() as u64);
        for item in items {
            add(self, item);
        }
    }

    pub fn tiles(&mut self, tiles: &[Pos]) {
        self.list(tiles.iter().copied(), Self::pos);
    }

    pub fn grid(&mut self, grid: &Grid) {
        self.number(grid.width());
        for eight in grid.cells().chunks(8) {
            self.word(
                eight
                    .iter()
                    .fold(0, |word, cell| word << 8 | u64::from(cell.byte())),
            );
        }
    }

    pub fn progress(&mut self, mission: &Mission, alarm: &Alarm) {
        self.option(mission.quarry, Self::unit);
        self.option(mission.bearer, Self::unit);
        self.tiles(&mission.exits);
        self.tiles(&mission.entrances);
        self.number(mission.loot);
        self.number(alarm.level);
        self.number(alarm.points);
        self.option(alarm.incoming, |digest, (at, count, due)| {
            digest.pos(at);
            digest.number(count);
            digest.count(due);
        });
    }

    pub fn caps_and_tactics(&mut self, world: &World) {
        self.list(world.caps, |digest, cap| digest.option(cap, Self::number));
        self.list(&world.tactics, |digest, tactic| {
            digest.option(tactic.as_deref(), Self::text)
        });
    }

    pub fn visible_ai_state(&mut self, unit: &Unit) {
        self.list(&unit.roles, |digest, role| digest.text(role));
        self.option(unit.heading, Self::pos);
        self.option(unit.saying.as_ref(), |digest, (line, tick)| {
            digest.text(line);
            digest.count(*tick);
        });
    }

    fn ledger<const N: usize>(&mut self, ledger: &Ledger<N>) {
        for (name, number) in ledger.iter() {
            self.text(name.as_str());
            self.count(number);
        }
        self.text("");
    }
}

impl World {
    pub fn checksum(&self) -> u64 {
        let mut digest = Digest::default();
        digest.count(self.tick);
        digest.count(self.time_limit);
        digest.text(self.mode.name());
        digest.text(self.difficulty.name());
        digest.grid(&self.grid);
        digest.list(&self.units, add_unit);
        digest.list(&self.devices, |digest, device| {
            digest.text(device.ability.as_str());
            digest.pos(device.at);
            digest.unit(device.by);
            digest.count(device.due);
            digest.flag(device.running);
        });
        digest.list(&self.finds, |digest, &(at, find)| {
            digest.pos(at);
            digest.text(find.name());
        });
        digest.list(&self.upgrades, |digest, upgrade| {
            digest.text(upgrade.as_str())
        });
        digest.text(self.mission.objective.name());
        digest.progress(&self.mission, &self.alarm);
        digest.caps_and_tactics(self);
        for team in &self.teams {
            digest.unit(team.leader);
            digest.list(team.members.iter().copied(), Digest::unit);
            digest.text(&team.step);
            digest.pos(team.at);
        }
        for squad in &self.squads {
            digest.count(squad.number);
            digest.list(squad.members.iter().copied(), Digest::unit);
            digest.text(squad.state.name());
        }
        if self.nerves != [Nerve::Steady; 2] {
            digest.list(self.nerves, |digest, nerve| digest.text(&nerve.to_string()));
        }
        add_security(&mut digest, &self.security);
        if let Some(unit) = self.mission.aborted_by {
            digest.unit(unit);
        }
        digest.text(self.mood.name());
        digest.option(self.outcome.as_ref(), |digest, (winner, reason)| {
            digest.text(winner.name());
            digest.text(reason);
        });
        digest.finish()
    }
}

fn add_security(digest: &mut Digest, security: &Security) {
    if *security == Security::default() {
        return;
    }
    digest.tiles(&security.unlocked);
    digest.option(security.terminal, |digest, it| digest.count(it.until));
    digest.flag(security.power_cut.is_some());
    if let Some(drill) = security.drill {
        digest.count(drill.left);
    }
    digest.option(security.response, |digest, it| {
        digest.tiles(&[it.entrance, it.exit]);
        digest.count(it.due);
    });
}

fn add_unit(digest: &mut Digest, unit: &Unit) {
    add_body(digest, &unit.body);
    digest.text(&unit.name);
    digest.text(&unit.personality);
    digest.tiles(&unit.post.route);
    digest.text(unit.post.facing.name());
    digest.visible_ai_state(unit);
}

fn add_body(digest: &mut Digest, body: &Body) {
    digest.text(body.side.name());
    digest.text(body.kind.as_str());
    digest.pos(body.at);
    digest.text(body.facing.name());
    digest.number(body.health);
    digest.number(body.rounds);
    digest.number(body.spare);
    add_condition(digest, body.condition);
    digest.text(body.alert.name());
    digest.ledger(&body.pouch);
    digest.ledger(&body.statuses);
    digest.option(body.aim, add_aim);
    digest.option(body.chore, |digest, (chore, ticks)| {
        digest.text(chore.name());
        digest.count(ticks);
    });
    digest.count(body.rested_at);
    digest.option(body.dragging, Digest::unit);
    digest.flag(body.low);
    if body.pinned || body.revived || body.dies_at.is_some() {
        digest.flag(body.pinned);
        digest.flag(body.revived);
        digest.option(body.dies_at, Digest::count);
    }
}

fn add_condition(digest: &mut Digest, condition: Condition) {
    let (name, until) = match condition {
        Condition::Active => ("active", 0),
        Condition::Stunned(until) => ("stunned", until),
        Condition::Asleep(until) => ("asleep", until),
        Condition::Wounded => ("wounded", 0),
        Condition::Dead => ("dead", 0),
        Condition::Gone => ("gone", 0),
    };
    digest.text(name);
    digest.count(until);
}

fn add_aim(digest: &mut Digest, aim: Aim) {
    match aim {
        Aim::Shot(_) => digest.text("shot"),
        Aim::Strike(_) => digest.text("strike"),
        Aim::Ground(at) => digest.pos(at),
        Aim::Ability(ability, _) => digest.text(ability.as_str()),
        Aim::Rush(_) => digest.text("rush"),
        Aim::Lane(at) => {
            digest.text("lane");
            digest.pos(at);
        }
        Aim::Throw(grenade, at) => {
            digest.text(grenade.as_str());
            digest.pos(at);
        }
    }
    digest.option(aim.target(), Digest::unit);
}
