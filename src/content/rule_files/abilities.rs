//! Reads `gadgets.toml` and `abilities.toml`.

use super::{SCHEMA, unknown_name_error};
use crate::content::entries::{self, Entry};
use crate::content::{Error, Layers};
use crate::rules::{Ability, Catalog, Delivery, Effect, KindId, ROUNDS, Rules, Symbol, Targeting};

/// Loads the gadgets and abilities. The statuses and resources in `rules` must already be loaded.
pub(super) fn load(
    layers: Layers,
    rules: &Rules,
    kinds: &[KindId],
    warnings: &mut Vec<Error>,
) -> Result<Catalog<Ability>, Error> {
    let mut entries = entries::read::<Ability>(&layers.named("gadgets.toml"), &SCHEMA, "gadget")?;
    let mut spendable: Vec<Symbol> = rules.resources.names().collect();
    spendable.push(ROUNDS.into());
    for gadget in &mut entries {
        if spendable.contains(&gadget.name) {
            return Err(gadget
                .written
                .error("", format!("`{}` is the name of a resource", gadget.name)));
        }
        gadget.value.carried = true;
        spendable.push(gadget.name);
    }
    entries.extend(entries::read(
        &layers.named("abilities.toml"),
        &SCHEMA,
        "ability",
    )?);

    let mut abilities = Catalog::default();
    for entry in entries {
        if abilities.contains(entry.name) || rules.resources.contains(entry.name) {
            return Err(entry.written.error(
                "",
                format!("`{}` is the name of a gadget or a resource", entry.name),
            ));
        }
        check_names(&entry, rules, kinds, &spendable)?;
        if let Some((key, cause)) = contradiction(&entry.value) {
            return Err(entry.written.error(key, cause));
        }
        if let Some(cause) = no_effect_warning(&entry.value) {
            warnings.push(entry.written.error("", format!("`{}` {cause}", entry.name)));
        }
        let mut ability = entry.value;
        ability.name = entry.name;
        ability.harmful = ability.effects.iter().any(|&effect| harms(effect, rules));
        abilities.insert(entry.name, ability);
    }
    Ok(abilities)
}

fn harms(effect: Effect, rules: &Rules) -> bool {
    match effect {
        Effect::Damage | Effect::Stun | Effect::Sleep | Effect::Fire => true,
        Effect::Status(status) => rules.statuses[status].harmful,
        Effect::Heal | Effect::Smoke | Effect::Jam | Effect::Rattle => false,
        Effect::Wedge | Effect::Breach | Effect::Summon(_) => false,
        Effect::Leap | Effect::Shove | Effect::PutOut | Effect::KeepUnder | Effect::FakeCall => {
            false
        }
    }
}

fn check_names(
    entry: &Entry<Ability>,
    rules: &Rules,
    kinds: &[KindId],
    spendable: &[Symbol],
) -> Result<(), Error> {
    let check = |name: Symbol, fault: Option<String>| match fault {
        Some(cause) => Err(entry.written.error(name.as_str(), cause)),
        None => Ok(()),
    };
    for &effect in &entry.value.effects {
        match effect {
            Effect::Status(name) => check(
                name,
                unknown_name_error("status", name, rules.statuses.names()),
            )?,
            Effect::Summon(name) => check(
                name,
                unknown_name_error("kind", name, kinds.iter().copied()),
            )?,
            _ => {}
        }
    }
    for name in entry.value.cost.unwrap_or_default().names() {
        check(
            name,
            unknown_name_error("resource", name, spendable.iter().copied()),
        )?;
    }
    Ok(())
}

/// Returns a key that conflicts with the ability's other keys, and an explanation.
fn contradiction(ability: &Ability) -> Option<(&'static str, &'static str)> {
    let summons = ability
        .effects
        .iter()
        .any(|effect| matches!(effect, Effect::Summon(_)));
    if ability.reach == 0 && ability.delivery != Delivery::Touch {
        Some(("", "it needs a `reach`, unless its delivery is \"touch\""))
    } else if ability.delivery == Delivery::Aimed && ability.target != Targeting::Enemy {
        Some((
            "delivery",
            "only what has `target = \"enemy\"` can be aimed",
        ))
    } else if ability.has(Effect::Wedge) && ability.target != Targeting::Door {
        Some(("effects", "a wedge needs `target = \"door\"`"))
    } else if ability.has(Effect::Breach) && ability.target != Targeting::Wall {
        Some(("effects", "a breach needs `target = \"wall\"`"))
    } else if ability.has(Effect::Leap) && ability.target != Targeting::Floor {
        Some(("effects", "a leap needs `target = \"floor\"`"))
    } else if ability.has(Effect::PutOut)
        && (ability.target != Targeting::Fixture || ability.delivery == Delivery::Thrown)
    {
        Some((
            "effects",
            "put_out needs `target = \"fixture\"`, and cannot be thrown",
        ))
    } else if ability.has(Effect::KeepUnder) && ability.target != Targeting::Sleeper {
        Some(("effects", "keep_under needs `target = \"sleeper\"`"))
    } else if summons && ability.target != Targeting::Floor {
        Some(("effects", "a summons needs `target = \"floor\"`"))
    } else if summons && ability.lingers() {
        Some((
            "effects",
            "a summons cannot go with smoke, fire, jam or rattle",
        ))
    } else if ability.sold && !ability.carried {
        Some(("sold", "only a gadget can be sold"))
    } else {
        None
    }
}

/// Returns a warning if the ability's settings would make it or its effects do nothing.
fn no_effect_warning(ability: &Ability) -> Option<&'static str> {
    let takes_power = ability.wounds() || ability.has(Effect::Heal);
    let takes_time = |effect: &Effect| {
        !matches!(
            effect,
            Effect::Damage
                | Effect::Heal
                | Effect::Wedge
                | Effect::Breach
                | Effect::Leap
                | Effect::Shove
                | Effect::PutOut
                | Effect::KeepUnder
                | Effect::FakeCall
        )
    };
    if ability.effects.is_empty() && ability.noise == 0 {
        Some("has no `effects` and makes no `noise`, so it does nothing")
    } else if takes_power && ability.power == 0 {
        Some("has no `power`, so it neither wounds nor heals")
    } else if ability.lasts == 0 && ability.effects.iter().any(takes_time) {
        Some("has no `lasts`, so its effect is over at once")
    } else {
        None
    }
}
