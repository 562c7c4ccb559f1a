//! What the screen shows of a fight.

use super::*;

/// Sets up a fight with a guard who has seen the crew and is out of pistol range.
pub(super) fn stand_off() -> Rig {
    let mut rig = Rig::playing(
        "grid = '''
>............
.............
..@.......o$.
..@..........
.............
.............
'''
unit = [{ at = [10, 2], facing = 'west', patrol = [], personality = 'bold' }]",
    );
    for _ in 0..30 {
        if rig.text().contains("fires at") {
            break;
        }
        rig.press(". enter");
    }
    rig
}

#[test]
fn a_guard_has_one_name_in_the_panel_and_the_log_and_its_initial_on_the_map() {
    let mut rig = stand_off();
    let text = rig.text();
    rig.shows("Attack slots ■□")
        .shows("oW Wolf 7 fires at")
        .press("M")
        .shows("Wolf aims at");
    assert!(text.contains("╌oW"), "{text}");
}

#[test]
fn a_fight_is_planned_forecast_and_played_with_one_key() {
    let mut rig = stand_off();
    rig.shows("If you play this")
        .press(".")
        .shows("Fox takes 2");
    rig.press("enter").shows("Wolf hits Fox for 2");
}

#[test]
fn fire_stays_on_the_target_that_was_last_chosen() {
    let map = "grid = '''
>..........
..@...g....
...h......$
'''
unit = [{ at = [6, 1], facing = 'east', patrol = [] }, { at = [3, 2], facing = 'east', patrol = [] }]";
    Rig::playing(map)
        .press("f")
        .shows("Fire at Mace")
        .press("tab enter f")
        .shows("Fire at Wolf");
}

#[test]
fn a_skirmish_can_be_led_from_the_title_screen() {
    Rig::new(Start::Title)
        .press("4 3")
        .press("down down right")
        .shows("tracker")
        .press("up up")
        .press("enter")
        .shows("Be the last side standing. The enemy started ");
}

#[test]
fn a_battle_lists_those_on_screen_and_its_overview_counts_every_role_of_both_sides() {
    let map = Map::load("battle", &Content::built_in()).unwrap();
    let mut rig = Rig::on(map, |mut timeline, venue| {
        timeline.seek(30);
        Start::Spectate(timeline, venue, Default::default())
    });
    rig.shows("56 standing").app.key(&key("o"), false);
    let text = rig.shows("grenade").shows(" tiles").text();
    assert_eq!(text.matches(" healer").count(), 2, "{text}");
}

#[test]
fn speech_is_in_the_log_and_never_on_the_map() {
    let mut rig = Rig::playing(">..........g.\n.@.......g.g$\n.@.......g...");
    for _ in 0..3 {
        let text = rig.press("enter . enter").text();
        assert!(
            text.lines().take(20).all(|row| !row.contains('"')),
            "{text}"
        );
    }
    rig.press("M").shows(": \"");
}

#[test]
fn escape_takes_back_the_choices_for_this_tick() {
    let mut rig = stand_off();
    let before = rig.text();
    rig.press("s").shows("steps south").press("esc");
    assert_eq!(
        rig.text().matches("steps south").count(),
        before.matches("steps south").count()
    );
}
