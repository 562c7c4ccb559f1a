//! The stack of screens, and what they share. Nothing here touches a terminal, so tests can drive
//! it directly.

use super::canvas::Canvas;
use super::keys::{Act, Key};
use super::progress::Progress;
use super::settings::Settings;
use super::store::Store;
use super::text::LineExt;
use super::theme::{Abilities, Ink, Theme, ThemeName, Tint};
use super::widgets::Pager;
use super::{Launch, SEEDS};
use crate::content::text::printable;
use crate::content::{Content, ModFolders};
use crate::game::Setup;
use crate::rules::Random;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use std::time::Duration;

const LEAST_WIDTH: u16 = 80;
const LEAST_HEIGHT: u16 = 24;
const MOST_NOTICE_ROWS: usize = 5;
const LONGEST_PASTE: usize = 2000;

/// What every screen shares.
pub(super) struct Context {
    pub content: Content,
    pub setup: Setup,
    pub mods: ModFolders,
    pub store: Store,
    pub settings: Settings,
    pub progress: Progress,
    /// False if the progress file could not be read. It is then left as it is.
    keeps_progress: bool,
    /// From `--theme` and `--ascii`, which outrank the settings until those are changed.
    pub forced_theme: Option<ThemeName>,
    pub forced_ascii: bool,
    abilities: Abilities,
    /// Whether the key in hand is auto-repeat, or was typed before the last frame could be seen.
    pub blind: bool,
    /// Shown on the bottom line until the next key.
    pub notice: Option<String>,
    /// What a screen has just asked with `ask`.
    question: Option<String>,
    /// The acts of the screen being drawn.
    listening: &'static [Act],
}

impl Context {
    pub fn new(launch: Launch, abilities: Abilities) -> Self {
        let Launch {
            content,
            setup,
            mods,
            save_dir,
            theme: forced_theme,
            ascii: forced_ascii,
        } = launch;
        let store = Store::new(save_dir);
        let (settings, mut notice) = match Settings::read(&store.settings_path()) {
            Ok((settings, warnings)) => {
                let warnings: Vec<String> = warnings.iter().map(|it| format!("{it}.")).collect();
                (
                    settings,
                    Some(warnings.join(" ")).filter(|it| !it.is_empty()),
                )
            }
            Err(error) => (
                Settings::default(),
                Some(format!("Using the usual settings. {error}")),
            ),
        };
        let read = Progress::read(&store.progress_path());
        if let Err(error) = &read {
            let before = notice.map_or(String::new(), |it| it + " ");
            notice = Some(format!(
                "{before}Progress will not be kept until this is mended or deleted. {error}"
            ));
        }
        Self {
            content,
            setup,
            mods,
            store,
            settings,
            keeps_progress: read.is_ok(),
            progress: read.unwrap_or_default(),
            forced_theme,
            forced_ascii,
            abilities,
            blind: false,
            notice,
            question: None,
            listening: &[],
        }
    }

    pub fn theme(&self) -> Theme {
        Theme::new(
            self.forced_theme.or(self.settings.theme),
            self.forced_ascii || self.settings.ascii,
            self.abilities,
        )
    }

    /// The first key of an act, for a hint.
    pub fn key(&self, act: Act) -> String {
        let keys = &self.settings.keys;
        let contested = !keys.0.is_empty() && self.listening.contains(&act);
        let working = if contested {
            keys.live(act, self.listening)
        } else {
            keys.of(act)
        };
        working.first().map_or("(unbound)".into(), Key::to_string)
    }

    /// The launch's seed the first time, and a fresh one after that.
    pub fn next_setup(&mut self) -> Setup {
        let setup = self.setup.clone();
        self.setup.seed = Random::stream(setup.seed, "next game", 0).next() % SEEDS;
        setup
    }

    /// The change is also made to the file as it is now, so that another copy's progress is kept.
    pub fn note_progress(&mut self, change: impl Fn(&mut Progress) + Send + 'static) {
        change(&mut self.progress);
        if self.keeps_progress {
            self.store.change_progress(change);
        }
    }

    /// Asks before something that cannot be undone. If the player agrees, the screen's `confirmed` is called.
    pub fn ask(&mut self, question: &str) {
        self.question = Some(question.into());
    }

    /// Shows a failure, and goes on.
    pub fn report<T>(&mut self, result: Result<T, impl std::fmt::Display>) -> Option<T> {
        if let Err(error) = &result {
            self.notice = Some(error.to_string());
        }
        result.ok()
    }
}

/// Where to go after a key.
pub(super) enum Next {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Pop,
}

