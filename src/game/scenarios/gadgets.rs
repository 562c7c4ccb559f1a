//! Guards react to every gadget, and each kind of enemy changes how you play.

use super::*;
use crate::grid::Tile;
use crate::rules::Named;

#[test]
fn a_pebble_and_a_noisemaker_draw_a_guard() {
    for item in [Item::Pebble, Item::Noisemaker] {
        let mut scene = mission(",@,,,,,,,,,g").start();
        assert!(
            scene
                .throw(item, at(7, 0))
                .within(14, |it| it.body(1).at.x <= 9),
            "{item}"
        );
    }
}

#[test]
fn guards_learn_the_pebble_trick() {
    let mut scene = mission(",@,,,,,,,,,,,,g ,,,,,,,,,,,,,,,").start();
    (0..4).for_each(|_| _ = scene.wait(30).noise(at(13, 0), 5));
    assert_eq!(
        scene.alerts(1).last(),
        Some(&(Alert::Searching, Cause::Noise))
    );
}

#[test]
fn smoke_spoils_an_aim_and_a_flash_stuns() {
    let mut scene = mission("@......g").no_grenades().start();
    assert!(scene.within(12, |it| it.body(1).chore.is_some()));
    assert_eq!(scene.throw(Item::Smoke, at(3, 0)).wait(3).body(0).health, 6);
    assert!(
        !mission("@...g")
            .facing(Facing::East)
            .start()
            .throw(Item::Flash, at(4, 0))
            .wait(1)
            .body(1)
            .active()
    );
}

#[test]
fn a_guard_runs_from_a_frag() {
    let mut scene = mission(",@,,,,,g,,,,,").facing(Facing::East).start();
    assert!(scene.throw(Item::Frag, at(6, 0)).wait(2).body(1).health > 1);
}

#[test]
fn a_jammer_stops_the_call() {
    let mut scene = mission("@.....o+..................g").tough().start();
    assert!(
        !scene
            .throw(Item::Jammer, at(3, 0))
            .wait(20)
            .saw(|it| matches!(it, Event::Radio { .. }))
    );
}

#[test]
fn a_guard_forces_a_wedged_door() {
    let mut scene = mission("..@+...g").tough().start();
    scene.throw(Item::Wedge, at(3, 0)).noise(at(2, 0), 18);
    assert!(scene.within(30, |it| it.game.world().grid.tile(at(3, 0))
        == Tile::OpenDoor));
    assert!(scene.heard(Sound::Banging).is_some());
}

#[test]
fn a_breach_opens_a_wall_and_guards_come_through_it() {
    let mut scene = mission("...@#....g").tough().no_grenades().start();
    scene.throw(Item::Breach, at(4, 0)).walk(Dir::West, 3);
    assert!(scene.game.world().grid.connected(at(0, 0), at(9, 0)));
    assert!(scene.within(30, |it| {
        it.saw(|event| matches!(event, Event::Attack { .. }))
    }));
}

#[test]
fn a_decoy_soaks_up_the_attacker_slot() {
    let mut scene = mission("@\"......g #########").no_grenades().start();
    scene
        .edit(0, |fox| fox.at = at(0, 0))
        .throw(Item::Decoy, at(5, 0));
    assert!(scene.within(12, |it| it.saw(|event| matches!(
        event,
        Event::Attack {
            target: UnitId(2),
            ..
        }
    ))));
}

#[test]
fn a_dog_smells_behind_it_a_sniper_sees_in_the_dark_and_a_camera_reports() {
    assert_ne!(
        mission(",@,d").facing(Facing::East).start().body(1).alert,
        Alert::Calm
    );
    assert_ne!(mission(",@,,,,,,,,s").start().body(1).alert, Alert::Calm);
    assert_eq!(
        mission("@....c#.......g")
            .tough()
            .start()
            .wait(10)
            .alerts(2)
            .first(),
        Some(&(Alert::Hostile, Cause::Radio))
    );
}

