//! The map on screen. A `Board` is painted in layers, tile by tile, and then drawn.

mod camera;
mod effects;
mod figures;
mod fog_of_war;
mod large_tiles;
mod layers;
mod overview;
mod plans;
mod scenery;
mod threats;

pub(super) use camera::Camera;
pub(super) use effects::Effects;
pub(super) use fog_of_war::FogOfWar;
pub(super) use overview::Overview;

use super::canvas::Canvas;
use super::marks::{Mark, arrow};
use super::theme::{Ink, Theme, Tint};
use crate::grid::{Facing, Pos};
use camera::Zoom;
use large_tiles::Figure;
use ratatui::text::Line;

/// One tile as it will be drawn: two characters on one tint.
#[derive(Clone, Copy, Default)]
struct Square {
    glyphs: [char; 2],
    ink: Ink,
    tint: Tint,
    /// Whether it shows bare floor, which overlays may write on.
    bare: bool,
    /// The marks that its glyphs and its tint stand for.
    marks: [Option<Mark>; 2],
    /// The unit that it shows, as a large tile draws him.
    figure: Option<Figure>,
}

/// The tiles in view, as painted so far.
pub(super) struct Board {
    camera: Camera,
    squares: Vec<Square>,
    /// An example of each kind of unit that has been drawn, and what it means.
    people: Vec<(Line<'static>, String)>,
    theme: Theme,
    /// Whether lamps, consoles and the like are drawn faintly, so that a fight stands out.
    pub is_subdued: bool,
}

impl Board {
    pub fn new(camera: Camera, canvas: &Canvas) -> Self {
        let blank = Square {
            glyphs: [' '; 2],
            ..Square::default()
        };
        let span = camera.span();
        Self {
            camera,
            squares: vec![blank; (span.x * span.y) as usize],
            people: Vec::new(),
            theme: canvas.theme,
            is_subdued: false,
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
            square.marks[0] = None;
            square.figure = None;
        }
    }

    /// Draws on a tile only if it is bare floor. The tile still counts as bare afterwards.
    pub fn write_on_floor(&mut self, at: Pos, text: &str, ink: Ink) {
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
            square.marks[1] = None;
        }
    }

    pub fn shade(&mut self, at: Pos, text: &str, ink: Ink, tint: Tint) {
        self.write_on_floor(at, text, ink);
        self.tint(at, tint);
    }

    /// Draws a thing, which hides whatever was on its tile.
    pub fn place(&mut self, at: Pos, mark: Mark) {
        self.place_as(at, mark, mark.glyphs(self.theme));
    }

    fn place_as(&mut self, at: Pos, mark: Mark, glyphs: &str) {
        self.put(at, glyphs, mark.look().ink);
        self.finish_mark(at, mark, true);
    }

    /// Draws a mark that lies on the floor, under whatever stands there.
    pub fn mark(&mut self, at: Pos, mark: Mark) {
        self.mark_as(at, mark, mark.glyphs(self.theme));
    }

    /// Like `mark`, for a mark whose glyphs vary.
    pub fn mark_as(&mut self, at: Pos, mark: Mark, glyphs: &str) {
        let is_written = !glyphs.is_empty() && self.square(at).is_some_and(|it| it.bare);
        if is_written {
            self.write_on_floor(at, glyphs, mark.look().ink);
        }
        self.finish_mark(at, mark, is_written);
    }

    fn finish_mark(&mut self, at: Pos, mark: Mark, is_written: bool) {
        let shows_tints = self.theme.tints();
        let Some(square) = self.square(at) else {
            return;
        };
        if is_written {
            square.marks[0] = Some(mark);
        }
        if let Some(tint) = mark.look().tint.filter(|_| square.tint != Tint::Wall) {
            square.tint = tint;
            square.marks[1] = shows_tints.then_some(mark);
        }
    }

    /// Tints a tile as selected. Unlike `tint`, this also applies to walls.
    pub fn select(&mut self, at: Pos) {
        if let Some(square) = self.square(at) {
            square.tint = Tint::Chosen;
        }
    }

    pub fn cursor(&mut self, at: Pos) {
        self.select(at);
        if self
            .square(at)
            .is_some_and(|it| it.bare || it.glyphs == [' '; 2])
        {
            self.put(at, "()", Ink::Strong);
        }
    }

    /// If `at` is off screen, draws a marker at the edge of the view that points towards it.
    pub fn point_to(&mut self, at: Pos, glyph: char, ink: Ink) {
        let low = self.camera.corner;
        let high = self.camera.corner + self.camera.span() - Pos::new(1, 1);
        let edge = Pos::new(at.x.min(high.x).max(low.x), at.y.min(high.y).max(low.y));
        if let Some(way) = Facing::toward(edge, at)
            && self.square(edge).is_some_and(|it| it.figure.is_none())
        {
            let glyphs = String::from_iter([glyph, arrow(way)]);
            self.put(edge, &glyphs, ink);
            self.introduce(ink.of(glyphs), "the way to something off screen".into());
        }
    }

    fn introduce(&mut self, sample: Line<'static>, meaning: String) {
        if self.people.iter().all(|(_, known)| *known != meaning) {
            self.people.push((sample, meaning));
        }
    }

    pub fn draw(self, canvas: &mut Canvas) {
        for (at, square) in self.tiles().zip(&self.squares) {
            let (x, y) = self.camera.on_screen(at);
            canvas
                .shown
                .marks
                .extend(square.marks.into_iter().flatten());
            if self.camera.zoom() == Zoom::Large {
                large_tiles::draw(square, x, y, canvas);
                continue;
            }
            for (column, glyph) in (x..x + self.camera.columns()).zip(square.glyphs) {
                canvas.put(column, y, glyph, square.ink, square.tint);
            }
        }
        canvas.shown.people.extend(self.people);
    }
}
