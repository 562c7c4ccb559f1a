//! The end of a lesson or a challenge: how it went, and what is offered next.

use super::ending::NextStep;
use super::lesson::LessonState;
use crate::ui::exercise::{Attempt, Place, Verdict};
use crate::ui::theme::Ink;
use crate::ui::widgets::Entry;
use ratatui::text::Line;

pub(super) fn account(
    lesson_state: &LessonState,
    attempt: &Attempt,
    ticks: u32,
) -> Vec<Line<'static>> {
    if let Some(Verdict::Failed(why)) = &attempt.verdict {
        return vec![Ink::Bad.of(format!("Failed. {why}")), Line::default()];
    }
    let is_a_challenge = attempt.exercise.trick.is_some();
    let headline = match lesson_state.best {
        _ if !is_a_challenge => "Done.".into(),
        Some(best) if ticks < best => format!("Done in {ticks} ticks, which beats your {best}."),
        Some(best) => format!("Done in {ticks} ticks. Your best is {best}."),
        None => format!("Done in {ticks} ticks."),
    };
    let mut rows = vec![Ink::Good.of(headline)];
    if is_a_challenge && !attempt.has_used_the_trick() {
        rows.push(Ink::Title.of("You found a way of your own."));
    }
    rows.extend([
        Line::default(),
        Ink::Text.of(&attempt.exercise.moral),
        Line::default(),
    ]);
    rows
}

/// Returns the end screen's menu entries. The most likely choice is first, so that Enter selects it.
pub(super) fn next_step_entries(
    lesson_state: &LessonState,
    attempt: &Attempt,
) -> Vec<Entry<NextStep>> {
    let retry = |label, with_the_hint| Entry::new(label, "", NextStep::Retry { with_the_hint });
    let leave = Entry::new("Leave", "", NextStep::Leave);
    let mut entries = Vec::new();
    if attempt.verdict == Some(Verdict::Passed) {
        entries.extend(lesson_state.place.and_then(what_follows));
        entries.extend([leave, retry("Play it again", false)]);
    } else {
        entries.push(retry("Try again", false));
        if attempt.exercise.hint.is_some() && !lesson_state.shows_hint {
            entries.push(retry("Try again, with the hint", true));
        }
        entries.push(leave);
    }
    entries.push(Entry::new("Watch the replay", "", NextStep::Replay));
    entries.push(Entry::new("Open the debugger", "", NextStep::WhyFound));
    entries
}

/// Returns the menu entry for the next exercise.
fn what_follows(place: Place) -> Option<Entry<NextStep>> {
    let next = place.next()?;
    let label = format!("Next {}: {}", next.course.noun(), next.map().name);
    Some(Entry::new(label, "", NextStep::Exercise(next)))
}
