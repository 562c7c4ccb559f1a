//! The program in a pseudo-terminal: start to first screen, key to finished frame, bytes a step, and memory.
//!
//! `cargo bench --bench latency` also measures Debian's `boohu`, if it is installed.

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// A frame is finished when nothing more has come for this long.
const QUIET: Duration = Duration::from_millis(150);
const STARTS: usize = 15;

/// The milliseconds from `since` to the last byte of the next frame, and its size.
fn frame(output: &Receiver<(Instant, usize)>, since: Instant) -> (f64, f64) {
    let first = output.recv_timeout(10 * QUIET).into_iter();
    let chunks: Vec<_> = first
        .chain(std::iter::from_fn(|| output.recv_timeout(QUIET).ok()))
        .collect();
    let last = chunks.last().map_or(since, |chunk| chunk.0);
    (
        (last - since).as_secs_f64() * 1e3,
        chunks.iter().map(|chunk| chunk.1).sum::<usize>() as f64,
    )
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// `opening` takes the program from its first screen into a game.
fn measure(program: &str, arguments: &[&str], opening: &str) -> Option<()> {
    let (mut starts, mut keys, mut sizes, mut memory) =
        (Vec::new(), Vec::new(), Vec::new(), String::new());
    for _ in 0..STARTS {
        let (home, pair) = (
            tempfile::tempdir().ok()?,
            native_pty_system()
                .openpty(PtySize {
                    rows: 26,
                    cols: 100,
                    ..PtySize::default()
                })
                .ok()?,
        );
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        ["HOME", "XDG_DATA_HOME", "HUSHFIRE_SAVE_DIR"]
            .iter()
            .for_each(|name| command.env(name, home.path()));
        [("TERM", "xterm-256color"), ("LANG", "C.UTF-8")]
            .iter()
            .for_each(|(name, value)| command.env(name, value));
        let ((sender, output), mut reader, mut buffer) =
            (channel(), pair.master.try_clone_reader().ok()?, [0; 65536]);
        std::thread::spawn(move || {
            while reader
                .read(&mut buffer)
                .is_ok_and(|count| count > 0 && sender.send((Instant::now(), count)).is_ok())
            {
            }
        });
        let (mut keyboard, started) = (pair.master.take_writer().ok()?, Instant::now());
        let mut child = pair.slave.spawn_command(command).ok()?;
        starts.push(frame(&output, started).0);
        let mut press = |key: u8| {
            let pressed = Instant::now();
            keyboard
                .write_all(&[key])
                .ok()
                .map(|()| frame(&output, pressed))
        };
        opening.bytes().for_each(|key| _ = press(key));
        for (time, size) in "lllhjlklll"
            .bytes()
            .filter_map(press)
            .filter(|frame| frame.1 > 0.0)
        {
            keys.push(time);
            sizes.push(size);
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.process_id()?))
            .unwrap_or_default();
        memory = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .unwrap_or("unknown")
            .trim()
            .into();
        child.kill().ok()?;
        child.wait().ok()?;
    }
    let (name, start, key, size) = (
        program.rsplit('/').next()?,
        median(starts),
        median(keys),
        median(sizes),
    );
    println!(
        "{name} {arguments:?}: first screen {start:.1} ms, a step {key:.2} ms and {size} bytes, peak memory {memory}"
    );
    Some(())
}

fn main() {
    let ours = env!("CARGO_BIN_EXE_hushfire");
    measure(ours, &["--seed", "1"], "2\r\r").expect("the game runs");
    measure(ours, &["play", "embassy"], "").expect("the game runs");
    if measure("/usr/games/boohu", &[], " ").is_none() {
        println!("boohu is not installed");
    }
}
