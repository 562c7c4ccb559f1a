//! Guards react to every gadget, and each kind of enemy changes how you play.

use super::*;
use crate::protocol::Order;

const CREW_GADGETS: [&str; 9] = [
    "pebble", "smoke", "flash", "frag", "dart", "jammer", "wedge", "decoy", "medkit",
];
use crate::grid::Tile;

#[test]
fn a_pebble_and_a_noisemaker_draw_a_guard() {
    for item in ["pebble", "noisemaker"] {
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
    assert_eq!(scene.throw("smoke", at(3, 0)).wait(3).body(0).health, 6);
    assert!(
        !mission("@...g")
            .facing(Facing::East)
            .start()
            .throw("flash", at(4, 0))
            .wait(1)
            .body(1)
            .active()
    );
}

#[test]
fn a_guard_runs_from_a_frag() {
    let mut scene = mission(",@,,,,,g,,,,,").facing(Facing::East).start();
    assert!(scene.throw("frag", at(6, 0)).wait(2).body(1).health > 1);
}

#[test]
fn a_jammer_stops_the_call() {
    let mut scene = mission("@.....o+..................g").tough().start();
    assert!(
        !scene
            .throw("jammer", at(3, 0))
            .wait(20)
            .saw(|it| matches!(it, Event::Radio { .. }))
    );
}

#[test]
fn a_guard_forces_a_wedged_door() {
    let mut scene = mission("..@+...g").tough().start();
    scene.throw("wedge", at(3, 0)).noise(at(2, 0), 18);
    assert!(scene.within(30, |it| it.game.world().grid.tile(at(3, 0))
        == Tile::OpenDoor));
    assert!(scene.heard(Sound::Banging).is_some());
}

#[test]
fn a_breach_opens_a_wall_and_guards_come_through_it() {
    let mut scene = mission("...@#....g").tough().no_grenades().start();
    scene.throw("breach", at(4, 0)).walk(Dir::West, 3);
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
        .throw("decoy", at(5, 0));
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
fn ghost_uses_every_gadget_that_it_carries() {
    let content = with_fixed_units(&with_the_extras());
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
        let venue = MapSource::Generated(Recipe::new(Mode::Mission));
        let mut game = venue.game(&content, &setup).unwrap();
        while game.winner().is_none() && used.len() < CREW_GADGETS.len() {
            for event in game
                .step()
                .into_iter()
                .filter(|event| event.unit().is_some_and(|unit| unit.0 < 3))
            {
                match event {
                    Event::Throw { ability, .. } | Event::Heal { ability, .. }
                        if CREW_GADGETS.contains(&ability.as_str()) =>
                    {
                        used.insert(ability.as_str())
                    }
                    _ => false,
                };
            }
        }
    }
    let unused: Vec<_> = CREW_GADGETS
        .iter()
        .filter(|&it| !used.contains(it))
        .collect();
    assert!(unused.is_empty(), "{unused:?}");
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
    scene.act(FOX, heal(UnitId(1)));
    assert!(scene.body(1).standing());
    assert_eq!([0, 1, 2].map(|unit| scene.body(unit).health), [5, 4, 1]);
}

#[test]
fn one_who_was_summoned_vanishes_on_time_even_when_asleep() {
    let mut scene = modded(
        mission("@..."),
        "gadgets.toml",
        "decoy.effects = [{ summon = 'dog' }]",
    );
    scene.throw("decoy", at(2, 0));
    scene.edit(1, |dog| {
        dog.condition = crate::protocol::Condition::Asleep(500)
    });
    assert_eq!(
        scene.wait(14).body(1).condition,
        crate::protocol::Condition::Gone
    );
}

#[test]
fn fire_burns_only_where_it_shows() {
    let mut scene = mission("@,,,,+@,,").start();
    scene.game.order(UnitId(1), Order::Hold).unwrap();
    scene
        .edit(0, |it| it.pouch.add_one("fire".into()))
        .throw("fire", at(4, 0))
        .wait(2);
    let health = scene.body(1).health;
    scene
        .act(UnitId(1), Action::Step(Dir::West))
        .act(UnitId(1), Action::Wait);
    assert_eq!((scene.body(1).at, scene.body(1).health), (at(5, 0), health));
    scene.act(UnitId(1), Action::Step(Dir::West));
    assert!(scene.game.world().grid.cell(at(4, 0)).burning() && scene.body(1).health < health);
}
