//! Finds problems in a map that parses correctly but would not play as its author intended.

use super::Map;
use super::drawing::{Layout, StrandedPoint};
use super::solver::{all_crews, can_finish_quietly};
use crate::content::text::Error;
use crate::grid::{Pos, Tile};
use crate::protocol::{Mode, Side};
use crate::rules::Rules;

/// Limits the warnings about corner gaps, since a cave map has them everywhere.
const MAX_CORNERS: usize = 5;

/// Whether a finding fails the check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

/// A problem in a map, with its location.
type Finding = (Severity, Error);

impl Map {
    pub(crate) fn lint(&self, layout: &Layout, rules: &Rules) -> Vec<Finding> {
        let mut found = match self.mode {
            Mode::Mission => self.lint_mission(layout, rules),
            Mode::Skirmish => self.lint_skirmish(layout),
        };
        for warning in &layout.warnings {
            found.push((Severity::Warning, warning.clone()));
        }
        for at in self.corner_gaps().take(MAX_CORNERS) {
            let cause = "walls meet only at a corner here, so sight and shots pass between them";
            found.push((Severity::Warning, layout.error(at, cause)));
        }
        for &StrandedPoint { unit, point, place } in &layout.stranded {
            let cause = format!(
                "the patrol point [{}, {}] is unreachable from [{}, {}]",
                point.x, point.y, unit.x, unit.y
            );
            found.push((Severity::Error, Error::at(&layout.file, place, cause)));
        }
        found
    }

    fn lint_mission(&self, layout: &Layout, rules: &Rules) -> Vec<Finding> {
        let mut found = Vec::new();
        for site in self.sites() {
            if !self.blue_can_reach(site) {
                let cause = "the objective is unreachable: no operative can walk to it";
                found.push((Severity::Error, layout.error(site, cause)));
            }
        }
        if let Some(&first) = self.exits.first()
            && !self.exits.iter().any(|&exit| self.blue_can_reach(exit))
        {
            let cause = "the exit is unreachable: no operative can walk to it";
            found.push((Severity::Error, layout.error(first, cause)));
        }
        if found.is_empty() {
            found.extend(self.lint_security(layout, rules));
        }
        let floor = rules.numbers.attackers.floor;
        let ceiling = rules.numbers.attackers.ceiling;
        if let Some(cap) = self.attackers
            && !(floor..=ceiling).contains(&cap)
        {
            let cause =
                format!("`attackers` will be kept within {floor} to {ceiling} in a mission");
            found.push((Severity::Warning, layout.error(Pos::default(), cause)));
        }
        found
    }

    /// Warns if some crew cannot finish quietly. Any lock can be forced, but that should not be the only option.
    fn lint_security(&self, layout: &Layout, rules: &Rules) -> Option<Finding> {
        // An exercise has a fixed crew, and forcing a lock may be its purpose.
        if self.exercise.is_some() {
            return None;
        }
        let &(first, _) = self.site.fittings.first()?;
        let stuck = all_crews(rules)
            .into_iter()
            .find(|crew| !can_finish_quietly(self, crew, rules))?;
        let names: Vec<&str> = stuck
            .iter()
            .filter_map(|kind| Some(kind.specialty.as_ref()?.name.as_str()))
            .collect();
        let cause = format!(
            "a crew of {} has to force a lock or trip a beam: is there a card, a switch, a terminal or a power box in reach?",
            names.join(", ")
        );
        Some((Severity::Warning, layout.error(first, cause)))
    }

    fn lint_skirmish(&self, layout: &Layout) -> Vec<Finding> {
        let Some(stranded) = self.starts(Side::Red).find(|&at| {
            !self
                .starts(Side::Blue)
                .any(|from| self.grid.connected(from, at))
        }) else {
            return Vec::new();
        };
        let cause = "no blue unit can walk to this one, so the game may end in a draw";
        vec![(Severity::Warning, layout.error(stranded, cause))]
    }

    fn blue_can_reach(&self, to: Pos) -> bool {
        let open = self.site.without_locks(&self.grid);
        self.starts(Side::Blue).any(|from| open.connected(from, to))
    }

    /// Returns the upper wall of each pair of walls that touch only diagonally.
    pub(crate) fn corner_gaps(&self) -> impl Iterator<Item = Pos> {
        self.grid
            .positions()
            .filter(|&at| self.is_corner_gap(at, 1) || self.is_corner_gap(at, -1))
    }

    /// `across` is 1 for the wall below and to the right, and -1 for the one to the left.
    fn is_corner_gap(&self, at: Pos, across: i32) -> bool {
        let grid = &self.grid;
        grid.tile(at) == Tile::Wall
            && grid.tile(at + Pos::new(across, 1)) == Tile::Wall
            && !grid.tile(at + Pos::new(across, 0)).is_solid()
            && !grid.tile(at + Pos::new(0, 1)).is_solid()
    }
}
