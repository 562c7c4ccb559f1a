//! Handles the level editor's menu choices and prompt answers.

use super::autosave::Recovered;
use super::overlays::Overlay;
use super::{Choice, Focus, LevelEditor, PromptKind, details, menus};
use crate::content::map::LONGEST_ROOM_NAME;
use crate::grid::{Grid, Pos};
use crate::ui::context::Context;
use crate::ui::screen::Next;
use crate::ui::widgets::{Outcome, Prompt};
use std::path::{Path, PathBuf};

/// Room for a wall on each side and one tile between them.
const SMALLEST_SIDE: i32 = 3;

impl LevelEditor {
    pub(super) fn follow_menu(&mut self, outcome: Outcome<Choice>, cx: &mut Context) -> Next {
        match outcome {
            Outcome::Chosen(Choice::Dial(dial)) => self.turn(dial, 1, cx),
            Outcome::Nudged(Choice::Dial(dial), by) => self.turn(dial, by, cx),
            Outcome::Chosen(choice) => {
                self.focus = Focus::Drawing;
                let next = self.choose(choice, cx);
                return cx.report(next).unwrap_or(Next::Stay);
            }
            Outcome::Cancelled => self.focus = Focus::Drawing,
            Outcome::Open | Outcome::Nudged(..) => {}
        }
        Next::Stay
    }

