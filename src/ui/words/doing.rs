//! What a unit is doing, or is about to do, in few enough words for a side panel.

use super::{spaced, state, thing};
use crate::ai::goal::Goal;
use crate::ai::script::{Place, Spot};
use crate::game::Game;
use crate::grid::{Pos, Tile};
use crate::mechanics::Lane;
use crate::protocol::Side;
use crate::protocol::{Action, Aim, Body, Chore, Fitting, Means, Target, UnitId};
use crate::rules::{Ability, Delivery, Effect};
use crate::ui::names::Names;
use crate::ui::theme::Ink;
use crate::world::KEYCARD;
use ratatui::text::Line;

/// Describes what a unit is doing. `next` is its action for the coming tick, if known. Announced attacks are shown in
/// red.
pub(in crate::ui) fn doing(
    names: Names,
    game: &Game,
    body: &Body,
    next: Option<Action>,
) -> Line<'static> {
    if let Some(tick) = body.dies_at {
        return Ink::Dim.of(format!("dies in {}", tick.saturating_sub(names.world.tick)));
    }
    if !body.active() {
        return state(body);
    }
    let announced = body.aim.map(Aim::action);
    if let Some(attack) = announced.filter(|&attack| next.is_none_or(|next| next == attack)) {
        return Ink::Bad.of(action(names, body, attack));
    }
    let goal = game.mind(body.id).and_then(|mind| mind.behaviour.active());
    let aim = goal.and_then(|(goal, _)| purpose(names, body, goal));
    Ink::Text.of(match (next, aim) {
        (Some(Action::Wait), _) => waiting(names, body).into(),
        (Some(Action::Step(_) | Action::Sprint(..)) | None, Some(aim)) => aim,
        (Some(next), _) => action(names, body, next),
        (None, None) => body.alert.to_string(),
    })
}

fn waiting(names: Names, body: &Body) -> &'static str {
    let team = names.world.team_of(body.id);
    if body.pinned {
        "keeps down"
    } else if body.doing(Chore::Hold) {
        "holds the switch"
    } else if team.is_some_and(|team| &*team.step == "count") {
        "counts to three"
    } else {
        "waits"
    }
}

/// Describes a unit's current goal in a few words.
fn purpose(names: Names, body: &Body, goal: Goal) -> Option<String> {
    let is_on_the_way = names.world.unit(body.id).heading.is_some();
    let words = match goal {
        Goal::Aid(patient, _) if body.doing(Chore::Revive) => {
            return Some(reviving(names, body, patient.id));
        }
        Goal::Aid(patient, _) if patient.id == body.id => "patches up",
        Goal::Aid(patient, _) => return Some(format!("goes to {}", names.text(patient.id))),
        Goal::Stalk(it) => return Some(format!("stalks {}", names.text(it.id))),
        Goal::Takedown(it) => return Some(format!("drops {}", names.text(it.id))),
        Goal::Shoot(it) => return Some(format!("attacks {}", names.text(it))),
        Goal::Strike(it) | Goal::Rush(it) => return Some(format!("attacks {}", names.text(it))),
        Goal::Use(ability, _) => return Some(format!("used {}", spaced(ability))),
        Goal::Travel { place, .. } => errand(place),
        Goal::Position { .. } if is_on_the_way => "takes position",
        Goal::Position { .. } | Goal::Watch(_) => waiting(names, body),
        Goal::Resupply { .. } => "goes for rounds",
        Goal::Reload => "reloads",
        Goal::Restrain(it, _) => return Some(format!("sees to {}", names.text(it.id))),
        Goal::Job(_) if body.doing(Chore::Hold) => "holds the switch",
        Goal::Job(job) => return Some(super::job(names.world, job)),
        Goal::TakeKit(..) => "fetches the kit",
        Goal::Drag(it) => return Some(format!("drags {}", names.text(it.id))),
        Goal::Duck => "ducks",
        Goal::Dodge => "gets clear",
        Goal::Detour => "goes round",
        Goal::Hide => "hides",
        Goal::Follow(_) => "follows",
        Goal::Report => "calls it in",
        Goal::Investigate(_) => "comes to look",
        Goal::Search => "searches",
        Goal::Overwatch(_) | Goal::Suppress(_) | Goal::Patrol | Goal::Wander => return None,
    };
    Some(words.into())
}

fn errand(place: Spot) -> &'static str {
    match place {
        Spot::Named(Place::Flank) => "goes round",
        Spot::Named(Place::SideDoor) => "goes round",
        Spot::Named(Place::Squad) => "keeps together",
        Spot::Named(Place::Door) => "takes the door",
        Spot::Named(Place::Exit) => "leaves",
        Spot::Named(Place::Target | Place::Report) => "closes in",
        Spot::Named(Place::Objective) => "pushes on",
        Spot::Named(Place::Supplies | Place::Locker) => "gets supplies",
        Spot::Named(Place::Leader | Place::Slot) => "follows",
        Spot::Named(Place::Help) => "runs for help",

        Spot::Named(Place::Station) => "takes a station",
        Spot::Named(Place::Ordered | Place::Here | Place::Focus)
        | Spot::Remembered(_)
        | Spot::Marked { .. } => "moves off",
    }
}

