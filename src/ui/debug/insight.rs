//! Why the next tick goes as it does: found by playing it on a copy of the game, with tracing on.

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

/// The world as one phase of a tick ends.
pub(super) struct PhaseEnd {
    pub phase: Phase,
    pub world: World,
    /// How many of the tick's events had happened by then.
    pub events: usize,
}

/// The next tick, and the reasons noted while it was decided.
pub(super) struct Insight {
    /// The game as the tick starts, with any what-ifs made.
    pub present: Game,
    /// The chosen unit's side.
    pub side: Side,
    pub phases: Vec<PhaseEnd>,
    pub events: Vec<Event>,
    pub reasons: Vec<Reason>,
    pub commands: Vec<Command>,
    /// The game with every mind as it stands on having decided.
    pub decided: Game,
    /// Whether a person or a bot chose the unit's command.
    pub driven: bool,
    /// The tick from which this build's minds differ from the recorded ones. Then there are no
    /// reasons to give.
    pub unexplained_since: Option<u32>,
    /// The reasons of the ticks on which the choices that are kept were made, as far as those have been found.
    pub earlier: BTreeMap<u32, Rc<[Reason]>>,
}

/// An earlier choice that still stands.
#[derive(Clone, Copy)]
pub(super) struct Kept {
    pub since: u32,
    pub because: &'static str,
}

/// A choice that lasts, with what was noted as it was made, or else why that cannot be shown.
pub(super) struct Decision<T> {
    /// `None` if it is being made on this very tick.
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

/// None, if this build's minds do not make the recorded decisions there.
pub(super) fn reasons_for_next_tick(timeline: &Timeline, subject: Option<UnitId>) -> Vec<Reason> {
    let mut game = timeline.preview_decisions();
    let mut trace = Trace::of(subject);
    let turn = game.play_watched(Some((side_of(&game, subject), &mut trace)), |_, _, _| {});
    if timeline.explains_next(&turn) {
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
        if let Some(since) = timeline.unexplained_since() {
            return Self {
                present,
                side,
                phases: Vec::new(),
                events: Vec::new(),
                reasons: Vec::new(),
                commands: Vec::new(),
                decided: game,
                driven: false,
                unexplained_since: Some(since),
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
        let mut unexplained_since = None;
        if !timeline.explains_next(&turn) {
            unexplained_since = Some(timeline.game().tick() + 1);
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
            unexplained_since,
            earlier: BTreeMap::new(),
        }
    }

    /// The ticks on which the choices that are kept were made.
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

    /// A tactic's are from its side's last review.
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

    /// `noted` picks out what the deciding code noted, whether on this tick or an earlier one.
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

    /// Of the last `take_position` that was run.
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

    /// Its steps, and the tiles that were searched for it.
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

    /// The tick when so many of its phases are done. `None` before the first.
    pub fn after(&self, phases_done: usize) -> Option<&PhaseEnd> {
        self.phases.get(phases_done.checked_sub(1)?)
    }
}
