//! The base layer: turns one tick's motion into one command. It is the only layer that handles walking pace and
//! turning.

use crate::ai::knowledge::Duty;
use crate::ai::unit::reasoning::UnitContext;
use crate::grid::{Dir, Facing, Pos};
use crate::protocol::{Action, Alert, Carry, Chore, Command, Order, Target};
use crate::rules::Permit;
use serde::{Deserialize, Serialize};

/// A hostile unit keeps facing an enemy within this range.
const THREAT_RANGE: i32 = 11;

/// The movement or action that the behaviour layer requests for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Stand,
    Look(Facing),
    Go(Stride),
    /// Stand still until the way to this destination is clear.
    WaitFor(Pos),
    Act(Action),
}

/// A step, or a two-step sprint if the unit has the stamina.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stride {
    pub first: Dir,
    pub then: Option<Dir>,
    /// The tile to look toward.
    pub ahead: Pos,
    pub bound_for: Option<Pos>,
    /// Whether a guard at ease steps on every tick, instead of on every second one.
    pub hurried: bool,
}

/// The base layer's state: what the body was last told to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BaseLayer {
    #[default]
    Standing,
    Turning,
    Acting,
    /// Blocked on the way to a destination.
    Waiting {
        bound_for: Pos,
    },
    /// Travelling, but pausing between steps or turning toward the next one.
    BetweenSteps {
        bound_for: Option<Pos>,
    },
    /// A step was commanded. The next tick's senses show whether it succeeded.
    Stepping {
        onto: Pos,
        bound_for: Option<Pos>,
    },
}

impl BaseLayer {
    /// The unit's current destination, if it has one.
    pub fn destination(self) -> Option<Pos> {
        match self {
            Self::Standing | Self::Turning | Self::Acting => None,
            Self::Waiting { bound_for } => Some(bound_for),
            Self::BetweenSteps { bound_for } | Self::Stepping { bound_for, .. } => bound_for,
        }
    }

    /// Call this after the tick has been played. Returns the tile that the unit tried to step onto, if any.
    pub fn finish_step(&mut self) -> Option<Pos> {
        let Self::Stepping { onto, bound_for } = *self else {
            return None;
        };
        *self = Self::BetweenSteps { bound_for };
        Some(onto)
    }

    /// Enters the state that a motion calls for, and gives its command.
    pub fn command(&mut self, motion: Motion, context: UnitContext) -> Command {
        let here = context.at();
        let mut command = Command::default();
        match motion {
            Motion::Stand => {
                *self = Self::Standing;
                command.face = facing_the_threat(context, here);
            }
            Motion::WaitFor(bound_for) => {
                *self = Self::Waiting { bound_for };
                command.face = facing_the_threat(context, here);
            }
            Motion::Look(facing) => {
                *self = Self::Turning;
                command.face = Some(turn_toward(context, facing));
            }
            Motion::Act(action) => {
                *self = Self::Acting;
                command.action = action;
                command.face = facing_during(context, action);
            }
            Motion::Go(stride) => {
                command = if turns_slowly(context) {
                    pace(context, stride)
                } else {
                    speed_up(context, stride)
                };
                let bound_for = stride.bound_for;
                *self = match command.action {
                    Action::Wait => Self::BetweenSteps { bound_for },
                    _ => Self::Stepping {
                        onto: here.step(stride.first),
                        bound_for,
                    },
                };
            }
        }
        command.low = keeps_low(context, command.action);
        command.rifle = carry(context, motion);
        command
    }
}

/// Whether the unit is a guard who is not hostile. Such a guard turns 45 degrees per tick, so that his vision cone
/// sweeps predictably.
fn turns_slowly(context: UnitContext) -> bool {
    context.side.duty == Duty::Sentry && !context.me.is_hostile()
}

/// Chooses how the rifle is carried. Only a unit that is advancing and may attack raises it; a dodging unit does not.
fn carry(context: UnitContext, motion: Motion) -> Carry {
    let UnitContext { me, side, .. } = context;
    let is_advancing = matches!(
        motion,
        Motion::Go(Stride {
            bound_for: Some(_),
            ..
        })
    );
    if !is_advancing || !me.is_hostile() || !me.is_permitted(Permit::Attack, side) {
        return Carry::Down;
    }
    let step = context.squad().and_then(|team| team.step(side.tactic));
    if step.is_some_and(|step| step.storm) {
        Carry::Storming
    } else {
        Carry::Up
    }
}

/// Whether the unit crouches. Until the crew is seen, followers crouch, and so does an operative who is waiting at her
/// job.
fn keeps_low(context: UnitContext, action: Action) -> bool {
    let me = context.me;
    let trails = !context.leads() && matches!(me.order, Order::Follow | Order::Hold);
    let waits = me.job().is_some()
        && !context.side.is_leader(me.body.id)
        && (action == Action::Wait || me.body.doing(Chore::Hold));
    (trails || waits) && !me.is_hostile()
}

fn turn_toward(context: UnitContext, wanted: Facing) -> Facing {
    if !turns_slowly(context) {
        return wanted;
    }
    let facing = context.me.body.facing;
    facing.turned(facing.turn_to(wanted).signum())
}

fn facing_the_threat(context: UnitContext, from: Pos) -> Option<Facing> {
    // Flanking shots do more damage, so facing an enemy who is aiming at the unit takes priority.
    let target = context.aimers().next().or(context.target())?.seen.at;
    if !context.me.is_hostile() || !from.within(target, THREAT_RANGE) {
        return None;
    }
    Facing::toward(from, target)
}

fn facing_during(context: UnitContext, action: Action) -> Option<Facing> {
    match action {
        Action::Reload | Action::Radio(_) => facing_the_threat(context, context.at()),
        Action::Use(_, Target::Unit(unit)) => match context.me.memory.contacts.get(unit) {
            Some(enemy) => Facing::toward(context.at(), enemy.seen.at),
            None => facing_the_threat(context, context.at()),
        },
        Action::Shoot(target) => Facing::toward(
            context.at(),
            context.me.memory.contacts.get(target)?.seen.at,
        ),
        _ => None,
    }
}

fn facing_along(context: UnitContext, stride: Stride) -> Facing {
    Facing::toward(context.at(), stride.ahead).unwrap_or(stride.first.facing())
}

/// Moves a guard who is not hostile. Patrols step on every second tick, and turn before they walk.
fn pace(context: UnitContext, stride: Stride) -> Command {
    let body = &context.me.body;
    let along = facing_along(context, stride);
    let facing = turn_toward(context, along);
    let hurried = stride.hurried || body.alert == Alert::Searching;
    let in_step = hurried || (context.side.now + body.id.0).is_multiple_of(2);
    let has_turned = facing.turn_to(along).abs() <= 1;
    // A hurried unit steps without waiting to turn. Otherwise an escort would fall behind at corners, and a unit in a
    // traffic jam would never get out.
    let action = if in_step && (has_turned || stride.hurried) {
        Action::Step(stride.first)
    } else {
        Action::Wait
    };
    Command {
        face: Some(facing),
        ..action.into()
    }
}

fn speed_up(context: UnitContext, stride: Stride) -> Command {
    let action = match stride.then {
        Some(then) if context.sprints() > 0 => Action::Sprint(stride.first, then),
        _ => Action::Step(stride.first),
    };
    let threat = facing_the_threat(context, context.at().step(stride.first));
    Command {
        face: Some(threat.unwrap_or(facing_along(context, stride))),
        ..action.into()
    }
}
