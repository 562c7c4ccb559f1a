//! Incremental seeking, which keeps the screen responsive when ticks are slow to simulate.

use crate::game::Timeline;
use std::time::Duration;

/// The simulation budget per frame, measured in ticks multiplied by units.
const WORK_PER_FRAME: usize = 4000;
/// The number of pauses before a seek starts. Together they are comfortably longer than the key repeat interval.
const PAUSES: u32 = 3;
const PAUSE: Duration = Duration::from_millis(40);

/// Returns how many ticks can be simulated in one frame without a noticeable delay.
pub(in crate::ui) fn ticks_per_frame(timeline: &Timeline) -> u32 {
    (WORK_PER_FRAME / timeline.game().world().units.len().max(1)).max(1) as u32
}

/// An incremental seek to a tick. It starts after a short delay, in case more key presses change the target.
#[derive(Clone)]
pub(in crate::ui) struct SeekState {
    pub timeline: Timeline,
    pub to: u32,
    pauses: u32,
}

impl SeekState {
    pub fn new(timeline: Timeline, to: u32) -> Self {
        Self {
            timeline,
            to,
            pauses: PAUSES,
        }
    }

    pub fn pace(&self) -> Duration {
        if self.pauses > 0 {
            PAUSE
        } else {
            Duration::ZERO
        }
    }

    /// Advances the seek by one frame. Returns true once it reaches the target tick.
    pub fn work(&mut self) -> bool {
        if self.pauses > 0 {
            self.pauses -= 1;
            return false;
        }
        let most = ticks_per_frame(&self.timeline);
        self.timeline.seek_limited(self.to, most)
    }
}
