//! The four things a script can declare: `role`, `routine`, `tactic` and `doctrine`.

use super::link::{DoctrineDraft, Draft, Referent, refer};
use super::sandbox::{Cursor, complain};
use super::spec::{Built, Spec, Word, Words};
use super::vocabulary::{branch, define};
use crate::ai::kit::tree::Shape;
use crate::ai::script::{
    Expr, Formation, LAYERS, Permit, Posture, Role, Routine, System, Tactic, Tree,
};
use crate::rules::Name;
use crate::rules::Named;
use mlua::{FromLua, Lua, Table, Value};

const MOST_DECLARATIONS: usize = 200;

type Declare = fn(&Lua, Name, Spec) -> mlua::Result<()>;

pub(super) fn install(lua: &Lua, words: &Table) -> mlua::Result<()> {
    for (word, declare) in [
        ("role", role as Declare),
        ("routine", routine),
        ("tactic", tactic),
        ("doctrine", doctrine),
    ] {
        // `role "name" { ... }` is two calls: the first returns the function that takes the table.
        define(lua, words, word, move |lua, Word(name)| {
            let line = lua.app_data_ref::<Cursor>().map_or(1, |cursor| cursor.line);
            with_draft(lua, |draft| {
                draft.unfinished = Some((name.to_string(), line))
            })?;
            lua.create_function(move |lua, spec: Spec| {
                with_draft(lua, |draft| draft.unfinished = None)?;
                declare(lua, name.clone(), spec)
            })
        })?;
    }
    Ok(())
}

fn with_draft(lua: &Lua, change: impl FnOnce(&mut Draft)) -> mlua::Result<()> {
    let mut draft = lua
        .app_data_mut::<Draft>()
        .ok_or_else(|| complain("", "loading is over"))?;
    change(&mut draft);
    let count =
        draft.roles.len() + draft.routines.len() + draft.tactics.len() + draft.doctrines.len();
    (count <= MOST_DECLARATIONS).then_some(()).ok_or_else(|| {
        complain(
            "",
            format!("at most {MOST_DECLARATIONS} things may be declared"),
        )
    })
}

/// A later declaration of a name replaces the earlier, which is how a mod overrides.
fn replace<T>(list: &mut Vec<T>, new: T, same: impl Fn(&T, &T) -> bool) {
    match list.iter().position(|old| same(old, &new)) {
        Some(index) => list[index] = new,
        None => list.push(new),
    }
}

fn references(lua: &Lua, referent: Referent, words: Option<Vec<Word>>) -> Vec<Name> {
    words
        .into_iter()
        .flatten()
        .map(|Word(name)| refer(lua, referent, name))
        .collect()
}

struct HandBack(Name, Expr);

impl FromLua for HandBack {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let pair: Option<[Value; 2]> = Spec::from_lua(value, lua)
            .ok()
            .and_then(|spec| spec.into_list().ok()?.try_into().ok());
        let [reason, condition] = pair.ok_or_else(|| {
            complain(
                "hand_back",
                "each hand_back entry is { \"reason\", condition }",
            )
        })?;
        Ok(Self(
            Words::from_lua(reason, lua)?.0,
            Built::<Expr>::from_lua(condition, lua)?.value,
        ))
    }
}

