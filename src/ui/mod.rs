//! The screens. They read state and events, and send commands.

mod app;
mod board;
mod campaign;
mod canvas;
mod context;
mod cycle;
mod debug;
mod exercise;
mod export;
mod frontend;
mod help;
mod keys;
mod level_editor;
mod marks;
mod menus;
mod names;
mod paint;
mod plan_line;
mod play;
mod progress;
mod role_board;
mod roster;
mod router;
mod screen;
mod settings;
mod store;
mod text;
mod theme;
mod viewing;
mod watch;
mod widgets;
mod words;

#[cfg(test)]
mod tests;

pub(crate) use exercise::stage;
pub(crate) use export::{Film, write_cast, write_html};
pub(crate) use names::name as unit_name;
pub(crate) use theme::ThemeName;
pub(crate) use words::verdict;

use crate::bots::BotSetup;
use crate::content::map::draft::Draft;
use crate::content::{Content, ModFolders};
use crate::game::MapSource;
use crate::game::branches::Branches;
use crate::game::{Setup, Timeline};
use crate::protocol::UnitId;
use crate::storage::slot::Slot;
use crate::ui::app::App;
use crate::ui::context::Context;
use crate::ui::screen::Screen;
use crate::ui::viewing::Viewing;
use crate::ui::watch::Spectator;
use std::path::PathBuf;

/// Automatically chosen seeds are below this value.
const SEEDS: u64 = 1_000_000;

/// The first screen.
pub(crate) enum Start {
    Title,
    Play(Timeline, MapSource),
    Spectate(Timeline, MapSource, BotSetup),
    /// The map's source is `None` for a game from a file.
    Debug(Timeline, Option<MapSource>),
    /// A saved debugger session: a game, its branches, and its save slot. The slot is `None` if another running
    /// instance has locked the file.
    Study(Timeline, Branches, Option<Slot>),
    Edit(Box<Draft>),
    Replay(Timeline),
}

/// What the command line asked for.
pub(crate) struct Launch {
    pub content: Content,
    pub setup: Setup,
    pub mods: ModFolders,
    pub save_dir: Option<PathBuf>,
    pub theme: Option<ThemeName>,
    pub ascii: bool,
    /// The unit that the spectator or the debugger starts on.
    pub subject: Option<UnitId>,
}

impl Start {
    fn screen(self, subject: Option<UnitId>, cx: &mut Context) -> Box<dyn Screen> {
        match self {
            Self::Title => menus::title(cx),
            Self::Play(timeline, MapSource::Fixed(map)) if map.exercise.is_some() => {
                let place = exercise::Place::of(&map);
                Box::new(play::Play::exercise(timeline, *map, place, cx))
            }
            Self::Play(timeline, venue) => Box::new(play::Play::single(
                timeline,
                Some(venue),
                cx.store.new_slot("mission"),
            )),
            Self::Spectate(timeline, venue, bots) => {
                let viewing = Viewing::live(timeline, venue, cx.setup.clone());
                Box::new(Spectator::paused_unless_new(
                    viewing.with_bots(bots).following(subject),
                ))
            }
            Self::Study(timeline, branches, slot) => Box::new(debug::Debugger::new(
                Viewing::study(timeline, branches, slot).following(subject),
            )),
            Self::Edit(draft) => Box::new(level_editor::LevelEditor::new(*draft, cx)),
            Self::Debug(timeline, venue) => {
                let viewing = match venue {
                    Some(venue) => Viewing::live(timeline, venue, cx.setup.clone()),
                    None => Viewing::of(timeline),
                };
                Box::new(debug::Debugger::new(viewing.following(subject)))
            }
            Self::Replay(timeline) => Box::new(Spectator::new(Viewing::replay(timeline))),
        }
    }
}

pub(crate) fn run(launch: Launch, start: Start) -> anyhow::Result<()> {
    frontend::require()?;
    let subject = launch.subject;
    let mut cx = Context::new(launch, theme::Abilities::detect());
    let first = start.screen(subject, &mut cx);
    frontend::drive(App::new(cx, first))
}

/// A seed short enough to read out to a friend.
pub(crate) fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(0) % SEEDS
}
