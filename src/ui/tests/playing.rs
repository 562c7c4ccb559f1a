//! Playing a mission or a run by keys and clicks.

use super::{Rig, key};
use crate::content::{Content, Map};
use crate::game::{MapSource, Setup, Timeline};
use crate::ui::Start;
use crate::ui::screen::Mouse;
use ratatui::layout::Position;

const HALL: &str = "grid = '''
>@,,,,,,,,,,g,,$
,@,,,,,,,,,,,,,,
'''
unit = [{ at = [12, 0], facing = 'east', patrol = [] }]";

#[test]
fn the_play_screen_is_the_same_wherever_an_unseen_guard_is() {
    let screen = |row: &str| Rig::playing(&format!(">@,,,#{row}#$")).press(". .").text();
    assert_eq!(screen("..........g.."), screen("............g"));
}

#[test]
fn travel_stops_for_a_new_guard_and_then_goes_on() {
    Rig::playing(HALL)
        .press(">")
        .shows("t1 ")
        .shows("Wolf")
        .press("g shift-right enter")
        .shows("t6 ");
}

#[test]
fn targeting_starts_on_the_guard_and_previews_damage_and_noise() {
    Rig::playing(HALL)
        .press("d d d d d d f")
        .shows("Fire at Wolf for 3 of his 6")
        .shows("by 1 of")
        .press("f")
        .shows("Fox hits Wolf for 3");
}

#[test]
fn leaving_someone_behind_is_warned_of() {
    Rig::playing(">$@,,,,,,,,,,,,,,,@")
        .press("a a")
        .shows("left behind, and captured")
        .shows("t1 ")
        .press("enter")
        .shows("Moth was left behind");
}

#[test]
fn followers_keep_up_unseen_past_the_tutorials_first_guards() {
    let mut rig = Rig::on(
        Map::load("tutorial", &Content::built_in()).unwrap(),
        Start::Play,
    );
    rig.press("s d d d d s")
        .press(&"d ".repeat(15))
        .press("p enter . . . . . . . d d d d d d d d")
        .shows("unseen");
    // The followers come through too, and nobody has fired.
    let text = rig.press(&". ".repeat(30)).text();
    rig.shows("unseen").press("M").lacks("hits");
    assert!(!text.contains("M←") && !text.contains("W←"), "{text}");
}

#[test]
fn a_plan_plays_everyones_action_in_one_tick() {
    Rig::playing(HALL)
        .press("d d d d d d d d c f f f f")
        .shows("t8 ")
        .press("enter")
        .shows("t9 ")
        .shows("Wolf is down, and bleeding");
}

#[test]
fn orders_and_switching_cost_no_time() {
    Rig::playing(HALL)
        .press("o 2")
        .shows("holds")
        .press("tab")
        .shows("▸Moth")
        .shows("Fox holds where she is")
        .shows("t0 ");
}

#[test]
fn examining_explains_a_guard_and_a_click_goes_somewhere() {
    let mut rig = Rig::playing(HALL);
    rig.press("d x")
        .shows("Rifle and baton")
        .press("esc")
        .text();
    rig.app.mouse(Mouse::Left(Position::new(20, 9)));
    rig.press("").shows("t2 ");
}

#[test]
fn the_ai_can_be_handed_the_squad_and_a_whole_run_played_through_the_screens() {
    let mut rig = Rig::new(Start::Title);
    rig.press("2 enter")
        .shows("Briefing: mission 1 of 5")
        .press("enter y")
        .shows("practice")
        .press("2 q");
    for _ in 0..5 {
        if !rig.press("i 1").text().contains("the guards have bought") {
            break;
        }
        rig.press("enter")
            .shows("loot to spend")
            .press("1 pagedown pagedown enter")
            .shows("danger")
            .press("enter");
    }
    rig.shows("Run 0 (normal, practice, assisted)")
        .shows("Score")
        .shows("--seed 0")
        .press("q 4 5")
        .shows("Past runs")
        .shows("Run 0");
    assert!(rig.app.cx.store.saves().is_empty() && !rig.app.cx.store.replays().is_empty());
}

#[test]
fn a_key_given_to_another_act_is_no_longer_offered() {
    let mut rig = Rig::playing("@....g");
    rig.shows("f fire");
    rig.app
        .cx
        .settings
        .keys
        .0
        .insert(crate::ui::keys::Act::Reload, vec![key("f")]);
    rig.shows("(unbound) fire");
}

#[test]
fn a_throws_preview_knows_of_blast_vests() {
    // Wren, the third, has the frag.
    let preview = |upgrades: &str| {
        let map = format!("upgrades = [{upgrades}]\ngrid = '''\n>@@@,,#$\n'''");
        let content =
            Content::with_mod(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/extras").as_ref())
                .unwrap();
        let venue = MapSource::Fixed(Box::new(Map::parse("test", &map, &content).unwrap()));
        let game = venue.game(&content, &Setup::default()).unwrap();
        Rig::new(Start::Play(Timeline::new(game), venue))
            .press("tab tab t 3")
            .shows("Frag grenade.")
            .text()
    };
    assert!(preview("").contains("Wren takes 3"));
    assert!(preview("'blast_vests'").contains("Wren takes 2"));
}
