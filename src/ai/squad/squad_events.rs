//! Reports what changed in a side's squads as events, and has each squad call out its steps.

use crate::ai::knowledge::{SideView, Squad};
use crate::ai::squad::membership::members;
use crate::ai::unit::Mind;
use crate::protocol::{Event, Side};

/// The event that says that a squad is no longer on any step.
pub(super) fn end_of_steps(squad: &Squad) -> Option<Event> {
    squad.step?;
    Some(Event::Team {
        unit: *squad.members.first()?,
        members: Vec::new(),
        step: "".into(),
        at: squad.target,
    })
}

fn is_shown(squad: &Squad) -> bool {
    squad.is_permanent || !squad.is_alone()
}

pub(super) fn report(
    before: &[Squad],
    after: &[Squad],
    colour: Side,
    side: &SideView,
    events: &mut Vec<Event>,
) {
    for old in before {
        let new = after.iter().find(|it| it.number == old.number);
        if new.is_none_or(|new| new.step.is_none() || new.members.first() != old.members.first()) {
            events.extend(end_of_steps(old));
        }
        if is_shown(old) && !new.is_some_and(is_shown) {
            events.push(Event::Squad {
                side: colour,
                number: old.number,
                members: Vec::new(),
                state: old.state,
            });
        }
    }
    for squad in after {
        let old = before
            .iter()
            .find(|it| it.number == squad.number && it.members == squad.members);
        let members = || squad.members.clone();
        if is_shown(squad) && old.is_none_or(|old| old.state != squad.state) {
            events.push(Event::Squad {
                side: colour,
                number: squad.number,
                members: members(),
                state: squad.state,
            });
        }
        if let (Some(step), Some(&unit)) = (squad.step(side.tactic), squad.members.first())
            && old.is_none_or(|old| old.step != squad.step)
        {
            events.push(Event::Team {
                unit,
                members: members(),
                step: step.name.clone(),
                at: squad.target,
            });
        }
    }
}

/// Has the first member who can speak call out the step's next line.
pub(super) fn call_out(squad: &Squad, minds: &[Mind], side: &SideView) -> Option<Event> {
    if squad.is_alone() {
        return None;
    }
    let topic = squad
        .step(side.tactic)?
        .say
        .get(side.ticks_since(squad.since) as usize)?;
    members(squad, minds)
        .filter(|mind| mind.me.body.active())
        .find_map(|mind| mind.me.speak(topic, side))
}
