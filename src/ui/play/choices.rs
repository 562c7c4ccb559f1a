//! The menus that open over a mission: gadgets, things to use, orders, and the pause menu.

use super::aiming::Purpose;
use super::{Focus, Play};
use crate::game::setup::capitalised;
use crate::protocol::{Action, Order, Side, UnitId};
use crate::rules::Item;
use crate::ui::app::{Context, Next};
use crate::ui::debug::Debugger;
use crate::ui::keys::Act;
use crate::ui::menus;
use crate::ui::theme::Ink;
use crate::ui::watch::{Spectator, Viewing};
use crate::ui::widgets::{Entry, Menu, Outcome, Pager, cycled};
use crate::ui::words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Do(Action),
    Aim(Purpose),
    Order(Vec<UnitId>, Order),
    /// The line of the orders menu that says who is addressed; `None` is everyone.
    Address(Option<UnitId>),
    Resume,
    History,
    Settings,
    Debug,
    Leave,
    WhyFound,
    Replay,
    GoOn,
}

impl Play {
    pub(super) fn open_gadgets(&mut self) {
        let (me, rules) = (self.me(), self.game().rules());
        let entry = |item: Item| {
            let choice = if item == Item::Medkit {
                Choice::Do(self.first_aid())
            } else {
                Choice::Aim(Purpose::Throw(item))
            };
            let count = if item == Item::Pebble {
                String::new()
            } else {
                format!("×{}", me.carries(item))
            };
            Entry::new(
                capitalised(&rules.gadget(item).title),
                &rules.gadget(item).about,
                choice,
            )
            .with(16, Ink::Dim.of(count))
        };
        let title = format!("{}'s gadgets", words::name(self.game().world(), me.id));
        self.focus = Focus::Choosing(Menu::new(title, me.pouch.items().map(entry).collect()));
    }

    /// A medkit goes to the worst hurt within reach.
    fn first_aid(&self) -> Action {
        let treatable = self.game().units().filter(|body| {
            self.game()
                .check(self.steered, Action::Heal(body.id))
                .is_ok()
        });
        Action::Heal(
            treatable
                .min_by_key(|body| body.health)
                .map_or(self.steered, |body| body.id),
        )
    }

    /// All that is within reach. If there is just one thing and it uses nothing up, it is done at once.
    pub(super) fn open_uses(&mut self, cx: &mut Context) -> Next {
        let (me, world) = (self.me(), self.game().world());
        let near = || world.bodies().filter(|body| body.at.steps_to(me.at) <= 1);
        let bodies = near()
            .map(|body| Action::Drag(Some(body.id)))
            .filter(|_| me.dragging.is_none());
        let all = me
            .dragging
            .map(|_| Action::Drag(None))
            .into_iter()
            .chain(bodies);
        let all = all
            .chain(near().map(|body| Action::Heal(body.id)))
            .chain(me.at.neighbours().map(Action::Operate));
        let possible: Vec<Action> = all
            .filter(|&action| self.game().check(me.id, action).is_ok())
            .collect();
        let entry = |&action: &Action| {
            Entry::new(
                capitalised(&words::action(self.game(), &me, action)),
                "",
                Choice::Do(action),
            )
        };
        match possible[..] {
            [] => {
                self.remark =
                    Some(Ink::Warn.of("There is no door, lamp, body or wound within reach."))
            }
            [only] if !matches!(only, Action::Heal(_)) => return self.choose(Choice::Do(only), cx),
            _ => {
                self.focus = Focus::Choosing(Menu::new(
                    words::name(world, me.id),
                    possible.iter().map(entry).collect(),
                ))
            }
        }
        Next::Stay
    }

    fn followers(&self) -> Vec<UnitId> {
        let minds = self
            .game()
            .world()
            .standing(Side::Blue)
            .filter(|body| self.game().mind(body.id).is_some());
        minds
            .map(|body| body.id)
            .filter(|&id| id != self.steered)
            .collect()
    }

