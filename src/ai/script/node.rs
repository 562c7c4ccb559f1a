//! This game's metadata for a behaviour tree node: its source location, and an address that survives a script reload.

use crate::rules::Symbol;
use crate::toolkit::behaviour_tree;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

pub(crate) type Node<D, L> = behaviour_tree::Node<D, L, NodeInfo>;
pub(crate) type Shape<D, L> = behaviour_tree::Shape<D, L, NodeInfo>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeInfo {
    pub address: Address,
    pub origin: Origin,
}

impl From<Origin> for NodeInfo {
    /// Uses a placeholder address until `give_addresses` is called on the tree.
    fn from(origin: Origin) -> Self {
        Self {
            address: Address(origin.file),
            origin,
        }
    }
}

/// A node's path from the root of its tree, such as `routine duck/when he is aimed at/duck`.
///
/// It consists of labels rather than indexes, so it survives a reload that adds, moves or removes other nodes, or that
/// changes any number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Address(Symbol);

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A source location in a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub file: Symbol,
    pub line: usize,
}

impl fmt::Display for Origin {
    /// Writes the file name, without its directories, and the line number.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.file.as_str().rsplit(['/', '\\']).next();
        write!(f, "{}:{}", name.unwrap_or_default(), self.line)
    }
}

/// Names a decorator or a leaf in an address.
pub(crate) trait Label {
    fn label(&self) -> String;
}

impl<D: Label, L: Label> Node<D, L> {
    /// Gives every node of this tree its address, under the tree's own name.
    pub(crate) fn give_addresses(&mut self, tree_name: &str) {
        self.give_addresses_under(tree_name, &mut BTreeMap::new());
    }

    /// `uses` counts the occurrences of each path so far. The second node with the same path gets the suffix `#2`.
    fn give_addresses_under(&mut self, parent: &str, uses: &mut BTreeMap<String, u32>) {
        let label = match &self.shape {
            Shape::Selector(_) => "first".into(),
            Shape::Sequence(_) => "sequence".into(),
            Shape::Decorator(decorator, _) => decorator.label(),
            Shape::Leaf(leaf) => leaf.label(),
        };
        let mut path = format!("{parent}/{label}");
        let count = uses.entry(path.clone()).or_default();
        *count += 1;
        if *count > 1 {
            path = format!("{path}#{count}");
        }
        self.info.address = Address(Symbol::new(&path));

        // Selectors are omitted from their children's paths, so that a lone node keeps its address when it gains a
        // sibling.
        let is_selector = matches!(self.shape, Shape::Selector(_));
        let above_children = if is_selector { parent } else { &path };
        for child in self.children_mut() {
            child.give_addresses_under(above_children, uses);
        }
    }
}
