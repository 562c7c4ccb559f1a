//! One unit's AI, which takes senses and returns a command.

use crate::ai::goal::Goal;
use crate::ai::knowledge::memory::Memory;
use crate::ai::knowledge::{Contact, Intent, Notebook, SideView, TeamIntents};
use crate::ai::trace::Trace;
use crate::ai::unit::base::BaseLayer;
use crate::ai::unit::behaviour::{BehaviourLayer, Feedback};
use crate::ai::unit::facts::FactReader;
use crate::ai::unit::me::{Assignment, Clocks, SelfKnowledge};
use crate::ai::unit::perception::Perception;
use crate::ai::unit::reasoning::UnitContext;
use crate::ai::unit::role::{RoleLayer, RoleState, TreeRunner};
use crate::ai::unit::stimulus::Stimulus;
use crate::ai::unit::urges::FuzzyUrges;
use crate::grid::{Grid, Pos};
use crate::protocol::{Alert, Command, Event, Order, Recruit, Task, UnitId, UnitSenses};
use crate::rules::{Random, Rules};
use crate::toolkit::awareness::Awareness;
use crate::toolkit::tracker::Tracker;
use serde::{Deserialize, Serialize};

/// What one unit knows, and its three layers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub me: SelfKnowledge,
    pub random: Random,
    #[serde(default)]
    pub role: RoleLayer,
    #[serde(default)]
    pub behaviour: BehaviourLayer,
    #[serde(default)]
    pub base: BaseLayer,
    /// A private copy of the map, kept while the unit's radio is jammed and it can neither read nor update the side's
    /// map.
    pub own_chart: Option<Grid>,
}

impl Mind {
    pub fn new(recruit: &Recruit, seed: u64, rules: &Rules) -> Self {
        let mut random = Random::stream(seed, "mind", recruit.body.id.0.into());
        let personality = rules.personalities.get(&recruit.personality);
        let me = SelfKnowledge {
            body: recruit.body,
            voice: recruit.personality.clone(),
            personality: personality.copied().unwrap_or_default(),
            post: recruit.post.clone(),
            order: Order::default(),
            tie_breaker: random.next() as u32 >> 8,
            awareness: Awareness::default(),
            radio: Default::default(),
            memory: Memory::default(),
            notebook: Notebook::default(),
            roles: Vec::new(),
            assignment: Assignment::default(),
            tracker: Tracker::default(),
            urges: FuzzyUrges::default(),
            clocks: Clocks::default(),
            empty_posts: Vec::new(),
        };
        Self {
            me,
            random,
            role: RoleLayer::default(),
            behaviour: BehaviourLayer::default(),
            base: BaseLayer::default(),
            own_chart: None,
        }
    }

    pub fn facts<'a>(&'a self, side: &'a SideView<'a>, team: &'a TeamIntents) -> FactReader<'a> {
        FactReader::new(UnitContext::new(&self.me, side, team), &self.behaviour)
    }