fn role(lua: &Lua, name: Name, mut spec: Spec) -> mlua::Result<()> {
    let tree = spec.take::<Built<Tree>>("tree")?;
    let hand_back: Vec<HandBack> = spec
        .take::<Spec>("hand_back")?
        .map_or(Ok(Vec::new()), Spec::into_list)?;
    let build = |tree: Built<Tree>, spec: &mut Spec| {
        mlua::Result::Ok(Role {
            name: (*name).into(),
            set: spec
                .take::<Word>("set")?
                .map_or("squad".into(), |set| refer(lua, Referent::Set, set.0)),
            group: spec.take::<Word>("group")?.map(|group| group.0),
            priority: spec.number("priority", 50, 0, 1000)?,
            permit: spec
                .take::<Word>("permit")?
                .map(|permit| permit.among("permit", Permit::ALL, Permit::name))
                .transpose()?,
            quota: spec.expr("quota", 1)?.value,
            catch_all: spec.take("catch_all")?.unwrap_or(false),
            needs: spec.expr("needs", 1)?.value,
            fitness: spec.expr("fitness", 0)?.value,
            holder_bonus: spec.number("holder_bonus", 10, 0, 100_000)?,
            tenure: spec.number("tenure", 0, 0, 1000)? as u32,
            hand_back: hand_back
                .into_iter()
                .map(|HandBack(reason, condition)| (reason, condition))
                .collect(),
            conflicts: references(lua, Referent::Role, spec.words("conflicts")?)
                .iter()
                .map(|name| (**name).into())
                .collect(),
            at_ease: spec.take("at_ease")?.unwrap_or(false),
            formation: spec.take("formation")?,
            tree: tree.value,
        })
    };
    let role = build(
        tree.ok_or_else(|| complain(&name, format!("role `{name}` has no `tree = ...`")))?,
        &mut spec,
    )?;
    spec.finish()?;
    with_draft(lua, |draft| {
        replace(&mut draft.roles, role, |a, b| {
            (&a.set, &a.name) == (&b.set, &b.name)
        })
    })
}

fn routine(lua: &Lua, name: Name, spec: Spec) -> mlua::Result<()> {
    let tree = branch(lua, spec.into_list()?, Shape::Selector)?.value;
    with_draft(lua, |draft| {
        replace(
            &mut draft.routines,
            Routine {
                name: (*name).into(),
                tree,
            },
            |a, b| a.name == b.name,
        )
    })
}

fn tactic(lua: &Lua, name: Name, mut spec: Spec) -> mlua::Result<()> {
    let postures = spec
        .words("postures")?
        .unwrap_or_else(|| vec![Word("attack".into())]);
    let quotas = spec
        .take::<Spec>("quotas")?
        .map_or(Ok(Vec::new()), Spec::into_named::<Built<Expr>>)?;
    let weights = spec.take::<Spec>("weights")?.map(|mut weights| {
        weights
            .weights()
            .and_then(|read| weights.finish().map(|()| read))
    });
    let formation = spec
        .take::<Word>("formation")?
        .map(|word| word.among("formation", Formation::ALL, Formation::name));
    let tactic = Tactic {
        postures: postures
            .iter()
            .map(|word| word.among("posture", Posture::ALL, Posture::name))
            .collect::<Result<_, _>>()?,
        score: spec.expr("score", 0)?.value,
        formation: formation.transpose()?.unwrap_or(Formation::Free),
        advance: spec.expr("advance", 100)?.value,
        spacing: spec.number("spacing", 4, 0, 8)?,
        quotas: quotas
            .into_iter()
            .map(|(role, quota)| ((*refer(lua, Referent::Role, role)).into(), quota.value))
            .collect(),
        weights: weights.transpose()?.unwrap_or([0; LAYERS]),
        intent: spec
            .take::<Words>("intent")?
            .map_or_else(|| format!("try {name}").into(), |words| words.0),
        name,
    };
    spec.finish()?;
    with_draft(lua, |draft| {
        replace(&mut draft.tactics, tactic, |a, b| a.name == b.name)
    })
}

fn doctrine(lua: &Lua, name: Name, mut spec: Spec) -> mlua::Result<()> {
    let systems = spec.words("systems")?.unwrap_or_default();
    let doctrine = DoctrineDraft {
        name,
        about: spec
            .take::<Words>("about")?
            .map_or("".into(), |words| words.0),
        set: spec
            .take::<Word>("roles")?
            .map(|set| refer(lua, Referent::DealtSet, set.0)),
        before: references(lua, Referent::Routine, spec.words("before")?),
        after: references(lua, Referent::Routine, spec.words("after")?),
        tactics: spec
            .words("tactics")?
            .map(|words| references(lua, Referent::Tactic, Some(words))),
        systems: systems
            .iter()
            .map(|word| word.among("system", System::ALL, System::name))
            .collect::<Result<_, _>>()?,
    };
    spec.finish()?;
    with_draft(lua, |draft| {
        replace(&mut draft.doctrines, doctrine, |a, b| a.name == b.name)
    })
}
