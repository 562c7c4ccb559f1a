//! Issues a new squad's kit to the members whom its controller has chosen for each role.

use crate::ai::Rulebook;
use crate::protocol::{Event, UnitId};
use crate::world::{Resolver, World};

/// The members of the squads that form on this tick. Guards who merely meet in a fight are not counted, because they
/// have nowhere to get kit from.
pub(super) fn new_squads(world: &World, thoughts: &[Event]) -> Vec<UnitId> {
    let mut recruits = Vec::new();
    for thought in thoughts {
        if let Event::Squad {
            members, number, ..
        } = thought
        {
            let is_new = |&id: &UnitId| {
                world.unit(id).post.squad == Some(*number) && !world.unit(id).has_mustered
            };
            recruits.extend(members.iter().copied().filter(is_new));
        }
    }
    recruits
}

pub(super) fn issue(recruits: &[UnitId], book: &Rulebook, resolver: &mut Resolver) {
    for &unit in recruits {
        let body = *resolver.world.body(unit);
        let book = book.of(body.side);
        for role in resolver.world.unit(unit).roles.clone() {
            let is_per_squad = book
                .playbook
                .roles
                .iter()
                .any(|it| it.name == &*role && it.per_squad);
            let kit = book
                .rules
                .numbers
                .kits
                .get(&(*role).into())
                .filter(|_| is_per_squad);
            for (item, count) in kit.into_iter().flat_map(|kit| kit.iter()) {
                resolver.emit(Event::Stock {
                    unit,
                    resource: item,
                    left: count.max(body.pouch.get(item)),
                });
            }
        }
    }
}
