//! Explains the AI's decisions in the next tick, by playing that tick on a copy of the game with tracing on.

use crate::ai::script::node::Address;
use crate::ai::trace::{Influence, Lasting, Owner, Readings, Reason, Scored, Trace};
use crate::game::{Game, Timeline};
use crate::grid::Pos;
use crate::protocol::{Command, Event, Side, UnitId};
use crate::toolkit::behaviour_tree::Status;
use crate::ui::viewing::Viewing;
use crate::world::{Phase, World};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A snapshot of the world at the end of one phase of a tick.
pub(super) struct PhaseEnd {
    pub phase: Phase,
    pub world: World,
    /// How many of the tick's events had happened by then.
    pub events: usize,
}

/// The next tick, and the reasons that were traced while the AI decided on it.
pub(super) struct Insight {
    /// The game at the start of the tick, with any what-if changes applied.
    pub present: Game,
    /// The selected unit's side.
    pub side: Side,
    pub phases: Vec<PhaseEnd>,
    pub events: Vec<Event>,
    pub reasons: Vec<Reason>,
    pub commands: Vec<Command>,
    /// The game after every unit's AI has made its decision for the tick.
    pub decided: Game,
    /// Whether the selected unit's command came from the player or a bot rather than the AI.
    pub driven: bool,
    /// The tick from which this build's AI diverges from the recording. If set, no reasons are available.
    pub diverged_since: Option<u32>,
    /// The traces of the earlier ticks on which the still-active choices were made, for those replayed so far.
    pub earlier: BTreeMap<u32, Rc<[Reason]>>,
}

/// A choice from an earlier tick that is still in effect.
#[derive(Clone, Copy)]
pub(super) struct Kept {
    pub since: u32,
    pub because: &'static str,
}

/// A choice that persists across ticks, with the trace from when it was made, or the reason that is unavailable.
pub(super) struct Decision<T> {
    /// `None` if the choice is being made on this tick.
    pub kept: Option<Kept>,
    pub found: Result<T, &'static str>,
}

impl<T> Decision<T> {
    pub fn when(&self) -> String {
        self.kept
            .map_or("now".into(), |kept| format!("on tick {}", kept.since))
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Decision<U> {
        Decision {
            kept: self.kept,
            found: self.found.map(change),
        }
    }
}

fn side_of(game: &Game, subject: Option<UnitId>) -> Side {
    let body = game.units().find(|it| Some(it.id) == subject);
    body.map_or(Side::Red, |it| it.side)
}

/// Traces the next tick. Returns an empty list if this build's AI does not reproduce the recorded decisions.
pub(super) fn reasons_for_next_tick(timeline: &Timeline, subject: Option<UnitId>) -> Vec<Reason> {
    let mut game = timeline.preview_decisions();
    let mut trace = Trace::of(subject);
    let turn = game.play_watched(Some((side_of(&game, subject), &mut trace)), |_, _, _| {});
    if timeline.matches_next_record(&turn) {
        trace.reasons
    } else {
        Vec::new()
    }
}

impl Insight {
    pub fn of(viewing: &Viewing) -> Self {
        let timeline = &viewing.timeline;
        let mut game = timeline.preview_decisions();
        let present = game.clone();
        let side = side_of(&present, viewing.subject);
        if let Some(since) = timeline.diverged_since() {
            return Self {
                present,
                side,
                phases: Vec::new(),
                events: Vec::new(),
                reasons: Vec::new(),
                commands: Vec::new(),
                decided: game,
                driven: false,
                diverged_since: Some(since),
                earlier: BTreeMap::new(),
            };
        }
        let (decided, commands) = game.decided();
        let mut trace = Trace::of(viewing.subject);
        let mut phases = Vec::new();
        let turn = game.play_watched(Some((side, &mut trace)), |phase, world, events| {
            phases.push(PhaseEnd {
                phase,
                world: world.clone(),
                events: events.len(),
            });
        });
        let driven = turn
            .inputs
            .iter()
            .filter_map(|input| input.driven())
            .any(|(unit, _)| Some(unit) == viewing.subject);
        let mut diverged_since = None;
        if !timeline.matches_next_record(&turn) {
            diverged_since = Some(timeline.game().tick() + 1);
            trace.reasons.clear();
            phases.clear();
        }
        Self {
            present,
            side,
            phases,
            events: turn.events,
            reasons: trace.reasons,
            commands,
            decided,
            driven,
            diverged_since,
            earlier: BTreeMap::new(),
        }
    }

