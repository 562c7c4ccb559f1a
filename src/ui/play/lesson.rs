//! A lesson or a challenge on the screen: its banner, its top line, its hint, and starting it again.

use super::session::Session;
use super::{Play, Route};
use crate::content::Map;
use crate::game::Timeline;
use crate::rules::{Named, capitalised};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::exercise::Course;
use crate::ui::exercise::{self, Attempt, Place, Verdict};
use crate::ui::keys::Act;
use crate::ui::marks::Mark;
use crate::ui::screen::Next;
use crate::ui::text::{LineExt, wrap};
use crate::ui::theme::{Ink, Tint};
use crate::ui::words;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

/// The banner's minimum height, which stops the map from shifting between steps.
const BANNER_ROWS: u16 = 4;
const MAX_BANNER_ROWS: u16 = 10;
/// The countdown is drawn as a warning when this many ticks or fewer remain.
const LAST_TICKS: u32 = 5;

/// The exercise that a session is playing.
pub(super) struct LessonState {
    pub map: Map,
    /// `None` for a custom exercise.
    pub place: Option<Place>,
    pub shows_hint: bool,
    /// The player's best time in ticks before this attempt.
    pub best: Option<u32>,
}

impl Play {
    /// Starts an attempt at a map's exercise. `timeline` must hold a game created by `exercise::stage`.
    pub fn exercise(timeline: Timeline, map: Map, place: Option<Place>, cx: &Context) -> Self {
        let mut session = Session::new(timeline, cx.store.new_slot("exercise"));
        if let Some(exercise) = &map.exercise {
            session.mission.attempt = Some(Attempt::new(exercise, session.mission.game()));
        }
        session.lesson_state = Some(LessonState {
            best: place.and_then(|it| cx.progress.best(it.name())),
            map,
            place,
            shows_hint: false,
        });
        Self::of(session)
    }

    /// Opens a built-in exercise on top of the current screen.
    pub fn open(place: Place, cx: &mut Context) -> Next {
        Self::afresh(place.map(), Some(place), cx).map_or(Next::Stay, Next::push)
    }

    fn afresh(map: Map, place: Option<Place>, cx: &mut Context) -> Option<Self> {
        let game = cx.report(exercise::stage(&map, map.exercise.as_ref()?, None))?;
        Some(Self::exercise(Timeline::new(game), map, place, cx))
    }
}

impl LessonState {
    /// Restarts the exercise. If the hint was showing, it stays visible.
    pub fn retry(&self, with_the_hint: bool, cx: &mut Context) -> Next {
        let Some(mut play) = Play::afresh(self.map.clone(), self.place, cx) else {
            return Next::Stay;
        };
        if let Some(lesson_state) = &mut play.session.lesson_state {
            lesson_state.shows_hint = self.shows_hint || with_the_hint;
        }
        Next::replace(play)
    }

    /// Saves the result to the player's progress if a built-in exercise was passed.
    pub fn finish(&self, attempt: &Attempt, ticks: u32, cx: &mut Context) {
        if let Some(place) = self.place
            && attempt.verdict == Some(Verdict::Passed)
        {
            cx.note_progress(move |progress| progress.pass(place.name(), ticks));
        }
    }

    /// Whether the key bar offers a key. A lesson offers only those that its steps have named so far.
    pub fn offers(&self, act: Act, attempt: &Attempt) -> bool {
        let reached = attempt.step().map_or(usize::MAX, |(index, _)| index + 1);
        let mut steps = attempt.exercise.steps.iter().take(reached);
        self.place.is_none_or(|it| it.course != Course::Lessons)
            || matches!(act, Act::Up | Act::Confirm | Act::Quit)
            || steps.any(|step| step.say.contains(&format!("{{{}}}", act.name())))
    }

    /// Draws the current instructions at the bottom of `area`. Returns the area above them.
    pub fn draw_banner(
        &self,
        attempt: &Attempt,
        canvas: &mut Canvas,
        area: Rect,
        cx: &Context,
    ) -> Rect {
        let mut lines = Vec::new();
        if let Some((_, step)) = attempt.step() {
            lines.push(Ink::Text.of(format!(" {}", with_keys(&step.say, cx))));
        }
        match &attempt.exercise.hint {
            Some(hint) if self.shows_hint => {
                lines.push(Ink::Text.of(format!(" {}", with_keys(hint, cx))));
            }
            Some(_) => lines.push(Ink::Text.of(with_keys(" {hint} gives a hint.", cx))),
            None => {}
        }
        let lines = wrap(lines, area.width - 1);
        let height = (lines.len() as u16).clamp(BANNER_ROWS, MAX_BANNER_ROWS);
        let [above, banner] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area);
        canvas.fill(banner, Tint::Bar);
        canvas.lines(banner, &lines);
        above
    }

    /// Draws the exercise's number, the current step, and the remaining ticks if there is a time limit.
    pub fn draw_top_line(
        &self,
        attempt: &Attempt,
        now: u32,
        canvas: &mut Canvas,
        line: Rect,
        cx: &Context,
    ) {
        let mut left = match self.place {
            Some(Place { course, index }) => Ink::Strong.of(format!(
                " {} {} of {}",
                capitalised(course.noun()),
                index + 1,
                course.names().len()
            )),
            None => Ink::Strong.of(" Exercise"),
        };
        let steps = attempt.exercise.steps.len();
        if let Some((index, _)) = attempt.step()
            && steps > 1
        {
            left = left.and(Ink::Dim.of(format!(", step {} of {steps}", index + 1)));
        }
        let clock = match self.map.time_limit.map(|limit| limit.saturating_sub(now)) {
            Some(ticks @ ..=LAST_TICKS) => Ink::Bad.of(format!("{} left  ", words::ticks(ticks))),
            Some(ticks) => Ink::Text.of(format!("{} left  ", words::ticks(ticks))),
            None => Line::default(),
        };
        let retry = Ink::Title
            .of(cx.key(Act::Retry))
            .and(Ink::Dim.of(" start again "));
        canvas.fill(line, Tint::Bar);
        canvas.ends(line, &left, &clock.and(retry));
    }
}

/// Handles the retry and hint keys.
pub(super) fn act(act: Act, session: &mut Session, cx: &mut Context) -> Route {
    match &mut session.lesson_state {
        None => session.object("That key is for lessons and challenges."),
        Some(lesson_state) if act == Act::Retry => {
            return Route::Away(lesson_state.retry(false, cx));
        }
        Some(lesson_state) => lesson_state.shows_hint = !lesson_state.shows_hint,
    }
    Route::Stay
}

/// Replaces each `{act}` with the key bound to that act, in square brackets, and each `{mark_name}` with that mark.
pub(super) fn with_keys(text: &str, cx: &Context) -> String {
    let mut text = text.to_string();
    for &mark in <Mark as strum::VariantArray>::VARIANTS {
        let name = format!("{{mark_{}}}", <&str>::from(mark));
        text = text.replace(&name, mark.glyphs(cx.theme()).trim_end());
    }
    for &act in Act::ALL {
        let name = format!("{{{}}}", act.name());
        if text.contains(&name) {
            text = text.replace(&name, &format!("[{}]", cx.key(act)));
        }
    }
    text
}
