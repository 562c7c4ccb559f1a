//! A map's `[exercise]` table, which turns the map into a lesson or a challenge.

use super::settings::choose;
use crate::content::text::{Error, Source};
use crate::rules::{AbilityId, Rules};
use serde::Deserialize;
use toml::Spanned;

const LARGEST_CREW: usize = 3;

/// Something that the crew can be asked to do. `docs/exercises.md` says exactly what counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Achievement {
    GuardInView,
    LampOut,
    ObjectiveTaken,
    Escaped,
    Lured,
    KnockedOut,
    Tied,
    BodyHidden,
    CardLifted,
    CardUsed,
    LockOpened,
    SwitchHeld,
    SkillUsed,
    TerminalUsed,
    Switched,
    OrderedToWait,
    DoubleTakedown,
    AimedAt,
    Ducked,
    FlankShot,
    TargetChosen,
    Cleared,
    SlotsSoaked,
    HealerBaited,
    FlankerDropped,
    ThrowSpoiled,
    SuppressionBroken,
    OfficerSilenced,
    SearchFooled,
    CallCut,
    PairSplit,
    NerveBroken,
}

/// An event that fails an exercise immediately.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FailCondition {
    Glimpsed,
    Found,
    BodyFound,
    Beam,
    Called,
    Hurt,
    Down,
    LeftBehind,
}

/// One task of an exercise, with its instruction text.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    /// The instruction. An action name in braces is replaced by the key bound to it.
    pub say: String,
    pub until: Achievement,
}

/// A crew member. She carries only the pebble and the listed gadgets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub specialist: String,
    pub health: Option<i32>,
    pub rounds: i32,
    pub gadgets: Vec<AbilityId>,
    /// Whether she has the charges for her skills.
    pub skills: bool,
}

/// The rules under which a map is played as a lesson or a challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exercise {
    pub crew: Vec<Member>,
    /// The grenades that are handed out to ordinary guards, in rotation.
    pub grenades: Vec<AbilityId>,
    /// The exercise is passed when all of these steps are complete.
    pub steps: Vec<Step>,
    pub never: Vec<FailCondition>,
    pub hint: Option<String>,
    /// The intended solution of a challenge. Any other way of winning also counts.
    pub trick: Option<Achievement>,
    /// The text shown after the exercise is passed.
    pub moral: String,
}

/// The serialized form of the `[exercise]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExerciseTable {
    crew: Spanned<Vec<MemberTable>>,
    #[serde(default)]
    grenades: Vec<Spanned<String>>,
    step: Spanned<Vec<Step>>,
    #[serde(default)]
    never: Vec<FailCondition>,
    hint: Option<String>,
    trick: Option<Achievement>,
    #[serde(default)]
    moral: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MemberTable {
    specialist: Spanned<String>,
    health: Option<i32>,
    #[serde(default)]
    rounds: i32,
    #[serde(default)]
    gadgets: Vec<Spanned<String>>,
    #[serde(default)]
    skills: bool,
}

impl ExerciseTable {
    pub fn read(&self, source: &Source, rules: &Rules) -> Result<Exercise, Error> {
        if !(1..=LARGEST_CREW).contains(&self.crew.get_ref().len()) {
            let cause = format!("a crew has from 1 to {LARGEST_CREW} members");
            return Err(source.error(self.crew.span().start, cause));
        }
        if self.step.get_ref().is_empty() {
            return Err(source.error(self.step.span().start, "an exercise needs a step"));
        }
        let mut crew = Vec::new();
        for member in self.crew.get_ref() {
            crew.push(member.read(source, rules)?);
        }
        Ok(Exercise {
            crew,
            grenades: read_gadgets(&self.grenades, source, rules)?,
            steps: self.step.get_ref().clone(),
            never: self.never.clone(),
            hint: self.hint.clone(),
            trick: self.trick,
            moral: self.moral.clone(),
        })
    }
}

impl MemberTable {
    fn read(&self, source: &Source, rules: &Rules) -> Result<Member, Error> {
        let mut names = vec!["operative"];
        names.extend(rules.specialists().map(|(_, it)| it.name.as_str()));
        let index = choose("specialist", &self.specialist, &names, source)?;
        Ok(Member {
            specialist: names[index].into(),
            health: self.health,
            rounds: self.rounds,
            gadgets: read_gadgets(&self.gadgets, source, rules)?,
            skills: self.skills,
        })
    }
}

fn read_gadgets(
    words: &[Spanned<String>],
    source: &Source,
    rules: &Rules,
) -> Result<Vec<AbilityId>, Error> {
    let carried = rules.abilities.iter().filter(|it| it.carried);
    let names: Vec<&str> = carried.map(|it| it.name.as_str()).collect();
    let mut gadgets = Vec::new();
    for word in words {
        gadgets.push(names[choose("gadget", word, &names, source)?].into());
    }
    Ok(gadgets)
}
