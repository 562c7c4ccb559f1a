//! Each thing is explained once, when it is first in view.

use super::Rig;
use crate::content::{Content, Map, Source};
use crate::game::MapSource;
use crate::game::{Setup, Timeline};
use crate::ui::Start;

/// A map with a beam, and a helmeted officer who faces away from the operative.
const OFFICE: &str = "
grid = '''
##############
#@,,,,,,o,,,,#
#,,^,,,,,,,$>#
##############
'''
unit = [{ at = [8, 1], facing = 'east', patrol = [], helmet = true }]
";

fn start(text: &str, content: &Content) -> Start {
    let venue = MapSource::Fixed(Box::new(Map::parse("test", text, content).unwrap()));
    let game = venue.game(content, &Setup::default()).unwrap();
    Start::Play(Timeline::new(game), venue)
}

/// The tip at the foot of the panel, on one line.
fn tip(rig: &mut Rig) -> String {
    let text = rig.text();
    let rows = text.lines().take(20).skip(10);
    let panel: Vec<String> = rows.map(|row| row.chars().skip(50).collect()).collect();
    panel
        .concat()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Waits `waits` times, and returns each tip that appears.
fn notes(rig: &mut Rig, waits: usize) -> Vec<String> {
    let mut notes: Vec<String> = (0..waits)
        .map(|_| (tip(rig).chars().skip(2).collect(), rig.press(".")).0)
        .collect();
    notes.retain(|it| !it.is_empty());
    notes.dedup();
    notes
}

#[test]
fn each_thing_is_explained_once_at_no_cost_in_keys_and_never_after_a_relaunch() {
    let content = Content::built_in();
    let mut rig = Rig::new(start(OFFICE, &content));
    let told = notes(&mut rig, 30);
    let expected = [
        "Officer. His radio call",
        "Helmet. It takes two",
        "Beam. A step",
        "Scout. Climbs",
    ];
    assert_eq!(told.len(), expected.len(), "{told:?}");
    for (note, words) in told.iter().zip(expected) {
        assert!(note.contains(words), "{told:?}");
    }
    rig.shows("t30 ");
    let mut rig = rig.relaunched(start(OFFICE, &content));
    assert_eq!(notes(&mut rig, 10), [""; 0]);
}

#[test]
fn a_kind_and_a_status_that_are_only_data_are_explained_in_their_own_words() {
    let content = Content::from_sources(&[
        Source::new(
            "kinds.toml",
            "[warden]\nextends = 'guard'\nglyph = 'w'\nabout = 'Jingles.'",
        ),
        Source::new("statuses.toml", "helmet.about = 'Shines.'"),
    ])
    .unwrap();
    let start = start(&OFFICE.replace(",o,", ",w,"), &content);
    let mut rig = Rig::launched(tempfile::tempdir().unwrap(), content, start);
    let told = notes(&mut rig, 10).concat();
    assert!(
        told.contains("Warden. Jingles.") && told.contains("Helmet. Shines."),
        "{told}"
    );
}

#[test]
fn settings_turn_the_explanations_off_and_start_them_afresh() {
    let mut rig = Rig::new(start(OFFICE, &Content::built_in()));
    rig.shows("Officer. ")
        .press("esc 3 7 esc")
        .lacks("Officer. ");
    rig.press("esc 3 7 esc");
    notes(&mut rig, 30);
    rig.lacks("Officer. ")
        .press("esc 3 8 y esc")
        .shows("Officer. His radio");
}

#[test]
fn a_tip_goes_when_its_subject_leaves_the_screen() {
    let map =
        "grid = '''\n>,,+@,,,,o$\n'''\nunit = [{ at = [9, 0], facing = 'east', patrol = [] }]";
    Rig::playing(map)
        .shows("Officer. ")
        .press("a a a")
        .lacks("Officer. ");
}
