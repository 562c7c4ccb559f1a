//! Which part of the map is on screen.

use crate::grid::{Grid, Pos};
use ratatui::layout::{Position, Rect};

/// The view recentres when its focus comes within this many tiles of an edge. Small windows use a smaller margin.
const MAX_SCROLL_MARGIN: i32 = 9;

/// Large tiles are used if they still show this many tiles each way, which is what an 80×24 terminal shows.
const LEAST_SPAN: Pos = Pos::new(25, 18);
/// They are not used for a map that would fill more screens than this.
const MOST_SCREENS: i32 = 5;

/// The size of a tile on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Zoom {
    Small,
    #[default]
    Normal,
    Large,
}

/// Maps tiles to cells of the screen, and back.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::ui) struct Camera {
    area: Rect,
    /// The tile at the top left.
    pub(super) corner: Pos,
    /// The size that suits the window and the map, and the size that the user has chosen instead.
    fitting_zoom: Zoom,
    chosen_zoom: Option<Zoom>,
    /// The viewport size for which `corner` was last computed. Used to detect resizing.
    fitted: Pos,
}

impl Camera {
    /// Goes to the next smaller size of tile, and from the smallest to the largest.
    pub fn cycle_zoom(&mut self) {
        self.chosen_zoom = Some(match self.zoom() {
            Zoom::Large => Zoom::Normal,
            Zoom::Normal => Zoom::Small,
            Zoom::Small => Zoom::Large,
        });
    }

    pub(super) fn zoom(self) -> Zoom {
        self.chosen_zoom.unwrap_or(self.fitting_zoom)
    }

    /// How many columns a tile takes.
    pub(super) fn columns(self) -> u16 {
        match self.zoom() {
            Zoom::Small => 1,
            Zoom::Normal => 2,
            Zoom::Large => 4,
        }
    }

    fn rows(self) -> u16 {
        self.columns().div_ceil(2)
    }

    /// Returns the viewport's width and height in tiles.
    pub(super) fn span(self) -> Pos {
        Pos::new(
            (self.area.width / self.columns()).into(),
            (self.area.height / self.rows()).into(),
        )
    }

    /// Whether a tile is on screen, or within `rim` tiles of it.
    pub fn shows(self, at: Pos, rim: i32) -> bool {
        let Pos { x, y } = at - self.corner;
        let span = self.span();
        (-rim..span.x + rim).contains(&x) && (-rim..span.y + rim).contains(&y)
    }

    pub fn centre(self) -> Pos {
        self.corner + Pos::new(self.span().x / 2, self.span().y / 2)
    }

    pub(super) fn on_screen(self, at: Pos) -> (u16, u16) {
        let Pos { x, y } = at - self.corner;
        (
            self.area.x + x as u16 * self.columns(),
            self.area.y + y as u16 * self.rows(),
        )
    }

    pub fn tile_at(self, at: Position) -> Option<Pos> {
        if !self.area.contains(at) {
            return None;
        }
        let across = (at.x - self.area.x) / self.columns();
        let down = (at.y - self.area.y) / self.rows();
        Some(self.corner + Pos::new(across.into(), down.into()))
    }

    /// Keeps the camera still until `focus` nears an edge, then centres on it. One jump is easier to follow than
    /// scrolling on every step, and sends less data over a slow connection.
    pub fn follow(&mut self, area: Rect, grid: &Grid, focus: Pos) {
        self.area = area;
        self.fitting_zoom = fitting_zoom(area, grid);
        let span = self.span();
        let resized = self.fitted != span;
        self.corner.x = follow_along(self.corner.x, focus.x, span.x, grid.width(), resized);
        self.corner.y = follow_along(self.corner.y, focus.y, span.y, grid.height(), resized);
        self.fitted = span;
    }

    /// Moves the camera the minimum distance needed to bring a tile on screen.
    pub fn include(&mut self, at: Pos) {
        let low = at - self.span() + Pos::new(1, 1);
        self.corner = Pos::new(
            self.corner.x.max(low.x).min(at.x),
            self.corner.y.max(low.y).min(at.y),
        );
    }
}

fn fitting_zoom(area: Rect, grid: &Grid) -> Zoom {
    let (across, down) = (i32::from(area.width / 4), i32::from(area.height / 2));
    let shows_enough =
        across >= grid.width().min(LEAST_SPAN.x) && down >= grid.height().min(LEAST_SPAN.y);
    let is_roomy =
        across >= LEAST_SPAN.x && grid.width() * grid.height() <= MOST_SCREENS * across * down;
    if shows_enough && is_roomy {
        Zoom::Large
    } else {
        Zoom::Normal
    }
}

/// Returns the viewport's first coordinate along one axis. On that axis the viewport is `span` tiles long and the map
/// is `size` tiles long.
fn follow_along(corner: i32, focus: i32, span: i32, size: i32, resized: bool) -> i32 {
    if size <= span {
        return (size - span) / 2;
    }
    let margin = (span / 3).min(MAX_SCROLL_MARGIN);
    let settled = !resized && (corner + margin..corner + span - margin).contains(&focus);
    let wanted = if settled { corner } else { focus - span / 2 };
    wanted.clamp(0, size - span)
}
