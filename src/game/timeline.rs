//! A game with its history. Seeking restores a snapshot and steps forward, so it never replays the whole game.

use super::input::Input;
use super::{Game, State, Turn, json};
use crate::content::{Content, Source};
use crate::protocol::Event;
use crate::world::World;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const SNAPSHOT_TICKS: u32 = 32;
/// When the snapshots hold more than this many units in total, every second snapshot is dropped.
const MAX_UNITS_KEPT: usize = 40_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Record {
    #[serde(flatten)]
    pub turn: Turn,
    /// The checksum of the world after the turn.
    #[serde(with = "json::as_text")]
    pub checksum: u64,
}

/// The part of a timeline that is saved to a file.
#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub sources: Arc<[Source]>,
    /// The events of tick 0, if the recording starts there.
    pub opening: Arc<[Event]>,
    pub start: State,
    pub records: Vec<Arc<Record>>,
}

/// A game that can be rewound to any tick that it has played, and continued from there.
#[derive(Clone, Debug)]
pub struct Timeline {
    game: Game,
    /// Sorted by tick. The first snapshot is the start of the timeline.
    snapshots: Vec<Arc<Game>>,
    spacing: u32,
    records: Vec<Arc<Record>>,
    /// The inputs given for the tick after the last record, kept so that stepping back does not lose them.
    unplayed: Vec<Input>,
    /// The half-open range of ticks in which this build's AI does not reproduce the recorded decisions. In that range
    /// the world is updated from the recorded events, and the AI does not run.
    unexplained: Option<(u32, u32)>,
}

impl Timeline {
    /// Starts recording a game's history from its current tick.
    pub fn new(game: Game) -> Self {
        let snapshots = vec![Arc::new(game.clone())];
        Self {
            game,
            snapshots,
            spacing: SNAPSHOT_TICKS,
            records: Vec::new(),
            unplayed: Vec::new(),
            unexplained: None,
        }
    }

    /// Opens a recording at its start, or at its final state if that is given as `last`.
    pub(crate) fn open(recording: Recording, content: Content, last: Option<Game>) -> Self {
        let mut timeline = Self {
            records: recording.records,
            ..Self::new(Game {
                content,
                state: recording.start,
                opening: recording.opening,
            })
        };
        if let Some(game) = last {
            timeline
                .snapshots
                .retain(|start| start.tick() < game.tick());
            timeline.snapshots.push(Arc::new(game.clone()));
            timeline.game = game;
        }
        timeline
    }

    /// Opens a recording that is replayed from its events without the AI, because `content` cannot reproduce it.
    pub(crate) fn without_minds(recording: Recording, content: Content) -> Self {
        let mut timeline = Self::open(recording, content, None);
        timeline.unexplained = Some((timeline.start(), u32::MAX));
        timeline
    }

    /// Returns the recording from the start to the current tick.
    pub(crate) fn recording(&self) -> Recording {
        let start = &self.snapshots[0];
        let played = (self.game.tick() - self.start()) as usize;
        Recording {
            sources: start.content.sources.clone(),
            opening: if start.tick() == 0 {
                start.opening.clone()
            } else {
                Arc::default()
            },
            start: start.state.clone(),
            records: self.records[..played].to_vec(),
        }
    }

    /// The game at the current tick.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The earliest tick that the timeline can rewind to.
    pub fn start(&self) -> u32 {
        self.snapshots[0].tick()
    }

    /// The latest tick that has been played.
    pub fn end(&self) -> u32 {
        self.start() + self.records.len() as u32
    }

    fn record(&self, tick: u32) -> Option<&Arc<Record>> {
        self.records
            .get(tick.checked_sub(self.start() + 1)? as usize)
    }

    /// The events of a tick that has been played.
    pub fn events(&self, tick: u32) -> &[Event] {
        self.record(tick).map_or(&[], |record| &record.turn.events)
    }

    /// Calls `visit` with the world and events of each tick from the start to the current one, without running the AI.
    pub(crate) fn retrace(&self, mut visit: impl FnMut(&World, &[Event])) {
        let recording = self.recording();
        visit(&recording.start.world, &[]);
        let _ = recording.replay(|world, record| {
            visit(world, &record.turn.events);
            true
        });
    }

