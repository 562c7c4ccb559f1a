//! Reads keys, clicks and pastes from the terminal.

use std::io;
use terminput::Event;

/// Passes each event to `deliver` until the terminal closes.
#[cfg(unix)]
pub(super) fn read_events(mut deliver: impl FnMut(Event)) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::{read, retry_on_intr};
    /// How long to wait for the rest of an escape sequence. This is enough even for a slow connection.
    const ESCAPE_TIME: Timespec = Timespec {
        tv_sec: 0,
        tv_nsec: 50_000_000,
    };

    let stdin = io::stdin();
    let mut decoder = crate::ui::frontend::decoder::Decoder::default();
    let mut bytes = [0; 4096];
    loop {
        let limit = decoder.may_be_esc().then_some(&ESCAPE_TIME);
        if retry_on_intr(|| poll(&mut [PollFd::new(&stdin, PollFlags::IN)], limit))? == 0 {
            decoder.time_out().into_iter().for_each(&mut deliver);
            continue;
        }
        match retry_on_intr(|| read(&stdin, &mut bytes))? {
            0 => return Ok(()),
            count => decoder
                .decode(&bytes[..count])
                .into_iter()
                .for_each(&mut deliver),
        }
    }
}

/// Passes each event to `deliver` until the console closes.
#[cfg(windows)]
pub(super) fn read_events(mut deliver: impl FnMut(Event)) -> io::Result<()> {
    use crossterm::event::{poll, read};
    /// The key events of a paste arrive less than this far apart.
    const PASTE_GAP: std::time::Duration = std::time::Duration::from_millis(3);

    let mut console = super::console::Console::default();
    loop {
        let mut batch = vec![read()?];
        while poll(PASTE_GAP)? {
            batch.push(read()?);
        }
        let batch = batch
            .into_iter()
            .flat_map(terminput_crossterm::to_terminput);
        console.interpret(batch).into_iter().for_each(&mut deliver);
    }
}
