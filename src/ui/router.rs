//! Builds the screen that a `Destination` names.

use super::context::Context;
use super::debug::Debugger;
use super::menus;
use super::screen::{Destination, Screen};
use crate::ui::watch::Spectator;

pub(super) fn screen_for(destination: Destination, cx: &mut Context) -> Box<dyn Screen> {
    match destination {
        Destination::Settings => menus::settings(cx),
        Destination::Spectator(viewing) => Box::new(Spectator::new(viewing)),
        Destination::Debugger(viewing) => Box::new(Debugger::new(viewing)),
        Destination::LeavingDebugger(viewing) => Box::new(Debugger::leaving(viewing)),
        Destination::Run(campaign) => campaign.screen(cx),
    }
}
