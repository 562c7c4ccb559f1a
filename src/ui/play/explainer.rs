//! Explains each thing once, when it is first in view. The note lies over an edge of the map where nothing dangerous
//! is, waits if there is no such edge, and goes by itself.

use super::hazards::in_blast;
use super::mission::Mission;
use super::topics::{self, Subject, Topic};
use crate::grid::Pos;
use crate::protocol::Aim;
use crate::ui::board::{Board, Camera};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Tint};
use ratatui::layout::Rect;
use ratatui::text::Line;

/// A note goes when it has been on screen for so many keys and ticks, or for one key and a whole journey's ticks.
const READING_KEYS: u32 = 5;
const READING_TICKS: u32 = 2;
const JOURNEY_TICKS: u32 = 12;
const MAX_ROWS: usize = 5;

/// The note that is up, if one is.
#[derive(Default)]
pub(super) struct Explainer {
    note: Option<Note>,
    /// Whether the last frame showed it.
    is_on_screen: bool,
}

struct Note {
    topic: Topic,
    /// Its subject as the map drew it.
    glyphs: Line<'static>,
    since: u32,
    keys: u32,
}

/// A note that has found its place in a frame.
pub(super) struct Placed {
    strip: Rect,
    lines: Vec<Line<'static>>,
}

impl Explainer {
    /// Counts a key that was pressed with the note in sight. From the first, its topic has been explained.
    pub fn count_key(&mut self, now: u32, cx: &mut Context) {
        let is_seen = std::mem::take(&mut self.is_on_screen) && !cx.blind;
        let Some(note) = self.note.as_mut().filter(|_| is_seen) else {
            return;
        };
        if note.keys == 0 {
            let key = note.topic.key.clone();
            cx.note_progress(move |progress| {
                progress.explained.insert(key.clone());
            });
        }
        note.keys += 1;
        let ticks = now - note.since;
        if note.keys >= READING_KEYS && ticks >= READING_TICKS || ticks >= JOURNEY_TICKS {
            self.note = None;
        }
    }

    /// Picks what to explain and where, once the board of `area` has been painted.
    pub fn place(
        &mut self,
        mission: &Mission,
        board: &mut Board,
        camera: Camera,
        area: Rect,
        cx: &Context,
    ) -> Option<Placed> {
        // One that has not yet been read gives way to whatever is most pressing now.
        if self
            .note
            .as_ref()
            .is_none_or(|it| !self.is_on_screen && it.keys == 0)
        {
            self.note = next_note(mission, board, camera, cx);
        }
        self.is_on_screen = false;
        let note = self.note.as_ref()?;
        let subject = place_of(note.topic.subject, mission);
        let mut lines = note.text().wrapped(area.width - 1);
        lines.truncate(MAX_ROWS);
        let height = lines.len() as u16;
        let top = Rect { height, ..area };
        let foot = Rect {
            y: area.bottom() - height,
            ..top
        };
        let must_show = must_show(mission, subject);
        let is_clear = |strip: &Rect| {
            let mut covered = strip.positions().filter_map(|point| camera.tile_at(point));
            !covered.any(|at| must_show.contains(&at) || is_dangerous(mission, at))
        };
        let Some(strip) = [foot, top].into_iter().find(is_clear) else {
            self.note = None;
            return None;
        };
        self.is_on_screen = true;
        Some(Placed { strip, lines })
    }
}

impl Placed {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(self.strip, Tint::Bar);
        canvas.lines(self.strip, &self.lines);
    }
}

impl Note {
    fn text(&self) -> Line<'static> {
        let Topic { name, about, .. } = &self.topic;
        let mut text = Ink::Title.of(" New: ").and(self.glyphs.clone());
        if !name.is_empty() {
            text = text.and(Ink::Strong.of(format!("{name}. ")));
        }
        text.and(Ink::Text.of(about))
    }
}

fn next_note(mission: &Mission, board: &mut Board, camera: Camera, cx: &Context) -> Option<Note> {
    let tiles: Vec<Pos> = board.tiles().collect();
    let mut topics = topics::in_view(mission, camera, tiles).into_iter();
    let topic = topics.find(|it| !cx.progress.explained.contains(&it.key))?;
    let subject = place_of(topic.subject, mission);
    Some(Note {
        glyphs: subject.map(|at| board.drawn_at(at)).unwrap_or_default(),
        topic,
        since: mission.game().tick(),
        keys: 0,
    })
}

/// A unit who has gone out of sight is not given away.
fn place_of(subject: Subject, mission: &Mission) -> Option<Pos> {
    match subject {
        Subject::Tile(at) => Some(at),
        Subject::Unit(unit) => {
            let body = mission.game().world().body(unit);
            mission.fog().shows(body).then_some(body.at)
        }
        Subject::Nowhere => None,
    }
}

/// Everyone who is shown or heard, with the tiles where their signs and next steps are drawn, and every cone.
fn must_show(mission: &Mission, subject: Option<Pos>) -> Vec<Pos> {
    let fog = mission.fog();
    let mut tiles: Vec<Pos> = subject.into_iter().collect();
    for body in fog.world.bodies() {
        if (body.standing() || body.dies_at.is_some()) && fog.shows(body) {
            tiles.extend(body.at.square(1));
        }
    }
    tiles.extend(mission.me().at.square(2));
    tiles.extend(&mission.journal.footsteps);
    tiles.extend(fog.world.alarm.incoming.map(|(at, ..)| at));
    let response = fog.world.security.response;
    tiles.extend(
        response
            .filter(|it| it.due > fog.world.tick)
            .map(|it| it.entrance),
    );
    // In a fight the cones fade back, and it is aims, lanes and blasts that threaten.
    if !mission.is_in_a_fight() {
        let cones = mission.journal.cones.iter().chain(&mission.forecast.cones);
        tiles.extend(cones.map(|it| it.at));
    }
    tiles
}

fn is_dangerous(mission: &Mission, at: Pos) -> bool {
    let fog = mission.fog();
    let is_threatened_by = |aim| match aim {
        Aim::Ground(watched) => watched.ring(at) <= Aim::OVERWATCH_RADIUS,
        Aim::Throw(grenade, to) => to.ring(at) <= fog.rules.ability(grenade).radius,
        _ => false,
    };
    let mut lanes = fog.world.lanes();
    in_blast(mission, at)
        || lanes.any(|(_, lane)| lane.sweeps(fog.chart, at))
        || fog
            .world
            .bodies()
            .filter_map(|it| it.aim)
            .any(is_threatened_by)
}
