//! The settings screen, and rebinding keys.

use crate::rules::Named;
use crate::ui::context::Context;
use crate::ui::cycle::cycled;
use crate::ui::keys::{Act, Key, Keymap};
use crate::ui::screen::{Next, Screen};
use crate::ui::settings::Settings;
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, ThemeName};
use crate::ui::widgets::{Entry, Page, Paged};
use ratatui::text::Line;

const KEYS_COLUMN: u16 = 44;

/// A line of the settings screen.
#[derive(Clone, Copy)]
enum Setting {
    Theme,
    Ascii,
    Animations,
    Mouse,
    Keys,
    UsualKeys,
    Explanations,
    ExplainAgain,
}

/// The settings screen.
struct Options;

pub(in crate::ui) fn settings(cx: &Context) -> Box<dyn Screen> {
    Box::new(Paged::new(Options, cx))
}

/// Changes a setting. The file is reread before the change is applied to it, to preserve changes saved by another
/// running instance.
fn change(cx: &mut Context, change: impl Fn(&mut Settings)) {
    change(&mut cx.settings);
    if let Err(error) = Settings::update(&cx.store.settings_path(), change) {
        cx.notice = Some(format!("Changed until you quit, but not saved. {error}"));
    }
}

impl Page for Options {
    type Choice = Setting;
    const HINTS: &'static [(Act, &'static str)] = &[
        (Act::Up, "select and change"),
        (Act::Confirm, "choose"),
        (Act::Cancel, "back"),
    ];

    fn title(&self) -> String {
        "Settings".into()
    }

    fn entries(&self, cx: &Context) -> Vec<Entry<Setting>> {
        let settings = &cx.settings;
        vec![
            Entry::new(
                "Theme",
                "Colour never carries a meaning alone, in any of them.",
                Setting::Theme,
            )
            .set_to(cx.theme().name),
            Entry::new(
                "ASCII only",
                "For terminals that draw boxes and arrows badly.",
                Setting::Ascii,
            )
            .set_to(switch(cx.theme().ascii)),
            Entry::new("Animations", "They never delay a key.", Setting::Animations)
                .set_to(switch(settings.animations)),
            Entry::new(
                "Mouse",
                "Turn it off to select text with the mouse.",
                Setting::Mouse,
            )
            .set_to(switch(settings.mouse)),
            Entry::new("Rebind keys", "", Setting::Keys),
            Entry::new("Put back the usual keys", "", Setting::UsualKeys)
                .only_if(!settings.keys.0.is_empty()),
            Entry::new(
                "Explanations",
                "A tip on each kind of enemy, lock or role, the first time that you see one.",
                Setting::Explanations,
            )
            .set_to(switch(settings.explanations)),
            Entry::new(
                "Explain everything again",
                "Lessons and challenges that you have done stay done.",
                Setting::ExplainAgain,
            )
            .only_if(!cx.progress.explained.is_empty()),
        ]
    }

    fn choose(&mut self, setting: Setting, cx: &mut Context) -> Next {
        match setting {
            Setting::Keys => return Next::push(Paged::new(Bindings { awaited: None }, cx)),
            Setting::UsualKeys => cx.ask("Forget every key that you have rebound?"),
            Setting::ExplainAgain => {
                cx.note_progress(|progress| progress.explained.clear());
                change(cx, |settings| settings.explanations = true);
            }
            _ => self.nudge(setting, 1, cx),
        }
        Next::Stay
    }

    fn confirmed(&mut self, _: &Setting, cx: &mut Context) {
        change(cx, |settings| settings.keys.0.clear());
    }

    fn nudge(&mut self, setting: Setting, by: i32, cx: &mut Context) {
        let Settings {
            animations,
            mouse,
            explanations,
            ascii,
            theme,
            ..
        } = cx.settings;
        match setting {
            Setting::Theme => {
                let next = cycled(
                    ThemeName::ALL,
                    Some(&cx.forced_theme.take().or(theme).unwrap_or(cx.theme().name)),
                    by,
                );
                change(cx, |settings| settings.theme = next);
            }
            Setting::Ascii => {
                let was = std::mem::take(&mut cx.forced_ascii) || ascii;
                change(cx, |settings| settings.ascii = !was);
            }
            Setting::Animations => change(cx, |settings| settings.animations = !animations),
            Setting::Mouse => change(cx, |settings| settings.mouse = !mouse),
            Setting::Explanations => change(cx, |settings| settings.explanations = !explanations),
            Setting::Keys | Setting::UsualKeys | Setting::ExplainAgain => {}
        }
    }
}

/// The screen on which keys are rebound.
struct Bindings {
    /// The act to which the next key pressed will be bound.
    awaited: Option<Act>,
}

impl Page for Bindings {
    type Choice = Act;

    fn title(&self) -> String {
        "Rebind keys".into()
    }

    fn intro(&self, _: &Context) -> Vec<Line<'static>> {
        vec![match self.awaited {
            Some(act) => Ink::Warn.of(format!(
                "Press the new key for \"{act}\", or Esc to keep it."
            )),
            None => Ink::Dim.of("The plain arrows, Enter and Esc always keep their meaning."),
        }]
    }

    fn entries(&self, cx: &Context) -> Vec<Entry<Act>> {
        let keys = &cx.settings.keys;
        Act::ALL
            .iter()
            .map(|&act| Entry::new(act.about(), "", act).with(KEYS_COLUMN, keys_of(act, keys)))
            .collect()
    }

    fn choose(&mut self, act: Act, _: &mut Context) -> Next {
        self.awaited = Some(act);
        Next::Stay
    }

    fn typed(&mut self, key: &Key, _: Option<&Act>, cx: &mut Context) -> bool {
        let Some(act) = self.awaited.take() else {
            return false;
        };
        if !key.is_fixed() {
            change(cx, |settings| {
                settings.keys.0.insert(act, vec![key.clone()]);
            });
            // Do not overwrite a notice about a failed save, which is more important.
            if cx.notice.is_none() {
                cx.notice = clash(act, key, &cx.settings.keys);
            }
        }
        true
    }
}

fn switch(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

/// An act's keys, with a warning on any that the player has given to another act.
fn keys_of(act: Act, keymap: &Keymap) -> Line<'static> {
    let mut line = Line::default();
    for key in keymap.of(act) {
        let taker = keymap
            .0
            .iter()
            .find(|(other, own)| **other != act && own.contains(&key));
        line = line.and(match taker {
            Some((other, _)) => Ink::Warn.of(format!("{key} (also {other}) ")),
            None => Ink::Title.of(format!("{key} ")),
        });
    }
    line
}

/// Returns a warning that lists the other acts bound to `key`, if there are any.
fn clash(act: Act, key: &Key, keymap: &Keymap) -> Option<String> {
    let mut rivals = Vec::new();
    for &other in Act::ALL {
        if other != act && keymap.of(other).contains(key) {
            rivals.push(other.to_string());
        }
    }
    if rivals.is_empty() {
        return None;
    }
    let rivals = rivals.join(", ");
    Some(format!(
        "{key} was also: {rivals}. Where both apply, it is now {act}."
    ))
}
