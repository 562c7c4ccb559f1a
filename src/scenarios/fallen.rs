//! Guards who are down but not dead, and the healers who revive them.

use super::*;
use crate::protocol::{Chore, Condition};

const GUARD: UnitId = UnitId(1);

/// Fox downs the first guard with one shot.
fn after_a_fall(sketch: Sketch) -> Scene {
    let mut scene = sketch.tough().no_grenades().start();
    scene.edit(1, |guard| guard.health = 1);
    scene.act(FOX, Action::Shoot(GUARD));
    scene
}

/// Like `after_a_fall`, but then moves Fox to the far side of a wall.
fn left_to_the_healer() -> Scene {
    let mut scene = after_a_fall(mission("@...g....g ########## .........."));
    scene.edit(0, |fox| fox.at = at(0, 2));
    scene
}

#[test]
fn a_guard_at_no_health_bleeds_and_then_dies_and_his_fall_raises_the_alarm() {
    let mut scene = after_a_fall(mission("@...g"));
    let bleeds = scene.game.rules().kind("guard".into()).bleeds;
    assert!(scene.game.world().alarm.points >= scene.game.rules().numbers.alarm.kill_points);
    assert_eq!(scene.wait(bleeds - 1).body(1).condition, Condition::Wounded);
    assert_eq!(scene.wait(1).body(1).condition, Condition::Dead);
}

#[test]
fn a_healer_gets_a_fallen_guard_up_but_only_once() {
    let mut scene = left_to_the_healer();
    assert!(scene.within(8, |it| it.holders("healer") == [2]));
    assert!(scene.within(16, |it| it.body(1).active()));
    assert_eq!(scene.audit.fights.revivals, 1);

    let beside = scene.body(1).at - at(2, 0);
    scene.edit(0, |fox| fox.at = beside);
    scene.edit(1, |guard| guard.health = 1);
    scene.act(FOX, Action::Shoot(GUARD));
    assert_eq!(scene.body(1).condition, Condition::Dead);
}

#[test]
fn a_wound_sets_a_healer_back() {
    let mut scene = left_to_the_healer();
    assert!(scene.within(20, |it| it.body(2).doing(Chore::Revive)));
    let near_him = scene.body(2).at - at(2, 0);
    scene.edit(0, |fox| fox.at = near_him);
    scene.act(FOX, Action::Shoot(UnitId(2)));
    assert!(scene.body(2).active() && !scene.body(2).doing(Chore::Revive));
    assert_eq!(scene.body(1).condition, Condition::Wounded);
}
