//! The list of lessons, and the list of challenges.

use crate::content::Map;
use crate::ui::context::Context;
use crate::ui::exercise::{Course, Place};
use crate::ui::play::Play;
use crate::ui::screen::{Next, Screen};
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Page, Paged};
use ratatui::text::Line;

/// The column of the mark that shows an exercise as completed.
const DONE_COLUMN: u16 = 30;

/// A course's exercises, with those that have been passed marked.
struct CourseList {
    course: Course,
    exercises: Vec<(Place, Map)>,
}

/// Builds a course's menu, with the first exercise that has not been passed selected.
pub(super) fn course(course: Course, cx: &Context) -> Box<dyn Screen> {
    let places = course.places().into_iter();
    let exercises = places.map(|place| (place, place.map())).collect();
    let mut screen = Paged::new(CourseList { course, exercises }, cx);
    screen
        .menu
        .select(|place| cx.progress.best(place.name()).is_none());
    Box::new(screen)
}

/// Such as "3 of 8 done".
pub(super) fn tally(course: Course, cx: &Context) -> String {
    let names = course.names();
    let done = names.iter().filter_map(|name| cx.progress.best(name));
    format!("{} of {} done", done.count(), names.len())
}

impl Page for CourseList {
    type Choice = Place;

    fn title(&self) -> String {
        match self.course {
            Course::Lessons => "Lessons".into(),
            Course::Challenges => "Challenges".into(),
        }
    }

    fn intro(&self, cx: &Context) -> Vec<Line<'static>> {
        let about = match self.course {
            Course::Lessons => "Each teaches one idea, in a minute or two.",
            Course::Challenges => "Each is won by outwitting one part of the squad.",
        };
        let tally = tally(self.course, cx);
        vec![Ink::Dim.of(format!("{about} {tally}.")), Line::default()]
    }

    fn entries(&self, cx: &Context) -> Vec<Entry<Place>> {
        let mut entries = Vec::new();
        for (place, map) in &self.exercises {
            let done = match (cx.progress.best(place.name()), self.course) {
                (None, _) => String::new(),
                (Some(_), Course::Lessons) => "✓ done".into(),
                (Some(ticks), Course::Challenges) => format!("✓ best {ticks} ticks"),
            };
            entries.push(
                Entry::new(&map.name, &map.about, *place).with(DONE_COLUMN, Ink::Good.of(done)),
            );
        }
        entries
    }

    fn choose(&mut self, place: Place, cx: &mut Context) -> Next {
        Play::open(place, cx)
    }
}