    /// Returns the earlier ticks on which the still-active choices were made.
    pub fn ticks_to_recall(&self) -> Vec<u32> {
        let since = |reason: &Reason| match reason {
            Reason::Kept { since, .. } => Some(*since),
            _ => None,
        };
        self.reasons.iter().filter_map(since).collect()
    }

    pub fn status(&self, node: Address) -> Option<Status> {
        self.reasons.iter().find_map(|reason| match *reason {
            Reason::Node(run, status) if run == node => Some(status),
            _ => None,
        })
    }

    pub fn has_failed(&self, node: Address) -> bool {
        self.status(node) == Some(Status::Failure)
    }

    /// Returns the traced expression values for `owner`. A tactic's come from the side's last tactic review.
    pub fn readings(&self, owner: &Owner) -> Option<&Readings> {
        let reasons = match (owner, self.kept(Lasting::Tactic)) {
            (Owner::Tactic(_), Some(kept)) => self.earlier.get(&kept.since)?,
            _ => &self.reasons[..],
        };
        reasons.iter().find_map(|reason| match reason {
            Reason::Readings(readings) if readings.owner == *owner => Some(readings),
            _ => None,
        })
    }

    fn kept(&self, wanted: Lasting) -> Option<Kept> {
        self.reasons.iter().find_map(|reason| match *reason {
            Reason::Kept {
                choice,
                since,
                because,
            } if choice == wanted => Some(Kept { since, because }),
            _ => None,
        })
    }

    /// Looks up a persistent choice. `noted` extracts its data from the trace of this tick or of an earlier one.
    fn decision<'a, T>(
        &'a self,
        choice: Lasting,
        noted: impl Fn(&'a Reason) -> Option<T>,
    ) -> Option<Decision<T>> {
        if let Some(fresh) = self.reasons.iter().rev().find_map(&noted) {
            return Some(Decision {
                kept: None,
                found: Ok(fresh),
            });
        }
        let kept = self.kept(choice)?;
        let found = match self.earlier.get(&kept.since) {
            Some(reasons) => reasons
                .iter()
                .rev()
                .find_map(noted)
                .ok_or("That tick cannot be played again from this file."),
            None => Err("Playing that tick again, to find out…"),
        };
        Some(Decision {
            kept: Some(kept),
            found,
        })
    }

    /// Returns the decision of the last `take_position` node that ran.
    pub fn position(&self) -> Option<Decision<&Influence>> {
        let node = self.reasons.iter().rev().find_map(|reason| match reason {
            Reason::Influence(Influence { node, .. })
            | Reason::Kept {
                choice: Lasting::Position(node),
                ..
            } => Some(*node),
            _ => None,
        })?;
        self.decision(Lasting::Position(node), |reason| match reason {
            Reason::Influence(influence) if influence.node == node => Some(influence),
            _ => None,
        })
    }

    /// Returns the route decision: the path's steps, and the tiles that the search visited.
    pub fn route(&self) -> Option<Decision<(&[Pos], &[Pos])>> {
        self.decision(Lasting::Route, |reason| match reason {
            Reason::Path { steps, searched } => Some((&steps[..], &searched[..])),
            _ => None,
        })
    }

    pub fn tactics(&self) -> Option<Decision<&[Scored]>> {
        self.decision(Lasting::Tactic, |reason| match reason {
            Reason::Tactics(options) => Some(&options[..]),
            _ => None,
        })
    }

    /// Returns the snapshot after `phases_done` phases of the tick, or `None` if that is 0.
    pub fn after(&self, phases_done: usize) -> Option<&PhaseEnd> {
        self.phases.get(phases_done.checked_sub(1)?)
    }
}
