//! What all screens share: the content, the settings, the store, and the notice or question that is showing.

use super::keys::{Act, Key};
use super::progress::Progress;
use super::settings::Settings;
use super::store::Store;
use super::theme::{Abilities, Theme, ThemeName};
use super::{Launch, SEEDS};
use crate::content::{Content, ModFolders};
use crate::game::Setup;
use crate::platform::HAS_CTRL_KEYS;
use crate::rules::Random;

/// What every screen shares.
pub(super) struct Context {
    pub content: Content,
    pub setup: Setup,
    pub mods: ModFolders,
    pub store: Store,
    pub settings: Settings,
    pub progress: Progress,
    /// False if the progress file could not be read, in which case it is never overwritten.
    keeps_progress: bool,
    /// From `--theme` and `--ascii`. They override the settings until the player changes the matching setting.
    pub forced_theme: Option<ThemeName>,
    pub forced_ascii: bool,
    abilities: Abilities,
    /// Whether the current key is an auto-repeat, or was typed before the player could see the last frame.
    pub blind: bool,
    /// Shown on the bottom line until the next key.
    pub notice: Option<String>,
    /// What a screen has just asked with `ask`.
    pub question: Option<String>,
    /// The acts that the screen being drawn accepts.
    pub listening: &'static [Act],
}

impl Context {
    pub fn new(launch: Launch, abilities: Abilities) -> Self {
        let Launch {
            content,
            setup,
            mods,
            save_dir,
            theme: forced_theme,
            ascii: forced_ascii,
            ..
        } = launch;
        let store = Store::new(save_dir);
        let (settings, mut notice) = match Settings::read(&store.settings_path()) {
            Ok((settings, warnings)) => {
                let warnings: Vec<String> = warnings.iter().map(|it| format!("{it}.")).collect();
                (
                    settings,
                    Some(warnings.join(" ")).filter(|it| !it.is_empty()),
                )
            }
            Err(error) => (
                Settings::default(),
                Some(format!("Using the usual settings. {error}")),
            ),
        };
        let read = Progress::read(&store.progress_path());
        if let Err(error) = &read {
            let before = notice.map_or(String::new(), |it| it + " ");
            notice = Some(format!(
                "{before}Progress will not be kept until this is mended or deleted. {error}"
            ));
        }
        Self {
            content,
            setup,
            mods,
            store,
            settings,
            keeps_progress: read.is_ok(),
            progress: read.unwrap_or_default(),
            forced_theme,
            forced_ascii,
            abilities,
            blind: false,
            notice,
            question: None,
            listening: &[],
        }
    }

    pub fn theme(&self) -> Theme {
        Theme::new(
            self.forced_theme.or(self.settings.theme),
            self.forced_ascii || self.settings.ascii,
            self.abilities,
        )
    }

    /// Returns the name of the first key bound to an act, for use in hints.
    pub fn key(&self, act: Act) -> String {
        let keys = &self.settings.keys;
        let contested = !keys.0.is_empty() && self.listening.contains(&act);
        let working = if contested {
            keys.live(act, self.listening)
        } else {
            keys.of(act)
        };
        let is_sent = |key: &&Key| HAS_CTRL_KEYS || !key.name().starts_with("ctrl-");
        working
            .iter()
            .find(is_sent)
            .map_or("(unbound)".into(), Key::to_string)
    }

    /// Returns the setup for a new game. The first call uses the launch seed, and each later call a new seed.
    pub fn next_setup(&mut self) -> Setup {
        let setup = self.setup.clone();
        self.setup.seed = Random::stream(setup.seed, "next game", 0).next() % SEEDS;
        setup
    }

    /// Updates the player's progress. The file is reread before the change is applied to it, to preserve progress saved
    /// by another running instance.
    pub fn note_progress(&mut self, change: impl Fn(&mut Progress) + Send + 'static) {
        change(&mut self.progress);
        if self.keeps_progress {
            self.store.change_progress(change);
        }
    }

    /// Asks before something that cannot be undone. If the player agrees, the screen's `confirmed` is called.
    pub fn ask(&mut self, question: &str) {
        self.question = Some(question.into());
    }

    /// Converts a result to an `Option`, showing any error as a notice.
    pub fn report<T>(&mut self, result: Result<T, impl std::fmt::Display>) -> Option<T> {
        if let Err(error) = &result {
            self.notice = Some(error.to_string());
        }
        result.ok()
    }
}
