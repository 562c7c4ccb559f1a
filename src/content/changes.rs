//! Summarises what a mod adds to the game and what it overrides.

use super::{Content, Source};
use std::collections::BTreeMap;

/// One line, such as "adds role spotter; overrides kind guard".
pub(crate) fn summary(modded: &Content) -> String {
    let stock = inventory(&Content::built_in());
    let mut added = Vec::new();
    let mut overridden = Vec::new();
    for (name, description) in inventory(modded) {
        match stock.get(&name) {
            None => added.push(name),
            Some(original) if *original != description => overridden.push(name),
            Some(_) => {}
        }
    }
    for file in ["rules.toml", "prior.json", "network.json"] {
        if modded.sources.iter().any(|it: &Source| it.is_named(file)) {
            overridden.push(file.into());
        }
    }
    let added = added.join(", ");
    let overridden = overridden.join(", ");
    match (added.is_empty(), overridden.is_empty()) {
        (true, true) => "changes nothing".into(),
        (false, true) => format!("adds {added}"),
        (true, false) => format!("overrides {overridden}"),
        (false, false) => format!("adds {added}; overrides {overridden}"),
    }
}

/// Maps the name of every role, kind, ability and so on to a description that changes whenever its definition does.
fn inventory(content: &Content) -> BTreeMap<String, String> {
    let playbook = &content.book.playbook;
    let rules = &content.book.rules;
    let mut all = BTreeMap::new();
    for role in &playbook.roles {
        let name = match &*role.set {
            "squad" => format!("role {}", role.name),
            set => format!("role {} ({set})", role.name),
        };
        all.insert(name, super::print::role(role));
    }
    for routine in &playbook.routines {
        all.insert(
            format!("routine {}", routine.name),
            super::print::routine(routine),
        );
    }
    for tactic in &playbook.tactics {
        all.insert(format!("tactic {}", tactic.name), format!("{tactic:?}"));
    }
    for doctrine in &playbook.doctrines {
        // New roles and tactics join a doctrine automatically. That is not an override, so they are left out here.
        let set = playbook.roles_of(doctrine).next().map(|role| &role.set);
        let keys = (
            &doctrine.about,
            set,
            &doctrine.before,
            &doctrine.after,
            &doctrine.systems,
        );
        all.insert(format!("doctrine {}", doctrine.name), format!("{keys:?}"));
    }
    for kind in rules.kinds.iter() {
        all.insert(format!("kind {}", kind.name), format!("{kind:?}"));
    }
    for ability in rules.abilities.iter() {
        all.insert(format!("ability {}", ability.name), format!("{ability:?}"));
    }
    for name in rules.statuses.names() {
        all.insert(
            format!("status {name}"),
            format!("{:?}", rules.statuses.get(name)),
        );
    }
    for name in rules.upgrades.names() {
        all.insert(
            format!("upgrade {name}"),
            format!("{:?}", rules.upgrades.get(name)),
        );
    }
    for name in rules.weapons.names() {
        all.insert(
            format!("weapon {name}"),
            format!("{:?}", rules.weapons[name]),
        );
    }
    for name in rules.countermeasures.names() {
        all.insert(
            format!("countermeasure {name}"),
            format!("{:?}", rules.countermeasures[name]),
        );
    }
    for name in rules.resources.names() {
        all.insert(
            format!("resource {name}"),
            format!("{:?}", rules.resources.get(name)),
        );
    }
    for room in content.rooms.iter() {
        all.insert(format!("room {}", room.name), format!("{room:?}"));
    }
    for (name, personality) in &rules.personalities {
        all.insert(format!("personality {name}"), format!("{personality:?}"));
    }
    for (topic, lines) in &rules.callouts.0 {
        all.insert(format!("call-out {topic}"), format!("{lines:?}"));
    }
    all
}
