//! Issues a new squad's kit to the members whom its controller has chosen for each role.

use crate::ai::Rulebook;
use crate::protocol::{Body, Event, Side, UnitId};
use crate::rules::Trait;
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

/// On a map with no squad, each kit goes to one of the guards, so that the patrols still have a healer and a grenadier.
pub(super) fn share_if_there_is_no_squad(resolver: &mut Resolver) {
    let (world, rules) = (&*resolver.world, resolver.rules);
    if world.units.iter().any(|unit| unit.post.squad.is_some()) {
        return;
    }
    let can_carry = |body: &&Body| {
        let kind = rules.kind(body.kind);
        kind.has_rifle() && !kind.is(Trait::Commands) && body.pouch.is_empty()
    };
    let guards: Vec<UnitId> = world
        .standing(Side::Red)
        .filter(can_carry)
        .map(|body| body.id)
        .collect();
    if guards.len() <= rules.numbers.kits.len() {
        return;
    }
    for (unit, kit) in guards.into_iter().rev().zip(rules.numbers.kits.values()) {
        for (resource, left) in kit.iter() {
            resolver.emit(Event::Stock {
                unit,
                resource,
                left,
            });
        }
    }
}
