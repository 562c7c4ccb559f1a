//! Exports a replay as an asciicast v2 file.

use super::{AREA, Film, TICKS_A_SECOND};
use crate::ui::paint::paint_changes;
use ratatui::buffer::Buffer;
use serde_json::json;
use std::io::{self, BufWriter, Write};

const HIDE_CURSOR: &str = "\x1b[?25l";
/// Resets the colours, moves the cursor to the last row and shows it.
const RESTORE_TERMINAL: &str = "\x1b[0m\x1b[36;1H\x1b[?25h";

pub(crate) fn write_cast(film: Film, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let header =
        json!({ "version": 2, "width": AREA.width, "height": AREA.height, "title": film.title });
    writeln!(out, "{header}")?;
    let mut shown = Buffer::default();
    let mut frames = film.enumerate().peekable();
    while let Some((number, frame)) = frames.next() {
        let before = if number == 0 { HIDE_CURSOR } else { "" };
        let after = if frames.peek().is_none() {
            RESTORE_TERMINAL
        } else {
            ""
        };
        let changes = paint_changes(&shown, &frame)?;
        let text = format!("{before}{}{after}", String::from_utf8_lossy(&changes));
        writeln!(
            out,
            "{}",
            json!([number as f64 / f64::from(TICKS_A_SECOND), "o", text])
        )?;
        shown = frame;
    }
    out.flush()
}