impl Next {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    /// Takes the place of the present screen instead of going on top of it.
    pub fn in_place(self) -> Self {
        if let Self::Push(screen) = self {
            Self::Replace(screen)
        } else {
            self
        }
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

/// A click, or a notch of the wheel: negative is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mouse {
    Left(Position),
    Right(Position),
    Wheel(i32),
}

impl Mouse {
    /// Where a button was pressed.
    pub fn point(self) -> Option<Position> {
        match self {
            Self::Left(point) | Self::Right(point) => Some(point),
            Self::Wheel(_) => None,
        }
    }
}

/// Something that fills the window and takes the keys.
pub(super) trait Screen {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context);

    /// What it listens for just now. Keys are looked up among these, and help is built from them.
    fn acts(&self) -> &'static [Act];

    fn act(&mut self, act: Act, cx: &mut Context) -> Next;

    /// What help says that an act does here.
    fn about(&self, act: Act) -> &'static str {
        act.about()
    }

    /// Lines for help to show above the keys.
    fn guide(&self) -> &'static [&'static str] {
        &[]
    }

    /// Why the program cannot go on, if it cannot.
    fn failure(&self) -> Option<String> {
        None
    }

    /// The mouse has moved with its left button held.
    fn drag(&mut self, _: Position, _: &mut Context) {}

    /// Whether `key` is typing letters or digits into a field just now.
    fn takes_text(&self) -> bool {
        false
    }

    /// A first look at a key, for typing and for numbered menus.
    fn key(&mut self, _: &Key, _: &mut Context) -> Option<Next> {
        None
    }

    fn mouse(&mut self, _: Mouse, _: &mut Context) -> Next {
        Next::Stay
    }

    /// The player has agreed to what this screen asked with `Context::ask`.
    fn confirmed(&mut self, _: &mut Context) -> Next {
        Next::Stay
    }

    /// How soon it wants `tick`. With `None`, the program sleeps until a key comes.
    fn pace(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _: &mut Context) {}

    /// Called as it is left, and as the program ends for any reason.
    fn save(&mut self, _: &mut Context) {}

    /// Called when the screen above it has gone.
    fn resume(&mut self, _: &mut Context) {}
}

/// A question that is waiting for its answer. The key that agrees is never the one that raised it, which may be held down.
struct Question {
    text: String,
    raised_by: Option<Key>,
    /// Whether it is about leaving a game that could not be saved, instead of being a screen's own.
    is_about_leaving: bool,
}

impl Question {
    fn agreeing_key(&self) -> Key {
        let yes = Key::of_letter('y');
        if self.raised_by.as_ref() == Some(&yes) {
            Key::of_letter('!')
        } else {
            yes
        }
    }
}

/// The open screens. The last one is drawn, and gets the keys.
pub(super) struct App {
    pub cx: Context,
    stack: Vec<Box<dyn Screen>>,
    /// While the window is too small, nothing moves.
    cramped: bool,
    question: Option<Question>,
    /// Why the last key or paste did nothing. Unlike a notice, it does not use up an Esc.
    hint: Option<String>,
}

impl App {
    pub fn new(cx: Context, first: Box<dyn Screen>) -> Self {
        Self {
            cx,
            stack: vec![first],
            cramped: false,
            hint: None,
            question: None,
        }
    }

    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn resize(&mut self, area: Rect) {
        self.cramped = area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT;
    }

    pub fn draw(&mut self, area: Rect) -> Buffer {
        self.resize(area);
        if let Some(failure) = self.cx.store.take_failure() {
            self.cx.notice = Some(failure);
        }
        let mut canvas = Canvas::new(area, self.cx.theme());
        if self.cramped {
            let needs = format!(
                "Hushfire needs {LEAST_WIDTH}x{LEAST_HEIGHT}; this is {}x{}. \
                 Enlarge the window to go on.",
                area.width, area.height
            );
            canvas.text(area, [Ink::Warn.of(needs)]);
        } else if let Some(screen) = self.stack.last_mut() {
            self.cx.listening = screen.acts();
            screen.draw(&mut canvas, &self.cx);
            if let Some(question) = &self.question {
                let text = format!(
                    "{} Press {} for yes, or Esc for no.",
                    question.text,
                    question.agreeing_key()
                );
                draw_notice(&text, &mut canvas);
            } else if let Some(notice) = self.cx.notice.as_ref().or(self.hint.as_ref()) {
                draw_notice(notice, &mut canvas);
            }
        }
        canvas.finish()
    }

    pub fn key(&mut self, key: &Key, blind: bool) {
        match self.question.take() {
            Some(question) if key.narrowed() == question.agreeing_key() => self.agree(&question),
            // The key that raised the question raises it again, and any other means no.
            Some(question) if question.raised_by.as_ref() != Some(key) || key.name() == "esc" => {}
            _ => self.dispatch(key, blind),
        }
        if let Some(question) = &mut self.question {
            question.raised_by = Some(key.clone());
        }
    }

