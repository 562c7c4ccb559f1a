//! Measures time limits so that a suspended program is not charged for the time that it was stopped.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// A longer gap between two readings is taken to be a suspension.
const MAX_GAP: Duration = Duration::from_millis(250);

/// Counts the time for which the program has been running. Read it several times a second.
pub(crate) struct Stopwatch {
    last_read: Cell<Instant>,
    elapsed: Cell<Duration>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self {
            last_read: Cell::new(Instant::now()),
            elapsed: Cell::default(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed_at(Instant::now())
    }

    fn elapsed_at(&self, now: Instant) -> Duration {
        let gap = now - self.last_read.replace(now);
        self.elapsed.update(|so_far| so_far + gap.min(MAX_GAP));
        self.elapsed.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suspension_counts_as_one_short_gap() {
        let stopwatch = Stopwatch::start();
        let start = stopwatch.last_read.get();
        let step = Duration::from_millis(40);
        assert_eq!(stopwatch.elapsed_at(start + step), step);
        let an_hour_later = start + Duration::from_secs(3600);
        assert_eq!(stopwatch.elapsed_at(an_hour_later), step + MAX_GAP);
    }
}
