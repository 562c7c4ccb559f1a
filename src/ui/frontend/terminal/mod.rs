//! The real terminal: setting it up, waiting for keys and signals, and restoring it however the program ends.

#[cfg(any(windows, test))]
mod console;
mod input;
#[cfg(unix)]
mod job_control;

use super::driver::Driver;
use crate::content::text::printable;
use crate::ui::app::App;
use crate::ui::keys::Key;
use crossterm::{cursor, event, execute, style, terminal};
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};
use terminput::Event;

/// The maximum number of extra queued messages handled before the next frame is drawn.
const MAX_PILED_UP: usize = 16;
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

pub(in crate::ui) fn require() -> anyhow::Result<()> {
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
        let _ = input::read_events(|event| {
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
    driver: Driver,
    mouse_on: bool,
    #[cfg(unix)]
    wants_to_stop: bool,
}

pub(in crate::ui) fn drive(app: App) -> anyhow::Result<()> {
    let (sender, messages) = channel();
    listen_for_signals(sender.clone())?;
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore_terminal();
        usual_hook(panic);
    }));
    let mut event_loop = EventLoop {
        driver: Driver::new(app),
        mouse_on: false,
        #[cfg(unix)]
        wants_to_stop: false,
    };
    let ran = set_up_terminal().and_then(|()| {
        listen(sender);
        event_loop.run(&messages)
    });
    let failure = event_loop.driver.app.failure();
    // Saving comes first, in case the terminal is gone.
    event_loop.driver.app.close();
    restore_terminal();
    if let Some(notice) = &event_loop.driver.app.cx.notice {
        let _ = writeln!(io::stderr(), "{}", printable(notice));
    }
    if let Some(failure) = failure.or(event_loop.driver.app.cx.store.take_failure()) {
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
        while self.driver.app.is_open() && self.driver.app.failure().is_none() {
            self.paint()?;
            let received = match self.driver.app.pace() {
                Some(pace) => messages.recv_timeout(pace.saturating_sub(ticked_at.elapsed())),
                None if self.driver.app.may_report_failure() => messages.recv_timeout(WRITE_WATCH),
                None => messages.recv().map_err(RecvTimeoutError::from),
            };
            let was_idle = self.driver.app.pace().is_none();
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
                    self.driver.app.tick();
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
        let wanted = self.driver.app.cx.settings.mouse;
        if self.mouse_on != wanted {
            self.mouse_on = wanted;
            report_mouse(wanted)?;
        }
        let (columns, rows) = window()?;
        let mut out = io::stdout().lock();
        out.write_all(&self.driver.frame(columns, rows)?)?;
        out.flush()
    }

    fn handle(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Close => self.driver.app.close(),
            #[cfg(unix)]
            Message::Suspend => self.wants_to_stop = true,
            #[cfg(unix)]
            Message::Continued if job_control::is_in_the_background() => {}
            #[cfg(unix)]
            Message::Continued => {
                // crossterm believes that raw mode is still on, and will not enable it again until it is disabled.
                terminal::disable_raw_mode()?;
                self.take_over_again()?;
            }
            #[cfg(unix)]
            Message::Resized => self.driver.resize(window()?),
            Message::Input(Event::Resize { .. }, _) => self.driver.resize(window()?),
            Message::Input(event, at) => match key_of(&event).as_ref().map(Key::name) {
                Some("ctrl-c") => self.driver.app.close(),
                #[cfg(unix)]
                Some("ctrl-z") => self.wants_to_stop = true,
                Some("ctrl-l") => self.driver.forget_the_screen(),
                _ => self.driver.handle(event, at),
            },
        }
        Ok(())
    }

    #[cfg(unix)]
    fn suspend(&mut self, messages: &Receiver<Message>) -> io::Result<()> {
        self.driver.app.save();
        restore_terminal();
        loop {
            job_control::stop_the_job()?;
            // Discard input from before the stop, but honour a close message: the job may have been continued only so
            // that it could be killed.
            if messages
                .try_iter()
                .any(|message| matches!(message, Message::Close))
            {
                self.driver.app.close();
                return Ok(());
            }
            if !job_control::is_in_the_background() {
                break;
            }
        }
        self.take_over_again()
    }

    #[cfg(unix)]
    fn take_over_again(&mut self) -> io::Result<()> {
        self.driver.forget_the_screen();
        self.mouse_on = false;
        set_up_terminal()
    }
}

fn key_of(event: &Event) -> Option<Key> {
    match *event {
        Event::Key(key) => Key::pressed(key),
        _ => None,
    }
}

/// Returns the window's columns and rows.
fn window() -> io::Result<(u16, u16)> {
    // `terminal::size` is only the fallback, because it runs `tput` and then guesses when the size is 0.
    terminal::window_size()
        .map(|size| (size.columns, size.rows))
        .or_else(|_| terminal::size())
}
