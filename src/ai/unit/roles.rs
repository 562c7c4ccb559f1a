//! The role layer: runs survival, then each held role's tree by priority, then the fallback, until one sets a goal
//! that the behaviour layer can pursue.

use super::Agent;
use super::Mind;
use super::base::Motion;
use super::behaviour::{Gait, Goal, Progress};
use super::facts::Facts;
use super::memory::Contact;
use crate::ai::kit::tree::{Actor, NodeId, Status};
use crate::ai::script::{
    Decorator, Doctrine, Expr, Permit, Place, Playbook, Simple, Tree, Verb, Whom,
};
use crate::ai::trace::{Candidate, Reason, Scored};
use crate::protocol::{Body, Command, Condition, Sighting};
use crate::rules::{Item, Name};

/// A unit repeats a call-out no sooner than this.
const SAY_TICKS: u32 = 12;

struct Run<'r, 'a> {
    agent: &'r mut Agent<'a>,
    it: Option<Contact>,
    /// The last enemy that `it` meant, which is still the one to keep clear of while tending an ally.
    enemy: Option<Contact>,
    acted: Option<(NodeId, Motion)>,
}

impl Mind {
    /// Its routines and the trees of the roles that it holds, in the order that they are run.
    pub fn trees<'a>(
        &self,
        playbook: &'a Playbook,
        doctrine: &Doctrine,
    ) -> Vec<(&'a Name, &'a Tree)> {
        let routine = |&index: &usize| {
            (
                &playbook.routines[index].name,
                &playbook.routines[index].tree,
            )
        };
        let held = doctrine
            .roles
            .iter()
            .filter(|&&id| self.held(id).is_some())
            .map(|&id| playbook.role(id));
        let roles = held.map(|role| (&role.name, &role.tree));
        doctrine
            .before
            .iter()
            .map(routine)
            .chain(roles)
            .chain(doctrine.after.iter().map(routine))
            .collect()
    }
}

impl Agent<'_> {
    pub fn decide(&mut self) -> Command {
        let trees = self.mind.trees(self.view.playbook, self.view.doctrine);
        let it = self.facts().it.copied();
        let mut run = Run {
            agent: self,
            it,
            enemy: it,
            acted: None,
        };
        for (name, tree) in trees {
            if tree.run(&mut run) == Status::Running {
                run.note(|| Reason::Acting(name.clone()));
                break;
            }
        }
        let (leaf, motion) = run.acted.unzip();
        self.mind.running.leaf = leaf;
        // A new goal interrupts cleanly: a tile stays claimed only while the leaf that chose it is still reached.
        self.mind
            .running
            .spot
            .take_if(|spot| spot.wanted_at != self.view.now);
        self.command(motion.unwrap_or(Motion::Stand))
    }
}

