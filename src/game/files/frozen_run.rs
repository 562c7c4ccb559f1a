//! A run and the guards' learning, as files hold them. These are frozen like the rest: a field may be added with a
//! default, so a run from any release reads as it is.

use super::unchanged::{Experience, each, is_default, record};
use crate::ai::learning::countermeasures as learned;
use crate::game::{self, inquest, json};
use crate::rules::{Difficulty, Method, Name, Pouch, Symbol};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

type Evidence = BTreeMap<Method, u32>;
/// Successes, and trials.
type Record = (u16, u16);

impl From<Record> for learned::Record {
    fn from((successes, trials): Record) -> Self {
        Self { successes, trials }
    }
}

impl From<learned::Record> for Record {
    fn from(live: learned::Record) -> Self {
        (live.successes, live.trials)
    }
}

record! {
    Debrief = game::run::Debrief {
        title: String,
        won: bool,
        ticks: u32,
        alarm: i32,
        loot: i32,
        lost: Vec<Name>,
        #[serde(default, skip_serializing_if = "is_default")]
        pay: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        ending: Name,
        #[serde(default, skip_serializing_if = "is_default")]
        unseen: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        evidence: Evidence,
        #[serde(default, skip_serializing_if = "is_default")]
        countermeasures: Vec<Symbol>,
        #[serde(default, skip_serializing_if = "is_default")]
        rescued: Option<Name>,
        #[serde(default, skip_serializing_if = "is_default")]
        killed: Option<Name>,
        #[serde(default, skip_serializing_if = "is_default")]
        dismissed: Option<Name>,
        #[serde(default, skip_serializing_if = "is_default")]
        hired: Vec<Name>,
    }
}

record! {
    Job = game::run::Job {
        pay: i32,
        rescues: Option<Name>,
    }
}

record! {
    Veteran = game::setup::Veteran {
        name: Name,
        #[serde(default = "plain_operative", skip_serializing_if = "is_a_plain_operative")]
        kind: Symbol,
        #[serde(default, skip_serializing_if = "is_default")]
        weapon: Option<Symbol>,
        health: i32,
        rounds: i32,
        pouch: Pouch,
    }
}

fn plain_operative() -> Symbol {
    "operative".into()
}

fn is_a_plain_operative(kind: &Symbol) -> bool {
    *kind == plain_operative()
}

#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    #[serde(with = "json::as_text")]
    seed: u64,
    difficulty: Difficulty,
    stage: game::run::Stage,
    squad: Vec<Veteran>,
    perks: BTreeSet<Symbol>,
    loot: i32,
    debriefs: Vec<Debrief>,
    experience: Experience,
    practice: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    captives: Vec<Veteran>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    job: Option<Job>,
    #[serde(default, skip_serializing_if = "is_default")]
    first_crew: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    picked: Vec<Symbol>,
    #[serde(default, skip_serializing_if = "is_default")]
    heat: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    evidence: Evidence,
    #[serde(default, skip_serializing_if = "is_default")]
    records: BTreeMap<Symbol, Record>,
}

fn each_value<A, B: From<A>>(map: BTreeMap<Symbol, A>) -> BTreeMap<Symbol, B> {
    map.into_iter()
        .map(|(name, value)| (name, value.into()))
        .collect()
}

impl From<game::run::Run> for Run {
    fn from(live: game::run::Run) -> Self {
        Self {
            seed: live.seed,
            difficulty: live.difficulty,
            stage: live.stage,
            squad: each(live.squad),
            perks: live.upgrades,
            loot: live.loot,
            debriefs: each(live.debriefs),
            experience: live.experience.into(),
            practice: live.practice,
            captives: each(live.captives),
            job: live.job.map(Job::from),
            first_crew: live.first_crew,
            picked: live.picked,
            heat: live.heat,
            evidence: live.dossier.evidence,
            records: each_value(live.dossier.records),
        }
    }
}

impl From<Run> for game::run::Run {
    fn from(record: Run) -> Self {
        Self {
            seed: record.seed,
            difficulty: record.difficulty,
            stage: record.stage,
            first_crew: record.first_crew,
            squad: each(record.squad),
            captives: each(record.captives),
            upgrades: record.perks,
            picked: record.picked,
            loot: record.loot,
            heat: record.heat,
            job: record.job.map(Into::into),
            debriefs: each(record.debriefs),
            experience: record.experience.into(),
            dossier: learned::Dossier {
                evidence: record.evidence,
                records: each_value(record.records),
            },
            practice: record.practice,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Case {
    measure: Symbol,
    bought: bool,
    evidence: Evidence,
    record: Record,
    need: i32,
    results: i32,
    curiosity: i32,
    chance: i32,
}

impl From<learned::Case> for Case {
    fn from(live: learned::Case) -> Self {
        Self {
            measure: live.measure,
            bought: live.bought,
            evidence: live.evidence,
            record: live.record.into(),
            need: live.need,
            results: live.results,
            curiosity: live.curiosity,
            chance: live.chance,
        }
    }
}

impl From<Case> for learned::Case {
    fn from(case: Case) -> Self {
        Self {
            measure: case.measure,
            bought: case.bought,
            evidence: case.evidence,
            record: case.record.into(),
            need: case.need,
            results: case.results,
            curiosity: case.curiosity,
            chance: case.chance,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Inquest {
    cases: Vec<Case>,
    evidence: Evidence,
    found: bool,
}

impl From<inquest::Inquest> for Inquest {
    fn from(live: inquest::Inquest) -> Self {
        Self {
            cases: each(live.cases),
            evidence: live.evidence,
            found: live.found,
        }
    }
}

impl From<Inquest> for inquest::Inquest {
    fn from(record: Inquest) -> Self {
        Self {
            cases: each(record.cases),
            evidence: record.evidence,
            found: record.found,
        }
    }
}
