//! What the spectator and the debugger share, so that one key moves between them on the same game.

use crate::content::Content;
use crate::game::arena::Venue;
use crate::game::{Game, Setup, Timeline};
use crate::grid::{Dir, Pos};
use crate::protocol::{Alert, Body, Event, Find, Mode, Side, UnitId};
use crate::ui::board::{Board, Camera, FogOfWar};
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::widgets::cycled;
use ratatui::layout::Rect;
use ratatui::text::Line;

/// How many tiles a key sends the camera.
const PAN_TILES: i32 = 6;
/// The camera stays on a clash for this many ticks.
const CLASH_TICKS: u32 = 6;
/// Before any clash, the camera leads the foremost unit by up to half of this many tiles.
const LOOK_AHEAD: i32 = 8;
/// A report of an enemy is shown for this many ticks.
const REPORT_TICKS: u32 = 12;

/// A game being watched, and where the watcher is looking.
#[derive(Clone)]
pub(in crate::ui) struct Viewing {
    pub timeline: Timeline,
    /// Where the next match comes from. A replay has none.
    source: Option<(Venue, Setup)>,
    /// Where a replay stops. Only the debugger plays on past it.
    last_tick: Option<u32>,
    pub camera: Camera,
    pub subject: Option<UnitId>,
    /// A place that the camera was sent to, which outranks the subject and the action.
    pub cursor: Option<Pos>,
    /// Whose knowledge is shown; `None` shows everything.
    pub side: Option<Side>,
}

impl Viewing {
    pub fn of(timeline: Timeline) -> Self {
        Self {
            timeline,
            source: None,
            last_tick: None,
            camera: Camera::default(),
            subject: None,
            cursor: None,
            side: None,
        }
    }

    pub fn live(timeline: Timeline, venue: Venue, setup: Setup) -> Self {
        Self {
            source: Some((venue, setup)),
            ..Self::of(timeline)
        }
    }

    pub fn replay(mut timeline: Timeline) -> Self {
        timeline.seek(0);
        Self {
            last_tick: Some(timeline.end()),
            ..Self::of(timeline)
        }
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn fog(&self) -> FogOfWar<'_> {
        FogOfWar::of(self.game(), self.side)
    }

    pub fn is_live(&self) -> bool {
        self.source.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.game().winner().is_some()
            || self.last_tick == Some(self.game().tick())
            || self.timeline.unexplained_since().is_some()
                && self.game().tick() == self.timeline.end()
    }

    pub fn advance(&mut self) -> bool {
        self.timeline.advance()
    }

    pub fn seek(&mut self, tick: u32) {
        self.timeline.seek(tick);
    }

    pub fn next_match(&mut self, content: &Content) -> Result<(), String> {
        let Some((venue, setup)) = &mut self.source else {
            self.seek(0);
            return Ok(());
        };
        setup.seed = setup.seed.wrapping_add(1);
        self.timeline = Timeline::new(venue.game(content, setup)?);
        self.subject = None;
        self.cursor = None;
        Ok(())
    }

    /// `None` also when the subject has not arrived yet, at this tick.
    pub fn subject_body(&self) -> Option<&Body> {
        Some(&self.game().world().units.get(self.subject?.index())?.body)
    }

    pub fn cycle_subject(&mut self, by: i32) {
        let fog = self.fog();
        let units: Vec<UnitId> = fog
            .world
            .bodies()
            .filter(|it| it.standing() && fog.shows(it))
            .map(|it| it.id)
            .collect();
        self.subject = cycled(&units, self.subject.as_ref(), by);
        self.cursor = None;
    }

    pub fn cycle_side(&mut self) {
        self.side = cycled(
            &[None, Some(Side::Blue), Some(Side::Red)],
            Some(&self.side),
            1,
        )
        .flatten();
    }