impl Run<'_, '_> {
    fn note(&mut self, reason: impl FnOnce() -> Reason) {
        self.agent.trace.note(self.agent.mind.body.id, reason);
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            mind: self.agent.mind,
            view: self.agent.view,
            huddle: self.agent.huddle,
            it: self.it.as_ref(),
        }
    }

    fn resting(&self, id: NodeId) -> bool {
        self.agent
            .mind
            .running
            .resting
            .iter()
            .any(|&(node, _)| node == id)
    }

    fn rest(&mut self, id: NodeId, ticks: u32) {
        self.agent
            .mind
            .running
            .resting
            .push((id, self.agent.view.now + ticks));
    }

    /// Those whom `pick_ally` chooses among: the nearest, the unit itself, and the fallen who could be got up.
    fn allies(&self) -> Vec<Contact> {
        let Agent {
            mind, huddle, view, ..
        } = &*self.agent;
        let standing = huddle
            .allies_of(mind.body.id)
            .chain([&mind.body])
            .chain(huddle.wounded());
        let sleepers = mind
            .memory
            .bodies
            .iter()
            .filter(|body| matches!(body.condition, Condition::Asleep(_)));
        let winded = |body: &Body| body.sprints_left(view.now + 1, view.rules) == 0;
        let all = standing
            .map(|body| Sighting {
                winded: winded(body),
                ..Sighting::of(body, 0)
            })
            .chain(sleepers.copied());
        all.map(|seen| Contact::new(seen, view.now)).collect()
    }

    fn pick(&mut self, whom: Whom, filter: &Expr, score: &Expr) -> Option<Contact> {
        let allies = if whom == Whom::Ally {
            self.allies()
        } else {
            Vec::new()
        };
        let facts = Facts::new(self.agent.mind, self.agent.view, self.agent.huddle);
        let candidates = if whom == Whom::Ally {
            &allies
        } else {
            &facts.mind.memory.contacts
        };
        let passing = candidates
            .iter()
            .filter(|it| facts.about(Some(it)).holds(filter));
        let scored: Vec<(i32, &Contact)> = passing
            .map(|it| (facts.about(Some(it)).value(score), it))
            .collect();
        let best = *scored.iter().min_by_key(|(score, _)| -score)?.1;
        self.agent.trace.note(facts.mind.body.id, || {
            let option = |&(score, it): &(i32, &Contact)| Scored {
                candidate: Candidate::Unit(it.seen.id),
                terms: vec![("score", score)],
                chosen: it.seen.id == best.seen.id,
            };
            Reason::Choice(
                if whom == Whom::Enemy {
                    "target"
                } else {
                    "ally"
                },
                scored.iter().map(option).collect(),
            )
        });
        Some(best)
    }

    fn say(&mut self, id: NodeId, topic: &Name) {
        let starts = self
            .acted
            .is_some_and(|(leaf, _)| Some(leaf) != self.agent.mind.running.leaf);
        if starts
            && !self.resting(id)
            && self
                .agent
                .huddle
                .first_to_say(topic, self.agent.mind.body.at)
        {
            self.agent
                .events
                .extend(self.agent.mind.speak(topic, self.agent.view));
            self.rest(id, SAY_TICKS);
        }
    }

    /// The goal that a verb means here and now; `None` if it means nothing, or needs a permit that is not held.
    fn goal(&mut self, id: NodeId, verb: &Verb) -> Option<Goal> {
        let facts = self.facts();
        let me = &self.agent.mind.body;
        let enemy = self.it.filter(|it| it.seen.side.opposes(me.side));
        let ally = self.it.filter(|it| !it.seen.side.opposes(me.side));
        let quarry = enemy.filter(|_| facts.permitted(Permit::Attack));
        let travel = |place: Place, gait| match place {
            Place::Locker => facts
                .nearest_locker()
                .map(|(locker, stand)| Goal::Resupply { locker, stand }),
            _ => facts.locate(place).map(|(to, near)| Goal::Travel {
                place,
                to,
                near,
                gait,
            }),
        };
        Some(match verb {
            Verb::GoTo(place) => travel(*place, Gait::Walk)?,
            Verb::RunTo(place) => travel(*place, Gait::Run)?,
            Verb::SneakTo(place) => travel(*place, Gait::Sneak)?,
            Verb::TakePosition(positioning) => {
                let at = self.agent.choose_position(
                    id,
                    positioning,
                    self.enemy.as_ref(),
                    ally.as_ref(),
                )?;
                let gait = if positioning.sprint {
                    Gait::Run
                } else {
                    Gait::Walk
                };
                Goal::Position {
                    at,
                    gait,
                    stay: positioning.stay,
                }
            }
            Verb::Use(Item::Medkit) => Goal::Aid(ally.map_or(Sighting::of(me, 0), |it| it.seen)),
            Verb::Use(item) if item.is_grenade() && !facts.permitted(Permit::Throw) => return None,
            Verb::Use(item) => Goal::Throw(*item, self.agent.choose_throw(*item, enemy.as_ref())?),
            Verb::Simple(Simple::Shoot) => {
                Goal::Shoot(quarry.filter(|it| facts.can_shoot(it))?.seen.id)
            }
            Verb::Simple(Simple::Strike) => {
                Goal::Strike(quarry.filter(|it| facts.can_strike(it))?.seen.id)
            }
            Verb::Simple(Simple::Overwatch) => Goal::Overwatch(facts.overwatch_tile(&quarry?)?),
            Verb::Simple(Simple::Takedown) => {
                Goal::Takedown(enemy.filter(|it| facts.open_to_takedown(it))?.seen)
            }
            Verb::Simple(Simple::Stalk) => Goal::Stalk(enemy?.seen),
            Verb::Simple(Simple::Aid) => Goal::Aid(ally?.seen),
            Verb::Simple(Simple::Reload) => Goal::Reload,
            Verb::Simple(Simple::Duck) => Goal::Duck,
            Verb::Simple(Simple::Dodge) => Goal::Dodge,
            Verb::Simple(Simple::Detour) => Goal::Detour,
            Verb::Simple(Simple::Hide) => Goal::Hide,
            Verb::Simple(Simple::Follow) => Goal::Follow(
                self.agent
                    .view
                    .leader
                    .filter(|leader| leader.id != me.id)?
                    .id,
            ),
            Verb::Simple(Simple::Radio) => Goal::Report,
            Verb::Simple(Simple::Investigate) => {
                Goal::Investigate(self.agent.mind.awareness.focus?)
            }
            Verb::Simple(Simple::Search) => Goal::Search,
            Verb::Simple(Simple::Patrol) => Goal::Patrol,
            Verb::Simple(Simple::Wander) => Goal::Wander,
            Verb::Simple(Simple::Watch) => Goal::Watch(enemy.map(|it| it.seen.at)),
        })
    }
}

impl Actor<Decorator, Verb> for Run<'_, '_> {
    fn decorate(&mut self, id: NodeId, decorator: &Decorator, child: &Tree) -> Status {
        let outer = (self.it, self.enemy);
        let open = match decorator {
            Decorator::When(_, condition) => self.facts().holds(condition),
            Decorator::Pick {
                whom,
                filter,
                score,
            } => {
                self.it = self.pick(*whom, filter, score);
                self.enemy = self.it.filter(|_| *whom == Whom::Enemy).or(self.enemy);
                self.it.is_some()
            }
            Decorator::Say(_) => true,
            Decorator::Cooldown(_) => !self.resting(id),
        };
        let status = if open {
            child.run(self)
        } else {
            Status::Failure
        };
        (self.it, self.enemy) = outer;
        match decorator {
            _ if status != Status::Running => {}
            Decorator::When(why, _) => self.note(|| Reason::Because(why.clone())),
            Decorator::Say(topic) => self.say(id, topic),
            Decorator::Cooldown(ticks) => self.rest(id, *ticks),
            Decorator::Pick { .. } => {}
        }
        status
    }

    fn act(&mut self, id: NodeId, verb: &Verb) -> Status {
        let Some(goal) = self.goal(id, verb) else {
            return Status::Failure;
        };
        match self.agent.pursue(goal) {
            Progress::Failed => Status::Failure,
            Progress::Done => Status::Success,
            Progress::Doing(motion) => {
                self.acted = Some((id, motion));
                self.note(|| Reason::Goal(goal));
                Status::Running
            }
        }
    }

    fn observe(&mut self, id: NodeId, status: Status) {
        self.note(|| Reason::Node(id, status));
    }
}
