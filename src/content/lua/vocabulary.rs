//! The Lua functions that build scores, conditions and trees. `docs/vocabulary.md` describes them.

use super::built::{Built, built, combine};
use super::cursor::script_error;
use super::mistakes::report;
use super::references::{ReferenceKind, refer};
use super::spec::{Number, Spec, Word, Words};
use super::words::strict;
use super::words::{define, node};
use crate::ai::script::node::Shape;
use crate::ai::script::{
    Decorator, Expr, Fact, Op, Positioning, Simple, Spot, TargetSide, Tree, Verb,
};
use crate::protocol::Order;
use crate::rules::Named;
use crate::rules::Trait;
use mlua::{Lua, Table, Variadic};

type Score = Built<Expr>;
type Action = Built<Tree>;

pub(super) fn install(lua: &Lua, words: &Table) -> mlua::Result<()> {
    for prefix in ["me.", "it.", "team.", "side.", "fuzzy."] {
        let scope = prefix.trim_end_matches('.');
        let facts = lua.create_table()?;
        for fact in Fact::all().filter(|fact| fact.words().0 == scope) {
            facts.set(fact.words().1, built(lua, Expr::Fact(fact), 1)?)?;
        }
        super::notes::install_facts(lua, &facts, scope)?;
        words.set(scope, strict(lua, facts, prefix)?)?;
    }
    words.set("inherited", built(lua, Expr::Inherited, 1)?)?;
    conditions(lua, words)?;
    composites(lua, words)?;
    super::notes::install(lua, words)?;
    super::questions::install(lua, words)?;
    leaves(lua, words)
}

fn conditions(lua: &Lua, words: &Table) -> mlua::Result<()> {
    for (name, op) in [
        ("above", Op::Above),
        ("at_least", Op::AtLeast),
        ("equal", Op::Equal),
    ] {
        define(lua, words, name, move |lua, (a, b)| combine(lua, op, a, b))?;
    }
    // These are the same comparisons with the operands swapped.
    for (name, op) in [("below", Op::Above), ("at_most", Op::AtLeast)] {
        define(lua, words, name, move |lua, (a, b)| combine(lua, op, b, a))?;
    }
    for (name, op) in [
        ("all", Op::And),
        ("any", Op::Or),
        ("least", Op::Least),
        ("most", Op::Most),
    ] {
        define(
            lua,
            words,
            name,
            move |lua, (first, rest): (Score, Variadic<Score>)| {
                let mut so_far = first;
                for next in rest {
                    so_far = combine(lua, op, so_far, next)?;
                }
                Ok(so_far)
            },
        )?;
    }
    define(lua, words, "no", |lua, inner: Score| {
        built(lua, Expr::Not(Box::new(inner.value)), inner.parts + 1)
    })?;
    define(
        lua,
        words,
        "term",
        |lua, (Words(name), inner): (Words, Score)| {
            built(
                lua,
                Expr::Term((*name).into(), Box::new(inner.value)),
                inner.parts + 1,
            )
        },
    )?;
    define(lua, words, "share", |lua, Number(percent)| {
        if !(0..=100).contains(&percent) {
            report(
                lua,
                "share",
                "`share` takes a percentage from 0 to 100".into(),
            );
        }
        built(lua, Expr::Share(percent.clamp(0, 100)), 1)
    })?;
    define(lua, words, "holds", |lua, Word(name)| {
        let role = refer(lua, ReferenceKind::Role, name);
        built(lua, Expr::Holds((*role).into()), 1)
    })?;
    define(lua, words, "carries", |lua, Word(name)| {
        let item = refer(lua, ReferenceKind::Stock, name);
        built(lua, Expr::Carries((*item).into()), 1)
    })?;
    define(lua, words, "ordered", |lua, word: Word| {
        let order = word.among("order", &Order::NAMES, |name| name)?;
        built(lua, Expr::Ordered(order), 1)
    })?;
    for (name, of_target) in [("is", false), ("it_is", true)] {
        define(lua, words, name, move |lua, word: Word| {
            let wanted = word.among("trait", Trait::ALL, Trait::name)?;
            built(lua, Expr::Is(wanted, of_target), 1)
        })?;
    }
    Ok(())
}

