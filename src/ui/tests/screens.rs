//! Whole screens, compared with their snapshots, and the rules that every screen keeps.

use super::*;
use crate::content::generate::Recipe;
use crate::protocol::Mode;
use crate::ui::marks::Mark;
use std::collections::BTreeSet;

const MOST_MARKS: usize = 25;

const GALLERY: &str = "
name = 'Gallery'
grid = '''
######################
#,,,,,#.........#,,,,#
#,=,,,#..==.....#,,$,#
#,,@,@+....*..g.D,,,,#
#,,,@,#.........#,,,,#
#H,,,,\"..=...==.######
#>,,,,#.........+,,,E#
######################
'''
unit = [{ at = [14, 3], facing = 'west', patrol = [], card = true }]
";

/// To accept a change, run the test with `HUSHFIRE_UPDATE_SNAPSHOTS=1`, and read the difference.
#[track_caller]
fn matches_snapshot(rig: &mut Rig, name: &str) {
    let path = format!(
        "{}/src/ui/tests/snapshots/{name}.txt",
        env!("CARGO_MANIFEST_DIR")
    );
    let text: String = rig
        .text()
        .lines()
        .map(|row| row.trim_end().to_string() + "\n")
        .collect();
    if std::env::var_os("HUSHFIRE_UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    let expected = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(text == expected, "{name} is now:\n{text}");
}

#[test]
fn the_main_screens_match_their_snapshots() {
    matches_snapshot(&mut Rig::new(Start::Title), "title");
    let mut rig = Rig::playing(GALLERY);
    matches_snapshot(rig.press("d d"), "sneaking");
    matches_snapshot(rig.press("?"), "help");
    rig.press("esc").area = Rect::new(0, 0, 150, 30);
    matches_snapshot(&mut rig, "large_tiles");
    matches_snapshot(&mut super::fighting::stand_off(), "fight");
}

/// Shows `look` every third tick of a first mission that the AI plays.
fn watch_a_first_mission(seed: u64, doctrine: &str, mut look: impl FnMut(&mut Rig)) {
    let venue = MapSource::Generated(Recipe {
        stage: 1,
        ..Recipe::new(Mode::Mission)
    });
    let setup = Setup {
        seed,
        blue: Some(doctrine.into()),
        ..Setup::default()
    };
    let game = venue.game(&Content::built_in(), &setup).unwrap();
    let mut rig = Rig::new(Start::Play(Timeline::new(game), venue));
    rig.app.cx.settings.animations = false;
    rig.app.cx.settings.explanations = false;
    rig.app.key(&key("i"), false);
    while rig.app.pace().is_some() {
        look(&mut rig);
        (0..3).for_each(|_| rig.app.tick());
    }
}

#[test]
fn no_word_is_cut_short_at_80_columns() {
    let words = |text: &str| -> BTreeSet<String> {
        text.split(|it: char| !it.is_alphabetic())
            .map(String::from)
            .collect()
    };
    let mut frames = 0;
    watch_a_first_mission(3, "assault", |rig| {
        rig.area.width = 200;
        let whole = words(&rig.text());
        rig.area.width = 80;
        let narrow = rig.text();
        for row in narrow
            .lines()
            .filter(|row| row.ends_with(char::is_alphabetic))
        {
            let last = row.rsplit(|it: char| !it.is_alphabetic()).next().unwrap();
            let is_cut = !whole.contains(last) && whole.iter().any(|word| word.starts_with(last));
            assert!(!is_cut, "{last:?} in:\n{narrow}");
        }
        frames += 1;
    });
    assert!(frames > 10);
}

#[test]
fn a_whole_first_mission_shows_few_marks() {
    for seed in 0..4 {
        let mut all = BTreeSet::<Mark>::new();
        watch_a_first_mission(seed, "ghost", |rig| {
            rig.text();
            all.extend(&rig.app.shown().marks);
        });
        assert!(
            all.contains(&Mark::Cone) && all.len() <= MOST_MARKS,
            "{all:?}"
        );
    }
}
