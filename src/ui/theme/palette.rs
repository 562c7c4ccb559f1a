//! Semantic foreground colours (inks) and background colours (tints), and their values in each theme.

use crate::protocol::{Alert, Place, Side};
use ratatui::buffer::Cell;
use ratatui::style::{Color, Style};
use strum::VariantArray;

/// A semantic foreground colour for text or a glyph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub(in crate::ui) enum Ink {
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

/// A semantic background colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub(in crate::ui) enum Tint {
    #[default]
    None,
    Bar,
    Chosen,
    Wall,
    /// `Glow`, `Lit` and `Dusk` are lit floor, in order of increasing distance from the lamp.
    Glow,
    Lit,
    Dusk,
    /// Dark ground out of doors.
    Grounds,
    Water,
    /// The core, before it has been seen.
    Unknown,
    Dark,
    Remembered,
    Calm,
    Suspicious,
    Searching,
    Hostile,
    /// A hostile guard's vision cone. It is muted so that the attacks drawn over it stand out.
    Faded,
    Soon,
    Lane,
    RedSlot,
    BlueSlot,
    Blast,
    Noise,
    Path,
    Coldest,
    Cold,
    Warm,
    Hot,
    Hottest,
}

/// A canvas stores an ink as an indexed foreground colour, using the ink's discriminant as the index.
impl From<Ink> for Style {
    fn from(ink: Ink) -> Self {
        Self::new().fg(Color::Indexed(ink as u8))
    }
}

/// A canvas stores a tint as an indexed background colour, using the tint's discriminant as the index.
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
        match side {
            Side::Blue => Self::Blue,
            Side::Red => Self::Red,
            Side::Civilian => Self::Good,
        }
    }

    pub fn alert(alert: Alert) -> Self {
        match alert {
            Alert::Calm | Alert::Wary => Self::Wood,
            Alert::Suspicious => Self::Warn,
            Alert::Searching => Self::Search,
            Alert::Hostile => Self::Bad,
        }
    }

    /// Returns the ink's 256-colour indices for the dark, light and colour-blind themes, followed by its 16-colour
    /// indices for a black and a white background.
    pub(super) fn colours(self) -> [u8; 5] {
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

    /// Returns the heat map tint for a level from 0 to 4.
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
            Alert::Hostile => Self::Faded,
        }
    }

    /// Like `colours`, but with wall and outdoor colours specific to the kind of site.
    pub(super) fn colours_in(self, place: Option<Place>) -> [(u32, u8); 3] {
        let (dark, light) = match (self, place) {
            (Self::Wall, Some(Place::Offices)) => ((0x566288, 60), (0x7884ac, 103)),
            (Self::Wall, Some(Place::Warehouse)) => ((0x6e4a40, 95), (0xa87c6c, 138)),
            (Self::Wall, Some(Place::Barracks)) => ((0x4e6250, 65), (0x789478, 108)),
            (Self::Wall, Some(Place::Villa)) => ((0x7c7068, 101), (0xa89484, 144)),
            (Self::Wall, Some(Place::Museum)) => ((0x6c5680, 96), (0x9c84b0, 139)),
            (Self::Wall, Some(Place::Docks)) => ((0x3e6670, 66), (0x689ca4, 73)),
            (Self::Grounds, Some(Place::Warehouse | Place::Docks)) => {
                ((0x18191c, 233), (0xcccccc, 252))
            }
            (Self::Grounds, Some(Place::Barracks)) => ((0x1c1a12, 233), (0xd4ccb4, 187)),
            (Self::Grounds, Some(Place::Villa)) => ((0x0e2214, 233), (0xbcd8b4, 151)),
            _ => return self.colours(),
        };
        [dark, light, dark]
    }

    /// Returns a true colour and its 256-colour substitute for each of the dark, light and colour-blind themes. The
    /// substitutes are chosen by eye, because the nearest palette colour to any dark tint is a grey.
    fn colours(self) -> [(u32, u8); 3] {
        match self {
            Self::None => [(0x0c0e14, 232), (0xf4f1e8, 255), (0x0c0e14, 232)],
            Self::Bar => [(0x202536, 236), (0xdcd8cc, 252), (0x202536, 236)],
            Self::Chosen => [(0x2f5580, 24), (0xa9cdf2, 153), (0x2f5580, 24)],
            Self::Wall => [(0x434a66, 60), (0x8088a0, 103), (0x434a66, 60)],
            Self::Glow => [(0x544a34, 239), (0xfff8d8, 230), (0x4a4a46, 239)],
            Self::Lit => [(0x443d2e, 238), (0xfffcf0, 231), (0x3c3c3a, 238)],
            Self::Dusk => [(0x38342b, 237), (0xf8f5ea, 231), (0x323232, 237)],
            Self::Grounds => [(0x101c18, 233), (0xc4d2c0, 251), (0x101c18, 233)],
            Self::Water => [(0x0c2440, 17), (0xa8c8e8, 153), (0x0c2440, 17)],
            Self::Unknown => [(0x241a30, 234), (0xd8cce4, 189), (0x241a30, 234)],
            Self::Dark => [(0x161b2b, 234), (0xc9ccd8, 251), (0x161b2b, 234)],
            Self::Remembered => [(0x23211c, 235), (0xeae5d4, 254), (0x202020, 235)],
            Self::Calm => [(0x6c6420, 58), (0xf2e27c, 228), (0x1d4a86, 25)],
            Self::Suspicious => [(0x7d5410, 94), (0xf7c070, 222), (0x6b6b12, 58)],
            Self::Searching => [(0x552a60, 53), (0xe4bcf0, 183), (0x5a4a86, 61)],
            Self::Hostile => [(0x5e1e22, 52), (0xf6b4ac, 217), (0x7a3c00, 94)],
            Self::Faded => [(0x3a2c2c, 237), (0xf4e0d8, 224), (0x3a3226, 237)],
            Self::Lane => [(0x6a3a10, 94), (0xf8c890, 223), (0x5c5010, 58)],
            Self::RedSlot => [(0xd02030, 160), (0xff8878, 210), (0xc86400, 166)],
            Self::BlueSlot => [(0x1470d0, 26), (0x78b4f8, 111), (0x1470d0, 26)],
            Self::Soon => [(0x4c4c22, 240), (0xf8f0bc, 230), (0x24364f, 17)],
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
