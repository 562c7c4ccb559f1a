//! The level editor: paints a map, shows what its guards can see, and playtests it with the AI.

mod answers;
mod autosave;
mod brushes;
mod commands;
mod details;
mod file;
mod job;
mod launch;
mod menus;
mod mouse;
mod overlays;
mod picking;
mod sheet;
mod trial;
mod view;

use super::board::Camera;
use super::canvas::Canvas;
use super::keys::{Act, Key};
use crate::arena::trial::Incident;
use crate::content::map::draft::Draft;
use crate::grid::Pos;
use crate::storage::slot::Slot;
use crate::ui::context::Context;
use crate::ui::screen::{Mouse, Next, Screen};
use crate::ui::widgets::{MENU_ACTS, Menu, PROMPT_ACTS, Prompt};
use autosave::{Autosave, Recovered};
use brushes::Brush;
use file::MapFile;
use overlays::Overlay;
use picking::Picking;
use ratatui::layout::Position;
use sheet::Sheet;
use std::path::PathBuf;
use std::time::Duration;
use trial::Trial;

const ACTS: &[Act] = {
    use Act::*;
    &[
        Paint,
        Brush,
        Next,
        Previous,
        Sample,
        Delete,
        Corner,
        Room,
        Confirm,
        Patrol,
        MapSettings,
        Undo,
        Redo,
        Overlay,
        StepOn,
        StepBack,
        Check,
        PlayOn,
        Trial,
        MarkOn,
        Save,
        Zoom,
        Cancel,
        Help,
        Quit,
        Up,
        Down,
        Left,
        Right,
        FarUp,
        FarDown,
        FarLeft,
        FarRight,
    ]
};
const PICKING_ACTS: &[Act] = {
    use Act::*;
    &[
        Paint, Faster, Slower, Delete, Undo, Confirm, Cancel, Help, Up, Down, Left, Right, FarUp,
        FarDown, FarLeft, FarRight,
    ]
};

/// What an entry of one of the menus does.
#[derive(Clone)]
enum Choice {
    Brush(usize),
    Overlay(Overlay),
    GoTo(Option<Pos>),
    Dial(details::Dial),
    Pick(Picking),
    Ask(PromptKind),
    KeepPost,
    WalkRoom,
    RemoveRoom(usize),
    Launch(launch::Launch),
    Open(Incident),
    Write { path: PathBuf, then_leave: bool },
    SaveAndLeave,
    Abandon,
    Recover(Box<Recovered>),
    Discard(Slot),
    Stay,
}

/// What the open text prompt is asking for.
#[derive(Clone, Copy)]
enum PromptKind {
    Name,
    About,
    Size,
    NewRoom { walls: bool },
    RoomName(usize),
    Path { then_leave: bool },
}

/// The current input mode.
enum Focus {
    Drawing,
    Picking(Picking),
    Choosing(Menu<Choice>),
    Typing(Prompt, PromptKind),
}

/// The level editor's screen.
pub(super) struct LevelEditor {
    sheet: Sheet,
    file: MapFile,
    autosave: Autosave,
    focus: Focus,
    camera: Camera,
    cursor: Pos,
    /// The corner of the selection box opposite the cursor, while a box is being selected.
    corner: Option<Pos>,
    brushes: Vec<Brush>,
    brush: usize,
    stroke: Option<mouse::Stroke>,
    overlay: Overlay,
    /// The tick of the patrol preview that is shown.
    tick: usize,
    trial: Option<Trial>,
    /// The status message from the last key.
    remark: Option<String>,
}

impl LevelEditor {
    pub fn new(draft: Draft, cx: &Context) -> Self {
        let size = draft.size();
        let remark = draft.lost.as_ref().map(|it| it.cause().to_string());
        Self {
            file: MapFile::of(&draft),
            autosave: Autosave::default(),
            focus: Autosave::find(&draft, &cx.store)
                .map_or(Focus::Drawing, |it| Focus::Choosing(menus::recovering(it))),
            sheet: Sheet::new(draft, cx.content.clone(), cx.setup.clone()),
            camera: Camera::default(),
            cursor: Pos::new(size.x / 2, size.y / 2),
            corner: None,
            brushes: brushes::all(&cx.content.book.rules),
            brush: 0,
            stroke: None,
            overlay: Overlay::Cones,
            tick: 0,
            trial: None,
            remark,
        }
    }

    /// Returns the top left and bottom right of the selection box. With no box, both are the cursor.
    fn corners(&self) -> (Pos, Pos) {
        let (one, other) = (self.corner.unwrap_or(self.cursor), self.cursor);
        (
            Pos::new(one.x.min(other.x), one.y.min(other.y)),
            Pos::new(one.x.max(other.x), one.y.max(other.y)),
        )
    }

    fn selection(&self) -> Vec<Pos> {
        let (low, high) = self.corners();
        (low.y..=high.y)
            .flat_map(|y| (low.x..=high.x).map(move |x| Pos::new(x, y)))
            .collect()
    }

    fn move_cursor(&mut self, to: Pos) {
        self.cursor = self.sheet.map().grid.clamp(to);
    }

    /// Updates the autosave, or removes it if the map's own file is up to date.
    fn update_autosave(&mut self, cx: &mut Context) {
        if self.file.has_unsaved_changes(self.sheet.draft()) {
            self.autosave
                .write(self.sheet.draft(), self.file.path.as_deref(), &mut cx.store);
        } else {
            self.autosave.clear(&mut cx.store);
        }
    }

    fn show(&mut self, overlay: Overlay) {
        self.overlay = overlay;
        if overlay == Overlay::Coverage {
            self.sheet.ask_for_rounds();
        }
        self.tick = 0;
    }
}

