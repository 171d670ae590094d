//! What a primitive set makes of a tree.

use crate::{Node, PrimitiveSet, Subtree, Tree};

impl PrimitiveSet {
    /// The name of the primitive at the root of `node`, to match on. A number's is `<number>`.
    #[inline]
    pub fn name(&self, node: Subtree<'_>) -> &str {
        self[node.op()].name()
    }

    /// Whether `tree` is a program of this language: each node is one of its primitives, with the
    /// arguments that it takes and the type that its place asks for. Only a number has a value, and
    /// that is finite.
    pub fn is_well_typed(&self, tree: &Tree) -> bool {
        let is_known = |node: &Node| match self.get(node.op()) {
            Some(primitive) if primitive.is_number() => node.value().is_finite(),
            other => other.is_some() && node.value().to_bits() == 0,
        };
        tree.nodes().iter().all(is_known)
            && self[tree.root().op()].returns() == self.root()
            && (0..tree.size()).map(|index| tree.at(index)).all(|node| {
                let given = node.children().map(|child| self[child.op()].returns());
                given.eq(self[node.op()].takes().iter().copied())
            })
    }
}
