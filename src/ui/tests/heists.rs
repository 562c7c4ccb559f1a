//! Playing a heist through the screen.

use super::*;
use crate::content::generate::Recipe;
use crate::protocol::Mode;

const VAULT: &str = "grid = '''
############
#$,D,,,,@@>#
#####,######
#####,,,,,S#
############
'''
room = [
  { name = 'vault', zone = 'core', from = [1, 1], to = [2, 1] },
  { name = 'cellar', from = [5, 3], to = [10, 3] },
]";

#[test]
fn travel_stops_at_a_lock_and_names_it_and_its_answers() {
    Rig::playing(VAULT)
        .shows("Held lock")
        .press(">")
        .shows("t4 ")
        .shows("A held lock is in the way")
        .shows("the cellar")
        .press("> enter > enter")
        .shows("t4 ");
}

#[test]
fn one_is_sent_to_the_switch_and_the_other_goes_through() {
    let mut rig = Rig::playing(VAULT);
    rig.press("o 6")
        .shows("Moth: to the switch in the cellar")
        .press("enter >");
    rig.press(". . . . . . . .")
        .shows("holds the switch")
        .press(">")
        .shows("Get Fox to the exit");
}

#[test]
fn she_goes_on_holding_a_switch_when_another_is_steered() {
    let mut rig = Rig::playing(VAULT);
    rig.press("o 2 tab a a a a s s d d d d d")
        .shows("holds a switch");
    rig.press("tab >")
        .shows("Get Fox to the exit, 9 tiles east");
    // The distance is measured from the objective's carrier, not from the steered operative.
    rig.press("tab").shows("Get Fox to the exit, 9 tiles east");
}

#[test]
fn a_lock_is_offered_only_while_it_is_locked() {
    let mut rig = Rig::playing(VAULT);
    rig.press("o 6 enter > space >")
        .shows("Get Fox to the exit")
        .press("d")
        .lacks(" e held lock");
    Rig::playing(VAULT).press(">").shows("e held lock");
}

#[test]
fn forcing_a_lock_is_warned_of_first() {
    Rig::playing(VAULT)
        .press("> a")
        .shows("Forcing it takes 28 ticks")
        .shows("t4 ")
        .press("enter")
        .shows("Fox breaks the held lock");
}

#[test]
fn every_part_of_a_site_explains_itself() {
    let mut rig = Rig::playing("@DSTB^VH:$>");
    rig.press("x");
    for words in [
        "Held lock",
        "Switch",
        "Terminal",
        "Power box",
        "Beam",
        "Vent",
        "Hiding place",
        "Gravel",
    ] {
        rig.press("d").shows(&format!("{words}. "));
    }
}

#[test]
fn leaving_someone_behind_names_her_and_takes_a_different_key() {
    let mut rig = Rig::playing(">$@.........@");
    rig.press("o 2 a >")
        .shows("Moth would be left behind")
        .press("> > a a")
        .shows("t1 ");
    rig.press("enter").shows("Mission complete");
}

#[test]
fn travel_says_so_when_there_is_no_safe_way() {
    let map = "grid = '>@,,,,......$g'\nunit = [{ at = [13, 0], facing = 'west', patrol = [] }]";
    Rig::playing(map)
        .press("> > > > > > > >")
        .shows("The way is watched")
        .shows("unseen")
        .shows("t3 ");
}

#[test]
fn the_target_is_named_and_marked() {
    let map = "grid = '''\n>........\n@.....o..\n'''\nunit = [{ at = [6, 1], facing = 'east', patrol = [], target = true }]";
    Rig::playing(map)
        .shows("Take down Mace, 6 tiles east")
        .shows("your target");
}

#[test]
fn a_gadget_that_has_run_out_keeps_its_place_in_the_menu() {
    // Wren, the third, has a frag and a medkit.
    let mut rig = Rig::playing(">@@@.........$");
    let place_of_the_medkit =
        |rig: &mut Rig| rig.text().lines().position(|row| row.contains("Medkit"));
    let before = place_of_the_medkit(rig.press("tab tab t")).unwrap();
    rig.shows("3 Frag").press("3 d d d d d enter t").shows("×0");
    assert_eq!(place_of_the_medkit(&mut rig), Some(before));
}

#[test]
fn a_number_key_sends_a_follower_to_the_switch_and_she_follows_again_once_the_prize_is_taken() {
    let mut rig = Rig::playing(VAULT);
    rig.shows("1 Moth holds the switch")
        .press("1")
        .shows("holds a switch");
    rig.press(">")
        .shows("Get Fox to the exit")
        .press(".")
        .shows("follows");
    rig.press("> > >")
        .shows("Mission complete")
        .lacks("left behind");
}

#[test]
fn space_waits_until_a_guard_comes_into_view() {
    let map = "grid = '''\n>@,,,,,,,,,,,,,,,,,,,,g$\n'''\nunit = [{ at = [22, 0], patrol = [[22, 0], [9, 0]] }]";
    Rig::playing(map)
        .lacks("g←")
        .press("space space")
        .shows("g←")
        .lacks("t2 ");
}

#[test]
fn a_follower_who_holds_by_a_watched_door_hides_once() {
    let mut rig = Rig::playing(include_str!("hold_by_a_door.toml"));
    rig.press("o 2")
        .press(&". ".repeat(45))
        .shows("unseen")
        .press("M");
    assert!(!rig.text().contains("door move"), "{}", rig.text());
}

/// Plays a mission using only travel, Enter and wait, and returns whether it was won. If `fires` is set, also shoots
/// during fights.
fn wins_by_travel_alone(seed: u64, stage: i32, fires: bool) -> bool {
    let recipe = Recipe {
        stage,
        ..Recipe::new(Mode::Mission)
    };
    let mut rig = Rig::on(
        recipe.generate(seed, &Content::built_in()).unwrap(),
        Start::Play,
    );
    for _ in 0..2000 {
        let text = rig.text();
        if text.contains("Mission complete") || text.contains("Mission failed") {
            return text.contains("Mission complete");
        }
        let keys = match text.contains("If you play this") {
            true if fires && rig.press("f").text().contains("Fire at") => "enter enter",
            true if rig.text().contains("Esc back") => "esc enter",
            true => "enter",
            false => "> enter . enter",
        };
        for key in keys.split(' ') {
            // On the last screen, Enter would leave.
            if !rig.text().contains("Watch the replay") {
                rig.press(key);
            }
        }
    }
    panic!("seed {seed} never ended:\n{}", rig.text());
}

/// Set `MISSION_COUNT` to test more missions.
#[test]
#[ignore = "a balance check"]
fn balance_check_the_travel_key_does_not_win_missions() {
    use rayon::prelude::*;
    let count = std::env::var("MISSION_COUNT").map_or(20, |count| count.parse().unwrap());
    for (stage, most_percent) in [(1, 20), (3, 5)] {
        for fires in [false, true] {
            let wins = (900_000..900_000 + count)
                .into_par_iter()
                .filter(|&seed| wins_by_travel_alone(seed, stage, fires))
                .count();
            println!("mission {stage}, firing {fires}: {wins} of {count}");
            assert!(100 * wins < most_percent * count as usize);
        }
    }
}

#[test]
fn travel_waits_at_a_lock_for_the_one_who_is_seeing_to_it() {
    Rig::playing(VAULT)
        .press("o 6 enter >")
        .shows("Get Fox to the exit")
        .press("o 1 . . . . >")
        .shows("Mission complete");
}

#[test]
fn a_lock_goes_to_the_quietest_and_she_then_follows_again() {
    // Wren is nearer than Moth.
    let mut rig = Rig::playing("grid = '''\n>@@,@,D$\n'''");
    rig.press("o 6")
        .shows("Moth: to the card lock. She hacks it");
    rig.press("enter . . . . . .")
        .shows("Moth ■■■■■■■    follows");
    rig.press("o 6").shows("nothing to work");
}

#[test]
fn a_dash_is_aimed_over_the_beam() {
    Rig::playing("grid = '''\n>,,,@^,,$\n#####^###\n'''")
        .press("v enter >")
        .shows("Get Fox to the exit")
        .shows("t2 ");
}

