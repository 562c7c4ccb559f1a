//! The attacker cap holds for the whole side on every tick.

use super::squad::surrounded;
use super::*;
use crate::protocol::Refusal;

fn each_case(check: impl Fn(Scene, usize)) {
    for guards in [3, 12, 60] {
        for cap in [1, 2, 4] {
            // Remove the baton, because a guard who can strike may legitimately keep his slot with an empty magazine.
            check(
                surrounded(guards)
                    .no_medkits()
                    .without("marksman")
                    .kind("guard", |kind| kind.strike = 0)
                    .cap(cap as i32)
                    .start(),
                cap.min(guards),
            );
        }
    }
}

#[test]
fn the_cap_is_reached_and_never_passed() {
    each_case(|mut scene, reachable| {
        scene.wait(40);
        assert_eq!(scene.audit.most_attackers[1], reachable);
        assert_eq!(scene.audit.faults.cap, 0);
        assert!(scene.audit.attacks as usize >= 8 * reachable);
    });
}

#[test]
fn the_slot_passes_on_the_same_tick_when_a_holder_reloads() {
    each_case(|mut scene, reachable| {
        let spent = |it: &Event| matches!(it, Event::RoleReleased { reason, .. } if &**reason == "magazine empty");
        let aimer = |it: &Scene| it.guards().into_iter().find(|guard| guard.aim.is_some());
        assert!(scene.wait(6).within(12, |it| aimer(it).is_some()));
        scene.edit(aimer(&scene).unwrap().id.0, |guard| guard.rounds = 1);
        assert!(scene.within(12, |it| it.saw(spent)));
        if scene.guards().len() > 2 * reachable {
            assert_eq!(scene.holders("attacker").len(), reachable);
        }
    });
}

#[test]
fn the_slot_passes_on_when_a_holder_falls() {
    each_case(|mut scene, reachable| {
        let fallen = scene.wait(6).holders("attacker")[0];
        scene
            .edit(fallen, |guard| (guard.health, guard.at) = (1, at(9, 7)))
            .act(FOX, Action::Shoot(UnitId(fallen)))
            .wait(1);
        assert!(!scene.body(fallen).standing());
        assert_eq!(
            scene.holders("attacker").len(),
            reachable.min(scene.guards().len())
        );
        assert_eq!(scene.audit.faults.cap, 0);
    });
}

#[test]
fn a_maps_cap_is_kept_between_the_floor_and_the_ceiling() {
    let mut sketch = surrounded(12);
    sketch.map.attackers = Some(9);
    assert_eq!(sketch.start().game.world().cap(Side::Red), Some(4));
}

#[test]
fn the_audit_catches_a_broken_cap() {
    let mut scene = surrounded(3).cap(1).start();
    // `Game::drive` would refuse the second shot, so the inputs go in unchecked.
    for unit in [UnitId(1), UnitId(2)] {
        let command = Action::Shoot(FOX).into();
        scene
            .game
            .give(crate::game::input::Input::Drive { unit, command });
    }
    assert_eq!(scene.wait(1).audit.faults.cap, 1);
}

#[test]
fn the_audit_catches_a_stall_and_a_blast_on_ones_own_side() {
    let mut scene = mission("@..@..#g").start();
    scene.throw("frag", at(4, 0)).wait(2);
    scene.audit.watch(
        4,
        &[Event::Heading {
            unit: UnitId(2),
            to: Some(at(0, 0)),
        }],
    );
    (5..30).for_each(|tick| scene.audit.watch(tick, &[]));
    assert_eq!(
        (scene.audit.faults.own_blast, scene.audit.faults.stall),
        (1, 1)
    );
}

#[test]
fn a_caller_who_drives_units_is_held_to_the_cap() {
    let mut scene = surrounded(3).cap(1).start();
    let target = UnitId(0);
    let can_aim = |scene: &Scene| -> Vec<UnitId> {
        let guards = scene.guards().into_iter().map(|it| it.id);
        guards
            .filter(|&it| scene.game.check(it, Action::Shoot(target)).is_ok())
            .collect()
    };
    let guards = can_aim(&scene);
    assert!(guards.len() > 1);
    scene.game.drive(guards[1], Action::Shoot(target)).unwrap();
    assert_eq!(
        scene.game.drive(guards[0], Action::Shoot(target)),
        Err(Refusal::NoSlot)
    );
    scene.wait(5);
    assert_eq!(scene.audit.faults.cap, 0);
}
