//! The names of script variables (notes), such as `me.counter "shots"` and `side.place "rally"`.

use crate::rules::Symbol;
use serde::{Deserialize, Serialize};
use std::fmt;
use strum::{Display, IntoStaticStr, VariantArray};

/// The owner of a variable: the unit or its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Keeper {
    Me,
    Side,
}

/// The type of a variable.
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

/// Identifies one script variable.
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
