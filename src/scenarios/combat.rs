//! Tick resolution: which moves succeed and which attacks hit.

use super::*;
use crate::protocol::{Condition, Refusal, Winner};

const GUARD: UnitId = UnitId(1);

fn aimed_at(drawing: &str) -> Scene {
    let mut scene = mission(drawing).no_grenades().without("marksman").start();
    scene.edit(0, |fox| fox.facing = Facing::East);
    assert!(scene.within(12, |it| it.body(1).aim.is_some()));
    scene
}

#[test]
fn an_aim_follows_its_target_and_only_a_broken_line_spoils_it() {
    assert_eq!(
        aimed_at("@......g ........")
            .walk(Dir::South, 1)
            .body(0)
            .health,
        4
    );
    assert_eq!(
        aimed_at("@......g .#######")
            .walk(Dir::South, 1)
            .body(0)
            .health,
        6
    );
}

#[test]
fn a_shot_lands_even_if_the_shooter_is_killed_that_tick() {
    let mut scene = aimed_at("@....g");
    scene
        .edit(1, |guard| guard.health = 2)
        .act(FOX, Action::Shoot(GUARD));
    assert_eq!(
        (scene.body(0).health, scene.body(1).condition),
        (4, Condition::Wounded)
    );
}

#[test]
fn every_attack_on_an_operative_is_announced_the_tick_before() {
    let mut attacks = 0;
    for seed in 0..12 {
        let mut game = generated(Mode::Mission, seed);
        game.side_mut(Side::Blue).knowledge.doctrine = "rush".into();
        while game.winner().is_none() {
            let before = game.world().clone();
            for event in game.step() {
                if let Event::Attack { unit, target, .. } = event
                    && before.body(unit).side == Side::Red
                {
                    let attacker = before.body(unit);
                    let is_aimed = attacker.aim.and_then(|aim| aim.target()) == Some(target);
                    assert!(is_aimed || attacker.lane().is_some());
                    assert!(before.body(unit).at.ring(before.body(target).at) <= 11);
                    attacks += 1;
                }
            }
        }
    }
    assert!(attacks > 30);
}

#[test]
fn enemies_who_want_one_tile_both_stay_and_allies_swap() {
    let mut scene = skirmish("@.g").start();
    scene.game.drive(GUARD, Action::Step(Dir::West)).unwrap();
    assert_eq!(
        [0, 1].map(|id| scene.walk(Dir::East, 1 - id).body(id).at.x),
        [0, 2]
    );
    let mut scene = mission("@@.").start();
    assert_eq!(
        [0, 1].map(|id| scene.walk(Dir::East, 1 - id).body(id).at.x),
        [1, 0]
    );
}

#[test]
fn a_sprint_is_two_tiles_loud_and_limited() {
    let mut scene = mission("@..........").start();
    let sprint = Action::Sprint(Dir::East, Dir::East);
    scene.act(FOX, sprint).act(FOX, sprint).act(FOX, sprint);
    assert_eq!(
        (scene.body(0).at.x, scene.heard(Sound::Sprint)),
        (6, Some(5))
    );
    assert_eq!(scene.game.check(FOX, sprint), Err(Refusal::Winded));
}

#[test]
fn a_frag_does_three_inside_one_outside_and_nothing_through_a_wall() {
    let mut scene = mission("@...@@@@ #####.## ########").start();
    scene
        .edit(1, |it| it.health = 6)
        .edit(2, |it| it.health = 6);
    assert_eq!(scene.throw("frag", at(4, 0)).wait(1).body(1).health, 6);
    assert_eq!(
        [1, 2, 3, 4].map(|id| scene.wait(1).body(id).health),
        [3, 3, 5, 6]
    );
    assert_eq!(
        mission("@...#@")
            .start()
            .throw("frag", at(3, 0))
            .wait(2)
            .body(1)
            .health,
        6
    );
}

#[test]
fn a_takedown_needs_a_guard_off_his_guard_who_can_be_dragged_and_wakes_later() {
    assert_eq!(
        mission("@g")
            .start()
            .game
            .check(FOX, Action::Takedown(GUARD)),
        Err(Refusal::OnGuard)
    );
    assert_eq!(
        mission("@h")
            .facing(Facing::East)
            .start()
            .game
            .check(FOX, Action::Takedown(GUARD)),
        Err(Refusal::TooBig)
    );
    let mut scene = mission("...@g").facing(Facing::East).tough().start();
    scene
        .act(FOX, Action::Takedown(GUARD))
        .act(FOX, Action::Drag(Some(GUARD)))
        .walk(Dir::West, 3);
    assert_eq!(scene.body(1).at, at(1, 0));
    scene.act(FOX, Action::Drag(None));
    assert!(
        !scene.within(24, |it| it.body(1).standing())
            && scene.within(10, |it| it.body(1).standing())
    );
}

#[test]
fn a_downed_operative_is_revived_by_a_medkit_which_is_then_gone() {
    let mut scene = mission("@..@..").start();
    scene
        .edit(1, |moth| moth.health = 1)
        .throw("frag", at(4, 0))
        .wait(2);
    assert_eq!(scene.body(1).condition, Condition::Wounded);
    scene.walk(Dir::East, 2).act(FOX, heal(UnitId(1)));
    assert_eq!(
        (
            scene.body(1).health,
            scene.body(1).active(),
            scene.body(0).carries("medkit")
        ),
        (4, true, 0)
    );
}

#[test]
fn a_lamp_can_be_switched_off_or_shot() {
    let lit = |action| {
        mission(".@*...")
            .start()
            .act(FOX, action)
            .game
            .world()
            .grid
            .cell(at(4, 0))
            .lit()
    };
    assert_eq!(
        [
            Action::Wait,
            Action::Operate(at(2, 0)),
            Action::ShootLamp(at(2, 0))
        ]
        .map(lit),
        [true, false, false]
    );
}

#[test]
fn a_mission_is_won_at_the_exit_with_the_objective_and_lost_at_its_time_limit() {
    let mut scene = mission(">@$").start();
    assert_eq!(scene.walk(Dir::West, 1).game.winner(), None);
    assert_eq!(
        scene.walk(Dir::East, 2).walk(Dir::West, 2).game.winner(),
        Some(Winner::Blue)
    );
    let mut idle = mission(">@$").start();
    assert!(idle.within(1500, |it| it.game.winner() == Some(Winner::Red)));
}
