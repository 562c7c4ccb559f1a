//! A spatial index of where allies recently went down. A battle can have hundreds of casualties.

use crate::ai::knowledge::blackboard::Fallen;
use crate::grid::{Buckets, Pos, PosSet};

/// The side's recent losses, as of one tick.
#[derive(Clone)]
pub(crate) struct Casualties {
    places: Buckets<()>,
    /// The tiles on or adjacent to a casualty's position.
    bloodied: PosSet,
}

impl Casualties {
    pub fn of(fallen: &[Fallen]) -> Self {
        let places = fallen.iter().map(|it| it.seen.at);
        let mut bloodied = PosSet::with_capacity_and_hasher(9 * fallen.len(), Default::default());
        bloodied.extend(places.clone().flat_map(|at| at.square(1)));
        Self {
            places: places.map(|at| (at, ())).collect(),
            bloodied,
        }
    }

    pub fn is_near_casualty(&self, at: Pos) -> bool {
        self.bloodied.contains(&at)
    }

    /// Calls `visit` with the position of each casualty within `range` of `centre`.
    pub fn visit(&self, centre: Pos, range: i32, mut visit: impl FnMut(Pos)) {
        self.places.visit(centre, range, |at, ()| visit(at));
    }
}
