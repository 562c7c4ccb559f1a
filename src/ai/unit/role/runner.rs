//! Runs one unit's trees for one tick.

use crate::ai::goal::Goal;
use crate::ai::knowledge::Duty;
use crate::ai::knowledge::{SideView, TeamIntents};
use crate::ai::script::node::Address;
use crate::ai::script::node::NodeInfo;
use crate::ai::script::{Decorator, Keeper, Note, TargetSide, Tree, Verb, Writing};
use crate::ai::trace::{Owner, Reason, Trace};
use crate::ai::unit::base::{Motion, Stride};
use crate::ai::unit::behaviour::{BehaviourLayer, Context, Findings, Progress};
use crate::ai::unit::facts::FactReader;
use crate::ai::unit::me::SelfKnowledge;
use crate::ai::unit::reasoning::UnitContext;
use crate::ai::unit::role::goals::{GoalSelector, Subjects};
use crate::ai::unit::role::layer::{RoleLayer, RoleState, trees};
use crate::ai::unit::role::targets::pick;
use crate::ai::unit::role::writing::Entry;
use crate::grid::Pos;
use crate::protocol::SquadState;
use crate::protocol::{Action, Event, Message, Side};
use crate::rules::{Name, Permit, Random, Trait};
use crate::toolkit::behaviour_tree::{Actor, Status};

/// A unit repeats a call-out no sooner than this.
const SAY_TICKS: u32 = 12;
/// A civilian with something to report shouts once in this many ticks, in the hope of being heard.
const CRY_TICKS: u32 = 3;

/// Runs the role layer for one decision. It holds the behaviour layer and all the data that the trees may read.
pub(crate) struct TreeRunner<'a> {
    pub me: &'a mut SelfKnowledge,
    pub layer: &'a mut RoleLayer,
    pub behaviour: &'a mut BehaviourLayer,
    /// The base layer's last destination.
    pub destination: Option<Pos>,
    pub random: &'a mut Random,
    pub side: &'a SideView<'a>,
    pub team: &'a mut TeamIntents,
    pub trace: &'a mut Trace,
    pub events: &'a mut Vec<Event>,
}

