//! Draws the level editor: the map, and one line each for the brushes, the overlay legend and the check results.

use super::overlays::{self, Overlay};
use super::picking::Picking;
use super::trial::GAMES;
use super::{Focus, LevelEditor};
use crate::arena::interval;
use crate::content::map::Severity;
use crate::protocol::Side;
use crate::ui::board::{Board, FogOfWar};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keys::Act;
use crate::ui::text::{LineExt, meter};
use crate::ui::theme::{Ink, Tint};
use crate::ui::widgets::{indented, key_line};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

/// The number of brushes that are on the number keys.
pub(super) const QUICK_BRUSHES: usize = 10;
const PROGRESS_CELLS: i32 = 20;

pub(super) fn draw(editor: &mut LevelEditor, canvas: &mut Canvas, cx: &Context) {
    use Constraint::{Fill, Length};
    let [top, map, legend_area, palette, status, _] = Layout::vertical([
        Length(1),
        Fill(1),
        Length(1),
        Length(1),
        Length(1),
        Length(1),
    ])
    .areas(canvas.area());
    editor
        .camera
        .follow(map, &editor.sheet.map().grid, editor.cursor);
    let legend = draw_map(editor, canvas, cx);
    canvas.line(indented(legend_area), &legend);
    draw_top_line(editor, canvas, top);
    match editor.focus {
        Focus::Picking(picking) => {
            canvas.line(indented(palette), &Ink::Title.of(picking.instruction()))
        }
        _ => canvas.line(indented(palette), &brush_line(editor, cx)),
    }
    let said = editor
        .remark
        .clone()
        .map_or_else(|| check_line(editor), |remark| Ink::Warn.of(remark));
    canvas.ends(indented(status), &said, &aside(editor, cx));
    key_line(canvas, cx, hints(editor));
    match &mut editor.focus {
        Focus::Choosing(menu) => menu.draw_box(canvas, map, Vec::new()),
        Focus::Typing(prompt, _) => prompt.draw(canvas, map),
        Focus::Drawing | Focus::Picking(_) => {}
    }
}

/// Draws the map and returns the overlay's legend.
fn draw_map(editor: &LevelEditor, canvas: &mut Canvas, cx: &Context) -> Line<'static> {
    let sheet = &editor.sheet;
    let Some(world) = sheet.world() else {
        return Line::default();
    };
    let start = FogOfWar::new(world, &cx.content.book, None);
    let later = sheet
        .rounds()
        .and_then(|it| it.worlds.get(editor.tick))
        .filter(|_| editor.tick > 0);
    let guards = FogOfWar::new(later.unwrap_or(world), &cx.content.book, None);
    let mut board = Board::new(editor.camera, canvas);
    board.ground(&start, |_| true);
    board.finds(world.finds.iter().copied());
    let mut legend = match editor.overlay {
        Overlay::Cones => overlays::cones(&mut board, &guards),
        Overlay::Coverage => overlays::coverage(&mut board, sheet, editor.cursor),
        Overlay::Rooms => overlays::rooms(&mut board, sheet),
        Overlay::Nothing | Overlay::Heat(_) => String::new(),
    };
    let mut title = editor.overlay.title();
    let walker = match editor.focus {
        Focus::Picking(Picking::Patrol(unit)) => Some(unit),
        _ => sheet
            .unit_at(editor.cursor)
            .filter(|it| it.side == Side::Red)
            .map(|it| it.at),
    };
    if let Some(unit) = walker.filter(|_| editor.tick == 0) {
        title = "Patrol";
        legend = overlays::patrol(&mut board, sheet, unit);
    }
    overlays::wiring(&mut board, sheet, editor.cursor);
    for body in world.standing(Side::Blue) {
        board.unit(&start, body);
    }
    for body in guards.world.bodies().filter(|it| it.side != Side::Blue) {
        board.unit(&guards, body);
    }
    if let (Overlay::Heat(what), Some(trial)) = (editor.overlay, &editor.trial) {
        title = editor.overlay.title();
        legend = overlays::heat(&mut board, trial, what);
    }
    for at in board.tiles() {
        if let Some(glyph) = sheet.fresh_paint(at) {
            board.put(at, &glyph.to_string().repeat(2), Ink::Strong);
        }
    }
    for at in editor.selection() {
        board.select(at);
    }
    board.cursor(editor.cursor);
    board.draw(canvas);
    if legend.is_empty() {
        return Line::default();
    }
    Ink::Title.of(format!("{title} ")).and(Ink::Dim.of(legend))
}

