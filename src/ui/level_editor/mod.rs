//! The level editor: paints a map, shows what its guards cover, and lets the AI try it.

mod answers;
mod brushes;
mod details;
mod file;
mod launch;
mod menus;
mod overlays;
mod picking;
mod sheet;
mod trial;
mod view;

use super::app::{Context, Mouse, Next, Screen};
use super::board::Camera;
use super::canvas::Canvas;
use super::keys::{Act, Key};
use super::widgets::{MENU_ACTS, Menu, PROMPT_ACTS, Prompt, cycled};
use crate::content::map::draft::Draft;
use crate::game::trial::{Happening, Incident};
use crate::grid::Pos;
use crate::protocol::{Mode, Side};
use brushes::Brush;
use file::MapFile;
use overlays::Overlay;
use picking::Picking;
use ratatui::layout::Position;
use sheet::{ROUND_TICKS, Sheet};
use std::path::PathBuf;
use std::time::Duration;
use trial::Trial;

/// How many tiles the cursor moves with Shift.
const FAR: i32 = 5;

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
    Ask(Asking),
    KeepPost,
    WalkRoom,
    RemoveRoom(usize),
    Launch(launch::Launch),
    Open(Incident),
    Write { path: PathBuf, then_leave: bool },
    SaveAndLeave,
    Abandon,
    Stay,
}

/// What is being typed.
#[derive(Clone, Copy)]
enum Asking {
    Name,
    About,
    Size,
    NewRoom { walls: bool },
    RoomName(usize),
    Path { then_leave: bool },
}

/// What the keys are doing just now.
enum Focus {
    Drawing,
    Picking(Picking),
    Choosing(Menu<Choice>),
    Typing(Prompt, Asking),
}

/// The screen.
pub(super) struct LevelEditor {
    sheet: Sheet,
    file: MapFile,
    focus: Focus,
    camera: Camera,
    cursor: Pos,
    /// The other corner of a box, while one is being drawn.
    corner: Option<Pos>,
    brushes: Vec<Brush>,
    brush: usize,
    /// Whether the left button went down on the map to paint, and has changed anything since.
    stroke: Option<bool>,
    overlay: Overlay,
    /// The tick of the guards' rounds that is shown.
    tick: usize,
    trial: Option<Trial>,
    /// What came of the last key.
    remark: Option<String>,
}

impl LevelEditor {
    pub fn new(draft: Draft, cx: &Context) -> Self {
        let size = draft.size();
        Self {
            file: MapFile::of(&draft),
            sheet: Sheet::new(draft, cx.content.clone(), cx.setup.clone()),
            focus: Focus::Drawing,
            camera: Camera::default(),
            cursor: Pos::new(size.x / 2, size.y / 2),
            corner: None,
            brushes: brushes::all(&cx.content.book.rules),
            brush: 0,
            stroke: None,
            overlay: Overlay::Cones,
            tick: 0,
            trial: None,
            remark: None,
        }
    }

    /// The top left and the bottom right of the box, or else the cursor.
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

    fn show(&mut self, overlay: Overlay) {
        self.overlay = overlay;
        self.tick = 0;
    }

    fn paint(&mut self) {
        let brush = self.brushes[self.brush].clone();
        let tiles = self.selection();
        self.corner = None;
        self.sheet.change(|draft| {
            for at in tiles {
                draft.paint(at, brush.glyph, brush.is_a_unit);
            }
        });
    }

    fn clear(&mut self) {
        let floor = self.sheet.floor_for(self.cursor);
        let tiles = self.selection();
        self.corner = None;
        self.sheet.change(|draft| {
            for at in tiles {
                if !".,".contains(draft.glyph(at)) {
                    draft.paint(at, floor, false);
                }
            }
        });
    }

    fn sample(&mut self) {
        let glyph = self.sheet.draft().glyph(self.cursor);
        self.brush = self
            .brushes
            .iter()
            .position(|it| it.glyph == glyph)
            .unwrap_or(0);
    }

