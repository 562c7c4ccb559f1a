//! The real program in a pseudo-terminal.

use crate::{Folder, PROGRAM};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Only a hung program takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    /// The screen, and every byte sent to it.
    output: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
    modes_before: String,
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        pixel_width: 0,
        pixel_height: 0,
    }
}

pub fn command(here: &Folder, line: &str, env: &[(&str, &str)]) -> CommandBuilder {
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(line.split_whitespace());
    command.cwd(here.path(""));
    command.env_clear();
    command.env("HUSHFIRE_SAVE_DIR", here.path("saves"));
    command.env("TERM", "xterm-256color");
    command.env("LANG", "C.UTF-8");
    for (name, value) in env {
        command.env(name, value);
    }
    command
}

pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if holds() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    false
}

impl Terminal {
    pub fn open(here: &Folder, line: &str) -> Self {
        Self::with(here, line, &[])
    }

    /// Returns once the first screen is up.
    pub fn with(here: &Folder, line: &str, env: &[(&str, &str)]) -> Self {
        let terminal = Self::spawn(command(here, line, env));
        terminal.expect("? help");
        terminal
    }

    /// Returns at once.
    pub fn spawn(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let output = Arc::new(Mutex::new((crate::emulator(300, 100), Vec::new())));
        let mut reader = pair.master.try_clone_reader().unwrap();
        let shared = output.clone();
        let mut buffer = [0; 8192];
        std::thread::spawn(move || {
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let (parser, bytes) = &mut *shared.lock().unwrap();
                parser.process(&buffer[..count]);
                bytes.extend(&buffer[..count]);
            }
        });
        Self {
            child,
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            modes_before,
        }
    }

    pub fn text(&self) -> String {
        self.output.lock().unwrap().0.screen().contents()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.output.lock().unwrap().1.clone()
    }

    #[track_caller]
    pub fn expect(&self, wanted: &str) {
        assert!(
            eventually(|| self.text().contains(wanted)),
            "no {wanted:?} in:\n{}",
            self.text()
        );
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        let _ = self.keyboard.write_all(keys.as_bytes());
        self
    }

    /// Slowly enough that no key seems held.
    pub fn tap(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            std::thread::sleep(Duration::from_millis(150));
            self.send(&key.to_string());
        }
        self
    }

    pub fn resize(&self, cols: u16, rows: u16) {
        self.master.resize(size(cols, rows)).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(
            Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(),
            signal,
        )
        .unwrap();
    }

    /// Puts the terminal's modes back as they were before the game, as a shell does when a job stops.
    pub fn reset_modes(&self) {
        use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};
        let terminal = std::fs::File::open(self.master.tty_name().unwrap()).unwrap();
        let mut modes = tcgetattr(&terminal).unwrap();
        modes.local_modes |= LocalModes::ECHO | LocalModes::ICANON;
        tcsetattr(&terminal, OptionalActions::Now, &modes).unwrap();
    }

    pub fn is_restored(&self) -> bool {
        let output = self.output.lock().unwrap();
        let screen = output.0.screen();
        let modes = format!("{:?}", self.master.get_termios()) == self.modes_before;
        modes
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    #[track_caller]
    pub fn expect_clean_exit(&mut self) {
        assert!(
            eventually(|| self.child.try_wait().unwrap().is_some()),
            "still running:\n{}",
            self.text()
        );
        assert!(self.child.wait().unwrap().success(), "{}", self.text());
        let restored = eventually(|| self.is_restored());
        let bytes = self.bytes();
        let modes = self.master.get_termios();
        let last = bytes[bytes.len().saturating_sub(300)..].escape_ascii();
        assert!(
            restored,
            "the terminal was not restored; it ends {last}, with {modes:?} for {}",
            self.modes_before
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
