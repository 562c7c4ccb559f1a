//! The guns that a crew can buy. A member who carries one is of a kind of her own: her usual one, with that gun.

use super::kind::Gun;
use super::{Kind, KindId, Method, Symbol};
use serde::Deserialize;

pub(crate) type WeaponId = Symbol;

/// An entry of `weapons.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub about: String,
    /// The ways of working that it helps.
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
    /// It keeps its `name`, so that scripts and screens know it for the same kind.
    pub fn armed_with(&self, name: WeaponId, weapon: &Weapon) -> Self {
        Self {
            gun: Some(weapon.gun),
            weapon: Some(name),
            ..self.clone()
        }
    }
}
