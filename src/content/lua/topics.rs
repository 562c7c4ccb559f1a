//! Warns about topics in a mod's `callouts.toml` that no unit will ever say.

use super::declarations::Declarations;
use crate::content::mod_folder::entry_names;
use crate::content::text::unknown;
use crate::content::{Error, Layers};
use crate::protocol::Cause;
use crate::rules::Named;

const FILE: &str = "callouts.toml";

pub(super) fn check(draft: &Declarations, layers: Layers, warnings: &mut Vec<Error>) {
    let mut known: Vec<String> = draft.topics().map(String::from).collect();
    known.extend(Cause::names().map(String::from));
    for source in layers.built_in.iter().filter(|it| it.is_named(FILE)) {
        known.extend(entry_names(source).into_iter().map(|(topic, _)| topic));
    }
    for source in layers.modded.iter().filter(|it| it.is_named(FILE)) {
        for (topic, offset) in entry_names(source) {
            if !known.contains(&topic) {
                let guess = unknown("call-out topic", &topic, known.iter().map(String::as_str));
                warnings
                    .push(source.error(offset, format!("no script has a `say` for the {guess}")));
            }
        }
    }
}
