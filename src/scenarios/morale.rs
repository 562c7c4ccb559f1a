//! Morale, and how readable a fight is.

use super::*;
use crate::protocol::{Aim, Nerve};

#[test]
fn a_lone_guard_calls_and_does_not_walk_into_three_pistols() {
    let mut scene = mission("@.......g @........ @........")
        .tough()
        .no_grenades()
        .start();
    for _ in 0..15 {
        let guard = scene.wait(1).body(3).at;
        assert!((0..3).all(|id| !scene.body(id).at.within(guard, 5)));
    }
    assert!(scene.saw(|it| matches!(it, Event::Radio { .. })));
}

#[test]
fn guards_break_when_half_of_them_fall_and_come_again() {
    let mut scene = mission("....g @...g ....g ....g")
        .tough()
        .no_grenades()
        .start();
    scene.noise(at(0, 1), 18).wait(6);
    let is_broken = |it: &Scene| it.game.world().nerves[Side::Red as usize] == Nerve::Broken;
    for id in [1, 2] {
        assert!(!is_broken(&scene));
        scene.edit(0, |fox| fox.pinned = false);
        scene.edit(id, |guard| (guard.health, guard.at) = (1, at(1, id as i32)));
        scene.act(FOX, Action::Shoot(UnitId(id))).wait(1);
    }
    assert!(scene.within(4, is_broken));
    assert!(scene.within(40, |it| !is_broken(it)));
}

#[test]
fn fights_can_be_read() {
    let skirmishes = arena(Recipe::new(Mode::Skirmish), "squad", "loner");
    let missions = arena(Recipe::new(Mode::Mission), "assault", "squad");
    for arena in [skirmishes, missions] {
        let report = report(&arena, 60);
        let fights = &report.fights;
        assert_eq!((report.faults.cap, report.faults.broken_aim), (0, 0));
        assert!(report.stuck_games <= 2, "{report:?}");
        assert!(2 * fights.aims_landed >= fights.aims, "{fights:?}");
        assert!(2 * fights.callouts <= 3 * fights.attacks, "{fights:?}");
        assert!(fights.median_tenure["flanker"] >= 6, "{fights:?}");
    }
}

#[test]
fn the_audit_catches_a_dither_but_not_ducking() {
    let dithers = |is_aimed_at: bool| {
        let mut scene = mission("@.#g").start();
        for tick in 1..=6 {
            let mut events = vec![Event::Move {
                unit: FOX,
                at: at(tick as i32 % 2, 0),
            }];
            if is_aimed_at && tick == 3 {
                events.push(Event::Aim {
                    unit: UnitId(1),
                    target: FOX,
                    melee: false,
                    ability: None,
                    rush: false,
                });
            }
            scene.audit.watch(tick, &events);
        }
        scene.audit.faults.dither
    };
    assert_eq!([dithers(false), dithers(true)], [1, 0]);
}

#[test]
fn the_audit_catches_an_aim_that_is_dropped_for_no_reason() {
    let mut scene = mission("@......g")
        .no_grenades()
        .without("marksman")
        .start();
    assert!(scene.within(12, |it| it.body(1).aim == Some(Aim::Shot(FOX))));
    assert_eq!(
        scene.act(UnitId(1), Action::Wait).audit.faults.broken_aim,
        1
    );
}
