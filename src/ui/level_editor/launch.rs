//! Starts a game on the map being edited. Leaving that game returns to the editor.

use super::Choice;
use super::sheet::Sheet;
use crate::content::Map;
use crate::game::MapSource;
use crate::game::Timeline;
use crate::grid::Pos;
use crate::protocol::Side;
use crate::ui::context::Context;
use crate::ui::debug::Debugger;
use crate::ui::play::Play;
use crate::ui::screen::Next;
use crate::ui::viewing::Viewing;
use crate::ui::watch::Spectator;
use crate::ui::widgets::{Entry, Menu};

/// When playing from the cursor, blue's units start within this many steps of it.
const SPREAD_STEPS: i32 = 6;

#[derive(Clone, Copy)]
pub(super) enum Launch {
    FromTheCursor,
    FromTheStart,
    Watch,
    Debug,
}

pub(super) fn menu(sheet: &Sheet, cursor: Pos) -> Menu<Choice> {
    let entry = |label: &str, about: &str, launch| Entry::new(label, about, Choice::Launch(launch));
    let entries = vec![
        entry(
            "Play from here",
            "Your side starts at the cursor, which must be on free floor.",
            Launch::FromTheCursor,
        )
        .only_if(starting_at(sheet.map(), cursor).is_some()),
        entry("Play from the start", "", Launch::FromTheStart),
        entry("Watch the AI play it", "", Launch::Watch),
        entry("Step through it in the debugger", "", Launch::Debug),
    ];
    Menu::new("Play", entries)
}

/// Returns a copy of the map with blue's units on the free floor nearest to `cursor`, or `None` if they do not fit.
fn starting_at(map: &Map, cursor: Pos) -> Option<Map> {
    let is_free = |at: Pos| {
        let is_taken = map
            .units
            .iter()
            .any(|unit| unit.at == at && unit.side != Side::Blue);
        map.grid.tile(at).is_ground() && map.site.fitting_at(at).is_none() && !is_taken
    };
    if !is_free(cursor) {
        return None;
    }
    let near = map
        .grid
        .flood(cursor, SPREAD_STEPS, |at| map.grid.tile(at).is_ground());
    let mut places = near.into_iter().map(|(at, _)| at).filter(|&at| is_free(at));
    let mut moved = map.clone();
    for unit in moved
        .units
        .iter_mut()
        .filter(|unit| unit.side == Side::Blue)
    {
        unit.at = places.next()?;
    }
    Some(moved)
}

impl Launch {
    pub fn open(self, sheet: &Sheet, cursor: Pos, cx: &mut Context) -> Result<Next, String> {
        let mut map = sheet.playable()?.clone();
        if matches!(self, Self::FromTheCursor) {
            map = starting_at(&map, cursor).ok_or("There is no room to start there.")?;
        }
        let venue = MapSource::Fixed(Box::new(map));
        let setup = cx.next_setup();
        let timeline = Timeline::new(venue.game(&cx.content, &setup)?);
        Ok(match self {
            Self::FromTheCursor | Self::FromTheStart => Next::push(Play::single(
                timeline,
                Some(venue),
                cx.store.new_slot("drafts/playtest"),
            )),
            Self::Watch => Next::push(Spectator::new(Viewing::live(timeline, venue, setup))),
            Self::Debug => Next::push(Debugger::new(Viewing::of(timeline))),
        })
    }
}
