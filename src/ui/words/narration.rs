//! Events as sentences: for the player, for a spectator, and for the debugger's log.

use super::{cause, name, spaced, thing, verdict};
use crate::game::director::ALARM_LEVELS;
use crate::protocol::{
    Alert, Cause, Chore, Event, Fall, Means, Mode, Nerve, Objective, Side, Teamwork, UnitId,
};
use crate::rules::{Ability, Delivery, Effect, Trait};
use crate::rules::{Rules, capitalised};
use crate::ui::names::Names;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use ratatui::text::Line;

/// A message's priority, highest first. When a log is short of space, it omits the lowest priorities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::ui) enum Urgency {
    HarmToUs,
    Harm,
    Threat,
    News,
    Talk,
}

impl Urgency {
    pub fn of(names: Names, event: &Event) -> Self {
        match *event {
            Event::Hurt { unit, .. } | Event::Down { unit, .. } | Event::Stun { unit, .. } => {
                if names.is_own(names.world.body(unit).side) {
                    Self::HarmToUs
                } else {
                    Self::Harm
                }
            }
            Event::Aim { .. }
            | Event::WindUp { .. }
            | Event::Pinned { .. }
            | Event::Throw { .. }
            | Event::Beam { .. }
            | Event::Response { .. }
            | Event::Up { .. } => Self::Threat,
            Event::Say { .. } => Self::Talk,
            _ => Self::News,
        }
    }
}

/// What a unit does or suffers: the sentence that follows its name.
struct Clause {
    unit: UnitId,
    ink: Ink,
    text: String,
}

fn clause(unit: UnitId, ink: Ink, text: impl Into<String>) -> Clause {
    Clause {
        unit,
        ink,
        text: text.into(),
    }
}

/// Describes an event in a sentence, or returns `None` if it is not worth reporting. `names` must use the world as it
/// is after the event's tick.
pub(in crate::ui) fn narrate(names: Names, event: &Event) -> Option<Line<'static>> {
    let clause = of_alerts(names, event)
        .or_else(|| of_fighting(names, event))
        .or_else(|| of_security(names, event))
        .or_else(|| of_handling(names, event));
    match clause {
        Some(Clause { unit, ink, text }) => Some(names.line(unit).and(ink.of(format!(" {text}")))),
        None => announcement(names, event),
    }
}

fn of_alerts(names: Names, event: &Event) -> Option<Clause> {
    let Event::Alert {
        unit,
        to,
        cause: why,
        source,
        about,
        ..
    } = *event
    else {
        return None;
    };
    if why == Cause::Battle
        || names
            .book
            .rules
            .kind(names.world.body(unit).kind)
            .is(Trait::Infiltrator)
    {
        return None;
    }
    let ink = match to {
        Alert::Calm => Ink::Text,
        _ => Ink::alert(to),
    };
    let mut why = cause(why, source.map(|source| name(names.world, source)));
    if let Some(at) = about.filter(|_| to != Alert::Hostile && !to.is_at_ease()) {
        why += &super::whereabouts(names.world, at);
    }
    Some(clause(unit, ink, format!("{why}: {to}.")))
}

/// Whether an ability is a spell that only damages or heals one unit. Such a spell is narrated in one sentence, instead
/// of one for the cast and one for the result.
fn is_told_by_its_result(ability: &Ability) -> bool {
    !ability.carried
        && ability.is_direct()
        && matches!(ability.effects[..], [Effect::Damage | Effect::Heal])
}

