//! The map on screen. A `Board` is painted in layers, tile by tile, and then drawn.

mod camera;
mod effects;
mod fog_of_war;
mod glyphs;
mod layers;

pub(super) use camera::Camera;
pub(super) use effects::Effects;
pub(super) use fog_of_war::FogOfWar;
pub(super) use glyphs::{arrow, badge, legend};

use super::canvas::Canvas;
use super::text::LineExt;
use super::theme::{Ink, Tint};
use crate::grid::Pos;
use ratatui::layout::Rect;
use ratatui::text::Line;

#[derive(Clone, Copy)]
struct Square {
    glyphs: [char; 2],
    inks: [Ink; 2],
    tint: Tint,
    /// Whether it shows bare floor, which overlays may write on.
    bare: bool,
    /// Whether it shows something that no label may hide.
    vital: bool,
}

pub(super) struct Board {
    camera: Camera,
    squares: Vec<Square>,
    /// Words over a tile, most important first.
    labels: Vec<(Pos, Line<'static>)>,
    aimed_at: Vec<Pos>,
    tints: bool,
}

impl Board {
    pub fn new(camera: Camera, canvas: &Canvas) -> Self {
        let blank = Square {
            glyphs: [' '; 2],
            inks: [Ink::Text; 2],
            tint: Tint::None,
            bare: false,
            vital: false,
        };
        let span = camera.span();
        Self {
            camera,
            squares: vec![blank; (span.x * span.y) as usize],
            labels: Vec::new(),
            aimed_at: Vec::new(),
            tints: canvas.theme.tints(),
        }
    }

    pub fn tiles(&self) -> impl Iterator<Item = Pos> + use<> {
        let (corner, span) = (self.camera.corner, self.camera.span());
        (0..span.y).flat_map(move |y| (0..span.x).map(move |x| corner + Pos::new(x, y)))
    }

    fn square(&mut self, at: Pos) -> Option<&mut Square> {
        let Pos { x, y } = at - self.camera.corner;
        self.camera
            .shows(at, 0)
            .then(|| &mut self.squares[(y * self.camera.span().x + x) as usize])
    }

    /// Draws a thing: up to two characters.
    pub fn put(&mut self, at: Pos, text: &str, ink: Ink) {
        if let Some(square) = self.square(at) {
            let mut glyphs = text.chars();
            (square.glyphs, square.inks, square.bare) = (
                [0; 2].map(|_| glyphs.next().unwrap_or(' ')),
                [ink; 2],
                false,
            );
        }
    }

    /// Writes on a tile only if it is bare floor, which it stays.
    pub fn mark(&mut self, at: Pos, text: &str, ink: Ink) {
        if self.square(at).is_some_and(|square| square.bare) {
            self.put(at, text, ink);
            self.square(at)
                .into_iter()
                .for_each(|square| square.bare = true);
        }
    }

    pub fn tint(&mut self, at: Pos, tint: Tint) {
        self.square(at)
            .into_iter()
            .filter(|square| square.tint != Tint::Wall)
            .for_each(|square| square.tint = tint);
    }

    pub fn shade(&mut self, at: Pos, text: &str, ink: Ink, tint: Tint) {
        self.mark(at, text, ink);
        self.tint(at, tint);
    }

    fn protect(&mut self, at: Pos) {
        self.square(at)
            .into_iter()
            .for_each(|square| square.vital = true);
    }

    /// Picks out the unit on a tile, unless an aim at it does already.
    pub fn highlight(&mut self, at: Pos) {
        let aimed_at = self.aimed_at.contains(&at) && self.tints;
        self.tint(at, if aimed_at { Tint::Blast } else { Tint::Chosen });
    }

    pub fn cursor(&mut self, at: Pos) {
        if let Some(square) = self.square(at) {
            (square.tint, square.vital) = (Tint::Chosen, true);
            if square.bare || square.glyphs == [' '; 2] {
                (square.glyphs, square.inks) = (['[', ']'], [Ink::Strong; 2]);
            }
        }
    }

    /// Shows at the edge of the view which way something lies, if it is off screen.
    pub fn point_to(&mut self, at: Pos, glyph: char, ink: Ink) {
        let (low, high) = (
            self.camera.corner,
            self.camera.corner + self.camera.span() - Pos::new(1, 1),
        );
        let edge = Pos::new(at.x.min(high.x).max(low.x), at.y.min(high.y).max(low.y));
        if let Some(way) = crate::grid::Facing::toward(edge, at)
            .filter(|_| self.square(edge).is_some_and(|it| !it.vital))
        {
            self.put(edge, &String::from_iter([glyph, arrow(way)]), ink);
        }
    }

    pub fn draw(mut self, canvas: &mut Canvas) {
        for (at, square) in self.tiles().zip(&self.squares) {
            let (x, y) = self.camera.on_screen(at);
            for column in 0..self.camera.columns() {
                let index = usize::from(column);
                canvas.put(
                    x + column,
                    y,
                    square.glyphs[index],
                    square.inks[index],
                    square.tint,
                );
            }
        }
        for (at, label) in std::mem::take(&mut self.labels).into_iter().take(2) {
            if let Some(place) = self.room_for_label(at, label.columns()) {
                canvas.fill(place, Tint::Bar);
                canvas.line(place, &label);
            }
        }
    }

    /// Over or under a tile, wherever a label hides nothing vital.
    fn room_for_label(&mut self, at: Pos, width: u16) -> Option<Rect> {
        let length = i32::from(width.div_ceil(self.camera.columns()));
        let tiles = move |start: Pos| (0..length).map(move |n| start + Pos::new(n, 0));
        let mut starts = [-1, 1, -2, 2]
            .into_iter()
            .flat_map(|y| [length / 2, 0, length - 1].map(|x| at + Pos::new(-x, y)));
        let start = starts.find(|&start| {
            tiles(start).all(|tile| self.square(tile).is_some_and(|it| !it.vital))
        })?;
        tiles(start).for_each(|tile| self.protect(tile));
        let (x, y) = self.camera.on_screen(start);
        Some(Rect::new(x, y, width, 1))
    }
}
