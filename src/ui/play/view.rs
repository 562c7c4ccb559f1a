//! Lays out a mission's screen, and paints its map from what the squad knows.

use super::aiming::Purpose;
use super::journal::FAMILIAR_TICKS;
use super::{Focus, Play};
use crate::grid::Pos;
use crate::protocol::{Action, Alert, Event, Find, Mode, Side, Sound};
use crate::ui::app::Context;
use crate::ui::board::{Board, FogOfWar};
use crate::ui::canvas::Canvas;
use crate::ui::keys::Act;
use crate::ui::text::wrap;
use crate::ui::theme::{Ink, Tint};
use crate::ui::widgets::key_line;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

impl Play {
    pub(super) fn draw_mission(&mut self, canvas: &mut Canvas, cx: &Context) {
        use Constraint::{Fill, Length};
        let area = canvas.area();
        let log_height = (area.height / 8).clamp(3, 6);
        let [top, middle, log, _] =
            Layout::vertical([Length(1), Fill(1), Length(log_height), Length(1)]).areas(area);
        let [mut map, panel] =
            Layout::horizontal([Fill(1), Length(if area.width < 110 { 28 } else { 36 })])
                .areas(middle);
        if let Some(lesson) = self.lesson(cx) {
            let lesson = wrap([Ink::Strong.of(format!(" {lesson}"))], map.width - 1);
            let height = (lesson.len() as u16).clamp(3, 5);
            map.height -= height;
            let banner = Rect {
                y: map.bottom(),
                height,
                ..map
            };
            canvas.fill(banner, Tint::Path);
            canvas.lines(banner, &lesson);
        }
        self.place_camera(map);
        let mut board = self.paint_board(canvas);
        let said = self.paint_intent(&mut board, cx);
        board.draw(canvas);
        self.draw_top_line(canvas, top);
        self.draw_panel(canvas, panel);
        let log = Rect {
            x: log.x + 1,
            width: log.width - 1,
            ..log
        };
        let mut said = wrap(said, log.width);
        said.truncate(log.height.into());
        let recent = self.journal.recent(
            self.game().tick(),
            log.width,
            usize::from(log.height) - said.len(),
        );
        canvas.lines(log, recent.iter().chain(&said));
        key_line(canvas, cx, &self.hints());
        let account = if matches!(self.focus, Focus::Ended(_)) {
            self.account()
        } else {
            Vec::new()
        };
        if let Focus::Choosing(menu) | Focus::Ended(menu) = &mut self.focus {
            menu.draw_box(
                canvas,
                Rect {
                    width: map.width,
                    ..middle
                },
                account,
            );
        }
    }

    fn place_camera(&mut self, area: Rect) {
        let (here, mut camera, fog) = (self.me().at, self.camera, self.fog());
        if let Focus::Aiming(cursor) = &self.focus {
            // The view moves no more than it must, so that the eye does not lose the cursor.
            camera.follow(area, fog.chart, camera.centre());
            camera.include(cursor.at);
        } else {
            camera.follow(area, fog.chart, here);
            // Whoever could attack is kept on screen.
            fog.strangers()
                .filter(|it| it.alert == Alert::Hostile && it.at.within(here, 9))
                .for_each(|it| camera.include(it.at));
            camera.include(here);
        }
        self.camera = camera;
    }

    /// The objective is on the floor plan; the rest has to be seen.
    pub(super) fn known_finds(&self) -> impl Iterator<Item = (Pos, Find)> {
        self.game()
            .world()
            .sites()
            .map(|at| (at, Find::Objective))
            .chain(self.journal.finds.iter().copied())
    }

    /// Where the guards in view are looking for the squad.
    pub(super) fn suspected(&self) -> Vec<Pos> {
        let fog = self.fog();
        let minds = fog
            .strangers()
            .filter(|it| !it.alert.is_at_ease())
            .filter_map(|it| self.game().mind(it.id));
        minds
            .filter_map(|mind| {
                mind.memory
                    .contacts
                    .first()
                    .map(|it| it.seen.at)
                    .or(mind.awareness.focus)
            })
            .collect()
    }

    fn paint_board(&self, canvas: &Canvas) -> Board {
        let (fog, journal, mut board) =
            (self.fog(), &self.journal, Board::new(self.camera, canvas));
        let (world, now) = (fog.world, fog.world.tick);
        board.ground(&fog, |at| journal.explored.contains(&at));
        board.finds(self.known_finds());
        if world.mode == Mode::Mission {
            board.next_cones(&self.forecast.1);
            board.cones(journal.cones.clone());
        }
        for event in self.timeline.events(now) {
            if let Event::Noise {
                at,
                loudness,
                sound,
                by,
            } = *event
            {
                if by.is_some_and(|by| world.body(by).side == Side::Blue)
                    && sound != Sound::Scuffle
                    && self.me().alert != Alert::Hostile
                {
                    board.noise(fog.chart, at, loudness);
                } else if !fog.sees(at) && fog.witnesses(event) {
                    board.mark(at, "≈≈", Ink::Search);
                }
            }
        }
        journal
            .footsteps
            .iter()
            .for_each(|&at| board.mark(at, "\"\"", Ink::Search));
        let lingering = journal.last_seen.values().filter(|(body, tick)| {
            *tick < now && (!body.standing() || tick + FAMILIAR_TICKS > now)
        });
        lingering
            .filter(|(body, _)| !fog.sees(body.at))
            .for_each(|(body, _)| board.unit(&fog, body, true));
        board.threats(&fog);
        self.suspected()
            .into_iter()
            .for_each(|at| board.mark(at, "<>", Ink::Warn));
        board.units(&fog);
        board.highlight(self.me().at);
        self.effects.paint(&mut board, &fog);
        if let Some(goal) = self.goal() {
            board.point_to(
                goal,
                if world.mission.bearer.is_some() {
                    '>'
                } else {
                    '$'
                },
                Ink::Title,
            );
        }
        board
    }

