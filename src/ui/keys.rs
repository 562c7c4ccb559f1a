//! Keys, the commands (`Act`s) that they are bound to, and the player's custom bindings.

use crate::content::text::{narrow, unknown};
use crate::grid::{Dir, Pos};
use crate::rules::Named;
use crate::rules::capitalised;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::{EnumProperty, IntoStaticStr, VariantArray};
use terminput::{KeyCode, KeyEvent, KeyModifiers};

/// A key by its name in the settings file: `x`, `X`, `up`, `shift-up`, `ctrl-r`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Key(String);

const NAMED: [(&str, KeyCode); 15] = [
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("enter", KeyCode::Enter),
    ("esc", KeyCode::Esc),
    ("tab", KeyCode::Tab),
    ("space", KeyCode::Char(' ')),
    ("backspace", KeyCode::Backspace),
    ("delete", KeyCode::Delete),
    ("insert", KeyCode::Insert),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pageup", KeyCode::PageUp),
    ("pagedown", KeyCode::PageDown),
];

impl Key {
    pub fn pressed(event: KeyEvent) -> Option<Self> {
        // Windows reports AltGr as Control with Alt.
        let is_alt_gr = cfg!(windows)
            && event
                .modifiers
                .contains(KeyModifiers::CTRL | KeyModifiers::ALT);
        let with_ctrl = event.modifiers.contains(KeyModifiers::CTRL) && !is_alt_gr;
        let with_alt = event.modifiers.contains(KeyModifiers::ALT) && !is_alt_gr;
        // Esc followed by another key in the same read looks like Alt with that key, so it must not trigger the
        // unmodified key.
        if with_alt {
            return match event.code {
                KeyCode::Char(letter) if letter != ' ' && !with_ctrl => {
                    Some(Self(format!("alt-{letter}")))
                }
                // Other programs use these to move and delete by word, so they should not be treated as Esc.
                KeyCode::Left
                | KeyCode::Right
                | KeyCode::Up
                | KeyCode::Down
                | KeyCode::Backspace => None,
                _ => Some(Self("esc".into())),
            };
        }
        // Only Windows tells Shift-Space from Space.
        let with_shift =
            event.modifiers.contains(KeyModifiers::SHIFT) && event.code != KeyCode::Char(' ');
        let ctrl = if with_ctrl { "ctrl-" } else { "" };
        let shift = if with_shift { "shift-" } else { "" };
        if let Some((name, _)) = NAMED.iter().find(|(_, code)| *code == event.code) {
            return Some(Self(format!("{ctrl}{shift}{name}")));
        }
        let name = match event.code {
            KeyCode::Char('j' | 'm') if with_ctrl => "enter".into(),
            KeyCode::Char('h') if with_ctrl => "backspace".into(),
            // Windows gives a capital under Caps Lock.
            KeyCode::Char(glyph) if with_ctrl => format!("ctrl-{}", glyph.to_lowercase()),
            KeyCode::Char(glyph) if !glyph.is_control() => glyph.into(),
            KeyCode::F(number @ 1..=12) => format!("{ctrl}{shift}f{number}"),
            KeyCode::KeypadBegin => ".".into(),
            _ => return None,
        };
        Some(Self(name))
    }

    pub fn of_letter(letter: char) -> Self {
        Self(if letter == ' ' {
            "space".into()
        } else {
            letter.into()
        })
    }

    /// Converts a full-width letter, as typed by a CJK input method, to its ordinary form.
    pub fn narrowed(&self) -> Self {
        match self.0.parse() {
            Ok(letter) => Self::of_letter(narrow(letter).unwrap_or(letter)),
            Err(_) => self.clone(),
        }
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn digit(&self) -> Option<usize> {
        self.0.parse().ok()
    }

    /// If this key can never reach the game's key bindings, returns the reason.
    pub fn why_never_sent(&self) -> Option<&'static str> {
        let name = self.name();
        let with_ctrl = name.strip_prefix("ctrl-");
        let with_shift = with_ctrl.unwrap_or(name).strip_prefix("shift-");
        let is_one_character = |it: &str| it.chars().count() == 1;
        let has_one_code = |it: &str| matches!(it, "enter" | "esc" | "backspace");
        Some(match (with_ctrl, with_shift) {
            (Some("c" | "l" | "z"), _) => "the game keeps it for quitting, redrawing or suspending",
            (Some("i"), _) => "a terminal sends it as Tab",
            (Some("j" | "m"), _) => "a terminal sends it as Enter",
            (Some("h"), _) => "a terminal sends it as Backspace",
            (None, Some(key)) if is_one_character(key) => {
                "a terminal sends the character that it types, so name that instead"
            }
            (_, Some(key)) if is_one_character(key) || has_one_code(key) || key == "space" => {
                "a terminal sends it without the Shift"
            }
            (Some(key), _) if has_one_code(key) || key == "tab" => {
                "a terminal sends it without the Ctrl"
            }
            (Some(key), _)
                if is_one_character(key)
                    && !key.chars().all(|it| matches!(it, 'a'..='z' | '4'..='7')) =>
            {
                "a terminal has no code for it"
            }
            _ => return None,
        })
    }

