//! The decision editor's changes to one side's roles, routines and tactics, stored as data and exported as Lua.
//!
//! The game never reads the data. It loads the generated Lua like any other mod file, so the edits that are tested are
//! exactly the edits that would be saved.

mod nodes;
mod outline;
mod script;
mod typed;
pub(crate) mod words;

pub(crate) use outline::{Item, Row, Value};
pub(crate) use script::{NumberKey, Script, Way};

use super::{Content, Error, Source};
use crate::ai::script::{Playbook, System};
use crate::protocol::Side;

/// The name of the generated edits file in a game's list of sources.
const FILE: &str = "edits.lua";
const HEADING: &str = "-- Written by the decision editor. Each declaration extends the one of its own name, and gives only
-- what was changed. A mod's files load in order of name, and this has to come after those that it changes.
";

/// The editable copies of all the roles, routines and tactics of one doctrine.
#[derive(Clone)]
pub(crate) struct Edits {
    side: Side,
    /// The game's content without the edits file.
    base: Content,
    pub scripts: Vec<Script>,
}

impl Edits {
    /// Starts editing a doctrine, keeping any edits that `content` already contains.
    pub fn of(content: &Content, side: Side, doctrine: &str) -> Result<Self, Error> {
        let mut sources = content.sources.to_vec();
        sources.retain(|source| source.name != FILE || source.side != Some(side));
        Ok(Self {
            side,
            base: Content::from_sources(&sources)?,
            scripts: scripts_of(&content.book.of(side).playbook, doctrine),
        })
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// Returns the edits as Lua, or an empty string if nothing has changed.
    pub fn lua(&self) -> String {
        let mut text = String::new();
        for script in &self.scripts {
            if let Some(changes) = self.changes_to(script) {
                text += "\n";
                text += &changes;
            }
        }
        if text.is_empty() {
            text
        } else {
            format!("{HEADING}{text}")
        }
    }

    pub fn changes_to(&self, script: &Script) -> Option<String> {
        script.changes_from(&self.base.book.of(self.side).playbook)
    }

    /// Returns the game's source files, followed by the edits file if there are any edits.
    pub fn sources(&self) -> Vec<Source> {
        let mut sources = self.base.sources.to_vec();
        let text = self.lua();
        if !text.is_empty() {
            sources.push(Source {
                side: Some(self.side),
                ..Source::new(FILE, &text)
            });
        }
        sources
    }
}

/// Whether `source` is the editor's generated edits file, which exists only in memory.
pub(crate) fn is_file_of_edits(source: &Source) -> bool {
    source.name == FILE && source.side.is_some()
}

/// Returns a doctrine's routines and roles in the order in which a unit runs them, followed by its tactics.
fn scripts_of(playbook: &Playbook, doctrine: &str) -> Vec<Script> {
    let Some(doctrine) = playbook.doctrine(doctrine) else {
        return Vec::new();
    };
    let routine = |&index: &usize| Script::routine(&playbook.routines[index]);
    let mut scripts: Vec<Script> = doctrine.before.iter().map(routine).collect();
    scripts.extend(playbook.roles_of(doctrine).map(Script::role));
    scripts.extend(doctrine.after.iter().map(routine));
    if doctrine.uses(System::Tactics) {
        for &index in &doctrine.tactics {
            scripts.push(Script::Tactic(playbook.tactics[index].clone()));
        }
    }
    scripts
}
