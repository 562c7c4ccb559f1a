//! Why the next tick goes as it does: found by playing it on a copy of the game, with tracing on.

use crate::ai::trace::{Reason, Trace};
use crate::game::Game;
use crate::protocol::{Command, Event, Side};
use crate::ui::watch::Viewing;
use crate::world::{Phase, World};

pub(super) struct Insight {
    /// The game as the tick starts, with any what-ifs made.
    pub present: Game,
    /// The chosen unit's side.
    pub side: Side,
    /// The world as each phase ends, and how many of `events` had happened by then.
    pub phases: Vec<(Phase, World, usize)>,
    pub events: Vec<Event>,
    pub reasons: Vec<Reason>,
    pub commands: Vec<Command>,
    /// The game with every mind as it stands on having decided.
    pub decided: Game,
    /// Whether a person or a bot chose the unit's command.
    pub driven: bool,
    /// The tick from which this build's minds differ from the recorded ones. Then there are no reasons to give.
    pub unexplained_since: Option<u32>,
}

impl Insight {
    pub fn of(viewing: &Viewing) -> Self {
        let (timeline, mut game) = (&viewing.timeline, viewing.timeline.poised());
        let present = game.clone();
        let subject = viewing
            .subject
            .and_then(|id| present.world().units.get(id.index()));
        let side = subject.map_or(Side::Red, |unit| unit.body.side);
        let (mut trace, mut phases) = (Trace::of(viewing.subject), Vec::new());
        if let Some(since) = timeline.unexplained_since() {
            let (events, reasons, commands) = Default::default();
            return Self {
                present,
                side,
                phases,
                events,
                reasons,
                commands,
                decided: game,
                driven: false,
                unexplained_since: Some(since),
            };
        }
        let (decided, commands) = game.decided();
        let turn = game.play_watched(Some((side, &mut trace)), |phase, world, events| {
            phases.push((phase, world.clone(), events.len()))
        });
        let driven = turn
            .inputs
            .iter()
            .filter_map(|input| input.driven())
            .any(|(unit, _)| Some(unit) == viewing.subject);
        let unexplained_since =
            (!timeline.explains_next(&turn)).then(|| timeline.game().tick() + 1);
        if unexplained_since.is_some() {
            (trace.reasons, phases) = Default::default();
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
}