    /// Whether this key cannot be rebound. Fixed keys ensure that the player can always navigate and leave a screen.
    pub fn is_fixed(&self) -> bool {
        matches!(
            self.name(),
            "up" | "down" | "left" | "right" | "enter" | "esc"
        )
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.chars().count() == 1 {
            return Ok(Self(if text == " " { "space".into() } else { text }));
        }
        let name = text
            .trim()
            .to_lowercase()
            .replace("ctrl+", "ctrl-")
            .replace("shift+", "shift-");
        let bare = name
            .trim_start_matches("ctrl-")
            .trim_start_matches("shift-");
        let function = bare
            .strip_prefix('f')
            .and_then(|number| number.parse().ok())
            .is_some_and(|n| (1..=12).contains(&n));
        match bare.trim_start_matches("alt-").chars().count() {
            1 if name.starts_with("shift-") && bare.chars().all(char::is_alphabetic) => {
                Ok(Self(bare.to_uppercase()))
            }
            1 => Ok(Self(name)),
            _ if function || NAMED.iter().any(|(known, _)| *known == bare) => Ok(Self(name)),
            _ => Err(unknown(
                "key name",
                &text,
                NAMED.iter().map(|(name, _)| *name),
            )),
        }
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.0.chars().count() > 1 {
            f.pad(&capitalised(&self.0))
        } else {
            f.pad(&self.0)
        }
    }
}

