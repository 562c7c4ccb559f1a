//! Flattens a script into outline rows: one for each node, each number, and each part of a condition or score.

use super::nodes::{NodePath, listed};
use super::script::{NumberKey, ScoreKey, Script};
use crate::ai::script::node::Shape;
use crate::ai::script::{Decorator, Expr, LAYERS, Layer, Role, Tactic, Tree, Verb};
use crate::ai::trace::Owner;
use crate::rules::Named;

/// The part of the script that a row refers to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Node(NodePath),
    /// One part of a score: the score's key, and the path of operand indexes to that part.
    Part(ScoreKey, Vec<usize>),
    Number(NumberKey),
}

/// The value that a row displays.
#[derive(Clone)]
pub(crate) enum Value<'a> {
    Node(&'a Tree),
    Part(&'a Expr, Owner),

    Number(i32),
}

#[derive(Clone)]
pub(crate) struct Row<'a> {
    pub depth: usize,
    /// The text before the value: a key, or the operator that joins this part to the previous one.
    pub label: String,
    pub item: Item,
    /// The complete score. Set only on the first row of a score that spans several rows.
    pub whole: Option<&'a Expr>,
    pub value: Value<'a>,
}

impl Script {
    /// Returns the script's outline. Weights of 0 are omitted, unless they are `selected`.
    pub fn outline(&self, selected: Option<&Item>) -> Vec<Row<'_>> {
        let mut outline = Outline {
            rows: Vec::new(),
            selected,
        };
        match self {
            Self::Role(role) => outline.role(role),
            Self::Routine(routine) => outline.nodes_under(&routine.tree, &[]),
            Self::Tactic(tactic) => outline.tactic(tactic),
        }
        outline.rows
    }
}

struct Outline<'a, 's> {
    rows: Vec<Row<'a>>,
    selected: Option<&'s Item>,
}

impl<'a> Outline<'a, '_> {
    fn number(&mut self, depth: usize, label: &str, key: NumberKey, value: i32) {
        self.rows.push(Row {
            depth,
            label: label.into(),
            item: Item::Number(key),
            whole: None,
            value: Value::Number(value),
        });
    }

    fn score(&mut self, depth: usize, label: &str, key: &ScoreKey, score: &'a Expr, owner: &Owner) {
        for link in score.chain() {
            let (depth, label) = match link.joined_by {
                Some(op) => (depth + 1, op.to_string()),
                None => (depth, label.into()),
            };
            self.rows.push(Row {
                depth,
                label,
                whole: (link.joined_by.is_none() && !link.operands.is_empty()).then_some(score),
                item: Item::Part(key.clone(), link.operands),
                value: Value::Part(link.part, owner.clone()),
            });
        }
    }

    fn weights(&mut self, depth: usize, path: &[usize], weights: &[i32; LAYERS]) {
        for (&layer, &weight) in Layer::ALL.iter().zip(weights) {
            let key = NumberKey::Weight(path.into(), layer);
            if weight != 0 || self.selected == Some(&Item::Number(key.clone())) {
                self.number(depth, layer.name(), key, weight);
            }
        }
    }

    fn role(&mut self, role: &'a Role) {
        let owner = Owner::Role(role.name);
        self.number(0, "priority", NumberKey::Priority, role.priority);
        self.score(0, "quota", &ScoreKey::Quota, &role.quota, &owner);
        self.score(0, "needs", &ScoreKey::Needs, &role.needs, &owner);
        self.score(0, "fitness", &ScoreKey::Fitness, &role.fitness, &owner);
        self.number(0, "holder_bonus", NumberKey::HolderBonus, role.holder_bonus);
        self.number(0, "tenure", NumberKey::Tenure, role.tenure as i32);
        for (index, (_, condition)) in role.hand_back.iter().enumerate() {
            self.score(
                0,
                "hand_back",
                &ScoreKey::HandBack(index),
                condition,
                &owner,
            );
        }
        self.nodes_under(&role.tree, &[]);
    }

    fn tactic(&mut self, tactic: &'a Tactic) {
        let owner = Owner::Tactic(tactic.name.clone());
        self.score(0, "score", &ScoreKey::TacticScore, &tactic.score, &owner);
        self.score(0, "advance", &ScoreKey::Advance, &tactic.advance, &owner);
        for (role, quota) in &tactic.quotas {
            let label = format!("{role} quota");
            self.score(0, &label, &ScoreKey::TacticQuota(*role), quota, &owner);
        }
        self.weights(0, &[], &tactic.weights);
    }

    fn nodes_under(&mut self, parent: &'a Tree, parents_path: &[usize]) {
        for (index, node) in listed(parent).iter().enumerate() {
            let path = [parents_path, &[index]].concat();
            self.rows.push(Row {
                depth: parents_path.len(),
                label: String::new(),
                item: Item::Node(path.clone()),
                whole: None,
                value: Value::Node(node),
            });
            self.settings(node, &path);
            self.nodes_under(node, &path);
        }
    }

    /// Adds rows for a node's conditions, scores and numbers, but not for its children.
    fn settings(&mut self, node: &'a Tree, path: &NodePath) {
        let depth = path.len() + 1;
        let owner = Owner::Node(node.info.address);
        let condition = ScoreKey::Condition(path.clone());
        match &node.shape {
            Shape::Decorator(Decorator::When(_, holds), _) => {
                self.score(depth, "if", &condition, holds, &owner);
            }
            Shape::Decorator(Decorator::Pick { filter, score, .. }, _) => {
                self.score(depth, "where", &condition, filter, &owner);
                self.score(
                    depth,
                    "score",
                    &ScoreKey::PickScore(path.clone()),
                    score,
                    &owner,
                );
            }
            Shape::Decorator(Decorator::Cooldown(ticks), _) => {
                self.number(
                    depth,
                    "ticks",
                    NumberKey::Cooldown(path.clone()),
                    *ticks as i32,
                );
            }
            Shape::Leaf(Verb::TakePosition(it)) => {
                self.weights(depth, path, &it.weights);
                self.number(
                    depth,
                    "ideal_range",
                    NumberKey::IdealRange(path.clone()),
                    it.ideal_range,
                );
                self.number(depth, "within", NumberKey::Within(path.clone()), it.within);
                self.number(
                    depth,
                    "keep_off",
                    NumberKey::KeepOff(path.clone()),
                    it.keep_off,
                );
            }
            _ => {}
        }
    }
}
