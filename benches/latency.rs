//! The program in a pseudo-terminal: start to first screen, key to finished frame, bytes a step, memory, and stepping
//! back in a large battle.
//!
//! `cargo bench --bench latency` also measures Debian's `boohu`, if it is installed.

use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// The program has finished drawing when nothing more has come for this long.
const QUIET: Duration = Duration::from_millis(150);
/// The frames of an animation are farther apart than this.
const BETWEEN_FRAMES: Duration = Duration::from_millis(10);
/// A key that is held down repeats this soon.
const REPEAT: Duration = Duration::from_millis(33);
/// A battle's save has opened within this long.
const LOADING: Duration = Duration::from_secs(5);
const BATTLE_TICKS: usize = 100;
const STARTS: usize = 9;

/// The keys to time, and what a frame must show if it is to count.
struct Steps {
    keys: &'static str,
    showing: &'static str,
}

const WALKING: Steps = Steps {
    keys: "lllhjlklll",
    showing: "",
};
/// Each Enter plays a planned tick, and forecasts the next.
const FIGHTING: Steps = Steps {
    keys: "\r\r\r\r\r\r\r\r\r\r",
    showing: "If you play this",
};

/// One read of the program's output.
struct Chunk {
    arrived: Instant,
    bytes: Vec<u8>,
}

/// What the program drew in answer to one thing, and how long it took to the last byte.
struct Frame {
    milliseconds: f64,
    bytes: usize,
}

/// The program, running in a terminal and a home folder of its own.
struct Running {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Chunk>,
    started: Instant,
    /// What is on the screen. It is brought up to date only after a frame has been timed.
    screen: vt100::Parser,
    _terminal: PtyPair,
    _home: tempfile::TempDir,
}

impl Running {
    fn start(program: &str, arguments: &[&str]) -> Option<Self> {
        let home = tempfile::tempdir().ok()?;
        let size = PtySize {
            rows: 26,
            cols: 100,
            ..PtySize::default()
        };
        let terminal = native_pty_system().openpty(size).ok()?;
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        for name in ["HOME", "XDG_DATA_HOME", "HUSHFIRE_SAVE_DIR"] {
            command.env(name, home.path());
        }
        command.env("TERM", "xterm-256color");
        command.env("LANG", "C.UTF-8");
        let (sender, output) = channel();
        let reader = terminal.master.try_clone_reader().ok()?;
        std::thread::spawn(move || forward(reader, &sender));
        let keyboard = terminal.master.take_writer().ok()?;
        let started = Instant::now();
        let child = terminal.slave.spawn_command(command).ok()?;
        Some(Self {
            child,
            keyboard,
            output,
            started,
            screen: vt100::Parser::new(size.rows.try_into().ok()?, size.cols.try_into().ok()?, 0),
            _terminal: terminal,
            _home: home,
        })
    }

    fn next_frame(&mut self, since: Instant) -> Frame {
        self.frame_ending_in(QUIET, since)
    }

    fn frame_ending_in(&mut self, quiet: Duration, since: Instant) -> Frame {
        let mut frame = Frame {
            milliseconds: 0.0,
            bytes: 0,
        };
        let mut drawn = Vec::new();
        let mut patience = 10 * QUIET;
        while let Ok(chunk) = self.output.recv_timeout(patience) {
            frame.milliseconds = (chunk.arrived - since).as_secs_f64() * 1e3;
            drawn.extend(chunk.bytes);
            patience = quiet;
        }
        frame.bytes = drawn.len();
        self.screen.process(&drawn);
        frame
    }

    /// The frame that answers a key. Any animation that follows it is waited out, and not counted.
    fn press(&mut self, key: u8) -> Option<Frame> {
        let pressed = Instant::now();
        self.keyboard.write_all(&[key]).ok()?;
        let frame = self.frame_ending_in(BETWEEN_FRAMES, pressed);
        while let Ok(chunk) = self.output.recv_timeout(QUIET) {
            self.screen.process(&chunk.bytes);
        }
        Some(frame)
    }

