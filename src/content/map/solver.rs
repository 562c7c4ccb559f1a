//! Checks whether a crew can finish a mission without forcing a lock or tripping a beam. The check is independent of
//! the map generator and the AI's planner: it expands the set of reachable tiles until that stops growing.

use super::Map;
use crate::grid::{Pos, PosSet, Tile};
use crate::protocol::{Fitting, Side, beyond};
use crate::rules::{Effect, Kind, Rules, Trait};

/// Returns every combination of three specialists.
pub(crate) fn all_crews(rules: &Rules) -> Vec<[&Kind; 3]> {
    let kinds: Vec<&Kind> = rules.specialists().map(|(kind, _)| kind).collect();
    let mut crews = Vec::new();
    for first in 0..kinds.len() {
        for second in first + 1..kinds.len() {
            for third in second + 1..kinds.len() {
                crews.push([kinds[first], kinds[second], kinds[third]]);
            }
        }
    }
    crews
}

pub(crate) fn can_finish_quietly(map: &Map, crew: &[&Kind], rules: &Rules) -> bool {
    let crew = &crew[..crew.len().min(map.starts(Side::Blue).count())];
    let mut solver = Solver {
        map,
        crew,
        rules,
        reached: map.starts(Side::Blue).collect(),
    };
    while solver.widen() {}
    let can_take_down_target = crew.len() > 1
        || solver.has(Trait::Strong)
        || !map.units.iter().any(|unit| unit.target && unit.helmet);
    can_take_down_target
        && map.sites().all(|at| solver.reached.contains(&at))
        && map.exits.iter().any(|at| solver.reached.contains(at))
}

struct Solver<'a> {
    map: &'a Map,
    crew: &'a [&'a Kind],
    rules: &'a Rules,
    reached: PosSet,
}

impl Solver<'_> {
    fn has(&self, wanted: Trait) -> bool {
        self.crew.iter().any(|kind| kind.is(wanted))
    }

    fn can_leap(&self) -> bool {
        let mut abilities = self.crew.iter().flat_map(|kind| &kind.abilities);
        abilities.any(|&name| self.rules.ability(name).has(Effect::Leap))
    }

    fn can_work(&self, console: Fitting) -> bool {
        let mut sides = self.map.site.places_of(console).flat_map(Pos::neighbours);
        sides.any(|at| self.reached.contains(&at))
    }

    /// Flood-fills with the means that are now in reach. Returns whether any tiles were added.
    fn widen(&mut self) -> bool {
        let before = self.reached.len();
        // The set's iteration order does not matter, because the fill repeats until nothing is added.
        let mut frontier: Vec<Pos> = self.reached.iter().copied().collect();
        while let Some(from) = frontier.pop() {
            for next in from.neighbours() {
                if let Some(to) = self.gets_to(from, next)
                    && self.reached.insert(to)
                {
                    frontier.push(to);
                }
            }
        }
        self.reached.len() > before
    }

    /// Returns where an operative ends up when moving from `from` into the adjacent `next`, or `None` if none can.
    fn gets_to(&self, from: Pos, next: Pos) -> Option<Pos> {
        let Map { grid, site, .. } = self.map;
        let far_side = Some(beyond(from, next))
            .filter(|&at| grid.tile(at).is_ground() && !site.has_a_beam_at(at));
        match site.fitting_at(next) {
            Some(lock) if lock.is_lock() => {
                (site.is_inside(next, from) || self.can_open(lock, next)).then_some(next)
            }
            Some(Fitting::Beam)
                if self.can_work(Fitting::Terminal) || self.can_work(Fitting::PowerBox) =>
            {
                Some(next)
            }
            Some(Fitting::Beam) => far_side.filter(|_| self.can_leap()),
            _ if matches!(grid.tile(next), Tile::Vent | Tile::Window) => {
                far_side.filter(|_| self.has(Trait::Climber))
            }
            _ => grid.walkable(next).then_some(next),
        }
    }

    fn can_open(&self, lock: Fitting, at: Pos) -> bool {
        let is_in_reach = |switch: Pos| {
            switch
                .neighbours()
                .iter()
                .any(|it| self.reached.contains(it))
        };
        let mut switches = self.map.site.places_of(Fitting::Switch { opens: at });
        match lock {
            Fitting::HeldLock => return self.crew.len() > 1 && switches.any(is_in_reach),
            Fitting::TwoKeyLock => return self.crew.len() > 1 && switches.all(is_in_reach),
            Fitting::DrillLock => return true,
            _ => {}
        }
        let has_the_card = self
            .map
            .units
            .iter()
            .any(|unit| unit.card && self.reached.contains(&unit.at));
        has_the_card || self.has(Trait::Hacker) || self.has(Trait::Strong)
    }
}
