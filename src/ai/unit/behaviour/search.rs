//! Searching: investigating one position, following the side's search assignments, or roaming at random.

use crate::ai::goal::Gait;
use crate::ai::knowledge::Duty;
use crate::ai::unit::base::Motion;
use crate::ai::unit::behaviour::context::{Context, Progress};
use crate::ai::unit::behaviour::navigator::Navigator;
use crate::ai::unit::reasoning::UnitContext;
use crate::grid::{Pos, Tile};
use crate::protocol::{Action, Alert};
use crate::rules::Trait;
use serde::{Deserialize, Serialize};

/// A suspicious unit stares this long before it walks over.
const STARE_TICKS: u32 = 2;
/// How many guards investigate one spot, and how many do so when hostile. The rest search the surrounding rooms.
const ENOUGH_TO_LOOK: i32 = 2;
const ENOUGH_TO_FIGHT: i32 = 4;
/// The roaming radius of a searching guard, and of a strolling civilian.
const SEARCH_ROAM_STEPS: i32 = 9;
const STROLL_STEPS: i32 = 7;
/// A strolling unit pauses for `LINGER_TICKS`, plus a fixed per-unit amount below `LINGER_SPREAD`.
const LINGER_TICKS: u32 = 10;
const LINGER_SPREAD: u32 = 12;
/// A unit that is blocked this many times chooses another destination.
const MAX_BUMPS: u32 = 4;

/// Turns toward a disturbance, walks to it, repairs anything that was tampered with, and looks around.
pub(super) fn investigate(navigator: &mut Navigator, cx: &mut Context, at: Pos) -> Progress {
    let context = cx.context;
    let UnitContext { me, side, .. } = context;
    if is_staring(context) || context.kind().is(Trait::Fixture) {
        return Progress::look(context.at(), at);
    }
    if me.repair_target() == Some(at) {
        return repair(navigator, cx, at);
    }
    let is_sentry = side.duty == Duty::Sentry;
    let is_roused = me.body.alert.is_roused();
    let enough = if me.is_hostile() {
        ENOUGH_TO_FIGHT
    } else {
        ENOUGH_TO_LOOK
    };
    if is_sentry && is_roused && context.allies_closer_to(at) >= enough {
        cx.findings.lead_exhausted = true;
        return Progress::Failed;
    }
    let gait = if is_sentry && me.is_hostile() {
        Gait::Run
    } else {
        Gait::Walk
    };
    let near = if is_roused && side.chart.walkable(at) {
        2
    } else {
        1
    };
    let needs_mending = matches!(side.chart.tile(at), Tile::LampOff | Tile::WedgedDoor);
    match navigator.travel(cx, at, near, gait) {
        Progress::Doing(motion) => Progress::Doing(motion),
        Progress::Done if needs_mending && context.at().steps_to(at) == 1 => {
            Progress::act(Action::Operate(at))
        }
        _ if me.body.alert == Alert::Suspicious => look_about(context),
        _ => {
            cx.findings.lead_exhausted = true;
            Progress::Failed
        }
    }
}

/// Relocks a door, or works on the power box for one tick. The guard is sent back to the box for as long as the power
/// is out.
fn repair(navigator: &mut Navigator, cx: &mut Context, at: Pos) -> Progress {
    let progress = match cx.context.place_beside(at) {
        _ if cx.context.at().steps_to(at) == 1 => Progress::Done,
        Some(stand) => navigator.travel(cx, stand, 0, Gait::Walk),
        None => Progress::Failed,
    };
    cx.findings.lead_exhausted = !progress.is_doing();
    progress.then(|| Progress::act(Action::Operate(at)))
}

fn is_staring(context: UnitContext) -> bool {
    let awareness = &context.me.awareness;
    let now = context.side.now;
    let still_sees_it = awareness.suspicion > 0 && awareness.stimulated_at == now;
    context.me.body.alert == Alert::Suspicious
        && (now < awareness.since + STARE_TICKS || still_sees_it)
}

/// Turns on the spot, in a direction that is fixed per unit, and twice as fast if roused.
fn look_about(context: UnitContext) -> Progress {
    let body = &context.me.body;
    let mut facing = body.facing;
    if context.side.now.is_multiple_of(2) || body.alert.is_roused() {
        let clockwise = context.me.tie_breaker & 2 == 0;
        facing = facing.turned(if clockwise { 1 } else { -1 });
    }
    Progress::Doing(Motion::Look(facing))
}

