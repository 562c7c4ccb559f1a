//! Which screen comes next in a run.

use super::briefing::Briefing;
use super::shop::Shop;
use super::story::story;
use crate::game::Setup;
use crate::game::run::{Run, Stage};
use crate::ui::campaign::Campaign;
use crate::ui::context::Context;
use crate::ui::screen::Screen;
use crate::ui::widgets::{Paged, Pager};

/// The size of the between-mission screens, if the terminal is large enough.
pub(super) const WIDTH: u16 = 100;
pub(super) const HEIGHT: u16 = 30;

impl Campaign {
    /// The first screen of a new run.
    pub(super) fn begin(setup: &Setup, cx: &mut Context) -> Option<Box<dyn Screen>> {
        let campaign = Self {
            run: cx.report(Run::new(setup, &cx.content.book.rules))?,
            content: cx.content.clone(),
            slot: cx.store.new_slot("run"),
        };
        Some(campaign.screen(cx))
    }

    pub fn screen(self, cx: &mut Context) -> Box<dyn Screen> {
        match self.run.stage {
            Stage::Won => Box::new(Pager::new("Victory", story(&self.run))),
            Stage::Lost => Box::new(Pager::new("The run is over", story(&self.run))),
            Stage::Upgrade => Box::new(Paged::new(Shop::new(self), cx)),
            Stage::Briefing | Stage::Mission => Box::new(Paged::new(Briefing::new(self, cx), cx)),
        }
    }
}
