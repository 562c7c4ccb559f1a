//! The menus that open over a mission: gadgets, things to use, orders, and the pause menu.

use super::aiming::{Cursor, Purpose};
use super::mission::Mission;
use super::session::Session;
use super::{Focus, Route};
use crate::protocol::{Action, Order, Side, Target, UnitId};
use crate::rules::capitalised;
use crate::rules::{Ability, Delivery, Targeting};
use crate::ui::app::{Context, Mouse, Next};
use crate::ui::debug::Debugger;
use crate::ui::keys::{Act, Key};
use crate::ui::menus;
use crate::ui::theme::Ink;
use crate::ui::watch::Viewing;
use crate::ui::widgets::{Entry, Menu, Outcome, Pager, cycled};
use crate::ui::words;

/// Where a gadget's count, and the key for an entry of the pause menu, are shown.
const COUNT_COLUMN: u16 = 16;
const KEY_COLUMN: u16 = 24;

/// What an entry of a menu does.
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
}

impl Choice {
    pub fn carry_out(self, session: &mut Session, cx: &mut Context) -> Route {
        match self {
            Self::Do(action) => session.attempt(action, cx),
            Self::Order(units, order) => session.mission.give_order(&units, order),
            Self::Resume | Self::Address(_) => {}
            Self::Aim(purpose) => return Route::To(Cursor::open(purpose, session)),
            Self::History => {
                let history = Pager::new("Messages", session.mission.journal.log.history());
                return Route::Away(Next::push(history.at_end()));
            }
            Self::Settings => return Route::Away(Next::Push(menus::settings(cx))),
            Self::Debug => return Route::Away(open_debugger(session, cx)),
            Self::Leave => return Route::Away(Next::Pop),
        }
        Route::To(Focus::Steering)
    }
}

/// It opens on the nearest guard in view, and makes practice of a run.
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
    fn new(title: &str, entries: Vec<Entry<Choice>>) -> Self {
        Self {
            menu: Menu::new(title, entries),
        }
    }

    pub fn gadgets(mission: &Mission) -> Self {
        let me = mission.me();
        let entries = known_abilities(mission).map(|ability| gadget_entry(mission, ability));
        let name = words::name(mission.game().world(), me.id);
        Self::new(&format!("{name}'s gadgets"), entries.collect())
    }

    /// All that is within reach. If there is just one thing and it uses nothing up, it is done at
    /// once.
    pub fn uses(session: &mut Session, cx: &mut Context) -> Focus {
        let possible = within_reach(&session.mission);
        match possible[..] {
            [] => session.object("There is no door, lamp, body or wound within reach."),
            [only] if !matches!(only, Action::Use(..)) => session.attempt(only, cx),
            _ => return Focus::Choosing(Self::actions(&session.mission, &possible)),
        }
        Focus::Steering
    }

    fn actions(mission: &Mission, actions: &[Action]) -> Self {
        let me = mission.me();
        let mut entries = Vec::new();
        for &action in actions {
            let label = capitalised(&words::action(mission.fog().names(), &me, action));
            entries.push(Entry::new(label, "", Choice::Do(action)));
        }
        Self::new(words::name(mission.game().world(), me.id), entries)
    }

    pub fn orders(session: &mut Session) -> Focus {
        if followers(&session.mission).is_empty() {
            session.object("There is nobody to give orders to.");
            return Focus::Steering;
        }
        Focus::Choosing(Self::orders_for(None, &session.mission))
    }

    /// `None` is everyone.
    fn orders_for(only: Option<UnitId>, mission: &Mission) -> Self {
        let units = match only {
            Some(unit) => vec![unit],
            None => followers(mission),
        };
        let who = only.map_or("everyone", |unit| words::name(mission.game().world(), unit));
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
        Self::new(&format!("Orders for {who}"), entries)
    }

    pub fn pause(session: &Session, cx: &Context) -> Self {
        let keyed = |label: &str, act: Act, choice: Choice| {
            Entry::new(label, "", choice).with(KEY_COLUMN, Ink::Dim.of(cx.key(act)))
        };
        let entries = vec![
            keyed("Back to the mission", Act::Cancel, Choice::Resume),
            keyed("Message history", Act::History, Choice::History),
            Entry::new("Settings", "", Choice::Settings),
            keyed("Save and leave", Act::Quit, Choice::Leave),
        ];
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
            Outcome::Chosen(Choice::Address(_)) => self.address_next(1, &session.mission),
            Outcome::Chosen(choice) => return choice.carry_out(session, cx),
            Outcome::Nudged(_, by) => self.address_next(by, &session.mission),
            Outcome::Cancelled => return Route::To(Focus::Steering),
            Outcome::Open => {}
        }
        Route::Stay
    }

    /// In the orders menu, changes who is addressed.
    fn address_next(&mut self, by: i32, mission: &Mission) {
        let Some(&Choice::Address(now)) = self.menu.values().last() else {
            return;
        };
        let mut addressees = vec![None];
        addressees.extend(followers(mission).into_iter().map(Some));
        let selected = self.menu.selected;
        *self = Self::orders_for(cycled(&addressees, Some(&now), by).flatten(), mission);
        self.menu.selected = selected;
    }
}

