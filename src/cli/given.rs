//! Warns about options that were given but have no effect. Options are identified by their long names.
//!
//! Each command declares the global options that it uses with one call to [`Given::uses_only`]. A newly added global
//! option therefore causes a warning until a command declares that it uses it.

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
/// The options of commands that support external bots.
pub(super) const BOTS: &[&str] = &["blue-bot", "red-bot", "bot-timeout"];
/// The options of commands that open a screen. Mod options are included because the debugger can load a mod into any
/// game.
pub(super) const SCREEN: &[&str] = &["theme", "ascii", "mod", "blue-mod", "red-mod"];

/// The options that were typed on the command line.
#[derive(Default)]
pub(super) struct Given {
    /// The global options, which any command accepts.
    global: Vec<String>,
    /// The subcommand's own options.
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

    /// Warns about each global option that was given but is not in `used`. `circumstance` completes the message "has no
    /// effect...".
    pub fn uses_only(&self, used: &[&str], circumstance: &str) {
        for name in &self.global {
            // Users put `--save-dir` in a shell alias, which passes it to every command.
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

/// Prints a warning that an option has no effect.
pub(super) fn warn_of(option: &str, circumstance: &str) {
    warn(format_args!(
        "warning: --{option} has no effect {circumstance}"
    ));
}
