//! What the player has seen and been told. It follows from the events, so a loaded game rebuilds it.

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

pub(super) struct Message {
    pub tick: u32,
    pub text: Line<'static>,
    /// Talk is left out first when there is no room.
    pub is_talk: bool,
}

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
        let (mut journal, game) = (Self::default(), timeline.game());
        if !game.state.about.is_empty() {
            journal.messages.push(Message {
                tick: 0,
                text: Ink::Title.of(&game.state.about),
                is_talk: false,
            });
        }
        timeline.retrace(|world, events| {
            _ = journal.note(
                &FogOfWar::new(world, game.rules(), Some(Side::Blue)),
                events,
            )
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
        let newcomer = self.look_round(fog);
        let unseen_step = |event: &Event| match *event {
            Event::Move { unit, at }
                if world.body(unit).standing() && !fog.shows(world.body(unit)) =>
            {
                Some(at)
            }
            _ => None,
        };
        // Patrols step every second tick, so a footstep is kept through the tick between.
        let steps: Vec<Pos> = events
            .iter()
            .filter_map(unseen_step)
            .filter(|&at| fog.hears(at, fog.rules.numbers.noise.footsteps))
            .collect();
        if !steps.is_empty() || world.tick.is_multiple_of(3) {
            self.footsteps = steps;
        }
        self.footsteps.retain(|&at| !fog.sees(at));
        let mut alarming = newcomer;
        for event in events {
            let text = words::narrate(world, fog.rules, event);
            self.objective_dropped |= *event == Event::Bearer { unit: None };
            if matches!(*event, Event::Alert { to: Alert::Hostile, unit, .. } if world.body(unit).side != Side::Blue)
            {
                self.found = self
                    .found
                    .take()
                    .or(text.clone().map(|text| (world.tick, text)));
            }
            let Some(text) = text.filter(|_| fog.witnesses(event)) else {
                continue;
            };
            let is_talk = matches!(event, Event::Say { .. });
            if !is_talk
                || !self
                    .messages
                    .iter()
                    .rev()
                    .take(4)
                    .any(|said| said.text == text)
            {
                self.messages.push(Message {
                    tick: world.tick,
                    text,
                    is_talk,
                });
            }
            alarming |= match *event {
                Event::Alert { to, .. } => !to.is_at_ease(),
                Event::Throw { item, .. } => item.is_dangerous(),
                _ => matches!(
                    event,
                    Event::Aim { .. } | Event::Hurt { .. } | Event::Bearer { .. }
                ),
            };
        }
        if std::mem::replace(&mut self.alarm, world.alarm.level) < world.alarm.level {
            self.messages.push(Message {
                tick: world.tick,
                text: words::alarm_rises(world.alarm.level),
                is_talk: false,
            });
        }
        alarming
    }

    /// True if someone new has come into view.
    fn look_round(&mut self, fog: &FogOfWar) -> bool {
        let world = fog.world;
        for body in world.standing(Side::Blue).take(8) {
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
            newcomer |= body.standing()
                && before.is_none_or(|(_, tick)| tick + FAMILIAR_TICKS < world.tick);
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
        let mut rows = Vec::new();
        for tick in self
            .messages
            .chunk_by(|a, b| a.tick == b.tick)
            .rev()
            .take(height)
        {
            let paragraph = |talk: bool| {
                let told = tick.iter().filter(|it| talk || !it.is_talk);
                let row: Line<'static> = told
                    .map(|it| it.text.clone().and(Ink::Text.of(" ")))
                    .joined();
                if tick[0].tick + 1 >= now {
                    row
                } else {
                    row.inked(Ink::Dim)
                }
                .wrapped(width)
            };
            rows.splice(
                0..0,
                Some(paragraph(true))
                    .filter(|all| all.len() <= height)
                    .unwrap_or_else(|| paragraph(false)),
            );
        }
        rows.split_off(rows.len().saturating_sub(height))
    }
}