    fn agree(&mut self, question: &Question) {
        if question.is_about_leaving {
            self.pop();
        } else if let Some(screen) = self.stack.last_mut() {
            let next = screen.confirmed(&mut self.cx);
            self.go(next);
        }
    }

    fn dispatch(&mut self, key: &Key, blind: bool) {
        let Some(screen) = self.stack.last_mut() else {
            return;
        };
        let cx = &mut self.cx;
        cx.blind = blind;
        self.hint = None;
        let had_a_notice = cx.notice.take().is_some();
        if self.cramped {
            if cx.settings.keys.find(key, &[Act::Quit]).is_some() {
                self.close();
            }
            return;
        }
        // Whoever presses Esc at a message means to be rid of the message.
        if had_a_notice && key.name() == "esc" {
            return;
        }
        let key = &if screen.takes_text() {
            key.clone()
        } else {
            key.narrowed()
        };
        let next = screen.key(key, cx).unwrap_or_else(|| {
            match cx.settings.keys.find(key, screen.acts()) {
                Some(Act::Help) => Next::push(Pager::help(screen.as_ref(), cx)),
                Some(act) => screen.act(act, cx),
                None => {
                    self.hint = cx.settings.keys.hint(key, screen.acts());
                    Next::Stay
                }
            }
        });
        self.go(next);
    }

    pub fn mouse(&mut self, mouse: Mouse) {
        if !self.cramped
            && let Some(screen) = self.stack.last_mut()
        {
            self.cx.blind = false;
            self.question = None;
            self.hint = None;
            self.cx.notice = None;
            let next = screen.mouse(mouse, &mut self.cx);
            self.go(next);
        }
    }

    /// Pasted text is typed where text is being typed, and is never played as keys.
    pub fn paste(&mut self, text: &str) {
        let Some(screen) = self.stack.last_mut().filter(|_| !self.cramped) else {
            return;
        };
        self.cx.notice = None;
        if !screen.takes_text() {
            self.hint = Some("Nothing is being typed here, so what was pasted is left out.".into());
            return;
        }
        let start: String = text.chars().take(LONGEST_PASTE).collect();
        for letter in printable(start.trim()).chars() {
            screen.key(&Key::of_letter(letter), &mut self.cx);
        }
    }

    pub fn drag(&mut self, point: Position) {
        if !self.cramped
            && let Some(screen) = self.stack.last_mut()
        {
            screen.drag(point, &mut self.cx);
        }
    }

    pub fn failure(&self) -> Option<String> {
        self.stack.last()?.failure()
    }

    pub fn pace(&self) -> Option<Duration> {
        if self.cramped {
            return None;
        }
        self.stack.last()?.pace()
    }

    /// Whether there may soon be something to report, though no key comes.
    pub fn may_have_news(&self) -> bool {
        self.cx.store.may_have_news()
    }

    pub fn tick(&mut self) {
        if let Some(screen) = self.stack.last_mut() {
            screen.tick(&mut self.cx);
        }
    }

    fn go(&mut self, next: Next) {
        self.question = self.cx.question.take().map(|text| Question {
            text,
            raised_by: None,
            is_about_leaving: false,
        });
        match next {
            Next::Stay => {}
            Next::Push(screen) => self.stack.push(screen),
            Next::Replace(screen) => {
                self.stack.pop();
                self.stack.push(screen);
            }
            Next::Pop => self.leave(),
        }
    }

    fn leave(&mut self) {
        if let Some(screen) = self.stack.last_mut() {
            screen.save(&mut self.cx);
        }
        self.cx.store.flush();
        match self.cx.store.take_failure() {
            None => self.pop(),
            Some(failure) => {
                self.question = Some(Question {
                    text: format!("{failure}. Leave anyway, and lose the game?"),
                    raised_by: None,
                    is_about_leaving: true,
                });
            }
        }
    }

    fn pop(&mut self) {
        self.stack.pop();
        if let Some(screen) = self.stack.last_mut() {
            screen.resume(&mut self.cx);
        }
    }

    /// Saves whatever is open, and waits until it is on the disk.
    pub fn save(&mut self) {
        for screen in &mut self.stack {
            screen.save(&mut self.cx);
        }
        self.cx.store.flush();
    }

    /// Afterwards, `cx.notice` is what there is to say of where work went.
    pub fn close(&mut self) {
        if self.is_open() {
            self.cx.notice = None;
        }
        self.save();
        self.stack.clear();
    }
}

/// Over the foot of the screen.
fn draw_notice(notice: &str, canvas: &mut Canvas) {
    let area = canvas.area();
    let rows = Ink::Warn.of(notice).wrapped(area.width);
    let height = rows.len().min(MOST_NOTICE_ROWS) as u16;
    let strip = Rect {
        y: area.bottom() - height,
        height,
        ..area
    };
    canvas.fill(strip, Tint::Bar);
    canvas.lines(strip, &rows);
}