fn draw_top_line(editor: &LevelEditor, canvas: &mut Canvas, line: Rect) {
    let sheet = &editor.sheet;
    let file = editor.file.path.as_ref().and_then(|path| path.file_name());
    let name = file.map_or(sheet.draft().name().into(), |name| name.to_string_lossy());
    let unsaved = if editor.file.has_unsaved_changes(sheet.draft()) {
        "*"
    } else {
        ""
    };
    let size = sheet.draft().size();
    let left = Ink::Title
        .of(format!(" {name}{unsaved}"))
        .and(Ink::Dim.of(format!(" {}x{} {}", size.x, size.y, sheet.map().mode)));

    let at = editor.cursor;
    let mut brushes = editor.brushes.iter();
    let thing = brushes
        .find(|it| it.glyph == sheet.draft().glyph(at))
        .map_or("solid", |it| &it.name);
    let room = sheet.room_at(at).map_or(String::new(), |index| {
        format!(", {}", sheet.map().site.rooms[index].name)
    });
    canvas.fill(line, Tint::Bar);
    canvas.ends(line, &left, &Ink::Text.of(format!("{at} {thing}{room} ")));
}

fn brush_line(editor: &LevelEditor, cx: &Context) -> Line<'static> {
    let mut line = Line::default();
    for (index, brush) in editor.brushes.iter().take(QUICK_BRUSHES).enumerate() {
        let number = Ink::Dim.of((index + 1) % QUICK_BRUSHES);
        let glyph = Ink::Strong.of(brush.glyph);
        let glyph = if index == editor.brush {
            glyph.tinted(Tint::Chosen)
        } else {
            glyph
        };
        line = line.and(number).and(glyph).and(Ink::Text.of(" "));
    }
    let brush = &editor.brushes[editor.brush];
    line.and(Ink::Title.of(cx.key(Act::Brush)))
        .and(Ink::Dim.of(" more.  Brush: "))
        .and(Ink::Strong.of(format!("{} {}", brush.glyph, brush.name)))
}

fn check_line(editor: &LevelEditor) -> Line<'static> {
    match editor.sheet.findings() {
        None => Ink::Dim.of("Checking…"),
        Some([]) => Ink::Good.of("✓ The map check passes."),
        Some([first, ..]) => {
            let (ink, sign) = if first.severity == Severity::Error {
                (Ink::Bad, '✗')
            } else {
                (Ink::Warn, '!')
            };
            ink.of(format!("{sign} {}", first.cause))
        }
    }
}

/// Returns the text at the right of the status line: the trial's progress or result, or the key to list all findings.
fn aside(editor: &LevelEditor, cx: &Context) -> Line<'static> {
    let trial = trial_line(editor);
    match editor.sheet.findings() {
        Some(findings @ [_, ..]) if trial.columns() == 0 && editor.remark.is_none() => Ink::Title
            .of(cx.key(Act::Check))
            .and(Ink::Dim.of(format!(" reads all {} ", findings.len()))),
        _ => trial,
    }
}

fn trial_line(editor: &LevelEditor) -> Line<'static> {
    let Some(trial) = editor
        .trial
        .as_ref()
        .filter(|it| it.is_running() || matches!(editor.overlay, Overlay::Heat(_)))
    else {
        return Line::default();
    };
    if trial.is_running() {
        let done = Ink::Text.of(format!(" {} of {GAMES} games ", trial.played));
        return meter(Ink::Good, trial.played as i32, GAMES as i32, PROGRESS_CELLS).and(done);
    }
    let [low, high] = interval(trial.blue_wins, trial.played);
    let stale = if trial.map == *editor.sheet.map() {
        ""
    } else {
        "Before the changes, "
    };
    Ink::Warn.of(stale).and(Ink::Strong.of(format!(
        "blue won {} of {} ({low:.0}-{high:.0}%) ",
        trial.blue_wins, trial.played
    )))
}

fn hints(editor: &LevelEditor) -> &'static [(Act, &'static str)] {
    use Act::*;
    match editor.focus {
        Focus::Choosing(_) => &[(Confirm, "choose"), (Cancel, "back")],
        Focus::Typing(..) => &[(Confirm, "done"), (Cancel, "back")],
        Focus::Picking(Picking::Patrol(_)) => &[
            (Paint, "add a point"),
            (Faster, "wait longer"),
            (Slower, "less"),
            (Delete, "remove"),
            (Confirm, "done"),
        ],
        Focus::Picking(_) => &[(Up, "move"), (Confirm, "choose"), (Cancel, "back")],
        Focus::Drawing if editor.corner.is_some() => &[
            (Up, "stretch"),
            (Paint, "fill"),
            (Room, "make a room"),
            (Delete, "clear"),
            (Cancel, "let go"),
        ],
        Focus::Drawing => &[
            (Paint, "paint"),
            (Corner, "box"),
            (Confirm, "details"),
            (PlayOn, "play"),
            (Trial, "trial"),
            (Save, "save"),
            (Overlay, "show"),
            (Undo, "undo"),
            (Brush, "brush"),
            (Patrol, "patrol"),
            (MapSettings, "map"),
            (Quit, "leave"),
        ],
    }
}
