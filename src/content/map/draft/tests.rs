//! Tests that editing a draft changes only what was requested.

use super::Draft;
use crate::content::map::drawn;
use crate::content::{Content, Map, Source};
use crate::grid::{Facing, Pos};
use crate::rules::Random;
use std::path::Path;

const COMMENTED: &str = "# A comment at the top.
Name = 'Odd'   # beside the name
GRID = '''
    ########

    #@..g.$#
    #>....D#
    ####S
'''  # after the grid

# The only guard.
[[Unit]]
At = [4, 1]
facing = 'west'  # toward the crew
patrol = [[2, 1],   [5, 1]]
";

fn draft(text: &str) -> Draft {
    Draft::of(&Source::new("map", text)).unwrap()
}

fn map(draft: &Draft) -> Map {
    Map::parse("map", &draft.text(), &Content::built_in()).unwrap()
}

#[test]
fn every_built_in_map_is_unchanged_by_opening_and_by_a_change_that_is_changed_back() {
    for (name, text) in drawn() {
        let mut draft = Draft::open(Some(Path::new(name)), &Content::built_in()).unwrap();
        assert_eq!(draft.text(), text, "{name}");
        let corner = draft.glyph(Pos::default());
        draft.paint(Pos::default(), '=', false);
        assert_eq!(
            draft
                .text()
                .bytes()
                .zip(text.bytes())
                .filter(|(a, b)| a != b)
                .count(),
            1,
            "{name}"
        );
        draft.paint(Pos::default(), corner, false);
        assert_eq!(draft.text(), text, "{name}");
    }
}

#[test]
fn comments_spelling_indent_and_spacing_survive_changes() {
    let mut draft = draft(COMMENTED);
    draft.paint(Pos::new(2, 2), '=', false);
    draft.set("name", Some("Even".into()));
    draft.set_for_unit(Pos::new(4, 1), "facing", Some("north".into()));
    draft.move_unit(Pos::new(4, 1), Pos::new(3, 1), '.');
    let expected = COMMENTED
        .replace("#>....D#", "#>=...D#")
        .replace("'Odd'", "\"Even\"")
        .replace("'west'", "\"north\"")
        .replace("#@..g.$#", "#@.g..$#")
        .replace("At = [4, 1]", "At = [3, 1]");
    assert_eq!(draft.text(), expected);
}

#[test]
fn a_bare_grid_stays_bare_until_it_has_a_setting() {
    let mut draft = draft("@..g\n....\n");
    draft.paint(Pos::new(1, 1), '#', false);
    assert_eq!(draft.text(), "@..g\n.#..\n");
    draft.set_patrol(
        Pos::new(3, 0),
        Some(&[(Pos::new(2, 1), Some(9)), (Pos::new(3, 1), None)]),
    );
    let guard = map(&draft).units.pop().unwrap();
    assert_eq!(guard.patrol, Some(vec![Pos::new(2, 1), Pos::new(3, 1)]));
    assert_eq!(guard.waits, [(Pos::new(2, 1), 9)]);
}

#[test]
fn inline_tables_are_changed_and_removed_like_any_others() {
    let mut draft = draft(
        "grid = '@.g.g'\nunit = [{ at = [2, 0], partner = [4, 0] }, { at = [4, 0], helmet = true }]\n",
    );
    draft.set_for_unit(Pos::new(2, 0), "facing", Some("south".into()));
    draft.paint(Pos::new(4, 0), '.', false);
    let guard = map(&draft).units.pop().unwrap();
    assert_eq!(
        (guard.at, guard.facing, guard.partner),
        (Pos::new(2, 0), Some(Facing::South), None)
    );
}

#[test]
fn three_open_doors_in_a_row_do_not_end_the_grid() {
    let mut draft = draft("grid = '''\n@.....g\n'''\n");
    for x in 2..5 {
        draft.paint(Pos::new(x, 0), '\'', false);
    }
    assert_eq!(map(&draft).grid.cell(Pos::new(4, 0)).glyph(), '\'');
}

#[test]
fn a_map_with_a_mistake_is_shown_as_far_as_it_can_be_with_the_mistake() {
    let content = Content::built_in();
    let mut draft = draft(COMMENTED);
    assert!(draft.preview(&content).fault.is_none());
    draft.paint(Pos::new(2, 1), '#', false);
    let preview = draft.preview(&content);
    assert!(
        preview.check(&content)[0]
            .cause
            .contains("[2, 1] is not on floor")
    );
    assert_eq!(preview.map.units.len(), 2);
}