    pub(super) fn open_orders(&mut self, only: Option<UnitId>) {
        let units = only.map_or_else(|| self.followers(), |unit| vec![unit]);
        if units.is_empty() {
            self.remark = Some(Ink::Warn.of("There is nobody to give orders to."));
            return;
        }
        let who = only.map_or("everyone", |unit| words::name(self.game().world(), unit));
        let order = |order| Choice::Order(units.clone(), order);
        let entries = vec![
            Entry::new(
                "Follow me",
                "Stay close and out of sight.",
                order(Order::Follow),
            ),
            Entry::new(
                "Hold here",
                "Stay put, unless about to be seen or hit.",
                order(Order::Hold),
            ),
            Entry::new(
                "Go there",
                "Sneak to a tile, then hold.",
                Choice::Aim(Purpose::Send(units.clone())),
            ),
            Entry::new(
                "Take a guard on my mark",
                "Creep up on him, and strike when you give the mark.",
                Choice::Aim(Purpose::Stalk(units.clone())),
            ),
            Entry::new(
                "Weapons free",
                "Follow, and fire on any guard in range. Loud.",
                order(Order::WeaponsFree),
            ),
            Entry::new(
                "Addressed to",
                "Left and right pick who gets the order.",
                Choice::Address(only),
            )
            .set_to(who),
        ];
        self.focus = Focus::Choosing(Menu::new(format!("Orders for {who}"), entries));
    }

    fn address_next(&mut self, by: i32) {
        let Focus::Choosing(menu) = &self.focus else {
            return;
        };
        let Some(&Choice::Address(now)) = menu.values().last() else {
            return;
        };
        let row = menu.selected;
        let everyone: Vec<Option<UnitId>> = [None]
            .into_iter()
            .chain(self.followers().into_iter().map(Some))
            .collect();
        self.open_orders(cycled(&everyone, Some(&now), by).flatten());
        if let Focus::Choosing(menu) = &mut self.focus {
            menu.selected = row;
        }
    }

    pub(super) fn open_pause_menu(&mut self, cx: &Context) {
        let entry = |label: &str, act: Option<Act>, choice| {
            Entry::new(label, "", choice).with(
                24,
                Ink::Dim.of(act.map_or(String::new(), |act| cx.key(act))),
            )
        };
        let entries = vec![
            entry("Back to the mission", Some(Act::Cancel), Choice::Resume),
            entry("Message history", Some(Act::History), Choice::History),
            entry("Settings", None, Choice::Settings),
            entry("Save and leave", Some(Act::Quit), Choice::Leave),
        ];
        self.focus = Focus::Choosing(Menu::new(
            format!(
                "Paused, seed {}",
                self.run
                    .as_ref()
                    .map_or(self.game().state.seed, |run| run.seed)
            ),
            entries,
        ));
    }

    pub(super) fn open_practice_menu(&mut self) {
        let about =
            "The debugger shows every guard, so a run that it is opened on counts as practice.";
        let entries = vec![
            Entry::new("Keep playing", about, Choice::Resume),
            Entry::new(
                "Open it, and mark this run as practice",
                about,
                Choice::Debug,
            ),
        ];
        self.focus = Focus::Choosing(Menu::new("Open the debugger?", entries));
    }

    pub(super) fn follow_menu(&mut self, outcome: Outcome<Choice>, cx: &mut Context) -> Next {
        match outcome {
            Outcome::Chosen(Choice::Address(_)) => self.address_next(1),
            Outcome::Chosen(choice) => return self.choose(choice, cx),
            Outcome::Nudged(_, by) => self.address_next(by),
            Outcome::Cancelled if matches!(self.focus, Focus::Ended(_)) => return Next::Pop,
            Outcome::Cancelled => self.focus = Focus::Steering,
            Outcome::Open => {}
        }
        Next::Stay
    }

    pub(super) fn choose(&mut self, choice: Choice, cx: &mut Context) -> Next {
        if matches!(self.focus, Focus::Choosing(_)) {
            self.focus = Focus::Steering;
        }
        match choice {
            Choice::Do(action) => self.attempt(action, cx),
            Choice::Aim(purpose) => self.start_aiming(purpose),
            Choice::Order(units, order) => self.give_order(&units, order),
            Choice::Resume | Choice::Address(_) => {}
            Choice::History => {
                return Next::push(Pager::new("Messages", self.journal.history()).at_end());
            }
            Choice::Settings => return Next::Push(menus::settings(cx)),
            Choice::Leave => return Next::Pop,
            Choice::Debug => {
                self.run.iter_mut().for_each(|run| run.practice = true);
                cx.store.save(&self.slot, self.saved());
                let mut viewing = Viewing::of(self.timeline.clone());
                viewing.subject = self
                    .fog()
                    .strangers()
                    .min_by_key(|it| it.at.distance_squared(self.me().at))
                    .map(|it| it.id);
                return Next::push(Debugger::new(viewing));
            }
            Choice::WhyFound => return Next::push(Debugger::at_detection(self.timeline.clone())),
            Choice::Replay => {
                return Next::push(Spectator::new(Viewing::replay(self.timeline.clone())));
            }
            Choice::GoOn => return self.go_on(cx),
        }
        Next::Stay
    }
}
