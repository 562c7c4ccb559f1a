//! The AI at play on the map, over many seeds and on other threads.

use crate::arena::trial::{Happening, Incident, MissionRun};
use crate::content::{Content, Map};
use crate::game::{Game, Setup, Timeline};
use crate::grid::Pos;
use crate::protocol::Winner;
use crate::ui::debug::Debugger;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

pub(super) const GAMES: u64 = 60;
/// How long a frame waits for another game to end.
const WAIT: Duration = Duration::from_millis(30);

/// The games of one trial, as far as they have been played.
pub(super) struct Trial {
    /// As it was when the trial began.
    pub map: Map,
    content: Content,
    setup: Setup,
    /// `None` once it is over.
    results: Option<Receiver<MissionRun>>,
    stop: Arc<AtomicBool>,
    pub played: u32,
    pub blue_wins: u32,
    incidents: Vec<Incident>,
}

fn game(map: &Map, content: &Content, setup: &Setup, seed: u64) -> Result<Game, String> {
    Game::new(
        map,
        content,
        &Setup {
            seed,
            ..setup.clone()
        },
    )
    .map_err(|error| error.to_string())
}

impl Trial {
    /// The seeds are always the same, so that two trials differ only by what was changed.
    pub fn begin(map: &Map, content: &Content, setup: &Setup) -> Result<Self, String> {
        game(map, content, setup, 0)?;
        let (sender, results) = channel();
        let trial = Self {
            map: map.clone(),
            content: content.clone(),
            setup: setup.clone(),
            results: Some(results),
            stop: Arc::default(),
            played: 0,
            blue_wins: 0,
            incidents: Vec::new(),
        };
        let (map, content, setup, stop) = (
            map.clone(),
            content.clone(),
            setup.clone(),
            trial.stop.clone(),
        );
        let is_stopped = move || stop.load(Ordering::Relaxed);
        let play = move |seed| {
            if !is_stopped()
                && let Ok(game) = game(&map, &content, &setup, seed)
                && let Some(outing) = MissionRun::play(game, &is_stopped)
            {
                let _ = sender.send(outing);
            }
        };
        std::thread::spawn(move || (0..GAMES).into_par_iter().for_each(play));
        Ok(trial)
    }

    pub fn is_running(&self) -> bool {
        self.results.is_some()
    }

    /// The games that have ended are kept.
    pub fn stop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.results = None;
    }

    /// Takes in the next game to end, if one soon does.
    pub fn collect(&mut self) {
        match self
            .results
            .as_ref()
            .map(|results| results.recv_timeout(WAIT))
        {
            Some(Ok(outing)) => {
                self.played += 1;
                if outing.winner == Winner::Blue {
                    self.blue_wins += 1;
                }
                self.incidents.extend(outing.incidents);
                self.incidents.sort_by_key(|it| (it.seed, it.tick));
            }
            Some(Err(RecvTimeoutError::Disconnected)) => self.results = None,
            Some(Err(RecvTimeoutError::Timeout)) | None => {}
        }
    }

    pub fn incidents(&self, what: Happening) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().filter(move |it| it.what == what)
    }

    /// Each tile where it happened, with how often, hottest first.
    pub fn heat(&self, what: Happening) -> Vec<(Pos, u32)> {
        let mut counts = BTreeMap::<Pos, u32>::new();
        for incident in self.incidents(what) {
            *counts.entry(incident.at).or_default() += 1;
        }
        let mut heat: Vec<(Pos, u32)> = counts.into_iter().collect();
        heat.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        heat
    }

    /// Plays the game again, and opens it as the thing is about to happen, or has just been noticed.
    pub fn open(&self, incident: Incident) -> Result<Debugger, String> {
        let mut timeline =
            Timeline::new(game(&self.map, &self.content, &self.setup, incident.seed)?);
        timeline.seek(incident.tick);
        Ok(match incident.what {
            Happening::Detection => Debugger::at_detection(timeline),
            Happening::Fall(_) => Debugger::at(timeline, incident.tick - 1, incident.unit),
        })
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.stop();
    }
}
