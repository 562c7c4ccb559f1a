//! Alternative timelines of one game. Changing the past starts a new branch, so the old future is never lost.

use super::Timeline;

const FIRST_NAME: &str = "original";
/// The maximum length of a branch name, which must fit in half the width of a small screen.
pub(crate) const LONGEST_NAME: usize = 24;

/// One timeline of a game, complete from the game's start.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub name: String,
    /// The tick at which this branch forked.
    pub forked_at: u32,
    pub timeline: Timeline,
}

/// The stored branches of a game. The caller owns the current branch's live timeline and passes it in as `now`. The
/// list is empty until the game is first forked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Branches {
    list: Vec<Branch>,
    current: usize,
}

impl Branches {
    pub fn new(list: Vec<Branch>, current: usize) -> Self {
        Self { list, current }
    }

    pub fn has_forked(&self) -> bool {
        !self.list.is_empty()
    }

    pub fn count(&self) -> usize {
        self.list.len().max(1)
    }

    /// The index of the current branch in `all`.
    pub fn current(&self) -> usize {
        self.current
    }

    pub fn name(&self) -> &str {
        self.list
            .get(self.current)
            .map_or(FIRST_NAME, |branch| &branch.name)
    }

    /// The tick at which the current branch forked.
    pub fn forked_at(&self) -> u32 {
        self.list
            .get(self.current)
            .map_or(0, |branch| branch.forked_at)
    }

    pub fn all(&self, now: &Timeline) -> Vec<Branch> {
        let mut branches = self.clone();
        branches.store_current(now);
        branches.list
    }

    fn store_current(&mut self, now: &Timeline) {
        match self.list.get_mut(self.current) {
            Some(branch) => branch.timeline = now.clone(),
            None => self.list.push(Branch {
                name: FIRST_NAME.into(),
                forked_at: now.start(),
                timeline: now.clone(),
            }),
        }
    }

    /// Whether a change at the current tick would alter the original branch or discard ticks that have been played. A
    /// change at the end of any other branch simply extends that branch.
    pub fn change_needs_fork(&self, now: &Timeline) -> bool {
        self.current == 0 || now.game().tick() < now.end()
    }

    /// Stores `now` in the current branch and continues in a new one. If `name` is taken, a number is appended.
    pub fn fork(&mut self, now: &Timeline, name: &str) {
        self.store_current(now);
        let is_free = |wanted: &String| self.list.iter().all(|it| it.name != *wanted);
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let name = [name.to_string()].into_iter().chain(numbered).find(is_free);
        self.current = self.list.len();
        self.list.push(Branch {
            name: name.unwrap_or_default(),
            forked_at: now.game().tick(),
            timeline: now.clone(),
        });
    }

    /// Stores `now` in the current branch and replaces it with the timeline of the branch at `index`.
    pub fn switch(&mut self, index: usize, now: &mut Timeline) {
        if index < self.list.len() {
            self.store_current(now);
            self.current = index;
            *now = self.list[index].timeline.clone();
        }
    }

    pub fn rename(&mut self, index: usize, name: &str) {
        if let Some(branch) = self.list.get_mut(index) {
            branch.name = name.chars().take(LONGEST_NAME).collect();
        }
    }

    /// The original branch and the current branch cannot be removed.
    pub fn can_remove(&self, index: usize) -> bool {
        index != self.current && (1..self.list.len()).contains(&index)
    }

    pub fn remove(&mut self, index: usize) {
        if self.can_remove(index) {
            self.list.remove(index);
            if index < self.current {
                self.current -= 1;
            }
        }
    }
}

/// Returns the first tick that both timelines have played and on which their events differ.
pub(crate) fn first_difference(one: &Timeline, other: &Timeline) -> Option<u32> {
    let mut shared = one.start() + 1..=one.end().min(other.end());
    shared.find(|&tick| one.events(tick) != other.events(tick))
}