impl Screen for LevelEditor {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        view::draw(self, canvas, cx);
    }

    fn acts(&self) -> &'static [Act] {
        match self.focus {
            Focus::Drawing => ACTS,
            Focus::Picking(_) => PICKING_ACTS,
            Focus::Choosing(_) => MENU_ACTS,
            Focus::Typing(..) => PROMPT_ACTS,
        }
    }

    fn takes_text(&self) -> bool {
        matches!(self.focus, Focus::Typing(..))
    }

    fn guide(&self) -> &'static [&'static str] {
        &[
            "The number keys choose the commonest brushes. The left button paints, and can be dragged; the right one \
           opens a tile's details, and the wheel changes brush.",
        ]
    }

    fn about(&self, act: Act) -> &'static str {
        match (act, &self.focus) {
            (Act::Paint, Focus::Picking(_)) => "choose this tile",
            (Act::Delete, Focus::Picking(_)) => "remove the point under the cursor, or the last",
            (Act::Confirm, Focus::Drawing) => {
                "details of the unit, switch or room here; on a hot tile, its games"
            }
            (Act::Confirm, _) => "choose, or finish",
            (Act::Delete, _) => "clear back to floor",
            (Act::Faster, _) => "wait a tick longer at the point under the cursor, or the last",
            (Act::Slower, _) => "wait a tick less",
            (Act::Next, _) => "the next brush",
            (Act::Overlay, _) => "show cones, coverage, rooms or a heat map",
            (Act::StepOn, _) => "step the guards' rounds on",
            (Act::PlayOn, _) => "play, watch or debug it, from here or from the start",
            (Act::MarkOn, _) => "go to the next hot tile",
            (Act::Cancel, _) => "go back, or stop a trial",
            (Act::Quit, _) => "leave",
            (Act::FarUp, _) => "move far up",
            (Act::FarDown, _) => "move far down",
            (Act::FarLeft, _) => "move far left",
            (Act::FarRight, _) => "move far right",
            _ => act.about(),
        }
    }

    fn key(&mut self, key: &Key, cx: &mut Context) -> Option<Next> {
        self.remark = None;
        self.stroke = None;
        match &mut self.focus {
            Focus::Choosing(menu) => {
                if matches!(menu.current(), Some(Choice::Brush(_))) && menu.jump_to(key) {
                    return Some(Next::Stay);
                }
                let outcome = menu.key(key)?;
                Some(self.follow_menu(outcome, cx))
            }
            Focus::Typing(prompt, _) => prompt.key(key).then_some(Next::Stay),
            Focus::Drawing => {
                self.brush = (key.digit()? + view::QUICK_BRUSHES - 1) % view::QUICK_BRUSHES;
                Some(Next::Stay)
            }
            Focus::Picking(_) => None,
        }
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Next {
        let picks_a_tile = act == Act::Paint && matches!(self.focus, Focus::Picking(_));
        if picks_a_tile
            || matches!(
                act,
                Act::Confirm | Act::Patrol | Act::MapSettings | Act::PlayOn | Act::Trial
            )
        {
            self.sheet.catch_up();
        }
        let done = match &mut self.focus {
            Focus::Drawing => self.on_the_map(act, cx),
            &mut Focus::Picking(picking) => self.while_picking(picking, act),
            Focus::Choosing(menu) => {
                let outcome = menu.act(act);
                Ok(self.follow_menu(outcome, cx))
            }
            Focus::Typing(..) if act == Act::Confirm => Ok(self.answer(cx)),
            Focus::Typing(..) if act == Act::Complete => Ok(Next::Stay),
            Focus::Typing(..) => {
                self.focus = Focus::Drawing;
                Ok(Next::Stay)
            }
        };
        // The map may have shrunk.
        self.move_cursor(self.cursor);
        self.corner = self.corner.map(|at| self.sheet.map().grid.clamp(at));
        done.unwrap_or_else(|why_not| {
            self.remark = Some(why_not);
            Next::Stay
        })
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        self.remark = None;
        self.stroke = None;
        match (&mut self.focus, mouse) {
            (Focus::Choosing(menu), _) => {
                let outcome = menu.mouse(mouse);
                self.follow_menu(outcome, cx)
            }
            (Focus::Typing(..), _) => Next::Stay,
            (_, Mouse::Left(point)) => self.click(point, cx),
            (_, Mouse::Right(point)) => {
                self.cursor = self.tile_at(point).unwrap_or(self.cursor);
                self.act(Act::Confirm, cx)
            }
            (_, Mouse::Wheel(by)) => self.act(if by < 0 { Act::Previous } else { Act::Next }, cx),
        }
    }

    fn drag(&mut self, point: Position, _: &mut Context) {
        self.continue_stroke(point);
    }

    fn pace(&self) -> Option<Duration> {
        match &self.trial {
            Some(trial) if trial.is_running() => Some(Duration::ZERO),
            _ => self.sheet.pace(),
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.overlay == Overlay::Coverage || self.tick > 0 {
            self.sheet.ask_for_rounds();
        }
        // Queue only one write at a time. The next one will pick up the latest draft.
        if !cx.store.is_busy() && self.sheet.take_change() {
            self.update_autosave(cx);
        }
        self.sheet.work();
        if let Some(trial) = &mut self.trial {
            trial.collect();
        }
    }

    fn save(&mut self, cx: &mut Context) {
        self.update_autosave(cx);
        if let Some(path) = self.autosave.path() {
            cx.notice = Some(format!(
                "The map was not saved. Open it again to go on, or use the copy in {}",
                path.display()
            ));
        }
    }
}
