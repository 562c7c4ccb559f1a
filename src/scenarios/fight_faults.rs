//! Regression tests for the guards' mistakes in combat.

use super::*;
use crate::grid::Tile;
use crate::protocol::Winner;

/// Fox shoots the weakest guard in range, or else reloads or waits.
fn play_the_turret(scene: &mut Scene) {
    let mut guards = scene.guards();
    guards.sort_by_key(|guard| guard.health);
    let shots = guards.iter().map(|guard| Action::Shoot(guard.id));
    let mut actions = shots.chain([Action::Reload, Action::Wait]);
    let action = actions.find(|&it| scene.game.check(FOX, it).is_ok());
    match action {
        Some(action) => scene.act(FOX, action),
        None => scene.wait(1),
    };
}

#[test]
fn guards_do_not_file_round_a_corner_to_their_deaths() {
    let corner = "
        ..@.###.........
        ...####..g.g.g..
        ##.####.........
        ##.......g.g.g..";
    for seed in 0..6 {
        let mut scene = mission(corner).seed(seed).start();
        scene.noise(at(2, 3), 18);
        let is_answered = |it: &Event| {
            matches!(
                it,
                Event::Throw { .. } | Event::Suppress { .. } | Event::Hurt { unit: FOX, .. }
            )
        };
        while !scene.saw(is_answered) {
            play_the_turret(&mut scene);
            assert!(
                scene.guards().len() > 2 && scene.game.tick() < 100,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_medic_does_not_watch_for_ever_from_beyond_his_reach() {
    let mut scene = mission("@.......m").start();
    assert!(scene.within(25, |it| it.audit.attacks > 0));
}

#[test]
fn a_witness_goes_on_to_a_guard_who_can_hear_her() {
    let hall = "@g..v...+......g. ........#........";
    let mut sketch = mission(hall).facing(Facing::East);
    for unit in &mut sketch.map.units {
        if unit.side == Side::Civilian {
            unit.facing = Some(Facing::West);
        }
    }
    let mut scene = sketch.start();
    scene.act(FOX, Action::Takedown(UnitId(1)));
    assert!(scene.within(30, |it| it.guards()[0].alert.is_roused()));
}

#[test]
fn a_sniper_with_no_rounds_left_keeps_away() {
    let mut scene = mission("@.......s.... .............").tough().start();
    assert!(scene.within(80, |it| it.body(1).rounds + it.body(1).spare == 0));
    scene.wait(10);
    for _ in 0..30 {
        assert!(!scene.wait(1).body(1).at.within(at(0, 0), 5));
    }
}

#[test]
fn with_one_slot_among_five_every_aim_is_carried_out() {
    let mut scene = squad::surrounded(5).cap(1).start();
    let fights = &scene.wait(40).audit.fights;
    assert_eq!(fights.broken_aims, 0);
    assert!(fights.aims >= 12 && fights.aims_landed + 1 >= fights.aims);
}

fn on(map: &str) -> Arena {
    let map = Map::load(map, &Content::built_in()).unwrap();
    Arena {
        venue: MapSource::Fixed(Box::new(map)),
        ..arena(Recipe::new(Mode::Skirmish), "squad", "squad")
    }
}

#[test]
fn fights_in_a_corridor_and_among_pillars_come_to_an_end() {
    for map in ["corridor", "pillars"] {
        let report = report(&on(map), 40);
        assert_eq!(report.timed_out, 0, "{map}");
        assert!(report.stuck_games <= 2, "{map}: {:?}", report.faults);
    }
}

#[test]
fn three_finish_one_who_ducks_round_a_pillar() {
    let yard = "
        ..........g
        ..#........
        .@#.......g
        ...........
        ..........g";
    for seed in 0..6 {
        let mut scene = skirmish(yard).no_grenades().seed(seed).start();
        scene.puppets = false;
        assert!(
            scene.within(40, |it| it.game.winner() == Some(Winner::Red)),
            "seed {seed}"
        );
    }
}

#[test]
fn no_guard_of_the_outpost_paces_between_two_tiles() {
    let outpost = Arena {
        swap: false,
        ..on("outpost")
    };
    let setup = Setup {
        seed: 1,
        ..Setup::default()
    };
    assert_eq!(report(&Arena { setup, ..outpost }, 6).faults.dither, 0);
}

#[test]
fn guards_take_a_decoy_for_an_operative() {
    let mut scene = mission("@#.......g .#........").no_grenades().start();
    scene.game.give(Input::Place {
        kind: "decoy".into(),
        side: Side::Blue,
        at: at(4, 0),
    });
    assert!(scene.within(10, |it| !it.mind(1).me.memory.contacts.is_empty()));
    assert_eq!(scene.mind(1).me.memory.contacts[0].seen.kind, "operative");
}

#[test]
fn a_guard_whose_radio_is_jammed_keeps_what_he_sees_to_himself() {
    let is_shared = |is_jammed: bool| {
        let mut scene = mission("@,,,, ##### ..g.. ##+## .....").start();
        scene.edit(1, |guard| guard.facing = Facing::South);
        if is_jammed {
            scene.throw("jammer", at(2, 0));
        }
        let world = &mut scene.wait(2).game.state.world;
        let opened = world.grid.cell(at(2, 3)).with_tile(Tile::OpenDoor);
        world.apply(&Event::Terrain {
            cells: vec![(at(2, 3), opened)],
        });
        scene.wait(2).game.chart(Side::Red).tile(at(2, 3)) == Tile::OpenDoor
    };
    assert_eq!([is_shared(false), is_shared(true)], [true, false]);
}

#[test]
fn followers_stay_by_a_leader_who_is_forcing_a_lock() {
    let mut sketch = mission("############# #$.D.....@@@> #####.####### #####.S######");
    sketch.setup.blue = Some("assault".into());
    let mut scene = sketch.start();
    scene.puppets = false;
    scene.wait(12);
    let places = |scene: &Scene| [0, 1, 2].map(|id| scene.body(id).at);
    let settled = places(&scene);
    for _ in 0..12 {
        assert_eq!(places(scene.wait(1)), settled);
    }
    assert_eq!(scene.tile(at(3, 1)), Tile::LockedDoor);
}
