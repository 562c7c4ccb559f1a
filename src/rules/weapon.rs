//! Weapons that a crew can buy. Equipping one gives the operative a derived kind: her usual kind with that gun.

use super::kind::Gun;
use super::{Kind, KindId, Method, Symbol};
use serde::Deserialize;

pub(crate) type WeaponId = Symbol;

/// An entry of `weapons.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub about: String,
    /// The methods (play styles) that it helps.
    #[serde(default)]
    pub suits: Vec<Method>,
    pub gun: Gun,
}

/// What a body's kind is called when it carries a weapon, such as `scout+shotgun`.
pub(crate) fn armed_kind(kind: KindId, weapon: Option<WeaponId>) -> KindId {
    match weapon {
        Some(weapon) => Symbol::new(&format!("{kind}+{weapon}")),
        None => kind,
    }
}

impl Kind {
    /// Returns this kind with another gun. It keeps its `name`, so that scripts and screens treat it as the same kind.
    pub fn armed_with(&self, name: WeaponId, weapon: &Weapon) -> Self {
        Self {
            gun: Some(weapon.gun),
            weapon: Some(name),
            ..self.clone()
        }
    }
}
