//! Tests of the level editor, driven by keys and the mouse.

use super::Rig;
use crate::content::map::draft::Draft;
use crate::content::{Content, Map};
use crate::grid::Pos;
use crate::protocol::Side;
use crate::ui::Start;
use crate::ui::screen::Mouse;
use ratatui::layout::Position;
use std::path::{Path, PathBuf};

/// The cursor starts at 6,3.
const SMALL: &str = "# Mine.\r\ngrid = '''\r\n#############\r\n#>@,,#.....$#\r\n#,,,,+......#\r\n#,,,,#......#\r\n\
    #,,,,#......#\r\n#,,,,#......#\r\n#############\r\n'''\r\n";

fn editing(path: &Path, folder: tempfile::TempDir) -> Rig {
    let draft = Draft::open(Some(path), &Content::built_in()).unwrap();
    let mut rig = Rig::launched(folder, Content::built_in(), Start::Edit(Box::new(draft)));
    rig.press("left right");
    rig
}

fn small() -> (Rig, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("small.toml");
    std::fs::write(&path, SMALL).unwrap();
    (editing(&path, folder), path)
}

fn load(path: &Path) -> Map {
    Map::load(path, &Content::built_in()).unwrap()
}

#[test]
fn every_built_in_map_opened_and_saved_is_unchanged() {
    for folder in ["maps", "maps/lessons", "maps/challenges"] {
        for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap()
        {
            let original = entry.unwrap().path();
            if original.extension().is_some_and(|it| it == "toml") {
                let draft =
                    Draft::open(original.file_stem().map(Path::new), &Content::built_in()).unwrap();
                let mut rig = Rig::new(Start::Edit(Box::new(draft)));
                let copy = rig.folder.path().join("copy.toml");
                for name in ["ctrl-s", "ctrl-u"] {
                    rig.app.key(&super::key(name), false);
                }
                rig.write(copy.to_str().unwrap())
                    .app
                    .key(&super::key("enter"), false);
                assert_eq!(
                    std::fs::read(copy).unwrap(),
                    std::fs::read(original).unwrap()
                );
            }
        }
    }
}

#[test]
fn a_guard_is_placed_given_a_patrol_with_a_wait_and_saved_with_the_files_own_line_ends() {
    let (mut rig, path) = small();
    rig.press("8 space r right right right space + + down down space enter")
        .press("up up left left left");
    rig.shows("2 points, with waits of 5, 3 ticks")
        .press("enter down right esc ctrl-s")
        .shows("Saved as");
    let map = load(&path);
    let guard = map.units.iter().find(|it| it.side == Side::Red).unwrap();
    assert_eq!(guard.patrol, Some(vec![Pos::new(9, 3), Pos::new(9, 5)]));
    assert!(guard.waits == [(Pos::new(9, 3), 5)] && guard.facing.is_some());
    let text = std::fs::read_to_string(path).unwrap();
    assert!(
        text.starts_with("# Mine.\r\n")
            && text.matches('\n').count() == text.matches("\r\n").count()
    );
    rig.press("o 2 right")
        .shows("tenths of 120 ticks")
        .lacks("here 0%");
    rig.press(". . . .").shows("at tick 4");
}

#[test]
fn the_check_follows_each_change_and_leads_to_the_place() {
    let (mut rig, _) = small();
    rig.shows("The map check passes")
        .press("left up 1 space")
        .shows("the objective is unreachable");
    rig.press("c enter")
        .shows("11,1 objective")
        .press("u")
        .shows("The map check passes")
        .lacks("small.toml*");
    rig.press("delete")
        .shows("a skirmish needs a red unit")
        .press("p")
        .shows("Mend this first");
}