    /// Processes a tick's senses. `reports` gives the nearest blackboard contacts, and is used only if the unit is in
    /// contact with its side.
    pub fn perceive<'r>(
        &mut self,
        senses: &UnitSenses,
        reports: impl FnOnce(Pos) -> Vec<&'r Contact>,
        side: &SideView,
        events: &mut Vec<Event>,
    ) {
        let before = std::mem::replace(&mut self.me.body, senses.body);
        self.keep_own_chart(senses, side.chart);
        if !senses.body.standing() {
            return self.fall();
        }
        let side = &*side.as_known_with(self.own_chart.as_ref());
        let mut perception = Perception::new(&mut self.me, side, events);
        perception.notice(senses, before.condition);
        perception.read_reports(reports);
        perception.review(senses);
        self.behaviour.interrupt(perception.finish());

        if before.at != senses.body.at {
            self.me.clocks.moved_at = side.now;
        }
        self.behaviour.navigator.take_feedback(Feedback {
            before: &before,
            after: &senses.body,
            stepped_toward: self.base.finish_step(),
            going: self.base.destination().is_some(),
            now: side.now,
        });
        self.role.end_cooldowns(side.now);
        self.end_a_finished_order(side.now);
    }

    /// Ends an order when its action has left no work in progress, or when the operative has reached the ordered tile.
    fn end_a_finished_order(&mut self, now: u32) {
        let me = &mut self.me;
        let is_done = match me.order {
            Order::Do(Task::Go(to)) => me.body.at == to,
            Order::Do(Task::Pin(_) | Task::Second(_) | Task::Takedown(_)) => false,
            Order::Do(Task::Stash(..)) if me.body.dragging.is_some() => false,
            Order::Do(_) => {
                me.clocks.worked_at.is_some_and(|tick| tick + 1 == now)
                    && me.body.chore.is_none()
                    && me.body.aim.is_none()
            }
            _ => false,
        };
        if is_done {
            me.order = match me.order {
                Order::Do(Task::Go(_)) => Order::Hold,
                _ => Order::Follow,
            };
        }
    }

    fn keep_own_chart(&mut self, senses: &UnitSenses, shared: &Grid) {
        if !senses.jammed {
            self.own_chart = None;
            return;
        }
        let chart = self.own_chart.get_or_insert_with(|| shared.clone());
        for &(at, cell) in &senses.terrain {
            chart.set(at, cell);
        }
    }

    /// Processes a stimulus that comes from the unit's side rather than from its senses.
    pub fn receive_order(&mut self, stimulus: Stimulus, side: &SideView, events: &mut Vec<Event>) {
        let mut perception = Perception::new(&mut self.me, side, events);
        perception.raise_alert(stimulus);
        self.behaviour.interrupt(perception.finish());
        self.me.radio.news = None;
        self.me.radio.linked = true;
    }

    /// Clears the unit's orders, assignments and activity when it goes down.
    fn fall(&mut self) {
        let me = &mut self.me;
        me.order = Order::default();
        me.radio.news = None;
        me.radio.linked = false;
        me.awareness.suspicion = 0;
        me.memory.contacts.clear();
        me.assignment = Assignment::default();
        me.tracker = Tracker::default();
        me.urges = FuzzyUrges::default();
        me.clocks = Clocks::default();
        self.role = RoleLayer::default();
        self.behaviour = BehaviourLayer::default();
        self.base = BaseLayer::default();
    }

    pub fn update_urges(&mut self, side: &SideView, team: &TeamIntents) {
        let me = &mut self.me;
        me.urges = match me.body.alert {
            Alert::Calm => FuzzyUrges::default(),
            _ => me
                .urges
                .next(&me.body, &me.memory, &me.personality, side, team),
        };
    }

    /// Runs the three layers from the top down, and returns the command.
    pub fn decide(
        &mut self,
        side: &SideView,
        team: &mut TeamIntents,
        trace: &mut Trace,
        events: &mut Vec<Event>,
    ) -> Command {
        let side = &*side.as_known_with(self.own_chart.as_ref());
        let old_destination = self.base.destination();
        let mut runner = TreeRunner {
            me: &mut self.me,
            layer: &mut self.role,
            behaviour: &mut self.behaviour,
            destination: old_destination,
            random: &mut self.random,
            side,
            team,
            trace,
            events,
        };
        let motion = runner.run();
        let shout = runner.shout();
        let command = self
            .base
            .command(motion, UnitContext::new(&self.me, side, team));
        self.show_destination(old_destination, events);
        Command { shout, ..command }
    }

    /// Resets all three layers, because the player or a bot has chosen this tick's command.
    pub fn obey_direct_command(&mut self, events: &mut Vec<Event>) {
        let old_destination = self.base.destination();
        self.role.state = RoleState::Idle;
        self.behaviour.stand_aside();
        self.base = BaseLayer::Standing;
        self.show_destination(old_destination, events);
    }

    fn show_destination(&self, old: Option<Pos>, events: &mut Vec<Event>) {
        let to = self.base.destination();
        if to != old {
            events.push(Event::Heading {
                unit: self.me.body.id,
                to,
            });
        }
    }

    /// Returns the intent that the unit shares with its side. `target` is the target of its ranged attack.
    pub fn intent(&self, target: Option<UnitId>, side: &SideView) -> Intent {
        let body = &self.me.body;
        let mut steps = None;
        if self.base.destination().is_some()
            && let Some(route) = &self.behaviour.navigator.route
        {
            let mut ahead = route.ahead().filter(|&step| step != body.at);
            steps = Some(std::array::from_fn(|_| ahead.next().unwrap_or(body.at)));
        }
        let attack = target
            .and_then(|id| self.me.memory.contacts.get(id))
            .map(|it| {
                let damage = side
                    .rules
                    .kind(body.kind)
                    .plain_damage(side.chart, body.at, it.seen.at);
                (it.seen.id, damage)
            });
        Intent {
            steps,
            claim: self.behaviour.claim().map(|claim| claim.at),
            attack,
            patient: match self.behaviour.active() {
                Some((
                    Goal::Aid(patient, _) | Goal::Restrain(patient, _) | Goal::Drag(patient),
                    _,
                )) => Some(patient.id),
                _ => None,
            },
        }
    }
}