    /// The mean time to each frame, while a key is held down.
    fn hold(&mut self, key: u8, repeats: usize) -> Option<f64> {
        let mut total = 0.0;
        for _ in 0..repeats {
            let pressed = Instant::now();
            self.keyboard.write_all(&[key]).ok()?;
            total += self.frame_ending_in(REPEAT, pressed).milliseconds;
        }
        Some(total / repeats as f64)
    }

    fn peak_memory(&self) -> Option<String> {
        let path = format!("/proc/{}/status", self.child.process_id()?);
        let status = std::fs::read_to_string(path).ok()?;
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(peak.trim().into())
    }
}

fn forward(mut reader: impl Read, sender: &Sender<Chunk>) {
    let mut buffer = [0; 65536];
    while let Ok(length @ 1..) = reader.read(&mut buffer) {
        let arrived = Instant::now();
        let bytes = buffer[..length].to_vec();
        if sender.send(Chunk { arrived, bytes }).is_err() {
            return;
        }
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// `opening` takes the program from its first screen into a game.
fn measure(program: &str, arguments: &[&str], opening: &str, steps: &Steps) -> Option<()> {
    let mut starts = Vec::new();
    let mut keys = Vec::new();
    let mut sizes = Vec::new();
    let mut memory = None;
    for _ in 0..STARTS {
        let mut running = Running::start(program, arguments)?;
        starts.push(running.next_frame(running.started).milliseconds);
        for key in opening.bytes() {
            running.press(key);
        }
        for key in steps.keys.bytes() {
            if let Some(frame) = running.press(key)
                && frame.bytes > 0
                && running.screen.screen().contents().contains(steps.showing)
            {
                keys.push(frame.milliseconds);
                sizes.push(frame.bytes as f64);
            }
        }
        memory = running.peak_memory();
        running.child.kill().ok()?;
        running.child.wait().ok()?;
    }
    let name = program.rsplit('/').next()?;
    let start = median(starts);
    let key = median(keys);
    let size = median(sizes);
    let memory = memory.unwrap_or("unknown".into());
    println!(
        "{name} {arguments:?}: first screen {start:.1} ms, a step {key:.2} ms and {size} bytes, peak memory {memory}"
    );
    Some(())
}

/// Steps on through a battle and back again, and then back through the same battle from a save.
fn measure_stepping(program: &str) -> Option<()> {
    let folder = tempfile::tempdir().ok()?;
    let map = folder.path().join("armies.toml");
    let map = map.to_str()?;
    let generating = [
        "map", "generate", "--mode", "skirmish", "--units", "1000", "--size", "256x256", "--seed",
        "1",
    ];
    let generated = std::process::Command::new(program)
        .args(generating)
        .output()
        .ok()?;
    std::fs::write(map, generated.stdout).ok()?;
    let mut running = Running::start(program, &["debug", map, "--seed", "1"])?;
    running.next_frame(running.started);
    let on = running.hold(b'.', BATTLE_TICKS)?;
    let back = running.hold(b',', BATTLE_TICKS)?;
    running.child.kill().ok()?;

    let save = folder.path().join("battle.save");
    let save = save.to_str()?;
    let ticks = BATTLE_TICKS.to_string();
    let arguments = ["sim", map, "--seed", "1", "--ticks", &ticks, "--save", save];
    std::process::Command::new(program)
        .args(arguments)
        .output()
        .ok()?;
    let mut running = Running::start(program, &["debug", save])?;
    std::thread::sleep(LOADING);
    running.next_frame(running.started);
    let loaded = running.hold(b',', BATTLE_TICKS)?;
    running.child.kill().ok()?;
    println!(
        "1,000 units in the debugger: a step on {on:.1} ms, a step back {back:.1} ms, and just after loading {loaded:.1} ms"
    );
    Some(())
}

fn main() {
    let ours = env!("CARGO_BIN_EXE_hushfire");
    measure(ours, &["--seed", "1"], "2\r\r", &WALKING).expect("the game runs");
    measure(ours, &["play", "embassy"], "", &WALKING).expect("the game runs");
    measure(
        ours,
        &["play", "pillars", "--seed", "1"],
        "jllllllllll",
        &FIGHTING,
    )
    .expect("the game runs");
    measure_stepping(ours).expect("the debugger runs");
    if measure("/usr/games/boohu", &[], " ", &WALKING).is_none() {
        println!("boohu is not installed");
    }
}
