//! The crew's planner. It finds the first obstacle between the leader and the goal, picks the cheapest method
//! (`Answer`) of getting past it, and posts a job for the controller to assign. It replans when the route changes or a
//! method fails.

use crate::ai::goal::Job;
use crate::ai::knowledge::heist::{Answer, HeistPlan, Obstacle, PlanStep, Posting};
use crate::ai::knowledge::reconnaissance::Reconnaissance;
use crate::ai::knowledge::{Duty, SideKnowledge, SideView};
use crate::ai::rulebook::Rulebook;
use crate::ai::script::System;
use crate::ai::unit::Mind;
use crate::grid::{Pos, Tile};
use crate::protocol::{Alert, Body, Event, Fitting, Means, Sighting, Task};
use crate::rules::{Stat, Trait};

// The cost of each method in ticks, excluding the walk. Noise costs nothing once the crew has been seen.
const FORCING_A_CARD_LOCK: i32 = 70;
const FORCING_A_HELD_LOCK: i32 = 200;
const DRILLING: i32 = 200;
const TRIPPING_A_BEAM: i32 = 150;
const LIFTING_A_CARD: i32 = 25;
const CUTTING_THE_POWER: i32 = 12;
/// The cost added for each earlier failure of a method at the same obstacle.
const COST_PER_FAILURE: i32 = 120;
/// A method that has not succeeded within this many ticks counts as failed.
const PATIENCE_TICKS: u32 = 150;
/// A switch is held for this many ticks after the leader is through, so that the followers can pass.
const HOLD_ON_TICKS: u32 = 4;
/// Work on a lock starts, and the go signal is given, when the leader is within this many steps of the obstacle.
const AT_HAND_STEPS: i32 = 7;
/// The leader waits within this many steps of an obstacle.
const WAITING_STEPS: i32 = 12;
// The costs for choosing a tile to wait on.
const IN_THE_DARK: i32 = 16;
const IN_THE_LIGHT: i32 = 28;
const ON_A_BEAT: i32 = 40;
const IN_THE_WAY: i32 = 60;
const IN_A_DOORWAY_OR_ON_GRAVEL: i32 = 200;
const COST_PER_CHANGE_OF_PLACE: i32 = 14;
/// A sleeping guard is held down if he would wake within `WAKING_TICKS` and is within `WAKING_STEPS` of the leader.
const WAKING_TICKS: u32 = 10;
const WAKING_STEPS: i32 = 8;

/// Brings the plan up to date, and posts its jobs.
pub(super) fn plan(
    knowledge: &mut SideKnowledge,
    minds: &[Mind],
    leader: Option<Body>,
    book: &Rulebook,
    events: &mut Vec<Event>,
) {
    let side = SideView::new(knowledge, book);
    let plans =
        side.duty == Duty::Intruder && side.doctrine.uses(System::Planning) && !side.steered;
    let Some(leader) = leader.filter(|_| plans) else {
        knowledge.board.notes.heist = HeistPlan::default();
        return;
    };
    let mut crew = vec![leader];
    let others = minds
        .iter()
        .map(|mind| mind.me.body)
        .filter(|it| it.id != leader.id);
    crew.extend(others.filter(|it| it.standing() && book.rules.kind(it.kind).can_fight()));
    let mut planner = Planner {
        side: &side,
        casing: Reconnaissance::new(&side, &crew),
        crew: &crew,
        leader,
        plan: side.board.notes.heist.clone(),
    };
    planner.review();
    planner.post_jobs();
    let mut plan = planner.plan;
    let waits = minds
        .iter()
        .filter(|mind| mind.me.body.active())
        .map(|mind| mind.behaviour.navigator.held_up);
    plan.held_up = waits.max().unwrap_or(0) as i32;

    let was_waiting = side
        .board
        .notes
        .heist
        .postings
        .iter()
        .any(|it| it.job.waits);
    if was_waiting && plan.step.is_some() && !plan.postings.iter().any(|it| it.job.waits) {
        let speaker = minds.iter().find(|mind| mind.me.body.id == leader.id);
        events.extend(speaker.and_then(|mind| mind.me.speak("mark", &side)));
    }
    knowledge.board.notes.heist = plan;
}

