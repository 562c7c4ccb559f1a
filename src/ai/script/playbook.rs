//! Roles, routines, tactics and doctrines.

use crate::ai::script::expr::Expr;
use crate::ai::script::verb::{LAYERS, Layer, Tree};
use crate::grid::Pos;
use crate::rules::{Name, Named, Permit, Symbol};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// An index into `Playbook::roles`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoleId(pub usize);

/// A job that the controller deals: who may hold it, how many, and what a holder does.
#[derive(Clone, Debug)]
pub(crate) struct Role {
    pub name: Symbol,
    /// The letter that a holder wears on the map.
    pub badge: char,
    /// Doctrines name the set of roles that they deal.
    pub set: Name,
    /// A unit holds at most one role of a group.
    pub group: Option<Name>,
    /// Higher is dealt earlier, and its tree is run earlier.
    pub priority: i32,
    pub permit: Option<Permit>,
    /// The most holders it may have.
    pub quota: Expr,
    /// Goes to any unit that is left with no role of its group, whatever the quota.
    pub catch_all: bool,
    /// What a unit must meet to be given it.
    pub needs: Expr,
    pub fitness: Expr,
    /// Added to the fitness of one who holds it already.
    pub holder_bonus: i32,
    /// Ticks for which a new holder cannot be outbid.
    pub tenure: u32,
    /// Whether it is a job that a holder sees through: the quota then limits only who is given it.
    pub committed: bool,
    /// When a holder gives it up, each with the reason in words.
    pub hand_back: Vec<(Name, Expr)>,
    /// Roles whose holders cannot be given it.
    pub conflicts: Vec<Symbol>,
    /// Whether it is also dealt to those who are not hostile.
    pub at_ease: bool,
    pub formation: Option<Escort>,
    pub tree: Tree,
}

impl Role {
    pub fn give_addresses(&mut self) {
        self.tree
            .give_addresses(&format!("{} role {}", self.set, self.name));
    }
}

/// Slots round a leader, one for each holder of a role.
#[derive(Clone, Debug)]
pub(crate) struct Escort {
    /// What an ally, as `it`, must meet to be the leader.
    pub leader: Expr,
    /// Tiles to the leader's right (`x`) and ahead of him (`y`).
    pub slots: Vec<Pos>,
}

/// A tree that needs no dealing: survival, orders, patrol.
#[derive(Clone, Debug)]
pub(crate) struct Routine {
    pub name: Symbol,
    pub tree: Tree,
}

impl Routine {
    pub fn give_addresses(&mut self) {
        self.tree.give_addresses(&format!("routine {}", self.name));
    }
}

/// A side's broad state, which limits its choice of tactic.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Posture {
    #[default]
    Guard,
    Search,
    Attack,
    Defend,
    Withdraw,
}

/// How a tactic gives each unit its station.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Formation {
    /// No stations.
    Free,
    /// Either side of the enemy, with a line onto him.
    Flanks,
    /// Covering the ways out of the enemy's room.
    Exits,
    /// Half step forward while half stand, by turns.
    Bounds,
    /// Together, away from the enemy.
    Rally,
}

/// A side's way of fighting: it sets quotas, stations and how the ground is weighed.
#[derive(Clone, Debug)]
pub(crate) struct Tactic {
    pub name: Name,
    pub postures: Vec<Posture>,
    pub score: Expr,
    pub formation: Formation,
    /// How readily units close with an enemy they have no shot at, from 0 to 100.
    pub advance: Expr,
    /// The tiles between neighbours as the side marches abreast to look for the enemy.
    pub spacing: i32,
    /// Replace the named roles' own quotas.
    pub quotas: Vec<(Symbol, Expr)>,
    /// Added to the weights of every choice of position.
    pub weights: [i32; LAYERS],
    /// What the briefing says that guards who favour it are readier to do.
    pub intent: Name,
    /// What each fire team does, in order.
    pub steps: Vec<Step>,
}

