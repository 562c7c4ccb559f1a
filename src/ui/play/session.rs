//! From a chosen action to a played tick: warnings, planning, and the saving that follows.

use super::hazards;
use super::lesson::LessonState;
use super::mission::Mission;
use super::tips::Tips;
use crate::game::MapSource;
use crate::game::Timeline;
use crate::game::run::Run;
use crate::grid::Pos;
use crate::protocol::Order;
use crate::protocol::{Action, Body, Chore, Refusal, UnitId};
use crate::storage::files::Saved;
use crate::storage::slot::Slot;
use crate::ui::board::{Camera, Effects};
use crate::ui::campaign::Campaign;
use crate::ui::context::Context;
use crate::ui::theme::Ink;
use crate::ui::words;
use ratatui::layout::Position;
use ratatui::text::Line;
use std::time::Duration;

const AUTOSAVE_TICKS: u32 = 5;
const AUTOPILOT_PACE: Duration = Duration::from_millis(120);

/// The state of the player's session in one mission: pending warnings, messages, the camera and the save slot.
pub(super) struct Session {
    pub mission: Mission,
    pub run: Option<Run>,
    /// Where "play again" gets its map.
    pub venue: Option<MapSource>,
    /// The lesson or challenge being played, if any. Exercises are short, so they are not saved.
    pub lesson_state: Option<LessonState>,
    pub tips: Tips,
    slot: Slot,
    /// The risky action that is waiting for the player's confirmation.
    pub warned: Option<Action>,
    /// Set when new danger appears. Held or typed-ahead keys are then ignored until the player presses a key
    /// deliberately.
    pub ignores_held_keys: bool,
    /// A message from the UI rather than the game, such as why a key did nothing.
    pub remark: Option<Line<'static>>,
    pub camera: Camera,
    pub effects: Effects,
    /// The previous tile of the current trip.
    pub came_from: Option<Pos>,
    /// How long the current trip has stood still.
    pub ticks_waited: u32,
}

impl Session {
    pub fn new(timeline: Timeline, slot: Slot) -> Self {
        Self {
            mission: Mission::new(timeline),
            run: None,
            venue: None,
            lesson_state: None,
            tips: Tips::default(),
            slot,
            warned: None,
            ignores_held_keys: false,
            remark: None,
            camera: Camera::default(),
            effects: Effects::default(),
            came_from: None,
            ticks_waited: 0,
        }
    }

    /// The tile of the map that is drawn at a point of the screen.
    pub fn tile_at(&self, point: Position) -> Option<Pos> {
        let grid = &self.mission.game().world().grid;
        self.camera.tile_at(point).filter(|&at| grid.contains(at))
    }

    /// Says why a key did nothing.
    pub fn object(&mut self, why: &str) {
        self.remark = Some(Ink::Warn.of(why));
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.remark = Some(words::refusal(refusal));
    }

    /// Performs an action, unless it is refused or needs a warning first. Only the confirm key overrides a warning,
    /// because the first auto-repeat of a held key cannot be told apart from a second press.
    pub fn attempt(&mut self, action: Action, cx: &mut Context) {
        let action = if self.mission.me().active() {
            action
        } else {
            Action::Wait
        };
        if let Err(refusal) = self.mission.check(action) {
            self.refuse(refusal);
        } else if hazards::peril(&self.mission, action).is_none()
            || self.mission.plan.choice_of(self.mission.steered) == Some(action)
        {
            self.perform(action, cx);
        } else {
            self.warned = Some(action);
        }
    }

    /// Plays a tick with the given action. While planning, only records the action as chosen.
    pub fn perform(&mut self, action: Action, cx: &mut Context) {
        self.warned = None;
        let mission = &mut self.mission;
        let steered = mission.steered;
        if let Action::Shoot(target) = action {
            mission.last_target = Some(target);
        }
        if !mission.plan.is_on {
            if mission.order_of(steered) != Order::Follow && action != Action::Wait {
                mission.give_order(&[steered], Order::Follow);
            }
            self.play_tick(&[(steered, action)], cx);
            self.finish_chore(action, cx);
        } else {
            mission.take_back(steered);
            mission.plan.choose(steered, action);
            mission.look_ahead();
            mission.pass_the_turn();
        }
    }