pub(super) fn branch(
    lua: &Lua,
    children: Vec<Action>,
    shape: fn(Vec<Tree>) -> Shape<Decorator, Verb>,
) -> mlua::Result<Action> {
    if children.is_empty() {
        return Err(script_error("", "this needs at least one action inside it"));
    }
    let parts = children.iter().map(|child| child.parts).sum::<usize>() + 1;
    let mut trees: Vec<Tree> = children.into_iter().map(|child| child.value).collect();
    let tree = match trees.len() {
        1 => trees.remove(0),
        _ => node(lua, shape(trees)),
    };
    built(lua, tree, parts)
}

fn decorated(lua: &Lua, decorator: Decorator, child: Action) -> mlua::Result<Action> {
    built(
        lua,
        node(lua, Shape::Decorator(decorator, Box::new(child.value))),
        child.parts + 1,
    )
}

fn composites(lua: &Lua, words: &Table) -> mlua::Result<()> {
    define(lua, words, "first", |lua, spec: Spec| {
        branch(lua, spec.into_list()?, Shape::Selector)
    })?;
    define(lua, words, "sequence", |lua, spec: Spec| {
        branch(lua, spec.into_list()?, Shape::Sequence)
    })?;
    define(
        lua,
        words,
        "when",
        |lua, (Words(why), condition, child): (Words, Score, Action)| {
            built(lua, (), condition.parts)?;
            decorated(lua, Decorator::When(why, condition.value), child)
        },
    )?;
    define(lua, words, "say", |lua, (Word(topic), child)| {
        decorated(
            lua,
            Decorator::Say(refer(lua, ReferenceKind::Topic, topic)),
            child,
        )
    })?;
    define(lua, words, "off", |_, mut child: Action| {
        child.value.off = true;
        Ok(child)
    })?;
    define(lua, words, "cooldown", |lua, (Number(ticks), child)| {
        if ticks < 0 {
            report(lua, "cooldown", "a cooldown cannot be negative".into());
        }
        decorated(lua, Decorator::Cooldown(ticks.max(0) as u32), child)
    })?;
    for (name, whom) in [
        ("pick_enemy", TargetSide::Enemy),
        ("pick_ally", TargetSide::Ally),
    ] {
        define(lua, words, name, move |lua, mut spec: Spec| {
            let filter = spec.expr("where", 1)?;
            let score = spec.expr("score", 0)?;
            let child = branch(lua, spec.into_list()?, Shape::Selector)?;
            decorated(
                lua,
                Decorator::Pick {
                    whom,
                    filter: filter.value,
                    score: score.value,
                },
                child,
            )
        })?;
    }
    Ok(())
}

fn leaves(lua: &Lua, words: &Table) -> mlua::Result<()> {
    let leaf = |lua: &Lua, verb| built::<Tree>(lua, node(lua, Shape::Leaf(verb)), 1);
    for &verb in Simple::ALL {
        define(lua, words, verb.name(), move |lua, ()| {
            leaf(lua, Verb::Simple(verb))
        })?;
    }
    for (name, verb) in [
        ("go_to", Verb::GoTo as fn(Spot) -> Verb),
        ("run_to", Verb::RunTo),
        ("sneak_to", Verb::SneakTo),
        ("face", Verb::Face),
    ] {
        define(lua, words, name, move |lua, spot: Spot| {
            leaf(lua, verb(spot))
        })?;
    }
    define(lua, words, "use", move |lua, Word(name)| {
        leaf(
            lua,
            Verb::Use((*refer(lua, ReferenceKind::Ability, name)).into()),
        )
    })?;
    define(lua, words, "take_position", move |lua, mut spec: Spec| {
        let positioning = Positioning {
            weights: spec.weights()?,
            ideal_range: spec.number("ideal_range", 5, 0, 20)?,
            within: spec.number("within", 5, 1, 10)?,
            keep_off: spec.number("keep_off", 0, 0, 20)?,
            by_tactic: spec.switch("by_tactic")?.unwrap_or(false),
            stay: spec.switch("stay")?.unwrap_or(true),
            sprint: spec.switch("sprint")?.unwrap_or(false),
        };
        spec.finish()?;
        leaf(lua, Verb::TakePosition(Box::new(positioning)))
    })
}
