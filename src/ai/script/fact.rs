//! The facts that a script can read, by scope. `docs/vocabulary.md` describes each fact.

use crate::rules::Named;
use serde::{Deserialize, Serialize};
use std::fmt;
use strum::{IntoStaticStr, VariantArray};

/// A number that a script can read, written as `scope.name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum Fact {
    Own(OwnFact),
    Target(TargetFact),
    Team(TeamFact),
    Side(SideFact),
    Fuzzy(FuzzyFact),
}

impl Fact {
    pub fn all() -> impl Iterator<Item = Self> {
        let own = OwnFact::ALL.iter().copied().map(Self::Own);
        let target = TargetFact::ALL.iter().copied().map(Self::Target);
        let side = SideFact::ALL.iter().copied().map(Self::Side);
        let fuzzy = FuzzyFact::ALL.iter().copied().map(Self::Fuzzy);
        let team = TeamFact::ALL.iter().copied().map(Self::Team);
        own.chain(target).chain(team).chain(side).chain(fuzzy)
    }

    /// Returns the fact's scope and name: the parts before and after the dot.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Own(fact) => ("me", fact.name()),
            Self::Target(fact) => ("it", fact.name()),
            Self::Team(fact) => ("team", fact.name()),
            Self::Side(fact) => ("side", fact.name()),
            Self::Fuzzy(fact) => ("fuzzy", fact.name()),
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scope, name) = self.words();
        write!(f, "{scope}.{name}")
    }
}

impl From<Fact> for String {
    fn from(fact: Fact) -> Self {
        fact.to_string()
    }
}

impl TryFrom<String> for Fact {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let words = text.split_once('.');
        Self::all()
            .find(|fact| Some(fact.words()) == words)
            .ok_or_else(|| format!("`{text}` is not a fact"))
    }
}

/// `me.*`: about the unit itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum OwnFact {
    Health,
    Wounds,
    Rounds,
    Spare,
    Magazine,
    Range,
    Melee,
    Armed,
    Grenades,
    Reloading,
    Aiming,
    AimedAt,
    Incoming,
    CoveringFire,
    CanDuck,
    Exposed,
    InDanger,
    Enemies,
    NearestEnemy,
    Allies,
    AlliesWounds,
    AlliesCalling,
    AlliesReloading,
    AlliesAsleep,
    Shots,
    BestDamage,
    CanStrike,
    CanOverwatch,
    CanThrow,
    TicksWithoutShot,
    TicksStill,
    TicksHeldUp,
    TicksInRut,
    Sprints,
    SureDamage,
    Ahead,
    Hostile,
    Searching,
    Suspicious,
    Surprised,
    HasNews,
    Jammed,
    Watched,
    Leads,
    ToLeader,
    Straggle,
    ToFocus,
    ToStation,
    ToSlot,
    ToPatient,
    ToLocker,
    ToExit,
    Aggression,
    Caution,
    Pinned,
    InLane,
    InCover,
    Suppressing,
    Reviving,
    CanSuppress,
    CanRush,
    ToFallen,
    ToFlank,
    OnAJob,
    KeepsPost,
    Mending,
    CanRestrain,
    Disguised,
    ToSquad,
    ToDoor,
    ToSideDoor,
    Inside,
    Dragging,
}

/// `it.*`: about the unit that has been picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum TargetFact {
    Distance,
    Walk,
    Health,
    Wounds,
    Age,
    Confidence,
    Still,
    InLine,
    Damage,
    Incoming,
    AimsAtMe,
    InMySights,
    Aiming,
    CanDuck,
    StepsToSafety,
    SureDamage,
    Winded,
    QuickDraw,
    InCover,
    CoveredBy,
    Throng,
    Locked,
    Marked,
    Armed,
    Hostile,
    Alerted,
    SeesUs,
    Reloading,
    Calling,
    Stunned,
    Down,
    Asleep,
    IsMe,
    OpenToTakedown,
    Pinned,
    Flanked,
    Suppressing,
    WindingUp,
    Rushing,
    Reviving,
    Range,
    Kills,
    Exposed,
    TicksLeft,
    Witnesses,
    HasMedkits,
    HasGrenades,
    FacesMe,
    InMyRoom,
}

/// `team.*`: about the unit's squad. All are 0 for a unit that is not in a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum TeamFact {
    Size,
    Ready,
    Holding,
    Ticks,
    Exposed,
    Shots,
    GoingRound,
    Pinning,
    Grenades,
    Throwing,
    InPlace,
    Doors,
    Scattered,
}

/// `side.*`: about the whole side, from what has been reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum SideFact {
    Size,
    Fighting,
    Cap,
    Strength,
    Odds,
    Enemies,
    Grenades,
    Distance,
    Threat,
    Shots,
    EnemyStill,
    EnemyCover,
    EnemyExits,
    EnemySpread,
    EnemyClosing,
    Stalemate,
    Advance,
    Intruding,
    Skirmish,
    Steered,
    HasObjective,
    Leaving,
    TicksLeft,
    Morale,
    Losses,
    HeldUp,
    SquadComing,
}

/// `fuzzy.*`: the unit's degrees of truth, from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum FuzzyFact {
    LowAmmo,
    Hurt,
    Outnumbered,
    Quiet,
    Resupply,
    FallBack,
}

/// Something that happened, which a unit remembers seeing, hearing or feeling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Witnessed {
    ColleagueFell,
    EnemyFell,
    Grenade,
    Gunfire,
    Hurt,
    OwnAttack,
}
