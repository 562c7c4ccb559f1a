//! The map on screen. A `Board` is painted in layers, tile by tile, and then drawn.

mod camera;
mod effects;
mod figures;
mod fog_of_war;
mod glyphs;
mod layers;
mod legend;
mod overview;
mod plans;
mod scenery;
mod threats;

pub(super) use camera::Camera;
pub(super) use effects::Effects;
pub(super) use fog_of_war::FogOfWar;
pub(super) use glyphs::{arrow, portrait};
pub(super) use legend::{job_of, legend};
pub(super) use overview::Overview;

use super::canvas::Canvas;
use super::names::Badge;
use super::text::LineExt;
use super::theme::{Ink, Theme, Tint};
use crate::grid::{Facing, Pos};
use ratatui::layout::Rect;
use ratatui::text::Line;

/// The maximum number of speech labels shown at once. More would hide the map.
const MAX_LABELS: usize = 2;
/// Candidate rows for a speech label, relative to the speaker, in order of preference.
const LABEL_ROWS: [i32; 4] = [-1, 1, -2, 2];

/// One tile as it will be drawn: two characters on one tint.
#[derive(Clone, Copy)]
struct Square {
    glyphs: [char; 2],
    ink: Ink,
    tint: Tint,
    /// Whether it shows bare floor, which overlays may write on.
    bare: bool,
    /// Whether the tile shows something that labels must not cover.
    vital: bool,
    has_a_unit: bool,
}

/// The tiles in view, as painted so far.
pub(super) struct Board {
    camera: Camera,
    squares: Vec<Square>,
    /// Text labels and the tiles that they belong to, most important first.
    labels: Vec<(Pos, Line<'static>)>,
    /// Two-digit badges whose letter is drawn in the second column of the given tile, to the left of the unit.
    overhangs: Vec<(Pos, Badge)>,
    aimed_at: Vec<Pos>,
    tints: bool,
    theme: Theme,
}

impl Board {
    pub fn new(camera: Camera, canvas: &Canvas) -> Self {
        let blank = Square {
            glyphs: [' '; 2],
            ink: Ink::Text,
            tint: Tint::None,
            bare: false,
            vital: false,
            has_a_unit: false,
        };
        let span = camera.span();
        Self {
            camera,
            squares: vec![blank; (span.x * span.y) as usize],
            labels: Vec::new(),
            overhangs: Vec::new(),
            aimed_at: Vec::new(),
            tints: canvas.theme.tints(),
            theme: canvas.theme,
        }
    }

    pub fn tiles(&self) -> impl Iterator<Item = Pos> + use<> {
        let corner = self.camera.corner;
        let span = self.camera.span();
        (0..span.y).flat_map(move |y| (0..span.x).map(move |x| corner + Pos::new(x, y)))
    }

    fn square(&mut self, at: Pos) -> Option<&mut Square> {
        if !self.camera.shows(at, 0) {
            return None;
        }
        let Pos { x, y } = at - self.camera.corner;
        self.squares
            .get_mut((y * self.camera.span().x + x) as usize)
    }

    /// Returns the glyphs drawn on a tile, followed by a space, for use in a sentence.
    pub fn drawn_at(&mut self, at: Pos) -> Line<'static> {
        let Some(square) = self.square(at) else {
            return Line::default();
        };
        let glyphs = String::from_iter(square.glyphs);
        square.ink.of(format!("{} ", glyphs.trim_end()))
    }

    /// Draws up to two characters on a tile.
    pub fn put(&mut self, at: Pos, text: &str, ink: Ink) {
        if let Some(square) = self.square(at) {
            let mut glyphs = text.chars();
            square.glyphs = [glyphs.next().unwrap_or(' '), glyphs.next().unwrap_or(' ')];
            square.ink = ink;
            square.bare = false;
        }
    }

    /// Draws on a tile only if it is bare floor. The tile still counts as bare afterwards.
    pub fn mark(&mut self, at: Pos, text: &str, ink: Ink) {
        if self.square(at).is_some_and(|square| square.bare) {
            self.put(at, text, ink);
            if let Some(square) = self.square(at) {
                square.bare = true;
            }
        }
    }

