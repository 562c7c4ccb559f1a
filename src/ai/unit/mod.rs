//! One unit's mind: what it knows of itself, and three state machines that turn that into a command.
//!
//! ```text
//! role       runs the trees, and sets a goal          Idle, Acting
//! behaviour  pursues the goal, and gives a motion     Idle, Pursuing
//! base       turns the motion into one command        Standing, Turning, Acting, Waiting, BetweenSteps, Stepping
//! ```
//!
//! Goals go down and status comes up. Each layer writes only its own state.

pub(crate) mod urges;

pub(crate) mod radio;
pub(crate) mod stimulus;

pub(crate) mod me;

pub(crate) mod perception;

pub(crate) mod reasoning;

pub(crate) mod base;

pub(crate) mod behaviour;

pub(crate) mod facts;

pub(crate) mod role;

mod mind;

pub(crate) use mind::Mind;