#[test]
fn ghost_uses_all_ten_gadgets() {
    let mut used = std::collections::BTreeSet::new();
    for seed in 0..150 {
        let setup = Setup {
            seed,
            crew: Some(
                [
                    "hacker",
                    "bruiser",
                    ["scout", "impostor"][seed as usize % 2],
                ]
                .map(String::from)
                .to_vec(),
            ),
            ..Setup::default()
        };
        let venue = Venue::Generated(Recipe::new(Mode::Mission));
        let mut game = venue.game(&Content::built_in(), &setup).unwrap();
        while game.winner().is_none() && used.len() < Item::ALL.len() - 1 {
            for event in game
                .step()
                .into_iter()
                .filter(|event| event.unit().is_some_and(|unit| unit.0 < 3))
            {
                match event {
                    Event::Throw { item, .. } => used.insert(item),
                    Event::Heal { .. } => used.insert(Item::Medkit),
                    _ => false,
                };
            }
        }
    }
    let unused: Vec<_> = Item::ALL
        .iter()
        .filter(|&item| !used.contains(item) && *item != Item::Other)
        .collect();
    assert_eq!(unused, [&Item::Fire], "only guards carry fire");
}

#[test]
fn a_silent_gadgets_status_changes_a_stat_wears_off_and_is_noticed() {
    use crate::content::Source;
    let glue = "[glue]\ntitle = 'glue'\nabout = ''\neffects = [{ status = 'glued' }]\nreach = 6\nlasts = 3";
    let glued = "[glued]\nabout = ''\nharmful = true\nset = { sprints = 0 }";
    let mut sketch = mission("@,,,g,,,").facing(Facing::East);
    sketch.content = Content::from_sources(&[
        Source::new("gadgets.toml", glue),
        Source::new("statuses.toml", glued),
    ])
    .unwrap();
    let mut scene = sketch.start();
    let sprints = |scene: &Scene| {
        scene
            .game
            .world()
            .sprints_left(scene.game.rules(), &scene.body(1))
    };

    scene.edit(0, |fox| fox.pouch.add_one("glue".into()));
    scene.act(
        FOX,
        Action::Use("glue".into(), crate::protocol::Target::Tile(at(4, 0))),
    );
    assert_eq!(
        (sprints(&scene), scene.body(1).alert),
        (0, Alert::Suspicious)
    );
    assert!(sprints(scene.wait(3)) > 0);
}

fn modded(mut sketch: Sketch, file: &str, text: &str) -> Scene {
    sketch.content = Content::from_sources(&[crate::content::Source::new(file, text)]).unwrap();
    sketch.start()
}

#[test]
fn a_medkit_with_a_radius_revives_its_patient_and_passes_enemies_by() {
    let mut scene = modded(
        mission("@@g").facing(Facing::East),
        "gadgets.toml",
        "medkit.radius = 2",
    );
    scene.edit(1, |moth| {
        moth.health = 0;
        moth.condition = crate::protocol::Condition::Wounded;
    });
    scene
        .edit(0, |fox| fox.health = 1)
        .edit(2, |guard| guard.health = 1);
    scene.act(FOX, Action::Heal(UnitId(1)));
    assert!(scene.body(1).standing());
    assert_eq!([0, 1, 2].map(|unit| scene.body(unit).health), [4, 3, 1]);
}

#[test]
fn one_who_was_summoned_vanishes_on_time_even_when_asleep() {
    let mut scene = modded(
        mission("@..."),
        "gadgets.toml",
        "decoy.effects = [{ summon = 'dog' }]",
    );
    scene.throw(Item::Decoy, at(2, 0));
    scene.edit(1, |dog| {
        dog.condition = crate::protocol::Condition::Asleep(500)
    });
    assert_eq!(
        scene.wait(14).body(1).condition,
        crate::protocol::Condition::Gone
    );
}
