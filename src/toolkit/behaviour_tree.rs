//! Reactive behaviour trees. A tree holds no state: it is run from its root on every tick, so a more urgent branch takes
//! over as soon as its condition holds.
//!
//! A tree is plain data. Its decorators and leaves are your own types, and an [`Actor`] gives them their meaning.
//!
//! ```
//! use hushfire::toolkit::behaviour_tree::{Actor, Node, Status};
//!
//! struct Guard {
//!     rounds: i32,
//!     action: &'static str,
//! }
//!
//! /// Here a decorator is a condition, and a leaf is the name of an action.
//! type Condition = fn(&Guard) -> bool;
//!
//! impl Actor<Condition, &'static str> for Guard {
//!     fn decorate(&mut self, _: &(), holds: &Condition, child: &Node<Condition, &'static str>) -> Status {
//!         if holds(self) { child.run(self) } else { Status::Failure }
//!     }
//!
//!     fn act(&mut self, _: &(), action: &&'static str) -> Status {
//!         self.action = action;
//!         Status::Running
//!     }
//! }
//!
//! let is_empty: Condition = |guard| guard.rounds == 0;
//! let tree = Node::selector([Node::decorator(is_empty, Node::leaf("reload")), Node::leaf("shoot")]);
//! let mut guard = Guard { rounds: 0, action: "" };
//! tree.run(&mut guard);
//! assert_eq!(guard.action, "reload");
//! ```

/// How running a node came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It had nothing left to do.
    Success,
    /// It could not be done.
    Failure,
    /// It has taken this tick's action.
    Running,
}

/// A tree, or a part of one, with decorators of type `D` and leaves of type `L`. Each node carries an `I` of your own,
/// such as a name for a debugger.
#[derive(Clone, Debug)]
pub struct Node<D, L, I = ()> {
    /// It is handed to the actor, and means nothing to the tree.
    pub info: I,
    /// What kind of node it is, and its children.
    pub shape: Shape<D, L, I>,
    /// A node that is switched off is skipped, as if it were not there.
    pub off: bool,
}

/// The four kinds of node.
#[derive(Clone, Debug)]
pub enum Shape<D, L, I = ()> {
    /// Tries its children in order until one does not fail.
    Selector(Vec<Node<D, L, I>>),
    /// Runs its children in order while they succeed.
    Sequence(Vec<Node<D, L, I>>),
    /// Lets the actor decide whether to run its child.
    Decorator(D, Box<Node<D, L, I>>),
    /// An action.
    Leaf(L),
}

/// Gives decorators and leaves their meaning.
pub trait Actor<D, L, I = ()>: Sized {
    /// Decides whether to run `child`, and returns the decorator's status.
    fn decorate(&mut self, info: &I, decorator: &D, child: &Node<D, L, I>) -> Status;

    /// Tries an action.
    fn act(&mut self, info: &I, leaf: &L) -> Status;

    /// Is told how each node that was run came out, children first. Record these to explain a decision.
    fn observe(&mut self, _info: &I, _status: Status) {}
}

impl<D, L, I: Default> Node<D, L, I> {
    /// A [`Shape::Selector`].
    pub fn selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(
            Shape::Selector(children.into_iter().collect()),
            I::default(),
        )
    }

    /// A [`Shape::Sequence`].
    pub fn sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(
            Shape::Sequence(children.into_iter().collect()),
            I::default(),
        )
    }

    /// A [`Shape::Decorator`].
    pub fn decorator(decorator: D, child: Self) -> Self {
        Self::new(Shape::Decorator(decorator, Box::new(child)), I::default())
    }

    /// A [`Shape::Leaf`].
    pub fn leaf(leaf: L) -> Self {
        Self::new(Shape::Leaf(leaf), I::default())
    }
}

impl<D, L, I> Node<D, L, I> {
    /// A node that is switched on.
    pub fn new(shape: Shape<D, L, I>, info: I) -> Self {
        Self {
            info,
            shape,
            off: false,
        }
    }

    /// Runs the tree for one tick.
    pub fn run(&self, actor: &mut impl Actor<D, L, I>) -> Status {
        if self.off {
            return Status::Failure;
        }
        let status = match &self.shape {
            Shape::Selector(children) => run_while(Status::Failure, children, actor),
            Shape::Sequence(children) => run_while(Status::Success, children, actor),
            Shape::Decorator(decorator, child) => actor.decorate(&self.info, decorator, child),
            Shape::Leaf(leaf) => actor.act(&self.info, leaf),
        };
        actor.observe(&self.info, status);
        status
    }

    /// The nodes directly below this one.
    pub fn children(&self) -> &[Self] {
        match &self.shape {
            Shape::Selector(children) | Shape::Sequence(children) => children,
            Shape::Decorator(_, child) => std::slice::from_ref(child),
            Shape::Leaf(_) => &[],
        }
    }

    /// The same, for an editor to change.
    pub fn children_mut(&mut self) -> &mut [Self] {
        match &mut self.shape {
            Shape::Selector(children) | Shape::Sequence(children) => children,
            Shape::Decorator(_, child) => std::slice::from_mut(child),
            Shape::Leaf(_) => &mut [],
        }
    }

    /// Every node with its depth, parents first, as a debugger would list them.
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

/// Runs children in order for as long as they return `expected`.
fn run_while<D, L, I>(
    expected: Status,
    children: &[Node<D, L, I>],
    actor: &mut impl Actor<D, L, I>,
) -> Status {
    for child in children.iter().filter(|child| !child.off) {
        let status = child.run(actor);
        if status != expected {
            return status;
        }
    }
    expected
}

#[cfg(test)]
mod tests {
    use super::Status::*;
    use super::*;

    /// Each leaf returns the status that it is. This counts the leaves that are run.
    struct Counter(usize);

    impl Actor<(), Status> for Counter {
        fn decorate(&mut self, _: &(), _: &(), child: &Node<(), Status>) -> Status {
            child.run(self)
        }

        fn act(&mut self, _: &(), leaf: &Status) -> Status {
            self.0 += 1;
            *leaf
        }
    }

    fn run(tree: &Node<(), Status>) -> (Status, usize) {
        let mut counter = Counter(0);
        (tree.run(&mut counter), counter.0)
    }

    #[test]
    fn a_selector_stops_at_the_first_that_does_not_fail_and_a_sequence_at_the_first_that_does_not_succeed()
     {
        assert_eq!(
            run(&Node::selector([Failure, Success, Running].map(Node::leaf))),
            (Success, 2)
        );
        assert_eq!(
            run(&Node::sequence([Success, Running, Failure].map(Node::leaf))),
            (Running, 2)
        );
    }

    #[test]
    fn a_node_that_is_off_does_not_fail_its_sequence() {
        let mut tree = Node::sequence([Failure, Running].map(Node::leaf));
        tree.children_mut()[0].off = true;
        assert_eq!(run(&tree), (Running, 1));
    }
}