fn of_fighting(names: Names, event: &Event) -> Option<Clause> {
    let rules = &names.book.rules;
    let name = |id| names.text(id);
    Some(match *event {
        Event::Aim {
            unit,
            target,
            melee,
            ability,
            rush,
        } => {
            let deed = match ability {
                Some(ability) => format!("aims {}", thing(rules.ability(ability))),
                None if rush => "gathers to rush".into(),
                None if melee => "winds up a blow".into(),
                None => "aims".into(),
            };
            clause(unit, Ink::Warn, format!("{deed} at {}.", name(target)))
        }
        Event::WindUp { unit, ability, .. } => clause(
            unit,
            Ink::Warn,
            format!("winds up to throw {}.", thing(rules.ability(ability))),
        ),
        Event::Pinned { unit, pinned: true } if names.world.body(unit).pinned => {
            clause(unit, Ink::Warn, "is pinned by suppressing fire.")
        }
        Event::Duck { unit, .. } => clause(unit, Ink::Text, "ducks, which uses a sprint."),
        Event::Cease { unit, spoiled } if spoiled => clause(unit, Ink::Text, "loses his attack."),
        Event::Takedown { unit, target, .. } => {
            clause(unit, Ink::Good, format!("takes down {}.", name(target)))
        }
        Event::Hurt {
            unit,
            by,
            ability,
            amount,
            ..
        } => match ability {
            _ if amount == 0 => clause(unit, Ink::Text, "is unharmed."),
            Some(ability) if is_told_by_its_result(rules.ability(ability)) => {
                let spell = thing(rules.ability(ability));
                clause(
                    by?,
                    Ink::Bad,
                    format!("hits {} for {amount} with {spell}.", name(unit)),
                )
            }
            Some(ability) => clause(
                unit,
                Ink::Bad,
                format!("takes {amount} from {}.", thing(rules.ability(ability))),
            ),
            None => clause(by?, Ink::Bad, format!("hits {} for {amount}.", name(unit))),
        },
        // Skip permanent statuses, such as worn gear or a disabled camera. The events that cause them are narrated
        // instead.
        Event::Status {
            until: Some(Rules::FOREVER),
            ..
        } => return None,
        Event::Status {
            unit,
            status,
            until: Some(_),
        } => clause(unit, Ink::Glass, format!("is now {}.", spaced(status))),
        Event::Stun { unit, .. } => clause(unit, Ink::Glass, "is stunned."),
        Event::Down { unit, how, until } => match how {
            Fall::Killed => clause(unit, Ink::Strong, "is dead."),
            Fall::Wounded if until.is_some() => clause(unit, Ink::Strong, "is down, and bleeding."),
            Fall::Wounded => clause(unit, Ink::Bad, "is down!"),
            _ => return None,
        },
        Event::Up { unit } => clause(unit, Ink::Text, "is up again."),
        _ => return None,
    })
}

fn of_security(names: Names, event: &Event) -> Option<Clause> {
    let world = names.world;
    let name = |id| names.text(id);
    let (ink, text) = match *event {
        Event::Lock { means: None, .. } => (Ink::Warn, "locks the door again.".into()),
        Event::Lock {
            at,
            means: Some(means),
            ..
        } => {
            let verb = match means {
                Means::Hack => "hacks",
                Means::Pry => "pries open",
                Means::Force => "breaks",
                Means::Drill => "drills through",
                _ => "opens",
            };
            (
                Ink::Good,
                format!("{verb} the {}.", super::thing_at(world, at)),
            )
        }
        Event::Work {
            chore: Chore::Hold, ..
        } => (Ink::Good, "holds the switch.".into()),
        Event::Terminal { until, .. } => (
            Ink::Good,
            format!(
                "reads the terminal. Cameras and beams are off for {} ticks.",
                until.saturating_sub(names.tick)
            ),
        ),
        Event::Power { on: false, .. } => (
            Ink::Good,
            "cuts the power. Someone will come to mend it.".into(),
        ),
        Event::Power { on: true, .. } => (Ink::Warn, "has mended the power.".into()),
        Event::Beam { at, .. } => (
            Ink::Bad,
            format!("sets off a beam{}!", super::whereabouts(world, at)),
        ),
        Event::Climb { at, .. } => (
            Ink::Good,
            format!("climbs through the {}.", super::thing_at(world, at)),
        ),
        Event::Pass {
            unit, from, item, ..
        } if unit != from => (
            Ink::Good,
            format!("takes {}'s {}.", name(from), spaced(item)),
        ),
        Event::Pass { to, item, .. } => {
            (Ink::Text, format!("hands {} a {}.", name(to), spaced(item)))
        }
        Event::KeepUnder { target, .. } => (
            Ink::Good,
            format!(
                "sees to it that {} stays down, unless he is found.",
                name(target)
            ),
        ),
        Event::Teamwork {
            with,
            deed: Teamwork::HeldDoor,
            ..
        } => (
            Ink::Good,
            format!("is through, while {} holds the switch.", name(with)),
        ),
        Event::Teamwork {
            with,
            deed: Teamwork::Helmet,
            ..
        } => (
            Ink::Good,
            format!("and {} get the helmet off him.", name(with)),
        ),
        _ => return None,
    };
    Some(clause(event.unit()?, ink, text))
}

