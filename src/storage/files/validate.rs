//! Validates data loaded from a file, so that no id, position, number or name in it is out of range.

use crate::ai::knowledge::heist::Answer;
use crate::content::Content;
use crate::game::input::Input;
use crate::game::run::Run;
use crate::game::timeline::Recording;
use crate::game::{State, Turn};
use crate::grid::Grid;
use crate::protocol::{Action, Aim, Body, Event, Order, Side, Sighting, Task, UnitId};
use crate::rules::armed_kind;
use crate::rules::{Catalog, Named, Rules, Symbol};
use crate::world::World;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io;

const MAX_AMOUNT: i32 = 100_000;

/// The result of a check. The error describes the failure.
pub(super) type Checked = Result<(), String>;

fn require(holds: bool, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// Checks that a state's numbers are in range and that it is internally consistent. This does not need the rules.
pub(super) fn state(state: &State) -> Checked {
    let mut checker = Serializer::with_formatter(io::sink(), RangeCheck);
    state
        .serialize(&mut checker)
        .map_err(|error| error.to_string())?;
    is_consistent(state)
}

/// Fails on any 32-bit number that is too large for the game's arithmetic. A position checks its own range as it is
/// parsed, and 64-bit numbers are bit patterns or indices.
struct RangeCheck;

impl RangeCheck {
    fn check(size: u32) -> io::Result<()> {
        const MAX_SIZE: u32 = 1_000_000;
        if size <= MAX_SIZE {
            Ok(())
        } else {
            Err(io::Error::other(format!(
                "the number {size} is out of range"
            )))
        }
    }
}

impl Formatter for RangeCheck {
    fn write_i32<W: ?Sized + io::Write>(&mut self, _: &mut W, number: i32) -> io::Result<()> {
        Self::check(number.unsigned_abs())
    }

    fn write_u32<W: ?Sized + io::Write>(&mut self, _: &mut W, number: u32) -> io::Result<()> {
        Self::check(number)
    }
}

fn is_consistent(state: &State) -> Checked {
    let world = &state.world;
    for (index, body) in world.bodies().enumerate() {
        require(
            body.id.index() == index && fits(body, world),
            "a unit is out of range",
        )?;
    }
    let mut named: Vec<UnitId> = world.devices.iter().map(|device| device.by).collect();
    for team in &world.teams {
        named.push(team.leader);
        named.extend(&team.members);
    }
    named.extend(world.squads.iter().flat_map(|squad| &squad.members));
    named.extend(world.mission.bearer);
    named.extend(world.mission.aborted_by);
    named.extend(world.mission.quarry);
    named.extend(world.security.terminal.map(|it| it.by));
    named.extend(world.security.power_cut.as_ref().map(|it| it.by));
    named.extend(
        state
            .pending
            .inputs
            .iter()
            .filter_map(Input::driven)
            .map(|(unit, _)| unit),
    );
    named.extend(state.pending.events.iter().filter_map(Event::unit));
    require(
        named.iter().all(|&id| exists(id, world)),
        "it names a unit that does not exist",
    )?;
    let corners = world
        .site
        .rooms
        .iter()
        .flat_map(|room| [room.from, room.to]);
    let markers = world.site.markers.iter().map(|&(_, at)| at);
    let mut places = corners
        .chain(markers)
        .chain(world.site.fittings.iter().map(|&(at, _)| at));
    require(
        places.all(|at| world.grid.contains(at)),
        "a part of the site is off the map",
    )?;
    let alarm = &world.alarm;
    require(
        (0..=5).contains(&alarm.level) && alarm.points >= 0,
        "the alarm is out of range",
    )?;

    for (squad, &side) in state.sides.iter().zip(Side::ALL) {
        let known = &squad.knowledge;
        require(
            known.side == side && known.now == world.tick || squad.minds.is_empty(),
            "a side is out of step",
        )?;
        let is_whole = |chart: &Grid| {
            chart.width() == world.grid.width() && chart.height() == world.grid.height()
        };
        require(is_whole(&known.chart), "a chart is the wrong size")?;
        require(
            squad.minds.is_sorted_by(|a, b| a.me.body.id < b.me.body.id),
            "the minds are out of order",
        )?;
        for group in &known.plan.squads {
            require(
                group.members.iter().all(|&id| squad.mind(id).is_some())
                    && world.grid.contains(group.target)
                    && group
                        .march
                        .as_ref()
                        .is_none_or(|it| it.front <= it.halt && it.halt < it.route.len()),
                "a squad is out of range",
            )?;
        }
        let notebooks = squad.minds.iter().map(|mind| &mind.me.notebook);
        for notebook in notebooks.chain([&known.board.notebook]) {
            require(
                notebook.places.values().all(|&at| world.grid.contains(at)),
                "a remembered place is off the map",
            )?;
        }
        for mind in &squad.minds {
            let own = fits(&mind.me.body, world) && world.body(mind.me.body.id).side == side;
            require(
                own && mind.me.personality.is_in_range()
                    && mind.own_chart.as_ref().is_none_or(is_whole),
                "a mind is out of range",
            )?;
        }
    }
    let placed = |seen: &Sighting| exists(seen.id, world) && world.grid.contains(seen.at);
    require(
        sightings(state).iter().all(placed),
        "a report is out of range",
    )
}

fn exists(id: UnitId, world: &World) -> bool {
    id.index() < world.units.len()
}

fn fits(body: &Body, world: &World) -> bool {
    let amounts = [body.health, body.rounds, body.spare];
    let named = [Some(body.id), body.aim.and_then(Aim::target), body.dragging];
    amounts
        .iter()
        .all(|amount| (0..=MAX_AMOUNT).contains(amount))
        && named.into_iter().flatten().all(|id| exists(id, world))
        && world.grid.contains(body.at)
}

/// Collects every unit's true state, and every sighting that any side or unit remembers.
fn sightings(state: &State) -> Vec<Sighting> {
    let mut all: Vec<Sighting> = state
        .world
        .bodies()
        .map(|body| Sighting::of(body, 0))
        .collect();
    for squad in &state.sides {
        all.extend(
            squad
                .knowledge
                .board
                .contacts
                .values()
                .map(|contact| contact.seen),
        );
        all.extend(squad.knowledge.board.notes.fallen.iter().map(|it| it.seen));
        all.extend(&squad.knowledge.board.notes.downed_enemies);
        let presumed = squad.knowledge.board.notes.presumed_standing.iter();
        all.extend(presumed.map(|it| Sighting::of(&it.body, 0)));
        for mind in &squad.minds {
            all.push(Sighting::of(&mind.me.body, 0));
            all.extend(mind.me.memory.contacts.iter().map(|contact| contact.seen));
            all.extend(&mind.me.memory.bodies);
        }
    }
    all
}

fn listed<T>(what: &str, name: Symbol, catalog: &Catalog<T>) -> Checked {
    if catalog.contains(name) {
        Ok(())
    } else {
        Err(format!("its rules have no {what} `{name}`"))
    }
}

fn known_kind(name: Symbol, rules: &Rules) -> Checked {
    if rules.armed_kinds.contains(name) {
        return Ok(());
    }
    listed("kind", name, &rules.kinds)
}

/// Checks that the rules define every name that a state uses.
pub(super) fn state_names(state: &State, rules: &Rules) -> Checked {
    for &kind in &state.world.site.responders {
        listed("kind", kind, &rules.kinds)?;
    }
    for &status in &state.world.site.issued {
        listed("status", status, &rules.statuses)?;
    }
    let mut abilities: Vec<Symbol> = state
        .world
        .devices
        .iter()
        .map(|device| device.ability)
        .collect();
    for seen in sightings(state) {
        known_kind(seen.kind, rules)?;
        for status in seen.statuses.names() {
            listed("status", status, &rules.statuses)?;
        }
        if let Some(Aim::Ability(ability, _) | Aim::Throw(ability, _)) = seen.aim {
            abilities.push(ability);
        }
    }
    for squad in &state.sides {
        abilities.extend(
            squad
                .knowledge
                .board
                .thrown
                .iter()
                .map(|hazard| hazard.ability),
        );
        if let Some(Answer::Leap(ability)) = squad
            .knowledge
            .board
            .notes
            .heist
            .step
            .map(|step| step.answer)
        {
            abilities.push(ability);
        }
        for mind in &squad.minds {
            abilities.extend(mind.me.memory.hazards.iter().map(|hazard| hazard.ability));
        }
    }
    for ability in abilities {
        listed("ability", ability, &rules.abilities)?;
    }
    for &upgrade in &state.world.upgrades {
        listed("upgrade", upgrade, &rules.upgrades)?;
    }
    for mind in state.sides.iter().flat_map(|squad| &squad.minds) {
        order_names(mind.me.order, rules)?;
    }
    turn_names(&state.pending, rules)
}

fn turn_names(turn: &Turn, rules: &Rules) -> Checked {
    input_names(&turn.inputs, rules)?;
    turn.events
        .iter()
        .try_for_each(|event| event_names(event, rules))
}

pub(super) fn input_names(inputs: &[Input], rules: &Rules) -> Checked {
    inputs.iter().try_for_each(|input| match *input {
        Input::Drive { command, .. } => match command.action {
            Action::Use(ability, _) => listed("ability", ability, &rules.abilities),
            _ => Ok(()),
        },
        Input::Order { order, .. } => order_names(order, rules),
        _ => Ok(()),
    })
}

fn order_names(order: Order, rules: &Rules) -> Checked {
    match order.task() {
        Some(Task::Use(ability, _)) => listed("ability", ability, &rules.abilities),
        _ => Ok(()),
    }
}

fn event_names(event: &Event, rules: &Rules) -> Checked {
    match *event {
        Event::Spawn { ref recruit, .. } => known_kind(recruit.body.kind, rules),
        Event::Status { status, .. } => listed("status", status, &rules.statuses),
        Event::Aim {
            ability: Some(ability),
            ..
        }
        | Event::Hurt {
            ability: Some(ability),
            ..
        }
        | Event::Take {
            ability: Some(ability),
            ..
        }
        | Event::Heal { ability, .. }
        | Event::WindUp { ability, .. }
        | Event::Ability { ability, .. }
        | Event::Throw { ability, .. }
        | Event::Burst { ability, .. }
        | Event::Expire { ability, .. } => listed("ability", ability, &rules.abilities),
        _ => Ok(()),
    }
}

pub(super) fn recording_names(recording: &Recording, rules: &Rules) -> Checked {
    state_names(&recording.start, rules)?;
    for record in &recording.records {
        turn_names(&record.turn, rules)?;
    }
    Ok(())
}

pub(super) fn run_names(run: &Run, rules: &Rules) -> Checked {
    for veteran in run.squad.iter().chain(&run.captives) {
        listed("kind", veteran.kind, &rules.kinds)?;
        known_kind(armed_kind(veteran.kind, veteran.weapon), rules)?;
        for gadget in veteran
            .pouch
            .names()
            .filter(|&it| !rules.resources.contains(it))
        {
            listed("ability", gadget, &rules.abilities)?;
        }
    }
    run.upgrades
        .iter()
        .try_for_each(|&upgrade| listed("upgrade", upgrade, &rules.upgrades))
}

/// Checks that the scripts declare every side's doctrine.
pub(super) fn doctrines(state: &State, content: &Content) -> Checked {
    match state.doctrine_missing_from(content) {
        Some(name) => Err(format!("its scripts have no doctrine `{name}`")),
        None => Ok(()),
    }
}