    /// The games of a hot tile, or else the settings of what is on it.
    fn open_details(&mut self) -> Result<(), String> {
        let games = match (self.overlay, &self.trial) {
            (Overlay::Heat(what), Some(trial)) => menus::incidents(trial, what, self.cursor),
            _ => None,
        };
        let menu = games.or_else(|| details::of_tile(&self.sheet, self.cursor));
        self.focus = Focus::Choosing(menu.ok_or("Only a unit, a switch or a room has details.")?);
        Ok(())
    }

    fn begin_trial(&mut self, cx: &Context) -> Result<(), String> {
        let map = self.sheet.playable()?;
        let what = if map.mode == Mode::Mission {
            Happening::Detection
        } else {
            Happening::Fall(Side::Blue)
        };
        self.trial = Some(Trial::begin(map, &cx.content, &cx.setup)?);
        self.show(Overlay::Heat(what));
        Ok(())
    }

    fn go_to_a_hot_tile(&mut self) -> Result<(), String> {
        let (Overlay::Heat(what), Some(trial)) = (self.overlay, &self.trial) else {
            return Err("No heat map is shown. A trial makes them.".into());
        };
        let tiles: Vec<Pos> = trial.heat(what).into_iter().map(|(at, _)| at).collect();
        self.move_cursor(cycled(&tiles, Some(&self.cursor), 1).ok_or("It happened nowhere.")?);
        Ok(())
    }

    fn step_rounds(&mut self, by: isize) -> Result<(), String> {
        self.sheet.playable()?;
        if self.sheet.map().mode != Mode::Mission {
            return Err("Only a mission's guards walk rounds.".into());
        }
        self.overlay = Overlay::Cones;
        self.tick = self.tick.saturating_add_signed(by).min(ROUND_TICKS);
        Ok(())
    }

    fn on_the_map(&mut self, act: Act, cx: &mut Context) -> Result<Next, String> {
        let count = self.brushes.len();
        // Guards are changed where they start, so that is where they are shown.
        if !matches!(act, Act::StepOn | Act::StepBack | Act::Zoom) && act.heading().is_none() {
            self.tick = 0;
        }
        match act {
            Act::Cancel if self.corner.is_some() => self.corner = None,
            Act::Cancel if self.trial.as_ref().is_some_and(Trial::is_running) => {
                self.trial.iter_mut().for_each(Trial::stop)
            }
            Act::Cancel | Act::Quit if self.file.is_behind(self.sheet.draft()) => {
                self.focus = Focus::Choosing(menus::leaving())
            }
            Act::Cancel | Act::Quit => return Ok(Next::Pop),
            Act::Paint => self.paint(),
            Act::Delete => self.clear(),
            Act::Brush => self.focus = Focus::Choosing(menus::brushes(&self.brushes, self.brush)),
            Act::Next => self.brush = (self.brush + 1) % count,
            Act::Previous => self.brush = (self.brush + count - 1) % count,
            Act::Sample => self.sample(),
            Act::Corner => self.corner = self.corner.xor(Some(self.cursor)),
            Act::Room if self.corner.is_none() => {
                return Err(format!(
                    "Draw its box first: {} at one corner.",
                    cx.key(Act::Corner)
                ));
            }
            Act::Room => self.focus = Focus::Choosing(menus::room()),
            Act::Confirm => self.open_details()?,
            Act::Patrol => match self.sheet.unit_at(self.cursor) {
                Some(unit) if unit.side == Side::Red => {
                    self.focus = Focus::Picking(Picking::Patrol(unit.at))
                }
                _ => return Err("Put the cursor on a guard first.".into()),
            },
            Act::MapSettings => self.focus = Focus::Choosing(details::of_map(&self.sheet)),
            Act::Undo if !self.sheet.undo() => return Err("There is nothing to undo.".into()),
            Act::Redo if !self.sheet.redo() => return Err("There is nothing to redo.".into()),
            Act::Overlay => {
                self.focus = Focus::Choosing(menus::overlays(self.overlay, self.trial.is_some()))
            }
            Act::StepOn => self.step_rounds(1)?,
            Act::StepBack => self.step_rounds(-1)?,
            Act::Check => match self.sheet.findings() {
                Some(findings) if !findings.is_empty() => {
                    self.focus = Focus::Choosing(menus::findings(findings))
                }
                _ => {}
            },
            Act::PlayOn => {
                self.sheet.playable()?;
                self.focus = Focus::Choosing(launch::menu(&self.sheet, self.cursor));
            }
            Act::Trial => self.begin_trial(cx)?,
            Act::MarkOn => self.go_to_a_hot_tile()?,
            Act::Save => {
                let next = self.save_map(false, cx);
                cx.report(next);
            }
            Act::Zoom => self.camera.toggle_zoom(),
            _ => self.move_cursor(self.cursor + act.offset(FAR)),
        }
        Ok(Next::Stay)
    }

