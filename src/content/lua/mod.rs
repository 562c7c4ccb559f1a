//! Runs the Lua files once to build a playbook of plain data. The Lua state is then dropped, so no Lua runs in a tick.

mod built;
mod cursor;
mod declarations;
mod escort;
mod inherit;
mod inherited;
mod kits;
mod link;
mod mistakes;
mod notes;
pub(crate) mod print;
mod questions;
mod references;
mod sandbox;
mod short_circuit;
mod spec;
pub(crate) mod tokens;
mod topics;
mod vocabulary;
mod words;

use super::{Diagnostics, Error, Layers};
use crate::ai::script::Playbook;
use crate::rules::Rules;
use inherit::Layer;

/// Builds the playbook. Mistake detection takes a quarter of the time, so it runs only if `diagnostics` is given.
pub(super) fn load(
    layers: Layers,
    rules: &Rules,
    diagnostics: Option<&mut Diagnostics>,
) -> Result<Playbook, Error> {
    let sandbox = sandbox::Sandbox::new().map_err(|error| Error::in_file("Lua", error))?;
    if diagnostics.is_some() {
        sandbox.watch_for_mistakes();
    }
    for source in layers.built_in.iter().filter(|source| source.is_lua()) {
        sandbox.run(source, Layer::BuiltIn)?;
    }
    for source in layers.modded.iter().filter(|source| source.is_lua()) {
        sandbox.run(source, source.side.map_or(Layer::Mod, |_| Layer::SideMod))?;
    }
    let (mut draft, mistakes) = sandbox.finish();
    let playbook = link::link(&mut draft, rules).map_err(|fault| place(fault, layers))?;
    if let Some(diagnostics) = diagnostics {
        for mistake in mistakes.finish().into_iter().chain(draft.duplicates()) {
            diagnostics.mistakes.push(place(mistake, layers));
        }
        for unused in draft.unused_routines() {
            diagnostics.warnings.push(place(unused, layers));
        }
        topics::check(&draft, layers, &mut diagnostics.warnings);
        diagnostics
            .mistakes
            .extend(kits::without_a_role(&playbook, rules, layers));
    }
    Ok(playbook)
}

/// Converts a fault to an error with a line and column in its file.
fn place(fault: inherit::Fault, layers: Layers) -> Error {
    let file = fault.origin.file.as_str();
    match layers.all().rfind(|source| source.name == file) {
        Some(source) => sandbox::locate(source, fault.origin.line, &fault.word, fault.cause),
        None => Error::in_file(file, fault.cause),
    }
}

#[cfg(test)]
mod tests {
    use crate::ai::script::{Fact, Layer, Place, Question, Simple};
    use crate::rules::{Named, Symbol, Trait};

    #[test]
    fn the_vocabulary_page_has_every_word() {
        let page = include_str!("../../../docs/vocabulary.md");
        let content = crate::content::Content::built_in();
        let facts: Vec<String> = Fact::all().map(String::from).collect();
        let nouns = Layer::names()
            .chain(Place::names())
            .chain(content.book.rules.abilities.names().map(Symbol::as_str))
            .chain(Trait::names());
        let words = nouns
            .map(|word| format!("`{word}`"))
            .chain(facts.iter().map(|fact| format!("`{fact}`")))
            .chain(Question::names().map(|question| format!("`{question}(")))
            .chain(Simple::names().map(|verb| format!("`{verb}()`")));
        assert_eq!(
            words
                .filter(|word| !page.contains(word))
                .collect::<Vec<_>>(),
            [""; 0]
        );
    }
}
