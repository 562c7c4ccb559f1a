//! A screen that is a menu.

use super::{Entry, MENU_ACTS, Menu, Outcome, key_line};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keys::{Act, Key};
use crate::ui::screen::{Mouse, Next, Screen};
use ratatui::layout::Rect;
use ratatui::text::Line;

/// Defines a menu screen: its entries, and what choosing one does.
pub(in crate::ui) trait Page {
    type Choice: Clone;
    const ACTS: &'static [Act] = MENU_ACTS;
    const HINTS: &'static [(Act, &'static str)] = &[
        (Act::Up, "select"),
        (Act::Confirm, "choose"),
        (Act::Cancel, "back"),
    ];

    fn title(&self) -> String;

    /// Returns the menu's entries. Called again after every key.
    fn entries(&self, cx: &Context) -> Vec<Entry<Self::Choice>>;

    fn choose(&mut self, choice: Self::Choice, cx: &mut Context) -> Next;

    fn intro(&self, _: &Context) -> Vec<Line<'static>> {
        Vec::new()
    }

    fn nudge(&mut self, _: Self::Choice, _by: i32, _: &mut Context) {}

    /// Whether an entry is a text field, which receives its input through `typed`.
    fn is_a_field(&self, _: &Self::Choice) -> bool {
        false
    }

    /// Handles a raw key before the menu does. Returns true if the key was consumed.
    fn typed(&mut self, _: &Key, _selected: Option<&Self::Choice>, _: &mut Context) -> bool {
        false
    }

    /// The player has said yes to the question that was asked about the selected entry.
    fn confirmed(&mut self, _: &Self::Choice, _: &mut Context) {}

    fn draw(
        &mut self,
        menu: &mut Menu<Self::Choice>,
        canvas: &mut Canvas,
        area: Rect,
        cx: &Context,
    ) {
        menu.draw_box(canvas, area, self.intro(cx));
    }

    fn save(&mut self, _: &mut Context) {}

    fn resume(&mut self, _: &mut Context) {}
}

/// Makes a `Screen` of a `Page`.
pub(in crate::ui) struct Paged<P: Page> {
    page: P,
    pub menu: Menu<P::Choice>,
}

impl<P: Page> Paged<P> {
    pub fn new(page: P, cx: &Context) -> Self {
        Self {
            menu: Menu::new(page.title(), page.entries(cx)),
            page,
        }
    }

    fn follow(&mut self, outcome: Outcome<P::Choice>, cx: &mut Context) -> Next {
        let next = match outcome {
            Outcome::Open => Next::Stay,
            Outcome::Cancelled => Next::Pop,
            Outcome::Chosen(choice) => self.page.choose(choice, cx),
            Outcome::Nudged(choice, by) => {
                self.page.nudge(choice, by, cx);
                Next::Stay
            }
        };
        self.menu.refill(self.page.entries(cx));
        next
    }
}

impl<P: Page> Screen for Paged<P> {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        let area = Rect {
            height: canvas.area().height - 1,
            ..canvas.area()
        };
        self.page.draw(&mut self.menu, canvas, area, cx);
        key_line(canvas, cx, P::HINTS);
    }

    fn acts(&self) -> &'static [Act] {
        P::ACTS
    }

    fn takes_text(&self) -> bool {
        self.menu
            .current()
            .is_some_and(|choice| self.page.is_a_field(choice))
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Next {
        let outcome = self.menu.act(act);
        self.follow(outcome, cx)
    }

    fn key(&mut self, key: &Key, cx: &mut Context) -> Option<Next> {
        let outcome = if self.page.typed(key, self.menu.current(), cx) {
            Outcome::Open
        } else {
            self.menu.key(key)?
        };
        Some(self.follow(outcome, cx))
    }

    fn confirmed(&mut self, cx: &mut Context) -> Next {
        if let Some(choice) = self.menu.current() {
            self.page.confirmed(choice, cx);
        }
        self.follow(Outcome::Open, cx)
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        let outcome = self.menu.mouse(mouse);
        self.follow(outcome, cx)
    }

    fn save(&mut self, cx: &mut Context) {
        self.page.save(cx);
    }

    fn resume(&mut self, cx: &mut Context) {
        self.page.resume(cx);
        self.menu.refill(self.page.entries(cx));
    }
}
