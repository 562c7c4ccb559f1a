//! The reasons of earlier ticks. A tile, a route or a tactic that is kept was scored when it was chosen, and scoring it
//! afresh would show numbers that decided nothing. So that tick is played again, with tracing on.

use super::insight::reasons_for_next_tick;
use crate::ai::trace::Reason;
use crate::ui::viewing::{SeekState, Viewing, ticks_a_frame};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

/// So many ticks' reasons are kept.
const MAX_KEPT: usize = 64;

/// One unit's reasons on one branch, by tick.
#[derive(Default)]
pub(super) struct Recall {
    known: BTreeMap<u32, Rc<[Reason]>>,
    /// On its way to a tick that was too far off to reach at once.
    winding: Option<SeekState>,
}

impl Recall {
    /// `None` until `work` has got there.
    pub fn reasons(&mut self, viewing: &Viewing, tick: u32) -> Option<Rc<[Reason]>> {
        if let Some(known) = self.known.get(&tick) {
            return Some(known.clone());
        }
        let timeline = &viewing.timeline;
        if tick < timeline.start() {
            return Some(Rc::default());
        }
        if timeline.ticks_to_reach(tick) > ticks_a_frame(timeline) {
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

    /// The present has moved on, so what was being looked for may no longer be wanted.
    pub fn stop(&mut self) {
        self.winding = None;
    }

    pub fn pace(&self) -> Option<Duration> {
        self.winding.as_ref().map(SeekState::pace)
    }

    /// True when another tick's reasons have become known.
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
