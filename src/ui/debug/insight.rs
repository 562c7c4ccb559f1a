//! Why the next tick goes as it does: found by playing it on a copy of the game, with tracing on.

use crate::ai::trace::{Reason, Trace};
use crate::game::Game;
use crate::protocol::{Command, Event, Side};
use crate::ui::watch::Viewing;
use crate::world::{Phase, World};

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
}

impl Insight {
    pub fn of(viewing: &Viewing) -> Self {
        let timeline = &viewing.timeline;
        let mut game = timeline.poised();
        let present = game.clone();
        let subject = viewing
            .subject
            .and_then(|id| present.world().units.get(id.index()));
        let side = subject.map_or(Side::Red, |unit| unit.body.side);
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
        }
    }

    /// The tick when so many of its phases are done. `None` before the first.
    pub fn after(&self, phases_done: usize) -> Option<&PhaseEnd> {
        self.phases.get(phases_done.checked_sub(1)?)
    }
}
