//! The debugger: steps a game forward and backward, and explains each unit's next decision.

mod branch_menu;
mod breakpoint;
mod causes;
mod compare;
mod conditions;
mod driving;
mod editor;
mod insight;
mod notebook;
mod overlay;
mod panels;
mod preconditions;
mod probe;
mod recall;
mod scores;
mod side_panels;
mod squad_panel;
#[cfg(test)]
mod tests;
mod timeline_bar;
mod unit_panels;
mod view;
mod what_if;

use super::canvas::Canvas;
use super::keys::{Act, Key};
use super::theme::Ink;
use crate::content::edits::words;
use crate::game::Timeline;
use crate::protocol::{Side, UnitId};
use crate::ui::context::Context;
use crate::ui::screen::Destination;
use crate::ui::screen::{Mouse, Next, Screen};
use crate::ui::viewing::Link;
use crate::ui::viewing::Viewing;
use crate::ui::widgets::{
    Entry, MENU_ACTS, Menu, Outcome, PROMPT_ACTS, Prompt, WHEEL_LINES, type_number,
};
use branch_menu::BranchAct;
use breakpoint::Breakpoint;
use editor::Editor;
use overlay::Overlay;
use probe::Probe;
use ratatui::layout::Position;
use std::time::{Duration, Instant};
use view::View;
use what_if::WhatIf;

/// How long to run toward a breakpoint or a distant tick between frames.
const SLICE: Duration = Duration::from_millis(30);
const PLAYING_PACE: Duration = Duration::from_millis(200);
/// How many tiles the cursor moves for a sprint key.
const FAR: i32 = 6;
const PAGE_LINES: isize = 10;

const ACTS: &[Act] = {
    use Act::*;
    &[
        StepOn, StepBack, Phase, MarkOn, MarkBack, Jump, Break, Pause, Next, Previous, Confirm,
        PanelOn, PanelBack, PageUp, PageDown, Overlay, WhatIf, Edit, Branches, Save, Share, View,
        Zoom, Debugger, Cancel, Help, Quit, Up, Down, Left, Right, FarUp, FarDown, FarLeft,
        FarRight,
    ]
};

/// What an entry of one of the debugger's menus does.
#[derive(Clone)]
enum Choice {
    Overlay(Overlay),
    Break(Breakpoint),
    WhatIf(WhatIf),
    Branch(BranchAct),
    Ask(PromptKind),
    Leave { saving: bool },
    Stay,
}

/// What the open text prompt is asking for.
#[derive(Clone, Copy)]
enum PromptKind {
    BranchName,
    /// A breakpoint condition, for one unit or for any unit of the side.
    Condition(Side, Option<UnitId>),
}

/// Builds a prompt for typing a condition or a score.
fn score_prompt(title: &str, text: &str) -> Prompt {
    let help = "Lua, as in 2 * side.cap, or all(me.shots, below(me.health, 3)). Type me., it., side., team. or fuzzy. to see the facts; \
        Tab completes one. Ctrl-u clears the line.";
    Prompt::new(title, text, help).completing(words::of_scores(), words::about)
}

/// The current input mode.
enum Focus {
    Looking,
    Choosing(Menu<Choice>),
    /// Entering a tick number to jump to. Holds the digits typed so far.
    Jumping(String),
    Typing(Prompt, PromptKind),
    Playing,
    RunningToBreakpoint(Breakpoint),
    /// The arrow keys move the selected unit.
    Driving,
}

/// The debugger's screen. It routes keys to the game being debugged and to the view.
pub(super) struct Debugger {
    probe: Probe,
    view: View,
    focus: Focus,
    /// The text of the last breakpoint condition.
    last_condition: String,
    last_save: editor::LastSave,
}

impl Debugger {
    fn of(probe: Probe) -> Self {
        Self {
            probe,
            view: View::default(),
            focus: Focus::Looking,
            last_condition: String::new(),
            last_save: None,
        }
    }

    /// Opens the debugger on the squad.
    pub fn new(viewing: Viewing) -> Self {
        let mut debugger = Self::of(Probe::new(viewing));
        debugger.view.tabs.chosen = panels::Panel::Squad;
        debugger
    }

