//! Suppressing fire, flanks, rushes and announced throws: the rules that the combat roles rely on.

use super::*;
use crate::protocol::{Aim, Refusal};

const GUARD: UnitId = UnitId(1);

/// Starts a scenario in which the guard is suppressing the first unit's tile.
fn under_fire(sketch: Sketch) -> Scene {
    let mut scene = sketch.no_grenades().start();
    scene.edit(1, |guard| guard.alert = Alert::Hostile);
    let onto = scene.body(0).at;
    scene.act(GUARD, Action::Suppress(onto));
    assert!(scene.body(0).pinned);
    scene
}

/// Returns the health that the first unit loses by taking `action` while the suppression continues.
fn cost(mut scene: Scene, action: Action) -> i32 {
    let before = scene.body(0);
    scene.game.drive(FOX, action).unwrap();
    scene.act(GUARD, Action::Suppress(before.at));
    before.health - scene.body(0).health
}

const BEHIND_COVER: &str = "...... .@=..g ......";
const BY_A_WALL: &str = "#..... #@...g #.....";

#[test]
fn one_who_is_pinned_is_hit_if_he_shoots_or_steps_and_safe_if_he_keeps_behind_cover() {
    let cost_of = |action| cost(under_fire(mission(BEHIND_COVER)), action);
    assert_eq!(cost_of(Action::Wait), 0);
    assert_eq!(cost_of(Action::Shoot(GUARD)), 3);
    assert_eq!(cost_of(Action::Step(Dir::North)), 3);
}

#[test]
fn with_no_cover_he_is_grazed_unless_he_wears_a_vest() {
    assert_eq!(cost(under_fire(mission(BY_A_WALL)), Action::Wait), 1);
    assert_eq!(cost(under_fire(skirmish(BY_A_WALL)), Action::Wait), 0);
}

#[test]
fn suppressing_fire_burns_a_round_a_tick_and_ends_with_the_magazine() {
    let mut scene = under_fire(mission(BEHIND_COVER));
    for rounds in (1..6).rev() {
        assert_eq!((scene.body(1).rounds, scene.body(0).pinned), (rounds, true));
        scene.act(GUARD, Action::Suppress(at(1, 1)));
    }
    assert!(!scene.body(0).pinned);
}

#[test]
fn a_pinned_man_takes_a_slot_out_of_use_unless_it_is_the_last() {
    let most_attackers = |cap: i32, pins: bool| {
        let drawing = ".....=g ....... ....... @...... ....... ......g ......g";
        let mut scene = skirmish(drawing).no_grenades().cap(cap).start();
        let gunner = scene
            .game
            .units()
            .find(|it| it.side == Side::Blue)
            .unwrap()
            .id;
        scene.edit(gunner.0, |gunner| gunner.health = 99);
        let action = if pins {
            Action::Suppress(at(6, 0))
        } else {
            Action::Wait
        };
        let mut most = 0;
        for tick in 0..5 {
            scene.act(gunner, action);
            if tick > 1 {
                let holders = scene.holders("attacker");
                most = most.max(holders.iter().filter(|&&it| it != gunner.0).count());
            }
        }
        // The same limit applies to bots and players.
        assert_eq!(
            scene
                .game
                .world()
                .attack_slots(scene.game.rules(), Side::Red)
                .usable(),
            Some(most)
        );
        most
    };
    assert_eq!([most_attackers(2, false), most_attackers(2, true)], [2, 1]);
    assert_eq!(most_attackers(1, true), 1);
}

#[test]
fn smoke_frees_the_pinned() {
    let mut scene = under_fire(mission(BEHIND_COVER));
    scene.game.drive(GUARD, Action::Suppress(at(1, 1))).unwrap();
    scene.throw("smoke", at(3, 1));
    assert_eq!((scene.body(0).pinned, scene.body(0).health), (false, 6));
}

#[test]
fn open_ground_cannot_be_suppressed() {
    let scene = mission("........ ........ ..@....g ........ ........").start();
    assert!(scene.game.check(GUARD, Action::Suppress(at(2, 2))).is_err());
}

