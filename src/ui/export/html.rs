//! Exports a replay as a self-contained web page.
//!
//! The frames are embedded as JSON, and the page's script inserts their contents only as text, never as HTML.
//! Consecutive frames are mostly identical, so each distinct span and row is stored once and referred to by index.

use super::{Film, TICKS_A_SECOND};
use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::palette::VGA;
use anstyle_lossy::xterm_to_rgb;
use indexmap::IndexSet;
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::{Color, Modifier};
use serde::Serialize;
use std::io::{self, Write};

const PAGE: &str = include_str!("../../../web/replay.html");
const SCRIPT: &str = include_str!("../../../web/player.js");

/// A run of text in one style: the text, its width in columns, and the index of its style.
type Span = (String, u16, usize);

/// `player.js` declares the same shape.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data {
    title: String,
    first_tick: u32,
    ticks_a_second: u32,
    styles: Vec<String>,
    spans: Vec<Span>,
    rows: Vec<Vec<usize>>,
    frames: Vec<Vec<usize>>,
}

pub(crate) fn write_html(film: Film, mut out: impl Write) -> io::Result<()> {
    let (title, first_tick) = (film.title.clone(), film.first_tick);
    let mut styles = IndexSet::new();
    let mut spans = IndexSet::new();
    let mut rows = IndexSet::new();
    let mut frames = Vec::new();
    for buffer in film {
        let mut frame = Vec::new();
        // Skip the last row, which is reserved for key hints. The page shows its own.
        for y in 0..buffer.area.height - 1 {
            let row = spans_of(&buffer, y, &mut styles).into_iter();
            frame.push(
                rows.insert_full(row.map(|span| spans.insert_full(span).0).collect())
                    .0,
            );
        }
        frames.push(frame);
    }
    let data = Data {
        title,
        first_tick,
        ticks_a_second: TICKS_A_SECOND,
        styles: styles.into_iter().collect::<Vec<_>>(),
        spans: spans.into_iter().collect::<Vec<_>>(),
        rows: rows.into_iter().collect::<Vec<_>>(),
        frames,
    };
    // Escape `<` so that the data cannot close the enclosing script element.
    let json = serde_json::to_string(&data)?.replace('<', "\\u003c");
    let page = PAGE
        .replace("/* player.js */", SCRIPT)
        .replace("\"the film\"", &json);
    out.write_all(page.as_bytes())
}

/// Splits a row into spans. Each non-ASCII character gets its own span, because a font may draw it at any width.
fn spans_of(buffer: &Buffer, y: u16, styles: &mut IndexSet<String>) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    let mut x = 0;
    while let Some(cell) = buffer.cell((x, y)) {
        let style = styles.insert_full(css(cell)).0;
        let width = cell.symbol().cell_width().max(1);
        match spans.last_mut() {
            Some((text, columns, last))
                if *last == style && text.is_ascii() && cell.symbol().is_ascii() =>
            {
                text.push_str(cell.symbol());
                *columns += width;
            }
            _ => spans.push((cell.symbol().into(), width, style)),
        }
        x += width;
    }
    spans
}

fn css(cell: &Cell) -> String {
    let mut ink = colour(cell.fg).unwrap_or("#d0d0d0".into());
    let mut paper = colour(cell.bg).unwrap_or("#000000".into());
    if cell.modifier.contains(Modifier::REVERSED) {
        std::mem::swap(&mut ink, &mut paper);
    }
    let mut css = format!("color:{ink};background:{paper}");
    for (modifier, rule) in [
        (Modifier::BOLD, ";font-weight:bold"),
        (Modifier::DIM, ";opacity:0.6"),
        (Modifier::UNDERLINED, ";text-decoration:underline"),
    ] {
        if cell.modifier.contains(modifier) {
            css += rule;
        }
    }
    css
}

/// Converts a colour to CSS. Returns `None` for the terminal's default colour.
fn colour(colour: Color) -> Option<String> {
    let RgbColor(red, green, blue) = match colour {
        Color::Rgb(red, green, blue) => RgbColor(red, green, blue),
        Color::Indexed(index) => xterm_to_rgb(Ansi256Color(index), VGA),
        _ => return None,
    };
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}
