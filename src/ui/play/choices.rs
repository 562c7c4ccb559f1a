//! The menus that open over a mission: gadgets, things to use, orders, and the pause menu.

use super::aiming::{Cursor, Purpose};
use super::mission::Mission;
use super::orders::{self, Address};
use super::session::Session;
use super::{Focus, Route, reach};
use crate::protocol::{Action, Mode, Order, UnitId};
use crate::rules::capitalised;
use crate::ui::context::Context;
use crate::ui::cycle::cycled;
use crate::ui::debug::Debugger;
use crate::ui::keys::{Act, Key};
use crate::ui::screen::Destination;
use crate::ui::screen::{Mouse, Next};
use crate::ui::theme::Ink;
use crate::ui::viewing::Viewing;
use crate::ui::widgets::{Entry, Menu, Outcome, Pager};
use crate::ui::words;

/// Where the key for an entry of the pause menu is shown.
const KEY_COLUMN: u16 = 24;

/// What an entry of a menu does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Do(Action),
    Aim(Purpose),
    Order(Vec<UnitId>, Order),
    /// `Address` and `When` are the orders menu's entries that choose who gets the order and when they carry it out.
    Address(Address),
    When(Address),
    WhatToUse(Address),
    WhatToHandOver,
    Resume,
    History,
    /// Aborts the mission, with the given unit leading the retreat. `None` cancels the abort.
    Abort(Option<UnitId>),
    Settings,
    Debug,
    Leave,
}

impl Choice {
    pub fn carry_out(self, session: &mut Session, cx: &mut Context) -> Route {
        match self {
            Self::Do(action) => session.attempt(action, cx),
            Self::Order(units, order) => {
                units
                    .iter()
                    .for_each(|&unit| session.mission.plan.forget(unit));
                session.mission.give_order(&units, order);
            }
            Self::Abort(unit) => session.mission.abort(unit),
            Self::Resume | Self::Address(_) | Self::When(_) => {}
            Self::WhatToUse(address) => {
                return Route::To(Focus::Choosing(orders::things_to_use(
                    address,
                    &session.mission,
                )));
            }
            Self::WhatToHandOver => {
                let gifts = Popup::entries_for(&session.mission, &reach::gifts(&session.mission));
                return Route::To(Focus::Choosing(Popup::new("Hand over what?", gifts)));
            }
            Self::Aim(purpose) => return Route::To(Cursor::open(purpose, session)),
            Self::History => {
                let history = Pager::new("Messages", session.mission.journal.log.history());
                return Route::Away(Next::push(history.at_end()));
            }
            Self::Settings => return Route::Away(Next::open(Destination::Settings)),
            Self::Debug => return Route::Away(open_debugger(session, cx)),
            Self::Leave => return Route::Away(Next::Pop),
        }
        Route::To(Focus::Steering)
    }
}

/// Opens the debugger on the nearest visible guard. If this mission is part of a run, marks the run as practice.
fn open_debugger(session: &mut Session, cx: &mut Context) -> Next {
    if let Some(run) = &mut session.run {
        run.practice = true;
    }
    session.save(cx);
    let mission = &session.mission;
    let here = mission.me().at;
    let nearest = mission
        .fog()
        .strangers()
        .min_by_key(|it| it.at.distance_squared(here));
    let mut viewing = Viewing::of(mission.timeline.clone());
    viewing.subject = nearest.map(|it| it.id);
    Next::push(Debugger::new(viewing))
}

/// A menu that is open over the map.
pub(super) struct Popup {
    pub menu: Menu<Choice>,
}

impl Popup {
    pub fn new(title: &str, entries: Vec<Entry<Choice>>) -> Self {
        Self {
            menu: Menu::new(title, entries),
        }
    }

    pub fn gadgets(mission: &Mission) -> Self {
        let me = mission.me();
        let entries = reach::abilities_of(mission, &me)
            .into_iter()
            .map(|ability| reach::gadget_entry(mission, ability));
        let name = words::name(mission.game().world(), me.id);
        let hand_over = Entry::new(
            "Hand over",
            "Give a gadget or the keycard to a neighbour.",
            Choice::WhatToHandOver,
        );
        let hand_over = hand_over.only_if(!reach::gifts(mission).is_empty());
        Self::new(
            &format!("{name}'s gadgets"),
            entries.chain([hand_over]).collect(),
        )
    }

