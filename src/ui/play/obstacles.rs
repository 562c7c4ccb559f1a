//! The obstacles in the crew's way, the known ways past them, and the orders that carry each way out. These are the same
//! options that the AI's planner chooses from.

use super::Focus;
use super::mission::Mission;
use super::session::Session;
use super::travel::Trip;
use crate::ai::knowledge::SideView;
use crate::ai::knowledge::heist::{Answer, Obstacle};
use crate::ai::knowledge::reconnaissance::Reconnaissance;
use crate::grid::Pos;
use crate::protocol::{Action, Body, Means, Order, Side, Task, UnitId};
use crate::ui::context::Context;
use crate::ui::keys::Act;
use crate::ui::theme::Ink;
use crate::ui::words;

/// The keys beside the ways past an obstacle.
pub(super) const WAY_ACTS: [Act; 4] = [Act::Way1, Act::Way2, Act::Way3, Act::Way4];
/// The ways past an obstacle are offered from this many steps before it.
const NEAR_STEPS: usize = 14;

/// One way past an obstacle.
pub(super) struct Way {
    pub text: String,
    orders: Vec<(UnitId, Task)>,
}

/// An obstacle, and each way past it. The loud way is last.
pub(super) struct Ways {
    pub obstacle: Obstacle,
    pub ways: Vec<Way>,
}

impl Ways {
    pub fn listed(&self) -> String {
        let texts: Vec<&str> = self.ways.iter().map(|way| way.text.as_str()).collect();
        texts.join("; ")
    }
}

impl Mission {
    /// Calls `ask` with the planner's analysis of the site and with the crew, led by the steered operative.
    pub fn case<T>(&self, ask: impl FnOnce(&Reconnaissance, &[Body]) -> T) -> T {
        let game = self.game();
        let side = SideView::new(&game.side(Side::Blue).knowledge, &game.content.book);
        let mut crew = vec![self.me()];
        crew.extend(self.others().filter(|it| it.standing()));
        ask(&Reconnaissance::new(&side, &crew), &crew)
    }

    /// The first obstacle between the steered operative and the goal, if she is near it and it is not being dealt with.
    /// One that she is standing beside comes first.
    pub fn next_obstacle(&self) -> Option<Ways> {
        let world = self.game().world();
        let is_an_obstacle = |&at: &Pos| {
            let is_being_drilled = world.security.drill.is_some_and(|it| it.at == at);
            let is_locked = self.fog().chart.tile(at) == crate::grid::Tile::LockedDoor
                && super::orders::means_for(self.steered, at, self) != Some(Means::Inside);
            is_locked && !is_being_drilled || self.is_a_live_beam(at)
        };
        if let Some(at) = self.me().at.neighbours().into_iter().find(is_an_obstacle) {
            return self.obstacle_at(at);
        }
        let goal = self.goal().filter(|_| !world.site.fittings.is_empty())?;
        let from = self.me().at;
        self.case(|casing, crew| {
            let route = casing.route(from, goal, |_| 0)?;
            let obstacle = casing.first_obstacle(from, &route)?;
            let is_near = route.iter().take(NEAR_STEPS).any(|&at| at == obstacle.at);
            let is_open = self.fog().chart.walkable(obstacle.at) && obstacle.fitting.is_lock();
            let is_open = is_open
                || casing
                    .answers(obstacle)
                    .into_iter()
                    .any(|it| it == Answer::Open(Means::Inside));
            let is_being_drilled = world.security.drill.is_some_and(|it| it.at == obstacle.at);
            (is_near && !is_open && !is_being_drilled)
                .then(|| self.ways_past(obstacle, casing, crew))
        })
    }

    pub fn obstacle_at(&self, at: Pos) -> Option<Ways> {
        self.case(|casing, crew| {
            Some(self.ways_past(casing.obstacle_at(at, self.me().at)?, casing, crew))
        })
    }

