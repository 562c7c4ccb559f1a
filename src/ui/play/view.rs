//! Lays out a mission's screen.

use super::mission::Mission;
use super::panel::SidePanel;
use super::session::Session;
use super::{Focus, hazards, hints, map, preview, prospects, top_line};
use crate::grid::Pos;
use crate::protocol::{Action, Body};
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keys::Act;
use crate::ui::text::wrap;
use crate::ui::theme::Ink;
use crate::ui::widgets::{WIDE_WINDOW, indented, key_line};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
const NARROW_PANEL: u16 = 30;
const WIDE_PANEL: u16 = 40;
/// The camera keeps on screen the guards who are fighting within this range.
const THREAT_RANGE: i32 = 14;
pub(super) fn draw(session: &mut Session, focus: &mut Focus, canvas: &mut Canvas, cx: &Context) {
    use Constraint::{Fill, Length};
    let area = canvas.area();
    let log_height = (area.height / 8).clamp(3, 6);
    let panel_width = if area.width < WIDE_WINDOW {
        NARROW_PANEL
    } else {
        WIDE_PANEL
    };
    let [top, middle, log, _] =
        Layout::vertical([Length(1), Fill(1), Length(log_height), Length(1)]).areas(area);
    let [left, right] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(middle);

    let mut map_area = left;
    match (&session.lesson_state, &session.mission.attempt) {
        (Some(lesson_state), Some(attempt)) => {
            lesson_state.draw_top_line(attempt, session.mission.game().tick(), canvas, top, cx);
            map_area = lesson_state.draw_banner(attempt, canvas, left, cx);
        }
        _ => top_line::draw(&session.mission, canvas, top),
    }
    place_camera(session, focus, map_area);
    let mut board = Board::new(session.camera, canvas);
    map::paint(&session.mission, &session.effects, &mut board);
    let said = paint_intent(session, focus, &mut board, cx);
    let is_steering = matches!(focus, Focus::Steering | Focus::Travelling(_));
    let shows_tips = is_steering && cx.settings.explanations && session.lesson_state.is_none();
    let tip = shows_tips.then(|| {
        session
            .tips
            .choose(&session.mission, &mut board, session.camera, cx)
    });
    board.draw(canvas);

    let spare = SidePanel::new(session, right, cx).draw(canvas);
    session.tips.draw(tip.flatten(), canvas, spare);
    let shows_forecast = is_steering && session.mission.shows_forecast();
    let forecast = shows_forecast.then(|| prospects::sentence(&session.mission.forecast));
    let said = said.into_iter().chain(forecast).collect();
    draw_log(&session.mission, said, canvas, indented(log), cx);
    let mut hints = hints::hints(session, focus);
    if let (Some(lesson), Some(attempt), true) =
        (&session.lesson_state, &session.mission.attempt, is_steering)
    {
        let basics = [(Act::Up, "move"), (Act::Wait, "wait a tick")];
        let missing: Vec<_> = basics
            .into_iter()
            .filter(|(act, _)| hints.iter().all(|(it, _)| it != act))
            .collect();
        hints.splice(0..0, missing);
        hints.retain(|&(act, _)| lesson.offers(act, attempt));
    }
    key_line(canvas, cx, &hints);
    match focus {
        Focus::Choosing(popup) => popup.menu.draw_box(canvas, left, Vec::new()),
        Focus::Ended(end) => end.draw(canvas, left),
        _ => {}
    }
}

/// Draws the latest log messages, with the UI's own message below them.
fn draw_log(
    mission: &Mission,
    said: Vec<Line<'static>>,
    canvas: &mut Canvas,
    area: Rect,
    cx: &Context,
) {
    let height = usize::from(area.height);
    let mut said = wrap(said, area.width);
    said.truncate(height);
    let recent = mission.journal.log.recent(
        mission.game().tick(),
        area.width,
        height - said.len(),
        &cx.key(Act::History),
    );
    canvas.lines(area, recent.iter().chain(&said));
}

fn place_camera(session: &mut Session, focus: &Focus, area: Rect) {
    let fog = session.mission.fog();
    let camera = &mut session.camera;
    if let Focus::Aiming(cursor) = focus {
        // Move the camera as little as possible, so that the player does not lose track of the cursor.
        camera.follow(area, fog.chart, camera.centre());
        camera.include(cursor.at);
        return;
    }
    let here = session.mission.me().at;
    let is_a_threat =
        |it: &&Body| fog.names().is_in_the_fight(it) && it.at.within(here, THREAT_RANGE);
    let threats: Vec<Pos> = fog
        .strangers()
        .filter(is_a_threat)
        .map(|it| it.at)
        .collect();
    let focus = Pos::mean(threats.iter().copied()).and_then(|them| Pos::mean([here, them]));
    camera.follow(area, fog.chart, focus.unwrap_or(here));
    for at in threats {
        camera.include(at);
    }
    camera.include(here);
}

/// Paints a preview of the player's pending action, and returns its description.
fn paint_intent(
    session: &Session,
    focus: &Focus,
    board: &mut Board,
    cx: &Context,
) -> Option<Line<'static>> {
    let mission = &session.mission;
    if let Focus::Aiming(cursor) = focus {
        let said = preview::preview(cursor, mission, board);
        board.cursor(cursor.at);
        return Some(said);
    }
    if let Some(action) = session.warned.or(takedown_at_hand(mission))
        && let Some((source, loudness)) = hazards::noise_of(mission, action)
    {
        board.noise(mission.fog().chart, source, loudness);
    }
    advice(session, cx)
}

/// The most pressing thing to tell the player.
fn advice(session: &Session, cx: &Context) -> Option<Line<'static>> {
    let mission = &session.mission;
    let confirm = cx.key(Act::Confirm);
    if mission.autopilot {
        let key = cx.key(Act::Autopilot);
        Some(Ink::Title.of(format!("The AI has the crew. {key} takes it back.")))
    } else if let Some(peril) = session
        .warned
        .and_then(|action| hazards::peril(mission, action))
    {
        let leaves_crew_behind = session
            .warned
            .is_some_and(|action| hazards::leaves_crew_behind(mission, action));
        let how = if leaves_crew_behind {
            " leaves all the same"
        } else {
            " goes ahead"
        };
        Some(Ink::Warn.of(format!("{peril} {confirm}{how}.")))
    } else if session.remark.is_some() {
        session.remark.clone()
    } else if mission.plan.is_on && !mission.plan.has_been_used {
        Some(Ink::Text.of(format!(
            "A fight. Choose an action for each of the crew, then press {confirm}."
        )))
    } else if mission
        .fog()
        .strangers()
        .any(|it| mission.check(Action::Lift(it.id)).is_ok())
    {
        Some(Ink::Good.of(format!("{} takes what he is carrying.", cx.key(Act::Use))))
    } else if takedown_at_hand(mission).is_some() {
        Some(Ink::Good.of("Walk into him for a quiet takedown."))
    } else {
        None
    }
}

fn takedown_at_hand(mission: &Mission) -> Option<Action> {
    mission
        .fog()
        .strangers()
        .map(|it| Action::Takedown(it.id))
        .find(|&action| mission.check(action).is_ok())
}
