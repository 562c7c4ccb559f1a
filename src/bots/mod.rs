//! External bots: programs that play a side by exchanging JSON lines. `docs/bots.md` describes the protocol.

mod commands;
mod known_map;
mod messages;
mod process;
mod process_group;
#[cfg(test)]
mod tests;

use crate::game::Game;
use crate::game::input::Input;
use crate::protocol::Side;
use commands::{Refused, Reply};
use known_map::KnownMap;
use process::Process;
use std::time::Duration;

/// The timeout is multiplied by this for a bot's first reply, to allow for its startup.
const FIRST_REPLY_TIMEOUT_FACTOR: u32 = 4;
/// The maximum number of characters of a bot's output that an error quotes.
const MAX_QUOTE_CHARS: usize = 80;

/// The bot programs to run, and their options.
#[derive(Clone, Debug, Default)]
pub(crate) struct BotSetup {
    /// Blue's and red's command lines.
    pub commands: [Option<String>; 2],
    /// The timeout for each reply.
    pub patience: Duration,
    /// Whether to capture the bots' standard error, so that it does not corrupt the terminal UI.
    pub quiet: bool,
}

/// A bot failed to start, exited, timed out or sent an invalid reply.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{side}'s bot, on tick {tick}: {cause}")]
pub(crate) struct BotError {
    side: Side,
    tick: u32,
    cause: String,
}

/// The running bots of one game. Dropping this stops their processes.
pub(crate) struct Bots(Vec<Bot>);

struct Bot {
    side: Side,
    process: Process,
    patience: Duration,
    has_answered: bool,
    map: KnownMap,
    /// The refused commands, which are reported in the next tick's message.
    refused: Vec<Refused>,
}

impl Bots {
    pub fn start(setup: &BotSetup, game: &Game) -> Result<Self, BotError> {
        let mut bots = Vec::new();
        for (side, command) in Side::FIGHTING.into_iter().zip(&setup.commands) {
            let Some(command) = command else {
                continue;
            };
            let tick = game.tick();
            let process = Process::start(command, setup.quiet).map_err(|cause| BotError {
                side,
                tick,
                cause,
            })?;
            let map = KnownMap::new(game, side);
            process.send(&messages::start(game.side(side), &map.rows()));
            bots.push(Bot {
                side,
                process,
                patience: setup.patience,
                has_answered: false,
                map,
                refused: Vec::new(),
            });
        }
        Ok(Self(bots))
    }

    /// Asks every bot for its commands for the next tick.
    pub fn ask(&mut self, game: &Game) -> Result<Vec<Input>, BotError> {
        // Send to both bots before waiting for either, so that they run concurrently.
        for bot in &mut self.0 {
            bot.tell(game);
        }
        let mut inputs = Vec::new();
        for bot in &mut self.0 {
            let (side, tick) = (bot.side, game.tick());
            let reply = bot
                .answer()
                .map_err(|cause| BotError { side, tick, cause })?;
            let judged = commands::judge(reply, game, side);
            inputs.extend(judged.accepted);
            bot.refused = judged.refused;
        }
        Ok(inputs)
    }

    /// Tells the bots that the game has ended or been stopped, and waits up to the timeout for each to exit.
    pub fn end(self, game: &Game) {
        for bot in self.0 {
            bot.process.send(&messages::end(game.tick(), game.winner()));
            bot.process.finish(bot.patience);
        }
    }
}

impl Bot {
    fn tell(&mut self, game: &Game) {
        let squad = game.side(self.side);
        self.process.send(&messages::tick(
            squad,
            game.rules(),
            &self.map.update(game),
            &self.refused,
        ));
    }

    fn answer(&mut self) -> Result<Reply, String> {
        let patience = if self.has_answered {
            self.patience
        } else {
            FIRST_REPLY_TIMEOUT_FACTOR * self.patience
        };
        let line = self.process.receive(patience)?;
        self.has_answered = true;
        serde_json::from_str(&line).map_err(|error| {
            let quote: String = line.trim_end().chars().take(MAX_QUOTE_CHARS).collect();
            let error: String = error
                .to_string()
                .chars()
                .take(4 * MAX_QUOTE_CHARS)
                .collect();
            format!("it wrote `{quote}`, which is no answer: {error}")
        })
    }
}
