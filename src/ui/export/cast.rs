//! A replay as an asciicast v2 file: the spectator's screen, a frame a tick.

use super::canvas::Canvas;
use super::paint::paint_changes;
use super::theme::{Abilities, Theme, ThemeName};
use super::watch::{Spectator, Viewing};
use crate::game::Timeline;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::json;
use std::io::{self, BufWriter, Write};

const AREA: Rect = Rect::new(0, 0, 120, 36);
const TICKS_A_SECOND: f64 = 4.0;

pub(crate) fn write_cast(
    timeline: Timeline,
    theme: Option<ThemeName>,
    ascii: bool,
    out: impl Write,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let title = timeline.game().state.title.clone();
    writeln!(
        out,
        "{}",
        json!({ "version": 2, "width": AREA.width, "height": AREA.height, "title": title })
    )?;
    let mut spectator = Spectator::new(Viewing::replay(timeline));
    let mut shown = Buffer::default();
    for frame in 0u32.. {
        let mut canvas = Canvas::new(AREA, Theme::new(theme, ascii, Abilities::FULL));
        spectator.draw_match(&mut canvas);
        let drawn = canvas.finish();
        let hide_cursor = if frame == 0 { "\x1b[?25l" } else { "" };
        let text = format!(
            "{hide_cursor}{}",
            String::from_utf8_lossy(&paint_changes(&shown, &drawn)?)
        );
        writeln!(
            out,
            "{}",
            json!([f64::from(frame) / TICKS_A_SECOND, "o", text])
        )?;
        shown = drawn;
        if !spectator.advance() {
            break;
        }
    }
    out.flush()
}
