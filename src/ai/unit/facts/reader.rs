//! Evaluates scores and conditions for one unit.

use crate::ai::knowledge::Contact;
use crate::ai::learning::network::Advice;
use crate::ai::script::{Expr, Fact};
use crate::ai::trace::{Owner, Readings, Reason};
use crate::ai::unit::behaviour::BehaviourLayer;
use crate::ai::unit::facts::own::OwnFacts;
use crate::ai::unit::facts::{questions, target};
use crate::ai::unit::reasoning::UnitContext;

/// Evaluates the leaves of an expression by dispatching each fact to the code for its scope.
#[derive(Clone, Copy)]
pub(crate) struct FactReader<'a> {
    pub context: UnitContext<'a>,
    pub behaviour: &'a BehaviourLayer,
    /// The unit that `it` refers to: the picked unit, or else the tracker's target.
    pub it: Option<&'a Contact>,
}

impl<'a> FactReader<'a> {
    pub fn new(context: UnitContext<'a>, behaviour: &'a BehaviourLayer) -> Self {
        Self {
            context,
            behaviour,
            it: context.target(),
        }
    }

    pub fn about(self, it: Option<&'a Contact>) -> Self {
        Self { it, ..self }
    }

    pub fn holds(&self, condition: &Expr) -> bool {
        self.value(condition) != 0
    }

    pub fn value(&self, expr: &Expr) -> i32 {
        let context = self.context;
        expr.value(&|leaf| match *leaf {
            Expr::Fact(fact) => self.fact(fact),
            Expr::Holds(role) => context.me.holds(role).into(),
            Expr::Carries(name) => context.me.body.pouch.get(name) as i32,
            Expr::Is(wanted, false) => context.kind().is(wanted).into(),
            Expr::Is(wanted, true) => self
                .it
                .is_some_and(|it| context.kind_of(it).is(wanted))
                .into(),
            Expr::Ordered(order) => (context.me.order.name() == order).into(),
            Expr::Ask(question, name) => questions::answer(question, name, self.it, context),
            Expr::Note(note) => questions::read(note, context),
            Expr::Remembers(note) => context
                .notebook(note.keeper)
                .is_some_and(|notebook| notebook.has(note))
                .into(),
            Expr::Share(_) if context.is_unaware_of_trouble() => 0,
            _ => context.side.evaluate(leaf),
        })
    }

    /// The value of every subexpression of `exprs`, for the debugger.
    pub fn readings<'e>(&self, owner: Owner, exprs: impl IntoIterator<Item = &'e Expr>) -> Reason {
        let it = self.it.map(|it| it.seen.id);
        Reason::Readings(Readings::take(owner, it, exprs, |part| self.value(part)))
    }

    pub fn fact(&self, fact: Fact) -> i32 {
        match fact {
            Fact::Own(fact) => {
                let own = OwnFacts {
                    context: self.context,
                    behaviour: self.behaviour,
                    it: self.it,
                };
                own.read(fact)
            }
            Fact::Target(fact) => target::read(fact, self.it, self.context),
            Fact::Team(fact) => {
                let side = self.context.side;
                let team = self.context.squad();
                team.map_or(0, |team| team.fact(fact, side.tactic, side.now))
            }
            Fact::Side(fact) if self.context.is_unaware_of_trouble() => {
                self.context.side.peacetime_fact(fact)
            }
            Fact::Side(fact) => self.context.side.fact(fact),
            Fact::Fuzzy(fact) => self.context.me.urges.fact(fact),
        }
    }

    /// The network's output for this unit's situation, if the doctrine uses the network.
    pub fn advice(&self) -> Option<Advice<'a>> {
        let network = self.context.side.network()?;
        Some(network.consult(|fact| Some(self.fact(fact))))
    }
}