    /// Opens the debugger on a given unit, at a tick that has already been played.
    pub fn at(timeline: Timeline, tick: u32, unit: UnitId) -> Self {
        Self::of(Probe::at(timeline, tick, unit))
    }

    /// Opens the debugger with the prompt about unsaved branches showing.
    pub fn leaving(viewing: Viewing) -> Self {
        Self {
            focus: Focus::Choosing(leaving_menu()),
            ..Self::new(viewing)
        }
    }

    /// Opens the debugger at the moment when the first guard turned hostile, showing the chain of causes.
    pub fn at_detection(timeline: Timeline) -> Self {
        Self::of(Probe::at_detection(timeline))
    }

    fn look(&mut self, act: Act, cx: &mut Context) -> Next {
        let probe = &mut self.probe;
        match act {
            Act::Cancel if probe.viewing.cursor.is_some() => probe.viewing.cursor = None,
            Act::Cancel | Act::Quit if probe.viewing.study.is_unsaved => {
                self.focus = Focus::Choosing(leaving_menu())
            }
            Act::Cancel | Act::Quit => return Next::Pop,
            Act::Phase | Act::Break | Act::WhatIf | Act::Edit | Act::Branches | Act::Save
                if probe.viewing.is_catching_up() =>
            {
                probe.remark =
                    Some(Ink::Warn.of("That has to wait until the minds have caught up."));
            }
            Act::Edit => return self.edit(cx),
            Act::Branches => self.focus = Focus::Choosing(branch_menu::menu(probe)),
            Act::Save => {
                probe.viewing.save_study(cx);
            }
            Act::Debugger => {
                probe.viewing.cursor = None;
                return Next::switch_to(Destination::Spectator(probe.viewing.clone()));
            }
            Act::StepOn => {
                probe.step();
            }
            Act::StepBack => probe.step_back(),
            Act::Phase => probe.step_phase(),
            Act::MarkOn => self.focus = Focus::RunningToBreakpoint(Breakpoint::Mark),
            Act::MarkBack => probe.seek(breakpoint::last_mark(&probe.viewing.timeline)),
            Act::Pause => self.focus = Focus::Playing,
            Act::Jump => self.focus = Focus::Jumping(String::new()),
            Act::Break => self.focus = Focus::Choosing(breakpoint::menu(&probe.viewing)),
            Act::Overlay => {
                self.focus = Focus::Choosing(overlay::menu(self.view.overlay, Choice::Overlay))
            }
            Act::WhatIf => self.focus = Focus::Choosing(what_if::menu(probe, cx)),
            Act::Next => probe.cycle_subject(1),
            Act::Previous => probe.cycle_subject(-1),
            Act::Confirm => {
                if let Some(at) = probe.viewing.cursor {
                    probe.pick(at);
                }
            }
            Act::PanelOn => self.view.tabs.cycle(1),
            Act::PanelBack => self.view.tabs.cycle(-1),
            Act::PageUp => self.view.tabs.scroll_by(-PAGE_LINES),
            Act::PageDown => self.view.tabs.scroll_by(PAGE_LINES),
            Act::View => probe.viewing.cycle_side(),
            Act::Zoom => probe.viewing.camera.cycle_zoom(),
            _ => probe.move_cursor(act.offset(FAR)),
        }
        Next::Stay
    }

    /// Opens the decision editor, which takes ownership of this screen and returns it on closing.
    fn edit(&mut self, cx: &mut Context) -> Next {
        let Some(draft) = cx.report(Editor::draft_for(&mut self.probe)) else {
            return Next::Stay;
        };
        let stand_in = Self::new(self.probe.viewing.clone());
        Next::replace(Editor::new(std::mem::replace(self, stand_in), draft))
    }