    /// Chooses the unit on a tile, or else sends the camera there.
    pub fn pick(&mut self, at: Pos) {
        let fog = self.fog();
        match fog.body_at(at) {
            Some(body) => {
                self.subject = Some(body.id);
                self.cursor = None;
            }
            None => self.cursor = Some(fog.chart.clamp(at)),
        }
    }

    pub fn pan(&mut self, dir: Dir) {
        let from = self.cursor.unwrap_or(self.camera.centre());
        let grid = &self.game().world().grid;
        self.cursor = Some(grid.clamp(from + dir.offset() * PAN_TILES));
    }

    pub fn place_camera(&mut self, area: Rect) {
        let focus = self
            .cursor
            .or(self.subject_body().map(|it| it.at))
            .unwrap_or_else(|| self.action());
        self.camera
            .follow(area, &self.timeline.game().world().grid, focus);
    }

    /// The latest fighting nearest to what is on screen already; before any, whoever is nearest to
    /// an enemy.
    fn action(&self) -> Pos {
        let fog = self.fog();
        let here = self.camera.centre();
        let nearest = self
            .clashes(&fog)
            .into_iter()
            .min_by_key(|at| at.distance_squared(here));
        nearest.or_else(|| self.vanguard(&fog)).unwrap_or(here)
    }

    /// The midpoints of the latest aims and attacks.
    fn clashes(&self, fog: &FogOfWar) -> Vec<Pos> {
        let world = fog.world;
        let mut clashes = Vec::new();
        for tick in world.tick.saturating_sub(CLASH_TICKS)..=world.tick {
            for event in self.timeline.events(tick) {
                if let Event::Aim { unit, target, .. } | Event::Attack { unit, target, .. } = *event
                    && fog.shows(world.body(unit))
                    && let Some(midpoint) = Pos::mean([world.body(unit).at, world.body(target).at])
                {
                    clashes.push(midpoint);
                }
            }
        }
        clashes
    }

    /// A mission's leader, or just ahead of whoever is nearest to the enemy.
    fn vanguard(&self, fog: &FogOfWar) -> Option<Pos> {
        let game = self.game();
        let side = self.side.unwrap_or(Side::Blue);
        if fog.world.mode == Mode::Mission
            && let Some(leader) = game.squad(side).leader(&game.content.book)
        {
            return Some(leader.at);
        }
        let enemies = fog.strangers().filter(|it| it.side.opposes(side));
        let front = Pos::mean(enemies.map(|it| it.at)).unwrap_or(self.camera.centre());
        let members = fog.world.standing(side);
        let foremost =
            members.min_by_key(|it| (it.alert != Alert::Hostile, it.at.distance_squared(front)))?;
        let lead = foremost.at.distance(front).min(LOOK_AHEAD) / 2;
        Some(foremost.at + (front - foremost.at).scaled_to(lead))
    }

    pub fn finds<'a>(&self, fog: &'a FogOfWar) -> impl Iterator<Item = (Pos, Find)> + 'a {
        fog.world
            .finds
            .iter()
            .copied()
            .filter(|&(at, find)| find == Find::Objective || fog.sees(at))
    }

    /// When one side's knowledge is shown: where it believes the enemies that it cannot see to be.
    pub fn paint_reports(&self, board: &mut Board, fog: &FogOfWar) {
        let Some(side) = self.side else {
            return;
        };
        let blackboard = &self.game().squad(side).knowledge.board;
        for contact in blackboard.recent(fog.world.tick, REPORT_TICKS) {
            board.mark(contact.seen.at, "<>", Ink::Warn);
        }
    }

    pub fn headline(&self) -> Line<'static> {
        let game = self.game();
        Ink::Title
            .of(format!(" {} ", game.state.title))
            .and(Ink::Strong.of(format!("tick {}", game.tick())))
            .and(Ink::Dim.of(format!(", seed {}", game.state.seed)))
    }

    pub fn standpoint(&self) -> String {
        self.side
            .map_or("all seen".into(), |side| format!("as {side} knows it"))
    }
}