/// Gives each job to the unit that the controller assigned its role to.
pub(super) fn hand_out_jobs(minds: &mut [Mind], side: &SideView) {
    for me in minds.iter_mut().map(|mind| &mut mind.me) {
        let mut postings = side.board.notes.heist.postings.iter();
        me.assignment.job = postings.find(|it| me.holds(it.role)).map(|it| it.job);
    }
}

struct Planner<'a> {
    side: &'a SideView<'a>,
    casing: Reconnaissance<'a>,
    crew: &'a [Body],
    leader: Body,
    plan: HeistPlan,
}

impl Planner<'_> {
    fn is_seen(&self) -> bool {
        self.leader.alert == Alert::Hostile
    }

    fn next_obstacle(&self) -> Option<Obstacle> {
        if self.side.briefing.site.fittings.is_empty() {
            return None;
        }
        let from = self.leader.at;
        let obstacle_before = |goal| {
            self.casing
                .first_obstacle(from, &self.casing.route(from, goal, |_| 0)?)
        };
        // On the way out, the leader first lets through anyone who is shut behind a lock that opens from her side.
        let is_shut_out = |it: &&Body| {
            self.side.goals.is_time_to_leave() && !self.side.chart.connected(from, it.at)
        };
        let mut in_their_way = self
            .crew
            .iter()
            .filter(is_shut_out)
            .filter_map(|it| obstacle_before(it.at));
        let lock = in_their_way.find(|it| self.side.briefing.site.is_inside(it.at, it.near));
        lock.or_else(|| obstacle_before(self.side.mission_goal(from)?))
    }

    fn review(&mut self) {
        let now = self.side.now;
        let old = self.plan.step.take();
        let Some(obstacle) = self.next_obstacle() else {
            self.plan.step = old.filter(|it| {
                matches!(it.answer, Answer::HoldSwitch(_)) && now <= it.ahead_at + HOLD_ON_TICKS
            });
            return;
        };
        // A row of beams is one obstacle, wherever the route now crosses it.
        let is_the_same = |it: &PlanStep| {
            it.obstacle.at == obstacle.at
                || it.obstacle.fitting == Fitting::Beam && obstacle.fitting == Fitting::Beam
        };
        let mut old = old.filter(is_the_same);
        if let Some(step) = old.take_if(|it| now > it.since + PATIENCE_TICKS) {
            self.plan.failures.push((obstacle.at, step.answer));
        }
        let kept = old.map(|it| it.answer);
        let answers = self.casing.answers(obstacle).into_iter();
        // The current method is already partly done, so another must be much cheaper to replace it.
        let best = answers.min_by_key(|&answer| {
            self.price(answer, obstacle) / if kept == Some(answer) { 3 } else { 1 }
        });
        self.plan.step = best.map(|answer| PlanStep {
            obstacle,
            answer,
            since: old
                .filter(|it| it.answer == answer)
                .map_or(now, |it| it.since),
            ahead_at: now,
            waiting_place: self.waiting_place(obstacle, answer, old.map(|it| it.waiting_place)),
        });
    }

    /// Estimates a method's cost to the crew in ticks, excluding the leader's walk to the obstacle.
    fn price(&self, answer: Answer, obstacle: Obstacle) -> i32 {
        let walks = self
            .crew
            .iter()
            .filter_map(|body| self.casing.steps_to_start(answer, obstacle, body));
        let walk = walks.min().unwrap_or(0);
        let own_walk = self.casing.walk(self.leader.at, obstacle.near);
        let wait = (walk - own_walk).max(0);
        let noise = |price: i32| if self.is_seen() { 0 } else { price };
        let price = match answer {
            Answer::Open(Means::Drill) => {
                self.side.rules.numbers.security.drill_ticks as i32 + noise(DRILLING)
            }
            Answer::Open(Means::Force) if obstacle.fitting != Fitting::CardLock => {
                Means::Force.ticks(obstacle.fitting, self.side.rules) as i32
                    + noise(FORCING_A_HELD_LOCK)
            }
            Answer::Open(Means::Force) => {
                Means::Force.ticks(obstacle.fitting, self.side.rules) as i32
                    + noise(FORCING_A_CARD_LOCK)
            }
            Answer::Open(means) => wait + means.ticks(obstacle.fitting, self.side.rules) as i32,
            Answer::LiftCard(_) => wait + walk + LIFTING_A_CARD,
            Answer::Climb(opening) => wait + self.casing.walk(obstacle.far, opening),
            Answer::HoldSwitch(_) | Answer::TurnKeys(_) | Answer::UseTerminal(_) => wait + 1,
            Answer::CutPower(_) => wait + CUTTING_THE_POWER,
            Answer::Leap(_) => 1,
            Answer::WalkThrough => noise(TRIPPING_A_BEAM),
        };
        let failures = self
            .plan
            .failures
            .iter()
            .filter(|&&failure| failure == (obstacle.at, answer));
        price + COST_PER_FAILURE * failures.count() as i32
    }

    /// Chooses where the leader waits: close to the obstacle if the work is done there, and otherwise on a nearby tile
    /// that is dark and out of the way.
    fn waiting_place(&self, obstacle: Obstacle, answer: Answer, old: Option<Pos>) -> Pos {
        let chart = self.side.chart;
        let (most_steps, cost_of_a_step) = match answer {
            Answer::Open(_) | Answer::Leap(_) | Answer::WalkThrough => (3, 4),
            Answer::UseTerminal(_) | Answer::CutPower(_) => (AT_HAND_STEPS - 2, 2),
            Answer::HoldSwitch(_)
            | Answer::TurnKeys(_)
            | Answer::LiftCard(_)
            | Answer::Climb(_) => (WAITING_STEPS, 1),
        };
        let cost = |&(at, steps): &(Pos, i32)| {
            let exposure = match chart.tile(at) {
                Tile::HidingPlace => 0,
                Tile::Floor if self.side.board.notes.swept.contains(chart, at) => ON_A_BEAT,
                Tile::Floor if chart.cell(at).lit() => IN_THE_LIGHT,
                Tile::Floor => IN_THE_DARK,
                _ => IN_A_DOORWAY_OR_ON_GRAVEL,
            };
            let blocking = if steps == 0 { IN_THE_WAY } else { 0 };
            let moving = if old == Some(at) {
                0
            } else {
                COST_PER_CHANGE_OF_PLACE
            };
            exposure + cost_of_a_step * steps + blocking + moving
        };
        let near = chart.flood(obstacle.near, most_steps, |at| !self.casing.blocks_path(at));
        near.into_iter()
            .min_by_key(cost)
            .map_or(obstacle.near, |(at, _)| at)
    }

    fn post_jobs(&mut self) {
        let postings = [
            self.job_for_the_obstacle(),
            self.job_for_helmeted_guard(),
            self.job_for_a_sleeper(),
            self.job_for_a_body(),
        ];
        self.plan.postings = postings.into_iter().flatten().collect();
        if let Some(PlanStep {
            answer: Answer::TurnKeys(switches),
            ..
        }) = self.plan.step
        {
            for (role, at) in ["switch_holder", "second_key"].into_iter().zip(switches) {
                let walk = |body: &Body| Some((body.id, self.casing.steps_to_console(at, body)?));
                let walks = self.casing.key_holders().iter().filter_map(walk).collect();
                let job = Job {
                    task: Task::Work(at),
                    waits: false,
                };
                self.plan.postings.push(Posting {
                    role: role.into(),
                    job,
                    walks,
                });
            }
        }
    }

    fn job_for_the_obstacle(&self) -> Option<Posting> {
        let PlanStep {
            obstacle, answer, ..
        } = self.plan.step?;
        let is_at_hand = self.casing.walk(self.leader.at, obstacle.near) <= AT_HAND_STEPS;
        let (role, task) = match answer {
            Answer::WalkThrough | Answer::TurnKeys(_) => return None,
            Answer::Open(Means::Drill) if self.side.goals.security.drilling.is_some() => {
                return None;
            }
            Answer::Open(means) if means != Means::Inside && !is_at_hand => return None,
            Answer::Open(_) => ("lock_opener", Task::Work(obstacle.at)),
            Answer::LiftCard(guard) => ("card_lifter", Task::Lift(guard)),
            Answer::HoldSwitch(at) => ("switch_holder", Task::Work(at)),
            Answer::Climb(at) => ("climber", Task::Work(at)),
            Answer::Leap(ability) if is_at_hand => ("climber", Task::Use(ability, obstacle.far)),
            Answer::Leap(_) => return None,
            Answer::UseTerminal(at) | Answer::CutPower(at) => ("saboteur", Task::Work(at)),
        };
        // The beams soon come back on, so they are switched off only when the leader is ready to cross.
        let wears_off = matches!(answer, Answer::UseTerminal(_) | Answer::CutPower(_));
        let waits = wears_off && self.crew.len() > 1 && !is_at_hand;
        let walk =
            |body: &Body| Some((body.id, self.casing.steps_to_start(answer, obstacle, body)?));
        Some(Posting {
            role: role.into(),
            job: Job { task, waits },
            walks: self.crew.iter().filter_map(walk).collect(),
        })
    }

    /// Posts a job at a tile, open to every follower who can walk there.
    fn job_for_a_follower(&self, role: &str, task: Task, at: Pos) -> Posting {
        let able = self.crew[1..]
            .iter()
            .filter(|it| self.side.chart.connected(it.at, at));
        let walks = able
            .map(|it| (it.id, self.side.chart.estimate(it.at, at)))
            .collect();
        Posting {
            role: role.into(),
            job: Job { task, waits: false },
            walks,
        }
    }

    /// If the target wears a helmet, posts a job for a follower to stand beside him and help with the leader's
    /// takedown.
    fn job_for_helmeted_guard(&self) -> Option<Posting> {
        let rules = self.side.rules;
        let quarry = self.side.board.contacts.get(&self.side.goals.quarry?)?;
        let needs_two = quarry.seen.profile(rules).has(Stat::Helmet)
            && !rules.kind(self.leader.kind).is(Trait::Strong);
        let is_in_reach = self.side.chart.connected(self.leader.at, quarry.seen.at)
            && quarry.current(self.side.now);
        (needs_two && is_in_reach && !self.is_seen()).then(|| {
            self.job_for_a_follower("second", Task::Second(quarry.seen.id), quarry.seen.at)
        })
    }

    /// Posts a job to hold down a guard who is about to wake near the leader, for as long as the leader stays near.
    fn job_for_a_sleeper(&self) -> Option<Posting> {
        let mut sleepers = self.side.board.notes.downed_enemies.iter();
        let sleeper = sleepers.find(|it| {
            it.condition
                .wakes_at()
                .is_some_and(|tick| tick < self.side.now + WAKING_TICKS)
                && self.casing.walk(self.leader.at, it.at) <= WAKING_STEPS
        })?;
        (!self.is_seen())
            .then(|| self.job_for_a_follower("sleeper_pinner", Task::Pin(sleeper.id), sleeper.at))
    }

    /// Posts a job to hide the body of a guard who will not wake soon, if a follower and a hiding place are both
    /// nearby.
    fn job_for_a_body(&self) -> Option<Posting> {
        let chart = self.side.chart;
        let is_in_the_open = |it: &&Sighting| {
            let stays_down = it
                .condition
                .wakes_at()
                .is_none_or(|tick| tick > self.side.now + 2 * WAKING_TICKS);
            let is_at_hand = self.crew[1..]
                .iter()
                .any(|body| self.casing.walk(body.at, it.at) <= AT_HAND_STEPS);
            stays_down
                && is_at_hand
                && chart.tile(it.at) != Tile::HidingPlace
                && !self.side.rules.kind(it.kind).is(Trait::Fixture)
        };
        let body = self
            .side
            .board
            .notes
            .downed_enemies
            .iter()
            .filter(is_in_the_open)
            .min_by_key(|it| it.id)?;

        let is_quiet = self
            .side
            .board
            .recent(self.side.now, WAKING_TICKS)
            .all(|it| !it.seen.alert.is_roused());
        let is_worth_the_time = is_quiet && !self.is_seen() && !self.side.goals.is_time_to_leave();
        if !is_worth_the_time {
            return None;
        }
        let place = self.side.hiding_place_near(body.at)?;
        Some(self.job_for_a_follower("body_hider", Task::Stash(body.id, place), body.at))
    }
}
