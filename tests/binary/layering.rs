//! Imports run one way: between the crate's layers, and at every level inside `ai`.

use crate::project;
use std::path::Path;

const LAYERS: [&str; 10] = [
    "clock", "grid", "rules", "protocol", "ai", "world", "content", "game", "ui", "cli",
];

/// The text of a file, or of every file in a folder.
fn source(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| source(&entry.unwrap().path()))
            .collect(),
        Err(_) => {
            std::fs::read_to_string(path.with_extension(path.extension().unwrap_or("rs".as_ref())))
                .unwrap()
        }
    }
}

fn first_word(text: &str) -> &str {
    let is_break = |glyph: char| !glyph.is_alphanumeric() && glyph != '_';
    text.trim_start().split(is_break).next().unwrap()
}

/// The word after each use of `prefix`, or each word of a `{ ... }` list after it.
fn named_after<'a>(text: &'a str, prefix: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for rest in text.split(prefix).skip(1) {
        match rest.strip_prefix('{') {
            Some(list) => names.extend(list.split('}').next().unwrap().split(',').map(first_word)),
            None => names.push(first_word(rest)),
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn a_module_names_only_those_above_it_and_the_ai_and_the_world_never_name_each_other() {
    for (rank, layer) in LAYERS.into_iter().enumerate() {
        let text = source(&project("src").join(layer));
        assert!(
            !text.contains("super::super::"),
            "{layer} reaches out by a relative path"
        );
        for name in named_after(&text, "crate::") {
            let allowed = LAYERS[..=rank].contains(&name) && (layer, name) != ("world", "ai");
            assert!(allowed, "{layer} names crate::{name}");
        }
    }
}

/// Each import in a folder of a sibling that its `mod.rs` does not list earlier, and the same for each folder in it.
fn upward_imports(folder: &Path, path: &str) -> Vec<String> {
    let index = source(&folder.join("mod.rs"));
    let declared = index
        .lines()
        .filter_map(|line| line.strip_suffix(';')?.split_once("mod "));
    let modules: Vec<&str> = declared.map(|(_, name)| name).collect();
    let mut faults = Vec::new();
    for (rank, module) in modules.iter().enumerate() {
        let mut place = folder.join(module);
        if place.is_dir() {
            faults.extend(upward_imports(&place, &format!("{path}{module}::")));
        } else {
            place.set_extension("rs");
        }
        for name in named_after(&source(&place), path) {
            if !modules[..=rank].contains(&name) {
                faults.push(format!("{path}{module} names {path}{name}"));
            }
        }
    }
    faults
}

#[test]
fn inside_the_ai_a_module_names_only_those_listed_before_it() {
    let ai = project("src/ai");
    assert!(
        !source(&ai).contains("super::"),
        "a relative path would hide its direction"
    );
    assert_eq!(upward_imports(&ai, "crate::ai::"), [""; 0]);
}

#[test]
fn an_import_that_runs_the_wrong_way_is_found() {
    let here = crate::Folder::new();
    here.write("mod.rs", "mod low;\nmod high;\n")
        .write("low.rs", "use top::{low, high::Thing};")
        .write("high.rs", "use top::low;");
    assert_eq!(
        upward_imports(&here.path(""), "top::"),
        ["top::low names top::high"]
    );
}
