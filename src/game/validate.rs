//! Checks a state that came from a file, so that nothing in it can point outside the game.

use super::State;
use crate::content::Content;
use crate::grid::Grid;
use crate::protocol::{Aim, Body, Side, Sighting, UnitId};
use crate::rules::Named;
use serde_json::Value;

/// Whether every number is of a size that the game's arithmetic is meant for.
fn is_modest(key: &str, value: &Value) -> bool {
    let limit = match key {
        "x" | "y" => 2 * i64::from(Grid::MAX_SIDE),
        "quirk" => 1 << 24,
        _ => 1_000_000,
    };
    match value {
        // These are bits, or "never".
        _ if matches!(key, "random" | "swept" | "reached" | "asleep") => true,
        Value::Number(number) => number.as_i64().is_some_and(|number| number.abs() <= limit),
        Value::Array(items) => items.iter().all(|item| is_modest(key, item)),
        Value::Object(fields) => fields.iter().all(|(key, field)| is_modest(key, field)),
        _ => true,
    }
}

impl State {
    pub(super) fn validate(&self, content: &Content) -> Result<(), &'static str> {
        let (world, book) = (&self.world, &content.book);
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        let known = |id: UnitId| id.index() < world.units.len();
        let sighting = |it: &Sighting| {
            known(it.id)
                && usize::from(it.kind.0) < book.rules.kinds.len()
                && world.grid.contains(it.at)
        };
        let body = |it: &Body| {
            let amounts = [it.health, it.rounds, it.spare]
                .iter()
                .all(|amount| (0..=100_000).contains(amount));
            amounts
                && sighting(&Sighting::of(it, 0))
                && it
                    .aim
                    .and_then(Aim::target)
                    .into_iter()
                    .chain(it.dragging)
                    .all(known)
        };
        require(
            serde_json::to_value(self).is_ok_and(|state| is_modest("", &state)),
            "a number is out of range",
        )?;
        require(
            world
                .bodies()
                .enumerate()
                .all(|(index, it)| it.id.index() == index && body(it)),
            "a unit is out of range",
        )?;
        let named = [world.mission.bearer, world.mission.quarry]
            .into_iter()
            .flatten();
        require(
            named
                .chain(world.devices.iter().map(|device| device.by))
                .all(known),
            "it names a unit that does not exist",
        )?;
        require(
            (0..=5).contains(&world.alarm.level) && (0..=1_000_000).contains(&world.alarm.points),
            "the alarm is out of range",
        )?;
        for (squad, &side) in self.squads.iter().zip(Side::ALL) {
            let common = &squad.knowledge;
            require(
                common.side == side && common.now == world.tick || squad.minds.is_empty(),
                "a side is out of step",
            )?;
            require(
                book.playbook.doctrine(&common.doctrine).is_some(),
                "it names a doctrine that does not exist",
            )?;
            require(
                common.chart.width() == world.grid.width()
                    && common.chart.height() == world.grid.height(),
                "a chart is the wrong size",
            )?;
            require(
                common.board.contacts.values().all(|it| sighting(&it.seen)),
                "a report is out of range",
            )?;
            require(
                squad.minds.is_sorted_by(|a, b| a.me.body.id < b.me.body.id),
                "the minds are out of order",
            )?;
            for mind in &squad.minds {
                let memories = mind
                    .me
                    .memory
                    .contacts
                    .iter()
                    .map(|it| &it.seen)
                    .chain(&mind.me.memory.bodies)
                    .all(sighting);

                let own = body(&mind.me.body) && world.body(mind.me.body.id).side == side;
                require(
                    own && memories && mind.me.personality.is_sane(),
                    "a mind is out of range",
                )?;
            }
        }
        require(
            self.pending
                .events
                .iter()
                .filter_map(|event| event.unit())
                .all(known),
            "it names a unit that does not exist",
        )
    }
}
