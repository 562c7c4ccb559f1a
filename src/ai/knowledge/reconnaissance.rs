//! Site reconnaissance: finds the obstacles on a route and the methods of getting past them, using only the briefing
//! and the side's known map. The crew's planner chooses among these methods, and the UI lists the same ones for the
//! player.

use crate::ai::knowledge::heist::{Answer, Obstacle};
use crate::ai::knowledge::view::SideView;
use crate::grid::TileSet;
use crate::grid::{Grid, Pos, Tile};
use crate::protocol::{Body, Fitting, Means, Objective, Site, beyond};
use crate::rules::{Effect, Trait};
use crate::toolkit::pathfinding::Query;

// The pathfinding cost of each obstacle, in steps.
const EASY_LOCK: u32 = 3;
const HARD_LOCK: u32 = 50;
const LIVE_BEAM: u32 = 50;
/// The search radius for windows and vents around a lock.
const CLIMBING_RANGE: i32 = 10;

/// One crew's analysis of a site.
pub(crate) struct Reconnaissance<'a> {
    side: &'a SideView<'a>,
    site: &'a Site,
    /// The crew members who can act. The leader is first.
    crew: &'a [Body],
    /// The side's known map with every lock open.
    open: Grid,
    /// The tiles that have a fitting. A search asks about many tiles, and few have one.
    fitted: TileSet,
}

impl<'a> Reconnaissance<'a> {
    pub fn new(side: &'a SideView<'a>, crew: &'a [Body]) -> Self {
        let site = &side.briefing.site;
        let mut fitted = TileSet::default();
        for &(at, _) in &site.fittings {
            fitted.insert(side.chart, at);
        }
        Self {
            side,
            site,
            crew,
            open: site.without_locks(side.chart),
            fitted,
        }
    }

    /// Estimates the walking distance between two tiles with every lock open.
    pub fn walk(&self, from: Pos, to: Pos) -> i32 {
        self.open
            .estimate(from, self.open.reachable_near(to, from).unwrap_or(to))
    }

    /// Whether a tile is an obstacle. A held lock counts even while it is open, because someone must keep holding it.
    pub fn blocks_path(&self, at: Pos) -> bool {
        if !self.fitted.contains(self.side.chart, at) {
            return false;
        }
        match self.site.fitting_at(at) {
            Some(Fitting::CardLock | Fitting::TwoKeyLock | Fitting::DrillLock) => {
                self.side.chart.tile(at) == Tile::LockedDoor
            }
            Some(Fitting::HeldLock) => match self.side.chart.tile(at) {
                Tile::LockedDoor => true,
                Tile::Door => self.side.goals.security.held.contains(&at),
                _ => false,
            },
            Some(Fitting::Beam) => self.side.beams_are_live(),
            _ => false,
        }
    }

    /// The extra pathfinding cost of the obstacle on a tile, or 0 if there is none.
    pub fn toll(&self, from: Pos, at: Pos) -> u32 {
        if !self.blocks_path(at) {
            return 0;
        }
        if self.site.has_a_beam_at(at) {
            return LIVE_BEAM;
        }
        let is_leaving = at
            .neighbours()
            .into_iter()
            .any(|side| self.site.is_inside(at, side) && self.side.chart.connected(from, side));
        let opens_quietly =
            |body: &Body| self.side.profile(body).means_to_open(at, self.site) < Means::Drill;
        if is_leaving || self.crew.iter().any(opens_quietly) {
            EASY_LOCK
        } else {
            HARD_LOCK
        }
    }

    /// Finds the cheapest route, which may pass through obstacles. `extra` gives any additional cost of a tile.
    pub fn route(&self, from: Pos, to: Pos, extra: impl Fn(Pos) -> u32) -> Option<Vec<Pos>> {
        let query = Query {
            from,
            to: self.open.reachable_near(to, from)?,
            extra: |at| self.toll(from, at) + extra(at),
            bias: 0,
        };
        self.open.search(query, |_| {})
    }

    pub fn first_obstacle(&self, from: Pos, route: &[Pos]) -> Option<Obstacle> {
        let index = route.iter().position(|&at| self.blocks_path(at))?;
        let at = route[index];
        let near = index.checked_sub(1).map_or(from, |before| route[before]);
        let far = route[index..]
            .iter()
            .copied()
            .find(|&it| !self.blocks_path(it));
        Some(Obstacle {
            at,
            fitting: self.site.fitting_at(at)?,
            near,
            far: far.unwrap_or(beyond(near, at)),
        })
    }

    /// Returns the obstacle on tile `at`, as approached from `from`.
    pub fn obstacle_at(&self, at: Pos, from: Pos) -> Option<Obstacle> {
        let sides = at
            .neighbours()
            .into_iter()
            .filter(|&side| self.open.walkable(side) && !self.blocks_path(side));
        let near = sides.min_by_key(|&side| {
            (
                !self.side.chart.connected(from, side),
                self.walk(from, side),
            )
        })?;
        self.first_obstacle(near, &[at, beyond(near, at)])
            .filter(|it| it.at == at)
    }