    fn ways_past(&self, obstacle: Obstacle, casing: &Reconnaissance, crew: &[Body]) -> Ways {
        let world = self.game().world();
        let mut ways: Vec<Way> = Vec::new();
        for answer in casing.answers(obstacle) {
            let orders = orders_for(answer, obstacle, casing, crew);
            let who: Vec<&str> = orders
                .iter()
                .map(|&(unit, _)| words::name(world, unit))
                .collect();
            let text = words::answer(world, answer, obstacle, &who.join(" and "));
            if ways.iter().all(|way| way.text != text) {
                ways.push(Way { text, orders });
            }
        }
        if ways.len() > WAY_ACTS.len() {
            ways.drain(WAY_ACTS.len() - 1..ways.len() - 1);
        }
        Ways { obstacle, ways }
    }
}

/// Gives each task of a method to whoever can start it soonest.
fn orders_for(
    answer: Answer,
    obstacle: Obstacle,
    casing: &Reconnaissance,
    crew: &[Body],
) -> Vec<(UnitId, Task)> {
    let task = match answer {
        Answer::WalkThrough => return Vec::new(),
        Answer::TurnKeys(switches) => {
            let [one, other, ..] = casing.key_holders() else {
                return Vec::new();
            };
            let walk = |pair: &[&Body; 2]| {
                let steps = pair
                    .iter()
                    .zip(switches)
                    .map(|(body, at)| casing.walk(body.at, at));
                steps.max()
            };
            let pair = std::cmp::min_by_key([one, other], [other, one], walk);
            return pair
                .iter()
                .zip(switches)
                .map(|(body, at)| (body.id, Task::Work(at)))
                .collect();
        }
        Answer::Open(_) => Task::Work(obstacle.at),
        Answer::LiftCard(guard) => Task::Lift(guard),
        Answer::Leap(ability) => Task::Use(ability, obstacle.far),
        Answer::HoldSwitch(at)
        | Answer::Climb(at)
        | Answer::UseTerminal(at)
        | Answer::CutPower(at) => Task::Work(at),
    };
    let able = crew
        .iter()
        .filter_map(|body| Some((casing.steps_to_start(answer, obstacle, body)?, body.id)));
    // The steered operative sets a drill or forces a lock herself, since that decides where the fight will be.
    let is_loud = matches!(answer, Answer::Open(Means::Force | Means::Drill));
    let chosen = able.min_by_key(|&(steps, unit)| (is_loud && unit != crew[0].id, steps));
    chosen.map(|(_, unit)| (unit, task)).into_iter().collect()
}

/// Carries out the way that is beside a key. Time then runs until the way is open, or the player is needed.
pub(super) fn take_way(act: Act, session: &mut Session, cx: &mut Context) -> Focus {
    let mission = &mut session.mission;
    if mission
        .fog()
        .strangers()
        .any(|it| it.alert == crate::protocol::Alert::Hostile)
    {
        session.object("Ways past are not listed while a hostile guard is in view. Walk into a lock to work on it.");
        return Focus::Steering;
    }
    let index = WAY_ACTS.iter().position(|&it| it == act);
    let Some((obstacle, way)) = mission
        .next_obstacle()
        .and_then(|it| Some((it.obstacle, it.ways.into_iter().nth(index?)?)))
    else {
        session.object(
            "The number keys choose a way past a lock or a beam, when the panel lists some.",
        );
        return Focus::Steering;
    };
    for &(unit, task) in &way.orders {
        mission.take_back(unit);
        mission.give_order(&[unit], Order::Do(task));
    }
    if way.orders.is_empty() {
        let Some(dir) = mission.me().at.dir_to(obstacle.at) else {
            return Trip::To(obstacle.near).begin(session, cx);
        };
        session.perform(Action::Step(dir), cx);
    } else if mission.plan.is_on {
        session.remark = Some(Ink::Title.of(format!("Ordered: {}.", way.text)));
    } else if way.orders.iter().any(|&(unit, _)| unit == mission.steered) {
        return Trip::Obeying.begin(session, cx);
    } else {
        return Trip::waiting(mission).begin(session, cx);
    }
    Focus::Steering
}
