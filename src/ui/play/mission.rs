//! The game in play, as the squad knows it.

use super::forecast::Forecast;
use super::journal::{FAMILIAR_TICKS, Journal};
use super::plan::Plan;
use crate::game::input::Input;
use crate::game::{Game, Timeline};
use crate::grid::Pos;
use crate::protocol::Mode;
use crate::protocol::{Action, Alert, Body, Event, Find, Order, Refusal, Side, UnitId};
use crate::rules::Ability;
use crate::ui::board::FogOfWar;
use crate::ui::exercise::Attempt;

/// A fight is considered to continue for this many ticks after a hostile guard was last seen.
const LULL_TICKS: u32 = 8;

/// A game, the squad's knowledge of it, and the operative being steered. It does no input handling or file access.
pub(super) struct Mission {
    pub timeline: Timeline,
    pub journal: Journal,
    pub forecast: Forecast,
    pub plan: Plan,
    pub steered: UnitId,
    /// The unit that the player last chose to fire at.
    pub last_target: Option<UnitId>,
    /// Whether the AI is controlling the squad.
    pub autopilot: bool,
    /// The progress of the lesson or challenge, if this is one.
    pub attempt: Option<Attempt>,
}

impl Mission {
    pub fn new(timeline: Timeline) -> Self {
        let steered = timeline.game().side(Side::Blue).knowledge.steered;
        let mut mission = Self {
            journal: Journal::of(&timeline),
            forecast: Forecast::new(timeline.game(), &[]),
            timeline,
            plan: Plan::default(),
            last_target: None,
            steered: steered.unwrap_or(UnitId(0)),
            autopilot: false,
            attempt: None,
        };
        mission.plan.begin_tick(mission.is_in_a_fight());
        mission.steer(mission.steered);
        mission
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn is_over(&self) -> bool {
        let is_judged = self.attempt.as_ref().is_some_and(|it| it.verdict.is_some());
        self.game().winner().is_some() || is_judged
    }

    pub fn fog(&self) -> FogOfWar<'_> {
        FogOfWar::of(self.game(), Some(Side::Blue))
    }

    /// What happened on the tick just played.
    pub fn latest_events(&self) -> &[Event] {
        self.timeline.events(self.game().tick())
    }

    /// The operative who is being steered.
    pub fn me(&self) -> Body {
        *self.game().world().body(self.steered)
    }

    pub fn has_a_rifle(&self) -> bool {
        self.game().rules().kind(self.me().kind).has_rifle()
    }

    /// Returns an ability's range when the steered operative uses it.
    pub fn reach(&self, ability: &Ability) -> i32 {
        let me = self.me();
        self.game()
            .world()
            .profile(self.game().rules(), &me)
            .reach(ability)
    }

    /// Returns the steered operative's first skill. Returns `None` if she has a rifle and is in a fight, because the
    /// skill key then suppresses.
    pub fn skill(&self) -> Option<&Ability> {
        let rules = self.game().rules();
        let first = rules.kind(self.me().kind).abilities.first()?;
        (!self.has_a_rifle() || !self.is_in_a_fight()).then(|| rules.ability(*first))
    }

    /// Whether an ordinary guard would mistake the steered operative for staff if she stood at `at`.
    pub fn is_taken_for_staff(&self, at: Pos) -> bool {
        let (world, me) = (self.game().world(), self.me());
        world
            .profile(self.game().rules(), &me)
            .moved_to(at)
            .is_taken_for_staff(&world.site)
    }

