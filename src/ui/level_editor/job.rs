//! Jobs that run synchronously for a small map, and on a background thread for a large one.

use crate::platform::Task;
use std::sync::mpsc::{Receiver, channel};

/// A result that may not be ready yet. If this is dropped, the work runs to its end and the result is thrown away.
pub(super) struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(is_slow: bool, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        let run = move || drop(sender.send(work()));
        if is_slow {
            Task::start(run);
        } else {
            run();
        }
        Self(receiver)
    }

    /// Takes the result of the job in a slot, and empties the slot, if the result is ready.
    pub fn take_ready(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.0.try_recv().ok()?;
        *slot = None;
        Some(result)
    }

    pub fn wait(self) -> Option<T> {
        self.0.recv().ok()
    }
}
