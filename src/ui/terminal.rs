//! The real terminal: setting it up, waiting for keys and signals, and restoring it however the program ends.

use super::keys::Key;
use super::paint::paint_changes;
use crate::content::text::printable;
use crate::ui::app::App;
use crate::ui::screen::Mouse;
use crossterm::{cursor, event, execute, style, terminal};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};
use terminput::{Event, MouseButton, MouseEvent, MouseEventKind, ScrollDirection};

/// A key that repeats within this time is assumed to be held down. Systems repeat a key every 30 to 120 ms.
const REPEAT: Duration = Duration::from_millis(130);

/// A key counts as typed ahead if it arrived before the last frame was drawn, and within this time of the previous key.
const TYPED_AHEAD: Duration = Duration::from_millis(280);
/// The maximum number of extra queued messages handled before the next frame is drawn.
const MAX_PILED_UP: usize = 16;
/// The maximum size that is drawn. The rest of a larger window is left blank.
const MAX_COLUMNS: u16 = 1000;
const MAX_ROWS: u16 = 500;
/// The redraw interval while a background write is in progress, so that a failure is shown promptly.
const WRITE_WATCH: Duration = Duration::from_millis(50);

/// A message from the input or signal thread to the main thread.
enum Message {
    Input(Event, Instant),
    Close,
    #[cfg(unix)]
    Suspend,
    /// The program was continued after being stopped. The shell may have changed the terminal's modes meanwhile.
    #[cfg(unix)]
    Continued,
    #[cfg(unix)]
    Resized,
}

pub(super) fn require() -> anyhow::Result<()> {
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    anyhow::ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal() && !dumb,
        "this needs a terminal; to play a game with no screen, use `hushfire sim`"
    );
    Ok(())
}

fn set_up_terminal() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        terminal::EnterAlternateScreen,
        cursor::Hide,
        terminal::DisableLineWrap
    )?;
    // Old Windows consoles do not support bracketed paste, which should not prevent startup.
    let _ = execute!(io::stdout(), event::EnableBracketedPaste);
    Ok(())
}

/// Restores the terminal. Errors are ignored, because it may have been closed.
fn restore_terminal() {
    let _ = report_mouse(false);
    let _ = execute!(io::stdout(), event::DisableBracketedPaste);
    let reset = style::SetAttribute(style::Attribute::Reset);
    let _ = execute!(
        io::stdout(),
        reset,
        terminal::EnableLineWrap,
        cursor::Show,
        terminal::LeaveAlternateScreen
    );
    let _ = terminal::disable_raw_mode();
}

/// Turns mouse reporting on or off. On Unix it requests only clicks, drags and the wheel, because reporting all motion
/// would wake the program needlessly.
fn report_mouse(on: bool) -> io::Result<()> {
    match (cfg!(windows), on) {
        (true, true) => execute!(io::stdout(), event::EnableMouseCapture),
        (true, false) => execute!(io::stdout(), event::DisableMouseCapture),
        (false, true) => io::stdout().write_all(b"\x1b[?1000h\x1b[?1002h\x1b[?1006h"),
        (false, false) => io::stdout().write_all(b"\x1b[?1006l\x1b[?1002l\x1b[?1000l"),
    }
}

fn listen(sender: Sender<Message>) {
    std::thread::spawn(move || {
        let _ = super::input::read_events(|event| {
            let _ = sender.send(Message::Input(event, Instant::now()));
        });
        let _ = sender.send(Message::Close);
    });
}

#[cfg(unix)]
fn listen_for_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    let wanted = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH];
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let _ = sender.send(match signal {
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Continued,
                SIGWINCH => Message::Resized,
                _ => Message::Close,
            });
        }
    });
    Ok(())
}

