//! Puts a squad's plan into one sentence.
//!
//! Every clause comes from what a member is really doing. For a player, only the members in view are described, and a
//! squad that is out of sight is mentioned only while it can be heard.

use super::words::whereabouts;
use crate::ai::goal::Goal;
use crate::ai::knowledge::Squad;
use crate::ai::knowledge::entry::{Doorway, Entry};
use crate::ai::script::Place;
use crate::ai::unit::Mind;
use crate::game::Game;
use crate::grid::Facing;
use crate::protocol::Mode;
use crate::protocol::{Aim, Event, Side, SquadState, UnitId};
use crate::ui::board::FogOfWar;

/// A call-out is remembered for this long.
const HEARD_TICKS: u32 = 4;
const AT_A_DOOR_STEPS: i32 = 3;
/// More clauses than this would not be read.
const MAX_CLAUSES: usize = 2;

struct Observed<'a> {
    fog: &'a FogOfWar<'a>,
    squad: &'a Squad,
    in_view: Vec<&'a Mind>,
    /// What the sentence calls the squad's enemy.
    enemy: &'static str,
}

/// Describes the side's most important squad, of those that `camera` shows. One guard alone has no plan.
pub(super) fn sentence(
    fog: &FogOfWar,
    game: &Game,
    side: Side,
    camera: Option<super::board::Camera>,
) -> Option<String> {
    let is_out = |squad: &&Squad| {
        let is_on_screen = |&id| camera.is_none_or(|it| it.shows(fog.world.body(id).at, 0));
        !squad.is_alone()
            && squad.state != SquadState::Standby
            && squad.members.iter().any(is_on_screen)
    };
    let squads = game
        .side(side)
        .knowledge
        .plan
        .squads
        .iter()
        .filter(is_out)
        .map(|squad| {
            let visible = squad
                .members
                .iter()
                .filter(|&&id| fog.world.body(id).active() && fog.shows(fog.world.body(id)));
            Observed {
                fog,
                squad,
                in_view: visible.filter_map(|&id| game.mind(id)).collect(),
                enemy: if fog.side == Some(side.rival()) {
                    "you"
                } else {
                    "the enemy"
                },
            }
        });
    let known = squads.filter(|it| !it.in_view.is_empty() || it.was_heard());
    known
        .max_by_key(|it| (it.squad.state != SquadState::Deployed, it.in_view.len()))?
        .sentence()
}

