//! Warns of options that were given and can have no effect. Options go by their long names.
//!
//! Each command says once which of the options for any command it uses, with [`Given::uses_only`].
//! An option that is added later thus draws a warning until a command claims it.

use super::warn;
use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

/// The options that set up a new game.
pub(super) const GAME: &[&str] = &[
    "seed",
    "blue",
    "red",
    "difficulty",
    "attackers",
    "crew",
    "upgrades",
    "weapon",
    "countermeasures",
    "mod",
    "blue-mod",
    "red-mod",
];
/// The options of a command that outside bots can play in.
pub(super) const BOTS: &[&str] = &["blue-bot", "red-bot", "bot-timeout"];
/// The options of a command that opens a screen. Its debugger can load a mod into any game.
pub(super) const SCREEN: &[&str] = &["theme", "ascii", "mod", "blue-mod", "red-mod"];

/// The options that were typed on the command line.
#[derive(Default)]
pub(super) struct Given {
    /// Those that any command accepts.
    global: Vec<String>,
    /// Those of the subcommand.
    local: Vec<String>,
}

impl Given {
    pub fn read(command: &Command, matches: &ArgMatches) -> Self {
        let mut given = Self::default();
        given.note(command, matches);
        given
    }

    fn note(&mut self, command: &Command, matches: &ArgMatches) {
        for argument in command.get_arguments() {
            let Some(name) = argument.get_long() else {
                continue;
            };
            let source = matches.value_source(argument.get_id().as_str());
            if source != Some(ValueSource::CommandLine) {
                continue;
            }
            if argument.is_global_set() {
                self.global.push(name.into());
            } else {
                self.local.push(name.into());
            }
        }
        if let Some((name, matches)) = matches.subcommand()
            && let Some(subcommand) = command.find_subcommand(name)
        {
            self.note(subcommand, matches);
        }
    }

    /// Warns of each of the options for any command that was given and is not in `used`.
    /// `circumstance` completes "has no effect...".
    pub fn uses_only(&self, used: &[&str], circumstance: &str) {
        for name in &self.global {
            // People put `--save-dir` in an alias, and so give it to every command.
            if !used.contains(&name.as_str()) && name != "save-dir" {
                warn_of(name, circumstance);
            }
        }
    }

    /// Warns of each option in `ignored` that was given.
    pub fn ignores(&self, ignored: &[&str], circumstance: &str) {
        for name in self.global.iter().chain(&self.local) {
            if ignored.contains(&name.as_str()) {
                warn_of(name, circumstance);
            }
        }
    }
}

/// Says that an option has no effect.
pub(super) fn warn_of(option: &str, circumstance: &str) {
    warn(format_args!(
        "warning: --{option} has no effect {circumstance}"
    ));
}