    /// Keeps playing ticks until a multi-tick action such as reloading is finished, or until danger appears.
    fn finish_chore(&mut self, action: Action, cx: &mut Context) {
        let unit = self.mission.steered;
        let is_unfinished =
            |me: Body| me.id == unit && me.chore.is_some_and(|(chore, _)| chore != Chore::Hold);
        while is_unfinished(self.mission.me())
            && !self.ignores_held_keys
            && !self.mission.is_in_a_fight()
            && hazards::peril(&self.mission, Action::Wait).is_none()
        {
            self.play_tick(&[(unit, action)], cx);
        }
    }

    /// Plays the tick as the forecast shows it.
    pub fn play_plan(&mut self, cx: &mut Context) {
        if self.mission.plan.is_on {
            self.mission.plan.has_been_used = true;
            self.mission.make_shots_last();
            let chosen = [self.mission.plan.chosen(), &self.mission.forecast.evasions].concat();
            self.play_tick(&chosen, cx);
        }
    }

    pub fn play_tick(&mut self, actions: &[(UnitId, Action)], cx: &mut Context) {
        self.ignores_held_keys = self.mission.advance(actions);
        self.effects = if cx.settings.animations {
            Effects::of(&self.mission.fog(), self.mission.latest_events())
        } else {
            Effects::default()
        };
        if self.mission.is_over() {
            self.finish(cx);
            return;
        }
        if self.mission.game().tick().is_multiple_of(AUTOSAVE_TICKS) && !cx.store.is_busy() {
            self.save(cx);
        }
        self.mission.steer_on();
    }

    /// Handles the end of the mission. A run's result is written to disk first, so the player cannot undo it by
    /// quitting.
    fn finish(&mut self, cx: &mut Context) {
        self.ignores_held_keys = true;
        self.mission.autopilot = false;
        self.mission.look_ahead();
        if let (Some(lesson_state), Some(attempt)) = (&self.lesson_state, &self.mission.attempt) {
            lesson_state.finish(attempt, self.mission.game().tick(), cx);
            return;
        }
        let replay = Saved::of(&self.mission.timeline);
        let Some(run) = &mut self.run else {
            cx.store.keep_replay(replay, Some(self.slot.clone()));
            return;
        };
        run.debrief(self.mission.game());
        if let Some(campaign) = self.campaign() {
            campaign.conclude_mission(cx);
        }
        cx.store.keep_replay(replay, None);
    }

    /// The run that this mission is part of.
    pub fn campaign(&self) -> Option<Campaign> {
        Some(Campaign {
            run: self.run.clone()?,
            content: self.mission.game().content.clone(),
            slot: self.slot.clone(),
        })
    }

    pub fn save(&self, cx: &mut Context) {
        if self.lesson_state.is_some() {
            return;
        }
        if !self.mission.is_over() {
            let saved = Saved {
                run: self.run.clone(),
                ..Saved::of(&self.mission.timeline)
            };
            cx.store.save(&self.slot, saved);
        } else if let Some(campaign) = self.campaign()
            && !campaign.run.is_over()
        {
            campaign.conclude_mission(cx);
        }
    }

    /// Returns the delay until the next automatic update, for an animation or the autopilot.
    pub fn pace(&self) -> Option<Duration> {
        if self.effects.running() {
            Some(Effects::FRAME)
        } else if self.mission.autopilot {
            Some(AUTOPILOT_PACE)
        } else {
            None
        }
    }

    pub fn tick(&mut self, cx: &mut Context) {
        if self.effects.running() {
            self.effects.advance();
        } else if self.mission.autopilot {
            if let Some(run) = &mut self.run {
                run.assisted = true;
            }
            self.play_tick(&[], cx);
        }
    }
}
