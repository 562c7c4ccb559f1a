//! Each security obstacle and the ways past it: locks, consoles, beams, hiding places and takedown-resistant guards.

use super::*;
use crate::grid::Tile;
use crate::protocol::{Condition, Refusal, Target, Teamwork};

const MOTH: UnitId = UnitId(1);

#[test]
fn a_card_lock_has_an_answer_for_every_crew_and_the_one_open_to_all_is_loud() {
    for (crew, ticks, loudness) in [
        ("hacker", 3, None),
        ("bruiser", 3, Some(3)),
        ("medic", 6, Some(15)),
    ] {
        let mut scene = mission(">@D.$").crew(crew).start();
        assert_eq!(
            scene.game.check(FOX, Action::Step(Dir::East)),
            Err(Refusal::Locked)
        );
        assert_eq!(scene.work(FOX, at(2, 0)), ticks, "{crew}");
        assert_eq!(scene.heard(Sound::Banging), loudness, "{crew}");
        assert_eq!(scene.walk(Dir::East, 2).body(0).at, at(3, 0));
    }
}

#[test]
fn a_card_is_lifted_from_behind_unnoticed_and_opens_the_lock_at_once() {
    let with_the_card = |facing| {
        mission("$D@g..>")
            .facing(facing)
            .guards(|guard| guard.card = true)
            .start()
    };
    let lift = Action::Lift(UnitId(1));
    assert_eq!(
        with_the_card(Facing::West).game.check(FOX, lift),
        Err(Refusal::OnGuard)
    );
    let mut scene = with_the_card(Facing::East);
    assert_eq!(scene.act(FOX, lift).work(FOX, at(1, 0)), 1);
    assert_eq!(scene.alerts(1), []);
}

#[test]
fn a_guard_walks_through_a_lock_and_it_locks_behind_him() {
    let mut scene = mission("@#g.D....")
        .facing(Facing::East)
        .guards(|guard| guard.patrol = Some(vec![at(8, 0)]))
        .start();
    assert!(scene.within(20, |it| it.body(1).at.x > 5));
    assert_eq!(scene.tile(at(4, 0)), Tile::LockedDoor);
}

#[test]
fn a_guard_who_sees_a_lock_left_open_comes_and_locks_it() {
    let mut scene = mission("@D.....g").crew("hacker").start();
    scene.work(FOX, at(1, 0));
    assert!(scene.within(30, |it| it.tile(at(1, 0)) == Tile::LockedDoor));
    assert_eq!(scene.alerts(1)[0], (Alert::Suspicious, Cause::OpenLock));
}

#[test]
fn a_held_lock_is_open_only_while_its_switch_is_held_and_always_from_inside() {
    let mut scene = mission("$.D@..@S ###>####")
        .core(at(0, 0), at(1, 0))
        .start();
    scene
        .act(MOTH, Action::Operate(at(7, 0)))
        .wait(3)
        .walk(Dir::West, 2);
    assert!(scene.saw(|it| matches!(
        it,
        Event::Teamwork {
            deed: Teamwork::HeldDoor,
            with: MOTH,
            ..
        }
    )));
    scene.act(MOTH, Action::Step(Dir::West));
    assert_eq!(scene.tile(at(2, 0)), Tile::LockedDoor);
    assert_eq!(scene.work(FOX, at(2, 0)), 1);
    assert_eq!(scene.walk(Dir::East, 2).body(0).at, at(3, 0));
}

#[test]
fn a_beam_brings_the_guards_unless_a_terminal_or_the_power_has_stilled_it() {
    for (console, is_tripped) in [
        (None, true),
        (Some(at(0, 0)), false),
        (Some(at(1, 1)), false),
    ] {
        let mut scene = mission("T@^.#...g #B#######").start();
        if let Some(console) = console {
            scene.work(FOX, console);
        }
        scene.walk(Dir::East, 1);
        assert_eq!(
            scene.alerts(1).contains(&(Alert::Hostile, Cause::Beam)),
            is_tripped
        );
    }
}

