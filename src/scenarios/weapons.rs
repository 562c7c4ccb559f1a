//! Each weapon does something that a pistol does not.

use super::*;
use crate::protocol::Refusal;

const GUARD: UnitId = UnitId(1);
const SHOT: Action = Action::Shoot(GUARD);

fn behind(weapon: &str, drawing: &str) -> Scene {
    mission(drawing).facing(Facing::East).weapon(weapon).start()
}

#[test]
fn the_silenced_pistol_drops_a_dog_unheard() {
    let mut scene = behind("silenced_pistol", "@....d..g");
    scene.act(FOX, SHOT).wait(1);
    assert!(scene.body(1).lying());
    assert!(scene.alerts(2).is_empty());
}

#[test]
fn the_stun_gun_opens_a_helmet_to_a_takedown() {
    let sketch = mission("@g")
        .facing(Facing::East)
        .guards(|it| it.helmet = true);
    let mut scene = sketch.weapon("stun_gun").start();
    assert_eq!(
        scene.game.check(FOX, Action::Takedown(GUARD)),
        Err(Refusal::Helmet)
    );
    assert!(
        scene
            .act(FOX, SHOT)
            .act(FOX, Action::Takedown(GUARD))
            .body(1)
            .lying()
    );
}

#[test]
fn the_magnum_goes_through_shields_and_armour() {
    let sketch = mission("@...b").weapon("magnum");
    let mut scene = sketch.start();
    scene.edit(1, |guard| guard.statuses.set("armour".into(), u32::MAX));
    assert_eq!(scene.act(FOX, SHOT).body(1).health, 2);
}

#[test]
fn the_shotgun_hits_the_enemies_beside_its_target_and_no_others() {
    let mut scene = behind("shotgun", "@..g.g ...g..");
    scene.act(FOX, SHOT);
    assert_eq!([1, 2, 3].map(|guard| scene.body(guard).health), [1, 5, 1]);
}

#[test]
fn the_riot_gun_knocks_a_guard_back_and_spoils_his_aim() {
    let mut scene = mission("@....g..")
        .no_grenades()
        .without("marksman")
        .weapon("riot_gun")
        .start();
    assert!(scene.within(9, |it| it.body(1).aims_at(FOX)));
    let stood_at = scene.body(1).at;
    scene.act(FOX, SHOT);
    assert_eq!(scene.body(1).at, stood_at.step(Dir::East));
    assert_eq!(scene.body(0).health, 6);
}

#[test]
fn the_rifle_reaches_far_and_is_aimed_first() {
    let mut scene = behind("rifle", "@.......g");
    assert_eq!(scene.act(FOX, SHOT).body(1).health, 5);
    assert_eq!(scene.act(FOX, SHOT).body(1).health, 2);
}

#[test]
fn a_weapon_changes_neither_her_kind_in_the_events_nor_her_skill_and_outlasts_a_save() {
    let scene = mission("@@..")
        .crew("scout,operative")
        .weapon("shotgun")
        .start();
    assert!(!scene.saw(|it| matches!(it, Event::Spawn { kind, .. } if &**kind != "operative")));
    assert_eq!(scene.game.check(FOX, on_tile("dash", 3, 0)), Ok(()));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("armed.save");
    scene.game.save(&path).unwrap();
    assert_eq!(Game::load(&path).unwrap().state, scene.game.state);
}
