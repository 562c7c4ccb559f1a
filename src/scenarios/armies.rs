//! Large battles, in which the sides decide in parallel and units think on staggered ticks.

use super::*;
use crate::arena::audit::Audit;
use crate::game::thinking::UNITS_FOR_TWO_CORES;
use crate::protocol::Winner;

fn battle() -> Game {
    let mut recipe = Recipe::new(Mode::Skirmish);
    recipe.units = Some(UNITS_FOR_TWO_CORES + 20);
    recipe.size = Some((110, 110));
    let venue = MapSource::Generated(recipe);
    venue.game(&Content::built_in(), &Setup::default()).unwrap()
}

#[test]
fn a_battle_is_the_same_on_any_number_of_cores() {
    let play_on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build().unwrap().install(|| {
            let mut game = battle();
            let events: Vec<Event> = (0..50).flat_map(|_| game.step()).collect();
            (events, game.state)
        })
    };
    let alone = play_on(1);
    assert!(alone.0.iter().any(|it| matches!(it, Event::Hurt { .. })));
    assert!(alone == play_on(3));
}

#[test]
fn an_army_that_thinks_by_turns_fights_to_a_finish_within_its_cap() {
    let mut game = battle();
    let mut audit = Audit::new(&game.content.book);
    audit.watch(0, &game.opening);
    while game.winner().is_none() {
        let events = game.step();
        audit.watch(game.tick(), &events);
    }
    assert_ne!(game.winner(), Some(Winner::Draw));
    assert_eq!((audit.faults.cap, audit.faults.broken_aim), (0, 0));
}
