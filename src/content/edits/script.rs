//! One role, routine or tactic that is being edited, and the changes that can be made to it.

use super::nodes::{self, NodePath};
use super::words::NewNode;
use crate::ai::script::node::Shape;
use crate::ai::script::{
    Decorator, Expr, Layer, Op, Playbook, Positioning, Role, Routine, Tactic, Tree, Verb,
};
use crate::content::print;
use crate::rules::Symbol;

/// One declaration, with its tree opened.
#[derive(Clone)]
pub(crate) enum Script {
    Role(Role),
    Routine(Routine),
    Tactic(Tactic),
}

/// Which of a script's conditions and scores is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ScoreKey {
    Quota,
    Needs,
    Fitness,
    HandBack(usize),
    /// Of a `when`, or the `where` of a pick.
    Condition(NodePath),
    PickScore(NodePath),
    TacticScore,
    Advance,
    TacticQuota(Symbol),
}

impl ScoreKey {
    pub fn is_a_condition(&self) -> bool {
        matches!(self, Self::Needs | Self::HandBack(_) | Self::Condition(_))
    }
}

/// Which of a script's plain numbers is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NumberKey {
    Priority,
    HolderBonus,
    Tenure,
    Cooldown(NodePath),
    /// In a tactic, the path is empty.
    Weight(NodePath, Layer),
    IdealRange(NodePath),
    Within(NodePath),
    KeepOff(NodePath),
}

impl Script {
    pub(super) fn role(role: &Role) -> Self {
        let tree = nodes::opened(&role.tree);
        Self::Role(Role {
            tree,
            ..role.clone()
        })
    }

    pub(super) fn routine(routine: &Routine) -> Self {
        let tree = nodes::opened(&routine.tree);
        Self::Routine(Routine {
            tree,
            name: routine.name,
        })
    }

