//! Outside bots in a match that is being watched. They play each tick once; going back replays what they chose.

use crate::bots::{BotError, BotSetup, Bots};
use crate::game::Timeline;

/// The bots of one match.
pub(in crate::ui) struct MatchBots {
    pub setup: BotSetup,
    running: Option<Bots>,
    /// The last tick that they have been told of.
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

    /// Gives their commands for the next tick, if that is a new one.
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