impl Observed<'_> {
    fn was_heard(&self) -> bool {
        let world = self.fog.world;
        self.squad.members.iter().any(|&unit| {
            world
                .unit(unit)
                .saying
                .as_ref()
                .is_some_and(|(line, tick)| {
                    let said = Event::Say {
                        unit,
                        topic: "".into(),
                        line: line.clone(),
                    };
                    world.tick <= tick + HEARD_TICKS && self.fog.witnesses(&said)
                })
        })
    }

    fn sentence(&self) -> Option<String> {
        let squad = self.squad;
        let entry = squad.entry.as_ref();
        let whole = match squad.state {
            _ if self.in_view.is_empty() => "You hear a squad close by".into(),
            _ if self.fog.world.tick < squad.scattered_until => self
                .clauses()
                .map_or("With no officer, the squad scatters".into(), |it| {
                    format!("With no officer to lead them, {it}")
                }),
            SquadState::Standby => return None,
            SquadState::Deployed if squad.march.is_some() && self.fog.side.is_none() => {
                let room = self.fog.world.site.room_at(squad.target);
                format!(
                    "The squad marches on the {}",
                    room.map_or("last report", |room| &room.name)
                )
            }
            SquadState::Deployed if squad.march.is_some() => "The squad marches in file".into(),
            SquadState::Deployed if self.fog.world.mode == Mode::Skirmish => {
                "The squad advances".into()
            }
            SquadState::Deployed => format!(
                "The squad searches{}",
                self.in_view.first().map_or(String::new(), |it| whereabouts(
                    self.fog.world,
                    it.me.body.at
                ))
            ),
            SquadState::Mustering if self.is_anyone_attacking() => self.clauses()?,
            SquadState::Mustering => self.mustering(entry),
            SquadState::Entering => self.clauses().unwrap_or_else(|| self.entering(entry)),
            SquadState::Fighting => self
                .clauses()
                .unwrap_or_else(|| "The squad closes in".into()),
            SquadState::Withdrawing => "The squad falls back".into(),
        };
        Some(whole + ".")
    }

    fn door(&self, entry: &Entry, doorway: Doorway) -> String {
        let inside = doorway
            .at
            .neighbours()
            .into_iter()
            .find(|&at| entry.contains(at));
        let wall = inside.and_then(|at| Facing::toward(at, doorway.at));
        format!("the {} door", wall.map_or("far", Facing::name))
    }

    /// The members in view who are at the side door, or on their way to it.
    fn pair(&self, entry: &Entry) -> Vec<UnitId> {
        let is_there = |mind: &Mind| {
            entry
                .side_door
                .is_some_and(|it| it.outside.steps_to(mind.me.body.at) <= 2)
        };
        self.those(|mind| mind.behaviour.bound_for() == Some(Place::SideDoor) || is_there(mind))
    }

    fn mustering(&self, entry: Option<&Entry>) -> String {
        let Some(entry) = entry else {
            return self.clauses().unwrap_or_else(|| "The squad gathers".into());
        };
        let (pair, door) = (self.pair(entry), self.door(entry, entry.door));
        match entry
            .side_door
            .filter(|_| !pair.is_empty())
            .map(|it| self.door(entry, it))
        {
            Some(other) if other == door => {
                format!("{} another door", self.subject(&pair, "takes", "take"))
            }
            Some(other) => format!(
                "{} {other} while the rest wait",
                self.subject(&pair, "takes", "take")
            ),
            None if self.is_anyone_at(entry.door) => {
                let room = self.fog.world.site.room_at(self.squad.target);
                format!(
                    "The squad gathers at {door}{}",
                    room.map_or(String::new(), |it| format!(" of the {}", it.name))
                )
            }
            None => "The squad gathers".into(),
        }
    }

    fn entering(&self, entry: Option<&Entry>) -> String {
        let doors = entry
            .into_iter()
            .flat_map(|it| [it.door].into_iter().chain(it.side_door));
        let in_use: Vec<Doorway> = doors.filter(|&door| self.is_anyone_at(door)).collect();
        match (entry, &in_use[..]) {
            (_, [_, _]) => "The squad comes in by two doors".into(),
            (Some(entry), &[door]) => format!("They come in by {}", self.door(entry, door)),
            _ => "The squad closes in".into(),
        }
    }

    fn is_anyone_attacking(&self) -> bool {
        self.in_view
            .iter()
            .any(|mind| self.fog.world.body(mind.me.body.id).aim.is_some())
    }

    fn is_anyone_at(&self, door: Doorway) -> bool {
        self.in_view
            .iter()
            .any(|mind| mind.me.body.at.steps_to(door.at) <= AT_A_DOOR_STEPS)
    }

    fn those(&self, test: impl Fn(&Mind) -> bool) -> Vec<UnitId> {
        self.in_view
            .iter()
            .filter(|mind| test(mind))
            .map(|mind| mind.me.body.id)
            .collect()
    }

    /// Names one or two units, followed by the form of the verb that agrees.
    fn subject(&self, units: &[UnitId], singular: &str, plural: &str) -> String {
        let name = |id| self.fog.names().text(id);
        match *units {
            [only] => format!("{} {singular}", name(only)),
            [one, other] => format!("{} and {} {plural}", name(one), name(other)),
            _ => format!("{} of them {plural}", units.len()),
        }
    }

    /// The things that the members in view are doing, most important first.
    fn clauses(&self) -> Option<String> {
        let enemy = self.enemy;
        let goal = |mind: &Mind| mind.behaviour.active().map(|(goal, _)| goal);
        let aim = |mind: &Mind| self.fog.world.body(mind.me.body.id).aim;
        let throwers = self.those(|it| matches!(aim(it), Some(Aim::Throw(..))));
        let fetchers = self.those(|it| matches!(goal(it), Some(Goal::TakeKit(..))));
        let healers = self.those(
            |it| matches!(goal(it), Some(Goal::Aid(patient, _)) if patient.dies_at.is_some()),
        );
        let flankers = self.those(|it| {
            aim(it).is_none()
                && matches!(
                    it.behaviour.bound_for(),
                    Some(Place::Flank | Place::SideDoor)
                )
        });
        let pinners = self.those(|it| matches!(aim(it), Some(Aim::Lane(_))));
        let attackers = self.those(|it| aim(it).is_some_and(|aim| aim.target().is_some()));
        let clauses: Vec<String> = [
            (throwers, "throws", "throw", " a grenade".into()),
            (fetchers, "goes", "go", " for a fallen man's kit".into()),
            (healers, "goes", "go", " to revive the fallen".into()),
            (flankers, "goes", "go", " round the side".into()),
            (pinners, "fires", "fire", format!(" to pin {enemy}")),
            (attackers, "attacks", "attack", String::new()),
        ]
        .into_iter()
        .filter(|(units, ..)| !units.is_empty())
        .map(|(units, singular, plural, rest)| self.subject(&units, singular, plural) + &rest)
        .take(MAX_CLAUSES)
        .collect();
        (!clauses.is_empty()).then(|| clauses.join(" while "))
    }
}