fn reviving(names: Names, healer: &Body, patient: UnitId) -> String {
    let done = healer.chore.map_or(0, |(_, ticks)| ticks);
    let left = names
        .book
        .rules
        .numbers
        .body
        .revive_ticks
        .saturating_sub(done);
    format!("revives {} in {left}", names.text(patient))
}

/// Describes an action. The wording distinguishes an attack that has yet to be announced from one that is about to
/// land.
pub(in crate::ui) fn action(names: Names, body: &Body, action: Action) -> String {
    let rules = &names.book.rules;
    let name = |id| names.text(id);
    let is_due = body.aim.map(Aim::action) == Some(action);
    match action {
        Action::Wait => "waits".into(),
        Action::Step(dir) => format!("steps {}", dir.facing().name()),
        Action::Sprint(first, second) => {
            let way = crate::grid::Facing::toward(body.at, body.at.step(first).step(second));
            format!("sprints {}", way.unwrap_or(first.facing()).name())
        }
        Action::Shoot(it) if is_due || !rules.kind(body.kind).has_rifle() => {
            format!("fires at {}", name(it))
        }
        Action::Shoot(it) => format!("takes aim at {}", name(it)),
        Action::Strike(it) if is_due => format!("strikes {}", name(it)),
        Action::Strike(it) => format!("swings at {}", name(it)),
        Action::Overwatch(_) => "covers a corner".into(),
        Action::Suppress(onto) => pinning(
            names,
            body,
            Lane {
                from: body.at,
                onto,
            },
            is_due,
        ),
        Action::Rush(it) if is_due => format!("rushes {}", name(it)),
        Action::Rush(it) => format!("will rush {}", name(it)),
        Action::ShootLamp(_) => "shoots a lamp".into(),
        Action::Reload => "reloads".into(),
        Action::Takedown(it) => format!("takes down {}", name(it)),
        Action::Use(ability, target) => using(names, body, rules.ability(ability), target, is_due),
        Action::Wake(it) => format!("wakes {}", name(it)),
        Action::Operate(at) => operating(names, body, at),
        Action::Lift(it)
            if body.side == Side::Blue && names.world.body(it).statuses.has(KEYCARD.into()) =>
        {
            "lifts the card".into()
        }
        Action::Lift(_) => "takes the kit".into(),
        Action::Give(to, item) => format!("gives {} {}", name(to), super::a(&spaced(item))),
        Action::Drag(Some(it)) => format!("drags {}", name(it)),
        Action::Drag(None) => "lets go".into(),
        Action::Radio(_) => "calls it in".into(),
    }
}

fn operating(names: Names, body: &Body, at: Pos) -> String {
    let (world, rules) = (names.world, &names.book.rules);
    let verb = match (world.grid.tile(at), world.site.fitting_at(at)) {
        (Tile::Door, _) if world.would_lock(rules, body, at) => {
            return "locks the door again".into();
        }
        (Tile::LockedDoor, _) => match world.profile(rules, body).means_to_open(at, &world.site) {
            Means::Hack => "hacks",
            Means::Pry => "pries",
            Means::Force => "forces",
            _ => "opens",
        },
        (Tile::Door, _) => return "opens the door".into(),
        (Tile::OpenDoor, _) => return "shuts the door".into(),
        (Tile::Window | Tile::Vent, _) => "climbs through",
        (_, Some(Fitting::Switch { .. })) => "holds",
        _ => "works",
    };
    format!("{verb} the {}", super::thing_at(world, at))
}

fn pinning(names: Names, gunner: &Body, lane: Lane, is_firing: bool) -> String {
    let world = names.world;
    let enemies = world.standing(gunner.side.rival());
    let pinned: Vec<&Body> = enemies.filter(|it| lane.pins(&world.grid, it.at)).collect();
    let whom = match pinned[..] {
        [] if is_firing => return "fires at a corner".into(),
        [] => return "will suppress".into(),
        [only] => names.text(only.id),
        _ => format!(
            "{} of {}",
            pinned.len(),
            if names.is_own(pinned[0].side) {
                "you"
            } else {
                "them"
            }
        ),
    };
    format!("{} {whom}", if is_firing { "pins" } else { "will pin" })
}

fn using(names: Names, body: &Body, ability: &Ability, target: Target, is_due: bool) -> String {
    let thing = thing(ability);
    let winds_up = names
        .world
        .profile(&names.book.rules, body)
        .winds_up(ability);
    match target {
        Target::Unit(it) if it == body.id => format!("uses {thing}"),
        Target::Unit(it) if ability.has(Effect::Heal) && names.world.body(it).dies_at.is_some() => {
            reviving(names, body, it)
        }
        Target::Unit(it) if ability.carried && ability.has(Effect::Heal) => {
            format!("treats {}", names.text(it))
        }
        Target::Unit(it) if ability.delivery == Delivery::Aimed && !is_due => {
            format!("aims {thing} at {}", names.text(it))
        }
        Target::Unit(it) => format!("{} on {}", spaced(ability.name), names.text(it)),
        Target::Tile(_) if winds_up && !is_due => "readies a grenade".into(),
        Target::Tile(_) if winds_up => "throws unless hit".into(),
        Target::Tile(_) if ability.delivery == Delivery::Thrown => {
            format!("throws {}", spaced(ability.name))
        }
        Target::Tile(_) => format!("uses {}", spaced(ability.name)),
    }
}
