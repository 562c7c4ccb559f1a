//! Colours by meaning, and what becomes of them on each kind of terminal.

use crate::content::text::unknown;
use crate::protocol::{Alert, Side};
use crate::rules::Named;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier, Style};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    None,
    Sixteen,
    Indexed,
    True,
}

/// What the terminal says it can do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Abilities {
    depth: Depth,
    unicode: bool,
    light: bool,
}

impl Abilities {
    /// For output that is not bound to this terminal.
    pub const FULL: Self = Self {
        depth: Depth::True,
        unicode: true,
        light: false,
    };

    pub fn detect() -> Self {
        let var = |name: &str| {
            std::env::var(name)
                .ok()
                .filter(|value| !value.is_empty())
                .map(|it| it.to_lowercase())
        };
        let term = var("TERM").unwrap_or_default();
        let depth = match var("COLORTERM").as_deref() {
            _ if var("NO_COLOR").is_some() || term.starts_with("vt") => Depth::None,
            Some("truecolor" | "24bit") => Depth::True,
            _ if term.contains("direct") || cfg!(windows) => Depth::True,
            _ if ["256", "kitty", "alacritty", "foot", "ghostty"]
                .iter()
                .any(|name| term.contains(name)) =>
            {
                Depth::Indexed
            }
            _ => Depth::Sixteen,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(var);
        let unicode = locale.map_or(cfg!(windows), |locale| {
            locale.replace('-', "").contains("utf8")
        });
        let light = var("COLORFGBG")
            .is_some_and(|pair| matches!(pair.rsplit(';').next(), Some("7" | "15")));
        Self {
            depth,
            unicode,
            light,
        }
    }
}

/// What a piece of text or a glyph means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub(super) enum Ink {
    #[default]
    Text,
    Strong,
    Dim,
    Faint,
    Title,
    Good,
    Warn,
    Bad,
    Blue,
    Red,
    Search,
    Wall,
    Floor,
    Wood,
    Glass,
}

/// What lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub(super) enum Tint {
    #[default]
    None,
    Bar,
    Chosen,
    Wall,
    Lit,
    Dark,
    Remembered,
    Calm,
    Suspicious,
    Searching,
    Hostile,
    Soon,
    Blast,
    Noise,
    Path,
    Coldest,
    Cold,
    Warm,
    Hot,
    Hottest,
}

/// On a canvas, an ink is a foreground whose index is the ink's own.
impl From<Ink> for Style {
    fn from(ink: Ink) -> Self {
        Self::new().fg(Color::Indexed(ink as u8))
    }
}

/// On a canvas, a tint is a background whose index is the tint's own.
impl From<Tint> for Style {
    fn from(tint: Tint) -> Self {
        Self::new().bg(Color::Indexed(tint as u8))
    }
}

/// The ink or tint that a colour on a canvas stands for.
fn meaning<T: VariantArray + Copy + Default>(colour: Color) -> T {
    match colour {
        Color::Indexed(index) => T::VARIANTS
            .get(usize::from(index))
            .copied()
            .unwrap_or_default(),
        _ => T::default(),
    }
}

impl Ink {
    pub fn on(self, tint: Tint) -> Style {
        Style::from(self).patch(tint)
    }

    pub fn of_cell(cell: &Cell) -> Self {
        meaning(cell.fg)
    }

    pub fn side(side: Side) -> Self {
        [Self::Blue, Self::Red, Self::Good][side as usize]
    }

    pub fn alert(alert: Alert) -> Self {
        match alert {
            Alert::Calm | Alert::Wary => Self::Wood,
            Alert::Suspicious => Self::Warn,
            Alert::Searching => Self::Search,
            Alert::Hostile => Self::Bad,
        }
    }

    /// Among 256 colours in the dark, light and colour-blind themes; then among 16 on black, and on white.
    fn colours(self) -> [u8; 5] {
        match self {
            Self::Text => [252, 236, 252, 7, 0],
            Self::Strong => [231, 16, 231, 15, 0],
            Self::Dim => [246, 242, 247, 7, 8],
            Self::Faint => [240, 248, 241, 8, 8],
            Self::Title => [215, 130, 222, 11, 4],
            Self::Good => [114, 28, 123, 10, 2],
            Self::Warn => [227, 94, 227, 11, 5],
            Self::Bad => [210, 160, 214, 9, 1],
            Self::Blue => [81, 26, 75, 14, 4],
            Self::Red => [209, 124, 214, 9, 1],
            Self::Search => [213, 127, 225, 13, 5],
            Self::Wall => [60, 103, 60, 8, 8],
            Self::Floor => [144, 137, 145, 7, 8],
            Self::Wood => [179, 94, 187, 3, 3],
            Self::Glass => [116, 31, 153, 6, 6],
        }
    }
}

impl Tint {
    pub fn of_cell(cell: &Cell) -> Self {
        meaning(cell.bg)
    }

    /// From 0 to 4.
    pub fn heat(level: u8) -> Self {
        match level {
            0 => Self::Coldest,
            1 => Self::Cold,
            2 => Self::Warm,
            3 => Self::Hot,
            _ => Self::Hottest,
        }
    }

    pub fn cone(alert: Alert) -> Self {
        match alert {
            Alert::Calm | Alert::Wary => Self::Calm,
            Alert::Suspicious => Self::Suspicious,
            Alert::Searching => Self::Searching,
            Alert::Hostile => Self::Hostile,
        }
    }

