//! Conditions and scores. Both are integers: a condition holds when it is not 0.

use crate::ai::script::fact::Fact;
use crate::ai::script::note::Note;
use crate::protocol::Order;
use crate::protocol::Task;
use crate::rules::{Symbol, Trait};
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Op {
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "-")]
    Subtract,
    #[strum(serialize = "*")]
    Multiply,
    #[strum(serialize = "/")]
    Divide,
    #[strum(serialize = ">")]
    Above,
    #[strum(serialize = ">=")]
    AtLeast,
    #[strum(serialize = "=")]
    Equal,
    And,
    Or,
    #[strum(serialize = "min")]
    Least,
    #[strum(serialize = "max")]
    Most,
}

/// The script queries that take a name, as in `is_kind "dog"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Question {
    ItHolds,
    Holders,
    IsKind,
    ItIsKind,
    CanUse,
    CanTarget,
    HasStatus,
    ItHasStatus,
    InStep,
    Jobs,
    JobCost,
    ToKit,
    SquadIs,
    TicksSince,
    InRoom,
    ItInRoom,
    Marker,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Number(i32),
    Fact(Fact),
    /// Whether the unit holds a role.
    Holds(Symbol),
    /// How many of a gadget or a resource it has.
    Carries(Symbol),
    /// Whether it has a trait; with `true`, whether its target does.
    Is(Trait, bool),
    /// Whether it is under an order, by `Order::name`.
    Ordered(&'static str),
    /// A percentage of the side's hostile units, rounded up.
    Share(i32),
    Ask(Question, Symbol),
    /// A counter's value, the ticks left on a timer, or the steps to a place.
    Note(Note),
    /// Whether a script variable is set.
    Remembers(Note),
    Not(Box<Expr>),
    Binary(Op, Box<[Expr; 2]>),
    /// A named part of a score. The debugger shows it under that name.
    Term(Symbol, Box<Expr>),
    /// The parent's value for the same key. Loading replaces every occurrence, so this is never evaluated in a game.
    Inherited,
}

/// One part of a sum, of an `all` or of an `any`.
pub(crate) struct Link<'a> {
    /// The operator that joins this part to the preceding ones.
    pub joined_by: Option<Op>,
    /// The path of operand indexes from the root expression to this part.
    pub operands: Vec<usize>,
    pub part: &'a Expr,
}

impl Expr {
    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        Self::Binary(op, Box::new([left, right]))
    }

    pub fn operands(&self) -> &[Self] {
        match self {
            Self::Not(inner) | Self::Term(_, inner) => std::slice::from_ref(inner),
            Self::Binary(_, operands) => &**operands,
            _ => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Not(inner) | Self::Term(_, inner) => std::slice::from_mut(inner),
            Self::Binary(_, operands) => &mut **operands,
            _ => &mut [],
        }
    }

    /// Returns this expression and all its subexpressions.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        for operand in self.operands() {
            parts.extend(operand.parts());
        }
        parts
    }

    /// Splits `a + b - c` or `all(a, b, c)` into its parts. Any other expression is a chain of one part.
    pub fn chain(&self) -> Vec<Link<'_>> {
        let ops: &[Op] = match self {
            Self::Binary(Op::Add | Op::Subtract, _) => &[Op::Add, Op::Subtract],
            Self::Binary(Op::And, _) => &[Op::And],
            Self::Binary(Op::Or, _) => &[Op::Or],
            _ => &[],
        };
        let mut links = Vec::new();
        let mut operands = Vec::new();
        let mut rest = self;
        while let Self::Binary(op, pair) = rest
            && ops.contains(op)
        {
            links.push(Link {
                joined_by: Some(*op),
                operands: [&operands[..], &[1]].concat(),
                part: &pair[1],
            });
            operands.push(0);
            rest = &pair[0];
        }
        links.push(Link {
            joined_by: None,
            operands,
            part: rest,
        });
        links.reverse();
        links
    }

    /// Returns the named terms that this score adds or subtracts, followed by the remainder under the name `rest`. The
    /// entries sum to the score's value.
    pub fn breakdown(
        &self,
        rest: &'static str,
        value_of: impl Fn(&Self) -> i32,
    ) -> Vec<(&'static str, i32)> {
        let mut terms = Vec::new();
        self.find_terms(1, &value_of, &mut terms);
        let named: i32 = terms.iter().map(|(_, value)| value).sum();
        terms.push((rest, value_of(self) - named));
        terms
    }

    fn find_terms(
        &self,
        sign: i32,
        value_of: &impl Fn(&Self) -> i32,
        terms: &mut Vec<(&'static str, i32)>,
    ) {
        match self {
            Self::Term(name, inner) => terms.push((name.as_str(), sign * value_of(inner))),
            Self::Binary(op @ (Op::Add | Op::Subtract), operands) => {
                let second_sign = if *op == Op::Add { sign } else { -sign };
                operands[0].find_terms(sign, value_of, terms);
                operands[1].find_terms(second_sign, value_of, terms);
            }
            _ => {}
        }
    }

    /// Evaluates the expression. `lookup` gives the value of every leaf except numbers. Arithmetic saturates, and
    /// division by 0 gives 0.
    #[inline]
    pub fn value(&self, lookup: &impl Fn(&Self) -> i32) -> i32 {
        match self {
            Self::Number(value) => *value,
            Self::Not(_) | Self::Term(..) | Self::Binary(..) => self.compound_value(lookup),
            leaf => lookup(leaf),
        }
    }

    /// Kept separate from `value` so that evaluating a leaf, the most common case, needs no recursive call.
    fn compound_value(&self, lookup: &impl Fn(&Self) -> i32) -> i32 {
        let (op, [left, right]) = match self {
            Self::Not(inner) => return (inner.value(lookup) == 0).into(),
            Self::Term(_, inner) => return inner.value(lookup),
            Self::Binary(op, operands) => (op, &**operands),
            leaf => return lookup(leaf),
        };
        let left = left.value(lookup);
        let right = || right.value(lookup);
        let value = match op {
            Op::Add => left.saturating_add(right()),
            Op::Subtract => left.saturating_sub(right()),
            Op::Multiply if left == 0 => 0,
            Op::Multiply => left.saturating_mul(right()),
            Op::Divide => left.checked_div(right()).unwrap_or(0),
            Op::Above => (left > right()).into(),
            Op::AtLeast => (left >= right()).into(),
            Op::Equal => (left == right()).into(),
            Op::And => (left != 0 && right() != 0).into(),
            Op::Or => (left != 0 || right() != 0).into(),
            Op::Least => left.min(right()),
            Op::Most => left.max(right()),
        };
        // Bounded, so that callers can add a few scores without overflow.
        value.clamp(-1_000_000, 1_000_000)
    }
}

impl Order {
    pub(crate) const NAMES: [&'static str; 11] = [
        "follow",
        "hold",
        "go",
        "stalk",
        "take",
        "weapons_free",
        "do",
        "on_the_mark",
        "fire",
        "withdraw",
        "leave",
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[match self {
            Self::Follow => 0,
            Self::Hold => 1,
            Self::Do(Task::Go(_)) => 2,
            Self::OnTheMark(Task::Takedown(_)) => 3,
            Self::Do(Task::Takedown(_)) => 4,
            Self::WeaponsFree => 5,
            Self::Do(_) => 6,
            Self::OnTheMark(_) => 7,
            Self::FireAt(_) => 8,
            Self::Withdraw => 9,
            Self::Leave => 10,
        }]
    }
}