#[test]
fn a_climb_or_a_dash_onto_the_exit_names_those_who_would_be_left() {
    for (between, keys) in [('"', "a"), ('=', "v enter")] {
        let map = format!("grid = '''\n>{between}$@,,,,,,,,,,,,,,,,@@\n,#,#\n,,,#\n'''");
        let mut rig = Rig::playing(&map);
        rig.press("o 2 a");
        // The walking route is a detour, so the cursor has to be moved to the dash target manually.
        let keys = keys.replace("v", "v w w w a a");
        rig.press(&keys).shows("Moth and Wren would be left behind");
    }
}

#[test]
fn one_who_is_off_the_screen_is_pointed_to() {
    let map = format!("grid = '>$@{}@'", ",".repeat(60));
    Rig::playing(&map).shows("M→");
}

#[test]
fn the_last_screen_shows_the_crew_as_the_last_tick_left_it() {
    let map = "grid = '>@g#$'\nunit = [{ at = [2, 0], facing = 'west', patrol = [] }]";
    let mut rig = Rig::playing(map);
    for _ in 0..60 {
        if !rig.text().contains("the crew is down") {
            rig.press(". enter");
        }
    }
    rig.shows("the crew is down").shows("Fox  □□□□□□");
}

#[test]
fn the_log_speaks_plainly() {
    let content = Content::built_in();
    for seed in 0..12 {
        let setup = Setup {
            seed,
            blue: Some("assault".into()),
            ..Setup::default()
        };
        let mut game = MapSource::Generated(Recipe::new(Mode::Mission))
            .game(&content, &setup)
            .unwrap();
        while game.winner().is_none() {
            let events = game.step();
            let fog = crate::ui::board::FogOfWar::of(&game, None);
            for line in events
                .iter()
                .filter_map(|it| crate::ui::words::narrate(fog.names(), it))
            {
                let line = line.to_string();
                let is_garbled = ["a fire.", " 0 ticks", " 1 ticks"]
                    .iter()
                    .any(|it| line.contains(it));
                let is_a_rescue =
                    game.world().mission.objective == crate::protocol::Objective::Rescue;
                assert!(
                    !(is_garbled || is_a_rescue && line.contains("step on it")),
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn the_panel_lists_the_ways_past_a_lock_that_is_not_on_the_way_to_the_objective() {
    let mut rig = Rig::playing("$>@@,,,,,D%");
    rig.lacks("hacks it")
        .press("g shift-right right enter")
        .shows("1 Moth hacks it");
    rig.press("1").shows("Moth hacks the card lock");
}

#[test]
fn the_crew_can_be_told_to_leave_from_behind_a_lock() {
    let map = "grid = '>,,D,,@@$'\nroom = [{ name = 'vault', zone = 'core', from = [4, 0], to = [8, 0] }]";
    let mut rig = Rig::playing(map);
    rig.press("tab d c >").shows("leaves");
    for _ in 0..20 {
        if !rig.text().contains("Mission complete") {
            rig.press("enter >");
        }
    }
    rig.shows("Mission complete").lacks("left behind");
}

#[test]
fn the_forecast_warns_of_anyone_who_would_be_left_behind() {
    Rig::playing(">$@,,,,,,,,,,,,,,,,,,,,@")
        .press("a c a enter")
        .shows("Moth is left behind");
}

#[test]
fn a_crew_that_is_told_to_leave_takes_one_exit_together() {
    let mut rig = Rig::playing(">,,$@,,,,,,,,,,,,,,,,,,,,@,>");
    rig.press("a c >");
    for _ in 0..30 {
        if !rig.text().contains("Mission complete") {
            rig.press("enter >");
        }
    }
    rig.shows("Mission complete").lacks("left behind");
}
