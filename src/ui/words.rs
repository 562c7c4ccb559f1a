//! The game in plain words: events, actions and causes.

use super::text::LineExt;
use super::theme::Ink;
use crate::game::Game;
use crate::game::director::ALARM_LEVELS;
use crate::game::setup::capitalised;
use crate::grid::{Pos, Tile};
use crate::protocol::{
    Action, Alert, Body, Cause, Condition, Event, Fall, Find, Mode, Objective, Order, Refusal,
    UnitId, Winner,
};
use crate::rules::{Item, Rules};
use crate::world::World;
use ratatui::text::Line;

pub(crate) fn verdict(world: &World) -> Option<String> {
    let (winner, reason) = world.outcome.as_ref()?;
    let who = match (winner, world.mode) {
        (Winner::Draw, _) => "A draw",
        (Winner::Blue, Mode::Mission) => "Mission complete",
        (Winner::Red, Mode::Mission) => "Mission failed",
        (Winner::Blue, Mode::Skirmish) => "Blue wins",
        (Winner::Red, Mode::Skirmish) => "Red wins",
    };
    Some(format!("{who}: {reason}."))
}

/// A mind may still name a unit that a what-if has not placed yet, so this never fails.
pub(super) fn name(world: &World, id: UnitId) -> &str {
    world
        .units
        .get(id.index())
        .map_or("someone", |unit| &unit.name)
}

pub(super) fn named(world: &World, id: UnitId) -> Line<'static> {
    world
        .units
        .get(id.index())
        .map_or(Ink::Text, |unit| Ink::side(unit.body.side))
        .of(name(world, id))
}

pub(super) fn refusal(refusal: Refusal) -> Line<'static> {
    Ink::Warn.of(format!("{}.", capitalised(&refusal.to_string())))
}

pub(super) fn task(objective: Objective) -> &'static str {
    match objective {
        Objective::Steal => "Steal the papers",
        Objective::Rescue => "Free the prisoner",
        Objective::Sabotage => "Sabotage the machines",
        Objective::Eliminate => "Take down the target",
    }
}

pub(super) fn cause(cause: Cause, source: Option<&str>) -> String {
    let who = source.unwrap_or("someone");
    match cause {
        Cause::Glimpse => format!("glimpsed {who}"),
        Cause::Sight => format!("saw {who}"),
        Cause::Noise => "heard a noise".into(),
        Cause::LoudNoise => "heard a shot or a blast".into(),
        Cause::Attacked => "was attacked".into(),
        Cause::Shout => format!("heard {who} shout"),
        Cause::Radio => source.map_or("heard it on the radio".into(), |who| {
            format!("heard {who} on the radio")
        }),
        Cause::Body => format!("found {who} on the floor"),
        Cause::Missing => format!("was told that {who} is not answering"),
        Cause::Woke => "woke up on the floor".into(),
        Cause::Tampering => "saw that something was tampered with".into(),
        Cause::LostContact => "lost track of the enemy".into(),
        Cause::NothingFound => "found nothing".into(),
        Cause::Alarm => "heard the alarm".into(),
        Cause::Battle => "is at war".into(),
    }
}

/// What a unit is about to do, in a few words.
pub(super) fn action(game: &Game, body: &Body, action: Action) -> String {
    let (world, instant) = (
        game.world(),
        game.rules()
            .kind(body.kind)
            .gun
            .is_some_and(|gun| gun.instant),
    );
    let landing = body.aim.and_then(|aim| aim.target()).is_some();
    match action {
        Action::Wait => "stands".into(),
        Action::Step(dir) => format!("steps {}", dir.facing().name()),
        Action::Sprint(_, dir) => format!("sprints {}", dir.facing().name()),
        Action::Shoot(it) if landing || instant => format!("fires at {}", name(world, it)),
        Action::Shoot(it) => format!("aims at {}", name(world, it)),
        Action::Strike(it) if landing => format!("strikes {}", name(world, it)),
        Action::Strike(it) => format!("swings at {}", name(world, it)),
        Action::Overwatch(_) => "covers a corner".into(),
        Action::ShootLamp(_) => "shoots a lamp".into(),
        Action::Reload => "reloads".into(),
        Action::Takedown(it) => format!("takes down {}", name(world, it)),
        Action::Throw(item, _) => format!("throws a {item}"),
        Action::Heal(it) if it == body.id => "uses a medkit".into(),
        Action::Heal(it) => format!("treats {}", name(world, it)),
        Action::Wake(it) => format!("wakes {}", name(world, it)),
        Action::Operate(at) => format!("works the {}", tile(world.grid.tile(at)).0),
        Action::Drag(Some(it)) => format!("drags {}", name(world, it)),
        Action::Drag(None) => "lets go".into(),
        Action::Radio(_) => "calls it in".into(),
    }
}

