//! A briefing's small picture of a map, at two rows of tiles a line.

use crate::content::Map;
use crate::grid::{Pos, Tile};
use crate::protocol::Find;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{Ink, Tint};
use ratatui::layout::Rect;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, map: &Map) {
    for cell in area.positions() {
        let upper = Pos::new((cell.x - area.x).into(), 2 * i32::from(cell.y - area.y));
        let lower = upper + Pos::new(0, 1);
        let (glyph, ink) = glyph(map, upper, lower);
        let tint = if is_lit(map, upper) || is_lit(map, lower) {
            Tint::Lit
        } else {
            Tint::None
        };
        canvas.put(cell.x, cell.y, glyph, ink, tint);
    }
}

fn glyph(map: &Map, upper: Pos, lower: Pos) -> (char, Ink) {
    let tiles = [upper, lower];
    if map.sites().any(|site| tiles.contains(&site)) {
        return ('$', Ink::Title);
    }
    if map.exits.iter().any(|exit| tiles.contains(exit)) {
        return ('@', Ink::Blue);
    }
    if tiles
        .iter()
        .any(|&at| map.finds.contains(&(at, Find::Loot)))
    {
        return ('%', Ink::Warn);
    }
    let walls = match (is_wall(map, upper), is_wall(map, lower)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    (walls, Ink::Wall)
}

fn is_wall(map: &Map, at: Pos) -> bool {
    map.grid.contains(at) && matches!(map.grid.tile(at), Tile::Wall | Tile::Window)
}

fn is_lit(map: &Map, at: Pos) -> bool {
    map.grid.walkable(at) && map.grid.cell(at).lit()
}