    /// In the dark, light and colour-blind themes: a true colour, and its stand-in among 256. These are chosen by
    /// eye, because the nearest of 256 to any dark tint is a grey.
    fn colours(self) -> [(u32, u8); 3] {
        match self {
            Self::None => [(0x0c0e14, 232), (0xf4f1e8, 255), (0x0c0e14, 232)],
            Self::Bar => [(0x202536, 236), (0xdcd8cc, 252), (0x202536, 236)],
            Self::Chosen => [(0x2f5580, 24), (0xa9cdf2, 153), (0x2f5580, 24)],
            Self::Wall => [(0x434a66, 60), (0x8088a0, 103), (0x434a66, 60)],
            Self::Lit => [(0x33312a, 237), (0xfffcf0, 231), (0x303030, 237)],
            Self::Dark => [(0x161b2b, 234), (0xc9ccd8, 251), (0x161b2b, 234)],
            Self::Remembered => [(0x1a1a18, 233), (0xeae5d4, 254), (0x1a1a1a, 233)],
            Self::Calm => [(0x5c5420, 58), (0xf2e27c, 228), (0x1d4a86, 25)],
            Self::Suspicious => [(0x7d5410, 94), (0xf7c070, 222), (0x6b6b12, 58)],
            Self::Searching => [(0x552a60, 53), (0xe4bcf0, 183), (0x5a4a86, 61)],
            Self::Hostile => [(0x5e1e22, 52), (0xf6b4ac, 217), (0x7a3c00, 94)],
            Self::Soon => [(0x403c22, 238), (0xf8f0bc, 230), (0x24364f, 17)],
            Self::Blast => [(0x962c10, 88), (0xff9070, 209), (0xa85400, 130)],
            Self::Noise => [(0x16404a, 23), (0xbce8ec, 195), (0x16404a, 23)],
            Self::Path => [(0x1c4a34, 22), (0xbce8c0, 157), (0x28585c, 30)],
            Self::Coldest => [(0x151a45, 17), (0xd0d4ff, 189), (0x151a45, 17)],
            Self::Cold => [(0x1d3d70, 24), (0xa8d0f8, 153), (0x1d3d70, 24)],
            Self::Warm => [(0x1d6468, 30), (0x98e4d4, 122), (0x1d6468, 30)],
            Self::Hot => [(0x4c7d34, 64), (0xc0e880, 155), (0x4c7d34, 64)],
            Self::Hottest => [(0x96801a, 136), (0xffd840, 220), (0x96801a, 136)],
        }
    }
}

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
        let name = wanted.unwrap_or(if abilities.light {
            ThemeName::Light
        } else {
            ThemeName::Dark
        });
        let plain = name == ThemeName::Monochrome || abilities.depth == Depth::None;
        let (name, depth) = if plain {
            (ThemeName::Monochrome, Depth::None)
        } else {
            (name, abilities.depth)
        };
        Self {
            name,
            ascii: ascii || !abilities.unicode,
            depth,
        }
    }

    /// Whether tints show. Where they do not, glyphs have to carry what they would have.
    pub fn tints(self) -> bool {
        matches!(self.depth, Depth::Indexed | Depth::True)
    }

    /// Whether reverse video stands in for a tint.
    pub fn reverses(self, tint: Tint) -> bool {
        !self.tints() && matches!(tint, Tint::Chosen | Tint::Blast)
    }

    pub fn style(self, ink: Ink, tint: Tint) -> Style {
        let (theme, light) = (self.name as usize, self.name == ThemeName::Light);
        let (fg, bg) = match self.depth {
            Depth::None => (Color::Reset, Color::Reset),
            Depth::Sixteen => (
                SIXTEEN[usize::from(ink.colours()[3 + usize::from(light)])],
                SIXTEEN[15 * usize::from(light)],
            ),
            Depth::Indexed => (
                Color::Indexed(ink.colours()[theme]),
                Color::Indexed(tint.colours()[theme].1),
            ),
            Depth::True => (
                Color::Indexed(ink.colours()[theme]),
                Color::from_u32(tint.colours()[theme].0),
            ),
        };
        let mut modifier = Modifier::empty();
        let stands_out = matches!(
            ink,
            Ink::Bad | Ink::Warn | Ink::Blue | Ink::Red | Ink::Search
        ) && self.depth == Depth::None;
        modifier.set(
            Modifier::BOLD,
            stands_out || matches!(ink, Ink::Strong | Ink::Title),
        );
        modifier.set(
            Modifier::DIM,
            self.depth == Depth::None && matches!(ink, Ink::Faint | Ink::Wall),
        );
        modifier.set(Modifier::REVERSED, self.reverses(tint));
        Style::reset()
            .fg(fg)
            .bg(bg)
            .remove_modifier(Modifier::all())
            .add_modifier(modifier)
    }
}

/// The ASCII stand-in for each character that the screens draw.
pub(super) fn plain(glyph: char) -> char {
    const PAIRS: &str = "─-│|╭+╮+╰+╯+├+└`█#▀\"▄_■#□-·.•*×x↑^↓v←<→>↗/↙/↖\\↘\\╱/╲\\▸>◂<»>░:▒%▓#═=║|╪=≈~…~✓+✗x▁_▂.▃-▅=▆*▇#◆*°o";
    let mut pairs = PAIRS.chars();
    match glyph.is_ascii() {
        true => glyph,
        false => pairs
            .find(|&fancy| fancy == glyph)
            .and_then(|_| pairs.next())
            .unwrap_or('?'),
    }
}
