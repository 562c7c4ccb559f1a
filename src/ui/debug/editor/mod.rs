//! The decision editor: shows one side's roles, routines and tactics as editable rows beside the map.
//!
//! Each change is loaded into a copy of the current tick, so the map and the values preview its effect. The real game
//! changes only when the user continues playing with the edits, which starts a branch.

mod changes;
mod draft;
mod saving;
mod view;

use super::overlay::{self, Overlay};
use super::probe::Probe;
use super::{Debugger, Focus as DebuggerFocus};
use crate::content::edits::words::NewNode;
use crate::content::edits::{Item, NumberKey, Way};
use crate::game::input::Input;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keys::{Act, Key};
use crate::ui::screen::{Mouse, Next, Screen};
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, MENU_ACTS, Menu, Outcome, PROMPT_ACTS, Prompt};
use draft::ScriptDraft;
use saving::ModFile;
use std::time::Duration;

const PAGE_ROWS: isize = 10;
/// Holding Shift multiplies the change in a number by this much.
const FAR: i32 = 10;

const ACTS: &[Act] = {
    use Act::*;
    &[
        Confirm, Add, Switch, Delete, MoveIn, MoveOut, Undo, Redo, Next, PlayOn, Save, Overlay,
        PageUp, PageDown, Cancel, Help, Quit, Up, Down, Left, Right, FarUp, FarDown, FarLeft,
        FarRight,
    ]
};

/// What an entry of one of the editor's menus does.
#[derive(Clone)]
enum Choice {
    Script(usize),
    Node(NewNode),
    Weight(NumberKey),
    Overlay(Overlay),
    PlayOn,
    Discard,
    Stay,
}

/// What the open text prompt is asking for.
#[derive(Clone, Copy)]
enum PromptKind {
    /// A new value for the selected row: its reason text, number or expression.
    Value,
    /// An additional part for the selected condition or score.
    Part,
    Folder,
}

enum Focus {
    Rows,
    Choosing(Menu<Choice>),
    Typing(Prompt, PromptKind),
}

/// The decision editor's screen. It holds the debugger, which shows the preview copy of the game.
pub(super) struct Editor {
    debugger: Debugger,
    draft: ScriptDraft,
    focus: Focus,
    /// The screen area and scroll position of the row list.
    list: view::ListPlace,
}

pub(super) use saving::LastSave;

impl Editor {
    pub fn draft_for(probe: &mut Probe) -> Result<ScriptDraft, String> {
        ScriptDraft::begin(probe)
    }

    pub fn new(mut debugger: Debugger, draft: ScriptDraft) -> Self {
        debugger.probe.viewing.cursor = None;
        debugger.focus = DebuggerFocus::Looking;
        let forked_at = debugger.probe.viewing.study.branches.forked_at();
        if debugger.probe.game().tick() < forked_at {
            let warning = format!(
                "This branch was changed on tick {forked_at}, which is yet to come. Those changes are not here."
            );
            debugger.probe.remark = Some(Ink::Warn.of(warning));
        }
        Self {
            debugger,
            draft,
            focus: Focus::Rows,
            list: view::ListPlace::default(),
        }
    }

    /// Restores the real timeline, and applies the edits to it if `keeping` is set.
    fn close(&mut self, keeping: bool) {
        let probe = &mut self.debugger.probe;
        probe.show(self.draft.untouched().clone());
        if keeping && self.draft.is_changed() {
            probe.give(Input::Scripts(self.draft.edits().sources()), "edited");
            probe.remark =
                Some(Ink::Good.of("The edits are in this branch. Step on, or press B to compare."));
        }
    }

    fn leave(&mut self, keeping: bool) -> Next {
        self.close(keeping);
        let stand_in = Debugger::new(self.debugger.probe.viewing.clone());
        Next::replace(std::mem::replace(&mut self.debugger, stand_in))
    }