    /// Offers the available actions on nearby bodies and fittings. If there is only one and it is not an ability, which
    /// could use up an item, performs it immediately.
    pub fn uses(session: &mut Session, cx: &mut Context) -> Focus {
        let possible = reach::within_reach(&session.mission);
        match possible[..] {
            [] => session.object("There is nothing within reach to work, lift, drag or treat."),
            [only] if !matches!(only, Action::Use(..)) => session.attempt(only, cx),
            _ => {
                let name = words::name(session.mission.game().world(), session.mission.steered);
                return Focus::Choosing(Self::new(
                    name,
                    Self::entries_for(&session.mission, &possible),
                ));
            }
        }
        Focus::Steering
    }

    fn entries_for(mission: &Mission, actions: &[Action]) -> Vec<Entry<Choice>> {
        let me = mission.me();
        let mut entries = Vec::new();
        for &action in actions {
            let label = capitalised(&words::action(mission.fog().names(), &me, action));
            entries.push(Entry::new(label, "", Choice::Do(action)));
        }
        entries
    }

    pub fn orders(session: &mut Session) -> Focus {
        if orders::followers(&session.mission).is_empty() {
            session.object("There is nobody to give orders to.");
            return Focus::Steering;
        }
        Focus::Choosing(orders::menu(Address::default(), &session.mission))
    }

    pub fn pause(session: &Session, cx: &Context) -> Self {
        let keyed = |label: &str, act: Act, choice: Choice| {
            Entry::new(label, "", choice).with(KEY_COLUMN, Ink::Dim.of(cx.key(act)))
        };
        let leave = match session.lesson_state {
            Some(_) => "Leave",
            None => "Save and leave",
        };
        let mut entries = vec![
            keyed("Back to the mission", Act::Cancel, Choice::Resume),
            keyed("Message history", Act::History, Choice::History),
            Entry::new("Settings", "", Choice::Settings),
            keyed(leave, Act::Quit, Choice::Leave),
        ];
        let world = session.mission.game().world();
        if world.mission.aborted_by.is_some() {
            entries.push(Entry::new(
                "Go on with the mission",
                "",
                Choice::Abort(None),
            ));
        } else if world.mode == Mode::Mission && session.lesson_state.is_none() {
            let about = "Leave by an exit with your lives and your loot. The mission is not paid, and the heat rises.";
            entries.push(Entry::new(
                "Call the mission off",
                about,
                Choice::Abort(Some(session.mission.steered)),
            ));
        }
        let seed = match &session.run {
            Some(run) => run.seed,
            None => session.mission.game().state.seed,
        };
        Self::new(&format!("Paused, seed {seed}"), entries)
    }

    pub fn practice() -> Self {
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
        Self::new("Open the debugger?", entries)
    }

    pub fn key(&mut self, key: &Key, session: &mut Session, cx: &mut Context) -> Option<Route> {
        let outcome = self.menu.key(key)?;
        Some(self.follow(outcome, session, cx))
    }

    pub fn act(&mut self, act: Act, session: &mut Session, cx: &mut Context) -> Route {
        if act == Act::Quit && self.menu.values().any(|it| *it == Choice::Leave) {
            return Route::Away(Next::Pop);
        }
        let outcome = self.menu.act(act);
        self.follow(outcome, session, cx)
    }

    pub fn mouse(&mut self, mouse: Mouse, session: &mut Session, cx: &mut Context) -> Route {
        let outcome = self.menu.mouse(mouse);
        self.follow(outcome, session, cx)
    }

    fn follow(
        &mut self,
        outcome: Outcome<Choice>,
        session: &mut Session,
        cx: &mut Context,
    ) -> Route {
        match outcome {
            Outcome::Chosen(Choice::When(address)) | Outcome::Nudged(Choice::When(address), _) => {
                self.readdress(
                    Address {
                        on_the_mark: !address.on_the_mark,
                        ..address
                    },
                    &session.mission,
                );
            }
            Outcome::Chosen(Choice::Address(_)) => self.address_next(1, &session.mission),
            Outcome::Chosen(choice) => return choice.carry_out(session, cx),
            Outcome::Nudged(_, by) => self.address_next(by, &session.mission),
            Outcome::Cancelled => return Route::To(Focus::Steering),
            Outcome::Open => {}
        }
        Route::Stay
    }

    /// In the orders menu, cycles through the possible recipients.
    fn address_next(&mut self, by: i32, mission: &Mission) {
        let Some(&Choice::Address(now)) = self.menu.values().last() else {
            return;
        };
        let mut addressees = vec![None];
        addressees.extend(orders::followers(mission).into_iter().map(Some));
        let only = cycled(&addressees, Some(&now.only), by).flatten();
        self.readdress(Address { only, ..now }, mission);
    }

    fn readdress(&mut self, address: Address, mission: &Mission) {
        let selected = self.menu.selected;
        *self = orders::menu(address, mission);
        self.menu.selected = selected;
    }
}
