//! Playing a mission. This file holds the screen's state and routes its keys.

mod aiming;
mod choices;
mod ending;
mod examine;
mod journal;
mod panel;
mod steering;
mod travel;
mod turn;
mod tutorial;
mod view;

use super::app::{Context, Mouse, Next, Screen};
use super::board::{Camera, Effects, FogOfWar};
use super::canvas::Canvas;
use super::keys::{Act, Key};
use super::slot::Slot;
use super::widgets::{MENU_ACTS, Menu};
use crate::game::arena::Venue;
use crate::game::files::Saved;
use crate::game::run::Run;
use crate::game::{Game, Timeline};
use crate::protocol::{Action, Body, Command, Side, UnitId, Watched};
use aiming::Cursor;
use choices::Choice;
use journal::Journal;
use ratatui::text::Line;
use std::time::Duration;

/// What the keys are doing just now.
enum Focus {
    Steering,
    Aiming(Cursor),
    Choosing(Menu<Choice>),
    Travelling(travel::Trip),
    /// The AI has the squad.
    Autopilot,
    /// A warned-of action has been asked for again, and goes ahead unless the key turns out to be held down.
    Insisting(Action),
    Ended(Menu<Choice>),
}

pub(super) struct Play {
    timeline: Timeline,
    run: Option<Run>,
    /// Where "play again" gets its map.
    venue: Option<Venue>,
    slot: Slot,
    journal: Journal,
    focus: Focus,
    steered: UnitId,
    /// The actions chosen so far, while planning for the whole squad.
    plan: Option<Vec<(UnitId, Action)>>,
    /// The action that has just been warned of.
    warned: Option<Action>,
    /// Set by new danger. Keys that were held or typed ahead are dropped until a fresh one comes.
    startled: bool,
    /// A word from the screen itself, such as why a key did nothing.
    remark: Option<Line<'static>>,
    /// What everyone will do next, and where the guards will then be looking.
    forecast: (Vec<Command>, Vec<Watched>),
    camera: Camera,
    effects: Effects,
}

impl Play {
    pub fn single(timeline: Timeline, venue: Option<Venue>, slot: Slot) -> Self {
        let game = timeline.game();
        let mut play = Self {
            journal: Journal::of(&timeline),
            steered: game.squad(Side::Blue).common.steered.unwrap_or(UnitId(0)),
            timeline,
            run: None,
            venue,
            slot,
            focus: Focus::Steering,
            plan: None,
            warned: None,
            startled: false,
            remark: None,
            forecast: Default::default(),
            camera: Camera::default(),
            effects: Effects::default(),
        };
        play.steer(play.steered);
        if play.game().winner().is_some() {
            play.focus = Focus::Ended(play.end_menu());
        }
        play
    }

    pub fn in_run(timeline: Timeline, run: Run, slot: Slot) -> Self {
        Self {
            run: Some(run),
            ..Self::single(timeline, None, slot)
        }
    }

    fn game(&self) -> &Game {
        self.timeline.game()
    }

    fn fog(&self) -> FogOfWar<'_> {
        FogOfWar::of(self.game(), Some(Side::Blue))
    }

    fn me(&self) -> Body {
        *self.game().world().body(self.steered)
    }

    /// Those who can be steered, standing or not.
    fn squad(&self) -> impl Iterator<Item = &Body> {
        self.game().units().filter(|body| {
            body.side == Side::Blue && self.game().rules().kind(body.kind).can_fight()
        })
    }

    fn saved(&self) -> Saved {
        Saved {
            run: self.run.clone(),
            ..Saved::of(&self.timeline)
        }
    }

    /// Any key ends an animation, a journey or a pause for a held key. True if the key has nothing more to do.
    fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.effects = Effects::default();
        match self.focus {
            Focus::Travelling(_) if cx.blind => return true,
            Focus::Travelling(_) => {
                self.focus = Focus::Steering;
                return true;
            }
            Focus::Insisting(_) if cx.blind => self.focus = Focus::Steering,
            Focus::Insisting(_) => self.tick(cx),
            _ => {}
        }
        false
    }
}

impl Screen for Play {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        self.draw_mission(canvas, cx);
    }

    fn acts(&self) -> &'static [Act] {
        match self.focus {
            Focus::Aiming(_) => aiming::ACTS,
            Focus::Choosing(_) => MENU_ACTS,
            Focus::Ended(_) => ending::ACTS,
            _ => steering::ACTS,
        }
    }

    fn key(&mut self, key: &Key, cx: &mut Context) -> Option<Next> {
        if self.interrupt(cx) && cx.settings.keys.find(key, &[Act::Quit]).is_none() {
            return Some(Next::Stay);
        }
        let outcome = match &mut self.focus {
            // The keys that played the last tick must not also choose from the end screen.
            Focus::Ended(_) if cx.blind && self.startled && key.digit().is_some() => {
                return Some(Next::Stay);
            }
            Focus::Choosing(menu) | Focus::Ended(menu) => menu.key(key)?,
            _ => return None,
        };
        Some(self.follow_menu(outcome, cx))
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Next {
        match &mut self.focus {
            Focus::Aiming(_) => self.aim(act, cx),
            Focus::Ended(_) if act == Act::Debugger => self.choose(Choice::WhyFound, cx),
            Focus::Ended(menu) | Focus::Choosing(menu)
                if act == Act::Quit && menu.values().any(|it| *it == Choice::Leave) =>
            {
                Next::Pop
            }
            Focus::Choosing(menu) | Focus::Ended(menu) => {
                let outcome = menu.act(act);
                self.follow_menu(outcome, cx)
            }
            _ => self.command(act, cx),
        }
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        if self.interrupt(cx) {
            return Next::Stay;
        }
        match &mut self.focus {
            Focus::Choosing(menu) | Focus::Ended(menu) => {
                let outcome = menu.mouse(mouse);
                return self.follow_menu(outcome, cx);
            }
            Focus::Autopilot => {}
            _ => self.click(mouse, cx),
        }
        Next::Stay
    }

    fn pace(&self) -> Option<Duration> {
        match self.focus {
            Focus::Insisting(_) => Some(Duration::from_millis(80)),
            Focus::Travelling(_) => Some(Duration::from_millis(30)),
            _ if self.effects.running() => Some(Effects::FRAME),
            Focus::Autopilot => Some(Duration::from_millis(120)),
            _ => None,
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        match self.focus {
            Focus::Insisting(action) => {
                self.focus = Focus::Steering;
                self.perform(action, cx);
            }
            Focus::Travelling(_) => self.travel_on(cx),
            _ if self.effects.running() => self.effects.advance(),
            Focus::Autopilot => self.commit(&[], cx),
            _ => {}
        }
    }

    fn save(&mut self, cx: &mut Context) {
        if self.game().winner().is_none() {
            cx.store.save(&self.slot, self.saved());
        } else if let Some(campaign) = self.campaign().filter(|it| !it.run.is_over()) {
            campaign.conclude_mission(cx);
        }
    }
}