    /// If the AI's state is not valid at the current tick, returns the tick on which it diverged from the recording.
    pub(crate) fn diverged_since(&self) -> Option<u32> {
        self.unexplained
            .filter(|&(from, to)| (from..to).contains(&self.game.tick()))
            .map(|(from, _)| from)
    }

    /// Returns a copy of the game that is ready to play the next tick, with that tick's recorded inputs applied.
    pub(crate) fn preview_decisions(&self) -> Game {
        let mut game = self.game.clone();
        game.give_remaining_inputs(self.next_inputs());
        game
    }

    fn next_inputs(&self) -> &[Input] {
        self.record(self.game.tick() + 1)
            .map_or(&self.unplayed, |record| &record.turn.inputs)
    }

    /// Whether the AI's state is valid and `turn` matches the next tick's record, if there is one. If so, the AI's
    /// trace explains what was recorded.
    pub(crate) fn matches_next_record(&self, turn: &Turn) -> bool {
        self.diverged_since().is_none()
            && self
                .record(self.game.tick() + 1)
                .is_none_or(|record| record.turn == *turn)
    }

    /// Applies an input at the current tick and discards all later ticks.
    pub(crate) fn give(&mut self, input: Input) {
        if self.diverged_since().is_none() && self.game.winner().is_none() {
            let now = self.game.tick();
            // Keep the inputs already recorded for this tick, except unit commands, which are chosen again.
            let ungiven = self
                .next_inputs()
                .iter()
                .skip(self.game.state.pending.inputs.len());
            let earlier: Vec<Input> = ungiven
                .filter(|input| input.driven().is_none())
                .cloned()
                .collect();
            earlier.into_iter().for_each(|input| self.game.give(input));
            self.records.truncate((now - self.start()) as usize);
            self.snapshots.retain(|snapshot| snapshot.tick() <= now);
            self.unexplained = self.unexplained.filter(|&(from, _)| from <= now);
            self.game.give(input);
            self.unplayed.clone_from(&self.game.state.pending.inputs);
        }
    }

    /// Advances one tick, following the record if there is one and playing a new tick otherwise. Returns false if it
    /// cannot advance.
    pub fn advance(&mut self) -> bool {
        match self.record(self.game.tick() + 1).cloned() {
            Some(record) => self.follow(&record),
            None if self.game.winner().is_some() || self.diverged_since().is_some() => {
                return false;
            }
            None => {
                self.game
                    .give_remaining_inputs(&std::mem::take(&mut self.unplayed));
                let turn = self.game.play_turn();
                self.records.push(Arc::new(Record {
                    turn,
                    checksum: self.game.checksum(),
                }));
            }
        }
        self.keep_snapshot();
        true
    }

    fn follow(&mut self, record: &Record) {
        let tick = self.game.tick() + 1;
        let after = self
            .snapshots
            .iter()
            .find(|snapshot| snapshot.tick() >= tick);
        if let Some(snapshot) = after.filter(|snapshot| snapshot.tick() == tick) {
            self.game = Game::clone(snapshot);
            return;
        }
        let applied = self.game.state.pending.events.len();
        if self.diverged_since().is_none() {
            let before = self.game.world().clone();
            self.game.give_remaining_inputs(&record.turn.inputs);
            if self.game.play_turn() == record.turn {
                return;
            }
            // The divergence ends at the next snapshot, such as a save's final state, which has valid AI state.
            self.unexplained = Some((tick, after.map_or(u32::MAX, |snapshot| snapshot.tick())));
            self.game.state.world = before;
        }
        let State { world, pending, .. } = &mut self.game.state;
        world.tick = tick;
        for event in record.turn.events.iter().skip(applied) {
            world.apply(event);
        }
        *pending = Turn::default();
    }

