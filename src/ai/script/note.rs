//! The names under which a script remembers things: `me.counter "shots"`, `side.place "rally"`.

use crate::rules::Symbol;
use serde::{Deserialize, Serialize};
use std::fmt;
use strum::{Display, IntoStaticStr, VariantArray};

/// Whose notebook a note is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Keeper {
    Me,
    Side,
}

/// What a note holds.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum NoteKind {
    Counter,
    Timer,
    Place,
}

/// One thing that can be remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Note {
    pub keeper: Keeper,
    pub kind: NoteKind,
    pub name: Symbol,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{} \"{}\"", self.keeper, self.kind, self.name)
    }
}
