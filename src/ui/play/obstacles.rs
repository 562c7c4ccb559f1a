//! The obstacles in the crew's way, and the known ways past them. These are the same options that the AI's planner
//! chooses from.

use super::mission::Mission;
use crate::ai::knowledge::SideView;
use crate::ai::knowledge::heist::{Answer, Obstacle};
use crate::ai::knowledge::reconnaissance::Reconnaissance;
use crate::grid::Pos;
use crate::protocol::{Body, Means, Side};
use crate::ui::words;

/// An obstacle, and each way past it in a few words.
pub(super) struct Ways {
    pub obstacle: Obstacle,
    pub answers: Vec<String>,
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

    /// The first obstacle between the steered operative and the goal.
    pub fn next_obstacle(&self) -> Option<Ways> {
        let goal = self
            .goal()
            .filter(|_| !self.game().world().site.fittings.is_empty())?;
        let from = self.me().at;
        self.case(|casing, crew| {
            let obstacle = casing.first_obstacle(from, &casing.route(from, goal, |_| 0)?)?;
            Some(self.ways_past(obstacle, casing, crew))
        })
    }

    pub fn obstacle_at(&self, at: Pos) -> Option<Ways> {
        self.case(|casing, crew| {
            Some(self.ways_past(casing.obstacle_at(at, self.me().at)?, casing, crew))
        })
    }

    fn ways_past(&self, obstacle: Obstacle, casing: &Reconnaissance, crew: &[Body]) -> Ways {
        let world = self.game().world();
        let mut known = casing.answers(obstacle);
        // The planner lists only each operative's best method, but anyone can force a lock.
        if obstacle.fitting.is_lock() && !known.contains(&Answer::Open(Means::Force)) {
            known.push(Answer::Open(Means::Force));
        }
        let mut answers = Vec::new();
        for answer in known {
            let able = crew
                .iter()
                .find(|body| casing.steps_to_start(answer, obstacle, body).is_some());
            let text = words::answer(
                world,
                answer,
                obstacle,
                able.map_or("", |body| words::name(world, body.id)),
            );
            if !answers.contains(&text) {
                answers.push(text);
            }
        }
        Ways { obstacle, answers }
    }
}
