//! Keys, the acts that they stand for, and the player's own bindings.

use crate::content::text::unknown;
use crate::grid::Dir;
use crate::rules::named_enum;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use serde::Deserialize;
use std::collections::BTreeMap;

/// A key by its name in the settings file: `x`, `X`, `up`, `shift-up`, `ctrl-r`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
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
        let held = |modifier| event.modifiers.contains(modifier);
        // Windows reports AltGr as Control with Alt.
        let ctrl = if held(KeyModifiers::CONTROL) && !held(KeyModifiers::ALT) {
            "ctrl-"
        } else {
            ""
        };
        let shift = if held(KeyModifiers::SHIFT) {
            "shift-"
        } else {
            ""
        };
        Some(Self(
            match (
                event.code,
                NAMED.iter().find(|(_, code)| *code == event.code),
            ) {
                (_, Some((name, _))) => format!("{ctrl}{shift}{name}"),
                (KeyCode::BackTab, _) => "shift-tab".into(),
                (KeyCode::Char('j' | 'm'), _) if !ctrl.is_empty() => "enter".into(),
                (KeyCode::Char('h'), _) if !ctrl.is_empty() => "backspace".into(),
                (KeyCode::Char(glyph), _) if !glyph.is_control() => format!("{ctrl}{glyph}"),
                (KeyCode::F(number @ 1..=12), _) => format!("{ctrl}{shift}f{number}"),
                (KeyCode::KeypadBegin, _) => "5".into(),
                _ => return None,
            },
        ))
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn digit(&self) -> Option<usize> {
        self.0.parse().ok()
    }

    /// These keep their meaning whatever is rebound, so that there is always a way out.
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
        match bare.chars().count() {
            1 if name.starts_with("shift-") => Ok(Self(bare.to_uppercase())),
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
        let named = self.0.chars().count() > 1;
        f.pad(&if named {
            crate::game::setup::capitalised(&self.0)
        } else {
            self.0.clone()
        })
    }
}

macro_rules! acts {
    ($($act:ident = $name:literal, $keys:literal, $about:literal;)*) => {
        named_enum! {
            /// Something that a key can do. Two acts share a key only if no screen listens for both.
            pub(super) enum Act { $($act = $name,)* }
        }

        impl Act {
            fn usual_keys(self) -> &'static str {
                match self { $(Self::$act => $keys,)* }
            }

            pub fn about(self) -> &'static str {
                match self { $(Self::$act => $about,)* }
            }
        }
    };
}

acts! {
    Up = "up", "up w k 8", "move up";
    Down = "down", "down s j 2", "move down";
    Left = "left", "left a h 4", "move left";
    Right = "right", "right d l 6", "move right";
    FarUp = "sprint_up", "shift-up W K", "sprint up, or move the cursor far";
    FarDown = "sprint_down", "shift-down S J", "sprint down";
    FarLeft = "sprint_left", "shift-left A H", "sprint left";
    FarRight = "sprint_right", "shift-right D L", "sprint right";
    Confirm = "confirm", "enter", "confirm";
    Cancel = "cancel", "esc", "go back, or open the menu";
    Wait = "wait", ". space 5", "wait a tick";
    Fire = "fire", "f", "fire the pistol at a guard or a lamp";
    Gadget = "gadget", "t", "throw or use a gadget";
    Pebble = "pebble", "p", "throw a pebble";
    Use = "use", "e", "use a door, a lamp, a body or a medkit";
    Reload = "reload", "r", "reload";
    Next = "next", "tab", "next operative, target or unit";
    Previous = "previous", "shift-tab", "the one before";
    Orders = "orders", "o", "give orders (takes no time)";
    Mark = "mark", "m", "give the mark: take those guards now";
    Plan = "plan", "c", "plan everyone's action, then commit";
    Autopilot = "autopilot", "i", "hand the squad to the AI, or take it back";
    Examine = "examine", "x", "examine anything";
    Travel = "travel", "g", "go to a place, round known cones";
    Onward = "onward", "> G", "go on toward the objective or the exit";
    Explore = "explore", "n", "explore";
    History = "history", "M", "message history";
    Zoom = "zoom", "z", "zoom out or in";
    Debugger = "debugger", "y", "why? Into the debugger, or out of it";
    Pause = "pause", "space", "run or pause";
    Faster = "faster", "+ =", "faster";
    Slower = "slower", "- _", "slower";
    StepOn = "step_on", ".", "step a tick on";
    StepBack = "step_back", ",", "step a tick back";
    Follow = "follow", "f", "let the camera follow the action";
    View = "view", "v", "see everything, or what one side knows";
    NextMatch = "next_match", "n", "next match";
    Phase = "phase", "p", "step one phase of a tick";
    MarkOn = "mark_on", ">", "on to the next alert, role change or fall";
    MarkBack = "mark_back", "<", "back to the last one";
    Jump = "jump", "g", "go to a tick";
    Break = "break", "b", "run until a breakpoint";
    PanelOn = "panel_on", "]", "next panel";
    PanelBack = "panel_back", "[", "previous panel";
    Overlay = "overlay", "o", "choose an overlay";
    WhatIf = "what_if", "i", "what if? Change something, and go on";
    PageUp = "page_up", "pageup u", "scroll up";
    PageDown = "page_down", "pagedown m", "scroll down";
    Delete = "delete", "delete x", "delete";
    Help = "help", "? f1", "this list";
    Quit = "quit", "q", "leave; a game in play is saved";
}

impl Act {
    /// The way it points, and whether it is the far form.
    pub fn heading(self) -> Option<(Dir, bool)> {
        let dir = [Dir::North, Dir::South, Dir::West, Dir::East][self as usize % 4];
        (self <= Self::FarRight).then_some((dir, self >= Self::FarUp))
    }

    fn usual(self) -> impl Iterator<Item = Key> {
        self.usual_keys().split(' ').map(|name| Key(name.into()))
    }
}

/// The acts that the player has given other keys.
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

    /// A key that the player chose outranks a usual one.
    pub fn find(&self, key: &Key, among: &[Act]) -> Option<Act> {
        among
            .iter()
            .copied()
            .filter(|&act| self.of(act).contains(key))
            .min_by_key(|act| !self.0.contains_key(act))
    }

    /// The keys that reach an act on a screen that listens for `among`.
    pub fn live(&self, act: Act, among: &[Act]) -> Vec<Key> {
        self.of(act)
            .into_iter()
            .filter(|key| self.find(key, among) == Some(act))
            .collect()
    }
}
