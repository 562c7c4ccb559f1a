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

#[cfg(test)]
mod tests {
    use crate::ai::script::{Fact, Layer, Place, Simple};
    use crate::rules::{Item, Named, Trait};

    #[test]
    fn the_vocabulary_page_has_every_word() {
        let page = include_str!("../../../docs/vocabulary.md");
        let facts: Vec<String> = Fact::all().map(String::from).collect();
        let nouns = Layer::names()
            .chain(Place::names())
            .chain(Item::names())
            .chain(Trait::names());
        let words = nouns
            .map(|word| format!("`{word}`"))
            .chain(facts.iter().map(|fact| format!("`{fact}`")))
            .chain(Simple::names().map(|verb| format!("`{verb}()`")));
        assert_eq!(
            words
                .filter(|word| !page.contains(word))
                .collect::<Vec<_>>(),
            [""; 0]
        );
    }
}