    /// Paints what the player is about to do, and returns the words that go with it.
    fn paint_intent(&self, board: &mut Board, cx: &Context) -> Vec<Line<'static>> {
        let fog = self.fog();
        if let Focus::Aiming(cursor) = &self.focus {
            let said = self.preview(cursor, board);
            board.cursor(cursor.at);
            return said;
        }
        for &(unit, action) in self.plan.iter().flatten() {
            board.mark(
                fog.world.pose_after(fog.world.body(unit), action.into()).0,
                "••",
                Ink::Blue,
            );
        }
        if let Some((source, loudness)) = self
            .warned
            .or(self.takedown_at_hand(&fog))
            .and_then(|action| self.noise_of(action))
        {
            board.noise(fog.chart, source, loudness);
        }
        let confirm = cx.key(Act::Confirm);
        let said = match (
            &self.focus,
            self.warned.and_then(|action| self.peril(action)),
            &self.plan,
        ) {
            (Focus::Autopilot, ..) => Some(Ink::Title.of(format!(
                "The AI has the squad. {} takes it back.",
                cx.key(Act::Autopilot)
            ))),
            (_, Some(peril), _) => {
                Some(Ink::Warn.of(format!("{peril} {confirm}, or the same again, goes ahead.")))
            }
            _ if self.remark.is_some() => self.remark.clone(),
            (.., Some(_)) => Some(Ink::Title.of(format!(
                "Planning: choose each operative's action, then {confirm} plays the tick."
            ))),
            _ if self.takedown_at_hand(&fog).is_some() => {
                Some(Ink::Good.of("Walk into him for a quiet takedown."))
            }
            _ => None,
        };
        said.into_iter().collect()
    }

    fn takedown_at_hand(&self, fog: &FogOfWar) -> Option<Action> {
        fog.strangers()
            .map(|it| Action::Takedown(it.id))
            .find(|&action| self.game().check(self.steered, action).is_ok())
    }

    fn hints(&self) -> Vec<(Act, &'static str)> {
        use Act::*;
        let me = self.me();
        match &self.focus {
            Focus::Aiming(cursor) if cursor.purpose == Purpose::Examine => {
                vec![
                    (Up, "look"),
                    (Next, "next"),
                    (Travel, "go there"),
                    (Cancel, "back"),
                ]
            }
            Focus::Aiming(_) => vec![
                (Up, "aim"),
                (Next, "next"),
                (Confirm, "confirm"),
                (Cancel, "back"),
            ],
            Focus::Choosing(_) => vec![(Up, "select"), (Confirm, "choose"), (Cancel, "back")],
            Focus::Ended(_) => vec![
                (Confirm, "choose"),
                (Debugger, "why was I found?"),
                (Quit, "leave"),
            ],
            _ if self.plan.is_some() => vec![
                (Confirm, "play the tick"),
                (Next, "switch"),
                (Fire, "fire"),
                (Gadget, "gadget"),
                (Cancel, "drop the plan"),
            ],
            _ => {
                let stalking = self.squad().any(|it| {
                    it.id != me.id
                        && matches!(self.order_of(it.id), crate::protocol::Order::Stalk(_))
                });
                let body_near = self
                    .game()
                    .units()
                    .any(|it| it.lying() && it.at.steps_to(me.at) <= 1);
                let fighting = me.alert == Alert::Hostile;
                let hints = [
                    (stalking, Mark, "mark"),
                    (me.rounds == 0 && me.spare > 0, Reload, "reload"),
                    (
                        body_near,
                        Use,
                        if me.dragging.is_some() {
                            "drop"
                        } else {
                            "body"
                        },
                    ),
                    (self.game().tick() < 10, Up, "move"),
                    (true, Wait, "wait"),
                    (true, Fire, "fire"),
                    (!fighting, Pebble, "pebble"),
                    (true, Gadget, "gadget"),
                    (fighting, Plan, "plan"),
                    (true, Orders, "orders"),
                    (true, Examine, "look"),
                    (true, Next, "switch"),
                    (true, Travel, "go"),
                    (true, Explore, "explore"),
                    (true, Autopilot, "AI plays"),
                    (true, Quit, "quit"),
                ];
                hints
                    .into_iter()
                    .filter(|hint| hint.0)
                    .map(|(_, act, what)| (act, what))
                    .collect()
            }
        }
    }
}
