//! The operatives, and what they keep between missions.

use crate::grid::Pos;
use crate::protocol::{Body, Recruit, Side, UnitId};
use crate::rules::{Name, Pouch, Rules};

/// Each operative's call sign and gadgets. Between them they carry all ten.
const OPERATIVES: [(&str, &[&str]); 3] = [
    ("Fox", &["dart", "dart", "noisemaker", "smoke", "medkit"]),
    ("Moth", &["flash", "jammer", "wedge", "medkit"]),
    ("Wren", &["frag", "decoy", "breach", "medkit"]),
];

/// What an operative takes from one mission to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Veteran {
    pub name: Name,
    pub health: i32,
    pub rounds: i32,
    pub pouch: Pouch,
}

impl Veteran {
    /// The squad as it is before any mission.
    pub fn fresh_squad(rules: &Rules) -> Vec<Self> {
        let body = Body::new(
            UnitId(0),
            Side::Blue,
            "operative".into(),
            Pos::default(),
            rules,
        );
        let mut squad = Vec::new();
        for (name, kit) in OPERATIVES {
            let mut veteran = Self::of(name.into(), &body);
            for &gadget in kit {
                veteran.pouch.add_one(gadget.into());
            }
            squad.push(veteran);
        }
        squad
    }

    /// What is left of `body`. One who was carried out comes round.
    pub fn of(name: Name, body: &Body) -> Self {
        Self {
            name,
            health: body.health.max(1),
            rounds: body.rounds + body.spare,
            pouch: body.pouch,
        }
    }

    /// Makes a new unit into this veteran.
    pub(super) fn embody(&self, recruit: &mut Recruit) {
        let body = &mut recruit.body;
        let loaded = self.rounds.min(body.rounds);
        body.health = self.health;
        body.rounds = loaded;
        body.spare = self.rounds - loaded;
        body.pouch = self.pouch;
        recruit.name = self.name.clone();
    }
}
