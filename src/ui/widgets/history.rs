//! Undo and redo, for anything that is cheap to copy.

/// The maximum number of undo steps.
const MAX_STEPS: usize = 500;

/// The undo and redo stacks of a value's states.
pub(in crate::ui) struct History<T> {
    past: Vec<T>,
    future: Vec<T>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self {
            past: Vec::new(),
            future: Vec::new(),
        }
    }
}

impl<T> History<T> {
    /// Records the state from before a change, and clears the redo stack.
    pub fn record(&mut self, before: T) {
        self.past.push(before);
        self.keep_only(MAX_STEPS);
        self.future.clear();
    }

    /// Discards all but the latest `steps` undo steps.
    pub fn keep_only(&mut self, steps: usize) {
        self.past.drain(..self.past.len().saturating_sub(steps));
    }

    /// False if there is nothing to undo.
    pub fn undo(&mut self, present: &mut T) -> bool {
        shift(&mut self.past, present, &mut self.future)
    }

    pub fn redo(&mut self, present: &mut T) -> bool {
        shift(&mut self.future, present, &mut self.past)
    }
}

fn shift<T>(from: &mut Vec<T>, present: &mut T, to: &mut Vec<T>) -> bool {
    let Some(state) = from.pop() else {
        return false;
    };
    to.push(std::mem::replace(present, state));
    true
}
