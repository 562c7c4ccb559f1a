//! The spectator's log, which shows the most important recent events.

use super::Viewing;
use crate::game::Game;
use crate::protocol::Event;
use crate::ui::board::FogOfWar;
use crate::ui::canvas::Canvas;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::words::{self, Urgency};
use ratatui::layout::Rect;
use ratatui::text::Line;

/// How many ticks of history the log searches for events.
const MEMORY_TICKS: u32 = 60;
/// Events more than this many tiles off screen are omitted.
const EARSHOT: i32 = 12;

/// Draws one event per line. If a tick has too many events to fit, only the most urgent are shown.
pub(super) fn draw(viewing: &Viewing, canvas: &mut Canvas, area: Rect) {
    let fog = viewing.fog();
    let now = fog.world.tick;
    let height = usize::from(area.height);
    let mut rows = Vec::new();
    for tick in (now.saturating_sub(MEMORY_TICKS)..=now).rev() {
        let told = tell(viewing, &fog, tick, height - rows.len());
        let numbered = |sentence| Ink::Faint.of(format!("{tick} ")).and(sentence);
        rows.splice(0..0, told.into_iter().map(numbered));
        if rows.len() == height {
            break;
        }
    }
    canvas.lines(area, &rows);
}

fn sentence(game: &Game, fog: &FogOfWar, event: &Event, tick: u32) -> Option<Line<'static>> {
    if is_change_of_modded_role(game, event) {
        return words::log_line(fog.names(), event);
    }
    words::commentary(fog.names().on_tick(tick), event)
}

/// Whether the event releases a role defined by a mod, which the mod's author will want to see. Roles that grant a
/// permit are excluded, because they change hands too often.
fn is_change_of_modded_role(game: &Game, event: &Event) -> bool {
    let Event::RoleReleased { unit, role, .. } = event else {
        return false;
    };
    let content = &game.content;
    let mut roles = content.book.all_roles();
    game.world().body(*unit).standing()
        && roles.any(|it| {
            let mut modded = content.sources.iter();
            it.name == &**role
                && it.permit.is_none()
                && modded.any(|source| it.tree.info.origin.file == &*source.name)
        })
}

fn tell(viewing: &Viewing, fog: &FogOfWar, tick: u32, most: usize) -> Vec<Line<'static>> {
    let mut events: Vec<&Event> = viewing.timeline.events(tick).iter().collect();
    events.retain(|event| match event.unit() {
        Some(unit) => viewing.camera.shows(fog.world.body(unit).at, EARSHOT),
        None => true,
    });
    events.sort_by_cached_key(|event| Urgency::of(fog.names(), event));
    let told = events.into_iter().filter_map(|event| {
        sentence(viewing.game(), fog, event, tick).filter(|_| fog.witnesses(event))
    });
    told.take(most).collect()
}
