//! A briefing's small picture of a map, at two rows of tiles a line.

use crate::content::Map;
use crate::grid::{Pos, Tile};
use crate::protocol::Find;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{Ink, Tint};
use ratatui::layout::Rect;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, map: &Map) {
    // A line shows two rows of tiles, or more if the map would not otherwise fit.
    let rows = map.grid.height().max(2 * i32::from(area.height));
    let first_row = |line: u16| i32::from(line) * rows / i32::from(area.height);
    for cell in area.positions() {
        let (column, line) = (i32::from(cell.x - area.x), cell.y - area.y);
        let tiles: Vec<Pos> = (first_row(line)..first_row(line + 1))
            .map(|row| Pos::new(column, row))
            .collect();
        let (glyph, ink) = glyph(map, &tiles);
        let tint = if tiles.iter().any(|&at| is_lit(map, at)) {
            Tint::Lit
        } else {
            Tint::None
        };
        canvas.put(cell.x, cell.y, glyph, ink, tint);
    }
}

fn glyph(map: &Map, tiles: &[Pos]) -> (char, Ink) {
    if map.sites().any(|site| tiles.contains(&site)) {
        return ('$', Ink::Title);
    }
    if map.squads.iter().any(|squad| tiles.contains(&squad.at)) {
        return ('G', Ink::Red);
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
    let is_walled_below = tiles[1..].iter().any(|&at| is_wall(map, at));
    let walls = match (is_wall(map, tiles[0]), is_walled_below) {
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
