//! The orders menu, and the mark: the signal that triggers delayed orders. Neither takes any game time.

use super::aiming::Purpose;
use super::choices::{Choice, Popup};
use super::mission::Mission;
use super::reach::{abilities_of, is_touch_ability};
use super::session::Session;
use crate::ai::knowledge::SideView;
use crate::grid::Pos;
use crate::protocol::{Chore, Means, Order, Side, Task, UnitId};
use crate::ui::context::Context;
use crate::ui::keys::Act;
use crate::ui::theme::Ink;
use crate::ui::widgets::Entry;
use crate::ui::words;
use crate::world::KEYCARD;

/// Who an order is for, and when it is to be carried out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Address {
    /// The recipient, or `None` for all followers.
    pub only: Option<UnitId>,
    pub on_the_mark: bool,
}

impl Address {
    pub fn units(self, mission: &Mission) -> Vec<UnitId> {
        self.only
            .map_or_else(|| followers(mission), |unit| vec![unit])
    }

    /// Picks one of the recipients for the task at `at`: the one who would do it most quietly, with ties going to the
    /// nearest.
    pub fn best_for(self, at: Pos, mission: &Mission) -> Option<UnitId> {
        let (world, rules) = (mission.game().world(), mission.game().rules());
        let noise = |unit| means_for(unit, at, mission).map_or(0, |means| means.loudness(rules));
        self.units(mission)
            .into_iter()
            .min_by_key(|&unit| (noise(unit), world.body(unit).at.distance_squared(at)))
    }

    pub fn order(self, task: Task) -> Order {
        if self.on_the_mark {
            Order::OnTheMark(task)
        } else {
            Order::Do(task)
        }
    }
}

/// How an operative would open the lock on a tile, if there is one.
pub(super) fn means_for(unit: UnitId, at: Pos, mission: &Mission) -> Option<Means> {
    let world = mission.game().world();
    let profile = world.profile(mission.game().rules(), world.body(unit));
    world
        .site
        .has_a_lock_at(at)
        .then(|| profile.means_to_open(at, &world.site))
}

/// Whether any follower is travelling to or performing a task that will finish. Holding a switch does not count.
pub(super) fn is_anyone_busy(mission: &Mission) -> bool {
    mission.others().any(|it| {
        it.active()
            && !it.doing(Chore::Hold)
            && matches!(
                mission.order_of(it.id),
                Order::Do(Task::Work(_) | Task::Lift(_))
            )
    })
}

/// Those who can be given an order. While planning, that includes the steered operative.
pub(super) fn followers(mission: &Mission) -> Vec<UnitId> {
    let game = mission.game();
    let standing = game.world().standing(Side::Blue).map(|body| body.id);
    standing
        .filter(|&id| (id != mission.steered || mission.plan.is_on) && game.mind(id).is_some())
        .collect()
}

pub(super) fn menu(address: Address, mission: &Mission) -> Popup {
    let who = address
        .only
        .map_or("everyone", |unit| words::name(mission.game().world(), unit));
    let order = |order| Choice::Order(address.units(mission), order);
    let when = if address.on_the_mark {
        "on my mark"
    } else {
        "at once"
    };
    let entries = vec![
        Entry::new(
            "Follow me",
            "Stay close and out of sight.",
            order(Order::Follow),
        ),
        Entry::new(
            "Hold here",
            "Stay put, unless about to be seen or hit.",
            order(Order::Hold),
        ),
        Entry::new(
            "Go there",
            "Sneak to a tile, then hold.",
            Choice::Aim(Purpose::Send(address)),
        ),
        Entry::new(
            "Take a guard on my mark",
            "Creep up on him, and strike when you give the mark.",
            Choice::Aim(Purpose::Stalk(address.units(mission))),
        ),
        Entry::new(
            "Weapons free",
            "Follow, fire on any guard in range, and spend gadgets. Loud.",
            order(Order::WeaponsFree),
        ),
        Entry::new(
            "Work that",
            "Go and hold a switch, work a lock or a console, lift a card, hold a sleeper down, or hide a body.",
            Choice::Aim(Purpose::Work(address)),
        ),
        Entry::new(
            "Use this",
            "Get in reach of a tile, and use a gadget or a skill on it.",
            Choice::WhatToUse(address),
        ),
        Entry::new(
            "Withdraw",
            "Get out of the guards' sight, and stay there.",
            order(Order::Withdraw),
        ),
        Entry::new(
            "Leave by the exit",
            "Run for the nearest exit, and wait there for the others.",
            order(Order::Leave),
        )
        .only_if(mission.is_time_to_leave()),
        Entry::new(
            "When",
            "Whether going, working and using wait for the mark.",
            Choice::When(address),
        )
        .set_to(when),
        Entry::new(
            "Addressed to",
            "Left and right pick who gets the order.",
            Choice::Address(address),
        )
        .set_to(who),
    ];
    Popup::new(&format!("Orders for {who}"), entries)
}

pub(super) fn things_to_use(address: Address, mission: &Mission) -> Popup {
    let game = mission.game();
    let mut entries = Vec::new();
    for unit in address.units(mission) {
        let body = game.world().body(unit);
        let address = Address {
            only: Some(unit),
            ..address
        };
        for ability in abilities_of(mission, body) {
            if body.knows(ability, game.rules()) && !is_touch_ability(ability) {
                let label = format!("{}: {}", words::name(game.world(), unit), ability.title);
                entries.push(Entry::new(
                    label,
                    &ability.about,
                    Choice::Aim(Purpose::HaveUsed(address, ability.name)),
                ));
            }
        }
    }
    Popup::new("Use what?", entries)
}

/// Returns the task that the "Work that" order would assign for a tile.
pub(super) fn task_at(at: Pos, mission: &Mission) -> Option<Task> {
    let fog = mission.fog();
    match fog.body_at(at).filter(|it| it.side != Side::Blue) {
        Some(guard) if guard.statuses.has(KEYCARD.into()) => Some(Task::Lift(guard.id)),
        Some(guard) if guard.wakes_by_itself() => Some(Task::Pin(guard.id)),
        Some(guard) => {
            let game = mission.game();
            let side = SideView::new(&game.side(Side::Blue).knowledge, &game.content.book);
            let place = side
                .hiding_place_near(at)
                .filter(|&place| guard.lying() && place != at)?;
            Some(Task::Stash(guard.id, place))
        }
        None => {
            let is_unlocked = fog.world.site.has_a_lock_at(at) && fog.chart.walkable(at);
            (fog.chart.tile(at).can_be_worked() && !is_unlocked).then_some(Task::Work(at))
        }
    }
}

pub(super) fn is_anyone_waiting(mission: &Mission) -> bool {
    mission
        .others()
        .any(|it| on_the_mark(mission.order_of(it.id)).is_some())
}

/// If an order is waiting for the mark, returns the order that replaces it when the mark is given.
fn on_the_mark(order: Order) -> Option<Order> {
    match order {
        Order::OnTheMark(task) => Some(Order::Do(task)),
        _ => None,
    }
}

pub(super) fn give_mark(session: &mut Session, cx: &Context) {
    let mission = &mut session.mission;
    if !is_anyone_waiting(mission) {
        let key = cx.key(Act::Orders);
        return session.object(&format!(
            "Nobody is waiting for your mark. Give that order with {key}."
        ));
    }
    for unit in followers(mission) {
        if let Some(order) = on_the_mark(mission.order_of(unit)) {
            mission.give_order(&[unit], order);
        }
    }
    session.remark =
        Some(Ink::Good.of("The mark is given. Those who are in place act with your next move."));
}