impl TreeRunner<'_> {
    /// Returns the motion of the first tree that acts.
    pub fn run(&mut self) -> Motion {
        if let Some(motion) = self.follow_through() {
            return motion;
        }
        if let Some(motion) = self.let_go() {
            return motion;
        }
        if let Some(motion) = self.carry_on() {
            return motion;
        }
        let target = self.context().target().copied();
        let trees = trees(self.me, self.side.playbook, self.side.doctrine);
        let mut walk = Walk {
            runner: self,
            subjects: Subjects {
                it: target,
                last_enemy: target,
            },
            acted: None,
            writes: 0,
        };
        for (name, tree) in trees {
            if tree.run(&mut walk) == Status::Running {
                walk.runner.note(|| Reason::Acting(name));
                break;
            }
        }
        let acted = walk.acted;
        self.behaviour
            .finish_deciding(acted.is_some(), self.side.now);
        let Some((leaf, motion)) = acted else {
            self.layer.state = RoleState::Idle;
            return Motion::Stand;
        };
        self.layer.state = RoleState::Acting { leaf };
        // A colleague who is bleeding cannot wait while his helper keeps to an earlier goal.
        let is_urgent = matches!(self.behaviour.active(), Some((Goal::Aid(patient, _), _)) if patient.dies_at.is_some());
        match motion {
            Motion::Go(stride) if !is_urgent => self.prevent_oscillation(stride),
            _ => motion,
        }
    }

    /// Carries out an announced attack without consulting the trees.
    fn follow_through(&mut self) -> Option<Motion> {
        let goal = Goal::from(self.me.body.aim.filter(|aim| aim.is_due())?);
        let permit = self.me.permit_in_use(self.side);
        if permit.is_some_and(|permit| !self.me.is_permitted(permit, self.side)) {
            return None;
        }
        self.keep_to(goal, "he has announced it")
    }

    /// In an army, a unit that is only walking or watching continues to do so until its next turn to reconsider.
    fn carry_on(&mut self) -> Option<Motion> {
        if self.side.is_turn_to_replan(self.me.tie_breaker) {
            return None;
        }
        let (goal, _) = self.behaviour.active()?;
        let can_wait = matches!(
            goal,
            Goal::Travel { .. }
                | Goal::Position { .. }
                | Goal::Search
                | Goal::Investigate(_)
                | Goal::Watch(_)
        );
        if !can_wait || self.is_under_pressure() {
            return None;
        }
        self.keep_to(goal, "in an army, he waits his turn to think again")
    }

    /// Goes on with a goal without running the trees, unless there is nothing left to do for it.
    fn keep_to(&mut self, goal: Goal, because: &str) -> Option<Motion> {
        let Progress::Doing(motion) = self.pursue(goal) else {
            return None;
        };
        self.behaviour.finish_deciding(true, self.side.now);
        self.note(|| Reason::Goal(goal));
        self.note(|| Reason::Because(because.into()));
        self.note(|| Reason::Acting("commitment".into()));
        Some(motion)
    }

    /// Whether the unit may attack and has a target in its line of fire, or has an attack or a hazard to evade.
    fn is_under_pressure(&self) -> bool {
        let context = self.context();
        context.has_a_line() && self.me.is_permitted(Permit::Attack, self.side)
            || context.aimers().next().is_some()
            || context.danger(context.at()) > 0
    }

    /// Releases a sleeping guard whom the operative was holding down, once that is no longer her job.
    fn let_go(&mut self) -> Option<Motion> {
        let held = self.me.body.dragging?;
        if self.side.duty != Duty::Intruder {
            let is_withdrawing = self
                .context()
                .squad()
                .is_some_and(|it| it.state == SquadState::Withdrawing);
            return (!is_withdrawing).then_some(Motion::Act(Action::Drag(None)));
        }
        let is_asleep = self
            .side
            .board
            .notes
            .downed_enemies
            .iter()
            .any(|it| it.id == held);
        let is_her_job = self.side.steered
            || self
                .me
                .job()
                .is_some_and(|job| job.task.subject() == Some(held));
        if is_her_job || !is_asleep {
            return None;
        }
        self.note(|| Reason::Acting("commitment".into()));
        self.note(|| Reason::Because("he is no longer to hold the sleeper down".into()));
        Some(Motion::Act(Action::Drag(None)))
    }

    fn prevent_oscillation(&mut self, stride: Stride) -> Motion {
        let mut cx = Context {
            context: UnitContext::new(self.me, self.side, self.team),
            destination: self.destination,
            random: self.random,
            trace: self.trace,
            findings: Findings::default(),
        };
        self.behaviour
            .navigator
            .prevent_oscillation(&mut cx, stride)
    }

    /// Returns the news to shout to allies in earshot. Shouting takes no time, and puts the unit in contact with its
    /// side.
    pub fn shout(&mut self) -> Option<Message> {
        let news = self.me.radio.news?;
        let has_voice = self.side.shares() && !self.context().kind().is(Trait::Fixture);
        let cries_again =
            self.me.body.side == Side::Civilian && self.side.now.is_multiple_of(CRY_TICKS);
        if !has_voice || self.me.is_surprised(self.side) || self.me.radio.shouted && !cries_again {
            return None;
        }
        self.me.radio.shouted = true;
        self.me.radio.linked = true;
        Some(news)
    }

    fn context(&self) -> UnitContext<'_> {
        UnitContext::new(self.me, self.side, self.team)
    }

    fn note(&mut self, reason: impl FnOnce() -> Reason) {
        self.trace.note(self.me.body.id, reason);
    }

    /// Passes a goal to the behaviour layer, and applies its findings.
    fn pursue(&mut self, goal: Goal) -> Progress {
        let mut cx = Context {
            context: UnitContext::new(self.me, self.side, self.team),
            destination: self.destination,
            random: self.random,
            trace: self.trace,
            findings: Findings::default(),
        };
        let progress = self.behaviour.pursue(goal, &mut cx);
        let findings = cx.findings;
        if findings.lead_exhausted {
            self.me.awareness.focus = None;
        }
        if findings.is_at_work {
            self.me.clocks.worked_at = Some(self.side.now);
        }
        if findings.sweep_done {
            self.me.assignment.sweep = None;
        }
        progress
    }

    /// Says a line only when a leaf starts to act, and only if this node has not spoken recently.
    fn say(&mut self, node: Address, topic: &Name, leaf: Address) {
        let starts = self.layer.state != RoleState::Acting { leaf };
        if !starts || self.layer.is_resting(node) {
            return;
        }
        if let Some(said) = self.me.speak(topic, self.side) {
            self.events.push(said);
        }
        self.layer.rest(node, self.side.now + SAY_TICKS);
    }
}