/// Windows ends the program as soon as this handler returns, so it waits while the main thread saves and exits.
#[cfg(windows)]
fn listen_for_signals(sender: Sender<Message>) -> io::Result<()> {
    static SENDER: std::sync::OnceLock<Sender<Message>> = std::sync::OnceLock::new();
    extern "system" fn on_close(_event: u32) -> i32 {
        if let Some(sender) = SENDER.get() {
            let _ = sender.send(Message::Close);
        }
        std::thread::sleep(Duration::from_secs(5));
        1
    }
    let _ = SENDER.set(sender);
    // SAFETY: the handler is a plain function, which lives as long as the program.
    match unsafe { windows_sys::Win32::System::Console::SetConsoleCtrlHandler(Some(on_close), 1) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Draws the screens on the terminal, and hands them its keys.
struct EventLoop {
    app: App,
    /// What the terminal shows; empty when that is unknown.
    shown: Buffer,
    shown_at: Instant,
    mouse_on: bool,
    last_key: Option<(Key, Instant)>,
    #[cfg(unix)]
    wants_to_stop: bool,
}

pub(super) fn drive(app: App) -> anyhow::Result<()> {
    let (sender, messages) = channel();
    listen_for_signals(sender.clone())?;
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore_terminal();
        usual_hook(panic);
    }));
    let mut event_loop = EventLoop {
        app,
        shown: Buffer::default(),
        shown_at: Instant::now(),
        mouse_on: false,
        last_key: None,
        #[cfg(unix)]
        wants_to_stop: false,
    };
    let ran = set_up_terminal().and_then(|()| {
        listen(sender);
        event_loop.run(&messages)
    });
    let failure = event_loop.app.failure();
    // Saving comes first, in case the terminal is gone.
    event_loop.app.close();
    restore_terminal();
    if let Some(notice) = &event_loop.app.cx.notice {
        let _ = writeln!(io::stderr(), "{}", printable(notice));
    }
    if let Some(failure) = failure.or(event_loop.app.cx.store.take_failure()) {
        anyhow::bail!(failure);
    }
    // Ignore I/O errors if the terminal has hung up, since that is a normal way to exit.
    if io::stdout().is_terminal() {
        ran?;
    }
    Ok(())
}

