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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::theme::{Abilities, Depth, Ink, Theme, ThemeName, Tint};
    use strum::VariantArray;

    fn themes() -> impl Iterator<Item = Theme> {
        ThemeName::VARIANTS.iter().flat_map(|&name| {
            [Depth::Sixteen, Depth::Indexed, Depth::True].map(|depth| {
                Theme::new(
                    Some(name),
                    false,
                    Abilities {
                        depth,
                        ..Abilities::FULL
                    },
                )
            })
        })
    }

    #[test]
    fn black_on_white_has_the_greatest_contrast() {
        assert!((ratio(Color::Indexed(16), Color::Indexed(231)) - 21.0).abs() < 0.01);
    }

    #[test]
    fn every_ink_is_legible_on_every_tint_and_a_cone_differs_from_the_floor_in_lightness() {
        for theme in themes().filter(|theme| theme.tints()) {
            for &tint in Tint::VARIANTS {
                for &ink in Ink::VARIANTS.iter().filter(|&&ink| ink != Ink::Wall) {
                    let contrast = ratio(theme.foreground(ink, tint), theme.background(tint));
                    assert!(contrast >= LEAST, "{ink:?} on {tint:?} in {theme:?}");
                }
            }
            let contrast = ratio(theme.background(Tint::Cone), theme.background(Tint::Lit));
            assert!(contrast > 1.3, "{theme:?}");
        }
    }

    #[test]
    fn the_two_sides_differ_in_every_theme() {
        for theme in themes() {
            assert_ne!(
                theme.style(Ink::Blue, Tint::Lit),
                theme.style(Ink::Red, Tint::Lit)
            );
            let [blue, red] =
                [Tint::BlueSlot, Tint::RedSlot].map(|tint| theme.style(Ink::OnSlot, tint));
            assert_ne!(blue, red, "{theme:?}");
        }
    }
}
