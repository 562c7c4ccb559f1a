//! `hushfire mod`: check and show.

use super::options::{Common, Usage};
use super::{map, warn};
use crate::content::text::{printable, unknown};
use crate::content::{Content, changes, mod_folder, print};
use std::io::Write;
use std::path::{Path, PathBuf};

/// The subcommands of `mod`.
#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Report the errors and warnings in a mod and its maps, and what it adds or overrides
    Check {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Print a role or a routine as Lua, with all that it inherits
    Show { name: String },
}

pub(super) fn run(command: &Command, common: &Common) -> anyhow::Result<()> {
    let mut out = std::io::stdout().lock();
    match command {
        Command::Check { folder } => {
            common.given.uses_only(&[], "on `mod check`");
            check(folder, &mut out)
        }
        Command::Show { name } => {
            common.given.uses_only(&["mod"], "on `mod show`");
            show(&name.to_lowercase(), &common.content()?, &mut out)
        }
    }
}

fn check(folder: &Path, out: &mut impl Write) -> anyhow::Result<()> {
    let found = mod_folder::read(folder)?;
    let content = Content::with_mod(folder)?;
    for warning in content.diagnostics.warnings.iter() {
        warn(format_args!("warning: {warning}"));
    }
    let line = format!("{}: {}", folder.display(), changes::summary(&content));
    writeln!(out, "{}", printable(&line))?;
    map::check_all(&found.maps, &content, out)
}

fn show(name: &str, content: &Content, out: &mut impl Write) -> anyhow::Result<()> {
    let playbook = &content.book.playbook;
    let mut scripts = Vec::new();
    for role in playbook.roles.iter().filter(|it| it.name == name) {
        scripts.push(print::role(role));
    }
    for routine in playbook.routines.iter().filter(|it| it.name == name) {
        scripts.push(print::routine(routine));
    }
    if scripts.is_empty() {
        let roles = playbook.roles.iter().map(|it| it.name.as_str());
        let routines = playbook.routines.iter().map(|it| it.name.as_str());
        return Err(Usage(unknown("role or routine", name, roles.chain(routines))).into());
    }
    Ok(write!(out, "{}", scripts.join("\n"))?)
}