    fn answer(&mut self) {
        let Focus::Typing(prompt, asking) = &mut self.focus else {
            return;
        };
        let text = prompt.text().to_string();
        match *asking {
            PromptKind::BranchName if text.is_empty() => {
                prompt.error = Some("A branch needs a name.".into())
            }
            PromptKind::BranchName => {
                let study = &mut self.probe.viewing.study;
                study.branches.rename(study.branches.current(), &text);
                study.is_unsaved = true;
                self.focus = Focus::Looking;
            }
            PromptKind::Condition(side, unit) => {
                match self.probe.game().content.parse_score(side, &text) {
                    Ok(condition) => {
                        self.last_condition.clone_from(&text);
                        let breakpoint = Breakpoint::Condition {
                            text,
                            condition,
                            side,
                            unit,
                        };

                        self.focus = Focus::RunningToBreakpoint(breakpoint);
                    }
                    Err(cause) => prompt.error = Some(cause),
                }
            }
        }
    }

    fn follow_menu(&mut self, outcome: Outcome<Choice>, cx: &mut Context) -> Next {
        match outcome {
            Outcome::Chosen(Choice::Branch(act)) => {
                let (focus, next) = act.apply(&mut self.probe, cx);
                self.focus = focus;
                return next;
            }
            Outcome::Chosen(Choice::Ask(asking)) => {
                self.focus = Focus::Typing(score_prompt("Run until", &self.last_condition), asking)
            }
            Outcome::Chosen(Choice::Leave { saving }) => {
                if !saving || self.probe.viewing.save_study(cx) {
                    self.probe.viewing.study.is_unsaved = false;
                    return Next::Pop;
                }
            }
            Outcome::Chosen(Choice::Overlay(overlay)) => {
                self.view.overlay = overlay;
                self.focus = Focus::Looking;
            }
            Outcome::Chosen(Choice::Break(breakpoint)) => {
                self.focus = Focus::RunningToBreakpoint(breakpoint)
            }
            Outcome::Chosen(Choice::WhatIf(what_if)) => self.suppose(what_if, 1, cx),
            Outcome::Nudged(Choice::WhatIf(what_if), by) if what_if.is_dial() => {
                self.suppose(what_if, by, cx)
            }
            Outcome::Cancelled | Outcome::Chosen(Choice::Stay) => self.focus = Focus::Looking,
            Outcome::Open | Outcome::Nudged(..) => {}
        }
        Next::Stay
    }

    fn suppose(&mut self, what_if: WhatIf, by: i32, cx: &mut Context) {
        let is_dial = what_if.is_dial();
        let mut focus = what_if.apply(by, &mut self.probe, cx);
        // After a value is adjusted, its menu is rebuilt to show the new value. Keep the same entry selected.
        if is_dial
            && let Focus::Choosing(before) = &self.focus
            && let Focus::Choosing(after) = &mut focus
        {
            after.selected = before.selected;
        }
        self.focus = focus;
    }

    /// Jumps to a tick. If it has not been played yet, runs the game forward until it is reached.
    fn jump(&mut self, tick: u32) {
        let end = self.probe.viewing.timeline.end();
        self.probe.seek(tick.min(end));
        self.focus = if tick > end {
            Focus::RunningToBreakpoint(Breakpoint::Tick(tick))
        } else {
            Focus::Looking
        };
    }

    fn click(&mut self, point: Position) {
        self.view.tabs.click(point);
        if let Some(at) = self.probe.viewing.camera.tile_at(point) {
            self.probe.pick(at);
        }
    }
}

fn leaving_menu() -> Menu<Choice> {
    let entries = vec![
        Entry::new(
            "Save them, and leave",
            "They will be under Replays.",
            Choice::Leave { saving: true },
        ),
        Entry::new("Lose them, and leave", "", Choice::Leave { saving: false }),
        Entry::new("Stay", "", Choice::Stay),
    ];
    Menu::new("The branches are not saved", entries)
}

impl Screen for Debugger {
    fn link(&self, cx: &Context) -> Option<Link> {
        self.probe.viewing.link("debug", cx)
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        self.view.draw(&mut self.probe, &mut self.focus, canvas, cx);
    }

