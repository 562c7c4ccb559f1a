//! Imports run one way: between the crate's layers, at every level inside `ai`, and among the parts of `content` and `ui`.

use crate::project;
use std::collections::BTreeMap;
use std::path::Path;

const LAYERS: [&str; 17] = [
    "toolkit",
    "clock",
    "platform",
    "grid",
    "rules",
    "protocol",
    "mechanics",
    "ai",
    "world",
    "content",
    "game",
    "bots",
    "storage",
    "arena",
    "training",
    "ui",
    "cli",
];

/// The text of a file, or of every file in a folder apart from its tests.
fn source(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.file_stem().unwrap() != "tests")
            .map(|path| source(&path))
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

/// The modules of a folder that are in an import circle, or that import a module that is.
fn modules_in_circles(folder: &Path, path: &str) -> Vec<String> {
    let mut imports = BTreeMap::<String, Vec<String>>::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let place = entry.unwrap().path();
        let name = place.file_stem().unwrap().to_str().unwrap().to_string();
        // Only the top file of a module reaches its siblings through `super`.
        let inner = place.join("mod.rs");
        let top = source(&if inner.exists() {
            inner
        } else {
            place.with_extension("rs")
        });
        let (whole, top) = (
            source(&place),
            top.split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .to_string(),
        );
        let named = named_after(&whole, path)
            .into_iter()
            .chain(named_after(&top, "super::"));
        let others: Vec<String> = named.filter(|it| *it != name).map(String::from).collect();
        imports.entry(name).or_default().extend(others);
    }
    imports.retain(|name, _| name != "mod" && name != "tests");
    while let Some(leaf) = imports
        .keys()
        .find(|&name| imports[name].iter().all(|it| !imports.contains_key(it)))
    {
        imports.remove(&leaf.clone());
    }
    imports.into_keys().collect()
}

#[test]
fn the_parts_of_the_content_the_lua_loader_and_the_screens_have_no_import_circles() {
    for folder in ["toolkit", "content", "content/lua", "ui"] {
        let path = format!("crate::{}::", folder.replace('/', "::"));
        assert_eq!(
            modules_in_circles(&project("src").join(folder), &path),
            [""; 0],
            "{folder}"
        );
    }
}

#[test]
fn an_import_circle_is_found() {
    let here = crate::Folder::new();
    here.write("a.rs", "use top::b::Thing; use top::leaf;")
        .write("b.rs", "use super::a;")
        .write("leaf.rs", "");
    assert_eq!(modules_in_circles(&here.path(""), "top::"), ["a", "b"]);
}
