//! A bot's child process. Background threads do the reading and writing, so a bot cannot hang the game.

use super::process_group::ProcessGroup;
use crate::clock::Stopwatch;
use serde_json::Value;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::time::Duration;

const MAX_LINE_BYTES: u64 = 1 << 20;
/// How often the timeout is checked while waiting for a reply.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long to wait for a bot to exit after it closes its output, so that its exit status can be reported.
const EXIT_GRACE_PERIOD: Duration = Duration::from_millis(500);
/// How many bytes at the end of a bot's captured standard error are searched for its last line.
const STDERR_TAIL_BYTES: u64 = 300;

/// A line of the bot's output, or the reason that it could not be read.
type Received = Result<String, &'static str>;

pub(super) struct Process {
    child: Child,
    _group: ProcessGroup,
    /// Dropping this closes the program's input.
    outbox: Option<Sender<String>>,
    inbox: Receiver<Received>,
    /// The file that captures the bot's standard error, in quiet mode.
    log: Option<File>,
}

fn write_lines(lines: &Receiver<String>, mut stdin: ChildStdin) {
    for line in lines {
        if stdin.write_all(line.as_bytes()).is_err() {
            return;
        }
    }
}

fn read_lines(stdout: ChildStdout, inbox: &SyncSender<Received>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = String::new();
        let received = match stdout.by_ref().take(MAX_LINE_BYTES).read_line(&mut line) {
            Ok(0) => return,
            Ok(length) if length as u64 == MAX_LINE_BYTES => {
                Err("it wrote a line longer than the limit of 1 MiB")
            }
            Ok(_) => Ok(line),
            Err(_) => Err("it wrote something that is not UTF-8 text"),
        };
        if inbox.send(received).is_err() {
            return;
        }
    }
}

impl Process {
    pub fn start(command_line: &str, quiet: bool) -> Result<Self, String> {
        Self::spawn(command_line, quiet).map_err(|error| format!("it cannot be started: {error}"))
    }

    fn spawn(command_line: &str, quiet: bool) -> io::Result<Self> {
        let log = quiet.then(tempfile::tempfile).transpose()?;
        let stderr = match &log {
            Some(file) => file.try_clone()?.into(),
            None => Stdio::inherit(),
        };
        let (group, mut child) = ProcessGroup::spawn(command_line, |command| {
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(stderr);
        })?;
        let stdin = child.stdin.take().expect("it was piped");
        let stdout = child.stdout.take().expect("it was piped");
        let (outbox, to_write) = channel();
        // The channel has no buffer, so a bot that writes endlessly blocks instead of filling memory.
        let (read, inbox) = sync_channel(0);
        std::thread::spawn(move || write_lines(&to_write, stdin));
        std::thread::spawn(move || read_lines(stdout, &read));
        Ok(Self {
            child,
            _group: group,
            outbox: Some(outbox),
            inbox,
            log,
        })
    }

    /// Queues a message. Write errors are ignored: a bot that has stopped reading is detected when it fails to reply.
    pub fn send(&self, message: &Value) {
        if let Some(outbox) = &self.outbox {
            let _ = outbox.send(format!("{message}\n"));
        }
    }

    pub fn receive(&mut self, patience: Duration) -> Result<String, String> {
        let stopwatch = Stopwatch::start();
        while let Some(left) = patience.checked_sub(stopwatch.elapsed()) {
            match self.inbox.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok(received) => return Ok(received?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.exit_reason()),
            }
        }
        // Check once more, because the bot may have replied while the game was suspended.
        match self.inbox.recv_timeout(Duration::from_millis(10)) {
            Ok(received) => Ok(received?),
            Err(_) => Err(format!(
                "it gave no answer within {} s (does it flush its output? --bot-timeout sets the limit)",
                patience.as_secs_f64()
            )),
        }
    }

    fn exit_reason(&mut self) -> String {
        let mut cause = match self.wait(EXIT_GRACE_PERIOD) {
            Some(status) => format!("it ended before the game did ({status})"),
            None => "it closed its output before the game ended".into(),
        };
        if let Some(words) = self.last_stderr_line() {
            cause += &format!(", saying `{words}`");
        }
        cause
    }

    fn last_stderr_line(&mut self) -> Option<String> {
        let log = self.log.as_mut()?;
        let length = log.metadata().ok()?.len();
        log.seek(SeekFrom::Start(length.saturating_sub(STDERR_TAIL_BYTES)))
            .ok()?;
        let mut bytes = Vec::new();
        log.take(STDERR_TAIL_BYTES).read_to_end(&mut bytes).ok()?;
        Some(
            String::from_utf8_lossy(&bytes)
                .trim_end()
                .lines()
                .last()?
                .into(),
        )
    }

    fn wait(&mut self, patience: Duration) -> Option<std::process::ExitStatus> {
        let stopwatch = Stopwatch::start();
        while stopwatch.elapsed() < patience {
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        None
    }

    /// Closes the bot's input and waits up to `patience` for it to exit before killing it.
    pub fn finish(mut self, patience: Duration) {
        self.outbox = None;
        self.wait(patience);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