#[test]
fn a_marksman_suppresses_by_himself_and_that_takes_a_slot() {
    let mut scene = mission("........g .@=.....g ........g")
        .tough()
        .no_grenades()
        .cap(1)
        .start();
    scene.noise(at(1, 1), 18);
    assert!(scene.within(20, |it| it.body(0).pinned));
    let guards = scene.guards();
    let gunner = guards.iter().find(|it| it.lane().is_some()).unwrap().id.0;
    assert!(scene.holders("marksman").contains(&gunner));
    assert_eq!(scene.holders("attacker"), [gunner]);
}

#[test]
fn a_pistol_does_least_to_one_who_faces_it_from_cover_and_most_from_the_side_or_unawares() {
    let wound = |drawing, alert, facing| {
        let mut scene = mission(drawing).facing(facing).start();
        scene.edit(1, |guard| guard.alert = alert);
        let before = scene.body(1).health;
        before - scene.act(FOX, Action::Shoot(GUARD)).body(1).health
    };
    assert_eq!(wound("@...=g", Alert::Hostile, Facing::West), 1);
    assert_eq!(wound("@....g", Alert::Hostile, Facing::West), 2);
    assert_eq!(wound("@...=g", Alert::Hostile, Facing::North), 3);
    assert_eq!(wound("@...=g", Alert::Calm, Facing::West), 3);
    assert_eq!(wound("@....b", Alert::Hostile, Facing::West), 0);
    assert_eq!(wound("@....b", Alert::Hostile, Facing::East), 3);
}

#[test]
fn the_same_holds_for_an_operative() {
    let wound = |facing| {
        let mut scene = mission("@=....g").no_grenades().start();
        scene.edit(1, |guard| guard.alert = Alert::Hostile);
        scene.act(GUARD, Action::Shoot(FOX));
        scene.edit(0, |fox| fox.facing = facing);
        6 - scene.act(GUARD, Action::Shoot(FOX)).body(0).health
    };
    assert_eq!([wound(Facing::East), wound(Facing::West)], [1, 3]);
}

#[test]
fn ducking_costs_breath_and_the_winded_cannot_duck() {
    let duck = |rested_at| {
        let mut scene = mission("@......g .#######")
            .no_grenades()
            .without("marksman")
            .start();
        assert!(scene.within(12, |it| it.body(1).aim == Some(Aim::Shot(FOX))));
        scene
            .edit(0, |fox| fox.rested_at = rested_at)
            .walk(Dir::South, 1);
        (
            scene.saw(|it| matches!(it, Event::Duck { .. })),
            scene.body(0).health < 6,
        )
    };
    assert_eq!(duck(0), (true, false));
    assert_eq!(duck(100), (false, true));
}

/// A guard has announced a rush at Fox, who has just begun to reload.
fn about_to_be_rushed() -> Scene {
    let mut scene = mission("..@..g").no_grenades().start();
    scene.edit(1, |guard| guard.alert = Alert::Hostile);
    assert_eq!(
        scene.game.check(GUARD, Action::Rush(FOX)),
        Err(Refusal::NoOpening)
    );
    scene
        .edit(0, |fox| fox.rounds = 1)
        .game
        .drive(GUARD, Action::Wait)
        .unwrap();
    scene.act(FOX, Action::Reload);
    scene.act(GUARD, Action::Rush(FOX));
    scene.game.drive(GUARD, Action::Rush(FOX)).unwrap();
    scene
}

#[test]
fn a_rush_at_one_who_is_reloading_knocks_him_back() {
    let fox = about_to_be_rushed().wait(1).body(0);
    assert_eq!((fox.at, fox.health, fox.active()), (at(1, 0), 4, false));
}

#[test]
fn a_round_kept_back_stops_a_rush() {
    let fox = about_to_be_rushed().act(FOX, Action::Shoot(GUARD)).body(0);
    assert_eq!((fox.at, fox.health), (at(2, 0), 6));
}

#[test]
fn a_guard_winds_up_his_throw_and_a_wound_spoils_it() {
    let throws = |answer| {
        let sketch = mission("@....g").kind("guard", |it| it.one_of = vec!["frag".into()]);
        let mut scene = sketch.tough().start();
        assert!(scene.within(20, |it| matches!(it.body(1).aim, Some(Aim::Throw(..)))));
        scene
            .act(FOX, answer)
            .saw(|it| matches!(it, Event::Throw { .. }))
    };
    assert!(throws(Action::Wait));
    assert!(!throws(Action::Shoot(GUARD)));
}
