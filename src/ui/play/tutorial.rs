//! The tutorial's lessons. Each follows from where the squad is and what the guard there is doing,
//! so they come in any order and survive a save.

use super::mission::Mission;
use crate::grid::Pos;
use crate::protocol::{Alert, Body, Order, Side};
use crate::ui::app::Context;
use crate::ui::keys::Act;

/// The size of the tutorial's map, which tells it from another of the same name.
const WIDTH: i32 = 43;
const HEIGHT: i32 = 16;

/// The parts of the tutorial's map, in the order that they are visited.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Room {
    Start,
    FirstDoor,
    Cones,
    Noise,
    Takedowns,
    Orders,
    Fight,
}

impl Room {
    fn at(at: Pos) -> Self {
        match (at.x, at.y) {
            (..=28, 9..) => Self::Fight,
            (..=4, _) => Self::Start,
            (5..=6, _) => Self::FirstDoor,
            (7..=18, _) => Self::Cones,
            (19..=28, _) => Self::Noise,
            (_, ..=7) => Self::Takedowns,
            _ => Self::Orders,
        }
    }
}

/// An act's key, as a lesson shows it.
fn key(act: Act, cx: &Context) -> String {
    format!("[{}]", cx.key(act))
}

/// `None` outside the tutorial.
pub(super) fn lesson(mission: &Mission, cx: &Context) -> Option<String> {
    let world = mission.game().world();
    let is_tutorial = mission.game().state.title == "Tutorial"
        && world.grid.width() == WIDTH
        && world.grid.height() == HEIGHT;
    if !is_tutorial || mission.is_over() {
        return None;
    }
    let guards: Vec<&Body> = world
        .bodies()
        .filter(|body| body.side == Side::Red)
        .collect();
    let [_, sleeper, doorman, ..] = guards[..] else {
        return None;
    };
    let fire = key(Act::Fire, cx);
    if world.standing(Side::Red).any(|it| it.aim.is_some()) {
        return Some(format!(
            "Only a guard with a filled badge may shoot, and he aims first. Step to an \"ok\" tile, \
             or fire with {fire}. The panel says who takes what; {} plays the tick.",
            key(Act::Confirm, cx)
        ));
    }
    let spotted = mission
        .fog()
        .strangers()
        .any(|it| it.alert == Alert::Hostile);
    Some(match Room::at(mission.me().at) {
        Room::Fight => format!(
            "SLOTS. Three guards wait by the exit (>>), but only one may attack at a time: see \
             Attackers. Let them see you, or fire with {fire} to rouse them. Fight from behind \
             the cover (==)."
        ),
        _ if spotted => {
            format!(
                "You are spotted. Fire with {fire}, or get out of sight until they give up. In a fight a key only \
                 chooses, and {} plays the tick.",
                key(Act::Confirm, cx)
            )
        }
        Room::Start => String::from(
            "You are Fox (@F); Moth and Wren follow you. The panel shows health, rounds (6+12) \
             and sprints (»). Use the arrow keys to walk to the door (++).",
        ),
        Room::FirstDoor => String::from(
            "Beside a door you peek through it, unseen. The dotted, tinted floor (:) is a \
             guard's cone. Walk on in.",
        ),
        Room::Cones => format!(
            "CONES. He sees far in the light, but only 3 tiles into the dark. Keep to the dark \
             bottom wall, to the next door. {} waits; {} examines.",
            key(Act::Wait, cx),
            key(Act::Examine, cx)
        ),
        Room::Noise => on_noise(doorman, cx),
        Room::Takedowns => on_takedowns(sleeper, cx),
        Room::Orders => on_orders(mission, cx),
    })
}

fn on_noise(doorman: &Body, cx: &Context) -> String {
    if !doorman.active() {
        "He is out cold. Go on through the door on the right.".into()
    } else if doorman.alert.is_at_ease() {
        format!(
            "NOISE. This guard blocks the door. Keep 4 tiles off, press {}, and throw a pebble \
             where he will hear it, away from the door.",
            key(Act::Pebble, cx)
        )
    } else {
        format!(
            "He goes to look (?). Wait {} until his back is turned, then slip past him to the \
             door.",
            key(Act::Wait, cx)
        )
    }
}

fn on_takedowns(sleeper: &Body, cx: &Context) -> String {
    if sleeper.active() {
        String::from(
            "TAKEDOWNS. Walk into a guard who is not hostile, and he drops without a sound. \
             Take this one from behind.",
        )
    } else {
        format!(
            "He wakes in 30 ticks, and starts a search if he is found: {} ties him, or drags him out of sight. Go on through \
             the bottom door.",
            key(Act::Use, cx)
        )
    }
}

fn on_orders(mission: &Mission, cx: &Context) -> String {
    let world = mission.game().world();
    let guarded = world
        .standing(Side::Red)
        .any(|it| Room::at(it.at) == Room::Orders);
    let ordered = mission
        .others()
        .any(|it| matches!(mission.order_of(it.id), Order::Stalk(_) | Order::Take(_)));
    if guarded && ordered {
        format!(
            "Wait {} until your friend is beside him. Get beside the other guard, press {} for \
             the mark, and strike together.",
            key(Act::Wait, cx),
            key(Act::Mark, cx)
        )
    } else if guarded {
        format!(
            "ORDERS cost no time. Press {} and pick \"Take a guard on my mark\". {} steers \
             someone else.",
            key(Act::Orders, cx),
            key(Act::Next, cx)
        )
    } else if world.mission.bearer.is_none() {
        "Step on the papers ($$) to take them.".into()
    } else {
        "Now for the exit, through the door on the left. This time there is no quiet way.".into()
    }
}