pub(super) fn order(world: &World, order: Order) -> String {
    match order {
        Order::Follow => "following".into(),
        Order::Hold => "holding".into(),
        Order::GoTo(_) => "going to a spot".into(),
        Order::Stalk(it) => format!("stalking {}", name(world, it)),
        Order::Take(it) => format!("taking {}", name(world, it)),
        Order::WeaponsFree => "weapons free".into(),
    }
}

/// A unit's condition, or if it is on its feet, its alert state.
pub(super) fn state(body: &Body) -> Line<'static> {
    match body.condition {
        Condition::Active => Ink::alert(body.alert).of(body.alert),
        Condition::Stunned(_) => Ink::Glass.of("stunned"),
        Condition::Asleep(_) => Ink::Dim.of("out cold"),
        Condition::Wounded => Ink::Bad.of("down"),
        Condition::Dead => Ink::Dim.of("dead"),
        Condition::Gone => Ink::Dim.of("gone"),
    }
}

/// A tile's name, and what it does.
pub(super) fn tile(tile: Tile) -> (&'static str, &'static str) {
    match tile {
        Tile::Wall => ("wall", "Stops sight, shots and blasts, and muffles sound."),
        Tile::Floor => ("floor", ""),
        Tile::Door => (
            "door",
            "Blocks sight and muffles sound. Stand beside it to peek through, unseen.",
        ),
        Tile::OpenDoor => ("open door", "It shuts behind you when you walk through."),
        Tile::WedgedDoor => (
            "wedged door",
            "Guards must go round or force it. Walk into it to pull the wedge.",
        ),
        Tile::Cover => (
            "low cover",
            "Right behind it, a calm guard cannot see you, and shots do 1 less.",
        ),
        Tile::Window => ("window", "Sight and shots pass through it; you cannot."),
        Tile::Lamp => (
            "lamp",
            "Walk into it to switch it off, or shoot it. A guard who notices comes to look.",
        ),
        Tile::LampOff => ("dark lamp", "Switched off. A guard may switch it on again."),
        Tile::LampBroken => ("broken lamp", "Dark for good."),
        Tile::Locker => (
            "locker",
            "Guards refill their rifles here. It holds nothing for a pistol.",
        ),
    }
}

pub(super) fn find(find: Find) -> &'static str {
    match find {
        Find::Objective => "The objective. Step on it, then get to the exit.",
        Find::Supplies => "Supplies: three rounds and a gadget.",
        Find::Loot => {
            "Loot. Between the missions of a run, it buys treatment, ammunition and gadgets."
        }
    }
}

/// How far and which way, as "12 east".
pub(super) fn bearing(from: Pos, to: Pos) -> String {
    crate::grid::Facing::toward(from, to).map_or("here".into(), |way| {
        format!("{} {}", from.distance(to), way.name())
    })
}