/// A command that can be bound to a key. Two acts share a default key only if no screen accepts both. Each act declares
/// its default keys and its description for the help screen.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumProperty,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(super) enum Act {
    #[strum(props(keys = "up w k", about = "move up"))]
    Up,
    #[strum(props(keys = "down s j", about = "move down"))]
    Down,
    #[strum(props(keys = "left a h", about = "move left"))]
    Left,
    #[strum(props(keys = "right d l", about = "move right"))]
    Right,
    #[serde(rename = "sprint_up")]
    #[strum(serialize = "sprint_up")]
    #[strum(props(keys = "shift-up W K", about = "sprint up, or move the cursor far"))]
    FarUp,
    #[serde(rename = "sprint_down")]
    #[strum(serialize = "sprint_down")]
    #[strum(props(keys = "shift-down S J", about = "sprint down"))]
    FarDown,
    #[serde(rename = "sprint_left")]
    #[strum(serialize = "sprint_left")]
    #[strum(props(keys = "shift-left A H", about = "sprint left"))]
    FarLeft,
    #[serde(rename = "sprint_right")]
    #[strum(serialize = "sprint_right")]
    #[strum(props(keys = "shift-right D L", about = "sprint right"))]
    FarRight,
    #[strum(props(keys = "enter", about = "confirm, or play the tick as planned"))]
    Confirm,
    #[strum(props(keys = "esc", about = "go back, or open the menu"))]
    Cancel,
    #[strum(props(keys = ".", about = "wait a tick"))]
    Wait,
    #[strum(props(keys = "space", about = "wait until something changes"))]
    WaitOn,
    #[strum(props(keys = "1", about = "take the first way past a lock or a beam"))]
    Way1,
    #[strum(props(keys = "2", about = "take the second way"))]
    Way2,
    #[strum(props(keys = "3", about = "take the third way"))]
    Way3,
    #[strum(props(keys = "4", about = "take the fourth way"))]
    Way4,
    #[strum(props(keys = "f", about = "fire at an enemy or a lamp"))]
    Fire,
    #[strum(props(keys = "v", about = "her own skill; in a fight with a rifle, suppress"))]
    Skill,
    #[strum(props(keys = "b", about = "rush an enemy who is pinned or reloading"))]
    Rush,
    #[strum(props(keys = "t", about = "throw or use a gadget"))]
    Gadget,
    #[strum(props(keys = "p", about = "throw a pebble"))]
    Pebble,
    #[strum(props(keys = "e", about = "use a door, a lamp, a body or a medkit"))]
    Use,
    #[strum(props(keys = "r", about = "reload"))]
    Reload,
    #[strum(props(keys = "tab", about = "next operative, target or unit"))]
    Next,
    #[strum(props(keys = "shift-tab", about = "the one before"))]
    Previous,
    #[strum(props(keys = "o", about = "give orders (takes no time)"))]
    Orders,
    #[strum(props(keys = "m", about = "go now: those who are waiting for your mark act"))]
    Mark,
    #[strum(props(keys = "c", about = "turn planning on or off"))]
    Plan,
    #[strum(props(keys = "i", about = "hand the crew to the AI, or take it back"))]
    Autopilot,
    #[strum(props(keys = "x", about = "examine anything"))]
    Examine,
    #[strum(props(keys = "g", about = "go to a place, round known cones"))]
    Travel,
    #[strum(props(keys = "> G", about = "go on toward the objective or the exit"))]
    Onward,
    #[strum(props(keys = "n", about = "explore"))]
    Explore,
    #[strum(props(keys = "M", about = "message history"))]
    History,
    #[strum(props(keys = "R", about = "start a lesson or a challenge again"))]
    Retry,
    #[strum(props(keys = "T", about = "show or hide a challenge's hint"))]
    Hint,
    #[strum(props(keys = "z", about = "change the size of the tiles"))]
    Zoom,
    #[strum(props(keys = "y", about = "why? Into the debugger, or out of it"))]
    Debugger,
    #[strum(props(keys = "space", about = "run or pause"))]
    Pause,
    #[strum(props(keys = "+ =", about = "faster"))]
    Faster,
    #[strum(props(keys = "- _", about = "slower"))]
    Slower,
    #[strum(props(keys = ".", about = "step a tick on"))]
    StepOn,
    #[strum(props(keys = ",", about = "step a tick back"))]
    StepBack,
    #[strum(props(keys = "f", about = "let the camera and the speed follow the action"))]
    Follow,
    #[strum(props(keys = "v", about = "see everything, or what one side knows"))]
    View,
    #[strum(props(keys = "o", about = "the whole map at once, or close up"))]
    Overview,
    #[strum(props(keys = "n", about = "next match"))]
    NextMatch,
    #[strum(props(keys = "p", about = "step one phase of a tick"))]
    Phase,
    #[strum(props(keys = ">", about = "on to the next alert, role change or fall"))]
    MarkOn,
    #[strum(props(keys = "<", about = "back to the last one"))]
    MarkBack,
    #[strum(props(keys = "g", about = "go to a tick"))]
    Jump,
    #[strum(props(keys = "b", about = "run until a breakpoint"))]
    Break,
    #[strum(props(keys = "]", about = "next panel"))]
    PanelOn,
    #[strum(props(keys = "[", about = "previous panel"))]
    PanelBack,
    #[strum(props(keys = "o", about = "choose an overlay"))]
    Overlay,
    #[strum(props(keys = "i", about = "what if? Change something, and go on"))]
    WhatIf,
    #[strum(props(keys = "e", about = "edit his decisions"))]
    Edit,
    #[strum(props(keys = "B", about = "branches: switch, name, compare, save"))]
    Branches,
    #[strum(props(keys = "ctrl-s f2", about = "save"))]
    Save,
    #[strum(props(keys = "L", about = "show the command that opens this moment again"))]
    Share,
    #[strum(props(keys = "u", about = "undo"))]
    Undo,
    #[strum(props(keys = "U ctrl-r", about = "redo"))]
    Redo,
    #[strum(props(keys = "n insert", about = "add something new"))]
    Add,
    #[strum(props(keys = "space", about = "switch a node off or on"))]
    Switch,
    #[strum(props(keys = ">", about = "move a node under the one before it"))]
    MoveIn,
    #[strum(props(keys = "<", about = "move a node out from under its parent"))]
    MoveOut,
    #[strum(props(keys = "p", about = "play on from here"))]
    PlayOn,
    #[strum(props(keys = "tab", about = "complete the word being typed"))]
    Complete,
    #[strum(props(keys = "space", about = "paint with the brush"))]
    Paint,
    #[strum(props(keys = "b", about = "choose a brush"))]
    Brush,
    #[strum(props(keys = "i", about = "take what is under the cursor as the brush"))]
    Sample,
    #[strum(props(
        keys = "v",
        about = "start a rectangle here, to fill or make a room of"
    ))]
    Corner,
    #[strum(props(keys = "r", about = "draw a guard's patrol"))]
    Patrol,
    #[strum(props(keys = "R", about = "make a room of the rectangle"))]
    Room,
    #[strum(props(keys = "c", about = "list what the map check finds"))]
    Check,
    #[strum(props(keys = "t", about = "try the AI on many seeds, and show heat maps"))]
    Trial,
    #[strum(props(keys = "M", about = "the map's name, size, mode and objective"))]
    MapSettings,
    #[strum(props(keys = "pageup u", about = "scroll up"))]
    PageUp,
    #[strum(props(keys = "pagedown m", about = "scroll down"))]
    PageDown,
    #[strum(props(keys = "delete x", about = "delete"))]
    Delete,
    #[strum(props(keys = "? f1", about = "help"))]
    Help,
    #[strum(props(keys = "q", about = "leave; a game in play is saved"))]
    Quit,
}