fn of_handling(names: Names, event: &Event) -> Option<Clause> {
    let rules = &names.book.rules;
    let name = |id| names.text(id);
    let thing = |ability| thing(rules.ability(ability));
    Some(match *event {
        Event::Heal {
            unit,
            target,
            ability,
            ..
        } if unit == target && rules.ability(ability).carried => {
            clause(unit, Ink::Good, format!("uses {}.", thing(ability)))
        }
        Event::Heal {
            unit,
            target,
            ability,
            ..
        } if rules.ability(ability).carried => {
            clause(unit, Ink::Good, format!("treats {}.", name(target)))
        }
        Event::Heal {
            unit,
            target,
            amount,
            ability,
            ..
        } if is_told_by_its_result(rules.ability(ability)) => {
            let patient = if unit == target {
                "himself".into()
            } else {
                name(target)
            };
            clause(unit, Ink::Good, format!("heals {patient} for {amount}."))
        }
        Event::Ability { ability, .. } | Event::Throw { ability, .. }
            if is_told_by_its_result(rules.ability(ability))
                || rules.ability(ability).has(Effect::KeepUnder) =>
        {
            return None;
        }
        Event::Heal { target, amount, .. } => {
            clause(target, Ink::Good, format!("regains {amount}."))
        }
        Event::Ability {
            unit,
            ability,
            target: Some(target),
            ..
        } if target != unit => clause(
            unit,
            Ink::Text,
            format!("uses {} on {}.", thing(ability), name(target)),
        ),
        Event::Throw { unit, ability, .. } | Event::Ability { unit, ability, .. } => {
            let ink = if rules.ability(ability).is_dangerous() {
                Ink::Warn
            } else {
                Ink::Text
            };
            let is_thrown = rules.ability(ability).delivery == Delivery::Thrown;
            let verb = if is_thrown { "throws" } else { "uses" };
            clause(unit, ink, format!("{verb} {}.", thing(ability)))
        }
        Event::Drag { unit, body } => {
            clause(unit, Ink::Text, format!("takes hold of {}.", name(body?)))
        }
        Event::Take {
            unit,
            find,
            ability,
            ..
        } => match ability {
            Some(gadget) => clause(
                unit,
                Ink::Good,
                format!("finds rounds and {}.", thing(gadget)),
            ),
            None => clause(unit, Ink::Good, format!("reaches the {find}.")),
        },
        Event::Bearer { unit } => clause(unit?, Ink::Title, "must now get to the exit."),
        Event::Radio { unit, .. } => clause(unit, Ink::Bad, "gets a radio call through."),
        _ => return None,
    })
}

/// Describes when reinforcements are due.
fn how_soon(names: Names, due: u32) -> String {
    match due.saturating_sub(names.tick) {
        0 | 1 => "on the way".into(),
        ticks => format!("{ticks} ticks away"),
    }
}

