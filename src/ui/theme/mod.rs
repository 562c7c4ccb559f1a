//! Themes: how semantic colours map to actual colours on each kind of terminal.

mod contrast;
mod palette;

pub(super) use palette::{Ink, Tint};

use crate::content::text::unknown;
use crate::rules::Named;
use ratatui::style::{Color, Modifier, Style};
use serde::Serialize;
use strum::{Display, IntoStaticStr, VariantArray};

/// A theme, as the settings and the command line name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ThemeName {
    Dark,
    Light,
    #[serde(rename = "colour-blind")]
    #[strum(serialize = "colour-blind")]
    ColourBlind,
    Monochrome,
}

impl ThemeName {
    pub fn parse(text: &str) -> Result<Self, String> {
        match text.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "colourblind" | "colorblind" => Ok(Self::ColourBlind),
            "mono" => Ok(Self::Monochrome),
            plain => Self::named(plain).ok_or_else(|| unknown("theme", text, Self::names())),
        }
    }
}

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    None,
    Sixteen,
    Indexed,
    True,
}

/// Substrings of `TERM` that indicate support for 256 colours.
const INDEXED_TERMINALS: [&str; 5] = ["256", "kitty", "alacritty", "foot", "ghostty"];

impl Depth {
    fn detect() -> Self {
        let term = variable("TERM").unwrap_or_default();
        // The VT100 family has no colour. Require a digit so as not to match `vte`, a modern terminal library.
        let is_a_vt = term
            .strip_prefix("vt")
            .is_some_and(|model| model.starts_with(|it: char| it.is_ascii_digit()));
        if is_a_vt {
            Self::None
        } else if anstyle_query::truecolor() || term.contains("direct") || cfg!(windows) {
            Self::True
        } else if INDEXED_TERMINALS.iter().any(|name| term.contains(name)) {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }
}

/// An environment variable in lower case, unless it is empty.
fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    (!value.is_empty()).then(|| value.to_lowercase())
}

/// The terminal's capabilities, as detected from the environment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Abilities {
    depth: Depth,
    unicode: bool,
    light: bool,
    /// Whether `NO_COLOR` is set. An explicitly chosen theme overrides it.
    no_color_requested: bool,
}

impl Abilities {
    /// Full capabilities, for output that is not shown on this terminal, such as exports.
    pub const FULL: Self = Self {
        depth: Depth::True,
        unicode: true,
        light: false,
        no_color_requested: false,
    };

    pub fn detect() -> Self {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(variable);
        let unicode = match locale {
            Some(locale) => locale.replace('-', "").contains("utf8"),
            None => cfg!(windows),
        };
        let colours = variable("COLORFGBG").unwrap_or_default();
        let light = matches!(colours.rsplit(';').next(), Some("7" | "15"));
        Self {
            depth: Depth::detect(),
            unicode,
            light,
            no_color_requested: anstyle_query::no_color(),
        }
    }
}

/// A theme, fitted to what the terminal can do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Theme {
    pub name: ThemeName,
    pub ascii: bool,
    depth: Depth,
}

/// The basic colours, in the order of their codes.
pub(super) const SIXTEEN: [Color; 16] = {
    use Color::*;
    [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ]
};

impl Theme {
    pub fn new(wanted: Option<ThemeName>, ascii: bool, abilities: Abilities) -> Self {
        let name = match wanted {
            _ if abilities.depth == Depth::None => ThemeName::Monochrome,
            Some(name) => name,
            None if abilities.no_color_requested => ThemeName::Monochrome,
            None if abilities.light => ThemeName::Light,
            None => ThemeName::Dark,
        };
        let depth = match name {
            ThemeName::Monochrome => Depth::None,
            _ => abilities.depth,
        };
        Self {
            name,
            ascii: ascii || !abilities.unicode,
            depth,
        }
    }

    /// Whether the terminal can show background tints. If not, glyphs have to convey the same information.
    pub fn tints(self) -> bool {
        matches!(self.depth, Depth::Indexed | Depth::True)
    }