/// An event as a sentence, if it is worth one. `world` is as it stands after the event's tick.
pub(super) fn narrate(world: &World, rules: &Rules, event: &Event) -> Option<Line<'static>> {
    let says =
        |unit: UnitId, ink: Ink, text: String| named(world, unit).and(ink.of(format!(" {text}")));
    let name = |id| name(world, id);
    let title = |item: Item| &rules.gadget(item).title;
    let sentence = match *event {
        Event::Alert {
            cause: Cause::Battle,
            ..
        } => return None,
        Event::Alert { unit, .. }
            if rules
                .kind(world.body(unit).kind)
                .is(crate::rules::Trait::Infiltrator) =>
        {
            return None;
        }
        Event::Alert {
            unit,
            to,
            cause: why,
            source,
            ..
        } => {
            let ink = if to == Alert::Calm {
                Ink::Text
            } else {
                Ink::alert(to)
            };
            says(
                unit,
                ink,
                format!("{}: {to}.", cause(why, source.map(name))),
            )
        }
        Event::Aim {
            unit,
            target,
            melee: false,
        } => says(unit, Ink::Warn, format!("aims at {}.", name(target))),
        Event::Aim {
            unit,
            target,
            melee: true,
        } => says(
            unit,
            Ink::Warn,
            format!("winds up a blow at {}.", name(target)),
        ),
        Event::Cease {
            unit,
            spoiled: true,
        } => says(unit, Ink::Text, "is foiled.".into()),
        Event::Takedown { unit, target } => {
            says(unit, Ink::Good, format!("takes down {}.", name(target)))
        }
        Event::Hurt {
            unit, amount: 0, ..
        } => says(unit, Ink::Text, "is unharmed.".into()),
        Event::Hurt {
            unit,
            item: Some(item),
            amount,
            ..
        } => says(
            unit,
            Ink::Bad,
            format!("takes {amount} from a {}.", title(item)),
        ),
        Event::Hurt {
            unit, by, amount, ..
        } => says(by?, Ink::Bad, format!("hits {} for {amount}.", name(unit))),
        Event::Stun { unit, .. } => says(unit, Ink::Glass, "is stunned.".into()),
        Event::Down {
            unit,
            how: Fall::Killed,
            ..
        } => says(unit, Ink::Strong, "is killed.".into()),
        Event::Down {
            unit,
            how: Fall::Wounded,
            ..
        } => says(unit, Ink::Bad, "is down!".into()),
        Event::Up { unit } => says(unit, Ink::Text, "is up again.".into()),
        Event::Heal { unit, target, .. } if unit == target => {
            says(unit, Ink::Good, "uses a medkit.".into())
        }
        Event::Heal { unit, target, .. } => {
            says(unit, Ink::Good, format!("treats {}.", name(target)))
        }
        Event::Throw { unit, item, .. } => says(
            unit,
            if item.is_dangerous() {
                Ink::Warn
            } else {
                Ink::Text
            },
            format!("uses a {}.", title(item)),
        ),
        Event::Drag {
            unit,
            body: Some(body),
        } => says(unit, Ink::Text, format!("takes hold of {}.", name(body))),
        Event::Take {
            unit,
            item: Some(item),
            ..
        } => says(
            unit,
            Ink::Good,
            format!("finds rounds and a {}.", title(item)),
        ),
        Event::Take { unit, find, .. } => says(unit, Ink::Good, format!("reaches the {find}.")),
        Event::Bearer { unit: Some(unit) } => {
            says(unit, Ink::Title, "must now get to the exit.".into())
        }
        Event::Bearer { unit: None } => {
            Ink::Title.of("The objective lies on the floor: step on it.")
        }
        Event::Radio { unit, .. } => says(unit, Ink::Bad, "gets a radio call through.".into()),
        Event::Say { unit, ref line, .. } => {
            named(world, unit).and(Ink::Dim.of(format!(": \"{line}\"")))
        }
        Event::Reinforcements { count, due, .. } => {
            let who = if count == 1 {
                "A guard arrives".into()
            } else {
                format!("{count} guards arrive")
            };
            Ink::Warn.of(format!(
                "{who} at an entrance in {} ticks.",
                due.saturating_sub(world.tick)
            ))
        }
        Event::Lockdown { ends } => Ink::Bad.of(format!(
            "Lockdown! The exits seal in {} ticks.",
            ends.saturating_sub(world.tick)
        )),
        Event::Outcome { .. } => Ink::Title.of(verdict(world)?),
        _ => return None,
    };
    Some(sentence)
}

/// What a spectator is told besides: the sides' plans, and slots changing hands for a reason worth hearing.
pub(super) fn commentary(world: &World, rules: &Rules, event: &Event) -> Option<Line<'static>> {
    match event {
        Event::Tactic { side, tactic } if &**tactic != "none" => Some(
            Ink::side(*side)
                .of(capitalised(side.name()))
                .and(Ink::Title.of(format!(" switches to {}.", tactic.replace('_', " ")))),
        ),
        Event::RoleReleased { unit, role, reason } if &**reason == "magazine empty" => {
            Some(named(world, *unit).and(Ink::Text.of(format!(" runs dry and hands back {role}."))))
        }
        Event::Aim { .. } | Event::Cease { .. } => None,
        _ => narrate(world, rules, event),
    }
}

/// What the debugger is told besides: every change of role, and every noise.
pub(super) fn log_line(world: &World, rules: &Rules, event: &Event) -> Option<Line<'static>> {
    let says = |unit: UnitId, text: String| Some(named(world, unit).and(Ink::Text.of(text)));
    match event {
        Event::RoleGranted { unit, role, reason } => {
            says(*unit, format!(" is made {role}: {reason}."))
        }
        Event::RoleReleased { unit, role, reason } => {
            says(*unit, format!(" gives up {role}: {reason}."))
        }
        Event::Noise {
            sound,
            at,
            by: Some(by),
            ..
        } => says(*by, format!(" makes a noise at {at} ({sound}).")),
        Event::Down {
            unit,
            how: Fall::KnockedOut,
            ..
        } => says(*unit, " is knocked out.".into()),
        _ => narrate(world, rules, event).or_else(|| commentary(world, rules, event)),
    }
}

pub(super) fn alarm_rises(level: i32) -> Line<'static> {
    let brings = ALARM_LEVELS.get((level - 1).max(0) as usize).unwrap_or(&"");
    Ink::Warn.of(format!("The alarm rises to {level}: {brings}."))
}
