//! Adding, moving and removing the nodes of a behaviour tree.
//!
//! A tree is edited in *opened* form: its root and the child of each decorator are lists, even if they hold only one
//! node. Every node then belongs to a list, and is identified by its path of list indexes from the root.

use crate::ai::script::node::Shape;
use crate::ai::script::{Decorator, Tree};

pub(crate) type NodePath = Vec<usize>;

fn list_of(children: Vec<Tree>, like: &Tree) -> Tree {
    Tree::new(Shape::Selector(children), like.info.origin.into())
}

pub(super) fn opened(tree: &Tree) -> Tree {
    let node = with_children_opened(tree);
    if matches!(node.shape, Shape::Selector(_)) && !node.off {
        node
    } else {
        list_of(vec![node], tree)
    }
}

fn with_children_opened(tree: &Tree) -> Tree {
    let mut node = tree.clone();
    let is_decorator = matches!(node.shape, Shape::Decorator(..));
    for child in node.children_mut() {
        *child = if is_decorator {
            opened(child)
        } else {
            with_children_opened(child)
        };
    }
    node
}

/// Undoes `opened`: replaces each one-element list with its element, giving the tree that Lua would build.
pub(super) fn closed(tree: &Tree) -> Tree {
    if let Shape::Selector(children) | Shape::Sequence(children) = &tree.shape
        && let [only] = &children[..]
    {
        let mut node = closed(only);
        node.off |= tree.off;
        return node;
    }
    let mut node = tree.clone();
    for child in node.children_mut() {
        *child = closed(child);
    }
    node
}

/// Returns a node's children. For a decorator, these are the entries of the list that it wraps.
pub(super) fn listed(node: &Tree) -> &[Tree] {
    match &node.shape {
        Shape::Decorator(_, list) => list.children(),
        _ => node.children(),
    }
}

fn listed_mut(node: &mut Tree) -> Option<&mut Vec<Tree>> {
    match &mut node.shape {
        Shape::Selector(children) | Shape::Sequence(children) => Some(children),
        Shape::Decorator(_, list) => listed_mut(list),
        Shape::Leaf(_) => None,
    }
}

pub(super) fn node_mut<'a>(root: &'a mut Tree, path: &[usize]) -> Option<&'a mut Tree> {
    let mut node = root;
    for &index in path {
        node = listed_mut(node)?.get_mut(index)?;
    }
    Some(node)
}

/// Returns the list that contains the node at `path`, and the node's index in it.
fn list_with<'a>(root: &'a mut Tree, path: &[usize]) -> Option<(&'a mut Vec<Tree>, usize)> {
    let (&index, parent) = path.split_last()?;
    let list = listed_mut(node_mut(root, parent)?)?;
    (index < list.len()).then_some((list, index))
}

fn sibling(path: &[usize], index: usize) -> NodePath {
    [&path[..path.len() - 1], &[index]].concat()
}

/// Inserts `node` before the node at `path`, so that it is tried first.
pub(super) fn insert(root: &mut Tree, path: &[usize], node: Tree) -> Option<()> {
    let (list, index) = list_with(root, path)?;
    list.insert(index, node);
    Some(())
}

/// Wraps the node at `path` in `decorator`, or in a new sequence if `decorator` is `None`.
pub(super) fn wrap(root: &mut Tree, path: &[usize], decorator: Option<Decorator>) -> Option<()> {
    let node = node_mut(root, path)?;
    let shape = match decorator {
        Some(decorator) => Shape::Decorator(decorator, Box::new(list_of(vec![node.clone()], node))),
        None => Shape::Sequence(vec![node.clone()]),
    };
    *node = Tree::new(shape, node.info.origin.into());
    Some(())
}

/// Removes the node at `path`, and any ancestor that this leaves empty. Returns `None` if the whole tree would go.
pub(super) fn remove(root: &mut Tree, path: &[usize]) -> Option<()> {
    let (list, index) = list_with(root, path)?;
    if list.len() == 1 {
        return remove(root, &path[..path.len() - 1]);
    }
    list.remove(index);
    Some(())
}

/// Swaps a node with its previous (-1) or next (1) sibling. Like the other moves, returns the node's new path.
pub(super) fn swap(root: &mut Tree, path: &[usize], by: isize) -> Option<NodePath> {
    let (list, index) = list_with(root, path)?;
    let other = index.checked_add_signed(by).filter(|&it| it < list.len())?;
    list.swap(index, other);
    Some(sibling(path, other))
}

/// Makes a node the last child of its previous sibling.
pub(super) fn move_in(root: &mut Tree, path: &[usize]) -> Option<NodePath> {
    let (list, index) = list_with(root, path)?;
    let node = list[index].clone();
    let before = index.checked_sub(1)?;
    let inner = listed_mut(&mut list[before])?;
    inner.push(node);
    let moved_to = [sibling(path, before), vec![inner.len() - 1]].concat();
    list.remove(index);
    Some(moved_to)
}

/// Moves a node to just after its parent. If it was the only child, it replaces the parent.
pub(super) fn move_out(root: &mut Tree, path: &[usize]) -> Option<NodePath> {
    let parent = &path[..path.len().checked_sub(1)?];
    let &parents_index = parent.last()?;
    let (list, index) = list_with(root, path)?;
    let node = list.remove(index);
    let was_alone = list.is_empty();
    let (outer, _) = list_with(root, parent)?;
    if was_alone {
        outer[parents_index] = node;
        return Some(parent.to_vec());
    }
    outer.insert(parents_index + 1, node);
    Some(sibling(parent, parents_index + 1))
}
