//! The visible things that a new player might need explained. The text comes from the rules data where possible, so
//! adding a unit kind, status or grenade needs no change here.

use super::mission::Mission;
use crate::game::director::ALARM_LEVELS;
use crate::grid::{Pos, Tile};
use crate::protocol::{Body, Find, Mode, Side, UnitId};
use crate::rules::capitalised;
use crate::ui::board::{Camera, FogOfWar};
use crate::ui::words;

/// The tiles whose rules a new player would not guess.
const NOTABLE_TILES: [Tile; 7] = [
    Tile::Vent,
    Tile::HidingPlace,
    Tile::Gravel,
    Tile::Lamp,
    Tile::Cover,
    Tile::Window,
    Tile::Locker,
];

/// Something to explain, and its explanation.
#[derive(Clone, Debug)]
pub(super) struct Topic {
    /// The topic's identifier in the progress file, such as `kind:officer`.
    pub key: String,
    pub name: String,
    pub about: String,
    pub subject: Subject,
}

/// The unit or tile that a topic refers to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    Unit(UnitId),
    Tile(Pos),
    Nowhere,
}

impl Topic {
    fn new(group: &str, name: &str, about: &str, subject: Subject) -> Self {
        Self {
            key: format!("{group}:{name}"),
            name: capitalised(&name.replace('_', " ")),
            about: about.into(),
            subject,
        }
    }
}

/// Returns the topics in view, most urgent first. `tiles` are the tiles on screen.
pub(super) fn in_view(mission: &Mission, camera: Camera, mut tiles: Vec<Pos>) -> Vec<Topic> {
    let fog = mission.forecast.fog();
    let here = mission.me().at;
    let mut strangers: Vec<&Body> = fog
        .world
        .bodies()
        .filter(|it| it.side != Side::Blue && camera.shows(it.at, 0) && fog.shows(it))
        .collect();
    strangers.sort_by_key(|it| it.at.distance_squared(here));

    let mut topics = grenades(&fog);
    topics.extend(the_alarm(&fog));
    for body in &strangers {
        topics.extend(part_in_a_fight(body, &fog));
    }
    for body in strangers
        .iter()
        .filter(|it| it.standing() && it.alert != crate::protocol::Alert::Hostile)
    {
        topics.extend(unit_topics(body, &fog));
    }
    // Terrain and fittings are not explained during a fight.
    if !mission.is_in_a_fight() {
        let is_notable = |at: Pos| {
            NOTABLE_TILES.contains(&fog.chart.tile(at)) || fog.world.site.fitting_at(at).is_some()
        };
        tiles.retain(|&at| fog.chart.tile(at) != Tile::Wall && is_notable(at));
        tiles.sort_by_key(|at| at.distance_squared(here));
        topics.extend(tiles.iter().filter_map(|&at| fitting(at, &fog)));
        topics.extend(finds(mission, camera));
        topics.extend(steered_operative_topic(mission));
        topics.extend(tiles.iter().filter_map(|&at| furniture(at, &fog)));
    }
    topics.retain(|topic| !topic.about.is_empty());
    topics
}

fn grenades(fog: &FogOfWar) -> Vec<Topic> {
    let mut topics = Vec::new();
    for device in &fog.world.devices {
        if fog.world.body(device.by).side != Side::Blue && fog.knows_of(device) {
            let gadget = fog.rules.ability(device.ability);
            let subject = Subject::Tile(device.at);
            topics.push(Topic::new("gadget", &gadget.title, &gadget.about, subject));
        }
    }
    topics
}

fn the_alarm(fog: &FogOfWar) -> Vec<Topic> {
    let world = fog.world;
    let mut topics = Vec::new();
    if world.pending_response().is_some() {
        let about = "A squad has been called out. It marches to where you were reported, not to where you are, so \
                     be somewhere else, or choose your ground.";
        topics.push(Topic::new("event", "squad", about, Subject::Nowhere));
    }
    if world.alarm.level > 0 {
        let about = format!(
            "It rises slowly with time, fast with radio calls and kills, and never falls. Level {} is a lockdown.",
            ALARM_LEVELS.len()
        );
        topics.push(Topic::new("event", "alarm", &about, Subject::Nowhere));
    }
    topics
}

fn part_in_a_fight(body: &Body, fog: &FogOfWar) -> Vec<Topic> {
    let names = fog.names();
    let subject = Subject::Unit(body.id);
    let mut topics = Vec::new();
    if body.dies_at.is_some() {
        let about =
            "He bleeds for a while, and then dies. Until then a healer can get him up, once.";
        topics.push(Topic::new("state", "fallen guard", about, subject));
    }
    if !body.active() || !names.is_in_the_fight(body) {
        return topics;
    }
    if names.holds_a_slot(body.id) {
        let about = "Only a guard in a filled badge may shoot, and he aims first.";
        topics.push(Topic::new("state", "attack slot", about, subject));
    }
    if let Some(role) = names.main_role(body)
        && let Some(about) = words::role(role.name.as_str())
    {
        topics.push(Topic::new(
            "role",
            role.name.as_str(),
            &format!("He {about}."),
            subject,
        ));
    }
    topics
}

fn unit_topics(body: &Body, fog: &FogOfWar) -> Vec<Topic> {
    let subject = Subject::Unit(body.id);
    let kind = fog.rules.kind(body.kind);
    let mut topics = vec![Topic::new("kind", kind.name.as_str(), &kind.about, subject)];
    for status in body.statuses.names() {
        let about = &fog.rules.statuses[status].about;
        topics.push(Topic::new("status", status.as_str(), about, subject));
    }
    let post = &fog.world.unit(body.id).post;
    if post.sentry && post.squad.is_none() {
        let about = "He looks toward a noise, but keeps his post. A fake call moves him.";
        topics.push(Topic::new("post", "sentry", about, subject));
    }
    if post.partner.is_some() {
        let about = "Each sees the other fall from close by, and soon misses him. Part them, or take both on the mark.";
        topics.push(Topic::new("post", "pair", about, subject));
    }
    topics
}

fn fitting(at: Pos, fog: &FogOfWar) -> Option<Topic> {
    let fitting = fog.world.site.fitting_at(at).filter(|_| fog.sees(at))?;
    let about = words::fitting(fitting);
    Some(Topic::new("part", fitting.name(), about, Subject::Tile(at)))
}

fn furniture(at: Pos, fog: &FogOfWar) -> Option<Topic> {
    let tile = fog.chart.tile(at);
    let (name, about) = words::tile(tile);
    (NOTABLE_TILES.contains(&tile) && fog.sees(at))
        .then(|| Topic::new("part", name, about, Subject::Tile(at)))
}

fn finds(mission: &Mission, camera: Camera) -> Vec<Topic> {
    let mut topics = Vec::new();
    for &(at, find) in &mission.journal.finds {
        if camera.shows(at, 0) && find != Find::Objective {
            // The description already starts with the item's name.
            topics.push(Topic {
                name: String::new(),
                ..Topic::new("find", find.name(), words::find(find), Subject::Tile(at))
            });
        }
    }
    topics
}

fn steered_operative_topic(mission: &Mission) -> Option<Topic> {
    let (game, me) = (mission.game(), mission.me());
    let kind = game.rules().kind(me.kind);
    let specialty = kind.specialty.as_ref()?;
    (game.world().mode == Mode::Mission).then(|| {
        Topic::new(
            "crew",
            specialty.name.as_str(),
            &kind.about,
            Subject::Unit(me.id),
        )
    })
}
