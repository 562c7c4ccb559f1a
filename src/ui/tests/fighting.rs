//! What the screen shows of a fight.

use super::*;

/// Sets up a fight with a guard who has seen the crew and is out of pistol range.
fn stand_off() -> Rig {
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
fn a_guard_wears_one_badge_on_the_map_in_the_panel_and_in_the_log() {
    let mut rig = stand_off();
    let text = rig.text();
    rig.shows("Attackers 1/2 o2").press("M").shows("o2 aims at");
    let on_the_map = |row: &str| row.chars().take(50).collect::<String>().contains("─o2");
    assert!(text.lines().any(on_the_map), "{text}");
}

#[test]
fn a_fight_is_planned_forecast_and_played_with_one_key() {
    let mut rig = stand_off();
    rig.shows("If you play this")
        .press(".")
        .shows("Fox takes 3 from o2");
    rig.press("enter").shows("o2 hits Fox for 3");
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
        .shows("Fire at Guard 1")
        .press("tab enter f")
        .shows("Fire at h2");
}

#[test]
fn a_skirmish_can_be_led_from_the_title_screen() {
    Rig::new(Start::Title)
        .press("6")
        .press("down down right")
        .shows("tracker")
        .press("up up")
        .press("enter")
        .shows("Be the last side standing. The enemy started ");
}

#[test]
fn a_battles_overview_has_a_legend_and_counts_every_role_of_both_sides() {
    let map = Map::load("battle", &Content::built_in()).unwrap();
    let mut rig = Rig::on(map, |mut timeline, venue| {
        timeline.seek(40);
        Start::Spectate(timeline, venue, Default::default())
    });
    let text = rig.shows("grenade").shows(" tiles").text();
    assert_eq!(text.matches(" marksman").count(), 2, "{text}");
}

#[test]
fn speech_never_covers_a_unit() {
    let mut rig = Rig::playing(
        "grid = '''
>..........g.
.@.......g.g$
.@.......g...
'''
",
    );
    // An explanation of a crew member would add another `@` to the screen.
    rig.app.cx.settings.explanations = false;
    let mut ticks_with_speech = 0;
    for _ in 0..6 {
        let text = rig.press("enter . enter").text();
        let map: String = text
            .lines()
            .skip(1)
            .take(19)
            .flat_map(|row| row.chars().take(52))
            .collect();
        if map.contains('!') {
            ticks_with_speech += 1;
        }
        if text.contains("Mission failed") {
            break;
        }
        assert_eq!(map.matches('@').count(), 2, "{text}");
    }
    assert!(ticks_with_speech > 0);
}
