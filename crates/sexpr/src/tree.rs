//! Trees as flat arrays.

use crate::{Op, PrimitiveSet};

/// A program: its nodes in prefix order.
///
/// Invariant: the nodes form exactly one tree, and each holds the size and depth of its own subtree.
/// So a subtree is a slice that is valid wherever it is copied to.
///
/// ```
/// # use thigmo_sexpr::{Primitive, PrimitiveSet};
/// # let primitives = vec![Primitive::function("Add", 2), Primitive::terminal("X"), Primitive::number()];
/// # let set = PrimitiveSet::untyped(primitives)?;
/// let tree = set.parse("(Add X (Add 1 2))")?;
/// assert_eq!((tree.size(), tree.depth()), (5, 3));
/// // Node 2 is the inner call, and node 4 is the 2.
/// assert_eq!(set.compact(&tree.replace(2, tree.at(4))?), "(Add X 2)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tree {
    nodes: Vec<Node>,
}

/// The most nodes that a tree can have.
pub const MAX_NODES: usize = u16::MAX as usize;
/// The most levels that a tree can have. A leaf is 1.
pub const MAX_DEPTH: usize = u8::MAX as usize;

/// Why nodes don't make a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeError {
    /// More than [`MAX_NODES`] nodes.
    #[error("the program has more than {MAX_NODES} nodes")]
    TooLarge,
    /// More than [`MAX_DEPTH`] levels.
    #[error("the program is nested more than {MAX_DEPTH} deep")]
    TooDeep,
    /// An unknown primitive, a number that isn't finite, or too few or too many nodes for the arities.
    #[error("the nodes don't form one tree over these primitives")]
    Malformed,
}

impl Tree {
    /// A single terminal. `value` is a number's value, and 0 for any other terminal.
    pub fn leaf(op: Op, value: f32) -> Self {
        Self { nodes: vec![Node::leaf(op, value)] }
    }

    /// The function `op` applied to `arguments`.
    pub fn call<'a>(
        op: Op,
        arguments: impl IntoIterator<Item = Subtree<'a>>,
    ) -> Result<Self, TreeError> {
        let mut nodes = vec![Node::leaf(op, 0.0)];
        let mut deepest = 0;
        for argument in arguments {
            nodes.extend_from_slice(argument.nodes);
            deepest = deepest.max(argument.depth());
        }
        nodes[0] = nodes[0].spanning(nodes.len(), deepest + 1)?;
        Ok(Self { nodes })
    }

    /// Builds a tree from primitives and their values in prefix order. It checks arities, not types.
    pub fn from_prefix(
        set: &PrimitiveSet,
        prefix: impl IntoIterator<Item = (Op, f32)>,
    ) -> Result<Self, TreeError> {
        let mut nodes: Vec<_> = prefix.into_iter().map(|(op, v)| Node::leaf(op, v)).collect();
        for at in (0..nodes.len()).rev() {
            let node = nodes[at];
            let primitive = set.get(node.op).filter(|_| node.value().is_finite());
            let (mut end, mut deepest) = (at + 1, 0);
            for _ in 0..primitive.ok_or(TreeError::Malformed)?.arity() {
                let child = nodes.get(end).ok_or(TreeError::Malformed)?;
                deepest = deepest.max(child.depth());
                end += child.size();
            }
            nodes[at] = node.spanning(end - at, deepest + 1)?;
        }
        match nodes.first() {
            Some(root) if root.size() == nodes.len() => Ok(Self { nodes }),
            _ => Err(TreeError::Malformed),
        }
    }

    /// The nodes in prefix order.
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The number of nodes.
    #[inline]
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The number of levels. A leaf is 1.
    #[inline]
    pub fn depth(&self) -> usize {
        self.nodes[0].depth()
    }

    /// The whole tree as a subtree.
    #[inline]
    pub fn root(&self) -> Subtree<'_> {
        self.at(0)
    }

    /// The subtree whose root is node `index`. Panics if there is no such node.
    #[inline]
    pub fn at(&self, index: usize) -> Subtree<'_> {
        Subtree { nodes: &self.nodes[index..index + self.nodes[index].size()], index }
    }

    /// The indices of the nodes above node `index`, the root first.
    #[inline]
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        let mut at = 0;
        std::iter::from_fn(move || {
            (at < index).then(|| {
                let ancestor = at;
                at += 1;
                while at + self.nodes[at].size() <= index {
                    at += self.nodes[at].size();
                }
                ancestor
            })
        })
    }

    /// A copy with `new` in place of the subtree at node `index`.
    pub fn replace(&self, index: usize, new: Subtree<'_>) -> Result<Self, TreeError> {
        let old = self.nodes[index].size();
        let mut nodes = [&self.nodes[..index], new.nodes, &self.nodes[index + old..]].concat();
        if nodes.len() > MAX_NODES {
            return Err(TreeError::TooLarge);
        }
        let mut path = [0; MAX_DEPTH];
        let mut levels = 0;
        for ancestor in self.ancestors(index) {
            path[levels] = ancestor as u16;
            levels += 1;
        }
        let mut depth_changed = new.depth() != self.nodes[index].depth();
        for at in path[..levels].iter().rev().map(|&at| usize::from(at)) {
            let (size, before) = (nodes[at].size() - old + new.size(), nodes[at].depth());
            let mut depth = before;
            if depth_changed {
                let children = Children { rest: &nodes[at + 1..at + size], index: at + 1 };
                depth = 1 + children.map(Subtree::depth).max().unwrap_or(0);
                depth_changed = depth != before;
            }
            nodes[at] = nodes[at].spanning(size, depth)?;
        }
        Ok(Self { nodes })
    }
}

