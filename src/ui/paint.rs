//! Generates the escape sequences that update a terminal from one frame to the next.
//!
//! ratatui's crossterm backend is not used, because it writes even the 16 basic colours as 256-colour codes, which
//! 16-colour terminals do not understand.

use super::theme::SIXTEEN;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use std::io::{self, Write};

const RESET: &str = "\x1b[0m";
const CLEAR: &str = "\x1b[2J";

/// The base SGR codes for foreground and background colours.
const FOREGROUND: u8 = 30;
const BACKGROUND: u8 = 40;
/// Offsets from the base codes for extended, default and bright colours.
const EXTENDED: u8 = 8;
const USUAL: u8 = 9;
const BRIGHT: u8 = 60;

/// The modifiers that themes use, each with the code that turns it on.
const MODIFIERS: [(Modifier, u8); 4] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];

/// What to send to a terminal that shows `old`, so that it shows `new`.
pub(super) fn paint_changes(old: &Buffer, new: &Buffer) -> io::Result<Vec<u8>> {
    let mut pen = Pen::default();
    let changes = if old.area == new.area {
        // Sorting the cells by style halves the bytes sent when the player takes a step.
        let mut changes = old.diff(new);
        changes.sort_by_cached_key(|(_, _, cell)| {
            (rank(cell.bg), rank(cell.fg), cell.modifier.bits())
        });
        changes
    } else {
        write!(pen.bytes, "{RESET}{CLEAR}")?;
        Buffer::empty(new.area).diff(new)
    };
    for &(x, y, cell) in &changes {
        pen.draw(x, y, cell)?;
    }
    if !changes.is_empty() {
        write!(pen.bytes, "{RESET}")?;
    }
    Ok(pen.bytes)
}

/// A number to sort colours by.
fn rank(colour: Color) -> u32 {
    match colour {
        Color::Rgb(red, green, blue) => u32::from_be_bytes([1, red, green, blue]),
        Color::Indexed(index) => index.into(),
        _ => 0,
    }
}

/// The bytes so far, and the state in which they leave the terminal.
#[derive(Default)]
struct Pen {
    bytes: Vec<u8>,
    /// Where the next character will land, if that is known.
    at: Option<(u16, u16)>,
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    fn draw(&mut self, x: u16, y: u16, cell: &Cell) -> io::Result<()> {
        if self.at != Some((x, y)) {
            write!(self.bytes, "\x1b[{};{}H", y + 1, x + 1)?;
        }
        self.at = Some((x + 1, y));
        self.set_modifier(cell.modifier)?;
        if self.fg != cell.fg || self.bg != cell.bg {
            let fg = colour_code(cell.fg, FOREGROUND);
            let bg = colour_code(cell.bg, BACKGROUND);
            write!(self.bytes, "\x1b[{fg};{bg}m")?;
            self.fg = cell.fg;
            self.bg = cell.bg;
        }
        self.bytes.write_all(cell.symbol().as_bytes())
    }

    fn set_modifier(&mut self, wanted: Modifier) -> io::Result<()> {
        // Old terminals can only turn all modifiers off at once, which also resets the colours.
        if !wanted.contains(self.modifier) {
            write!(self.bytes, "{RESET}")?;
            self.modifier = Modifier::empty();
            self.fg = Color::Reset;
            self.bg = Color::Reset;
        }
        for (modifier, code) in MODIFIERS {
            if wanted.contains(modifier) && !self.modifier.contains(modifier) {
                write!(self.bytes, "\x1b[{code}m")?;
            }
        }
        self.modifier = wanted;
        Ok(())
    }
}

/// `layer` is `FOREGROUND` or `BACKGROUND`.
fn colour_code(colour: Color, layer: u8) -> String {
    let basic = SIXTEEN.iter().position(|&basic| basic == colour);
    match (colour, basic.map(|index| index as u8)) {
        (_, Some(index @ ..8)) => (layer + index).to_string(),
        (_, Some(index)) => (layer + BRIGHT + index - 8).to_string(),
        (Color::Indexed(index), _) => format!("{};5;{index}", layer + EXTENDED),
        (Color::Rgb(red, green, blue), _) => format!("{};2;{red};{green};{blue}", layer + EXTENDED),
        _ => (layer + USUAL).to_string(),
    }
}