/// One part of a tactic's plan.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub name: Name,
    /// When the team goes on to the next.
    pub done: Expr,
    /// The way out: after this many ticks it goes on regardless.
    pub limit: u32,
    /// Whether the team keeps out of the enemy's reach meanwhile, and takes in newcomers.
    pub hold: bool,
    /// Whether those who hold attacker slots come on with their rifles up.
    pub storm: bool,
    /// The topics that the leader calls out, one a tick.
    pub say: Vec<Name>,
}

/// A part of the engine that a doctrine can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum System {
    /// Sharing contacts and shouts.
    Reports,
    /// Knowing whom allies are aiming at.
    Focus,
    /// Keeping off the tiles that allies are heading for.
    Claims,
    Tactics,
    Belief,
    Fuzzy,
    /// Steering tactics by what has worked.
    Learning,
    /// Asking the trained network.
    Network,
    /// Turning a site's obstacles into jobs. Without it, a crew forces every lock that it cannot simply open.
    Planning,
    /// Sneaking a long way round rather than cross lit floor.
    Darkness,
}

/// All that one side plays by: its routines, roles, tactics and systems.
#[derive(Clone, Debug)]
pub(crate) struct Doctrine {
    pub name: Name,
    pub about: Name,
    /// Routines that outrank every role, and those run when no role has acted; as indexes into the playbook's.
    pub before: Vec<usize>,
    pub after: Vec<usize>,
    /// Highest priority first.
    pub roles: Vec<RoleId>,
    /// Indexes of the tactics it may choose.
    pub tactics: Vec<usize>,
    pub systems: Vec<System>,
    /// Influence maps given no weight, to measure what they add.
    pub blind_to: Vec<Layer>,
}

impl Doctrine {
    pub fn uses(&self, system: System) -> bool {
        self.systems.contains(&system)
    }
}

/// Everything that the scripts declared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playbook {
    pub roles: Vec<Role>,
    pub routines: Vec<Routine>,
    pub tactics: Vec<Tactic>,
    pub doctrines: Vec<Doctrine>,
}

impl Playbook {
    pub fn role(&self, id: RoleId) -> &Role {
        &self.roles[id.0]
    }

    /// The roles that a doctrine deals, highest priority first.
    pub fn roles_of<'a>(&'a self, doctrine: &'a Doctrine) -> impl Iterator<Item = &'a Role> {
        doctrine.roles.iter().map(|&id| self.role(id))
    }

    pub fn doctrine(&self, name: &str) -> Option<&Doctrine> {
        self.doctrines
            .iter()
            .find(|doctrine| doctrine.name.eq_ignore_ascii_case(name))
    }

    /// The doctrines that a side can play.
    pub fn doctrine_names(&self) -> impl Iterator<Item = &str> + Clone {
        let names = self.doctrines.iter().map(|doctrine| &*doctrine.name);
        names.filter(|&name| name != "civilian")
    }

    /// The names that `without` takes for a doctrine.
    pub fn parts(&self, doctrine: &Doctrine) -> Vec<&str> {
        let roles = doctrine.roles.iter().map(|&id| self.role(id).name.as_str());
        let routines = doctrine
            .before
            .iter()
            .chain(&doctrine.after)
            .map(|&index| self.routines[index].name.as_str());
        let tactics = doctrine
            .tactics
            .iter()
            .map(|&index| &*self.tactics[index].name);
        let systems = doctrine.systems.iter().map(|system| system.name());
        systems
            .chain(roles)
            .chain(routines)
            .chain(tactics)
            .chain(Layer::ALL.iter().map(|layer| layer.name()))
            .collect()
    }

    /// A doctrine less one system, role, routine, tactic or influence map.
    pub fn without(&self, doctrine: &Doctrine, part: &str) -> Doctrine {
        let mut less = doctrine.clone();
        less.name = format!("{} without {part}", doctrine.name).into();
        less.systems.retain(|system| system.name() != part);
        less.roles.retain(|&id| self.role(id).name != part);
        less.tactics
            .retain(|&index| *self.tactics[index].name != *part);
        less.before
            .retain(|&index| self.routines[index].name != part);
        less.after
            .retain(|&index| self.routines[index].name != part);
        less.blind_to.extend(Layer::named(part));
        less
    }
}
