//! External bots in a spectated match. They are asked for commands only once per tick, and rewinding replays their
//! recorded commands.

use crate::bots::{BotError, BotSetup, Bots};
use crate::game::Timeline;

/// The bots of one match.
pub(in crate::ui) struct MatchBots {
    pub setup: BotSetup,
    running: Option<Bots>,
    /// The last tick that was sent to the bots.
    told: Option<u32>,
    pub failure: Option<BotError>,
}

impl MatchBots {
    pub fn new(setup: BotSetup) -> Self {
        Self {
            setup,
            running: None,
            told: None,
            failure: None,
        }
    }

    /// Asks the bots for their commands and adds them to the timeline, unless the next tick has already been played or
    /// asked about.
    pub fn consult(&mut self, timeline: &mut Timeline) {
        let tick = timeline.game().tick();
        if tick == timeline.end() && self.told < Some(tick) && self.failure.is_none() {
            self.failure = self.ask(timeline).err();
            self.told = Some(tick);
        }
    }

    fn ask(&mut self, timeline: &mut Timeline) -> Result<(), BotError> {
        let mut bots = match self.running.take() {
            Some(bots) => bots,
            None => Bots::start(&self.setup, timeline.game())?,
        };
        if timeline.game().winner().is_some() {
            bots.end(timeline.game());
            return Ok(());
        }
        for input in bots.ask(timeline.game())? {
            timeline.give(input);
        }
        self.running = Some(bots);
        Ok(())
    }
}
