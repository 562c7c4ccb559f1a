//! Faults that players of similar games have reported. Those about saves, rewinding and colour are tested with those
//! features.

use super::*;
use crate::protocol::Order;
use crate::protocol::Task;

fn steering(sketch: Sketch) -> Scene {
    let mut scene = sketch.start();
    scene.puppets = false;
    scene.game.give(Input::Steer(Some(FOX)));
    scene
}

fn stand(scene: &mut Scene, ticks: u32) -> &mut Scene {
    (0..ticks).fold(scene, |scene, _| scene.act(FOX, Action::Wait))
}

#[test]
fn the_followers_of_a_fallen_leader_go_on() {
    let mut scene = mission("@@@......$.>").start();
    scene.puppets = false;
    scene.game.give(Input::Remove(FOX));
    assert!(scene.within(30, |it| it.game.winner()
        == Some(crate::protocol::Winner::Blue)));
}

#[test]
fn the_ai_waits_at_the_exit_for_a_straggler() {
    let mut scene = mission(&format!(">.$@{}@", ".".repeat(25))).start();
    scene.puppets = false;
    assert!(scene.within(60, |it| it.game.winner()
        == Some(crate::protocol::Winner::Blue)));
    assert!(
        scene
            .game
            .world()
            .gets_out(scene.game.rules(), &scene.body(1), at(0, 0))
    );
}

#[test]
fn a_fallen_unit_holds_no_role_and_no_order() {
    let mut scene = squad::surrounded(3).start();
    scene.wait(6).game.order(FOX, Order::Hold).unwrap();
    [FOX, UnitId(1)]
        .into_iter()
        .for_each(|unit| scene.game.give(Input::Remove(unit)));
    scene.game.give(Input::Place {
        kind: "operative".into(),
        side: Side::Blue,
        at: at(0, 0),
    });
    scene.game.step();
    scene.game.step();
    assert!(
        scene.game.world().unit(UnitId(1)).roles.is_empty()
            && scene.mind(0).me.order == Order::Follow
    );
}

#[test]
fn nobody_is_shot_from_a_tile_that_he_cannot_see() {
    let mut shots = 0;
    for seed in 0..6 {
        let mut game = generated(Mode::Skirmish, seed);
        while game.winner().is_none() {
            game.step();
            for body in game.units() {
                if let Some(crate::protocol::Aim::Shot(target)) = body.aim {
                    // A target is always warned of an aim, so only check that he could shoot back.
                    let target = game.world().body(target);
                    let kind = game.rules().kind(target.kind);
                    assert!(kind.has_line_of_fire(&game.world().grid, target.at, body.at));
                    shots += 1;
                }
            }
        }
    }
    assert!(shots > 100);
}

#[test]
fn a_hunter_gets_round_every_corner() {
    let mut scene = mission("@#...#...#g .#.#.#.#.#. ...#...#...")
        .tough()
        .no_grenades()
        .start();
    scene.noise(at(0, 0), 30);
    assert!(scene.within(60, |it| it.audit.attacks > 0));
    assert_eq!(scene.audit.faults.stall, 0);
}

#[test]
fn guards_do_not_wait_for_ever_at_a_corridor() {
    let mut scene = mission("######...g @........g ######...g")
        .tough()
        .no_grenades()
        .tactic("hold_exits")
        .start();
    scene.noise(at(0, 1), 18);
    assert!(scene.within(120, |it| it.audit.attacks > 0));
}

#[test]
fn an_ally_told_to_hold_does_not_stand_and_be_stabbed() {
    let mut scene = steering(mission("@#..@....d ##........"));
    scene.game.order(UnitId(1), Order::Hold).unwrap();
    scene.game.give(Input::Noise {
        at: at(4, 0),
        loudness: 12,
    });
    assert!(!stand(&mut scene, 20).body(2).standing() && scene.body(1).standing());
}

#[test]
fn nobody_bombs_a_spot_where_an_ally_is() {
    let throws = |drawing| {
        let sketch = mission(drawing).kind("guard", |it| it.one_of = vec!["frag".into()]);
        let mut scene = sketch.tough().start();
        scene.noise(at(0, 0), 18).wait(15);
        assert_eq!(scene.audit.faults.own_blast, 0);
        scene.audit.throws
    };
    // The camera beside Fox cannot move away from a blast.
    assert_eq!(throws("@c.....g ........"), 0);
    assert_eq!(throws("@......g ........"), 1);
}

#[test]
fn a_follower_keeps_away_from_a_live_grenade() {
    let mut scene = steering(mission("@........@"));
    scene.throw("frag", at(5, 0));
    assert_eq!(stand(&mut scene, 2).body(1).health, 6);
    assert!(stand(&mut scene, 9).body(1).at.x <= 2);
}

#[test]
fn a_grenade_is_thrown_at_a_last_known_position() {
    let mut scene = mission("@.....=g. ......=g. ######### .........")
        .kind("guard", |it| it.one_of = vec!["frag".into()])
        .tough()
        .tactic("flush")
        .start();
    assert!(scene.within(10, |it| !it.mind(1).me.memory.contacts.is_empty()));
    scene.edit(0, |fox| fox.at = at(8, 3)).log.clear();
    assert!(scene.within(10, |it| {
        it.saw(|event| matches!(event, Event::Throw { at, .. } if at.x <= 1))
    }));
}

#[test]
fn healing_runs_out() {
    let mut scene = mission("@#..m..g..g").start();
    scene.noise(at(5, 0), 18);
    (0..60).for_each(|_| _ = scene.edit(2, |guard| guard.health = 1).wait(1));
    let heals = scene
        .log
        .iter()
        .filter(|(_, it)| matches!(it, Event::Heal { .. }))
        .count();
    assert!((1..=5).contains(&heals), "{heals} from five medkits");
}

#[test]
fn a_follower_keeps_out_of_a_cone_says_so_and_holds_his_fire() {
    let mut scene = steering(
        mission("#######g####### #######.####### ,@,,,,,.,,,,,@,")
            .facing(Facing::South)
            .kind("guard", |it| it.traits.add(vec![crate::rules::Trait::Slow])),
    );
    scene.game.give(Input::Steer(Some(FOX)));
    stand(&mut scene, 5);
    assert!(scene.saw(|it| matches!(it, Event::Say { topic, .. } if &**topic == "no_way")));
    assert_eq!((scene.body(2).alert, scene.audit.attacks), (Alert::Calm, 0));
}

#[test]
fn one_who_is_far_off_at_the_mark_creeps_on_and_does_not_shoot() {
    let mut scene = steering(mission("@,,,,, ,,,,,, @,,,,g").facing(Facing::East));
    scene
        .game
        .order(UnitId(1), Order::Do(Task::Takedown(UnitId(2))))
        .unwrap();
    assert!(stand(&mut scene, 8).guards().is_empty());
    assert_eq!(scene.audit.attacks, 0);
}

#[test]
fn two_guards_drop_together_on_the_mark() {
    let mut scene = steering(mission(",,@g, ,,,,, @,,,g").facing(Facing::East));
    scene
        .game
        .order(UnitId(1), Order::OnTheMark(Task::Takedown(UnitId(3))))
        .unwrap();
    assert!(stand(&mut scene, 5).body(3).standing());
    scene
        .game
        .order(UnitId(1), Order::Do(Task::Takedown(UnitId(3))))
        .unwrap();
    scene.act(FOX, Action::Takedown(UnitId(2)));
    assert!(scene.guards().is_empty() && scene.mind(1).me.order == Order::Follow);
}
