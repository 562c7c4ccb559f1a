//! A role, routine or tactic that is being edited, and the editing operations on it.

use super::nodes::{self, NodePath};
use super::words::NewNode;
use crate::ai::script::node::Shape;
use crate::ai::script::{
    Decorator, Expr, Layer, Op, Playbook, Positioning, Role, Routine, Tactic, Tree, Verb,
};
use crate::content::print;
use crate::rules::Symbol;

/// One declaration, with its tree in opened form (see the `nodes` module).
#[derive(Clone)]
pub(crate) enum Script {
    Role(Role),
    Routine(Routine),
    Tactic(Tactic),
}

/// Identifies one of a script's conditions or scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ScoreKey {
    Quota,
    Needs,
    Fitness,
    HandBack(usize),
    /// The condition of a `when` node, or the `where` filter of a pick node.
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

/// Identifies one of a script's numeric settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NumberKey {
    Priority,
    HolderBonus,
    Tenure,
    Cooldown(NodePath),
    /// The weight of an influence layer. For a tactic's weights, the path is empty.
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

    /// The Lua keyword that declares this kind of script.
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

    /// Returns a Lua declaration that extends the same-named script in `base` to match this one, if the two differ.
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

    /// Recomputes node addresses, so that new and moved nodes have the same addresses as in the running game.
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

    /// Returns one part of a score. `operands` is the path of operand indexes from the score's root.
    fn part(&mut self, key: &ScoreKey, operands: &[usize]) -> Option<&mut Expr> {
        let mut part = self.score(key)?;
        for &index in operands {
            part = part.operands_mut().get_mut(index)?;
        }
        Some(part)
    }

    // Each editing operation below returns `None` if it cannot be applied.

    pub fn set_part(&mut self, key: &ScoreKey, operands: &[usize], part: Expr) -> Option<()> {
        *self.part(key, operands)? = part;
        Some(())
    }

    /// Adds `by` to the first numeric literal in a part of a score.
    pub fn nudge_part(&mut self, key: &ScoreKey, operands: &[usize], by: i32) -> Option<()> {
        *first_number(self.part(key, operands)?)? += by;
        Some(())
    }

    /// Appends `part` to a condition with a logical AND, or adds it to a score as another term.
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
            // Removing `a` from `a - b` must leave `0 - b`, so that `b` keeps its sign.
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

    /// Changes the reason text of a `when` node.
    pub fn reword(&mut self, path: &[usize], words: &str) -> Option<()> {
        let Decorator::When(why, _) = self.decorator(path)? else {
            return None;
        };
        *why = words.into();
        Some(())
    }

    /// Inserts an action before the node at `path`, or wraps that node in a new decorator or sequence.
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

    /// Moves a node and returns its new path.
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

/// A direction in which to move a node in the outline.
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
        // `0 - x` is how negation is represented, so its 0 is not an editable number.
        Expr::Binary(Op::Subtract, pair) if pair[0] == Expr::Number(0) => None,
        other => other.operands_mut().iter_mut().find_map(first_number),
    }
}