    fn on_rows(&mut self, act: Act, cx: &mut Context) -> Next {
        let probe = &mut self.debugger.probe;
        let draft = &mut self.draft;
        let mut done = Ok(());
        match act {
            Act::Cancel | Act::Quit if draft.is_changed() => {
                self.focus = Focus::Choosing(leaving_menu())
            }
            Act::Cancel | Act::Quit => return self.leave(false),
            Act::PlayOn => return self.leave(true),
            Act::Up => draft.select_by(-1),
            Act::Down => draft.select_by(1),
            Act::PageUp => draft.select_by(-PAGE_ROWS),
            Act::PageDown => draft.select_by(PAGE_ROWS),
            Act::Left | Act::Right | Act::FarLeft | Act::FarRight => {
                done = changes::nudge(draft, act.offset(FAR).x, probe)
            }
            Act::FarUp => done = changes::move_node(draft, Way::Up, probe),
            Act::FarDown => done = changes::move_node(draft, Way::Down, probe),
            Act::MoveIn => done = changes::move_node(draft, Way::In, probe),
            Act::MoveOut => done = changes::move_node(draft, Way::Out, probe),
            Act::Switch => done = changes::switch(draft, probe),
            Act::Delete => done = changes::remove(draft, probe),
            Act::Undo => done = draft.undo(probe),
            Act::Redo => done = draft.redo(probe),
            Act::Confirm => match changes::open(draft) {
                Ok(focus) => self.focus = focus,
                Err(why_not) => done = Err(why_not),
            },
            Act::Add => self.focus = changes::offer(draft, probe),
            Act::Next => self.focus = Focus::Choosing(view::scripts_menu(draft, &probe.insight())),
            Act::Overlay => {
                self.focus =
                    Focus::Choosing(overlay::menu(self.debugger.view.overlay, Choice::Overlay))
            }
            Act::Save if draft.edits().lua().is_empty() => {
                done = Err("Nothing has been changed yet.".into())
            }
            Act::Save => {
                self.focus = Focus::Typing(
                    saving::prompt(&self.debugger.last_save, draft.edits().side(), cx),
                    PromptKind::Folder,
                )
            }
            _ => {}
        }
        self.tell(done);
        Next::Stay
    }

    fn tell(&mut self, done: Result<(), String>) {
        self.debugger.probe.remark = done.err().map(|why_not| Ink::Warn.of(why_not));
        // When a weight is selected, show the influence overlay so that the effect of changing it is visible.
        let is_on_a_weight = matches!(self.draft.selected(), Item::Number(NumberKey::Weight(..)));
        if is_on_a_weight && self.debugger.view.overlay == Overlay::default() {
            self.debugger.view.overlay = Overlay::Influence(None);
        }
    }

    fn follow_menu(&mut self, outcome: Outcome<Choice>) -> Next {
        let choice = match outcome {
            Outcome::Chosen(choice) => choice,
            Outcome::Cancelled => Choice::Stay,
            Outcome::Open | Outcome::Nudged(..) => return Next::Stay,
        };
        self.focus = Focus::Rows;
        let probe = &mut self.debugger.probe;
        let mut done = Ok(());
        match choice {
            Choice::Script(index) => self.draft.open_script(index, &probe.insight()),
            Choice::Node(node) => done = changes::add_node(&mut self.draft, node, probe),
            Choice::Weight(key) => self.draft.select(Item::Number(key)),
            Choice::Overlay(overlay) => self.debugger.view.overlay = overlay,
            Choice::PlayOn => return self.leave(true),
            Choice::Discard => return self.leave(false),
            Choice::Stay => {}
        }
        self.tell(done);
        Next::Stay
    }

    fn answer(&mut self, cx: &mut Context) {
        let Focus::Typing(prompt, asking) = &mut self.focus else {
            return;
        };
        let probe = &mut self.debugger.probe;
        let done = match asking {
            PromptKind::Value => changes::set_value(&mut self.draft, prompt.text(), probe),
            PromptKind::Part => changes::add_part(&mut self.draft, prompt.text(), probe),
            PromptKind::Folder => ModFile::save(
                self.draft.edits(),
                &prompt.path(),
                &mut self.debugger.last_save,
                probe.game(),
                cx,
            ),
        };
        match done {
            Ok(()) => self.focus = Focus::Rows,
            Err(cause) => prompt.error = Some(cause),
        }
    }
}

fn leaving_menu() -> Menu<Choice> {
    let entries = vec![
        Entry::new(
            "Keep them, on a branch",
            "The game as it was is kept too.",
            Choice::PlayOn,
        ),
        Entry::new("Throw them away", "", Choice::Discard),
        Entry::new("Go on editing", "", Choice::Stay),
    ];
    Menu::new("There are edits", entries)
}

