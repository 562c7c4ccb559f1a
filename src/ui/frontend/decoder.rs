//! Decodes terminal input bytes into events, however the bytes are split between reads.
//!
//! `terminput` parses one complete sequence, but cannot tell whether an Esc byte is a key press or the start of a
//! sequence. This module decides that from the bytes that follow, or by a timeout.

use terminput::{Event, KeyCode, KeyModifiers};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
/// The numpad's 5 without Num Lock, which `terminput` does not know.
const KEYPAD_CENTRE: [&[u8]; 2] = [b"\x1b[E", b"\x1bOE"];
/// The maximum length of an escape sequence, other than a paste.
const MAX_SEQUENCE_BYTES: usize = 64;

#[derive(Default)]
pub(super) struct Decoder {
    /// The bytes of an incomplete sequence.
    pending: Vec<u8>,
    /// Whether an extra Esc preceded the pending sequence. Some terminals encode Alt with an arrow key this way.
    follows_esc: bool,
}

impl Decoder {
    pub fn decode(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for &byte in bytes {
            let is_in_a_paste = self.pending.starts_with(PASTE_START);
            if byte == ESC && self.pending == [ESC] {
                self.release_esc(&mut events);
                self.follows_esc = true;
                continue;
            }
            if !is_in_a_paste && (byte == ESC || self.pending.len() == MAX_SEQUENCE_BYTES) {
                self.pending.clear();
            }
            self.pending.push(byte);
            if self.pending != [ESC] {
                self.parse(&mut events);
            }
        }
        events
    }

    /// Whether the pending input is a lone Esc, which counts as a key press unless more bytes follow immediately.
    pub fn may_be_esc(&self) -> bool {
        self.pending == [ESC]
    }

    /// Emits the pending Esc as a key press. Called when no more bytes have arrived in time.
    pub fn time_out(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        self.release_esc(&mut events);
        self.pending.clear();
        events.push(Event::Key(KeyCode::Esc.into()));
        events
    }

    fn release_esc(&mut self, events: &mut Vec<Event>) {
        if std::mem::take(&mut self.follows_esc) {
            events.push(Event::Key(KeyCode::Esc.into()));
        }
    }

    fn parse(&mut self, events: &mut Vec<Event>) {
        let parsed = match Event::parse_from(&self.pending) {
            _ if KEYPAD_CENTRE.contains(&self.pending.as_slice()) => {
                Some(Event::Key(KeyCode::KeypadBegin.into()))
            }
            Ok(None) => return,
            Ok(event) => event,
            Err(_) => None,
        };
        self.pending.clear();
        match parsed {
            Some(Event::Key(mut key))
                if self.follows_esc && !key.modifiers.contains(KeyModifiers::ALT) =>
            {
                self.follows_esc = false;
                key.modifiers |= KeyModifiers::ALT;
                events.push(Event::Key(key));
            }
            other => {
                self.release_esc(events);
                events.extend(other);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use terminput::KeyEvent;

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new(code).modifiers(modifiers))
    }

    #[test]
    fn a_sequence_is_one_event_wherever_it_is_split() {
        let cases: [(&[u8], Event); 6] = [
            (b"\x1b[D", key(KeyCode::Left, KeyModifiers::NONE)),
            (b"\x1b\x1b[D", key(KeyCode::Left, KeyModifiers::ALT)),
            (b"\x1b[1;2A", key(KeyCode::Up, KeyModifiers::SHIFT)),
            (b"\x1b[E", key(KeyCode::KeypadBegin, KeyModifiers::NONE)),
            ("é".as_bytes(), key(KeyCode::Char('é'), KeyModifiers::NONE)),
            (
                b"\x1b[200~a\x1b\x1bb\x1b[201~",
                Event::Paste("a\x1b\x1bb".into()),
            ),
        ];
        for (bytes, expected) in cases {
            for split in 0..bytes.len() {
                let mut decoder = Decoder::default();
                let events = [
                    decoder.decode(&bytes[..split]),
                    decoder.decode(&bytes[split..]),
                ]
                .concat();
                assert_eq!(
                    events,
                    std::slice::from_ref(&expected),
                    "{bytes:?} at {split}"
                );
            }
        }
    }

    #[test]
    fn each_esc_that_nothing_follows_is_a_key() {
        for count in 1..4 {
            let mut decoder = Decoder::default();
            let mut events = decoder.decode(&vec![ESC; count]);
            assert!(decoder.may_be_esc());
            events.extend(decoder.time_out());
            assert_eq!(events, vec![key(KeyCode::Esc, KeyModifiers::NONE); count]);
        }
    }
}
