//! The mission screen. `Play` only routes input: each key goes to the component that has the focus, which updates the
//! `Session` and returns where the focus goes next.

mod aiming;
mod choices;
mod ending;
mod examine;
mod forecast;
mod hazards;
mod hints;
mod journal;
mod lesson;
mod log;
mod map;
mod mission;
mod obstacles;
mod orders;
mod panel;
mod plan;
mod preview;
mod prospects;
mod reach;
mod result;
mod session;
mod steering;
mod targets;
mod tips;
mod top_line;
mod topics;
mod travel;
mod view;
mod waiting;

#[cfg(test)]
mod tests;

use super::canvas::Canvas;
use super::keys::{Act, Key};
use crate::game::MapSource;
use crate::game::Timeline;
use crate::game::run::Run;
use crate::storage::slot::Slot;
use crate::ui::context::Context;
use crate::ui::screen::{Mouse, Next, Screen};
use crate::ui::widgets::MENU_ACTS;
use aiming::Cursor;
use choices::Popup;
use ending::EndScreen;
use session::Session;
use std::time::Duration;
use travel::Trip;

/// The component that currently receives input.
enum Focus {
    Steering,
    Aiming(Cursor),
    Choosing(Popup),
    Travelling(Trip),
    Ended(EndScreen),
}

/// Where the focus goes after a key press or click.
enum Route {
    Stay,
    To(Focus),
    /// Another screen opens, or this one closes.
    Away(Next),
}

/// The screen of a mission.
pub(super) struct Play {
    session: Session,
    focus: Focus,
}

impl Play {
    pub fn single(timeline: Timeline, venue: Option<MapSource>, slot: Slot) -> Self {
        let mut session = Session::new(timeline, slot);
        session.venue = venue;
        Self::of(session)
    }

    pub fn in_run(timeline: Timeline, run: Run, slot: Slot) -> Self {
        let mut session = Session::new(timeline, slot);
        session.run = Some(run);
        Self::of(session)
    }

    fn of(session: Session) -> Self {
        let mut play = Self {
            session,
            focus: Focus::Steering,
        };
        play.show_end_screen_if_over();
        play
    }

    /// Moves the focus to the end screen if the mission is over.
    fn show_end_screen_if_over(&mut self) {
        if self.session.mission.is_over() && !matches!(self.focus, Focus::Ended(_)) {
            self.focus = Focus::Ended(EndScreen::new(&self.session));
        }
    }

    fn follow(&mut self, route: Route) -> Next {
        let mut next = Next::Stay;
        match route {
            Route::Stay => {}
            Route::To(focus) => self.focus = focus,
            Route::Away(screen) => {
                if matches!(self.focus, Focus::Choosing(_)) {
                    self.focus = Focus::Steering;
                }
                next = screen;
            }
        }
        self.show_end_screen_if_over();
        next
    }

    /// Called for every key press or click, to cancel any animation or automatic travel. Returns true if the input was
    /// consumed.
    fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.session.tips.count_key(cx);
        self.session.effects = Default::default();
        self.show_end_screen_if_over();
        if !matches!(self.focus, Focus::Travelling(_)) {
            return false;
        }
        // Ignore auto-repeat, so that holding the key that started the trip does not cancel it.
        if !cx.blind {
            self.focus = Focus::Steering;
        }
        true
    }
}

impl Screen for Play {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        view::draw(&mut self.session, &mut self.focus, canvas, cx);
    }

    fn acts(&self) -> &'static [Act] {
        match self.focus {
            Focus::Steering | Focus::Travelling(_) => steering::ACTS,
            Focus::Aiming(_) => aiming::ACTS,
            Focus::Choosing(_) => MENU_ACTS,
            Focus::Ended(_) => ending::ACTS,
        }
    }

    fn key(&mut self, key: &Key, cx: &mut Context) -> Option<Next> {
        if self.interrupt(cx) && cx.settings.keys.find(key, &[Act::Quit]).is_none() {
            return Some(Next::Stay);
        }
        let route = match &mut self.focus {
            Focus::Choosing(popup) => popup.key(key, &mut self.session, cx)?,
            Focus::Ended(end) => Route::Away(end.key(key, &self.session, cx)?),
            _ => return None,
        };
        Some(self.follow(route))
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Next {
        let session = &mut self.session;
        let route = match &mut self.focus {
            Focus::Steering | Focus::Travelling(_) => steering::act(act, session, cx),
            Focus::Aiming(cursor) => cursor.act(act, session, cx),
            Focus::Choosing(popup) => popup.act(act, session, cx),
            Focus::Ended(end) => Route::Away(end.act(act, session, cx)),
        };
        self.follow(route)
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        if self.interrupt(cx) {
            return Next::Stay;
        }
        let session = &mut self.session;
        let route = match &mut self.focus {
            Focus::Steering | Focus::Travelling(_) => steering::click(mouse, session, cx),
            Focus::Aiming(cursor) => cursor.click(mouse, session, cx),
            Focus::Choosing(popup) => popup.mouse(mouse, session, cx),
            Focus::Ended(end) => Route::Away(end.mouse(mouse, session, cx)),
        };
        self.follow(route)
    }

    fn pace(&self) -> Option<Duration> {
        match self.focus {
            Focus::Travelling(_) => Some(travel::PACE),
            _ => self.session.pace(),
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        match self.focus {
            Focus::Travelling(trip) => self.focus = trip.step(&mut self.session, cx),
            _ => self.session.tick(cx),
        }
        self.show_end_screen_if_over();
    }

    fn save(&mut self, cx: &mut Context) {
        self.session.save(cx);
    }
}
