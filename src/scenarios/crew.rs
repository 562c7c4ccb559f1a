//! The six specialists, orders that wait for the player's signal, and passing items between units.

use super::*;
use crate::grid::Tile;
use crate::protocol::{Chore, Condition, Order, Refusal, Target, Task};

const MOTH: UnitId = UnitId(1);

/// Starts a scenario in which the player steers Fox, who stands still, and the others follow their orders.
fn steered(sketch: Sketch) -> Scene {
    let mut scene = sketch.start();
    scene.puppets = false;
    scene.game.give(Input::Steer(Some(FOX)));
    scene
}

fn stand_by(scene: &mut Scene, ticks: u32) {
    for _ in 0..ticks {
        scene.act(FOX, Action::Wait);
    }
}

#[test]
fn the_crew_takes_the_places_in_order_and_a_wrong_name_is_refused() {
    let scene = mission("@@@").crew("Medic,scout").start();
    let names: Vec<&str> = scene
        .game
        .world()
        .units
        .iter()
        .map(|unit| &*unit.name)
        .collect();
    assert_eq!(names, ["Lark", "Fox"]);
    assert!(scene.saw(|it| matches!(it, Event::Spawn { kind, specialist: Some(name), .. } if &**kind == "operative" && *name == "medic")));
    for (names, cause) in [("scuot", "did you mean `scout`"), ("scout,scout", "twice")] {
        let sketch = mission("@").crew(names);
        let error = Game::new(&sketch.map, &sketch.content, &sketch.setup).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn what_a_mod_sets_on_the_operative_reaches_every_specialist() {
    let modded = Content::from_sources(&sources(&[(
        "kinds.toml",
        "[operative]\nhealth = 30\ntraits = ['infiltrator', 'vest']",
    )]))
    .unwrap();
    assert_eq!(modded.book.rules.specialists().count(), 6);
    for (kind, specialty) in modded.book.rules.specialists() {
        assert_eq!(kind.health, 30 + specialty.extra_health);
        assert!(kind.is(crate::rules::Trait::Vest));
    }
}

#[test]
fn the_scout_climbs_listens_and_dashes_over_cover_and_beams() {
    assert_eq!(
        mission("@V.")
            .crew("hacker")
            .start()
            .game
            .check(FOX, Action::Operate(at(1, 0))),
        Err(Refusal::NoClimber)
    );
    let mut scene = mission("@V.\".=^.+, #########, #########g")
        .crew("scout")
        .facing(Facing::South)
        .start();
    scene.work(FOX, at(1, 0));
    scene.work(FOX, at(3, 0));
    assert_eq!(scene.game.seen_by(FOX).count(), 0);
    scene.act(FOX, on_tile("dash", 7, 0));
    assert_eq!(
        (scene.body(0).at, scene.game.seen_by(FOX).count()),
        (at(7, 0), 1)
    );
    assert!(!scene.saw(|it| matches!(it, Event::Beam { .. } | Event::Noise { .. })));
}

#[test]
fn the_hacker_works_from_afar_and_her_scramble_costs_a_guard_his_aim() {
    assert_eq!(
        mission("@....D").crew("hacker").start().work(FOX, at(5, 0)),
        3
    );
    let mut scene = mission("@.....g")
        .crew("hacker")
        .no_grenades()
        .without("marksman")
        .start();
    assert!(scene.within(12, |it| it.body(1).aims_at(FOX)));
    scene
        .act(FOX, Action::Use("scramble".into(), Target::Unit(UnitId(1))))
        .wait(8);
    assert!(!scene.saw(|it| matches!(it, Event::Attack { .. })));
    assert_eq!(scene.audit.faults.broken_aim, 0);
}

#[test]
fn the_bruiser_shoves_a_guard_into_his_colleague_and_runs_with_a_body() {
    let mut scene = mission("...@g.g")
        .crew("bruiser")
        .facing(Facing::East)
        .start();
    scene.act(FOX, on_tile("shove", 4, 0));
    assert_eq!(scene.body(1).at, at(5, 0));
    assert!(
        scene
            .guards()
            .iter()
            .all(|it| matches!(it.condition, Condition::Stunned(_)))
    );
    for (crew, can_run) in [("bruiser", true), ("scout", false)] {
        let mut scene = mission("..@g").crew(crew).facing(Facing::East).start();
        scene
            .act(FOX, Action::Takedown(UnitId(1)))
            .act(FOX, Action::Drag(Some(UnitId(1))));
        assert_eq!(
            scene
                .game
                .check(FOX, Action::Sprint(Dir::West, Dir::West))
                .is_ok(),
            can_run
        );
    }
}

#[test]
fn the_sharpshooter_puts_out_a_lamp_and_a_camera_without_a_sound() {
    let mut scene = mission("@.......* ........c")
        .crew("sharpshooter")
        .facing(Facing::East)
        .start();
    scene
        .act(FOX, on_tile("snipe", 8, 1))
        .act(FOX, on_tile("snipe", 8, 0));
    assert_eq!(
        (scene.tile(at(8, 0)), scene.guards().len()),
        (Tile::LampBroken, 0)
    );
    assert!(!scene.saw(|it| matches!(it, Event::Noise { .. })));
}

#[test]
fn the_impostor_fools_a_guard_but_not_an_officer_and_not_in_the_core() {
    let is_noticed = |sketch: Sketch| !sketch.crew("impostor").start().wait(5).alerts(1).is_empty();
    assert!(!is_noticed(mission("@..g")));
    assert!(is_noticed(mission("@..o")));
    assert!(is_noticed(mission("@.d")));
    assert!(is_noticed(mission("@..g").core(at(0, 0), at(1, 0))));
    let mut scene = mission("@...g").crew("impostor").start();
    scene.act(FOX, Action::Sprint(Dir::East, Dir::East)).wait(3);
    assert_eq!(scene.body(1).alert, Alert::Hostile);
}

#[test]
fn a_guard_who_is_held_in_talk_lets_another_walk_past() {
    let mut scene = mission("......@.g #@+......")
        .crew("impostor,scout")
        .start();
    scene.act(FOX, on_tile("talk", 8, 0));
    for _ in 0..7 {
        scene.act(MOTH, Action::Step(Dir::East));
    }
    assert_eq!((scene.body(1).at, scene.alerts(2)), (at(8, 1), vec![]));
}

#[test]
fn the_medic_keeps_a_sleeper_under_and_gets_a_friend_up_with_no_medkit() {
    let mut scene = mission("@g.. @...")
        .crew("medic,scout")
        .facing(Facing::East)
        .start();
    scene
        .act(FOX, Action::Takedown(UnitId(2)))
        .act(FOX, Action::Use("sedate".into(), Target::Unit(UnitId(2))))
        .wait(60);
    assert!(scene.body(2).lying());
    scene.edit(1, |it| (it.health, it.condition) = (0, Condition::Wounded));
    scene.act(FOX, Action::Use("patch_up".into(), Target::Unit(MOTH)));
    assert!(scene.body(1).active());
}

#[test]
fn neighbours_pass_gadgets_and_a_downed_operatives_medkit_is_used_on_her() {
    let mut scene = mission("@@").crew("scout,hacker").start();
    scene.act(FOX, Action::Give(MOTH, "medkit".into()));
    let medkits = |scene: &Scene| [0, 1].map(|unit| scene.body(unit).carries("medkit"));
    assert_eq!(medkits(&scene), [0, 2]);
    scene.edit(1, |it| (it.health, it.condition) = (0, Condition::Wounded));
    scene.act(FOX, heal(MOTH));
    assert_eq!((medkits(&scene), scene.body(1).active()), ([0, 1], true));
}

#[test]
fn any_task_waits_for_the_mark_and_is_then_done_once() {
    type IsDone = fn(&Scene) -> bool;
    let tasks: [(Task, IsDone); 3] = [
        (Task::Go(at(5, 0)), |it| it.body(1).at == at(5, 0)),
        (Task::Work(at(14, 0)), |it| {
            it.game.world().security.power_cut.is_some()
        }),
        (Task::Use("flash".into(), at(13, 0)), |it| {
            it.body(1).carries("flash") == 0
        }),
    ];
    for (task, is_done) in tasks {
        let mut scene = steered(mission("@@............B").crew("scout,hacker"));
        scene.game.order(MOTH, Order::OnTheMark(task)).unwrap();
        stand_by(&mut scene, 20);
        assert!(!is_done(&scene), "{task:?}");
        scene.game.order(MOTH, Order::Do(task)).unwrap();
        stand_by(&mut scene, 5);
        assert!(is_done(&scene), "{task:?}");
        let then = if matches!(task, Task::Go(_)) {
            Order::Hold
        } else {
            Order::Follow
        };
        assert_eq!(scene.mind(1).me.order, then);
    }
}

#[test]
fn one_who_is_sent_to_a_switch_goes_on_holding_it() {
    let mut scene = steered(mission("D@@......S"));
    scene
        .game
        .order(MOTH, Order::Do(Task::Work(at(9, 0))))
        .unwrap();
    stand_by(&mut scene, 30);
    assert!(scene.body(1).doing(Chore::Hold));
    assert_eq!(scene.game.chart(Side::Blue).tile(at(0, 0)), Tile::Door);
}

#[test]
fn one_who_is_told_to_hide_a_body_leaves_it_in_the_hiding_place() {
    let mut scene = steered(mission(",,,,,H @g,,,, @,,,,,").facing(Facing::East));
    scene.act(FOX, Action::Takedown(UnitId(2)));
    scene
        .game
        .order(MOTH, Order::Do(Task::Stash(UnitId(2), at(5, 0))))
        .unwrap();
    stand_by(&mut scene, 16);
    assert_eq!((scene.body(2).at, scene.body(1).dragging), (at(5, 0), None));
}

#[test]
fn followers_spend_no_gadget_unless_they_are_weapons_free() {
    for (order, spends) in [(Order::Follow, false), (Order::WeaponsFree, true)] {
        let mut scene = steered(
            mission("@......gg @......gg @......gg")
                .tough()
                .no_grenades(),
        );
        for unit in [MOTH, UnitId(2)] {
            scene.game.order(unit, order).unwrap();
        }
        stand_by(&mut scene, 12);
        assert_eq!(
            scene.saw(|it| matches!(it, Event::Throw { unit, .. } if unit.0 < 3)),
            spends
        );
    }
}

#[test]
fn one_who_is_sent_to_use_a_skill_takes_the_nearest_place_with_a_line() {
    let mut scene = steered(
        mission("@,#...... @,#...... ,,\"....*. ,,#...... ,,#...... ,,+......")
            .crew("scout,sharpshooter"),
    );
    scene
        .game
        .order(MOTH, Order::Do(Task::Use("snipe".into(), at(7, 2))))
        .unwrap();
    stand_by(&mut scene, 4);
    assert_eq!(scene.tile(at(7, 2)), crate::grid::Tile::LampBroken);
}

#[test]
fn the_impostor_does_not_start_on_a_switch_while_she_is_watched() {
    for (facing, holds) in [(Facing::West, false), (Facing::East, true)] {
        let mut scene = steered(
            mission("@D$>#### ######## S@...g..")
                .crew("scout,impostor")
                .facing(facing),
        );
        scene
            .game
            .order(MOTH, Order::Do(Task::Work(at(0, 2))))
            .unwrap();
        stand_by(&mut scene, 2);
        assert_eq!(scene.body(1).chore.is_some(), holds, "{facing:?}");
    }
}

#[test]
fn nobody_tries_a_takedown_on_a_guard_who_has_just_seen_her() {
    let mut scene = mission("@.g").crew("bruiser").start();
    scene.walk(Dir::East, 1);
    assert_eq!(scene.body(1).alert, Alert::Hostile);
    let (_, commands) = scene.game.decided();
    assert_eq!(scene.game.check(FOX, commands[0].action), Ok(()));
}

#[test]
fn an_order_that_names_what_is_not_there_is_refused() {
    let mut game = mission("@@,,").start().game;
    for task in [
        Task::Go(at(9, 9)),
        Task::Takedown(UnitId(7)),
        Task::Use("yeti".into(), at(1, 0)),
    ] {
        assert_eq!(
            game.order(UnitId(1), Order::Do(task)),
            Err(Refusal::NoTarget)
        );
    }
    assert_eq!(game.mind(UnitId(1)).unwrap().me.order, Order::Follow);
}
