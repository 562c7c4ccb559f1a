//! What a script can ask. `docs/vocabulary.md` describes each, and `unit/facts.rs` answers them.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Fact {
    #[serde(rename = "me.health")]
    #[strum(serialize = "me.health")]
    Health,
    #[serde(rename = "me.wounds")]
    #[strum(serialize = "me.wounds")]
    Wounds,
    #[serde(rename = "me.rounds")]
    #[strum(serialize = "me.rounds")]
    Rounds,
    #[serde(rename = "me.spare")]
    #[strum(serialize = "me.spare")]
    Spare,
    #[serde(rename = "me.magazine")]
    #[strum(serialize = "me.magazine")]
    Magazine,
    #[serde(rename = "me.range")]
    #[strum(serialize = "me.range")]
    Range,
    #[serde(rename = "me.melee")]
    #[strum(serialize = "me.melee")]
    Melee,
    #[serde(rename = "me.grenades")]
    #[strum(serialize = "me.grenades")]
    Grenades,
    #[serde(rename = "me.reloading")]
    #[strum(serialize = "me.reloading")]
    Reloading,
    #[serde(rename = "me.aiming")]
    #[strum(serialize = "me.aiming")]
    Aiming,
    #[serde(rename = "me.aimed_at")]
    #[strum(serialize = "me.aimed_at")]
    AimedAt,
    #[serde(rename = "me.incoming")]
    #[strum(serialize = "me.incoming")]
    IncomingOnMe,
    #[serde(rename = "me.covering_fire")]
    #[strum(serialize = "me.covering_fire")]
    CoveringFire,
    #[serde(rename = "me.can_duck")]
    #[strum(serialize = "me.can_duck")]
    CanDuck,
    #[serde(rename = "me.exposed")]
    #[strum(serialize = "me.exposed")]
    Exposed,
    #[serde(rename = "me.in_danger")]
    #[strum(serialize = "me.in_danger")]
    InDanger,
    #[serde(rename = "me.enemies")]
    #[strum(serialize = "me.enemies")]
    Enemies,
    #[serde(rename = "me.nearest_enemy")]
    #[strum(serialize = "me.nearest_enemy")]
    NearestEnemy,
    #[serde(rename = "me.allies")]
    #[strum(serialize = "me.allies")]
    Allies,
    #[serde(rename = "me.allies_wounds")]
    #[strum(serialize = "me.allies_wounds")]
    AlliesWounds,
    #[serde(rename = "me.allies_calling")]
    #[strum(serialize = "me.allies_calling")]
    AlliesCalling,
    #[serde(rename = "me.allies_reloading")]
    #[strum(serialize = "me.allies_reloading")]
    AlliesReloading,
    #[serde(rename = "me.shots")]
    #[strum(serialize = "me.shots")]
    Shots,
    #[serde(rename = "me.best_damage")]
    #[strum(serialize = "me.best_damage")]
    BestDamage,
    #[serde(rename = "me.can_strike")]
    #[strum(serialize = "me.can_strike")]
    CanStrike,
    #[serde(rename = "me.can_overwatch")]
    #[strum(serialize = "me.can_overwatch")]
    CanOverwatch,
    #[serde(rename = "me.can_throw")]
    #[strum(serialize = "me.can_throw")]
    CanThrow,
    #[serde(rename = "me.ticks_without_shot")]
    #[strum(serialize = "me.ticks_without_shot")]
    TicksWithoutShot,
    #[serde(rename = "me.ticks_still")]
    #[strum(serialize = "me.ticks_still")]
    TicksStill,
    #[serde(rename = "me.ticks_held_up")]
    #[strum(serialize = "me.ticks_held_up")]
    TicksHeldUp,
    #[serde(rename = "me.ticks_in_rut")]
    #[strum(serialize = "me.ticks_in_rut")]
    TicksInRut,
    #[serde(rename = "me.sprints")]
    #[strum(serialize = "me.sprints")]
    Sprints,
    #[serde(rename = "me.sure_damage")]
    #[strum(serialize = "me.sure_damage")]
    SureDamage,
    #[serde(rename = "me.ahead")]
    #[strum(serialize = "me.ahead")]
    Ahead,
    #[serde(rename = "me.hostile")]
    #[strum(serialize = "me.hostile")]
    Hostile,
    #[serde(rename = "me.searching")]
    #[strum(serialize = "me.searching")]
    Searching,
    #[serde(rename = "me.suspicious")]
    #[strum(serialize = "me.suspicious")]
    Suspicious,
    #[serde(rename = "me.surprised")]
    #[strum(serialize = "me.surprised")]
    Surprised,
    #[serde(rename = "me.has_news")]
    #[strum(serialize = "me.has_news")]
    HasNews,
    #[serde(rename = "me.jammed")]
    #[strum(serialize = "me.jammed")]
    Jammed,
    #[serde(rename = "me.watched")]
    #[strum(serialize = "me.watched")]
    Watched,
    #[serde(rename = "me.leads")]
    #[strum(serialize = "me.leads")]
    Leads,
    #[serde(rename = "me.to_leader")]
    #[strum(serialize = "me.to_leader")]
    ToLeader,
    #[serde(rename = "me.straggle")]
    #[strum(serialize = "me.straggle")]
    Straggle,
    #[serde(rename = "me.to_focus")]
    #[strum(serialize = "me.to_focus")]
    ToFocus,
    #[serde(rename = "me.to_station")]
    #[strum(serialize = "me.to_station")]
    ToStation,
    #[serde(rename = "me.to_patient")]
    #[strum(serialize = "me.to_patient")]
    ToPatient,
    #[serde(rename = "me.to_locker")]
    #[strum(serialize = "me.to_locker")]
    ToLocker,
    #[serde(rename = "me.to_exit")]
    #[strum(serialize = "me.to_exit")]
    ToExit,
    #[serde(rename = "me.aggression")]
    #[strum(serialize = "me.aggression")]
    Aggression,
    #[serde(rename = "me.caution")]
    #[strum(serialize = "me.caution")]
    Caution,

    #[serde(rename = "it.distance")]
    #[strum(serialize = "it.distance")]
    ItDistance,
    #[serde(rename = "it.walk")]
    #[strum(serialize = "it.walk")]
    ItWalk,
    #[serde(rename = "it.health")]
    #[strum(serialize = "it.health")]
    ItHealth,
    #[serde(rename = "it.wounds")]
    #[strum(serialize = "it.wounds")]
    ItWounds,
    #[serde(rename = "it.age")]
    #[strum(serialize = "it.age")]
    ItAge,
    #[serde(rename = "it.confidence")]
    #[strum(serialize = "it.confidence")]
    ItConfidence,
    #[serde(rename = "it.still")]
    #[strum(serialize = "it.still")]
    ItStill,
    #[serde(rename = "it.in_line")]
    #[strum(serialize = "it.in_line")]
    ItInLine,
    #[serde(rename = "it.damage")]
    #[strum(serialize = "it.damage")]
    ItDamage,
    #[serde(rename = "it.incoming")]
    #[strum(serialize = "it.incoming")]
    ItIncoming,
    #[serde(rename = "it.aims_at_me")]
    #[strum(serialize = "it.aims_at_me")]
    ItAimsAtMe,
    #[serde(rename = "it.in_my_sights")]
    #[strum(serialize = "it.in_my_sights")]
    ItInMySights,
    #[serde(rename = "it.aiming")]
    #[strum(serialize = "it.aiming")]
    ItAiming,
    #[serde(rename = "it.can_duck")]
    #[strum(serialize = "it.can_duck")]
    ItCanDuck,
    #[serde(rename = "it.steps_to_safety")]
    #[strum(serialize = "it.steps_to_safety")]
    ItStepsToSafety,
    #[serde(rename = "it.sure_damage")]
    #[strum(serialize = "it.sure_damage")]
    ItSureDamage,
    #[serde(rename = "it.winded")]
    #[strum(serialize = "it.winded")]
    ItWinded,
    #[serde(rename = "it.quick_draw")]
    #[strum(serialize = "it.quick_draw")]
    ItQuickDraw,
    #[serde(rename = "it.in_cover")]
    #[strum(serialize = "it.in_cover")]
    ItInCover,
    #[serde(rename = "it.covered_by")]
    #[strum(serialize = "it.covered_by")]
    ItCovered,
    #[serde(rename = "it.throng")]
    #[strum(serialize = "it.throng")]
    ItThrong,
    #[serde(rename = "it.locked")]
    #[strum(serialize = "it.locked")]
    ItLocked,
    #[serde(rename = "it.marked")]
    #[strum(serialize = "it.marked")]
    ItMarked,
    #[serde(rename = "it.armed")]
    #[strum(serialize = "it.armed")]
    ItArmed,
    #[serde(rename = "it.hostile")]
    #[strum(serialize = "it.hostile")]
    ItHostile,
    #[serde(rename = "it.alerted")]
    #[strum(serialize = "it.alerted")]
    ItAlerted,
    #[serde(rename = "it.sees_us")]
    #[strum(serialize = "it.sees_us")]
    ItSeesUs,
    #[serde(rename = "it.reloading")]
    #[strum(serialize = "it.reloading")]
    ItReloading,
    #[serde(rename = "it.calling")]
    #[strum(serialize = "it.calling")]
    ItCalling,
    #[serde(rename = "it.stunned")]
    #[strum(serialize = "it.stunned")]
    ItStunned,
    #[serde(rename = "it.down")]
    #[strum(serialize = "it.down")]
    ItDown,
    #[serde(rename = "it.asleep")]
    #[strum(serialize = "it.asleep")]
    ItAsleep,
    #[serde(rename = "it.is_me")]
    #[strum(serialize = "it.is_me")]
    ItIsMe,
    #[serde(rename = "it.open_to_takedown")]
    #[strum(serialize = "it.open_to_takedown")]
    ItOpenToTakedown,

    #[serde(rename = "side.size")]
    #[strum(serialize = "side.size")]
    Size,
    #[serde(rename = "side.fighting")]
    #[strum(serialize = "side.fighting")]
    Fighting,
    #[serde(rename = "side.cap")]
    #[strum(serialize = "side.cap")]
    Cap,
    #[serde(rename = "side.strength")]
    #[strum(serialize = "side.strength")]
    Strength,
    #[serde(rename = "side.odds")]
    #[strum(serialize = "side.odds")]
    Odds,
    #[serde(rename = "side.enemies")]
    #[strum(serialize = "side.enemies")]
    SideEnemies,
    #[serde(rename = "side.grenades")]
    #[strum(serialize = "side.grenades")]
    SideGrenades,
    #[serde(rename = "side.distance")]
    #[strum(serialize = "side.distance")]
    SideDistance,
    #[serde(rename = "side.threat")]
    #[strum(serialize = "side.threat")]
    SideThreat,
    #[serde(rename = "side.shots")]
    #[strum(serialize = "side.shots")]
    SideShots,
    #[serde(rename = "side.enemy_still")]
    #[strum(serialize = "side.enemy_still")]
    EnemyStill,
    #[serde(rename = "side.enemy_cover")]
    #[strum(serialize = "side.enemy_cover")]
    EnemyCover,
    #[serde(rename = "side.enemy_exits")]
    #[strum(serialize = "side.enemy_exits")]
    EnemyExits,
    #[serde(rename = "side.enemy_spread")]
    #[strum(serialize = "side.enemy_spread")]
    EnemySpread,
    #[serde(rename = "side.enemy_closing")]
    #[strum(serialize = "side.enemy_closing")]
    EnemyClosing,
    #[serde(rename = "side.stalemate")]
    #[strum(serialize = "side.stalemate")]
    Stalemate,
    #[serde(rename = "side.advance")]
    #[strum(serialize = "side.advance")]
    Advance,
    #[serde(rename = "side.intruding")]
    #[strum(serialize = "side.intruding")]
    Intruding,
    #[serde(rename = "side.skirmish")]
    #[strum(serialize = "side.skirmish")]
    Skirmish,
    #[serde(rename = "side.steered")]
    #[strum(serialize = "side.steered")]
    Steered,
    #[serde(rename = "side.has_objective")]
    #[strum(serialize = "side.has_objective")]
    HasObjective,
    #[serde(rename = "side.ticks_left")]
    #[strum(serialize = "side.ticks_left")]
    TicksLeft,

    #[serde(rename = "fuzzy.low_ammo")]
    #[strum(serialize = "fuzzy.low_ammo")]
    LowAmmo,
    #[serde(rename = "fuzzy.hurt")]
    #[strum(serialize = "fuzzy.hurt")]
    Hurt,
    #[serde(rename = "fuzzy.outnumbered")]
    #[strum(serialize = "fuzzy.outnumbered")]
    Outnumbered,
    #[serde(rename = "fuzzy.quiet")]
    #[strum(serialize = "fuzzy.quiet")]
    Quiet,
    #[serde(rename = "fuzzy.resupply")]
    #[strum(serialize = "fuzzy.resupply")]
    Resupply,
    #[serde(rename = "fuzzy.fall_back")]
    #[strum(serialize = "fuzzy.fall_back")]
    FallBack,
}
