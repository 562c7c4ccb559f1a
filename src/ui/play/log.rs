//! The player's message log. Each event is one message, and each tick's messages are sorted most urgent first.

use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::words::Urgency;
use ratatui::text::Line;

/// Speech is not logged if it duplicates one of the last this many messages.
const ECHO_MESSAGES: usize = 4;

/// One sentence of the log.
struct Message {
    tick: u32,
    urgency: Urgency,
    text: Line<'static>,
}

/// Every message so far, in the order in which they are shown.
#[derive(Default)]
pub(super) struct Log(Vec<Message>);

impl Log {
    pub fn add(&mut self, tick: u32, urgency: Urgency, text: Line<'static>) {
        let mut latest = self.0.iter().rev().take(ECHO_MESSAGES);
        if urgency == Urgency::Talk && latest.any(|said| said.text == text) {
            return;
        }
        let place = self
            .0
            .partition_point(|it| (it.tick, it.urgency) <= (tick, urgency));
        self.0.insert(
            place,
            Message {
                tick,
                urgency,
                text,
            },
        );
    }

    pub fn history(&self) -> Vec<Line<'static>> {
        if self.0.is_empty() {
            return vec![Ink::Dim.of("Nothing has happened yet.")];
        }
        let dated = |it: &Message| {
            Ink::Dim
                .of(format!("{:>4}  ", it.tick))
                .and(it.text.clone())
        };
        self.0.iter().map(dated).collect()
    }

    /// Returns the last `height` lines. Messages from earlier ticks are dimmed and prefixed with their tick. If the
    /// latest tick's messages do not fit, the least urgent are omitted and a hint points to `history_key`.
    pub fn recent(
        &self,
        now: u32,
        width: u16,
        height: usize,
        history_key: &str,
    ) -> Vec<Line<'static>> {
        let mut rows: Vec<Line<'static>> = Vec::new();
        for messages in self.0.chunk_by(|a, b| a.tick == b.tick).rev() {
            let room = height - rows.len();
            if room == 0 {
                break;
            }
            let mut lines = Vec::new();
            for message in messages {
                let text = message.text.clone();
                let text = if message.tick < now {
                    Ink::Dim
                        .of(format!("t{} ", message.tick))
                        .and(text.inked(Ink::Dim))
                } else {
                    text
                };
                let wrapped = text.wrapped(width);
                // Never show only part of an older message.
                if !rows.is_empty() && lines.len() + wrapped.len() > room {
                    rows.splice(0..0, lines);
                    return rows;
                }
                lines.extend(wrapped);
            }
            let left_out = lines.len().saturating_sub(room);
            lines.truncate(room);
            if left_out > 0
                && rows.is_empty()
                && let Some(last) = lines.pop()
            {
                let more = Ink::Dim.of(format!("  ({history_key} shows {left_out} more)"));
                let start = last
                    .wrapped(width.saturating_sub(more.columns()))
                    .into_iter()
                    .next();
                lines.push(start.unwrap_or_default().and(more));
            }
            rows.splice(0..0, lines);
        }
        rows
    }
}
