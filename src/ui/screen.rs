//! The `Screen` trait, and navigation between screens.

use super::campaign::Campaign;
use super::canvas::Canvas;
use super::context::Context;
use super::keys::{Act, Key};
use super::viewing::{Link, Viewing};
use ratatui::layout::Position;
use std::time::Duration;

/// Identifies a screen for `router` to build, so that screens that open each other need not import each other.
pub(super) enum Destination {
    Settings,
    Spectator(Viewing),
    Debugger(Viewing),
    /// The debugger, asking what to do with its unsaved changes.
    LeavingDebugger(Viewing),
    /// Whichever screen comes next in a run.
    Run(Campaign),
}

/// Where to go after a key.
pub(super) enum Next {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Opens a screen on top of this one.
    Open(Box<Destination>),
    /// Opens a screen in place of this one.
    SwitchTo(Box<Destination>),
    Pop,
}

impl Next {
    pub fn open(destination: Destination) -> Self {
        Self::Open(Box::new(destination))
    }

    pub fn switch_to(destination: Destination) -> Self {
        Self::SwitchTo(Box::new(destination))
    }

    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    /// Turns a `Push` into a `Replace`, so that the new screen replaces the current one.
    pub fn in_place(self) -> Self {
        if let Self::Push(screen) = self {
            Self::Replace(screen)
        } else {
            self
        }
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

/// A click, or a notch of the wheel: negative is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mouse {
    Left(Position),
    Right(Position),
    Wheel(i32),
}

impl Mouse {
    /// Where a button was pressed.
    pub fn point(self) -> Option<Position> {
        match self {
            Self::Left(point) | Self::Right(point) => Some(point),
            Self::Wheel(_) => None,
        }
    }
}

/// Something that fills the window and takes the keys.
pub(super) trait Screen {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context);

    /// Returns the acts that the screen currently accepts. They are used for key lookup and for the help screen.
    fn acts(&self) -> &'static [Act];

    fn act(&mut self, act: Act, cx: &mut Context) -> Next;

    /// Returns the help text for an act on this screen.
    fn about(&self, act: Act) -> &'static str {
        act.about()
    }

    /// Lines for help to show above the keys.
    fn guide(&self) -> &'static [&'static str] {
        &[]
    }

    /// Returns a fatal error, if there is one. The program then exits.
    fn failure(&self) -> Option<String> {
        None
    }

    /// Describes the moment that is on screen, if it can be opened again from options alone.
    fn link(&self, _: &Context) -> Option<Link> {
        None
    }

    /// The mouse has moved with its left button held.
    fn drag(&mut self, _: Position, _: &mut Context) {}

    /// Whether a text field currently has the focus, so that `key` receives typed characters.
    fn takes_text(&self) -> bool {
        false
    }

    /// Handles a raw key before the key bindings do, for text entry and numbered menus. Returns `None` if the key was
    /// not handled.
    fn key(&mut self, _: &Key, _: &mut Context) -> Option<Next> {
        None
    }

    fn mouse(&mut self, _: Mouse, _: &mut Context) -> Next {
        Next::Stay
    }

    /// The player has agreed to what this screen asked with `Context::ask`.
    fn confirmed(&mut self, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Returns the delay until `tick` should be called. With `None`, the program sleeps until the next input.
    fn pace(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _: &mut Context) {}

    /// Called when the screen closes, and when the program exits for any reason.
    fn save(&mut self, _: &mut Context) {}

    /// Called when the screen above this one closes.
    fn resume(&mut self, _: &mut Context) {}
}
