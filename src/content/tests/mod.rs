//! Tests of the content that results from merging a mod's files over the built-in ones.

mod edits;
mod extends;
mod faults;
mod overriding;
mod printing;

use crate::ai::script::Role;
use crate::content::{Content, Error, Source};

fn try_files(files: &[(&str, &str)]) -> Result<Content, Error> {
    let sources: Vec<Source> = files
        .iter()
        .map(|&(name, text)| Source::new(name, text))
        .collect();
    Content::from_sources(&sources)
}

#[track_caller]
fn load(script: &str) -> Content {
    try_files(&[("mod.lua", script)]).unwrap()
}

#[track_caller]
fn role<'a>(content: &'a Content, set: &str, name: &str) -> &'a Role {
    let mut roles = content.book.playbook.roles.iter();
    roles.find(|it| &*it.set == set && it.name == name).unwrap()
}

#[track_caller]
fn assert_says(message: &Error, parts: &[&str]) {
    let text = message.to_string();
    for part in parts {
        assert!(text.contains(part), "no {part:?} in: {text}");
    }
}
