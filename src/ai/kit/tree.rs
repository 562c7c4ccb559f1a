//! Reactive behaviour trees. A tree holds no state: it is run from its root every tick, so a more urgent branch
//! takes over the moment its condition holds.

use crate::rules::Symbol;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// How running a node came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Success,
    Failure,
    /// The node has taken this tick's action.
    Running,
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

/// A tree, or a part of one, with decorators of type `D` and leaves of type `L`.
#[derive(Clone, Debug)]
pub(crate) struct Node<D, L> {
    pub address: Address,
    pub origin: Origin,
    pub shape: Shape<D, L>,
    /// One that is switched off is passed over, as if it were not there.
    pub off: bool,
}

/// The four kinds of node.
#[derive(Clone, Debug)]
pub(crate) enum Shape<D, L> {
    /// Tries its children in order until one does not fail.
    Selector(Vec<Node<D, L>>),
    /// Runs its children in order while they succeed.
    Sequence(Vec<Node<D, L>>),
    Decorator(D, Box<Node<D, L>>),
    Leaf(L),
}

/// Gives decorators and leaves their meaning.
pub(crate) trait Actor<D, L>: Sized {
    /// Decides whether, and with what in mind, to run `child`.
    fn decorate(&mut self, address: Address, decorator: &D, child: &Node<D, L>) -> Status;
    fn act(&mut self, address: Address, leaf: &L) -> Status;
    /// Told how each node that was run came out.
    fn observe(&mut self, address: Address, status: Status);
}

/// Names a decorator or a leaf in an address.
pub(crate) trait Label {
    fn label(&self) -> String;
}

impl<D, L> Node<D, L> {
    /// It has no address of its own until its tree is given them.
    pub fn new(shape: Shape<D, L>, origin: Origin) -> Self {
        Self {
            address: Address(origin.file),
            origin,
            shape,
            off: false,
        }
    }

    pub fn run(&self, actor: &mut impl Actor<D, L>) -> Status {
        if self.off {
            return Status::Failure;
        }
        let status = match &self.shape {
            Shape::Selector(children) => run_while(Status::Failure, children, actor),
            Shape::Sequence(children) => run_while(Status::Success, children, actor),
            Shape::Decorator(decorator, child) => actor.decorate(self.address, decorator, child),
            Shape::Leaf(leaf) => actor.act(self.address, leaf),
        };
        actor.observe(self.address, status);
        status
    }

    pub fn children(&self) -> &[Self] {
        match &self.shape {
            Shape::Selector(children) | Shape::Sequence(children) => children,
            Shape::Decorator(_, child) => std::slice::from_ref(child),
            Shape::Leaf(_) => &[],
        }
    }

    pub fn children_mut(&mut self) -> &mut [Self] {
        match &mut self.shape {
            Shape::Selector(children) | Shape::Sequence(children) => children,
            Shape::Decorator(_, child) => std::slice::from_mut(child),
            Shape::Leaf(_) => &mut [],
        }
    }

    /// Every node with its depth, parents first: flat rows for a debugger.
    pub fn rows(&self) -> Vec<(usize, &Self)> {
        let mut rows = vec![(0, self)];
        for child in self.children() {
            for (depth, node) in child.rows() {
                rows.push((depth + 1, node));
            }
        }
        rows
    }
}

/// Runs children in order for as long as they come out as `going_on`.
fn run_while<D, L>(
    going_on: Status,
    children: &[Node<D, L>],
    actor: &mut impl Actor<D, L>,
) -> Status {
    for child in children.iter().filter(|child| !child.off) {
        let status = child.run(actor);
        if status != going_on {
            return status;
        }
    }
    going_on
}

impl<D: Label, L: Label> Node<D, L> {
    /// Gives every node of this tree its address, under the tree's own name.
    pub fn give_addresses(&mut self, tree_name: &str) {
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
        self.address = Address(Symbol::new(&path));

        // A selector is left out of its children's paths, so that an only child keeps his when he gets a sibling.
        let is_selector = matches!(self.shape, Shape::Selector(_));
        let above_children = if is_selector { parent } else { &path };
        for child in self.children_mut() {
            child.give_addresses_under(above_children, uses);
        }
    }
}