    /// Returns every method that some crew member could use on the obstacle. The noisy method is last.
    pub fn answers(&self, obstacle: Obstacle) -> Vec<Answer> {
        let mut answers = match obstacle.fitting {
            Fitting::Beam => self.ways_past_beam(),
            _ => self.ways_past_lock(obstacle),
        };
        answers.retain(|&answer| {
            self.crew
                .iter()
                .any(|body| self.steps_to_start(answer, obstacle, body).is_some())
        });
        answers
    }

    fn ways_past_beam(&self) -> Vec<Answer> {
        let leaps = self
            .crew
            .iter()
            .flat_map(|body| body.abilities(self.side.rules))
            .filter(|it| it.has(Effect::Leap));
        let mut answers = Vec::new();
        // A rescued prisoner could not leap back across with the operative.
        if self.side.briefing.objective != Objective::Rescue {
            answers.extend(leaps.take(1).map(|it| Answer::Leap(it.name)));
        }
        answers.extend(
            self.site
                .places_of(Fitting::Terminal)
                .map(Answer::UseTerminal),
        );
        answers.extend(self.site.places_of(Fitting::PowerBox).map(Answer::CutPower));
        answers.push(Answer::WalkThrough);
        answers
    }

    fn ways_past_lock(&self, lock: Obstacle) -> Vec<Answer> {
        let mut answers = [Means::Inside, Means::Card, Means::Hack, Means::Pry]
            .map(Answer::Open)
            .to_vec();
        if lock.fitting == Fitting::CardLock
            && let Some((holder, _)) = self.side.goals.security.card
        {
            answers.push(Answer::LiftCard(holder));
        }
        let switches: Vec<Pos> = self
            .site
            .places_of(Fitting::Switch { opens: lock.at })
            .collect();
        match (lock.fitting, &switches[..]) {
            (Fitting::TwoKeyLock, &[one, other]) => answers.push(Answer::TurnKeys([one, other])),
            _ => answers.extend(switches.into_iter().map(Answer::HoldSwitch)),
        }
        let is_an_opening =
            |at: &Pos| matches!(self.side.chart.tile(*at), Tile::Vent | Tile::Window);
        answers.extend(
            lock.at
                .square(CLIMBING_RANGE)
                .filter(is_an_opening)
                .map(Answer::Climb),
        );
        answers.extend([Means::Drill, Means::Force].map(Answer::Open));
        answers
    }

    /// Returns `None` if a lock is in the way.
    pub fn steps_to_console(&self, console: Pos, body: &Body) -> Option<i32> {
        let is_in_reach = console
            .neighbours()
            .iter()
            .any(|&at| self.side.chart.connected(body.at, at));
        is_in_reach.then(|| self.walk(body.at, console))
    }

    /// Those who would hold two switches. The leader is left free if there are enough others.
    pub fn key_holders(&self) -> &'a [Body] {
        &self.crew[usize::from(self.crew.len() > 2)..]
    }

    /// Returns how many steps a unit must walk to start on a method, or `None` if the unit cannot use that method.
    pub fn steps_to_start(&self, answer: Answer, obstacle: Obstacle, body: &Body) -> Option<i32> {
        let chart = self.side.chart;
        let is_the_leader = self.crew.first().is_some_and(|leader| leader.id == body.id);
        let place = match answer {
            Answer::Open(means) => {
                let stand = [obstacle.near, obstacle.far]
                    .into_iter()
                    .find(|&at| chart.connected(body.at, at))?;
                let his_way = self
                    .side
                    .profile(body)
                    .moved_to(stand)
                    .means_to_open(obstacle.at, self.site);
                (his_way == means).then_some(stand)?
            }
            Answer::LiftCard(_) => {
                let (_, beat) = self.side.goals.security.card.as_ref()?;
                beat.iter()
                    .copied()
                    .find(|&at| chart.connected(body.at, at))?
            }
            // The leader cannot hold the switch, because the leader has to go through the door.
            Answer::HoldSwitch(_) if is_the_leader => return None,
            Answer::UseTerminal(_) | Answer::CutPower(_)
                if is_the_leader && self.crew.len() > 1 =>
            {
                return None;
            }
            Answer::HoldSwitch(at) | Answer::UseTerminal(at) | Answer::CutPower(at) => {
                return self.steps_to_console(at, body);
            }
            Answer::TurnKeys(_) if self.crew.len() < 2 => return None,
            Answer::TurnKeys([one, other]) => {
                return Some(
                    self.steps_to_console(one, body)?
                        .max(self.steps_to_console(other, body)?),
                );
            }
            Answer::Climb(opening) => {
                let can_climb = self.side.rules.kind(body.kind).is(Trait::Climber)
                    && !chart.connected(body.at, obstacle.far);
                let leads_in = |&stand: &Pos| {
                    chart.connected(body.at, stand)
                        && chart.connected(beyond(stand, opening), obstacle.far)
                };
                opening
                    .neighbours()
                    .into_iter()
                    .find(leads_in)
                    .filter(|_| can_climb)?
            }
            Answer::Leap(name) => {
                let leap = self.side.rules.ability(name);
                let clears_it = self
                    .side
                    .profile(body)
                    .moved_to(obstacle.near)
                    .check_reach(leap, obstacle.far, chart)
                    .is_ok();
                (is_the_leader && body.knows(leap, self.side.rules) && clears_it)
                    .then_some(obstacle.near)?
            }
            Answer::WalkThrough => obstacle.near,
        };
        Some(self.walk(body.at, place))
    }
}
