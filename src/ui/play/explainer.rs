//! Shows a one-time explanation of each thing when it first comes into view. The note covers the top or bottom edge of
//! the map, wherever it hides no danger, and is postponed if neither edge is clear. It disappears automatically.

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

/// A note disappears once `READING_KEYS` key presses and `READING_TICKS` ticks have both passed, or at the first key
/// press after `JOURNEY_TICKS` ticks.
const READING_KEYS: u32 = 5;
const READING_TICKS: u32 = 2;
const JOURNEY_TICKS: u32 = 12;
const MAX_ROWS: usize = 5;

/// Holds the current note, if any.
#[derive(Default)]
pub(super) struct Explainer {
    note: Option<Note>,
    /// Whether the last frame showed it.
    is_on_screen: bool,
}

struct Note {
    topic: Topic,
    /// The map glyphs of the thing being explained.
    glyphs: Line<'static>,
    since: u32,
    keys: u32,
}

/// A note that has been laid out for the current frame.
pub(super) struct Placed {
    strip: Rect,
    lines: Vec<Line<'static>>,
}

impl Explainer {
    /// Counts a key pressed while the note was visible. The first such key marks the topic as explained.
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

    /// Chooses a note and its position within `area`. Must be called after the board has been painted.
    pub fn place(
        &mut self,
        mission: &Mission,
        board: &mut Board,
        camera: Camera,
        area: Rect,
        cx: &Context,
    ) -> Option<Placed> {
        // Replace a note that the player has not seen yet with the most urgent current topic.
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

/// Returns the subject's position. Returns `None` for a unit that is out of sight, so as not to reveal it.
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

/// Returns the tiles that a note must not cover: every unit that is seen or heard, the neighbouring tiles where alert
/// marks and next steps are drawn, and every vision cone.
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
    tiles.extend(fog.world.pending_response().map(|it| it.entrance));
    // In a fight a note may cover cones, because the threats then are aimed attacks, lanes and blasts.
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
