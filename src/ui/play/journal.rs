//! What the player has seen and been told. It follows from the events, so a loaded game rebuilds
//! it.

use crate::game::Timeline;
use crate::grid::{Pos, PosSet};
use crate::protocol::{Alert, Body, Event, Find, Side, UnitId, Watched};
use crate::ui::board::FogOfWar;
use crate::ui::text::{Joined, LineExt};
use crate::ui::theme::Ink;
use crate::ui::words;
use ratatui::text::Line;
use std::collections::BTreeMap;

/// Watching a guard this long shows his route.
const STUDY_TICKS: u32 = 5;
/// A guard who was in view this recently is not news.
pub(super) const FAMILIAR_TICKS: u32 = 12;

/// Talk is not logged if it repeats one of this many latest messages.
const ECHO_MESSAGES: usize = 4;
/// Footsteps that have stopped are forgotten every so many ticks.
const FOOTSTEP_TICKS: u32 = 3;
/// In a large side, only this many units' sight counts as exploring.
const MOST_EXPLORERS: usize = 8;

/// One sentence of the log.
pub(super) struct Message {
    pub tick: u32,
    pub text: Line<'static>,
    /// Talk is left out first when there is no room.
    pub is_talk: bool,
}

/// The squad's memory of a mission.
#[derive(Default)]
pub(super) struct Journal {
    pub explored: PosSet,
    /// Supplies and loot.
    pub finds: Vec<(Pos, Find)>,
    /// Each stranger as he last appeared, and when.
    pub last_seen: BTreeMap<UnitId, (Body, u32)>,
    ticks_watched: BTreeMap<UnitId, u32>,
    pub cones: Vec<Watched>,
    pub footsteps: Vec<Pos>,
    pub messages: Vec<Message>,
    /// When a guard first turned hostile, and why.
    pub found: Option<(u32, Line<'static>)>,
    pub objective_dropped: bool,
    alarm: i32,
}

impl Journal {
    pub fn of(timeline: &Timeline) -> Self {
        let mut journal = Self::default();
        let game = timeline.game();
        if !game.state.about.is_empty() {
            journal.messages.push(Message {
                tick: 0,
                text: Ink::Title.of(&game.state.about),
                is_talk: false,
            });
        }
        timeline.retrace(|world, events| {
            let fog = FogOfWar::new(world, game.rules(), Some(Side::Blue));
            journal.note(&fog, events);
        });
        journal
    }

    pub fn watched(&self, at: Pos) -> bool {
        self.cones.iter().any(|it| it.at == at)
    }

    pub fn has_studied(&self, guard: UnitId) -> bool {
        self.ticks_watched
            .get(&guard)
            .is_some_and(|&ticks| ticks >= STUDY_TICKS)
    }

    /// Takes in a tick. True if it brought new danger.
    pub fn note(&mut self, fog: &FogOfWar, events: &[Event]) -> bool {
        let world = fog.world;
        let mut alarming = self.look_round(fog);
        self.listen(fog, events);
        for event in events {
            if *event == (Event::Bearer { unit: None }) {
                self.objective_dropped = true;
            }
            let Some(text) = words::narrate(world, fog.rules, event) else {
                continue;
            };
            if self.found.is_none() && is_detection(fog, event) {
                self.found = Some((world.tick, text.clone()));
            }
            if fog.witnesses(event) {
                self.log(Message {
                    tick: world.tick,
                    text,
                    is_talk: matches!(event, Event::Say { .. }),
                });
                alarming = alarming || is_alarming(event, fog);
            }
        }
        if world.alarm.level > self.alarm {
            self.log(Message {
                tick: world.tick,
                text: words::alarm_rises(world.alarm.level),
                is_talk: false,
            });
        }
        self.alarm = world.alarm.level;
        alarming
    }

    fn log(&mut self, message: Message) {
        let mut latest = self.messages.iter().rev().take(ECHO_MESSAGES);
        let is_echo = message.is_talk && latest.any(|said| said.text == message.text);
        if !is_echo {
            self.messages.push(message);
        }
    }