/// The steered operative's gadgets and abilities, in the order that the rules give them.
fn known_abilities(mission: &Mission) -> impl Iterator<Item = &Ability> {
    let rules = mission.game().rules();
    rules
        .abilities
        .iter()
        .filter(|ability| mission.me().knows(ability, rules))
}

fn is_first_aid(ability: &Ability) -> bool {
    ability.target == Targeting::Ally && ability.delivery == Delivery::Touch
}

fn gadget_entry(mission: &Mission, ability: &Ability) -> Entry<Choice> {
    let choice = if is_first_aid(ability) {
        Choice::Do(first_aid(mission, ability))
    } else {
        Choice::Aim(Purpose::Use(ability.name))
    };
    let pouch = mission.me().pouch;
    let count = match ability.price().iter().next() {
        Some((name, _)) if name == ability.name => format!("×{}", pouch.get(name)),
        Some((resource, amount)) => format!("{amount} {resource}"),
        None => String::new(),
    };
    Entry::new(capitalised(&ability.title), &ability.about, choice)
        .with(COUNT_COLUMN, Ink::Dim.of(count))
}

/// It goes to the worst hurt within reach.
fn first_aid(mission: &Mission, ability: &Ability) -> Action {
    let treat = |patient| Action::Use(ability.name, Target::Unit(patient));
    let treatable = mission
        .game()
        .units()
        .filter(|body| mission.check(treat(body.id)).is_ok());
    let worst = treatable.min_by_key(|body| body.health);
    treat(worst.map_or(mission.steered, |body| body.id))
}

/// What the steered operative could do to the bodies and fittings beside him.
fn within_reach(mission: &Mission) -> Vec<Action> {
    let me = mission.me();
    let bodies = mission.game().world().bodies();
    let near: Vec<UnitId> = bodies
        .filter(|body| body.at.steps_to(me.at) <= 1)
        .map(|body| body.id)
        .collect();
    let mut actions = Vec::new();
    if me.dragging.is_some() {
        actions.push(Action::Drag(None));
    } else {
        actions.extend(near.iter().map(|&unit| Action::Drag(Some(unit))));
    }
    for aid in known_abilities(mission).filter(|ability| is_first_aid(ability)) {
        actions.extend(
            near.iter()
                .map(|&unit| Action::Use(aid.name, Target::Unit(unit))),
        );
    }
    actions.extend(me.at.neighbours().map(Action::Operate));
    actions.retain(|&action| mission.check(action).is_ok());
    actions
}

/// Those who can be given orders.
fn followers(mission: &Mission) -> Vec<UnitId> {
    let game = mission.game();
    game.world()
        .standing(Side::Blue)
        .map(|body| body.id)
        .filter(|&id| id != mission.steered && game.mind(id).is_some())
        .collect()
}