    /// Adjusts a setting, then rebuilds its menu to show the new value, keeping the same entry selected.
    fn turn(&mut self, dial: details::Dial, by: i32, cx: &Context) {
        dial.turn(by, self.cursor, &mut self.sheet, &cx.content.book.rules);
        self.sheet.catch_up();
        let again = if dial.is_of_the_map() {
            Some(details::of_map(&self.sheet))
        } else {
            details::of_tile(&self.sheet, self.cursor)
        };
        self.focus = match (again, &self.focus) {
            (Some(mut menu), Focus::Choosing(before)) => {
                menu.selected = before.selected.min(usize::from(menu.len()) - 1);
                Focus::Choosing(menu)
            }
            _ => Focus::Drawing,
        };
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Result<Next, String> {
        let cursor = self.cursor;
        match choice {
            Choice::Brush(index) => self.brush = index,
            Choice::Overlay(overlay) => self.show(overlay),
            Choice::GoTo(at) => self.cursor = at.unwrap_or(cursor),
            Choice::Pick(picking) => self.focus = Focus::Picking(picking),
            Choice::Ask(asking) => self.ask(asking),
            Choice::KeepPost => self
                .sheet
                .change(|draft| draft.set_patrol(cursor, Some(&[]))),
            Choice::WalkRoom => self.sheet.change(|draft| draft.set_patrol(cursor, None)),
            Choice::RemoveRoom(index) => self.sheet.change(|draft| draft.remove_room(index)),
            Choice::Launch(launch) => return launch.open(&self.sheet, cursor, cx),
            Choice::Open(incident) => {
                if let Some(trial) = &self.trial {
                    return Ok(Next::push(trial.open(incident)?));
                }
            }
            Choice::SaveAndLeave => return self.save_map(true, cx),
            Choice::Write { path, then_leave } => return self.write(&path, then_leave, cx),
            Choice::Abandon => {
                self.file.abandon(self.sheet.draft());
                return Ok(Next::Pop);
            }
            Choice::Recover(recovered) => {
                let Recovered {
                    draft,
                    slot,
                    file_is_newer,
                } = *recovered;
                self.file.changed_elsewhere = file_is_newer;
                self.autosave.adopt(slot);
                self.sheet.change(|saved| *saved = draft);
            }
            Choice::Discard(slot) => slot.clear().map_err(|error| error.to_string())?,
            Choice::Dial(_) | Choice::Stay => {}
        }
        Ok(Next::Stay)
    }

    fn ask(&mut self, asking: PromptKind) {
        self.focus = Focus::Typing(
            menus::prompt(asking, &self.sheet, self.file.path.as_deref()),
            asking,
        );
    }

    /// Handles a prompt's answer. If it is invalid, the prompt stays open and shows the error.
    pub(super) fn answer(&mut self, cx: &mut Context) -> Next {
        let Focus::Typing(mut prompt, asking) = std::mem::replace(&mut self.focus, Focus::Drawing)
        else {
            return Next::Stay;
        };
        self.take_answer(asking, &prompt, cx)
            .unwrap_or_else(|cause| {
                prompt.error = Some(cause);
                self.focus = Focus::Typing(prompt, asking);
                Next::Stay
            })
    }

    fn take_answer(
        &mut self,
        asking: PromptKind,
        prompt: &Prompt,
        cx: &mut Context,
    ) -> Result<Next, String> {
        let text = prompt.text();
        let written = (!text.is_empty()).then(|| text.into());
        match asking {
            PromptKind::Name => self.sheet.change(|draft| draft.set("name", written)),
            PromptKind::About => self.sheet.change(|draft| draft.set("about", written)),
            PromptKind::Size => {
                let size = size(text)?;
                self.sheet.change(|draft| draft.resize(size));
            }
            PromptKind::RoomName(index) => {
                let name = room_name(text)?;
                self.sheet
                    .change(|draft| draft.set_for_room(index, "name", name.into()));
            }
            PromptKind::NewRoom { walls } => self.make_room(room_name(text)?, walls)?,
            PromptKind::Path { .. } if text.is_empty() => {
                return Err("Type the name of a file.".into());
            }
            PromptKind::Path { then_leave } => return self.save_as(prompt.path(), then_leave, cx),
        }
        Ok(Next::Stay)
    }

    fn make_room(&mut self, name: &str, walls: bool) -> Result<(), String> {
        let (low, high) = self.corners();
        let rim = if walls {
            Pos::new(1, 1)
        } else {
            Pos::default()
        };
        let (from, to) = (low + rim, high - rim);
        if from.x > to.x || from.y > to.y {
            return Err("With walls, a room needs a box of 3 by 3 at least.".into());
        }
        let tiles = if walls { self.selection() } else { Vec::new() };
        self.sheet.change(|draft| {
            for at in tiles {
                if at.clamped(from, to) != at {
                    draft.paint(at, '#', false);
                } else if "# ".contains(draft.glyph(at)) {
                    draft.paint(at, '.', false);
                }
            }
            draft.add_room(name, from, to);
        });
        self.corner = None;
        if !walls {
            self.show(Overlay::Rooms);
        }
        Ok(())
    }

    pub(super) fn save_map(&mut self, then_leave: bool, cx: &mut Context) -> Result<Next, String> {
        match self.file.path.clone() {
            Some(path) => self.save_as(path, then_leave, cx),
            None => {
                self.ask(PromptKind::Path { then_leave });
                Ok(Next::Stay)
            }
        }
    }

    fn save_as(
        &mut self,
        path: PathBuf,
        then_leave: bool,
        cx: &mut Context,
    ) -> Result<Next, String> {
        match self.file.objection(&path) {
            Some(objection) => {
                self.focus = Focus::Choosing(menus::replacing(objection, path, then_leave));
                Ok(Next::Stay)
            }
            None => self.write(&path, then_leave, cx),
        }
    }

    fn write(&mut self, path: &Path, then_leave: bool, cx: &mut Context) -> Result<Next, String> {
        self.file
            .write(self.sheet.draft(), path)
            .map_err(|error| error.to_string())?;
        self.update_autosave(cx);
        let unfinished = if self.sheet.playable().is_ok() {
            ""
        } else {
            " It cannot be played yet."
        };
        cx.notice = Some(format!("Saved as {}.{unfinished}", path.display()));
        Ok(if then_leave { Next::Pop } else { Next::Stay })
    }
}

fn room_name(text: &str) -> Result<&str, String> {
    if (1..=LONGEST_ROOM_NAME).contains(&text.chars().count()) {
        Ok(text)
    } else {
        Err(format!(
            "A room's name has from 1 to {LONGEST_ROOM_NAME} letters."
        ))
    }
}

fn size(text: &str) -> Result<Pos, String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|it| (SMALLEST_SIDE..=Grid::MAX_SIDE).contains(it))
    };
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Some(width) = side(width)
        && let Some(height) = side(height)
    {
        return Grid::size_error(width as usize, height as usize)
            .map_or(Ok(Pos::new(width, height)), |cause| {
                Err(format!("Too large: {cause}."))
            });
    }
    Err(format!(
        "Type a width and a height from {SMALLEST_SIDE} to {}, such as 40x20.",
        Grid::MAX_SIDE
    ))
}