#[test]
fn a_terminal_shows_the_core_and_blinds_the_cameras_for_a_time() {
    let mut scene = mission("T@,,,,,c#.=.").core(at(9, 0), at(11, 0)).start();
    let known = |scene: &Scene| scene.game.chart(Side::Blue).tile(at(10, 0));
    assert_eq!(known(&scene), Tile::Floor);
    scene.work(FOX, at(0, 0));
    assert_eq!(known(&scene), Tile::Cover);
    scene.walk(Dir::East, 4).wait(30);
    assert_eq!(scene.alerts(1), []);
    assert!(scene.within(30, |it| it.body(1).alert == Alert::Hostile));
}

#[test]
fn cutting_the_power_darkens_the_site_until_a_guard_has_come_and_mended_it() {
    let mut scene = mission("@B....... ########. g........").start();
    scene.work(FOX, at(1, 0));
    let is_lit = |scene: &Scene| scene.game.world().grid.cell(at(5, 0)).lit();
    assert!(!is_lit(&scene));
    scene.edit(0, |fox| fox.at = at(0, 4));
    assert!(scene.within(60, is_lit));
    assert_eq!(scene.alerts(1)[0], (Alert::Suspicious, Cause::PowerCut));
}

#[test]
fn a_hiding_place_hides_an_operative_and_the_body_that_she_leaves_in_it() {
    let mut scene = mission("H@g........g").facing(Facing::East).start();
    scene
        .act(FOX, Action::Takedown(UnitId(1)))
        .act(FOX, Action::Drag(Some(UnitId(1))));
    scene
        .walk(Dir::West, 1)
        .walk(Dir::East, 1)
        .act(FOX, Action::Drag(None))
        .walk(Dir::West, 1);
    assert_eq!((scene.body(0).at, scene.body(1).at), (at(0, 0), at(0, 0)));
    scene
        .edit(2, |guard| {
            (guard.at, guard.facing) = (at(2, 0), Facing::West)
        })
        .wait(1);
    assert_eq!(scene.alerts(2), []);
}

#[test]
fn a_knockout_is_short_unless_the_sleeper_is_held_down_or_tied() {
    let guard = UnitId(1);

    for (then, wakes) in [
        (Action::Wait, true),
        (Action::Drag(Some(guard)), false),
        (tie(guard), false),
    ] {
        let mut scene = mission("@g..").crew("scout").facing(Facing::East).start();
        scene.act(FOX, Action::Takedown(guard)).act(FOX, then);
        assert_eq!(
            scene.within(35, |it| it.body(1).active()),
            wakes,
            "{then:?}"
        );
    }
}

#[test]
fn a_helmet_takes_two_operatives_or_the_bruiser() {
    let verdict = |drawing, crew| {
        let scene = mission(drawing)
            .crew(crew)
            .facing(Facing::East)
            .guards(|guard| guard.helmet = true)
            .start();
        scene
            .game
            .check(FOX, Action::Takedown(scene.guards()[0].id))
    };
    assert_eq!(verdict("@g.. ...@", "scout,medic"), Err(Refusal::Helmet));
    assert_eq!(verdict("@g.. .@..", "scout,medic"), Ok(()));
    assert_eq!(verdict("@g..", "bruiser"), Ok(()));
}

#[test]
fn one_of_a_pair_sees_the_other_fall_behind_his_back() {
    for is_a_pair in [false, true] {
        let mut sketch = mission("@g..g..").facing(Facing::East);
        if is_a_pair {
            sketch.map.units[1].partner = Some(at(4, 0));
            sketch.map.units[2].partner = Some(at(1, 0));
        }
        let mut scene = sketch.start();
        scene.act(FOX, Action::Takedown(UnitId(1)));
        assert_eq!(
            scene.alerts(2).contains(&(Alert::Searching, Cause::Body)),
            is_a_pair
        );
    }
}