    /// The word that declares it.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Role(_) => "role",
            Self::Routine(_) => "routine",
            Self::Tactic(_) => "tactic",
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Role(role) => role.name.as_str(),
            Self::Routine(routine) => routine.name.as_str(),
            Self::Tactic(tactic) => &tactic.name,
        }
    }

    /// A declaration that turns its namesake in `base` into this, if they differ.
    pub(super) fn changes_from(&self, base: &Playbook) -> Option<String> {
        let mut entries = vec![format!("extends = {}", print::quoted(self.name()))];
        let (before, mut after) = match self {
            Self::Role(role) => {
                let old = base
                    .roles
                    .iter()
                    .find(|it| it.name == role.name && it.set == role.set)?;
                let new = Role {
                    tree: nodes::closed(&role.tree),
                    ..role.clone()
                };
                entries.push(format!("set = {}", print::quoted(&role.set)));
                (print::role_keys(old), print::role_keys(&new))
            }
            Self::Routine(routine) => {
                let old = base.routines.iter().find(|it| it.name == routine.name)?;
                let actions = |tree| vec![print::actions(tree).join(",\n")];
                (actions(&old.tree), actions(&nodes::closed(&routine.tree)))
            }
            Self::Tactic(tactic) => {
                let old = base.tactics.iter().find(|it| it.name == tactic.name)?;
                (print::tactic_keys(old), print::tactic_keys(tactic))
            }
        };
        after.retain(|key| !before.contains(key));
        if after.is_empty() {
            return None;
        }
        entries.extend(after);
        Some(print::declaration(self.word(), self.name(), &entries))
    }

    /// Gives new and moved nodes the addresses that they have in the game.
    pub fn give_addresses(&mut self) {
        match self {
            Self::Role(role) => role.give_addresses(),
            Self::Routine(routine) => routine.give_addresses(),
            Self::Tactic(_) => {}
        }
    }

    fn tree(&mut self) -> Option<&mut Tree> {
        match self {
            Self::Role(role) => Some(&mut role.tree),
            Self::Routine(routine) => Some(&mut routine.tree),
            Self::Tactic(_) => None,
        }
    }

    fn node(&mut self, path: &[usize]) -> Option<&mut Tree> {
        nodes::node_mut(self.tree()?, path)
    }

    fn decorator(&mut self, path: &[usize]) -> Option<&mut Decorator> {
        match &mut self.node(path)?.shape {
            Shape::Decorator(decorator, _) => Some(decorator),
            _ => None,
        }
    }

    fn positioning(&mut self, path: &[usize]) -> Option<&mut Positioning> {
        match &mut self.node(path)?.shape {
            Shape::Leaf(Verb::TakePosition(positioning)) => Some(positioning),
            _ => None,
        }
    }

    fn score(&mut self, key: &ScoreKey) -> Option<&mut Expr> {
        match (key, self) {
            (ScoreKey::Quota, Self::Role(role)) => Some(&mut role.quota),
            (ScoreKey::Needs, Self::Role(role)) => Some(&mut role.needs),
            (ScoreKey::Fitness, Self::Role(role)) => Some(&mut role.fitness),
            (ScoreKey::HandBack(index), Self::Role(role)) => {
                Some(&mut role.hand_back.get_mut(*index)?.1)
            }
            (ScoreKey::TacticScore, Self::Tactic(tactic)) => Some(&mut tactic.score),
            (ScoreKey::Advance, Self::Tactic(tactic)) => Some(&mut tactic.advance),
            (ScoreKey::TacticQuota(role), Self::Tactic(tactic)) => {
                let (_, quota) = tactic.quotas.iter_mut().find(|(name, _)| name == role)?;
                Some(quota)
            }
            (ScoreKey::Condition(path), script) => match script.decorator(path)? {
                Decorator::When(_, condition)
                | Decorator::Pick {
                    filter: condition, ..
                } => Some(condition),
                _ => None,
            },
            (ScoreKey::PickScore(path), script) => match script.decorator(path)? {
                Decorator::Pick { score, .. } => Some(score),
                _ => None,
            },
            _ => None,
        }
    }

    /// `operands` leads from the whole score down to one part of it.
    fn part(&mut self, key: &ScoreKey, operands: &[usize]) -> Option<&mut Expr> {
        let mut part = self.score(key)?;
        for &index in operands {
            part = part.operands_mut().get_mut(index)?;
        }
        Some(part)
    }

    // Each change returns `None` if it cannot be made.

    pub fn set_part(&mut self, key: &ScoreKey, operands: &[usize], part: Expr) -> Option<()> {
        *self.part(key, operands)? = part;
        Some(())
    }

    /// Adds to the first number that is written in a part.
    pub fn nudge_part(&mut self, key: &ScoreKey, operands: &[usize], by: i32) -> Option<()> {
        *first_number(self.part(key, operands)?)? += by;
        Some(())
    }

    /// One more thing that a condition needs, or one more term of a score.
    pub fn add_part(&mut self, key: &ScoreKey, part: Expr) -> Option<()> {
        let op = if key.is_a_condition() {
            Op::And
        } else {
            Op::Add
        };
        let whole = self.score(key)?;
        *whole = Expr::binary(op, whole.clone(), part);
        Some(())
    }

    pub fn remove_part(&mut self, key: &ScoreKey, operands: &[usize]) -> Option<()> {
        let (&index, parent) = operands.split_last()?;
        let parent = self.part(key, parent)?;
        match parent {
            // What was taken away must still be taken away.
            Expr::Binary(Op::Subtract, pair) if index == 0 => pair[0] = Expr::Number(0),
            _ => *parent = parent.operands().get(1 - index)?.clone(),
        }
        Some(())
    }

    pub fn set_number(&mut self, key: &NumberKey, value: i32) -> Option<()> {
        match (key, self) {
            (NumberKey::Priority, Self::Role(role)) => role.priority = value,
            (NumberKey::HolderBonus, Self::Role(role)) => role.holder_bonus = value,
            (NumberKey::Tenure, Self::Role(role)) => role.tenure = value.try_into().ok()?,
            (NumberKey::Weight(_, layer), Self::Tactic(tactic)) => {
                tactic.weights[*layer as usize] = value
            }
            (NumberKey::Weight(path, layer), script) => {
                script.positioning(path)?.weights[*layer as usize] = value
            }
            (NumberKey::IdealRange(path), script) => script.positioning(path)?.ideal_range = value,
            (NumberKey::Within(path), script) => script.positioning(path)?.within = value,
            (NumberKey::KeepOff(path), script) => script.positioning(path)?.keep_off = value,
            (NumberKey::Cooldown(path), script) => {
                *script.decorator(path)? = Decorator::Cooldown(value.try_into().ok()?);
            }
            _ => return None,
        }
        Some(())
    }

    /// Changes the words that a `when` gives as its reason.
    pub fn reword(&mut self, path: &[usize], words: &str) -> Option<()> {
        let Decorator::When(why, _) = self.decorator(path)? else {
            return None;
        };
        *why = words.into();
        Some(())
    }

    /// An action goes before the node at `path`. Anything else goes round it.
    pub fn add_node(&mut self, path: &[usize], new: NewNode) -> Option<()> {
        let root = self.tree()?;
        match new {
            NewNode::Action(verb) => {
                let leaf = Tree::new(Shape::Leaf(verb), root.info.origin.into());
                nodes::insert(root, path, leaf)
            }
            NewNode::Decorator(decorator) => nodes::wrap(root, path, Some(decorator)),
            NewNode::Sequence => nodes::wrap(root, path, None),
        }
    }

    pub fn remove_node(&mut self, path: &[usize]) -> Option<()> {
        nodes::remove(self.tree()?, path)
    }

    pub fn switch_node(&mut self, path: &[usize]) -> Option<()> {
        let node = self.node(path)?;
        node.off = !node.off;
        Some(())
    }

    /// Returns where the node now is.
    pub fn move_node(&mut self, path: &[usize], way: Way) -> Option<NodePath> {
        let root = self.tree()?;
        match way {
            Way::Up => nodes::swap(root, path, -1),
            Way::Down => nodes::swap(root, path, 1),
            Way::In => nodes::move_in(root, path),
            Way::Out => nodes::move_out(root, path),
        }
    }
}

/// A way to move a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Up,
    Down,
    In,
    Out,
}

fn first_number(expr: &mut Expr) -> Option<&mut i32> {
    match expr {
        Expr::Number(number) => Some(number),
        // `0 - x` is only how a score is turned round.
        Expr::Binary(Op::Subtract, pair) if pair[0] == Expr::Number(0) => None,
        other => other.operands_mut().iter_mut().find_map(first_number),
    }
}