/// Moves to the unit's search assignment, or roams if it has none.
pub(super) fn search(roam: &mut Roam, navigator: &mut Navigator, cx: &mut Context) -> Progress {
    let UnitContext { me, side, .. } = cx.context;
    if let Some(lane) = me.assignment.lane {
        let progress = navigator.travel(cx, lane, 1, Gait::Walk);
        if progress.is_doing() {
            return progress;
        }
    }
    if let Some(sweep) = me.assignment.sweep {
        // The search assignment replaces the unit's own lead, which would otherwise draw it back after every step away.
        cx.findings.lead_exhausted = me.body.alert == Alert::Searching;
        let progress = navigator.travel(cx, sweep, 1, Gait::Walk);
        if progress.is_doing() {
            return progress;
        }
        cx.findings.sweep_done = true;
        if side.duty == Duty::Sentry {
            return look_about(cx.context);
        }
    }
    let ground = match side.duty {
        Duty::Soldier => Ground::Anywhere,
        Duty::Sentry | Duty::Intruder => Ground::Within(SEARCH_ROAM_STEPS),
    };
    roam.execute(navigator, cx, ground, 0)
}

pub(super) fn wander(roam: &mut Roam, navigator: &mut Navigator, cx: &mut Context) -> Progress {
    let linger = LINGER_TICKS + cx.context.me.tie_breaker % LINGER_SPREAD;
    roam.execute(navigator, cx, Ground::Within(STROLL_STEPS), linger)
}

/// Where a unit may roam to.
#[derive(Clone, Copy)]
enum Ground {
    Within(i32),
    Anywhere,
}

/// Roaming: walking to a series of destinations that the unit chooses itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roam {
    state: RoamState,
    /// Whether a soldier has been to the enemy's end of the field.
    pub crossed_the_field: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum RoamState {
    #[default]
    Choosing,
    Walking(Pos),
    Lingering {
        until: u32,
    },
}

impl Roam {
    pub fn destination(&self) -> Option<Pos> {
        match self.state {
            RoamState::Walking(to) => Some(to),
            RoamState::Choosing | RoamState::Lingering { .. } => None,
        }
    }

    pub fn stop_lingering(&mut self) {
        if let RoamState::Lingering { .. } = self.state {
            self.state = RoamState::Choosing;
        }
    }

    pub fn stop_walking(&mut self) {
        if let RoamState::Walking(_) = self.state {
            self.state = RoamState::Choosing;
        }
    }

    fn execute(
        &mut self,
        navigator: &mut Navigator,
        cx: &mut Context,
        ground: Ground,
        linger: u32,
    ) -> Progress {
        let side = cx.context.side;
        let to = match self.state {
            RoamState::Lingering { until } if side.now < until => return Progress::STAND,
            RoamState::Walking(to) => Some(to),
            RoamState::Choosing | RoamState::Lingering { .. } => match ground {
                Ground::Within(steps) => somewhere_near(cx, steps),
                Ground::Anywhere => self.somewhere_far(cx),
            },
        };
        let Some(to) = to else {
            return Progress::Failed;
        };
        let progress = navigator.travel(cx, to, 1, Gait::Walk);
        if progress.is_doing() && navigator.bumps.count < MAX_BUMPS {
            self.state = RoamState::Walking(to);
            return progress;
        }
        self.crossed_the_field = side.duty == Duty::Soldier;
        self.state = RoamState::Lingering {
            until: side.now + linger,
        };
        look_about(cx.context)
    }

    /// Chooses a soldier's destination: first the enemy's end of the field, keeping his place in the line, and after
    /// that a random room.
    fn somewhere_far(&self, cx: &mut Context) -> Option<Pos> {
        let UnitContext { me, side, .. } = cx.context;
        if !self.crossed_the_field
            && let Some(front) = side.briefing.front
        {
            let start = me.post.route.first().copied().unwrap_or(me.body.at);
            let opposite = front + (start - side.briefing.home);
            if let Some(to) = side.chart.reachable_near(opposite, me.body.at) {
                return Some(to);
            }
        }
        Some(cx.random.pick(&side.chart.regions().all)?.centre)
    }
}

/// Picks at random one of the farther tiles within `steps`, avoiding tiles near an ally in the same room.
fn somewhere_near(cx: &mut Context, steps: i32) -> Option<Pos> {
    let UnitContext { me, side, team } = cx.context;
    let room = |at: Pos| side.chart.regions().at(at);
    let mut ground = side.chart.flood(me.body.at, steps, |_| true);
    ground
        .retain(|&(at, steps)| steps == 0 || !team.any_near(at, 3, |ally| room(ally) == room(at)));
    let &(to, _) = cx.random.pick(&ground[ground.len() / 2..])?;
    Some(to)
}