#[test]
fn whatever_is_done_to_a_draft_its_text_reads_back_as_the_same_draft() {
    let content = Content::built_in();
    let mut random = Random::stream(3, "draft", 0);
    for start in [COMMENTED, super::BLANK, "@.\n.g"] {
        let mut changed = draft(start);
        for _ in 0..150 {
            let size = changed.size();
            let at = Pos::new(random.between(0, size.x - 1), random.between(0, size.y - 1));
            match random.between(0, 9) {
                0 => changed.resize(Pos::new(random.between(3, 12), random.between(3, 8))),
                1 => changed.add_room("a \"room\"", at, Pos::default()),
                2 => changed.remove_room(0),
                3 => changed.set_patrol(at, Some(&[(at, Some(1))])),
                _ => changed.paint(
                    at,
                    *random
                        .pick(&['#', '.', 'g', '@', '\'', '"', '=', 'S', 'D'])
                        .unwrap(),
                    false,
                ),
            }
            changed.preview(&content).check(&content);
            let again = draft(&changed.text());
            assert_eq!(
                (again.size(), again.text()),
                (changed.size(), changed.text())
            );
        }
    }
}

#[test]
fn the_comments_inside_a_patrol_stay_with_their_points() {
    let with =
        |points: &str| format!("grid = '@...g'\n[[unit]]\nat = [4, 0]\npatrol = [\n{points}]\n");
    let mut draft = draft(&with("  [1, 0], # by the door\n  [2, 0], # halfway\n"));
    let mut patrol = |stops: &[(i32, Option<u32>)]| {
        let stops: Vec<_> = stops
            .iter()
            .map(|&(x, wait)| (Pos::new(x, 0), wait))
            .collect();
        draft.set_patrol(Pos::new(4, 0), Some(&stops));
        draft.text()
    };
    assert_eq!(
        patrol(&[(1, Some(5)), (2, None), (3, None)]),
        with("  [1, 0, 5], # by the door\n  [2, 0], # halfway\n  [3, 0],\n")
    );
    assert_eq!(
        patrol(&[(1, Some(5)), (3, None)]),
        with("  [1, 0, 5], # by the door\n  [3, 0],\n")
    );
    assert_eq!(
        patrol(&[(1, Some(5))]),
        with("  [1, 0, 5], # by the door\n")
    );
}

#[test]
fn deleting_a_unit_takes_only_his_own_comment() {
    let text = "grid = '@.g.g$>'\n\n# TODO: a dog\n\n# first\n[[unit]]\nat = [2, 0]\n\n# note\n\n# second\n[[unit]]\nat = [4, 0]\n";
    let mut draft = Draft::of(&Source::new("map", text)).unwrap();
    let comments = |draft: &Draft| {
        draft
            .text()
            .lines()
            .filter(|it| it.starts_with('#'))
            .collect::<Vec<_>>()
            .join(" ")
    };
    draft.paint(Pos::new(2, 0), '.', false);
    assert_eq!(comments(&draft), "# TODO: a dog # note # second");
    draft.paint(Pos::new(4, 0), '.', false);
    assert_eq!(comments(&draft), "# TODO: a dog # note");
}

#[test]
fn shrinking_a_map_crops_its_rooms_and_drops_what_lies_outside() {
    let text = "grid = '''\n@$>g....g\n.........\n'''\n\
        unit = [{ at = [3, 0], patrol = [[4, 0], [7, 0], [4, 1]], partner = [8, 0] }, { at = [8, 0] }]\n\
        room = [{ name = 'a', from = [2, 0], to = [8, 1] }, { name = 'b', from = [7, 0], to = [8, 0] }]";
    let mut draft = Draft::of(&Source::new("map", text)).unwrap();
    draft.resize(Pos::new(6, 1));
    let map = Map::parse("map", &draft.text(), &Content::built_in()).unwrap();
    let rooms: Vec<_> = map.site.rooms.iter().map(|it| (it.from, it.to)).collect();
    assert_eq!(rooms, [(Pos::new(2, 0), Pos::new(5, 0))]);
    assert_eq!(map.units[1].patrol, Some(vec![Pos::new(4, 0)]));
}
