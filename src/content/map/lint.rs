//! Faults in a map that reads correctly but would not play as its author meant.

use super::Map;
use super::drawing::Layout;
use crate::content::text::Error;
use crate::grid::{Pos, Tile};
use crate::protocol::{Mode, Side};
use crate::rules::Rules;

/// A cave map has corners everywhere; a few make the point.
const MOST_CORNERS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

impl Map {
    pub(crate) fn lint(&self, layout: &Layout, rules: &Rules) -> Vec<(Severity, Error)> {
        let reachable = |to: Pos| {
            self.starts(Side::Blue)
                .any(|from| self.grid.connected(from, to))
        };
        let mut found = Vec::new();
        let mut note =
            |severity, at: Pos, cause: String| found.push((severity, layout.error(at, cause)));
        if self.mode == Mode::Mission {
            for site in self.sites().filter(|&site| !reachable(site)) {
                note(
                    Severity::Error,
                    site,
                    "the objective is unreachable: no operative can walk to it".into(),
                );
            }
            if let Some(&exit) = self
                .exits
                .first()
                .filter(|_| !self.exits.iter().any(|&exit| reachable(exit)))
            {
                note(
                    Severity::Error,
                    exit,
                    "the exit is unreachable: no operative can walk to it".into(),
                );
            }
            let bounds = &rules.numbers.attackers;
            if self
                .attackers
                .is_some_and(|cap| !(bounds.floor..=bounds.ceiling).contains(&cap))
            {
                let cause = format!(
                    "`attackers` will be kept within {} to {} in a mission",
                    bounds.floor, bounds.ceiling
                );
                note(Severity::Warning, Pos::default(), cause);
            }
        } else if let Some(stranded) = self.starts(Side::Red).find(|&at| !reachable(at)) {
            note(
                Severity::Warning,
                stranded,
                "no blue unit can walk to this one, so the game may end in a draw".into(),
            );
        }
        for at in self.corner_gaps().take(MOST_CORNERS) {
            note(
                Severity::Warning,
                at,
                "walls meet only at a corner here, so sight and shots pass between them".into(),
            );
        }
        found.extend(layout.stranded.iter().map(|&(unit, point, place)| {
            let cause = format!(
                "the patrol point [{}, {}] is unreachable from [{}, {}]",
                point.x, point.y, unit.x, unit.y
            );
            (Severity::Error, Error::at(&layout.file, place, cause))
        }));
        found
    }

    /// The upper wall of each pair that touch only diagonally.
    pub(crate) fn corner_gaps(&self) -> impl Iterator<Item = Pos> {
        let wall = |at: Pos| self.grid.tile(at) == Tile::Wall;
        let open = |at: Pos| !self.grid.tile(at).is_solid();
        let gap = move |at: Pos, x: i32| {
            wall(at + Pos::new(x, 1)) && open(at + Pos::new(x, 0)) && open(at + Pos::new(0, 1))
        };
        self.grid
            .positions()
            .filter(move |&at| wall(at) && (gap(at, 1) || gap(at, -1)))
    }
}
