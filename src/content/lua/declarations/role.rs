//! `role "name" { ... }`.

use super::{List, add, with_draft, words};
use crate::ai::script::{Escort, Expr, Permit, Role, Tree};
use crate::content::lua::built::Built;
use crate::content::lua::cursor::script_error;
use crate::content::lua::inherit::{Heading, Keys};
use crate::content::lua::inherited::{self, Entry};
use crate::content::lua::references::{ReferenceKind, refer};
use crate::content::lua::spec::{Spec, Word, Words};
use crate::rules::{Name, Symbol};
use mlua::{FromLua, Lua, Value};

/// The keys specified in a `role` declaration. See `Role` for their meanings.
pub(in crate::content::lua) struct RoleKeys {
    badge: Option<char>,
    group: Option<Name>,
    priority: Option<i32>,
    permit: Option<Permit>,
    quota: Option<Expr>,
    catch_all: Option<bool>,
    needs: Option<Expr>,
    fitness: Option<Expr>,
    holder_bonus: Option<i32>,
    tenure: Option<i32>,
    committed: Option<bool>,
    hand_back: List<HandBack>,
    conflicts: List<Symbol>,
    at_ease: Option<bool>,
    per_squad: Option<bool>,
    formation: Option<Escort>,
    tree: Option<Tree>,
}

pub(super) fn declare(lua: &Lua, mut heading: Heading, mut spec: Spec) -> mlua::Result<()> {
    let tree = spec.take::<Built<Tree>>("tree")?;
    if tree.is_none() && heading.extends.is_none() {
        let name = &heading.name;
        return Err(script_error(
            name,
            format!("role `{name}` has no `tree = ...`"),
        ));
    }
    if let Some(set) = spec.word("set")? {
        heading.set = Some(refer(lua, ReferenceKind::Set, set));
    }
    let keys = RoleKeys {
        hand_back: spec.list::<Entry<HandBack>>("hand_back")?,
        badge: spec.take("badge")?.map(|Badge(letter)| letter),
        group: spec.word("group")?,
        priority: spec.number_if_given("priority", 0, 1000)?,
        permit: spec.choice("permit")?,
        quota: spec.side_score("quota")?,
        catch_all: spec.switch("catch_all")?,
        needs: spec.score("needs")?,
        fitness: spec.score("fitness")?,
        holder_bonus: spec.number_if_given("holder_bonus", 0, 100_000)?,
        tenure: spec.number_if_given("tenure", 0, 1000)?,
        conflicts: words(&mut spec, "conflicts", |Word(name)| {
            Ok(Symbol::new(&refer(lua, ReferenceKind::Role, name)))
        })?,
        committed: spec.switch("committed")?,
        at_ease: spec.switch("at_ease")?,
        per_squad: spec.switch("per_squad")?,
        formation: spec.take("formation")?,
        tree: tree.map(|tree| tree.value),
    };
    spec.finish()?;
    with_draft(lua, |draft| add(&mut draft.roles, heading, keys))
}

impl Keys for RoleKeys {
    const WORD: &'static str = "role";
    type Whole = Role;

    fn over(&self, heading: &Heading, parent: Option<&Role>) -> Result<Role, String> {
        let namesake = parent.filter(|it| it.name == &*heading.name);
        let badge = namesake.map(|it| it.badge);
        let group = parent.and_then(|it| it.group.clone());
        let priority = parent.map_or(50, |it| it.priority);
        let catch_all = parent.is_some_and(|it| it.catch_all);
        let holder_bonus = parent.map_or(10, |it| it.holder_bonus);
        let tenure = parent.map_or(0, |it| it.tenure);
        let committed = parent.is_some_and(|it| it.committed);
        let at_ease = parent.is_some_and(|it| it.at_ease);
        let formation = parent.and_then(|it| it.formation.clone());
        Ok(Role {
            name: Symbol::new(&heading.name),
            badge: self.badge.or(badge).unwrap_or(initial(&heading.name)),
            set: heading.set().into(),
            group: self.group.clone().or(group),
            priority: self.priority.unwrap_or(priority),
            permit: self.permit.or(parent.and_then(|it| it.permit)),
            quota: inherited::score(&self.quota, parent.map(|it| &it.quota), 1)?,
            catch_all: self.catch_all.unwrap_or(catch_all),
            needs: inherited::score(&self.needs, parent.map(|it| &it.needs), 1)?,
            fitness: inherited::score(&self.fitness, parent.map(|it| &it.fitness), 0)?,
            holder_bonus: self.holder_bonus.unwrap_or(holder_bonus),
            tenure: self.tenure.map_or(tenure, i32::unsigned_abs),
            committed: self.committed.unwrap_or(committed),
            hand_back: self.hand_back_over(parent)?,
            conflicts: inherited::list(&self.conflicts, parent.map(|it| &it.conflicts))?,
            at_ease: self.at_ease.unwrap_or(at_ease),
            per_squad: self
                .per_squad
                .unwrap_or(parent.is_some_and(|it| it.per_squad)),
            formation: self.formation.clone().or(formation),
            tree: inherited::tree(&self.tree, parent.map(|it| &it.tree))?,
        })
    }
}

impl RoleKeys {
    fn hand_back_over(&self, parent: Option<&Role>) -> Result<Vec<(Name, Expr)>, String> {
        let parents = parent.map(|it| it.hand_back.iter().cloned().map(HandBack).collect());
        let mut pairs = Vec::new();
        for HandBack((reason, condition)) in inherited::list(&self.hand_back, parents.as_ref())? {
            inherited::reject_inherited(&condition)?;
            pairs.push((reason, condition));
        }
        Ok(pairs)
    }
}

/// Returns the default badge for a role: the initial of its name.
fn initial(name: &str) -> char {
    let letter = name.chars().next().filter(char::is_ascii_graphic);
    letter.unwrap_or('?').to_ascii_uppercase()
}

/// A single ASCII character, so that it is one column wide in any terminal.
struct Badge(char);

impl FromLua for Badge {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let Words(text) = Words::from_lua(value, lua)?;
        match text.trim().parse::<char>() {
            Ok(letter) if letter.is_ascii_graphic() => Ok(Self(letter)),
            _ => Err(script_error(
                "badge",
                "a badge is one ASCII letter or sign, such as \"B\"",
            )),
        }
    }
}

/// `{ "reason", condition }`.
#[derive(Clone)]
struct HandBack((Name, Expr));

impl FromLua for HandBack {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let entries = Spec::from_lua(value, lua).and_then(Spec::into_list::<Value>);
        let Ok([reason, condition]) = <[Value; 2]>::try_from(entries.unwrap_or_default()) else {
            let cause = "each hand_back entry is { \"reason\", condition }";
            return Err(script_error("hand_back", cause));
        };
        let Words(reason) = Words::from_lua(reason, lua)?;
        let condition = Built::<Expr>::from_lua(condition, lua)?;
        Ok(Self((reason, condition.value)))
    }
}