    pub fn tint(&mut self, at: Pos, tint: Tint) {
        if let Some(square) = self.square(at)
            && square.tint != Tint::Wall
        {
            square.tint = tint;
        }
    }

    pub fn shade(&mut self, at: Pos, text: &str, ink: Ink, tint: Tint) {
        self.mark(at, text, ink);
        self.tint(at, tint);
    }

    /// Prevents labels from covering a tile.
    pub fn protect(&mut self, at: Pos) {
        if let Some(square) = self.square(at) {
            square.vital = true;
        }
    }

    /// Highlights the unit on a tile. If an attack is aimed at the unit, the danger tint is used instead.
    pub fn highlight(&mut self, at: Pos) {
        let aimed_at = self.aimed_at.contains(&at) && self.tints;
        self.tint(at, if aimed_at { Tint::Blast } else { Tint::Chosen });
    }

    /// Tints a tile as selected. Unlike `tint`, this also applies to walls.
    pub fn select(&mut self, at: Pos) {
        if let Some(square) = self.square(at) {
            square.tint = Tint::Chosen;
        }
    }

    pub fn cursor(&mut self, at: Pos) {
        if let Some(square) = self.square(at) {
            square.tint = Tint::Chosen;
            square.vital = true;
            if square.bare || square.glyphs == [' '; 2] {
                square.glyphs = ['[', ']'];
                square.ink = Ink::Strong;
            }
        }
    }

    /// If `at` is off screen, draws a marker at the edge of the view that points towards it.
    pub fn point_to(&mut self, at: Pos, glyph: char, ink: Ink) {
        let low = self.camera.corner;
        let high = self.camera.corner + self.camera.span() - Pos::new(1, 1);
        let edge = Pos::new(at.x.min(high.x).max(low.x), at.y.min(high.y).max(low.y));
        if let Some(way) = Facing::toward(edge, at)
            && self.may_cover(edge)
        {
            self.put(edge, &String::from_iter([glyph, arrow(way)]), ink);
        }
    }

    pub fn draw(mut self, canvas: &mut Canvas) {
        canvas.theme.place = self.theme.place;
        for (at, square) in self.tiles().zip(&self.squares) {
            let (x, y) = self.camera.on_screen(at);
            for column in 0..self.camera.columns() {
                let index = usize::from(column);
                canvas.put(x + column, y, square.glyphs[index], square.ink, square.tint);
            }
        }
        for (at, badge) in std::mem::take(&mut self.overhangs) {
            if let Some(&mut square) = self.square(at).filter(|it| !it.has_a_unit) {
                let (x, y) = self.camera.on_screen(at);
                canvas.put(
                    x + 1,
                    y,
                    badge.letter,
                    badge.ink,
                    badge.tint.unwrap_or(square.tint),
                );
            }
        }
        for (at, label) in std::mem::take(&mut self.labels)
            .into_iter()
            .take(MAX_LABELS)
        {
            if let Some(place) = self.room_for_label(at, label.columns()) {
                canvas.fill(place, Tint::Bar);
                canvas.line(place, &label);
            }
        }
    }

    /// Finds and reserves space above or below a tile where a label would cover nothing important.
    fn room_for_label(&mut self, at: Pos, width: u16) -> Option<Rect> {
        let length = i32::from(width.div_ceil(self.camera.columns()));
        for down in LABEL_ROWS {
            // Centred, or else starting at the tile, or else ending at it.
            for back in [length / 2, 0, length - 1] {
                let start = at + Pos::new(-back, down);
                if self.claim(start, length) {
                    let (x, y) = self.camera.on_screen(start);
                    return Some(Rect::new(x, y, width, 1));
                }
            }
        }
        None
    }

    /// Reserves a row of tiles for a label. Returns false if any of them must not be covered.
    fn claim(&mut self, start: Pos, length: i32) -> bool {
        let tiles: Vec<Pos> = (0..length).map(|x| start + Pos::new(x, 0)).collect();
        if !tiles.iter().all(|&at| self.may_cover(at)) {
            return false;
        }
        for at in tiles {
            self.protect(at);
        }
        true
    }

    fn may_cover(&mut self, at: Pos) -> bool {
        self.square(at).is_some_and(|square| !square.vital)
    }
}