/// One primitive in a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    value_bits: u32,
    size: u16,
    op: Op,
    depth: u8,
}

impl std::hash::Hash for Node {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        // The sizes and depths follow from the primitives.
        state.write_u64(u64::from(self.value_bits) << 8 | u64::from(self.op.0));
    }
}

impl Node {
    #[inline]
    fn leaf(op: Op, value: f32) -> Self {
        Self { value_bits: value.to_bits(), size: 1, op, depth: 1 }
    }

    #[inline]
    fn spanning(self, size: usize, depth: usize) -> Result<Self, TreeError> {
        let size = size.try_into().map_err(|_| TreeError::TooLarge)?;
        let depth = depth.try_into().map_err(|_| TreeError::TooDeep)?;
        Ok(Self { size, depth, ..self })
    }

    /// Which primitive this is.
    #[inline]
    pub fn op(self) -> Op {
        self.op
    }

    /// A number's value; 0 for any other primitive.
    #[inline]
    pub fn value(self) -> f32 {
        f32::from_bits(self.value_bits)
    }

    /// The number of nodes in its subtree, itself included.
    #[inline]
    pub fn size(self) -> usize {
        self.size.into()
    }

    /// The number of levels in its subtree.
    #[inline]
    pub fn depth(self) -> usize {
        self.depth.into()
    }
}

/// A node of a tree with everything below it.
///
/// ```
/// # use thigmo_sexpr::{Primitive, PrimitiveSet};
/// # let primitives = vec![Primitive::function("Add", 2), Primitive::terminal("X"), Primitive::number()];
/// # let set = PrimitiveSet::untyped(primitives)?;
/// let tree = set.parse("(Add (Add X X) 7)")?;
/// let [left, right] = tree.root().arguments();
/// assert_eq!((left.size(), right.index(), right.value()), (3, 4, 7.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Subtree<'a> {
    nodes: &'a [Node],
    index: usize,
}

impl<'a> Subtree<'a> {
    /// The primitive at its root.
    #[inline]
    pub fn op(self) -> Op {
        self.nodes[0].op
    }

    /// The value of the number at its root.
    #[inline]
    pub fn value(self) -> f32 {
        self.nodes[0].value()
    }

    /// Where its root is in the whole tree.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// The number of nodes.
    #[inline]
    pub fn size(self) -> usize {
        self.nodes.len()
    }

    /// The number of levels.
    #[inline]
    pub fn depth(self) -> usize {
        self.nodes[0].depth()
    }

    /// Its nodes in prefix order. Two subtrees are the same program if these are equal.
    #[inline]
    pub fn nodes(self) -> &'a [Node] {
        self.nodes
    }

    /// The arguments of its root, in order.
    #[inline]
    pub fn children(self) -> Children<'a> {
        Children { rest: &self.nodes[1..], index: self.index + 1 }
    }

    /// The first `N` arguments of its root. Panics if it has fewer.
    #[inline]
    pub fn arguments<const N: usize>(self) -> [Self; N] {
        let mut children = self.children();
        std::array::from_fn(|_| children.next().expect("the primitive has this many arguments"))
    }

    /// A tree of its own.
    pub fn to_tree(self) -> Tree {
        Tree { nodes: self.nodes.to_vec() }
    }
}

/// The arguments of a node.
#[derive(Clone, Debug)]
pub struct Children<'a> {
    rest: &'a [Node],
    index: usize,
}

impl<'a> Iterator for Children<'a> {
    type Item = Subtree<'a>;

    #[inline]
    fn next(&mut self) -> Option<Subtree<'a>> {
        let (nodes, rest) = self.rest.split_at(self.rest.first()?.size());
        let child = Subtree { nodes, index: self.index };
        *self = Self { rest, index: self.index + nodes.len() };
        Some(child)
    }
}
