//! Draws a tile four columns wide and two rows high, which has room for a unit's name, facing and health.

use super::Square;
use crate::ui::canvas::Canvas;
use crate::ui::theme::Ink;

/// A unit's two rows, character by character.
pub(super) type Figure = [[(char, Ink); 4]; 2];

/// Spreads a tile's two characters over its two rows.
fn enlarged(glyphs: [char; 2]) -> [[char; 4]; 2] {
    const BLANK: [char; 4] = [' '; 4];
    match glyphs {
        ['▄', '▄'] => [['▄'; 4], ['▀'; 4]],
        ['━', '━'] => [['▄'; 4], BLANK],
        ['╱' | '/', ' '] => [[' ', ' ', glyphs[0], ' '], [' ', glyphs[0], ' ', ' ']],
        ['╲', ' '] => [[' ', '╲', ' ', ' '], [' ', ' ', '╲', ' ']],
        [line @ ('─' | '╌' | '═' | '-' | '_'), same] if line == same => [[line; 4], BLANK],
        [
            fill @ ('#' | ':' | '=' | '░' | '∙' | '≡' | '^' | '&' | '%' | 'X'),
            same,
        ] if fill == same => [[fill; 4]; 2],
        [left @ ('▐' | '│' | '╎' | '┊'), right] => [[' ', left, right, ' ']; 2],
        [left, right] => [[' ', left, right, ' '], BLANK],
    }
}

pub(super) fn draw(square: &Square, x: u16, y: u16, canvas: &mut Canvas) {
    let scenery = || enlarged(square.glyphs).map(|row| row.map(|glyph| (glyph, square.ink)));
    for (y, row) in (y..).zip(square.figure.unwrap_or_else(scenery)) {
        for (x, (glyph, ink)) in (x..).zip(row) {
            canvas.put(x, y, glyph, ink, square.tint);
        }
    }
}
