//! Imports run one way.

use crate::project;
use std::path::Path;

const LAYERS: [&str; 9] = [
    "grid", "rules", "protocol", "ai", "world", "content", "game", "ui", "cli",
];

fn source(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| source(&entry.unwrap().path()))
            .collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn a_module_names_only_those_above_it_and_the_ai_and_the_world_never_name_each_other() {
    for (rank, layer) in LAYERS.into_iter().enumerate() {
        let text = source(&project("src").join(layer));
        assert!(
            !text.contains("super::super::"),
            "{layer} reaches out by a relative path"
        );
        let allowed =
            |name: &str| LAYERS[..=rank].contains(&name) && (layer, name) != ("world", "ai");
        for path in text.split("crate::").skip(1) {
            let name: String = path
                .chars()
                .take_while(|glyph| glyph.is_alphanumeric())
                .collect();
            assert!(allowed(&name), "{layer} names crate::{name}");
        }
    }
}