impl std::fmt::Display for Act {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.name().replace('_', " "))
    }
}

impl Act {
    fn usual_keys(self) -> &'static str {
        self.get_str("keys").unwrap_or_default()
    }

    pub fn about(self) -> &'static str {
        self.get_str("about").unwrap_or_default()
    }

    /// For a movement act, returns its direction and whether it is the far (sprint) variant.
    pub fn heading(self) -> Option<(Dir, bool)> {
        match self {
            Self::Up => Some((Dir::North, false)),
            Self::Down => Some((Dir::South, false)),
            Self::Left => Some((Dir::West, false)),
            Self::Right => Some((Dir::East, false)),
            Self::FarUp => Some((Dir::North, true)),
            Self::FarDown => Some((Dir::South, true)),
            Self::FarLeft => Some((Dir::West, true)),
            Self::FarRight => Some((Dir::East, true)),
            _ => None,
        }
    }

    /// Returns the cursor offset for this act. The far variants move `far` tiles.
    pub fn offset(self, far: i32) -> Pos {
        match self.heading() {
            Some((dir, true)) => dir.offset() * far,
            Some((dir, false)) => dir.offset(),
            None => Pos::default(),
        }
    }

    pub fn usual(self) -> impl Iterator<Item = Key> {
        self.usual_keys().split(' ').map(|name| Key(name.into()))
    }
}

/// The player's custom key bindings. Acts that are not listed use their default keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Keymap(pub BTreeMap<Act, Vec<Key>>);

impl Keymap {
    pub fn of(&self, act: Act) -> Vec<Key> {
        match self.0.get(&act) {
            Some(own) => own
                .iter()
                .filter(|key| !key.is_fixed())
                .cloned()
                .chain(act.usual().filter(Key::is_fixed))
                .collect(),
            None => act.usual().collect(),
        }
    }

    /// Finds which of the acts in `among` a key triggers. Custom bindings take priority over defaults.
    pub fn find(&self, key: &Key, among: &[Act]) -> Option<Act> {
        among
            .iter()
            .copied()
            .filter(|&act| self.of(act).contains(key))
            .min_by_key(|act| !self.0.contains_key(act))
    }

    /// Suggests why an unbound key may have been pressed by mistake, such as Caps Lock or a non-Latin keyboard layout.
    pub fn hint(&self, key: &Key, among: &[Act]) -> Option<String> {
        if key.name().starts_with("alt-") {
            return Some(format!(
                "{key} does nothing here. If you meant Esc, press it alone."
            ));
        }
        let letter: char = key.name().parse().ok()?;
        if !letter.is_ascii() && letter.is_alphabetic() {
            return Some(format!(
                "{key} does nothing here. The keys are Latin letters: change the keyboard's layout."
            ));
        }
        self.find(&Key::of_letter(letter.to_ascii_lowercase()), among)?;
        Some(format!("{key} does nothing here. Is Caps Lock on?"))
    }

    /// Returns the keys that actually trigger `act` on a screen that accepts the acts in `among`.
    pub fn live(&self, act: Act, among: &[Act]) -> Vec<Key> {
        self.of(act)
            .into_iter()
            .filter(|key| self.find(key, among) == Some(act))
            .collect()
    }
}
