//! Works out scores and conditions for one unit.

use crate::ai::knowledge::Contact;
use crate::ai::learning::network::Advice;
use crate::ai::script::{Expr, Fact};
use crate::ai::trace::{Owner, Readings, Reason};
use crate::ai::unit::behaviour::BehaviourLayer;
use crate::ai::unit::facts::own::OwnFacts;
use crate::ai::unit::facts::{questions, target};
use crate::ai::unit::reasoning::Outlook;

/// Gives every leaf of a score its value, by handing each fact to its own scope.
#[derive(Clone, Copy)]
pub(crate) struct FactReader<'a> {
    pub outlook: Outlook<'a>,
    pub behaviour: &'a BehaviourLayer,
    /// The unit that `it` means: the one picked, or else the tracker's target.
    pub it: Option<&'a Contact>,
}

impl<'a> FactReader<'a> {
    pub fn new(outlook: Outlook<'a>, behaviour: &'a BehaviourLayer) -> Self {
        Self {
            outlook,
            behaviour,
            it: outlook.target(),
        }
    }

    pub fn about(self, it: Option<&'a Contact>) -> Self {
        Self { it, ..self }
    }

    pub fn holds(&self, condition: &Expr) -> bool {
        self.value(condition) != 0
    }

    pub fn value(&self, expr: &Expr) -> i32 {
        let outlook = self.outlook;
        expr.value(&|leaf| match *leaf {
            Expr::Fact(fact) => self.fact(fact),
            Expr::Holds(role) => outlook.me.holds(role).into(),
            Expr::Carries(name) => outlook.me.body.pouch.get(name) as i32,
            Expr::Is(wanted, false) => outlook.kind().is(wanted).into(),
            Expr::Is(wanted, true) => self
                .it
                .is_some_and(|it| outlook.kind_of(it).is(wanted))
                .into(),
            Expr::Ordered(order) => (outlook.me.order.name() == order).into(),
            Expr::Ask(question, name) => questions::answer(question, name, self.it, outlook),
            Expr::Note(note) => questions::read(note, outlook),
            Expr::Remembers(note) => outlook
                .notebook(note.keeper)
                .is_some_and(|notebook| notebook.has(note))
                .into(),
            Expr::Share(_) if outlook.has_had_no_word() => 0,
            _ => outlook.side.evaluate(leaf),
        })
    }

    /// The value of every part of these, for the debugger.
    pub fn readings<'e>(&self, owner: Owner, exprs: impl IntoIterator<Item = &'e Expr>) -> Reason {
        let it = self.it.map(|it| it.seen.id);
        Reason::Readings(Readings::take(owner, it, exprs, |part| self.value(part)))
    }

    pub fn fact(&self, fact: Fact) -> i32 {
        match fact {
            Fact::Own(fact) => {
                let own = OwnFacts {
                    outlook: self.outlook,
                    behaviour: self.behaviour,
                    it: self.it,
                };
                own.read(fact)
            }
            Fact::Target(fact) => target::read(fact, self.it, self.outlook),
            Fact::Team(fact) => {
                let side = self.outlook.side;
                let team = self.outlook.fire_team();
                team.map_or(0, |team| team.fact(fact, side.tactic, side.now))
            }
            Fact::Side(fact) if self.outlook.has_had_no_word() => {
                self.outlook.side.peacetime_fact(fact)
            }
            Fact::Side(fact) => self.outlook.side.fact(fact),
            Fact::Fuzzy(fact) => self.outlook.me.urges.fact(fact),
        }
    }

    /// What the network makes of this unit's situation, if the doctrine asks it.
    pub fn advice(&self) -> Option<Advice<'a>> {
        let network = self.outlook.side.network()?;
        Some(network.consult(|fact| Some(self.fact(fact))))
    }
}