    fn while_picking(&mut self, picking: Picking, act: Act) -> Result<Next, String> {
        let cursor = self.cursor;
        match (act, picking) {
            (Act::Cancel, _) | (Act::Confirm, Picking::Patrol(_)) => self.focus = Focus::Drawing,
            (Act::Paint | Act::Confirm, _) => {
                if picking.pick(cursor, &mut self.sheet)? {
                    self.focus = Focus::Drawing;
                }
            }
            (Act::Delete, Picking::Patrol(unit)) => {
                picking::remove_stop(unit, cursor, &mut self.sheet)
            }
            (Act::Faster, Picking::Patrol(unit)) => {
                picking::change_wait(unit, cursor, 1, &mut self.sheet)
            }
            (Act::Slower, Picking::Patrol(unit)) => {
                picking::change_wait(unit, cursor, -1, &mut self.sheet)
            }
            (Act::Undo, Picking::Patrol(unit)) => {
                self.sheet.undo();
                if self.sheet.unit_at(unit).is_none() {
                    self.focus = Focus::Drawing;
                }
            }
            _ => self.move_cursor(cursor + act.offset(FAR)),
        }
        Ok(Next::Stay)
    }

    /// The tile of the map that is at a place on the screen.
    fn tile_at(&self, point: Position) -> Option<Pos> {
        self.camera
            .tile_at(point)
            .filter(|&at| self.sheet.map().grid.contains(at))
    }

    fn click(&mut self, point: Position, cx: &mut Context) -> Next {
        let Some(at) = self.tile_at(point) else {
            return Next::Stay;
        };
        self.cursor = at;
        if matches!(self.overlay, Overlay::Heat(_)) && matches!(self.focus, Focus::Drawing) {
            return self.act(Act::Confirm, cx);
        }
        if matches!(self.focus, Focus::Drawing) && self.corner.is_none() {
            self.stroke = Some(self.sheet.draft().glyph(at) != self.brushes[self.brush].glyph);
        }
        self.act(Act::Paint, cx)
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

    /// A whole stroke is undone as one. The cursor stays where it began, so that the map does not scroll under it.
    fn drag(&mut self, point: Position, _: &mut Context) {
        let brush = self.brushes[self.brush].clone();
        let Some(has_changed) = self.stroke.filter(|_| !brush.is_a_unit) else {
            return;
        };
        let Some(at) = self
            .tile_at(point)
            .filter(|&at| self.sheet.draft().glyph(at) != brush.glyph)
        else {
            return;
        };
        let paint = |draft: &mut Draft| draft.paint(at, brush.glyph, false);
        if has_changed {
            self.sheet.go_on_changing(paint)
        } else {
            self.sheet.change(paint)
        }
        self.stroke = Some(true);
    }

    fn pace(&self) -> Option<Duration> {
        match &self.trial {
            Some(trial) if trial.is_running() => Some(Duration::ZERO),
            _ => self.sheet.pace(),
        }
    }

    fn tick(&mut self, _: &mut Context) {
        self.sheet.work();
        if let Some(trial) = &mut self.trial {
            trial.collect();
        }
    }

    fn save(&mut self, cx: &mut Context) {
        self.file.rescue(self.sheet.draft(), cx);
    }
}
