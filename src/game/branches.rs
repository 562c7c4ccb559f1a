//! The courses that one game has taken. A change never costs the future that there was: it starts a branch.

use super::Timeline;

const FIRST_NAME: &str = "original";
/// A name has to fit over half of a small screen.
pub(crate) const LONGEST_NAME: usize = 24;

/// One course of a game, from its very start.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub name: String,
    /// The tick at which it was changed.
    pub forked_at: u32,
    pub timeline: Timeline,
}

/// The branches that are set aside. The timeline of the one in use is with whoever is using it, who lends it here as
/// `now`. With no branches at all, the game has never been changed.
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

    /// The place of the one in use among `all`.
    pub fn current(&self) -> usize {
        self.current
    }

    pub fn name(&self) -> &str {
        self.list
            .get(self.current)
            .map_or(FIRST_NAME, |branch| &branch.name)
    }

    /// The tick at which the one in use was changed.
    pub fn forked_at(&self) -> u32 {
        self.list
            .get(self.current)
            .map_or(0, |branch| branch.forked_at)
    }

    pub fn all(&self, now: &Timeline) -> Vec<Branch> {
        let mut branches = self.clone();
        branches.set_aside(now);
        branches.list
    }

    fn set_aside(&mut self, now: &Timeline) {
        match self.list.get_mut(self.current) {
            Some(branch) => branch.timeline = now.clone(),
            None => self.list.push(Branch {
                name: FIRST_NAME.into(),
                forked_at: now.start(),
                timeline: now.clone(),
            }),
        }
    }

    /// Whether a change just now would spoil the original, or a future that has been played. At the end of any other
    /// branch, a change is part of that branch.
    pub fn would_lose(&self, now: &Timeline) -> bool {
        self.current == 0 || now.game().tick() < now.end()
    }

    /// Keeps `now` as it is, and goes on in a new branch. A name that is taken gets a number.
    pub fn fork(&mut self, now: &Timeline, name: &str) {
        self.set_aside(now);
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

    /// Sets `now` aside, and puts another branch's timeline in its place.
    pub fn switch(&mut self, index: usize, now: &mut Timeline) {
        if index < self.list.len() {
            self.set_aside(now);
            self.current = index;
            *now = self.list[index].timeline.clone();
        }
    }

    pub fn rename(&mut self, index: usize, name: &str) {
        if let Some(branch) = self.list.get_mut(index) {
            branch.name = name.chars().take(LONGEST_NAME).collect();
        }
    }

    /// The original, and the one in use, stay.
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

/// The first tick, of those that both have played, on which different things happen.
pub(crate) fn first_difference(one: &Timeline, other: &Timeline) -> Option<u32> {
    let mut shared = one.start() + 1..=one.end().min(other.end());
    shared.find(|&tick| one.events(tick) != other.events(tick))
}
