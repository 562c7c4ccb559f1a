//! The game in plain words: events, actions and causes.

mod doing;
mod heist;
mod narration;
pub(super) mod run;

pub(super) use heist::{answer, fitting, job, means, thing_at, vault, whereabouts};

pub(super) use crate::ui::names::{name, named};
pub(super) use doing::{action, doing};
pub(super) use narration::{Urgency, alarm_rises, commentary, log_line, narrate};

use super::text::LineExt;
use super::theme::Ink;
use crate::ai::goal::Job;
use crate::grid::{Facing, Pos, Tile};
use crate::protocol::Task;
use crate::protocol::{Body, Cause, Condition, Find, Mode, Objective, Order, Refusal, Winner};
use crate::rules::{Ability, Pouch, Rules, Symbol, capitalised};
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
        Cause::Door => "saw a door move".into(),
        Cause::OpenLock => "saw a lock left open".into(),
        Cause::PowerCut => "was sent to mend the power".into(),
        Cause::Beam => "heard a beam go off".into(),
        Cause::Sent => "was sent to take a look".into(),
        Cause::CalledOut => "was called out".into(),
        Cause::Grenade => "saw a grenade".into(),
        Cause::Battle => "is at war".into(),
    }
}

/// An ability in a sentence: "a firebomb", but "mend".
fn thing(ability: &Ability) -> String {
    if ability.carried {
        a(&ability.title)
    } else {
        ability.title.clone()
    }
}

/// Puts "a" or "an" before a noun.
pub(super) fn a(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) {
        "an"
    } else {
        "a"
    };
    format!("{article} {noun}")
}

/// What a built-in role does, as a phrase that follows "he".
pub(super) fn role(name: &str) -> Option<&'static str> {
    Some(match name {
        "attacker" => "has an attack slot. Only those who have one may shoot",
        "grenadier" => "has the grenades, and needs no slot. A wound spoils his throw",
        "healer" => {
            "has the medkits, and revives the fallen from five tiles away, unless he is hurt"
        }
        "marksman" => "keeps his distance, and pins you with suppressing fire",
        "flanker" => "goes round to your side, where a shot does more",
        "lookout" => "watches a way out",
        "fighter" => "closes in, and rushes whoever is pinned or reloading",
        _ => return None,
    })
}

pub(super) fn ticks(count: u32) -> String {
    match count {
        1 => "1 tick".into(),
        _ => format!("{count} ticks"),
    }
}

/// Formats an identifier from the rules for display, replacing underscores with spaces.
pub(super) fn spaced(name: Symbol) -> String {
    name.as_str().replace('_', " ")
}

/// Lists a pouch's contents, such as "smoke dart×2 mana×4". Items with unlimited uses are omitted.
pub(super) fn kit(pouch: &Pouch, rules: &Rules) -> String {
    let gadgets = rules
        .abilities
        .iter()
        .filter(|gadget| gadget.price().has(gadget.name));
    let mut parts = Vec::new();
    for name in gadgets
        .map(|gadget| gadget.name)
        .chain(rules.resources.names())
    {
        match pouch.get(name) {
            0 => {}
            1 => parts.push(name.to_string()),
            count => parts.push(format!("{name}×{count}")),
        }
    }
    parts.join(" ")
}

pub(super) fn order(world: &World, order: Order) -> String {
    match order {
        Order::Follow => "follows".into(),
        Order::Hold => "holds".into(),
        Order::OnTheMark(Task::Takedown(it)) => format!("stalks {}", name(world, it)),
        Order::Do(task) => job(world, Job { task, waits: false }),
        Order::OnTheMark(task) => job(world, Job { task, waits: true }),
        Order::WeaponsFree => "fires at will".into(),
        Order::FireAt(it) => format!("fires at {}", name(world, it)),
        Order::Withdraw => "withdraws".into(),
        Order::Leave => "leaves".into(),
    }
}

/// A unit's condition, or if it is on its feet, its alert state and statuses.
pub(super) fn state(body: &Body) -> Line<'static> {
    match body.condition {
        Condition::Active => {
            let mut line = Ink::alert(body.alert).of(body.alert);
            for status in body.statuses.names() {
                line = line.and(Ink::Glass.of(format!(" {}", spaced(status))));
            }
            line
        }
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
            "Right behind it, a calm guard cannot see you, shots from the front do 1 less, and none grazes you.",
        ),
        Tile::Window => (
            "window",
            "Sight and shots pass through it. Only the scout can climb through.",
        ),
        Tile::Lamp => (
            "lamp",
            "Walk into it to switch it off, or shoot it. A guard who notices comes to look.",
        ),
        Tile::LampOff => ("dark lamp", "Switched off. A guard may switch it on again."),
        Tile::LampBroken => ("broken lamp", "Dark for good."),
        Tile::LockedDoor => ("locked door", "It opens to any guard."),
        Tile::Vent => (
            "vent",
            "The scout can climb through it, by walking into it.",
        ),
        Tile::HidingPlace => (
            "hiding place",
            "Step in, or leave a body in it. Only a dog, a searcher right beside it or a hostile guard close by sees inside.",
        ),
        Tile::Console => ("console", ""),
        Tile::Gravel => (
            "gravel",
            "Each step on it is heard four tiles off. Followers creep over it.",
        ),
        Tile::Locker => (
            "locker",
            "Guards refill their rifles here. It holds nothing for a pistol.",
        ),
    }
}

pub(super) fn find(find: Find) -> &'static str {
    match find {
        Find::Objective => "The objective. Step on it, then get to the exit.",
        Find::Supplies => "Supplies: rounds and a gadget.",
        Find::Loot => {
            "Loot. Between the missions of a run, it buys treatment, ammunition and gadgets."
        }
    }
}

/// How far and which way, as "12 tiles east".
pub(super) fn bearing(from: Pos, to: Pos) -> String {
    Facing::toward(from, to).map_or("here".into(), |way| {
        let tiles = from.distance(to);
        format!(
            "{tiles} {} {}",
            if tiles == 1 { "tile" } else { "tiles" },
            way.name()
        )
    })
}
