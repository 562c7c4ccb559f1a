//! Scripted players that each repeat one simple strategy, against eight guards.

use super::*;
use crate::grid::Grid;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Habit {
    Camp,
    Peek,
    Circle,
}

const DOOR: &str = "
    ......................
    ..#######......=..g.g.
    ..#.....#.............
    ..+..@@.+....#....g.g.
    ..#...@.#....#....g.o.
    ..#######.............
    ..............=...g.g.
    ......................";
const CORNER: &str = "
    ......................
    ...######......=..g.g.
    ...######.............
    ...######....#....g.g.
    ..@######....#....g.o.
    .@@######.............
    ..............=...g.g.
    ......................";
const PILLAR: &str = "
    ......................
    ...............=..g.g.
    ...@###...............
    ...@###......#....g.g.
    ...@###......#....g.o.
    ......................
    ..............=...g.g.
    ......................";

/// Every strategy shoots the weakest guard, reloads, heals and dodges grenades. They differ only in movement.
fn choose(game: &Game, me: &Body, home: Pos, habit: Habit) -> Action {
    let (world, grid): (_, &Grid) = (game.world(), &game.world().grid);
    let guards: Vec<&Body> = game.seen_by(me.id).collect();
    let blast = |at: Pos| {
        world
            .devices
            .iter()
            .filter(|it| {
                game.rules().ability(it.ability).is_dangerous() && grid.bursts_onto(it.at, 2, at)
            })
            .map(|it| 3 - it.at.ring(at))
            .sum::<i32>()
    };
    let lines = |at: Pos, aiming: bool| {
        guards
            .iter()
            .filter(|it| {
                (!aiming || it.aim.and_then(|aim| aim.target()) == Some(me.id))
                    && it.at.within(at, 8)
                    && grid.line_clear(it.at, at)
            })
            .count() as i32
    };
    let steps = || {
        Dir::ALL.into_iter().filter(|&dir| {
            grid.walkable(me.at.step(dir)) && world.standing_at(me.at.step(dir)).is_none()
        })
    };
    let step_to_lower = |cost: &dyn Fn(Pos) -> i32| {
        steps()
            .filter(|&dir| cost(me.at.step(dir)) < cost(me.at))
            .min_by_key(|&dir| cost(me.at.step(dir)))
            .map(Action::Step)
    };
    let able = |action: &Action| game.check(me.id, *action).is_ok();
    let targets = guards.iter().filter(|it| able(&Action::Shoot(it.id)));
    let shot = targets
        .min_by_key(|it| it.health)
        .map(|it| Action::Shoot(it.id));
    let duck = step_to_lower(&|at| lines(at, true)).filter(|_| habit != Habit::Camp);
    let upkeep = [
        Some(Action::Reload).filter(|_| me.rounds == 0 || guards.is_empty()),
        Some(heal(me.id)).filter(|_| me.health <= 3),
    ];
    let by_pillar = |at: Pos| {
        at.square(1)
            .any(|near| (4..=6).contains(&near.x) && (2..=4).contains(&near.y))
    };
    let habitual = match habit {
        Habit::Camp => step_to_lower(&|at| grid.estimate(at, home)),
        Habit::Peek => step_to_lower(&|at| {
            grid.estimate(at, home) - 3 * i32::from(lines(at, false) > 0 && at.steps_to(home) <= 2)
        }),
        Habit::Circle => step_to_lower(&|at| {
            99 * i32::from(!by_pillar(at))
                - guards
                    .iter()
                    .map(|it| grid.estimate(at, it.at))
                    .min()
                    .unwrap_or(0)
        }),
    };
    let blow = guards.iter().map(|it| Action::Strike(it.id)).find(able);
    [step_to_lower(&blast), duck, shot]
        .into_iter()
        .chain(upkeep)
        .chain([blow, habitual])
        .flatten()
        .find(able)
        .unwrap_or_default()
}

fn loses(habit: Habit, seed: u64) -> bool {
    let drawing = [DOOR, CORNER, PILLAR][habit as usize];
    let mut scene = mission(drawing)
        .guards(|it| it.personality = None)
        .seed(seed)
        .start();
    let homes: Vec<Pos> = (0..3).map(|id| scene.body(id).at).collect();
    scene.noise(homes[0], 30);
    while scene.game.winner().is_none() && !scene.guards().is_empty() && scene.game.tick() < 400 {
        for me in (0..3)
            .map(|id| scene.body(id))
            .filter(Body::active)
            .collect::<Vec<_>>()
        {
            scene
                .game
                .drive(me.id, choose(&scene.game, &me, homes[me.id.index()], habit))
                .unwrap();
        }
        scene.step();
    }
    scene.game.world().standing(Side::Blue).next().is_none()
}

#[test]
fn camping_peeking_and_circling_each_lose_most_fights() {
    let lost = [Habit::Camp, Habit::Peek, Habit::Circle]
        .map(|habit| (100..200).filter(|&seed| loses(habit, seed)).count());
    println!("of 100 fights, camping, peeking and circling lost {lost:?}");
    assert!(lost.iter().all(|&count| count > 50), "{lost:?}");
}
