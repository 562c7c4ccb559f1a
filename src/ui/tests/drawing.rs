//! Text, and the bytes that carry it to a terminal.

use super::Rig;
use crate::ui::Start;
use crate::ui::paint::paint_changes;
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, ThemeName};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use ratatui::text::Line;

fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(Line::to_string).collect()
}

#[test]
fn a_word_in_two_inks_is_not_broken() {
    let line = Ink::Text
        .of("and then ")
        .and(Ink::Blue.of("Fox"))
        .and(Ink::Text.of(": go"));
    let lines = line.wrapped(12);
    assert_eq!(texts(&lines), ["and then", "Fox: go"]);
    assert_eq!(lines[1], Ink::Blue.of("Fox").and(Ink::Text.of(": go")));
}

#[test]
fn later_lines_keep_the_indent() {
    let lines = Ink::Text.of("  one two three").wrapped(10);
    assert_eq!(texts(&lines), ["  one two", "  three"]);
}

#[test]
fn long_words_and_wide_characters_wrap_with_nothing_lost() {
    let text =
        "a 守卫看见了你 /a/path/longer/than/any/line ab 漢字 e\u{301}tude 字字字字字字字字字字字字";
    let clusters = "go ❤\u{fe0f}❤\u{fe0f}❤\u{fe0f} to ｶﾞｷﾞｸﾞ and ❤\u{fe0f} on to the end of the line";
    for width in 4..40 {
        assert_wraps_whole(text, width);
        assert_wraps_whole(clusters, width);
    }
}

#[track_caller]
fn assert_wraps_whole(text: &str, width: u16) {
    let lines = Ink::Text.of(text).wrapped(width);
    assert!(lines.iter().all(|line| line.columns() <= width), "{width}");
    assert_eq!(
        texts(&lines).concat().replace(' ', ""),
        text.replace(' ', "")
    );
}

#[test]
fn control_codes_in_a_notice_stay_text() {
    let mut rig = Rig::new(Start::Title);
    rig.app.cx.notice = Some("a\x1b[2Jb\x07".repeat(20));
    assert!(!rig.shows("a\u{fffd}[2Jb").text().contains(['\x1b', '\x07']));
}

#[test]
fn a_list_or_a_text_has_a_scrollbar_only_if_it_is_too_long() {
    let mut rig = Rig::new(Start::Title);
    assert!(!rig.press("7").text().contains('█'));
    rig.press("5").shows("█").shows("↓");
}

fn emulated(colour: Color) -> vt100::Color {
    match colour {
        Color::Reset => vt100::Color::Default,
        Color::Indexed(index) => vt100::Color::Idx(index),
        Color::Rgb(red, green, blue) => vt100::Color::Rgb(red, green, blue),
        basic => panic!("{basic} is for 16-colour terminals"),
    }
}

#[test]
fn a_terminal_that_is_sent_the_changes_shows_each_frame() {
    for theme in [ThemeName::Dark, ThemeName::Monochrome] {
        let mut rig = Rig::new(Start::Title);
        rig.app.cx.forced_theme = Some(theme);
        let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        let mut shown = Buffer::default();
        for key in ["down", "3", "d", "d", "t", "esc", "?"] {
            rig.press(key);
            let frame = rig.app.draw(rig.area);
            terminal.process(&paint_changes(&shown, &frame).unwrap());
            for at in frame.area.positions() {
                let wanted = &frame[at];
                let got = terminal.screen().cell(at.y, at.x).unwrap();
                assert_eq!(got.contents().trim(), wanted.symbol().trim());
                assert_eq!(got.fgcolor(), emulated(wanted.fg));
                assert_eq!(got.bgcolor(), emulated(wanted.bg));
                assert_eq!(got.bold(), wanted.modifier.contains(Modifier::BOLD));
                assert_eq!(got.inverse(), wanted.modifier.contains(Modifier::REVERSED));
            }
            shown = frame;
        }
    }
}
