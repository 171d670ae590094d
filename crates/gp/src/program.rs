//! A tree with its descent, and its standing in a generation.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use thigmo_sexpr::Tree;

use crate::Operator;

/// A tree and where it came from. Unchanged copies share one.
#[derive(Debug)]
pub struct Program {
    /// The program itself.
    pub tree: Tree,
    /// The generation in which it was made.
    pub born: u32,
    /// How it differs from its parent; `None` in generation 0.
    pub origin: Option<Origin>,
    /// Its cost in the generation in which it was made, once scored.
    pub first_cost: OnceLock<f64>,
    ancestor: Mutex<Option<Arc<Program>>>,
}

/// The one change that made a program from its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// What made the change.
    pub operator: Operator,
    /// The root of the new subtree. All outside that subtree is the parent's.
    pub at: usize,
}

/// How many ancestors are kept before every second one is let go.
const LINE_LENGTH: usize = 96;

impl Program {
    /// A program with no parent.
    pub fn founder(tree: Tree) -> Arc<Self> {
        Self::new(tree, 0, None, None)
    }

    /// A program that descends from `ancestor`.
    #[inline]
    pub fn new(
        tree: Tree,
        born: u32,
        origin: Option<Origin>,
        ancestor: Option<Arc<Self>>,
    ) -> Arc<Self> {
        Arc::new(Self {
            tree,
            born,
            origin,
            first_cost: OnceLock::new(),
            ancestor: ancestor.into(),
        })
    }

    /// Its nearest recorded ancestor: its parent, unless the line has been thinned there.
    #[inline]
    pub fn ancestor(&self) -> Option<Arc<Self>> {
        self.link().clone()
    }

    /// Itself and its recorded ancestors, the founder last.
    pub fn line(self: &Arc<Self>) -> Vec<Arc<Self>> {
        std::iter::successors(Some(self.clone()), |program| program.ancestor()).collect()
    }

    /// Keeps memory from growing with the run. Lines merge within a few generations, so thinning
    /// the older part of the leader's thins everyone's.
    pub(crate) fn thin_line(self: &Arc<Self>) {
        let line = self.line();
        if line.len() > LINE_LENGTH {
            for three in line[LINE_LENGTH / 3..].windows(3).step_by(2) {
                *three[0].link() = Some(three[2].clone());
            }
        }
    }

    #[inline]
    fn link(&self) -> MutexGuard<'_, Option<Arc<Self>>> {
        self.ancestor.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn unlink(&mut self) -> Option<Arc<Self>> {
        self.ancestor.get_mut().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Drop for Program {
    /// A loop, since dropping a long line by recursion could overflow the stack.
    fn drop(&mut self) {
        let mut next = self.unlink();
        while let Some(mut program) = next.and_then(Arc::into_inner) {
            next = program.unlink();
        }
    }
}

/// A scored program.
#[derive(Clone, Debug)]
pub struct Individual {
    /// The program.
    pub program: Arc<Program>,
    /// Its mean cost over the cases that it ran, plus the cost of its size. Never negative or NaN.
    pub cost: f64,
    /// How many heats of the race it ran.
    pub heats: u8,
}

impl Individual {
    /// Sorts the better first: more heats, then less cost.
    #[inline]
    pub(crate) fn rank_key(&self) -> u128 {
        // The bits of floats that aren't negative sort as the floats do.
        u128::from(!self.heats) << 64 | u128::from(self.cost.to_bits())
    }
}