#[test]
fn a_sentry_turns_for_a_pebble_and_leaves_only_for_a_call() {
    let mut scene = mission("@,,,,,,g,,,, ,,,,,,,,,,,,")
        .crew("hacker")
        .facing(Facing::East)
        .guards(|guard| guard.sentry = true)
        .start();
    scene.noise(at(11, 1), 5).wait(20);
    assert_eq!(
        (scene.body(1).at, scene.alerts(1)[0].1),
        (at(7, 0), Cause::Noise)
    );
    scene.act(FOX, Action::Use("fake_call".into(), Target::Tile(at(9, 1))));
    assert!(scene.within(8, |it| it.body(1).at != at(7, 0)));
}

#[test]
fn a_guard_comes_to_look_at_a_door_that_opens_in_his_cone() {
    let mut scene = mission(",@+.....g").start();
    scene.act(FOX, Action::Operate(at(2, 0)));
    assert_eq!(scene.alerts(1), [(Alert::Suspicious, Cause::Door)]);
}

#[test]
fn gravel_is_heard() {
    let mut scene = mission("@:...g").facing(Facing::East).start();
    scene.walk(Dir::East, 1);
    assert_eq!(scene.alerts(1), [(Alert::Suspicious, Cause::Noise)]);
}

#[test]
fn with_response_set_taking_the_objective_brings_a_squad_even_past_an_operative_at_the_entrance() {
    for start in [at(1, 0), at(23, 0)] {
        let mut sketch = mission(">..............@$.......E.> #####################......");
        sketch.map.site.response = true;
        let mut scene = sketch.tough().start();
        scene
            .walk(Dir::East, 1)
            .edit(0, |fox| fox.at = start)
            .wait(6);
        assert!(scene.guards().is_empty());
        assert!(scene.saw(|it| matches!(
            it,
            Event::Response {
                exit: Pos { x: 26, .. },
                ..
            }
        )));
        let kinds: Vec<&str> = scene
            .wait(5)
            .guards()
            .iter()
            .map(|it| it.kind.as_str())
            .collect();
        assert_eq!(
            kinds,
            [
                "officer", "trooper", "trooper", "trooper", "trooper", "trooper"
            ]
        );
    }
}

#[test]
fn a_guard_who_is_shot_down_unseen_raises_the_alarm_by_his_radio() {
    let mut scene = mission("@.g").facing(Facing::East).start();
    scene
        .edit(1, |guard| guard.health = 1)
        .act(FOX, Action::Shoot(UnitId(1)));
    assert_eq!(scene.body(1).condition, Condition::Wounded);
    assert!(scene.saw(|it| matches!(
        it,
        Event::Alarm {
            fallen: Some(UnitId(1)),
            ..
        }
    )));
}

#[test]
fn a_lamp_that_is_put_out_in_a_power_cut_stays_out() {
    let mut scene = mission("B@...*......... #.............. #############+# #############g#")
        .crew("sharpshooter")
        .tough()
        .start();
    scene.work(FOX, at(0, 0));
    scene.act(
        FOX,
        Action::Use("snipe".into(), crate::protocol::Target::Tile(at(5, 0))),
    );
    scene.edit(0, |kite| kite.at = at(0, 5));
    let is_lit = |scene: &Scene, x| scene.game.world().grid.cell(at(x, 0)).lit();
    assert!(scene.within(90, |it| is_lit(it, 12)));
    assert!(!is_lit(&scene, 6));
}

#[test]
fn the_response_team_never_appears_beside_the_crew() {
    let mut sketch = mission("E@$..........................> ............................E.");
    sketch.map.site.response = true;
    let mut scene = sketch.start();
    scene.walk(Dir::East, 1);
    assert!(scene.within(60, |it| !it.guards().is_empty()));
    assert!(scene.guards().iter().all(|it| it.at.x > 20));
}
