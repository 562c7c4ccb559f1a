//! `tactic "name" { ... }`.

use super::{List, add, choices, with_draft};
use crate::ai::script::{Expr, Formation, LAYERS, Posture, Step, Tactic};
use crate::content::lua::built::Built;
use crate::content::lua::inherit::{Heading, Keys};
use crate::content::lua::inherited::{self, Entry};
use crate::content::lua::mistakes::check_side_only;
use crate::content::lua::references::{ReferenceKind, refer};
use crate::content::lua::spec::Spec;
use crate::rules::{Name, Symbol};
use mlua::Lua;

/// The keys specified in a `tactic` declaration. See `Tactic` for their meanings.
pub(in crate::content::lua) struct TacticKeys {
    postures: List<Posture>,
    score: Option<Expr>,
    formation: Option<Formation>,
    advance: Option<Expr>,
    spacing: Option<i32>,
    quotas: Option<Vec<(Symbol, Expr)>>,
    weights: Option<[i32; LAYERS]>,
    intent: Option<Name>,
    steps: List<Step>,
}

pub(super) fn declare(lua: &Lua, heading: Heading, mut spec: Spec) -> mlua::Result<()> {
    let keys = TacticKeys {
        postures: choices(&mut spec, "postures", "posture")?,
        quotas: quotas(lua, &mut spec)?,
        weights: weights(&mut spec)?,
        formation: spec.choice("formation")?,
        score: spec.side_score("score")?,
        advance: spec.side_score("advance")?,
        spacing: spec.number_if_given("spacing", 0, 8)?,
        intent: spec.text("intent")?,
        steps: spec.list::<Entry<Step>>("steps")?,
    };
    spec.finish()?;
    with_draft(lua, |draft| add(&mut draft.tactics, heading, keys))
}

fn quotas(lua: &Lua, spec: &mut Spec) -> mlua::Result<Option<Vec<(Symbol, Expr)>>> {
    let Some(table) = spec.take::<Spec>("quotas")? else {
        return Ok(None);
    };
    let mut quotas = Vec::new();
    for (role, quota) in table.into_named::<Built<Expr>>()? {
        check_side_only(lua, "quotas", &quota.value);
        let role = refer(lua, ReferenceKind::Role, role);
        quotas.push((Symbol::new(&role), quota.value));
    }
    Ok(Some(quotas))
}

fn weights(spec: &mut Spec) -> mlua::Result<Option<[i32; LAYERS]>> {
    let Some(mut table) = spec.take::<Spec>("weights")? else {
        return Ok(None);
    };
    let weights = table.weights()?;
    table.finish()?;
    Ok(Some(weights))
}

impl Keys for TacticKeys {
    const WORD: &'static str = "tactic";
    type Whole = Tactic;

    fn over(&self, heading: &Heading, parent: Option<&Tactic>) -> Result<Tactic, String> {
        let postures = match (&self.postures, parent) {
            (None, None) => vec![Posture::Attack],
            _ => inherited::list(&self.postures, parent.map(|it| &it.postures))?,
        };
        let quotas = self.quotas.as_ref().or(parent.map(|it| &it.quotas));
        let quotas = quotas.cloned().unwrap_or_default();
        for (_, quota) in &quotas {
            inherited::reject_inherited(quota)?;
        }
        let intent = match self.intent.as_ref().or(parent.map(|it| &it.intent)) {
            Some(intent) => intent.clone(),
            None => format!("try {}", heading.name).into(),
        };
        let formation = parent.map_or(Formation::Free, |it| it.formation);
        let spacing = parent.map_or(4, |it| it.spacing);
        let weights = parent.map_or([0; LAYERS], |it| it.weights);
        Ok(Tactic {
            name: heading.name.clone(),
            postures,
            score: inherited::score(&self.score, parent.map(|it| &it.score), 0)?,
            formation: self.formation.unwrap_or(formation),
            advance: inherited::score(&self.advance, parent.map(|it| &it.advance), 100)?,
            spacing: self.spacing.unwrap_or(spacing),
            quotas,
            weights: self.weights.unwrap_or(weights),
            intent,
            steps: inherited::list(&self.steps, parent.map(|it| &it.steps))?,
        })
    }
}