#[test]
fn a_room_is_built_in_a_box_and_a_dragged_stroke_is_undone_as_one() {
    let (mut rig, path) = small();
    rig.press("v shift-right down down R 1")
        .write("safe")
        .press("enter ctrl-s");
    let room = load(&path).site.rooms.remove(0);
    assert_eq!(
        (&*room.name, room.from, room.to),
        ("safe", Pos::new(7, 4), Pos::new(10, 4))
    );
    let before = rig.press("5").text();
    let row = before.lines().position(|line| line.contains("$$")).unwrap() as u16;
    let column = before
        .lines()
        .nth(row.into())
        .unwrap()
        .chars()
        .position(|glyph| glyph == '$')
        .unwrap() as u16;
    rig.app.mouse(Mouse::Left(Position::new(column - 2, row)));
    // A fast drag skips a tile.
    rig.app.drag(Position::new(column - 6, row));
    rig.shows("▄▄▄▄▄▄$$").press("u").lacks("▄▄");
}

#[test]
fn play_from_here_starts_at_the_cursor_and_comes_back() {
    let (mut rig, _) = small();
    rig.press("shift-right up p 1").lacks("Brush").press("up");
    rig.shows("objective")
        .press("q")
        .shows("Brush")
        .lacks("small.toml*");
}

#[test]
fn a_trial_lays_heat_on_the_level_and_a_hot_tile_opens_its_game() {
    let (mut rig, _) = small();
    rig.app.cx.setup.blue = Some("rush".into());
    rig.press("shift-right 8 space t")
        .shows("of 60")
        .shows("Where the crew is found");
    rig.press("> enter")
        .shows("Seed ")
        .press("enter")
        .shows("How you were found");
    rig.press("q down space").shows("Before the changes");
}

#[test]
fn work_is_neither_lost_nor_written_over_anothers_without_a_question() {
    let (mut rig, path) = small();
    rig.press("5 space q")
        .shows("The map is not saved")
        .press("esc");
    std::fs::write(&path, "Someone else's work.").unwrap();
    rig.press("ctrl-s")
        .shows("Something else has changed the file")
        .press("esc");
    rig.app.close();
    assert_eq!(
        std::fs::read_to_string(&path).unwrap(),
        "Someone else's work."
    );
    assert_eq!(
        load(&rig.files("drafts")[0])
            .grid
            .cell(Pos::new(6, 3))
            .glyph(),
        '='
    );
}

#[test]
fn a_letter_that_is_lost_from_a_moving_ai_map_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odd.map");
    let rows = "........\n".repeat(5);
    std::fs::write(
        &path,
        format!("type octile\nheight 6\nwidth 8\nmap\n{rows}...Q....\n"),
    )
    .unwrap();
    let draft = Draft::open(Some(&path), &Content::built_in()).unwrap();
    Rig::new(Start::Edit(Box::new(draft))).shows("`Q`");
}

#[test]
fn work_outlasts_a_crash_and_is_offered_when_the_map_is_opened_again() {
    let (mut rig, path) = small();
    rig.press("1 space");
    rig.app.cx.store.flush();
    // Simulate a crash by dropping the app without closing it.
    let Rig { app, folder, .. } = rig;
    drop(app);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), SMALL);
    let draft = Draft::open(Some(&path), &Content::built_in()).unwrap();
    let mut rig = Rig::launched(folder, Content::built_in(), Start::Edit(Box::new(draft)));
    rig.shows("unsaved work").press("enter ctrl-s");
    rig.app.close();
    assert_ne!(std::fs::read_to_string(&path).unwrap(), SMALL);
    assert_eq!(rig.files("drafts"), [] as [PathBuf; 0]);
}

#[test]
fn a_read_only_map_is_not_replaced_unasked() {
    let (mut rig, path) = small();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    rig.press("1 space ctrl-s").shows("read-only");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), SMALL);
}

#[test]
fn a_large_map_shows_paint_at_once_and_catches_up_for_details() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.txt");
    let floor = format!("{}\n", ".".repeat(130));
    std::fs::write(
        &path,
        format!("@>${}\n{}", ".".repeat(127), floor.repeat(129)),
    )
    .unwrap();
    let draft = Draft::open(Some(&path), &Content::built_in()).unwrap();
    let mut rig = Rig::launched(folder, Content::built_in(), Start::Edit(Box::new(draft)));
    for name in ["b", "g", "enter", "space"] {
        rig.app.key(&super::key(name), false);
    }
    rig.shows("guard").app.key(&super::key("enter"), false);
    rig.shows("Facing");
}