    /// Checks whether the steered operative can perform an action.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        self.game()
            .check_with_pending(self.plan.chosen(), self.steered, action)
    }

    /// Whether the squad is in a fight: a hostile guard or an announced attack is in view, or the crew has been spotted
    /// and recently saw a hostile guard.
    pub fn is_in_a_fight(&self) -> bool {
        let game = self.game();
        let is_a_foe = |(body, seen_at): &(Body, u32)| {
            body.alert == Alert::Hostile
                && body.standing()
                && game.rules().kind(body.kind).can_fight()
                && game.tick() < seen_at + LULL_TICKS
        };
        let is_spotted = self
            .squad()
            .any(|it| it.standing() && it.alert == Alert::Hostile);
        let is_threatened = self.fog().strangers().any(|it| it.aim.is_some());
        let is_under_way = self
            .fog()
            .strangers()
            .any(|it| it.alert == Alert::Hostile && game.rules().kind(it.kind).can_fight());
        let goes_on = is_spotted || self.plan.is_on;
        is_threatened || is_under_way || goes_on && self.journal.last_seen.values().any(is_a_foe)
    }

    /// Whether the steered operative was interrupted on her way to do something.
    pub fn has_an_unfinished_task(&self) -> bool {
        !self.plan.is_on
            && self.order_of(self.steered).task().is_some()
            && !self.me().doing(crate::protocol::Chore::Hold)
    }

    /// Whether the screen says what the coming tick will do.
    pub fn shows_forecast(&self) -> bool {
        (self.plan.is_on || self.is_in_a_fight()) && !self.is_over()
    }

    /// Returns the units that the player can steer, including those who are down.
    pub fn squad(&self) -> impl Iterator<Item = &Body> {
        let rules = self.game().rules();
        self.game()
            .units()
            .filter(|body| body.side == Side::Blue && rules.kind(body.kind).can_fight())
    }

    /// Returns the squad members other than the steered operative.
    pub fn others(&self) -> impl Iterator<Item = &Body> {
        self.squad().filter(|body| body.id != self.steered)
    }

    pub fn is_a_live_beam(&self, at: Pos) -> bool {
        let world = self.game().world();
        world.site.has_a_beam_at(at) && world.beams_turned_off_by(world.tick + 1).is_none()
    }

    pub fn stranger_at(&self, at: Pos) -> Option<Body> {
        self.fog().strangers().find(|body| body.at == at).copied()
    }

    pub fn order_of(&self, unit: UnitId) -> Order {
        self.game()
            .mind(unit)
            .map_or(Order::Follow, |mind| mind.me.order)
    }

    pub fn give_order(&mut self, units: &[UnitId], order: Order) {
        for &unit in units {
            self.timeline.give(Input::Order { unit, order });
        }
        if let Some(attempt) = &mut self.attempt {
            attempt.note(self.timeline.game(), &[]);
        }
        self.look_ahead();
    }

    /// Aborts the mission, with `unit` leading the retreat. `None` cancels the abort.
    pub fn abort(&mut self, unit: Option<UnitId>) {
        self.timeline.give(Input::Abort(unit));
        self.look_ahead();
    }

    /// Gives the player control of `wanted`, or of the first standing squad member if `wanted` is down.
    pub fn steer(&mut self, wanted: UnitId) {
        let standing: Vec<UnitId> = self.standing();
        if standing.contains(&wanted) {
            self.steered = wanted;
        } else if let Some(&first) = standing.first() {
            self.steered = first;
        }
        let steered = if self.autopilot {
            None
        } else {
            Some(self.steered)
        };
        if self.game().side(Side::Blue).knowledge.steered != steered {
            self.timeline.give(Input::Steer(steered));
        }
        // The steered operative always leads a retreat, so that a follower cannot end the mission by walking over an
        // exit.
        if self
            .game()
            .world()
            .mission
            .aborted_by
            .is_some_and(|leader| leader != self.steered)
        {
            self.timeline.give(Input::Abort(Some(self.steered)));
        }
        self.look_ahead();
    }

    /// Returns the squad members who are standing.
    pub fn standing(&self) -> Vec<UnitId> {
        self.squad()
            .filter(|body| body.standing())
            .map(|body| body.id)
            .collect()
    }

    /// Updates the steered unit after a tick. It stays the same while it is standing, except on autopilot, when it is
    /// the AI's leader.
    pub fn steer_on(&mut self) {
        let game = self.game();
        match game.side(Side::Blue).leader(&game.content.book) {
            Some(leader) if self.autopilot => self.steer(leader.id),
            _ => {
                let leader = self.plan.leader.take().unwrap_or(self.steered);
                self.steer(leader);
            }
        }
    }

    /// Moves on to the next operative who has no action chosen, so that the next key chooses for her.
    pub fn pass_the_turn(&mut self) {
        self.plan.leader.get_or_insert(self.steered);
        let standing = self.standing();
        let after = standing
            .iter()
            .cycle()
            .skip_while(|&&id| id != self.steered)
            .skip(1);
        let mut undecided = after
            .take(standing.len())
            .filter(|&&id| self.plan.choice_of(id).is_none());
        if standing.contains(&self.steered)
            && let Some(&next) = undecided.next()
        {
            self.steered = next;
        }
    }

    /// Gives the steered operative an order that lasts, in place of an action for this tick.
    pub fn order_and_pass(&mut self, order: Order) {
        let unit = self.steered;
        self.take_back(unit);
        self.plan.replaced_orders.push((unit, self.order_of(unit)));
        self.give_order(&[unit], order);
        self.pass_the_turn();
    }

    pub fn order_everyone(&mut self, order: Order) {
        for unit in self.standing() {
            self.take_back(unit);
            self.plan.replaced_orders.push((unit, self.order_of(unit)));
            self.give_order(&[unit], order);
        }
    }

    /// Undoes whatever has been chosen for an operative on this tick.
    pub fn take_back(&mut self, unit: UnitId) {
        self.plan.forget(unit);
        let replaced = self
            .plan
            .replaced_orders
            .extract_if(.., |(it, _)| *it == unit)
            .next();
        if let Some((_, order)) = replaced {
            self.give_order(&[unit], order);
        }
    }

    /// An operative who is told to shoot keeps firing at the same guard on later ticks, unless she is getting away.
    pub fn make_shots_last(&mut self) {
        for (unit, action) in self.plan.chosen().to_vec() {
            let is_on_her_way = matches!(self.order_of(unit), Order::Leave | Order::Withdraw);
            match action {
                Action::Shoot(target)
                    if self.game().world().mode == Mode::Mission && !is_on_her_way =>
                {
                    self.timeline.give(Input::Order {
                        unit,
                        order: Order::FireAt(target),
                    });
                }
                _ => {}
            }
        }
    }

    pub fn look_ahead(&mut self) {
        self.forecast = Forecast::new(self.game(), self.plan.chosen());
        if self.plan.is_on && self.game().world().mode == Mode::Mission {
            let has_no_order = |&id: &UnitId| match self.order_of(id) {
                Order::Follow | Order::Hold | Order::Withdraw => true,
                Order::FireAt(target) => self.forecast.command(id).action != Action::Shoot(target),
                _ => false,
            };
            let mut idle = self.standing();
            idle.retain(|id| has_no_order(id) && self.plan.choice_of(*id).is_none());
            let leader = self.plan.leader.unwrap_or(self.steered);
            if idle.contains(&leader) {
                self.forecast.keep_still(leader);
            }
            self.forecast.evade(&idle);
        }
    }

    /// Plays a tick. Returns true if it revealed new danger.
    pub fn advance(&mut self, actions: &[(UnitId, Action)]) -> bool {
        for &(unit, action) in actions {
            self.timeline.give(Input::Drive {
                unit,
                command: action.into(),
            });
        }
        self.timeline.advance();
        let game = self.timeline.game();
        let fog = FogOfWar::of(game, Some(Side::Blue));
        let is_alarming = self.journal.note(&fog, self.timeline.events(game.tick()));
        if let Some(attempt) = &mut self.attempt {
            attempt.note(game, self.timeline.events(game.tick()));
        }
        self.release_switches();
        self.plan
            .begin_tick(self.is_in_a_fight() && !self.autopilot && !self.is_over());
        is_alarming
    }

    /// Those who hold switches follow again once the switches have done their work. A held lock opens from inside.
    fn release_switches(&mut self) {
        let is_the_moment = |event: &Event| {
            matches!(
                event,
                Event::Bearer { unit: Some(_) }
                    | Event::Lock {
                        means: Some(crate::protocol::Means::Keys),
                        ..
                    }
            )
        };
        if !self.latest_events().iter().any(is_the_moment) {
            return;
        }
        for unit in self.standing() {
            if let Order::Do(crate::protocol::Task::Work(at)) = self.order_of(unit)
                && let Some(crate::protocol::Fitting::Switch { .. }) =
                    self.game().world().site.fitting_at(at)
            {
                self.timeline.give(Input::Order {
                    unit,
                    order: Order::Follow,
                });
            }
        }
    }

    /// Returns the mission's next destination: an objective, the target or an exit.
    pub fn goal(&self) -> Option<Pos> {
        let goals = &self.game().side(Side::Blue).knowledge.goals;
        if goals.is_time_to_leave() {
            let knowledge = &self.game().side(Side::Blue).knowledge;
            return crate::ai::knowledge::SideView::new(knowledge, &self.game().content.book)
                .best_exit(self.bearer().at);
        }
        goals
            .quarry
            .and_then(|quarry| self.whereabouts(quarry))
            .or_else(|| self.nearest(&goals.sites, self.me().at))
    }

    /// Returns the unit carrying the objective, or the steered operative if there is none.
    pub fn bearer(&self) -> &Body {
        let world = self.game().world();
        world.body(world.mission.bearer.unwrap_or(self.steered))
    }

    pub fn is_time_to_leave(&self) -> bool {
        self.game()
            .side(Side::Blue)
            .knowledge
            .goals
            .is_time_to_leave()
    }

    fn nearest(&self, places: &[Pos], from: Pos) -> Option<Pos> {
        let chart = self.game().chart(Side::Blue);
        places
            .iter()
            .copied()
            .min_by_key(|&at| chart.estimate(from, at))
    }

    /// Returns a unit's position if it is visible, or else its last known position. That position is discarded once the
    /// sighting is old and the tile is in view.
    fn whereabouts(&self, unit: UnitId) -> Option<Pos> {
        let world = self.game().world();
        if self.fog().shows(world.body(unit)) {
            return Some(world.body(unit).at);
        }
        let (body, tick) = self.journal.last_seen.get(&unit)?;
        (tick + FAMILIAR_TICKS > world.tick || !self.fog().sees(body.at)).then_some(body.at)
    }

    /// Returns the pickups that the player knows about. The objective and loot are known from the floor plan, but
    /// supplies have to be seen first.
    pub fn known_finds(&self) -> impl Iterator<Item = (Pos, Find)> {
        let finds = self.game().world().finds.iter().copied();
        finds.filter(|&find| find.1 != Find::Supplies).chain(
            self.journal
                .finds
                .iter()
                .copied()
                .filter(|find| find.1 == Find::Supplies),
        )
    }

    /// Returns the positions where the visible guards believe the squad to be.
    pub fn suspected(&self) -> Vec<Pos> {
        let mut places = Vec::new();
        for guard in self.fog().strangers() {
            // In a fight the guards know roughly where the squad is, so the marks would only add clutter.
            if !guard.alert.is_at_ease()
                && !self.is_in_a_fight()
                && let Some(mind) = self.game().mind(guard.id)
            {
                let contact = mind.me.memory.contacts.first().map(|it| it.seen.at);
                if let Some(at) = contact.or(mind.me.awareness.focus) {
                    places.push(at);
                }
            }
        }
        places
    }
}
