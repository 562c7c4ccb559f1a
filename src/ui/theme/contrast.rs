//! The contrast between two colours, as the Web Content Accessibility Guidelines define it.

use ratatui::style::Color;

/// No glyph is drawn with less contrast than this.
pub(super) const LEAST: f32 = 1.8;

/// Returns a ratio from 1, for equal lightness, to 21, for black and white.
pub(super) fn ratio(one: Color, other: Color) -> f32 {
    let [one, other] = [one, other].map(|colour| luminance(colour) + 0.05);
    one.max(other) / one.min(other)
}

fn luminance(colour: Color) -> f32 {
    let [red, green, blue] = channels(colour).map(|channel| match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The palette uses only true colours, and the colour cube and the greys of the 256.
fn channels(colour: Color) -> [u8; 3] {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match colour {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(index @ 16..) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        _ => [0; 3],
    }
}