    /// Whether reverse video stands in for a tint.
    pub fn reverses(self, tint: Tint) -> bool {
        !self.tints() && matches!(tint, Tint::Chosen | Tint::RedSlot | Tint::BlueSlot)
    }

    pub fn style(self, ink: Ink, tint: Tint) -> Style {
        Style::reset()
            .fg(self.foreground(ink, tint))
            .bg(self.background(tint))
            .add_modifier(self.modifier(ink, tint))
    }

    /// Whether the map can rely on tints and on the full character set. If not, it is drawn with plainer glyphs.
    pub fn is_rich(self) -> bool {
        self.tints() && !self.ascii
    }

    /// An ink that would be lost on its tint gives way to a brighter one.
    fn foreground(self, ink: Ink, tint: Tint) -> Color {
        match self.depth {
            Depth::None => Color::Reset,
            Depth::Sixteen => {
                let ink = if tint == Tint::BlueSlot {
                    Ink::Blue
                } else {
                    ink
                };
                let on_white = usize::from(self.name == ThemeName::Light);
                SIXTEEN[usize::from(ink.basic_colours()[on_white])]
            }
            _ if ink == Ink::Wall => self.pick(ink.shades()),
            _ => {
                let background = self.background(tint);
                let choices = [ink, ink.brighter(), Ink::Text].map(|it| self.pick(it.shades()));
                let is_legible = |&it: &Color| contrast::ratio(it, background) >= contrast::LEAST;
                let legible = choices.into_iter().find(is_legible);
                legible.unwrap_or(self.pick(Ink::Strong.shades()))
            }
        }
    }

    fn background(self, tint: Tint) -> Color {
        match self.depth {
            Depth::None => Color::Reset,
            Depth::Sixteen if self.name == ThemeName::Light => Color::White,
            Depth::Sixteen => Color::Black,
            _ => self.pick(tint.shades()),
        }
    }

    fn pick(self, [dark, light, colour_blind]: palette::Shades) -> Color {
        let (exact, substitute) = match self.name {
            ThemeName::Light => light,
            ThemeName::ColourBlind => colour_blind,
            _ => dark,
        };
        match self.depth {
            Depth::True => Color::from_u32(exact),
            _ => Color::Indexed(substitute),
        }
    }

    fn modifier(self, ink: Ink, tint: Tint) -> Modifier {
        let colourless = self.depth == Depth::None;
        let weight = match ink {
            // Both sides use the same badges, so without colour the blue side is underlined to distinguish it.
            _ if colourless && (ink == Ink::Blue || tint == Tint::BlueSlot) => {
                Modifier::BOLD | Modifier::UNDERLINED
            }
            Ink::Strong | Ink::Title | Ink::OnSlot | Ink::Blue | Ink::Red => Modifier::BOLD,
            Ink::Bad | Ink::Warn if colourless => Modifier::BOLD,
            Ink::Faint | Ink::Wall | Ink::Furniture if colourless => Modifier::DIM,
            _ => Modifier::empty(),
        };
        if self.reverses(tint) {
            weight | Modifier::REVERSED
        } else {
            weight
        }
    }
}

/// The ASCII stand-in for each character that the screens draw.
pub(super) fn plain(glyph: char) -> char {
    match glyph {
        '─' | '□' | '▃' => '-',
        '│' | '║' => '|',
        '╭' | '╮' | '╰' | '╯' | '├' | '✓' => '+',
        '└' => '`',
        '█' | '■' | '▓' | '▇' => '#',
        '▀' => '"',
        '▄' | '▁' => '_',
        '·' | '▂' => '.',
        '•' | '▆' | '◆' => '*',
        '×' | '✗' => 'x',
        '↑' => '^',
        '↓' => 'v',
        '←' | '◂' => '<',
        '→' | '▸' | '»' => '>',
        '↗' | '↙' | '╱' => '/',
        '↖' | '↘' | '╲' => '\\',
        '░' | '∴' => ':',
        '≡' => '=',
        '☼' => '*',
        '▒' => '%',
        '═' | '╪' | '▅' => '=',
        '≈' | '…' => '~',
        '°' | '◇' => 'o',
        _ if glyph.is_ascii() => glyph,
        _ => '?',
    }
}