impl EventLoop {
    fn run(&mut self, messages: &Receiver<Message>) -> io::Result<()> {
        let mut ticked_at = Instant::now();
        while self.app.is_open() && self.app.failure().is_none() {
            self.paint()?;
            let received = match self.app.pace() {
                Some(pace) => messages.recv_timeout(pace.saturating_sub(ticked_at.elapsed())),
                None if self.app.may_report_failure() => messages.recv_timeout(WRITE_WATCH),
                None => messages.recv().map_err(RecvTimeoutError::from),
            };
            let was_idle = self.app.pace().is_none();
            match received {
                // Handle queued messages before drawing, so that the display keeps up over a slow connection.
                Ok(first) => {
                    self.handle(first)?;
                    for message in messages.try_iter().take(MAX_PILED_UP) {
                        self.handle(message)?;
                    }
                }
                Err(RecvTimeoutError::Timeout) if was_idle => {}
                Err(RecvTimeoutError::Timeout) => {
                    ticked_at = Instant::now();
                    self.app.tick();
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
            #[cfg(unix)]
            if std::mem::take(&mut self.wants_to_stop) {
                self.suspend(messages)?;
            }
            if was_idle {
                ticked_at = Instant::now();
            }
        }
        Ok(())
    }

    fn paint(&mut self) -> io::Result<()> {
        let wanted = self.app.cx.settings.mouse;
        if self.mouse_on != wanted {
            self.mouse_on = wanted;
            report_mouse(wanted)?;
        }
        let frame = self.app.draw(window()?);
        let mut out = io::stdout().lock();
        out.write_all(&paint_changes(&self.shown, &frame)?)?;
        self.shown = frame;
        self.shown_at = Instant::now();
        out.flush()
    }

    fn handle(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Close => self.app.close(),
            #[cfg(unix)]
            Message::Suspend => self.wants_to_stop = true,
            #[cfg(unix)]
            Message::Continued if super::job_control::is_in_the_background() => {}
            #[cfg(unix)]
            Message::Continued => {
                // crossterm believes that raw mode is still on, and will not enable it again until it is disabled.
                terminal::disable_raw_mode()?;
                self.take_over_again()?;
            }
            #[cfg(unix)]
            Message::Resized => self.resize()?,
            Message::Input(Event::Resize { .. }, _) => self.resize()?,
            Message::Input(Event::Mouse(event), _) => {
                if let Some(mouse) = mouse(event) {
                    self.app.mouse(mouse);
                } else if event.kind == MouseEventKind::Drag(MouseButton::Left) {
                    self.app.drag(Position::new(event.column, event.row));
                }
            }
            Message::Input(Event::Key(event), at) => {
                if let Some(key) = Key::pressed(event) {
                    self.key(key, at);
                }
            }
            Message::Input(Event::Paste(text), _) => self.app.paste(&text),
            Message::Input(..) => {}
        }
        Ok(())
    }

    fn resize(&mut self) -> io::Result<()> {
        self.shown = Buffer::default();
        self.app.resize(window()?);
        Ok(())
    }

    fn key(&mut self, key: Key, at: Instant) {
        match key.name() {
            "ctrl-c" => self.app.close(),
            #[cfg(unix)]
            "ctrl-z" => self.wants_to_stop = true,
            "ctrl-l" => self.shown = Buffer::default(),
            _ => {
                self.app.key(&key, self.is_blind(&key, at));
                self.last_key = Some((key, at));
            }
        }
    }

    /// Whether a key is an auto-repeat, or was pressed before the player could see the previous key's result.
    fn is_blind(&self, key: &Key, at: Instant) -> bool {
        let Some((last, last_at)) = &self.last_key else {
            return false;
        };
        let gap = at.duration_since(*last_at);
        let held = last == key && gap < REPEAT;
        let typed_ahead = at < self.shown_at && gap < TYPED_AHEAD;
        let not_drawn_since = *last_at > self.shown_at;
        held || typed_ahead || not_drawn_since
    }

    #[cfg(unix)]
    fn suspend(&mut self, messages: &Receiver<Message>) -> io::Result<()> {
        self.app.save();
        restore_terminal();
        loop {
            super::job_control::stop_the_job()?;
            // Discard input from before the stop, but honour a close message: the job may have been continued only so
            // that it could be killed.
            if messages
                .try_iter()
                .any(|message| matches!(message, Message::Close))
            {
                self.app.close();
                return Ok(());
            }
            if !super::job_control::is_in_the_background() {
                break;
            }
        }
        self.take_over_again()
    }

    #[cfg(unix)]
    fn take_over_again(&mut self) -> io::Result<()> {
        self.shown = Buffer::default();
        self.mouse_on = false;
        set_up_terminal()
    }
}

fn mouse(event: MouseEvent) -> Option<Mouse> {
    let at = Position::new(event.column, event.row);
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Mouse::Left(at)),
        MouseEventKind::Down(MouseButton::Right) => Some(Mouse::Right(at)),
        MouseEventKind::Scroll(ScrollDirection::Up) => Some(Mouse::Wheel(-1)),
        MouseEventKind::Scroll(ScrollDirection::Down) => Some(Mouse::Wheel(1)),
        _ => None,
    }
}

fn window() -> io::Result<Rect> {
    // `terminal::size` is only the fallback, because it runs `tput` and then guesses when the size is 0.
    let (columns, rows) = match terminal::window_size() {
        Ok(size) => (size.columns, size.rows),
        Err(_) => terminal::size()?,
    };
    Ok(Rect::new(
        0,
        0,
        columns.min(MAX_COLUMNS),
        rows.min(MAX_ROWS),
    ))
}
