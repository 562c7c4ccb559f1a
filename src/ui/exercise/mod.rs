//! Lessons and challenges: setting one up, and judging an attempt at it. Nothing here draws or reads keys.

mod achievements;
mod attempt;
mod fail_conditions;
mod staging;

pub(super) use attempt::{Attempt, Verdict};
pub(crate) use staging::stage;

use crate::content::map::{CHALLENGES, LESSONS};
use crate::content::{Content, Map};

/// One of the two lists of built-in exercises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Course {
    Lessons,
    Challenges,
}

impl Course {
    /// What one of its exercises is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Lessons => "lesson",
            Self::Challenges => "challenge",
        }
    }

    /// The name and the text of each of its maps, in order.
    fn maps(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Lessons => LESSONS,
            Self::Challenges => CHALLENGES,
        }
    }

    pub fn names(self) -> Vec<&'static str> {
        self.maps().iter().map(|&(name, _)| name).collect()
    }

    pub fn places(self) -> Vec<Place> {
        (0..self.names().len())
            .map(|index| Place {
                course: self,
                index,
            })
            .collect()
    }
}

/// Identifies a built-in exercise by its course and its index in that course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub course: Course,
    pub index: usize,
}

impl Place {
    /// Finds the built-in exercise with this map. Returns `None` for a custom map, even one that has a built-in name.
    pub fn of(map: &Map) -> Option<Self> {
        let places = [Course::Lessons.places(), Course::Challenges.places()];
        places.concat().into_iter().find(|it| it.map() == *map)
    }

    pub fn name(self) -> &'static str {
        self.course.names()[self.index]
    }

    pub fn map(self) -> Map {
        let (name, text) = self.course.maps()[self.index];
        Map::parse(name, text, &Content::built_in()).expect("a test plays every built-in exercise")
    }

    pub fn next(self) -> Option<Self> {
        self.course.places().get(self.index + 1).copied()
    }
}
