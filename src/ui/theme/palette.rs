//! Semantic foreground colours (inks) and background colours (tints), and their values in each theme.

use crate::protocol::{Alert, Side};
use ratatui::buffer::Cell;
use ratatui::style::{Color, Style};
use strum::VariantArray;

/// A true colour and its 256-colour substitute, for each of the dark, light and colour-blind themes. The substitutes are
/// chosen by eye, because the nearest palette colour to any dark tint is a grey.
pub(super) type Shades = [(u32, u8); 3];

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
    /// The letters of a badge that has an attack slot.
    OnSlot,
    Wall,
    Furniture,
    Door,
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
    /// Floor that is in view.
    Lit,
    Dark,
    /// Lit floor that is out of sight. Dark floor that is out of sight has no tint.
    Remembered,
    /// The core, before it has been seen.
    Unknown,
    Cone,
    /// Floor that will be in a cone on the next tick.
    Soon,
    /// Lesser harm: the edge of a blast, or a suppression lane.
    Danger,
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
            Alert::Calm | Alert::Wary => Self::Dim,
            Alert::Suspicious | Alert::Searching => Self::Warn,
            Alert::Hostile => Self::Bad,
        }
    }

    pub(super) fn brighter(self) -> Self {
        match self {
            Self::Furniture => Self::Door,
            _ => Self::Dim,
        }
    }

    pub(super) fn shades(self) -> Shades {
        match self {
            Self::Text => [(0xc9ccd3, 252), (0x30323a, 236), (0xc9ccd3, 252)],
            Self::Strong => [(0xffffff, 231), (0x000000, 16), (0xffffff, 231)],
            Self::Dim => [(0x868c9c, 245), (0x62666e, 241), (0x9096a4, 246)],
            Self::Faint => [(0x4c5264, 239), (0x9a9ca4, 246), (0x545a6c, 240)],
            Self::Title => [(0xffd060, 221), (0x9a5c00, 130), (0xffe680, 228)],
            Self::Good => [(0x7fcf8a, 114), (0x1c7a34, 28), (0x7fe8e8, 123)],
            Self::Warn => [(0xf2d98a, 222), (0x805400, 94), (0xf2e6a0, 229)],
            Self::Bad => [(0xff4d5a, 203), (0xc80018, 160), (0xff9a1e, 208)],
            Self::Blue => [(0x6cc8ff, 81), (0x0054c8, 26), (0x6cb4ff, 75)],
            Self::Red => [(0xff8c66, 209), (0xb43c00, 124), (0xffb450, 215)],
            Self::OnSlot => [(0xffffff, 231); 3],
            Self::Wall => Tint::Wall.shades(),
            Self::Furniture => [(0x6e5c44, 95), (0x9c8460, 137), (0x6a6258, 241)],
            Self::Door => [(0xb08f5a, 137), (0x84602c, 94), (0x9c9078, 144)],
            Self::Glass => [(0x6c98a8, 73), (0x28708c, 31), (0x84a0c0, 110)],
        }
    }

    /// Returns the ink's 16-colour indices for a black and a white background.
    pub(super) fn basic_colours(self) -> [u8; 2] {
        match self {
            Self::Text => [7, 0],
            Self::Strong => [15, 0],
            Self::Dim => [7, 8],
            Self::Faint | Self::Wall => [8, 8],
            Self::Title => [11, 4],
            Self::Good => [10, 2],
            Self::Warn => [11, 5],
            Self::Bad | Self::Red | Self::OnSlot => [9, 1],
            Self::Blue => [14, 4],
            Self::Furniture | Self::Door => [3, 3],
            Self::Glass => [6, 6],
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

    pub fn slot(side: Side) -> Self {
        match side {
            Side::Blue => Self::BlueSlot,
            _ => Self::RedSlot,
        }
    }

    pub(super) fn shades(self) -> Shades {
        match self {
            Self::None => [(0x0d0f15, 232), (0xd8d8dc, 253), (0x0d0f15, 232)],
            Self::Bar => [(0x1e2230, 235), (0xc4c4cc, 251), (0x1e2230, 235)],
            Self::Chosen => [(0x27507c, 24), (0xa9cdf2, 153), (0x27507c, 24)],
            Self::Wall => [(0x3e4558, 238), (0x8088a0, 103), (0x3e4558, 238)],
            Self::Lit => [(0x2e2d29, 236), (0xfffcf0, 231), (0x2e2e2e, 236)],
            Self::Dark => [(0x141925, 233), (0xe2e4ec, 254), (0x141925, 233)],
            Self::Remembered => [(0x191a1b, 234), (0xeeeade, 255), (0x1d1d1d, 234)],
            Self::Unknown => [(0x1a1424, 234), (0xd4c8e0, 189), (0x1a1424, 234)],
            Self::Cone => [(0x5c511c, 58), (0xf0d860, 221), (0x5c5620, 58)],
            Self::Soon => [(0x403b22, 237), (0xf8eeb4, 229), (0x403e26, 237)],
            Self::Danger => [(0x451d20, 52), (0xf8c8c0, 224), (0x4c2c0c, 52)],
            Self::RedSlot => [(0xd42838, 160), (0xd42838, 160), (0xb85400, 130)],
            Self::BlueSlot => [(0x1470d0, 26); 3],
            Self::Blast => [(0x762224, 88), (0xff9c8c, 210), (0x884400, 94)],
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
