//! Runs the Lua files once, to build a playbook of plain data. Then Lua is dropped: a tick never enters it.

mod declarations;
mod link;
mod sandbox;
mod spec;
mod vocabulary;

use super::text::{Error, Source};
use crate::ai::script::Playbook;
use crate::rules::Rules;

pub(super) fn load(sources: &[Source], rules: &Rules) -> Result<Playbook, Error> {
    let sandbox = sandbox::Sandbox::new().map_err(|error| Error::in_file("Lua", error))?;
    for source in sources.iter().filter(|source| source.is_lua()) {
        sandbox.run(source)?;
    }
    link::link(sandbox.finish(), sources, rules)
}
