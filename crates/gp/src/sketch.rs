//! A program with holes, for when part of the answer is known.

use thigmo_sexpr::{Subtree, Tree};

/// A program of which only the holes evolve.
///
/// ```
/// # use thigmo_gp::sexpr::{Primitive, PrimitiveSet};
/// # let primitives = vec![Primitive::function("Add", 2), Primitive::terminal("X"), Primitive::number()];
/// # let set = PrimitiveSet::untyped(primitives)?;
/// let sketch = thigmo_gp::Sketch::new(set.parse("(Add 1 X)")?, |leaf| set.name(leaf) == "X");
/// assert!(sketch.fits(&set.parse("(Add 1 (Add X 5))")?));
/// assert!(!sketch.fits(&set.parse("(Add 2 X)")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sketch {
    tree: Tree,
    /// Whether each node is a hole.
    holes: Vec<bool>,
}

impl Sketch {
    /// `tree`, with a hole at each leaf that `is_hole`. In generation 0 a hole is a random tree,
    /// unless it is a number, which starts with its value.
    pub fn new(tree: Tree, is_hole: impl Fn(Subtree<'_>) -> bool) -> Self {
        let nodes = (0..tree.size()).map(|at| tree.at(at));
        Self { holes: nodes.map(|node| node.size() == 1 && is_hole(node)).collect(), tree }
    }

    /// Whether `tree` differs from the sketch only in its holes.
    pub fn fits(&self, tree: &Tree) -> bool {
        let mut at = 0;
        self.tree.nodes().iter().zip(&self.holes).all(|(written, &is_hole)| {
            let node = tree.nodes()[at];
            at += if is_hole { node.size() } else { 1 };
            is_hole || (node.op(), node.value()) == (written.op(), written.value())
        })
    }

    /// Whether node `index` of `tree`, which fits the sketch, lies outside the holes.
    pub(crate) fn writes(&self, tree: &Tree, index: usize) -> bool {
        let mut at = 0;
        self.holes.iter().any(|&is_hole| {
            let here = at;
            at += if is_hole { tree.nodes()[at].size() } else { 1 };
            here == index && !is_hole
        })
    }

    /// The program as it was written.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The program that has what `fill` makes of each hole, if it always makes something.
    pub(crate) fn filled(&self, mut fill: impl FnMut(Subtree<'_>) -> Option<Tree>) -> Option<Tree> {
        // From the back, so that the earlier holes stay in their places.
        let mut holes = (0..self.tree.size()).rev().filter(|&at| self.holes[at]);
        holes.try_fold(self.tree.clone(), |tree, at| {
            tree.replace(at, fill(self.tree.at(at))?.root()).ok()
        })
    }
}
