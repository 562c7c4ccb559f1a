//! What this game keeps on each node of a behaviour tree: where it was written, and an address that outlasts a reload.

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
    /// The node has no address of its own until its tree is given them.
    fn from(origin: Origin) -> Self {
        Self {
            address: Address(origin.file),
            origin,
        }
    }
}

/// A node's path from the root of its tree, as `routine duck/when he is aimed at/duck`.
///
/// It is made of labels and not of positions, so it survives a reload in which other nodes were added, moved or taken
/// away, or any number was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Address(Symbol);

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Where something was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub file: Symbol,
    pub line: usize,
}

impl fmt::Display for Origin {
    /// The file's own name, without its folders, and the line.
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

    /// `uses` counts each path so far: the second node with the same one gets `#2`.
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

        // A selector is left out of its children's paths, so that an only child keeps his when he gets a sibling.
        let is_selector = matches!(self.shape, Shape::Selector(_));
        let above_children = if is_selector { parent } else { &path };
        for child in self.children_mut() {
            child.give_addresses_under(above_children, uses);
        }
    }
}
