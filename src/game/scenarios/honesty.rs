//! No mind reads what its senses did not give it.

use super::*;
use crate::grid::Tile;
use crate::grid::testing::seeded;
use crate::protocol::Command;
use proptest::prelude::*;

/// Lets the side sense the world again, and returns what it would then do.
fn commands(mut game: Game, side: Side) -> Vec<Command> {
    game.perceive(&mut Vec::new());
    let (_, commands) = game.decided();
    game.units()
        .zip(commands)
        .filter(|(body, _)| body.side == side)
        .map(|(_, command)| command)
        .collect()
}

/// Moves, wounds and disarms the enemies that a side does not perceive, and opens the doors that it cannot see.
/// Returns how many enemies were changed.
fn meddle(game: &mut Game, side: Side, places: &[prop::sample::Index]) -> usize {
    let (truth, mut changed) = (game.clone(), 0);
    let (world, rules) = (truth.world(), truth.rules());
    let floor: Vec<Pos> = world
        .grid
        .positions()
        .filter(|&at| world.grid.tile(at) == Tile::Floor)
        .collect();
    // Civilians share the guards' side of a mission, and tell them what they see only by events.
    let perceived = |body: &Body| {
        world
            .standing(side)
            .any(|eye| world.perceives(rules, eye, body))
    };
    for (enemy, place) in world
        .standing(side.rival())
        .filter(|it| !perceived(it) && it.aim.is_none())
        .zip(places)
    {
        let moved = Body {
            at: *place.get(&floor),
            health: 1,
            rounds: 0,
            ..*enemy
        };
        if !perceived(&moved) && game.world().standing_at(moved.at).is_none() {
            game.state.world.units[enemy.id.index()].body = moved;
            changed += 1;
        }
    }
    let out_of_sight = |at: &Pos| world.standing(side).all(|eye| !eye.at.within(*at, 13));
    let doors = world
        .grid
        .positions()
        .filter(|&at| world.grid.tile(at) == Tile::Door)
        .filter(out_of_sight);
    game.state.world.apply(&Event::Terrain {
        cells: doors
            .map(|at| (at, world.grid.cell(at).with_tile(Tile::OpenDoor)))
            .collect(),
    });
    changed
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn changing_what_no_guard_has_perceived_never_changes_their_commands(
        seed in 0..1000u64, ticks in 0..90u32, skirmish: bool, places in prop::collection::vec(any::<prop::sample::Index>(), 6),
    ) {
        let mut game = generated(if skirmish { Mode::Skirmish } else { Mode::Mission }, seed);
        game.squad_mut(Side::Blue).knowledge.doctrine = if seed % 2 == 0 && !skirmish { "rush" } else { "ghost" }.into();
        (0..ticks).for_each(|_| drop(game.step()));
        let mut other = game.clone();
        prop_assume!(meddle(&mut other, Side::Red, &places) > 0);
        prop_assert_eq!(commands(game, Side::Red), commands(other, Side::Red));
    }
}

#[test]
fn changing_what_a_guard_does_perceive_changes_his_commands() {
    let mut scene = mission("@......g ........").no_grenades().start();
    assert!(scene.within(12, |it| it.body(1).aim.is_some()));
    let before = commands(scene.game.clone(), Side::Red);
    scene.game.give(Input::Remove(FOX));
    scene.game.state.world.tick += 2;
    assert_ne!(before, commands(scene.game, Side::Red));
}
