//! The screens, driven with no terminal.

mod branches;
mod debugging;
mod decision_editor;
mod drawing;
mod exercises;
mod explanations;
mod fighting;
mod files;
mod heists;
mod held_keys;
mod level_editor;
mod one_life;
mod playing;
mod robustness;
mod screens;

use super::keys::Key;
use super::theme::Abilities;
use super::{Launch, Start};
use crate::content::{Content, Map};
use crate::game::MapSource;
use crate::game::{Setup, Timeline};
use crate::ui::app::App;
use crate::ui::context::Context;
use ratatui::layout::Rect;

/// The maximum number of automatic updates that are run after one key press.
const MAX_TICKS: usize = 3000;

fn key(name: &str) -> Key {
    Key::try_from(name.to_string()).unwrap()
}

/// A test harness that runs the app against an in-memory buffer, with a temporary save folder.
struct Rig {
    app: App,
    area: Rect,
    folder: tempfile::TempDir,
}

impl Rig {
    fn new(start: Start) -> Self {
        Self::launched(tempfile::tempdir().unwrap(), Content::built_in(), start)
    }

    /// Quits, and opens the program again on the same save folder.
    fn relaunched(mut self, start: Start) -> Self {
        self.app.close();
        Self::launched(self.folder, Content::built_in(), start)
    }

    fn launched(folder: tempfile::TempDir, content: Content, start: Start) -> Self {
        let save_dir = Some(folder.path().into());
        let launch = Launch {
            content,
            setup: Setup::default(),
            mods: Default::default(),
            save_dir,
            theme: None,
            ascii: false,
            subject: None,
        };
        let mut cx = Context::new(launch, Abilities::FULL);
        let screen = start.screen(None, &mut cx);
        Self {
            app: App::new(cx, screen),
            area: Rect::new(0, 0, 80, 24),
            folder,
        }
    }

    fn on(map: Map, start: fn(Timeline, MapSource) -> Start) -> Self {
        let venue = MapSource::Fixed(Box::new(map));
        Self::new(start(
            Timeline::new(venue.game(&Content::built_in(), &Setup::default()).unwrap()),
            venue,
        ))
    }

    fn playing(text: &str) -> Self {
        Self::on(
            Map::parse("test", text, &Content::built_in()).unwrap(),
            Start::Play,
        )
    }

    fn debugging(name: &str) -> Self {
        let rig = Self::on(
            Map::load(name, &Content::built_in()).unwrap(),
            |timeline, venue| Start::Debug(timeline, Some(venue)),
        );
        Self {
            area: Rect::new(0, 0, 160, 48),
            ..rig
        }
    }

    /// Presses keys by name. After each, runs any animation or automatic play that it starts to completion.
    fn press(&mut self, keys: &str) -> &mut Self {
        for name in keys.split_whitespace() {
            self.app.draw(self.area);
            self.app.key(&key(name), false);
            for _ in 0..MAX_TICKS {
                if self.app.pace().is_none() {
                    break;
                }
                self.app.tick();
            }
        }
        self
    }

    /// Presses the key of each letter.
    fn write(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.app.key(&key(&letter.to_string()), false);
        }
        self
    }

    /// Lists the files in a subfolder of the save folder.
    fn files(&self, folder: &str) -> Vec<std::path::PathBuf> {
        let entries = std::fs::read_dir(self.folder.path().join(folder))
            .into_iter()
            .flatten();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths
            .filter(|path| path.extension().is_none_or(|it| it != "lock"))
            .collect()
    }

    fn text(&mut self) -> String {
        let frame = self.app.draw(self.area);
        frame
            .content
            .chunks(self.area.width.max(1).into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    /// Unlike `shows`, this does not depend on where a long path makes the line wrap.
    #[track_caller]
    fn notice_says(&mut self, wanted: &str) -> &mut Self {
        let notice = self.app.cx.notice.as_deref().unwrap_or_default();
        assert!(notice.contains(wanted), "no {wanted:?} in {notice:?}");
        self
    }

    #[track_caller]
    fn lacks(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "{unwanted:?} in:\n{text}");
        self
    }

    #[track_caller]
    fn shows(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
        self
    }
}
