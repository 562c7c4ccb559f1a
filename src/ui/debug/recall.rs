//! Recovers the traces of earlier ticks. A position, route or tactic that is still in effect was scored when it was
//! chosen, and scoring it again now would show numbers that played no part in the decision. So the original tick is
//! replayed with tracing on.

use super::insight::reasons_for_next_tick;
use crate::ai::trace::Reason;
use crate::ui::viewing::{SeekState, Viewing, ticks_per_frame};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

/// The maximum number of ticks whose traces are cached.
const MAX_KEPT: usize = 64;

/// A cache of one unit's traces on one branch, by tick.
#[derive(Default)]
pub(super) struct Recall {
    known: BTreeMap<u32, Rc<[Reason]>>,
    /// A seek in progress, to a tick that is too far away to reach in one frame.
    winding: Option<SeekState>,
}

impl Recall {
    /// Returns a tick's trace. For a distant tick, starts a seek and returns `None` until `work` has finished it.
    pub fn reasons(&mut self, viewing: &Viewing, tick: u32) -> Option<Rc<[Reason]>> {
        if let Some(known) = self.known.get(&tick) {
            return Some(known.clone());
        }
        let timeline = &viewing.timeline;
        if tick < timeline.start() {
            return Some(Rc::default());
        }
        if timeline.ticks_to_reach(tick) > ticks_per_frame(timeline) {
            self.winding
                .get_or_insert_with(|| SeekState::new(timeline.clone(), tick));
            return None;
        }
        let mut then = timeline.clone();
        then.seek(tick);
        Some(self.keep(tick, reasons_for_next_tick(&then, viewing.subject)))
    }

    fn keep(&mut self, tick: u32, reasons: Vec<Reason>) -> Rc<[Reason]> {
        if self.known.len() == MAX_KEPT {
            self.known.clear();
        }
        self.known.entry(tick).or_insert(reasons.into()).clone()
    }

    /// Cancels the seek in progress. Called when the current tick changes, since its result may no longer be needed.
    pub fn stop(&mut self) {
        self.winding = None;
    }

    pub fn pace(&self) -> Option<Duration> {
        self.winding.as_ref().map(SeekState::pace)
    }

    /// Continues the seek. Returns true when another tick's trace has become available.
    pub fn work(&mut self, viewing: &Viewing) -> bool {
        let Some(done) = self.winding.take_if(|winding| winding.work()) else {
            return false;
        };
        self.keep(
            done.to,
            reasons_for_next_tick(&done.timeline, viewing.subject),
        );
        true
    }
}
