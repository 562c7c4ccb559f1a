//! Finds the kits in a mod's `rules.toml` that no squad would ever be issued.

use crate::ai::script::Playbook;
use crate::content::text::unknown;
use crate::content::{Error, Layers};
use crate::rules::Rules;

pub(super) fn without_a_role(playbook: &Playbook, rules: &Rules, layers: Layers) -> Vec<Error> {
    let roles = playbook.roles.iter().filter(|role| role.per_squad);
    let names: Vec<&str> = roles.map(|role| role.name.as_str()).collect();
    let mut mistakes = Vec::new();
    for kit in rules
        .numbers
        .kits
        .keys()
        .map(|name| name.as_str())
        .filter(|kit| !names.contains(kit))
    {
        for source in layers.modded.iter().filter(|it| it.is_named("rules.toml")) {
            if let Some(offset) = source.text.find(kit) {
                let guess = unknown("role", kit, names.iter().copied());
                mistakes.push(source.error(
                    offset,
                    format!("a kit needs a role with `per_squad = true`: {guess}"),
                ));
            }
        }
    }
    mistakes
}