    /// Notes the footsteps of those who are out of sight.
    fn listen(&mut self, fog: &FogOfWar, events: &[Event]) {
        let mut steps = Vec::new();
        for event in events {
            let Event::Move { unit, at } = *event else {
                continue;
            };
            let body = fog.world.body(unit);
            if body.standing()
                && !fog.shows(body)
                && fog.hears(at, fog.rules.numbers.noise.footsteps)
            {
                steps.push(at);
            }
        }
        // Patrols step every second tick, so a footstep is kept through the tick between.
        if !steps.is_empty() || fog.world.tick.is_multiple_of(FOOTSTEP_TICKS) {
            self.footsteps = steps;
        }
        self.footsteps.retain(|&at| !fog.sees(at));
    }

    /// True if someone new has come into view.
    fn look_round(&mut self, fog: &FogOfWar) -> bool {
        let world = fog.world;
        for body in world.standing(Side::Blue).take(MOST_EXPLORERS) {
            self.explored.extend(
                world
                    .grid
                    .field_of_view(body.at, fog.rules.kind(body.kind).sight),
            );
        }
        self.cones = world.cones_in_view(fog.rules, None);
        self.finds.retain(|&(at, _)| !fog.sees(at));
        self.finds.extend(
            world
                .finds
                .iter()
                .filter(|&&(at, find)| find != Find::Objective && fog.sees(at)),
        );
        let mut newcomer = false;
        for body in world
            .bodies()
            .filter(|body| body.side != Side::Blue && fog.shows(body))
        {
            let before = self.last_seen.insert(body.id, (*body, world.tick));
            let is_news = before.is_none_or(|(_, tick)| tick + FAMILIAR_TICKS < world.tick);
            if body.standing() && is_news {
                newcomer = true;
            }
            *self.ticks_watched.entry(body.id).or_default() += 1;
        }
        self.last_seen
            .retain(|_, (body, tick)| body.standing() || *tick == world.tick || !fog.sees(body.at));
        newcomer
    }

    pub fn history(&self) -> Vec<Line<'static>> {
        let rows: Vec<Line<'static>> = self
            .messages
            .iter()
            .map(|it| {
                Ink::Dim
                    .of(format!("{:>4}  ", it.tick))
                    .and(it.text.clone())
            })
            .collect();
        if rows.is_empty() {
            vec![Ink::Dim.of("Nothing has happened yet.")]
        } else {
            rows
        }
    }

    /// The last `height` lines: a paragraph a tick, with all but the latest dimmed.
    pub fn recent(&self, now: u32, width: u16, height: usize) -> Vec<Line<'static>> {
        let ticks = self.messages.chunk_by(|a, b| a.tick == b.tick);
        let mut rows = Vec::new();
        for messages in ticks.rev().take(height) {
            let ink = if messages[0].tick + 1 < now {
                Some(Ink::Dim)
            } else {
                None
            };
            let mut lines = paragraph(messages.iter(), ink).wrapped(width);
            if lines.len() > height {
                let deeds = messages.iter().filter(|it| !it.is_talk);
                lines = paragraph(deeds, ink).wrapped(width);
            }
            rows.splice(0..0, lines);
        }
        rows.split_off(rows.len().saturating_sub(height))
    }
}

/// Messages end to end, in their own inks or all in one.
fn paragraph<'a>(messages: impl Iterator<Item = &'a Message>, ink: Option<Ink>) -> Line<'static> {
    let line = messages
        .map(|it| it.text.clone().and(Ink::Text.of(" ")))
        .joined();
    match ink {
        Some(ink) => line.inked(ink),
        None => line,
    }
}

/// Whether someone who is not of the squad turns hostile.
fn is_detection(fog: &FogOfWar, event: &Event) -> bool {
    match *event {
        Event::Alert { unit, to, .. } => {
            to == Alert::Hostile && fog.world.body(unit).side != Side::Blue
        }
        _ => false,
    }
}

fn is_alarming(event: &Event, fog: &FogOfWar) -> bool {
    match *event {
        Event::Alert { to, .. } => !to.is_at_ease(),
        Event::Throw { ability, .. } | Event::Ability { ability, .. } => {
            fog.rules.ability(ability).is_dangerous()
        }
        Event::Aim { .. } | Event::Hurt { .. } | Event::Bearer { .. } => true,
        _ => false,
    }
}