    fn acts(&self) -> &'static [Act] {
        match self.focus {
            Focus::Choosing(_) | Focus::Jumping(_) => MENU_ACTS,
            Focus::Typing(..) => PROMPT_ACTS,
            _ => ACTS,
        }
    }

    fn about(&self, act: Act) -> &'static str {
        match act {
            Act::Save => "save the game with its branches",
            Act::Confirm => "choose, or pick the unit under the probe",
            Act::Cancel => "go back",
            Act::Quit => "leave",
            Act::Up => "move the probe, which shows a tile's score",
            _ => act.about(),
        }
    }

    fn takes_text(&self) -> bool {
        matches!(self.focus, Focus::Typing(..) | Focus::Jumping(_))
    }

    fn failure(&self) -> Option<String> {
        self.probe.viewing.bot_failure()
    }

    /// Saves unsaved branches, because Ctrl-C or a lost terminal exits without a prompt.
    fn save(&mut self, cx: &mut Context) {
        if self.probe.viewing.study.is_unsaved {
            self.probe.viewing.save_study(cx);
        }
    }

    fn key(&mut self, key: &Key, cx: &mut Context) -> Option<Next> {
        self.probe.remark = None;
        match &mut self.focus {
            Focus::Choosing(menu) => {
                let outcome = menu.key(key)?;
                Some(self.follow_menu(outcome, cx))
            }
            Focus::Typing(prompt, _) => prompt.key(key).then_some(Next::Stay),
            Focus::Jumping(digits) => type_number(digits, key).then_some(Next::Stay),
            _ => None,
        }
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Next {
        match &mut self.focus {
            Focus::Choosing(menu) => {
                let outcome = menu.act(act);
                return self.follow_menu(outcome, cx);
            }
            Focus::Typing(prompt, _) if act == Act::Complete => prompt.complete(),
            Focus::Typing(..) if act == Act::Confirm => self.answer(),
            Focus::Typing(..) => self.focus = Focus::Looking,
            Focus::Jumping(digits) if act == Act::Confirm && !digits.is_empty() => {
                let tick = digits.parse().unwrap_or(u32::MAX);
                self.jump(tick);
            }
            Focus::Jumping(_) => self.focus = Focus::Looking,
            Focus::Playing | Focus::RunningToBreakpoint(_)
                if matches!(act, Act::Pause | Act::Cancel) =>
            {
                self.focus = Focus::Looking
            }
            Focus::RunningToBreakpoint(_) => {
                self.focus = Focus::Looking;
                return self.look(act, cx);
            }
            Focus::Driving => match driving::act(act, &mut self.probe) {
                Some(focus) => self.focus = focus,
                None => return self.look(act, cx),
            },
            Focus::Looking | Focus::Playing => return self.look(act, cx),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        if let Focus::Choosing(menu) = &mut self.focus {
            let outcome = menu.mouse(mouse);
            return self.follow_menu(outcome, cx);
        }
        match mouse {
            Mouse::Wheel(by) => self.view.tabs.scroll_by(WHEEL_LINES * by as isize),
            Mouse::Left(point) => match self
                .view
                .bar
                .tick_under(point, &self.probe.viewing.timeline)
            {
                Some(tick) => self.probe.seek(tick),
                None => self.click(point),
            },
            Mouse::Right(point) => self.click(point),
        }
        Next::Stay
    }

    fn pace(&self) -> Option<Duration> {
        match self.focus {
            _ if self.probe.viewing.is_catching_up() => self.probe.pace(),
            Focus::Playing => Some(PLAYING_PACE),
            Focus::RunningToBreakpoint(_) => Some(Duration::ZERO),
            _ => self.probe.pace(),
        }
    }

    fn tick(&mut self, _: &mut Context) {
        let goes_on = match &self.focus {
            _ if self.probe.viewing.is_catching_up() => return self.probe.work(),
            Focus::RunningToBreakpoint(breakpoint) => {
                self.probe.hunt(breakpoint, Instant::now() + SLICE)
            }
            Focus::Playing => self.probe.step(),
            _ => return self.probe.work(),
        };
        if !goes_on {
            self.focus = Focus::Looking;
        }
    }
}
