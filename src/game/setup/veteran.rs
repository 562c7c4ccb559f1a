//! The crew, and what its members keep between missions.

use crate::content::text::unknown;
use crate::grid::Pos;
use crate::protocol::{Body, Recruit, Side, UnitId};
use crate::rules::{AbilityId, KindId, Name, Pouch, Rules, UpgradeId, WeaponId, armed_kind};
use serde::{Deserialize, Serialize};

/// The default crew.
const USUAL_CREW: [&str; 3] = ["scout", "hacker", "bruiser"];
/// The kind name of an operative who is not a specialist.
pub(crate) const PLAIN_OPERATIVE: &str = "operative";
/// The call sign and gadgets of a plain operative, indexed by her position in the crew.
const PLAIN_KITS: [(&str, &[&str]); 3] = [
    ("Fox", &["dart", "dart", "smoke", "medkit"]),
    ("Moth", &["flash", "jammer", "wedge", "medkit"]),
    ("Wren", &["frag", "decoy", "medkit"]),
];

/// An operative's state that carries over from one mission to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Veteran {
    pub name: Name,
    pub kind: KindId,
    /// The weapon that replaces her default gun, if any.
    pub weapon: Option<WeaponId>,
    pub health: i32,
    pub rounds: i32,
    pub pouch: Pouch,
}

impl Veteran {
    /// Builds a new crew from specialist names, or the default crew if `names` is `None`.
    pub fn crew(names: Option<&[String]>, rules: &Rules) -> Result<Vec<Self>, String> {
        let Some(names) = names else {
            return Ok(Self::usual_crew(rules));
        };
        if !(1..=PLAIN_KITS.len()).contains(&names.len()) {
            return Err(format!("a crew has from 1 to {} members", PLAIN_KITS.len()));
        }
        let mut crew: Vec<Self> = Vec::new();
        for (place, name) in names.iter().enumerate() {
            let known = rules
                .specialists()
                .map(|(_, specialty)| specialty.name.as_str())
                .chain([PLAIN_OPERATIVE]);
            let member = Self::fresh(&name.trim().to_lowercase(), place, rules)
                .ok_or_else(|| unknown("specialist", name, known))?;
            if member.kind != PLAIN_OPERATIVE && crew.iter().any(|other| other.kind == member.kind)
            {
                return Err(format!("{} is in the crew twice", member.name));
            }
            crew.push(member);
        }
        // If a plain operative has the same call sign as a specialist, give the plain operative an unused one.
        for place in 0..crew.len() {
            let bearers = |name: &str| crew.iter().filter(|it| &*it.name == name).count();
            if crew[place].kind == PLAIN_OPERATIVE
                && bearers(&crew[place].name) > 1
                && let Some(&(free, _)) = PLAIN_KITS.iter().find(|(name, _)| bearers(name) == 0)
            {
                crew[place].name = free.into();
            }
        }
        Ok(crew)
    }

    /// Builds the default crew. A plain operative replaces any default specialist that a mod has removed.
    pub fn usual_crew(rules: &Rules) -> Vec<Self> {
        let member = |(place, name)| {
            Self::fresh(name, place, rules).or_else(|| Self::fresh(PLAIN_OPERATIVE, place, rules))
        };
        USUAL_CREW
            .into_iter()
            .enumerate()
            .filter_map(member)
            .collect()
    }

    pub fn fresh(name: &str, place: usize, rules: &Rules) -> Option<Self> {
        let body = |kind| Body::new(UnitId(0), Side::Blue, kind, Pos::default(), rules);
        if name != PLAIN_OPERATIVE {
            let (kind, specialty) = rules
                .specialists()
                .find(|(_, specialty)| specialty.name == name)?;
            return Some(Self::of(
                specialty.call_sign.as_str().into(),
                &body(kind.name),
                rules,
            ));
        }
        let (call_sign, kit) = PLAIN_KITS[place];
        let mut veteran = Self::of(call_sign.into(), &body(PLAIN_OPERATIVE.into()), rules);
        for &gadget in kit {
            veteran.pouch.add_one(gadget.into());
        }
        Some(veteran)
    }

    /// Builds a veteran from a unit's current state. An operative who was carried out recovers to 1 health.
    pub fn of(name: Name, body: &Body, rules: &Rules) -> Self {
        let kind = rules.kind(body.kind);
        Self {
            name,
            kind: kind.name,
            weapon: kind.weapon,
            health: body.health.max(1),
            rounds: body.rounds + body.spare,
            pouch: body.pouch,
        }
    }

    /// Her specialty's name, or `operative`.
    pub fn specialty(&self, rules: &Rules) -> &'static str {
        let specialty = rules.kind(self.kind).specialty.as_ref();
        specialty.map_or(PLAIN_OPERATIVE, |it| it.name.as_str())
    }

    /// Equips a weapon, with a full load of its ammunition.
    pub fn arm(&mut self, weapon: WeaponId, rules: &Rules) {
        self.weapon = Some(weapon);
        self.rounds = self.full_rounds(rules);
    }

    pub fn full_rounds(&self, rules: &Rules) -> i32 {
        let gun = rules.kind(armed_kind(self.kind, self.weapon)).gun;
        gun.map_or(0, |gun| gun.magazine + gun.spare)
    }

    /// Refills the gadgets that the operative's kind starts with.
    pub fn restocked(mut self, rules: &Rules) -> Self {
        for (gadget, count) in rules.kind(self.kind).carries.iter() {
            self.pouch.set(gadget, count.max(self.pouch.get(gadget)));
        }
        self
    }

    /// The gadgets that upgrades give her for each mission, on top of her own.
    fn issued(&self, upgrades: &[UpgradeId], rules: &Rules) -> Vec<(AbilityId, u32)> {
        let kind = rules.kind(self.kind);
        let upgrades = upgrades.iter().map(|&name| &rules.upgrades[name]);
        let hers = upgrades.filter(|upgrade| upgrade.is_for(kind));
        hers.flat_map(|upgrade| upgrade.issues.iter()).collect()
    }

    /// Returns this veteran updated from `body` after a mission. Gadgets issued by upgrades count as used before her
    /// own, and unused ones are returned, so they cannot be stockpiled.
    pub fn after_a_mission(&self, body: &Body, upgrades: &[UpgradeId], rules: &Rules) -> Self {
        let mut after = Self::of(self.name.clone(), body, rules);
        for (gadget, count) in self.issued(upgrades, rules) {
            let left = after.pouch.get(gadget);
            let her_own = left.min(self.pouch.get(gadget));
            after
                .pouch
                .set(gadget, her_own.max(left.saturating_sub(count)));
        }
        after.restocked(rules)
    }

    /// Applies this veteran's state to a new unit of her kind. Resources such as charges are refilled.
    pub(super) fn apply_to_recruit(
        &self,
        recruit: &mut Recruit,
        upgrades: &[UpgradeId],
        rules: &Rules,
    ) {
        let body = &mut recruit.body;
        let loaded = self.rounds.min(body.rounds);
        body.health = self.health;
        body.rounds = loaded;
        body.spare = self.rounds - loaded;
        body.pouch = self.pouch;
        for (resource, full) in rules.kind(self.kind).resources.iter() {
            body.pouch.set(resource, full);
        }
        for (gadget, count) in self.issued(upgrades, rules) {
            body.pouch.set(gadget, body.pouch.get(gadget) + count);
        }
        recruit.name = self.name.clone();
    }
}