impl Screen for Editor {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        view::draw(self, canvas, cx);
    }

    fn acts(&self) -> &'static [Act] {
        match self.focus {
            Focus::Rows => ACTS,
            Focus::Choosing(_) => MENU_ACTS,
            Focus::Typing(..) => PROMPT_ACTS,
        }
    }

    fn takes_text(&self) -> bool {
        matches!(self.focus, Focus::Typing(..))
    }

    fn guide(&self) -> &'static [&'static str] {
        &[
            "The rows are one role, routine or tactic. Changes are for this unit's side only, and are tried at once on \
             this tick: the top line of the map says what he would now do.",
            "▸ running   ✓ done, or true   ✗ failed, or false   · not reached   - switched off",
        ]
    }

    fn about(&self, act: Act) -> &'static str {
        match (act, &self.focus) {
            (Act::Confirm, Focus::Rows) => "type a condition, a number or a reason anew",
            (Act::Confirm, _) => "choose",
            (Act::Add, _) => "add a node here, or a part to a condition, or a weight",
            (Act::Delete, _) => "delete the node or the part",
            (Act::Next, _) => "choose another role, routine or tactic",
            (Act::PlayOn, _) => "play on from this tick, on a new branch",
            (Act::Save, _) => "save the changes as Lua, in a mod folder",
            (Act::Cancel | Act::Quit, _) => "go back",
            (Act::Left, Focus::Rows) => "lower the row's first number",
            (Act::Right, Focus::Rows) => "raise it",
            (Act::FarLeft, _) => "lower it ten times as much",
            (Act::FarRight, _) => "raise it ten times as much",
            (Act::FarUp, _) => "move a node up, so that it is tried sooner",
            (Act::FarDown, _) => "move a node down",
            _ => act.about(),
        }
    }

    fn key(&mut self, key: &Key, _: &mut Context) -> Option<Next> {
        match &mut self.focus {
            Focus::Rows => None,
            Focus::Choosing(menu) => {
                if matches!(menu.current(), Some(Choice::Node(_) | Choice::Weight(_)))
                    && menu.jump_to(key)
                {
                    return Some(Next::Stay);
                }
                let outcome = menu.key(key)?;
                Some(self.follow_menu(outcome))
            }
            Focus::Typing(prompt, _) => prompt.key(key).then_some(Next::Stay),
        }
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Next {
        match &mut self.focus {
            Focus::Rows => return self.on_rows(act, cx),
            Focus::Choosing(menu) => {
                let outcome = menu.act(act);
                return self.follow_menu(outcome);
            }
            Focus::Typing(prompt, _) if act == Act::Complete => prompt.complete(),
            Focus::Typing(..) if act == Act::Confirm => self.answer(cx),
            Focus::Typing(..) => self.focus = Focus::Rows,
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, _: &mut Context) -> Next {
        match (&mut self.focus, mouse) {
            (Focus::Choosing(menu), _) => {
                let outcome = menu.mouse(mouse);
                return self.follow_menu(outcome);
            }
            (Focus::Rows, Mouse::Wheel(by)) => self.draft.select_by(by as isize),
            (Focus::Rows, Mouse::Left(point)) => {
                if let Some(index) = self.list.row_at(point) {
                    self.draft.select_row(index);
                }
            }
            _ => {}
        }
        self.tell(Ok(()));
        Next::Stay
    }

    fn pace(&self) -> Option<Duration> {
        self.debugger.probe.pace()
    }

    fn tick(&mut self, _: &mut Context) {
        self.debugger.probe.work();
    }

    /// Saves the edits as a branch, because Ctrl-C or a lost terminal exits without a prompt. Ctrl-Z also calls this,
    /// so it must leave the screen's state unchanged.
    fn save(&mut self, cx: &mut Context) {
        let mut viewing = self.debugger.probe.viewing.clone();
        viewing.timeline = self.draft.untouched().clone();
        if self.draft.is_changed() {
            viewing.give(Input::Scripts(self.draft.edits().sources()), "edited");
        }
        if viewing.study.is_unsaved {
            viewing.save_study(cx);
            self.debugger.probe.viewing.study.slot = viewing.study.slot;
        }
    }
}
