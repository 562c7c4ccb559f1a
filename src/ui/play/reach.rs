//! What an operative can do from where she stands: her gadgets and skills, and the bodies and fittings beside her.

use super::aiming::Purpose;
use super::choices::Choice;
use super::mission::Mission;
use crate::protocol::{Action, Body, Target};
use crate::rules::{Ability, Delivery, capitalised};
use crate::ui::theme::Ink;
use crate::ui::widgets::Entry;
use crate::world::{FARTHEST, KEYCARD};

/// Where a gadget's count is shown.
const COUNT_COLUMN: u16 = 16;

/// Returns an operative's skills, followed by every gadget that she has carried. Used-up gadgets stay in the list so
/// that the menu numbers do not change.
pub(super) fn abilities_of<'a>(mission: &'a Mission, body: &Body) -> Vec<&'a Ability> {
    let rules = mission.game().rules();
    let skills = rules.kind(body.kind).abilities.iter();
    skills
        .chain(mission.journal.gadgets_of(body.id))
        .map(|&name| rules.ability(name))
        .collect()
}

/// Whether an ability is applied to a unit by touch, and so needs no aiming.
pub(super) fn is_touch_ability(ability: &Ability) -> bool {
    ability.targets_a_unit() && ability.delivery == Delivery::Touch
}

/// Returns what selecting an ability does. A touch ability is used on the valid target with the lowest health.
pub(super) fn choice_of(mission: &Mission, ability: &Ability) -> Choice {
    if !is_touch_ability(ability) {
        return Choice::Aim(Purpose::Use(ability.name));
    }
    let use_on = |unit| Action::Use(ability.name, Target::Unit(unit));
    let possible = mission
        .game()
        .units()
        .filter(|body| mission.check(use_on(body.id)).is_ok());
    let worst = possible.min_by_key(|body| body.health);
    Choice::Do(use_on(worst.map_or(mission.steered, |body| body.id)))
}

pub(super) fn gadget_entry(mission: &Mission, ability: &Ability) -> Entry<Choice> {
    let me = mission.me();
    let count = match ability.price().iter().next() {
        Some((name, _)) if name == ability.name => format!("×{}", me.pouch.get(name)),
        Some((resource, amount)) => format!("{amount} of {} {resource}", me.pouch.get(resource)),
        None => String::new(),
    };
    let entry = Entry::new(
        capitalised(&ability.title),
        &ability.about,
        choice_of(mission, ability),
    );
    entry
        .with(COUNT_COLUMN, Ink::Dim.of(count))
        .only_if(me.can_use(ability, mission.game().rules()))
}

/// What the steered operative could do to the bodies and fittings in her reach.
pub(super) fn within_reach(mission: &Mission) -> Vec<Action> {
    let me = mission.me();
    let world = mission.game().world();
    let near: Vec<&Body> = world
        .bodies()
        .filter(|body| body.at.steps_to(me.at) <= 1)
        .collect();
    let mut actions: Vec<Action> = near.iter().map(|it| Action::Lift(it.id)).collect();
    if me.dragging.is_some() {
        actions.push(Action::Drag(None));
    } else {
        actions.extend(near.iter().map(|it| Action::Drag(Some(it.id))));
    }
    for ability in mission
        .game()
        .rules()
        .abilities
        .iter()
        .filter(|it| is_touch_ability(it))
    {
        actions.extend(
            near.iter()
                .map(|it| Action::Use(ability.name, Target::Unit(it.id))),
        );
    }
    actions.extend(me.at.neighbours().map(Action::Operate));
    let fittings = world.site.fittings.iter().map(|&(at, _)| at);
    actions.extend(
        fittings
            .filter(|at| at.steps_to(me.at) > 1 && at.within(me.at, FARTHEST))
            .map(Action::Operate),
    );
    actions.retain(|&action| mission.check(action).is_ok());
    actions
}

/// Returns an action for each item that the steered operative could hand to an adjacent crew member.
pub(super) fn gifts(mission: &Mission) -> Vec<Action> {
    let me = mission.me();
    let mut gifts = Vec::new();
    for friend in mission.others() {
        gifts.extend(
            me.pouch
                .names()
                .chain([KEYCARD.into()])
                .map(|item| Action::Give(friend.id, item)),
        );
    }
    gifts.retain(|&gift| mission.check(gift).is_ok());
    gifts
}
