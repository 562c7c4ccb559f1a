//! Reactive behaviour trees. A tree holds no state: it is run from its root every tick, so a more urgent branch
//! takes over the moment its condition holds.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Success,
    Failure,
    /// The node has taken this tick's action.
    Running,
}

/// A node's number, unique among all the trees of a playbook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct NodeId(pub u32);

#[derive(Clone, Debug)]
pub(crate) struct Node<D, L> {
    pub id: NodeId,
    pub shape: Shape<D, L>,
}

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
    fn decorate(&mut self, id: NodeId, decorator: &D, child: &Node<D, L>) -> Status;
    fn act(&mut self, id: NodeId, leaf: &L) -> Status;
    /// Told how each node that was run came out.
    fn observe(&mut self, id: NodeId, status: Status);
}

impl<D, L> From<Shape<D, L>> for Node<D, L> {
    fn from(shape: Shape<D, L>) -> Self {
        Self {
            id: NodeId::default(),
            shape,
        }
    }
}

impl<D, L> Node<D, L> {
    pub fn run(&self, actor: &mut impl Actor<D, L>) -> Status {
        let mut until_not = |children: &[Self], passes: Status| {
            children
                .iter()
                .map(|child| child.run(actor))
                .find(|&status| status != passes)
                .unwrap_or(passes)
        };
        let status = match &self.shape {
            Shape::Selector(children) => until_not(children, Status::Failure),
            Shape::Sequence(children) => until_not(children, Status::Success),
            Shape::Decorator(decorator, child) => actor.decorate(self.id, decorator, child),
            Shape::Leaf(leaf) => actor.act(self.id, leaf),
        };
        actor.observe(self.id, status);
        status
    }

    /// Numbers this tree's nodes upward from `next`.
    pub fn number(&mut self, next: &mut u32) {
        self.id = NodeId(*next);
        *next += 1;
        match &mut self.shape {
            Shape::Selector(children) | Shape::Sequence(children) => {
                children.iter_mut().for_each(|it| it.number(next))
            }
            Shape::Decorator(_, child) => child.number(next),
            Shape::Leaf(_) => {}
        }
    }

    /// Every node with its depth, parents first: flat rows for a debugger.
    pub fn rows(&self) -> Vec<(usize, &Self)> {
        let children = match &self.shape {
            Shape::Selector(children) | Shape::Sequence(children) => children.as_slice(),
            Shape::Decorator(_, child) => std::slice::from_ref(&**child),
            Shape::Leaf(_) => &[],
        };
        let below = children
            .iter()
            .flat_map(Self::rows)
            .map(|(depth, node)| (depth + 1, node));
        std::iter::once((0, self)).chain(below).collect()
    }
}
