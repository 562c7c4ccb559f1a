//! A map's `vault` setting, and which side of each lock is the inside.

use super::Map;
use crate::grid::Pos;
use crate::protocol::{Fitting, Objective, Side, Vault, Zone, beyond};

/// Turns the map's locks into those of the vault. The error says what the map lacks.
pub(super) fn apply(map: &mut Map, vault: Vault) -> Result<(), &'static str> {
    let site = &mut map.site;
    site.vault = Some(vault);
    let has_a_core = site.core().next().is_some();
    let leads_to_the_core = |lock: Pos| {
        lock.neighbours()
            .iter()
            .any(|&at| site.zone_at(at) == Zone::Core)
    };
    let switches = |lock: Pos| site.places_of(Fitting::Switch { opens: lock }).count();
    let (locks, fitting, otherwise): (Vec<Pos>, _, _) = match vault {
        Vault::HeldLock => (
            site.places_of(Fitting::HeldLock).collect(),
            Fitting::HeldLock,
            "this vault needs a lock (`D`) with a switch (`S`)",
        ),
        Vault::TwoKeys => (
            site.locks().filter(|&lock| switches(lock) == 2).collect(),
            Fitting::TwoKeyLock,
            "this vault needs a lock (`D`) with two switches (`S`)",
        ),
        Vault::Drill => (
            site.places_of(Fitting::CardLock)
                .filter(|&lock| !has_a_core || leads_to_the_core(lock))
                .collect(),
            Fitting::DrillLock,
            "this vault needs a lock (`D`) with no switch, which leads into the core if there is one",
        ),
        Vault::Heavy | Vault::Courier if vault.allows(map.objective) => return Ok(()),
        Vault::Heavy => return Err("a heavy prize needs `objective = \"steal\"`"),
        Vault::Courier => return Err("a courier is a unit with `target = true`"),
    };
    for (_, old) in site
        .fittings
        .iter_mut()
        .filter(|(at, _)| locks.contains(at))
    {
        *old = fitting;
    }
    if locks.is_empty() {
        Err(otherwise)
    } else {
        Ok(())
    }
}

impl Vault {
    pub(crate) fn allows(self, objective: Objective) -> bool {
        match self {
            Self::Heavy => objective == Objective::Steal,
            Self::Courier => objective == Objective::Eliminate,
            Self::HeldLock | Self::TwoKeys | Self::Drill => true,
        }
    }
}

/// Where the zones do not say which side of a lock is the inside, it is the side farther from the crew's start. A lock
/// that can be walked round has no inside.
pub(super) fn find_inner_sides(map: &mut Map) {
    let Some(start) = map
        .starts(Side::Blue)
        .next()
        .filter(|_| map.site.locks().next().is_some())
    else {
        return;
    };
    let (site, grid) = (&map.site, &map.grid);
    let mut undecided = Vec::new();
    for lock in site.locks() {
        for side in lock.neighbours() {
            let other = beyond(side, lock);
            let divides =
                grid.walkable(side) && grid.walkable(other) && !grid.connected(side, other);
            if divides && site.zone_at(side) == site.zone_at(other) {
                undecided.push((lock, side));
            }
        }
    }
    if undecided.is_empty() {
        return;
    }
    let steps: crate::grid::PosMap<i32> = site
        .without_locks(grid)
        .flood_all(start)
        .into_iter()
        .collect();
    undecided.retain(|&(lock, side)| steps.get(&side) > steps.get(&beyond(side, lock)));
    map.site.inner_sides = undecided;
}
