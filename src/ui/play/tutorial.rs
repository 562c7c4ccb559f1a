//! The tutorial's lessons. Each follows from where the squad is and what the guard there is doing, so they come in
//! any order and survive a save.

use super::Play;
use crate::protocol::{Alert, Order, Side};
use crate::ui::app::Context;
use crate::ui::keys::Act;

impl Play {
    pub(super) fn lesson(&self, cx: &Context) -> Option<String> {
        let (world, me) = (self.game().world(), self.me());
        let guards: Vec<_> = world
            .bodies()
            .filter(|body| body.side == Side::Red)
            .collect();
        let is_tutorial = self.game().state.title == "Tutorial"
            && (world.grid.width(), world.grid.height()) == (43, 16);
        let [_, sleeper, doorman, ..] = guards[..] else {
            return None;
        };
        let [wait, pebble, orders, mark, fire, drag, examine, next] = [
            Act::Wait,
            Act::Pebble,
            Act::Orders,
            Act::Mark,
            Act::Fire,
            Act::Use,
            Act::Examine,
            Act::Next,
        ]
        .map(|act| format!("[{}]", cx.key(act)));
        let ordered = self.squad().any(|it| {
            it.id != me.id && matches!(self.order_of(it.id), Order::Stalk(_) | Order::Take(_))
        });
        let pair_up = world
            .standing(Side::Red)
            .any(|it| it.at.x > 28 && it.at.y > 7);
        let lesson = match (me.at.x, me.at.y) {
            _ if !is_tutorial || world.outcome.is_some() => return None,
            _ if world.standing(Side::Red).any(|it| it.aim.is_some()) => format!(
                "Only the holder of an attacker slot may shoot, and he aims first. Break the red line, or fire with {fire}. The others have to wait."
            ),
            (..=28, 9..) => format!(
                "SLOTS. Three guards wait by the exit (>>), but only one may attack at a time: see Attackers. Let them see you, or fire with {fire} to rouse them. Fight from behind the cover (==)."
            ),
            _ if self.fog().strangers().any(|it| it.alert == Alert::Hostile) => format!("You are spotted. Fire with {fire}, or get out of sight until they give up."),
            (..=4, _) => "You are Fox (@F); Moth and Wren follow you. The panel shows health, rounds (6+6) and sprints (»). Use the arrow keys to walk to the door (++).".into(),
            (5..=6, _) => "Beside a door you peek through it, unseen. The dotted, tinted floor (:) is a guard's cone. Walk on in.".into(),
            (7..=18, _) => format!(
                "CONES. He sees far in the light, but only 3 tiles into the dark. Keep to the dark bottom wall, to the next door. {wait} waits; {examine} examines."
            ),
            (19..=28, _) if !doorman.active() => "He is out cold. Go on through the door on the right.".into(),
            (19..=28, _) if doorman.alert.is_at_ease() => format!(
                "NOISE. This guard blocks the door. Keep 4 tiles off, press {pebble}, and throw a pebble where he will hear it, away from the door."
            ),
            (19..=28, _) => format!("He goes to look (?). Wait {wait} until his back is turned, then slip past him to the door."),
            (_, ..=7) if sleeper.active() => "TAKEDOWNS. Walk into a guard who is not hostile, and he drops without a sound. Take this one from behind.".into(),
            (_, ..=7) => format!("A body that is found starts a search; {drag} drags one out of sight. Go on through the bottom door."),
            _ if pair_up && ordered => format!("Wait {wait} until your friend is beside him. Get beside the other guard, press {mark} for the mark, and strike together."),
            _ if pair_up => format!("ORDERS cost no time. Press {orders} and pick \"Take a guard on my mark\". {next} steers someone else."),
            _ if world.mission.bearer.is_none() => "Step on the papers ($$) to take them.".into(),
            _ => "Now for the exit, through the door on the left. This time there is no quiet way.".into(),
        };
        Some(lesson)
    }
}