    fn keep_snapshot(&mut self) {
        let tick = self.game.tick();
        let Err(index) = self
            .snapshots
            .binary_search_by_key(&tick, |snapshot| snapshot.tick())
        else {
            return;
        };
        if tick.is_multiple_of(self.spacing) {
            self.snapshots.insert(index, Arc::new(self.game.clone()));
        }
        if self.snapshots.len() * self.game.world().units.len() > MAX_UNITS_KEPT
            && self.snapshots.len() > 4
        {
            let (start, old) = (self.start(), self.spacing);
            self.spacing *= 2;
            self.snapshots
                .retain(|it| it.tick() == start || it.tick() % (2 * old) != old);
        }
    }

    /// Moves to `tick`, or to the nearest tick that can be reached.
    pub fn seek(&mut self, tick: u32) {
        self.seek_limited(tick, u32::MAX);
    }

    /// Like `seek`, but plays at most `most_ticks` ticks. Returns true if the seek is finished.
    pub(crate) fn seek_limited(&mut self, tick: u32, most_ticks: u32) -> bool {
        if let Some(snapshot) = self.snapshot_for(tick) {
            self.game = Game::clone(snapshot);
        }
        for _ in 0..most_ticks {
            if self.game.tick() >= tick || !self.advance() {
                return true;
            }
        }
        self.game.tick() >= tick
    }

    /// Returns the snapshot that a seek to `tick` must restore, or `None` if it can continue from the current tick.
    fn snapshot_for(&self, tick: u32) -> Option<&Arc<Game>> {
        let after = self
            .snapshots
            .partition_point(|snapshot| snapshot.tick() <= tick);
        let snapshot = &self.snapshots[after.saturating_sub(1)];
        let is_on_the_way = (snapshot.tick()..=tick).contains(&self.game.tick());
        (!is_on_the_way).then_some(snapshot)
    }

    /// How many ticks a seek would have to play.
    pub(crate) fn ticks_to_reach(&self, tick: u32) -> u32 {
        let from = self
            .snapshot_for(tick)
            .map_or(self.game.tick(), |it| it.tick());
        tick.saturating_sub(from)
    }

    /// Returns a copy that replays events without running the AI. It seeks much faster but cannot explain decisions.
    pub(crate) fn events_only(&self) -> Self {
        Self {
            unexplained: Some((self.start(), u32::MAX)),
            ..self.clone()
        }
    }

    /// Returns the records of all played ticks, and the inputs given for the tick after them.
    pub(crate) fn future(&self) -> (&[Arc<Record>], &[Input]) {
        (&self.records, &self.unplayed)
    }

    pub(crate) fn with_unplayed(self, unplayed: Vec<Input>) -> Self {
        Self { unplayed, ..self }
    }
}

impl Game {
    /// Applies the turn's inputs that have not been applied yet. A game can be saved partway through a turn's inputs.
    fn give_remaining_inputs(&mut self, inputs: &[Input]) {
        inputs
            .iter()
            .skip(self.state.pending.inputs.len())
            .for_each(|input| self.give(input.clone()));
    }
}

/// Returns the error message for a recording whose events at `tick` cannot be applied.
pub(crate) fn replay_mismatch(tick: u32) -> String {
    format!("the events of tick {tick} do not fit the game")
}

impl Recording {
    /// The world after the last tick.
    pub fn end(&self) -> World {
        self.replay(|_, _| true)
            .expect("a recording is played, or checked as it is read")
    }

    /// Applies the recorded events without running the rules or the AI, and returns the final world. `Err` holds the
    /// first tick whose events cannot be applied or on which `check` fails.
    pub fn replay(&self, mut check: impl FnMut(&World, &Record) -> bool) -> Result<World, u32> {
        let mut world = self.start.world.clone();
        let mut applied = self.start.pending.events.len();
        for record in &self.records {
            world.tick += 1;
            let (earlier, fresh) = record
                .turn
                .events
                .split_at_checked(applied)
                .ok_or(world.tick)?;
            applied = 0;
            if earlier
                .iter()
                .filter_map(Event::unit)
                .any(|id| id >= world.next_id())
            {
                return Err(world.tick);
            }
            for event in fresh {
                if !world.accepts(event) {
                    return Err(world.tick);
                }
                world.apply(event);
            }
            if !check(&world, record) {
                return Err(world.tick);
            }
        }
        Ok(world)
    }
}