/// One traversal of the trees. It implements the decorators and the leaves.
struct Walk<'w, 'a> {
    runner: &'w mut TreeRunner<'a>,
    subjects: Subjects,
    /// The leaf that acted this tick, and its motion.
    acted: Option<(Address, Motion)>,
    /// The number of writes to script variables so far.
    writes: u32,
}

impl Walk<'_, '_> {
    #[inline]
    fn run_under(&mut self, node: Address, decorator: &Decorator, child: &Tree) -> Status {
        if self.enter(node, decorator) {
            child.run(self)
        } else {
            Status::Failure
        }
    }

    /// Whether a decorator lets its child run.
    fn enter(&mut self, node: Address, decorator: &Decorator) -> bool {
        let runner = &mut *self.runner;
        let facts = FactReader {
            context: UnitContext::new(runner.me, runner.side, runner.team),
            behaviour: runner.behaviour,
            it: self.subjects.it.as_ref(),
        };
        match decorator {
            Decorator::When(_, condition) => {
                let readings = || facts.readings(Owner::Node(node), [condition]);
                runner.trace.note(runner.me.body.id, readings);
                facts.holds(condition)
            }
            Decorator::Pick {
                whom,
                filter,
                score,
            } => {
                self.subjects.it = pick(facts, node, *whom, filter, score, runner.trace);
                if *whom == TargetSide::Enemy {
                    self.subjects.last_enemy = self.subjects.it;
                }
                self.subjects.it.is_some()
            }
            Decorator::Say(_) => true,
            Decorator::Cooldown(_) => !runner.layer.is_resting(node),
        }
    }

    fn write(&mut self, note: Note, writing: &Writing) -> Status {
        let runner = &mut *self.runner;
        let facts = FactReader {
            context: runner.context(),
            behaviour: runner.behaviour,
            it: self.subjects.it.as_ref(),
        };
        let Some(entry) = Entry::of(note, writing, facts) else {
            return Status::Failure;
        };
        let notebook = match note.keeper {
            Keeper::Me => &mut runner.me.notebook,
            Keeper::Side => &mut runner.team.notebook,
        };
        entry.write(note, notebook, runner.side.now);
        self.writes += 1;
        Status::Success
    }

    /// Applies a decorator's effect after a leaf under it has acted.
    fn leave(&mut self, node: Address, decorator: &Decorator, leaf: Address) {
        let runner = &mut *self.runner;
        match decorator {
            Decorator::When(why, _) => runner.note(|| Reason::Because(why.clone())),
            Decorator::Say(topic) => runner.say(node, topic, leaf),
            Decorator::Cooldown(ticks) => runner.layer.rest(node, runner.side.now + ticks),
            Decorator::Pick { .. } => {}
        }
    }
}

impl Actor<Decorator, Verb, NodeInfo> for Walk<'_, '_> {
    fn decorate(&mut self, info: &NodeInfo, decorator: &Decorator, child: &Tree) -> Status {
        let node = info.address;
        let writes_before = self.writes;
        // Only a pick changes the tree's subjects, and only for its own subtree.
        let status = if let Decorator::Pick { .. } = decorator {
            let outer = self.subjects;
            let status = self.run_under(node, decorator, child);
            self.subjects = outer;
            status
        } else {
            self.run_under(node, decorator, child)
        };
        if let Some((leaf, _)) = self.acted {
            self.leave(node, decorator, leaf);
        } else if self.writes > writes_before
            && let Decorator::Cooldown(ticks) = decorator
        {
            // Writing a variable takes no time, but it still starts the cooldown.
            self.runner.layer.rest(node, self.runner.side.now + ticks);
        }
        status
    }

    fn act(&mut self, info: &NodeInfo, verb: &Verb) -> Status {
        let leaf = info.address;
        if let Verb::Write(note, writing) = verb {
            return self.write(*note, writing);
        }
        let runner = &mut *self.runner;
        let mut selector = GoalSelector {
            facts: FactReader::new(
                UnitContext::new(runner.me, runner.side, runner.team),
                runner.behaviour,
            ),
            subjects: &self.subjects,
            trace: runner.trace,
        };
        let Some(goal) = selector.goal(leaf, verb) else {
            return Status::Failure;
        };
        match runner.pursue(goal) {
            Progress::Failed => Status::Failure,
            Progress::Done => Status::Success,
            Progress::Doing(motion) => {
                self.acted = Some((leaf, motion));
                runner.note(|| Reason::Goal(goal));
                Status::Running
            }
        }
    }

    fn observe(&mut self, info: &NodeInfo, status: Status) {
        self.runner.note(|| Reason::Node(info.address, status));
    }
}
