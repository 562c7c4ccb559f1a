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

/// A role that the controller assigns: who may hold it, how many may hold it, and what a holder does.
#[derive(Clone, Debug)]
pub(crate) struct Role {
    pub name: Symbol,
    /// The letter shown for a holder on the map.
    pub badge: char,
    /// The set that the role belongs to. Each doctrine names the set of roles that it assigns.
    pub set: Name,
    /// A unit holds at most one role of a group.
    pub group: Option<Name>,
    /// A role with a higher priority is assigned earlier, and its tree runs earlier.
    pub priority: i32,
    pub permit: Option<Permit>,
    /// The maximum number of holders.
    pub quota: Expr,
    /// Whether it is dealt within each squad. Such a role stays with a holder who is stunned, and may come with kit.
    pub per_squad: bool,
    /// Whether any unit left with no role of this group gets this role, regardless of the quota.
    pub catch_all: bool,
    /// The condition that a unit must meet to be given the role.
    pub needs: Expr,
    pub fitness: Expr,
    /// Added to the fitness of a unit that already holds the role.
    pub holder_bonus: i32,
    /// Ticks for which a new holder cannot be outbid.
    pub tenure: u32,
    /// Whether a holder keeps the role until the job is done. The quota then limits only new assignments.
    pub committed: bool,
    /// The conditions under which a holder gives up the role, each with a description of the reason.
    pub hand_back: Vec<(Name, Expr)>,
    /// Roles whose holders cannot be given this role.
    pub conflicts: Vec<Symbol>,
    /// Whether the role is also assigned to units that are not hostile.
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

/// An escort formation: slots around a leader, one for each holder of a role.
#[derive(Clone, Debug)]
pub(crate) struct Escort {
    /// The condition that an ally, bound to `it`, must meet to be the leader.
    pub leader: Expr,
    /// Tiles to the leader's right (`x`) and ahead of him (`y`).
    pub slots: Vec<Pos>,
}

/// A tree that units run without being assigned a role, such as for survival, orders or patrol.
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

/// How a tactic chooses each unit's station (its assigned position).
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Formation {
    /// No stations.
    Free,
    /// On both sides of the enemy, with a line of fire to him.
    Flanks,
    /// Covering the ways out of the enemy's room.
    Exits,
    /// Bounding overwatch: the two halves of the group take turns to advance and to stand.
    Bounds,
    /// Together, away from the enemy.
    Rally,
}

/// A side's way of fighting. It sets role quotas, stations and influence map weights.
#[derive(Clone, Debug)]
pub(crate) struct Tactic {
    pub name: Name,
    pub postures: Vec<Posture>,
    pub score: Expr,
    pub formation: Formation,
    /// How readily units close with an enemy they have no shot at, from 0 to 100.
    pub advance: Expr,
    /// The spacing in tiles between neighbours when the side marches abreast to look for the enemy.
    pub spacing: i32,
    /// Quotas that override those of the named roles.
    pub quotas: Vec<(Symbol, Expr)>,
    /// Added to the weights of every choice of position.
    pub weights: [i32; LAYERS],
    /// The briefing's text for what guards who favour this tactic are more likely to do.
    pub intent: Name,
    /// What each squad does, in order.
    pub steps: Vec<Step>,
}

/// One part of a tactic's plan.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub name: Name,
    /// The condition on which the team moves to the next step.
    pub done: Expr,
    /// The timeout: after this many ticks the team moves on even if `done` is false.
    pub limit: u32,
    /// Whether the team stays out of the enemy's reach during this step, and accepts new members.
    pub hold: bool,
    /// Whether the members who hold attack slots storm in with their rifles raised.
    pub storm: bool,
    /// The topics that the leader calls out, one a tick.
    pub say: Vec<Name>,
}

/// An AI subsystem that a doctrine can switch off.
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
    /// Adjusting tactics' scores according to past results.
    Learning,
    /// Using the trained network.
    Network,
    /// Turning a site's obstacles into jobs. Without it, a crew forces every lock that it cannot simply open.
    Planning,
    /// Taking a long detour while sneaking to avoid lit tiles.
    Darkness,
}

/// A side's complete AI configuration: its routines, roles, tactics and systems.
#[derive(Clone, Debug)]
pub(crate) struct Doctrine {
    pub name: Name,
    pub about: Name,
    /// Indexes into the playbook's routines. `before` routines outrank every role; `after` routines run if no role
    /// acted.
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

    /// The roles that a doctrine assigns, highest priority first.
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

    /// The part names that `without` accepts for a doctrine.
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

    /// Returns a copy of a doctrine with one system, role, routine, tactic or influence map removed.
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
