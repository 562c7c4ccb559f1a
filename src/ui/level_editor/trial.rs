//! Trials: the AI playtests the map with many seeds, on background threads.

use crate::arena::trial::{Incident, IncidentKind, TrialResult};
use crate::content::{Content, Map};
use crate::game::{Game, Setup, Timeline};
use crate::grid::Pos;
use crate::platform::Batch;
use crate::protocol::Winner;
use crate::ui::debug::Debugger;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

pub(super) const GAMES: u64 = 60;
/// How long a frame waits for another game to end.
const WAIT: Duration = Duration::from_millis(30);

/// A trial, with the results of the games that have finished so far.
pub(super) struct Trial {
    /// The map as it was when the trial began.
    pub map: Map,
    content: Content,
    setup: Setup,
    /// `None` once the trial has finished or been stopped.
    results: Option<Batch<Option<TrialResult>>>,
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
    /// Starts a trial. It always uses the same seeds, so that two trials differ only because of changes to the map.
    pub fn begin(map: &Map, content: &Content, setup: &Setup) -> Result<Self, String> {
        game(map, content, setup, 0)?;
        let mut trial = Self {
            map: map.clone(),
            content: content.clone(),
            setup: setup.clone(),
            results: None,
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
        let play =
            move |seed| TrialResult::play(game(&map, &content, &setup, seed).ok()?, &is_stopped);
        trial.results = Some(Batch::start(GAMES, play));
        Ok(trial)
    }

    pub fn is_running(&self) -> bool {
        self.results.is_some()
    }

    /// Stops the trial, keeping the results collected so far.
    pub fn stop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.results = None;
    }

    /// Records the result of the next game to finish, waiting at most `WAIT` for it.
    pub fn collect(&mut self) {
        match self
            .results
            .as_mut()
            .map(|results| results.next_within(WAIT))
        {
            Some(Ok(Some(outing))) => {
                self.played += 1;
                if outing.winner == Winner::Blue {
                    self.blue_wins += 1;
                }
                self.incidents.extend(outing.incidents);
                self.incidents.sort_by_key(|it| (it.seed, it.tick));
            }
            Some(Err(RecvTimeoutError::Disconnected)) => self.results = None,
            Some(Ok(None) | Err(RecvTimeoutError::Timeout)) | None => {}
        }
    }

    pub fn incidents(&self, what: IncidentKind) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().filter(move |it| it.what == what)
    }

    /// Returns each tile where `what` happened and how often, most frequent first.
    pub fn heat(&self, what: IncidentKind) -> Vec<(Pos, u32)> {
        let mut counts = BTreeMap::<Pos, u32>::new();
        for incident in self.incidents(what) {
            *counts.entry(incident.at).or_default() += 1;
        }
        let mut heat: Vec<(Pos, u32)> = counts.into_iter().collect();
        heat.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        heat
    }

    /// Replays an incident's game and opens the debugger just before the unit falls, or at the moment of detection.
    pub fn open(&self, incident: Incident) -> Result<Debugger, String> {
        let mut timeline =
            Timeline::new(game(&self.map, &self.content, &self.setup, incident.seed)?);
        timeline.seek(incident.tick);
        Ok(match incident.what {
            IncidentKind::Detection => Debugger::at_detection(timeline),
            IncidentKind::Fall(_) => Debugger::at(timeline, incident.tick - 1, incident.unit),
        })
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.stop();
    }
}
