//! The help screen. Its first page explains the marks and keys that are on screen now. The rest is for reference.

use super::canvas::Shown;
use super::context::Context;
use super::keys::{Act, Key};
use super::marks::Mark;
use super::screen::Screen;
use super::text::{Joined, LineExt, heading};
use super::theme::Ink;
use super::widgets::{Pager, hint};
use super::words;
use ratatui::text::Line;
use strum::VariantArray;

/// The width of the text in an 80-column window.
const PAGE_WIDTH: u16 = 76;
/// The column at which a key's description starts.
const ABOUT_COLUMN: u16 = 19;

pub(super) fn help(screen: &dyn Screen, shown: &Shown, cx: &Context) -> Pager {
    let mut rows: Vec<Line> = screen
        .guide()
        .iter()
        .map(|line| Ink::Text.of(line))
        .collect();
    let has_a_map = !shown.marks.is_empty();
    if has_a_map {
        let people = shown
            .people
            .iter()
            .map(|(sample, meaning)| explained(sample.clone(), meaning));
        let marks = shown.marks.iter().map(|&mark| mark_row(mark, cx));
        section(
            &mut rows,
            "On screen now",
            in_columns(people.chain(marks).collect(), 2),
        );
        let keys = shown.keys.iter().map(|(act, what)| hint(*act, what, cx));
        section(&mut rows, "Keys to use now", in_columns(keys.collect(), 3));
    }
    section(&mut rows, "All keys", all_keys(screen, cx));
    if has_a_map {
        let marks = Mark::VARIANTS.iter().map(|&mark| mark_row(mark, cx));
        section(&mut rows, "All marks", in_columns(marks.collect(), 2));
        section(&mut rows, "Roles", roles(cx));
        section(
            &mut rows,
            "Tactics: what a squad sets out to do",
            tactics(cx),
        );
        section(&mut rows, "Who is who", kinds(cx));
        section(&mut rows, "Beside a guard in a large tile", statuses(cx));
    }
    Pager::new("Help", rows)
}

fn section(rows: &mut Vec<Line<'static>>, title: &str, body: Vec<Line<'static>>) {
    if !rows.is_empty() {
        rows.push(Line::default());
    }
    rows.push(heading(title));
    rows.extend(body);
}

fn in_columns(cells: Vec<Line<'static>>, columns: u16) -> Vec<Line<'static>> {
    let width = PAGE_WIDTH / columns;
    let row = |cells: &[Line<'static>]| {
        cells
            .iter()
            .map(|it| it.clone().shortened(width).padded(width))
            .joined()
    };
    cells.chunks(columns.into()).map(row).collect()
}

fn explained(sample: Line<'static>, meaning: &str) -> Line<'static> {
    sample.padded(2).and(Ink::Text.of(format!(" {meaning}")))
}

fn mark_row(mark: Mark, cx: &Context) -> Line<'static> {
    explained(mark.sample(cx.theme()), mark.look().meaning)
}

fn all_keys(screen: &dyn Screen, cx: &Context) -> Vec<Line<'static>> {
    let acts = screen.acts();
    let (moves, others): (Vec<Act>, Vec<Act>) =
        acts.iter().partition(|act| act.heading().is_some());
    let row = |act| {
        let keys: Vec<String> = cx
            .settings
            .keys
            .live(act, acts)
            .iter()
            .map(Key::to_string)
            .collect();
        Ink::Title
            .of(keys.join(" "))
            .padded(ABOUT_COLUMN)
            .and(Ink::Text.of(screen.about(act)))
    };
    others.into_iter().chain(moves).map(row).collect()
}

fn defined(letter: char, name: &str, about: &str) -> Line<'static> {
    Ink::Red
        .of(letter)
        .padded(3)
        .and(Ink::Strong.of(format!("{name}: ")))
        .and(Ink::Text.of(about))
}

fn roles(cx: &Context) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    for role in &cx.content.book.playbook.roles {
        let letter = if role.catch_all || role.name == "attacker" {
            ' '
        } else {
            role.badge
        };
        let row =
            words::role(role.name.as_str()).map(|about| defined(letter, role.name.as_str(), about));
        rows.extend(row.filter(|row| !rows.contains(row)));
    }
    rows
}

fn tactics(cx: &Context) -> Vec<Line<'static>> {
    let tactics = cx.content.book.playbook.tactics.iter();
    tactics
        .map(|it| defined(' ', &it.name.replace('_', " "), &it.intent))
        .collect()
}

fn statuses(cx: &Context) -> Vec<Line<'static>> {
    let statuses = &cx.content.book.rules.statuses;
    let row = |name| {
        Some(defined(
            statuses[name].mark?,
            &words::spaced(name),
            &statuses[name].about,
        ))
    };
    statuses.names().filter_map(row).collect()
}

fn kinds(cx: &Context) -> Vec<Line<'static>> {
    let row = |kind: &crate::rules::Kind| {
        let name = kind.specialty.as_ref().map_or(kind.name, |it| it.name);
        defined(kind.glyph, name.as_str(), &kind.about)
    };
    cx.content.book.rules.kinds.iter().map(row).collect()
}
