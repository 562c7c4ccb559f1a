//! Situations in which guards and civilians could easily look foolish.

use super::*;
use crate::protocol::Condition;

const GUARD: UnitId = UnitId(1);

#[test]
fn a_lone_guard_who_is_shot_at_arms_length_defends_himself() {
    let mut scene = mission("@g.")
        .tough()
        .no_grenades()
        .kind("guard", |it| it.health = 50)
        .start();
    scene.edit(1, |guard| guard.health = 50);
    for _ in 0..5 {
        scene.act(FOX, Action::Shoot(GUARD));
    }
    assert!(scene.saw(|it| matches!(it, Event::Aim { unit: GUARD, .. })));
}

#[test]
fn a_calm_guard_gets_away_from_a_frag_at_his_feet() {
    let mut scene = mission("@.....g...... ............. .............")
        .facing(Facing::East)
        .start();
    scene.throw("frag", at(7, 0)).wait(3);
    assert!(scene.alerts(1).contains(&(Alert::Hostile, Cause::Grenade)));
    assert!(scene.body(1).health >= 4);
}

#[test]
fn an_officer_who_has_fallen_says_nothing() {
    for delay in 0..8 {
        let mut scene = mission("@...o ....g ....g")
            .tough()
            .no_grenades()
            .no_medkits()
            .start();
        scene
            .wait(delay)
            .edit(1, |it| (it.health, it.at) = (1, at(1, 0)))
            .edit(0, |fox| fox.pinned = false);
        let fell_at = scene.act(FOX, Action::Shoot(GUARD)).game.tick();
        scene.wait(10);
        let speaks = |(tick, event): &(u32, Event)| {
            *tick >= fell_at && matches!(event, Event::Say { unit: GUARD, .. })
        };
        assert!(!scene.log.iter().any(speaks), "{delay}");
    }
}

#[test]
fn guards_hold_their_grenades_while_a_civilian_would_be_caught() {
    let throws = |drawing: &str| {
        let mut scene = mission(drawing).tough().start();
        scene.noise(at(0, 0), 18).wait(25).audit.throws
    };
    assert!(throws("#@=....g #.=....g") > 0);
    assert_eq!(throws("#@=....g #v=....g"), 0);
}

#[test]
fn a_civilian_flees_by_the_way_that_does_not_lead_past_the_intruder() {
    let ring = "
        ...........
        .#########.
        .g@.v......
        .##########
        g##########";
    for seed in 0..10 {
        let mut scene = mission(ring).seed(seed).start();
        scene
            .edit(3, |civilian| civilian.facing = Facing::West)
            .act(FOX, Action::Takedown(GUARD));
        assert!(
            !scene.within(20, |it| it.body(3).at.steps_to(it.body(0).at) <= 1),
            "{seed}"
        );
    }
}

#[test]
fn a_camera_that_is_switched_off_is_not_a_body() {
    let mut scene = mission("@c....c ......g")
        .guards(|it| it.personality = None)
        .start();
    scene.edit(1, |camera| camera.condition = Condition::Asleep(u32::MAX));
    scene.edit(0, |fox| fox.at = at(1, 3)).log.clear();
    assert!(
        scene.within(60, |it| it.body(1).active()),
        "a guard mends it"
    );
    assert!(!scene.saw(|it| matches!(
        it,
        Event::Alert {
            cause: Cause::Body,
            ..
        }
    )));
    assert!(!scene.saw(|it| matches!(
        it,
        Event::Say {
            unit: UnitId(1 | 2),
            ..
        }
    )));
}
