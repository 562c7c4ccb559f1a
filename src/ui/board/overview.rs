//! An overview of the whole map in one window. Half-block characters give two rows of dots per terminal row.

use super::FogOfWar;
use crate::grid::{Pos, Tile};
use crate::protocol::Side;
use crate::ui::canvas::Canvas;
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Theme, Tint};
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

/// What one half of a cell shows. If a dot covers several tiles, the variant declared last takes priority.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dot {
    Floor,
    Wall,
    Blast,
    Blue,
    Red,
}

impl Dot {
    /// Returns the dot's foreground ink, its background tint, and the character to use when half blocks are
    /// unavailable.
    fn looks(self) -> (Ink, Tint, char) {
        match self {
            Self::Floor => (Ink::Text, Tint::None, ' '),
            Self::Wall => (Ink::Wall, Tint::Wall, '#'),
            Self::Blast => (Ink::Warn, Tint::Hottest, '×'),
            Self::Blue => (Ink::Blue, Tint::BlueSlot, '@'),
            Self::Red => (Ink::Red, Tint::RedSlot, 'g'),
        }
    }
}

fn has_halves(theme: Theme) -> bool {
    theme.tints() && !theme.ascii
}

/// How a map is fitted into a window.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::ui) struct Overview {
    area: Rect,
    /// The number of tiles along each side of a dot.
    scale: i32,
}

impl Overview {
    pub fn fitted(fog: &FogOfWar, window: Rect) -> Self {
        let (width, height) = (fog.chart.width() as u16, fog.chart.height() as u16);
        let across = width.div_ceil(window.width.max(1));
        let down = height.div_ceil(2 * window.height.max(1));
        let scale = across.max(down).max(1);
        let columns = width.div_ceil(scale).min(window.width);
        let rows = height.div_ceil(2 * scale).min(window.height);
        let x = window.x + (window.width - columns) / 2;
        let y = window.y + (window.height - rows) / 2;
        Self {
            area: Rect::new(x, y, columns, rows),
            scale: scale.into(),
        }
    }

    pub fn tile_at(self, point: Position) -> Option<Pos> {
        if !self.area.contains(point) {
            return None;
        }
        let dot = Pos::new(
            (point.x - self.area.x).into(),
            (2 * (point.y - self.area.y)).into(),
        );
        Some(dot * self.scale)
    }

    pub fn draw(self, fog: &FogOfWar, canvas: &mut Canvas) {
        let dots = self.dots(fog);
        let has_halves = has_halves(canvas.theme);
        for (row, halves) in (self.area.y..).zip(dots.chunks(2)) {
            for (column, (&top, &bottom)) in (self.area.x..).zip(halves[0].iter().zip(&halves[1])) {
                let (glyph, ink, tint) = if !has_halves {
                    let (ink, _, glyph) = top.max(bottom).looks();
                    (glyph, ink, Tint::None)
                } else if top == Dot::Floor && bottom == Dot::Floor {
                    (' ', Ink::Text, Tint::None)
                } else if bottom > top {
                    ('▄', bottom.looks().0, top.looks().1)
                } else {
                    ('▀', top.looks().0, bottom.looks().1)
                };
                canvas.put(column, row, glyph, ink, tint);
            }
        }
    }

    /// What the colours mean, and how large a dot is.
    pub fn legend(self, theme: Theme) -> Line<'static> {
        let mut line = Line::default();
        for (dot, name) in [
            (Dot::Blue, "blue"),
            (Dot::Red, "red"),
            (Dot::Blast, "grenade"),
            (Dot::Wall, "wall"),
        ] {
            let (ink, _, plain) = dot.looks();
            let glyph = if has_halves(theme) { '▄' } else { plain };
            line = line
                .and(ink.of(format!(" {glyph}")))
                .and(Ink::Dim.of(format!(" {name} ")));
        }
        line.and(Ink::Dim.of(format!(" each {0}×{0} tiles", self.scale)))
    }

    /// Computes the grid of dots, as a list of rows.
    fn dots(self, fog: &FogOfWar) -> Vec<Vec<Dot>> {
        let mut dots = Vec::new();
        for y in 0..2 * i32::from(self.area.height) {
            let across = 0..i32::from(self.area.width);
            dots.push(
                across
                    .map(|x| self.ground(fog, Pos::new(x, y)))
                    .collect::<Vec<Dot>>(),
            );
        }
        let mut plot = |at: Pos, dot: Dot| {
            let row = dots.get_mut((at.y / self.scale) as usize);
            if let Some(old) = row.and_then(|row| row.get_mut((at.x / self.scale) as usize)) {
                *old = dot.max(*old);
            }
        };
        for device in &fog.world.devices {
            if device.is_live_grenade(fog.rules) && fog.knows_of(device) {
                plot(device.at, Dot::Blast);
            }
        }
        for body in fog
            .world
            .bodies()
            .filter(|it| it.standing() && fog.shows(it))
        {
            plot(
                body.at,
                if body.side == Side::Blue {
                    Dot::Blue
                } else {
                    Dot::Red
                },
            );
        }
        dots
    }

    /// A dot is drawn as wall if it has enough wall tiles to span its width, and they make up about a quarter of it or
    /// more.
    fn ground(self, fog: &FogOfWar, dot: Pos) -> Dot {
        let mut walls = 0;
        for y in 0..self.scale {
            for x in 0..self.scale {
                let at = dot * self.scale + Pos::new(x, y);
                if fog.chart.contains(at) && fog.chart.tile(at) == Tile::Wall {
                    walls += 1;
                }
            }
        }
        if walls >= self.scale.max(self.scale * self.scale / 4) {
            Dot::Wall
        } else {
            Dot::Floor
        }
    }
}
