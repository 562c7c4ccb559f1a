//! Seeking in a game whose ticks are slow, without ever freezing the screen.

use crate::game::Timeline;
use std::time::Duration;

/// Between two frames, the ticks played times the units in them may come to this.
const WORK_A_FRAME: usize = 4000;
/// A key that is held down repeats well within this many pauses.
const PAUSES: u32 = 3;
const PAUSE: Duration = Duration::from_millis(40);

/// How many of a game's ticks can be played with no wait to speak of.
pub(in crate::ui) fn ticks_a_frame(timeline: &Timeline) -> u32 {
    (WORK_A_FRAME / timeline.game().world().units.len().max(1)).max(1) as u32
}

/// A timeline on its way to a tick, a little at a time. It begins after a pause, in case more keys are coming.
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

    /// True once it is there.
    pub fn work(&mut self) -> bool {
        if self.pauses > 0 {
            self.pauses -= 1;
            return false;
        }
        let most = ticks_a_frame(&self.timeline);
        self.timeline.wind_toward(self.to, most)
    }
}