/// Speech, and news of the mission.
fn announcement(names: Names, event: &Event) -> Option<Line<'static>> {
    let world = names.world;
    Some(match *event {
        Event::Say { unit, ref line, .. } => {
            names.line(unit).and(Ink::Dim.of(format!(": \"{line}\"")))
        }
        // A fallen prisoner cannot be picked up, and the mission's outcome is announced immediately afterwards.
        Event::Bearer { unit: None } if world.mission.objective == Objective::Rescue => {
            return None;
        }
        Event::Bearer { unit: None } if world.mission.objective == Objective::Eliminate => {
            Ink::Title.of("The proof lies where the fallen one does: step on it.")
        }
        Event::Bearer { unit: None } => {
            Ink::Title.of("The objective lies on the floor: step on it.")
        }
        Event::Response { at, exit, due } => {
            let called = format!(
                "A squad is called out{}, and leaves in {}.",
                super::whereabouts(world, at),
                super::ticks(due.saturating_sub(names.tick))
            );
            let after = world.covered_exit().map(|_| {
                format!(
                    " It will end up at the exit{}, marked >!.",
                    super::whereabouts(world, exit)
                )
            });
            Ink::Bad.of(called + &after.unwrap_or_default())
        }
        Event::Alarm {
            fallen: Some(unit), ..
        } => Ink::Warn.of(format!(
            "{}'s radio reports his fall, and the alarm jumps.",
            name(world, unit)
        )),
        Event::Reinforcements { count, due, .. } => {
            Ink::Warn.of(format!("A squad of {count} is {}.", how_soon(names, due)))
        }
        Event::Morale { side, nerve }
            if nerve == Nerve::Broken || nerve == Nerve::Shaken && world.mode == Mode::Skirmish =>
        {
            let who = match (world.mode, side) {
                (Mode::Mission, _) => "The guards",
                (_, Side::Blue) => "The blues",
                _ => "The reds",
            };
            let what = if nerve == Nerve::Broken {
                "have lost their nerve"
            } else {
                "are shaken"
            };
            Ink::Title.of(format!("{who} {what}."))
        }
        Event::Abort { unit: Some(unit) } => Ink::Warn.of(format!(
            "The mission is called off, and {} leads the way out.",
            name(world, unit)
        )),
        Event::Abort { unit: None } => Ink::Title.of("The mission is on again."),
        Event::Lockdown { ends } => {
            let ticks = ends.saturating_sub(names.tick);
            Ink::Bad.of(format!(
                "Lockdown! The exits seal in {}.",
                super::ticks(ticks)
            ))
        }
        Event::Outcome { .. } => Ink::Title.of(verdict(world)?),
        _ => return None,
    })
}

/// Like `narrate`, but for spectators. It adds changes of tactic, and roles released because of an empty magazine.
pub(in crate::ui) fn commentary(names: Names, event: &Event) -> Option<Line<'static>> {
    match event {
        Event::Tactic { side, tactic } if &**tactic != "none" => Some(
            Ink::side(*side)
                .of(capitalised(side.name()))
                .and(Ink::Title.of(format!(" switches to {}.", tactic.replace('_', " ")))),
        ),
        Event::RoleReleased { unit, role, reason } if &**reason == "magazine empty" => Some(
            names
                .line(*unit)
                .and(Ink::Text.of(format!(" runs dry and hands back {role}."))),
        ),
        Event::Aim { .. } | Event::Cease { .. } | Event::Duck { .. } => None,
        _ => narrate(names, event),
    }
}

/// Like `narrate`, but for the debugger. It adds every role change and every noise that a unit makes.
pub(in crate::ui) fn log_line(names: Names, event: &Event) -> Option<Line<'static>> {
    let says = |unit: UnitId, text: String| Some(names.line(unit).and(Ink::Text.of(text)));
    match event {
        Event::RoleGranted { unit, role, reason } => {
            says(*unit, format!(" is made {role}: {reason}."))
        }
        Event::RoleReleased { unit, role, reason } => {
            says(*unit, format!(" gives up {role}: {reason}."))
        }
        Event::Team {
            unit,
            members,
            step,
            ..
        } if !members.is_empty() => says(
            *unit,
            format!(" leads {} in the step \"{step}\".", members.len()),
        ),
        Event::Squad { members, state, .. } if let Some(&first) = members.first() => {
            says(first, format!("'s squad of {}: {state}.", members.len()))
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
        _ => narrate(names, event).or_else(|| commentary(names, event)),
    }
}

pub(in crate::ui) fn alarm_rises(level: i32) -> Line<'static> {
    let brings = ALARM_LEVELS.get((level - 1).max(0) as usize).unwrap_or(&"");
    Ink::Warn.of(format!("The alarm rises to {level}: {brings}."))
}
