//! Drives one unit with a bot of its own, through the public API, while the built-in AI plays everyone else.
//!
//! Run it with `cargo run --release --example bot`.

use hushfire::{Action, Body, Content, Event, Game, Map, Setup, Side};

/// Shoots the weakest enemy in view, reloads when empty, and otherwise keeps up with the nearest ally.
fn choose(game: &Game, me: &Body) -> Action {
    let mut enemies: Vec<&Body> = game.seen_by(me.id).collect();
    enemies.sort_by_key(|enemy| enemy.health);
    let shots = enemies.iter().map(|enemy| Action::Shoot(enemy.id));
    let reload = (me.rounds == 0).then_some(Action::Reload);

    let allies = game.units().filter(|it| it.side == me.side && it.id != me.id && it.standing());
    let path = allies.filter_map(|ally| game.chart(me.side).path(me.at, ally.at)).min_by_key(Vec::len);
    let step = path.filter(|path| path.len() > 2).and_then(|path| me.at.dir_to(path[0])).map(Action::Step);

    shots.chain(reload).chain(step).find(|&action| game.check(me.id, action).is_ok()).unwrap_or(Action::Wait)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let content = Content::built_in();
    let mut setup = Setup::default();
    setup.red = Some("tracker".into());
    let mut game = Game::new(&Map::load("yard", &content)?, &content, &setup)?;
    let bot = game.units().find(|unit| unit.side == Side::Blue).ok_or("the map has no blue unit")?.id;

    while game.winner().is_none() {
        let action = game.units().find(|unit| unit.id == bot && unit.active()).map(|me| choose(&game, me));
        game.drive(bot, action.unwrap_or_default())?;
        for event in game.step() {
            match event {
                Event::Hurt { unit, by, amount, .. } if by == Some(bot) => {
                    println!("tick {}: the bot hits unit {} for {amount}", game.tick(), unit.0)
                }
                Event::Down { unit, .. } if unit == bot => {
                    println!("tick {}: the bot is down", game.tick())
                }
                Event::Outcome { winner, reason, .. } => {
                    println!("tick {}: {winner}, {reason}", game.tick())
                }
                _ => {}
            }
        }
    }
    Ok(())
}
