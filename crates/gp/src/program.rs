//! A tree with its descent, and its standing in a generation.

use std::sync::{
    Arc, Mutex, MutexGuard, OnceLock, PoisonError,
    atomic::{AtomicU64, Ordering},
};
use std::{borrow::Cow, cell::Cell, fmt};

use thigmo_sexpr::Tree;

/// A tree and where it came from. Unchanged copies share one.
///
/// ```
/// # use thigmo_gp::sexpr::{Primitive, PrimitiveSet};
/// # let set = PrimitiveSet::untyped(vec![Primitive::function("F", 2), Primitive::terminal("X")])?;
/// use thigmo_gp::Program;
///
/// let [first, second] = [set.parse("X")?, set.parse("X")?].map(Program::founder);
/// assert_eq!(first.id(), first.clone().id());
/// assert_ne!(first.id(), second.id());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Program {
    id: ProgramId,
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

/// Tells a [`Program`] from every other that this process has made, even one with an equal tree. It
/// is a key for caches. It differs from run to run, so no result may depend on its hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProgramId(u64);

impl ProgramId {
    /// Each thread takes ids a block at a time, so that breeding threads share no counter.
    #[inline]
    fn new() -> Self {
        const BLOCK: u64 = 1 << 16;
        static TAKEN: AtomicU64 = AtomicU64::new(0);
        thread_local!(static NEXT: Cell<u64> = const { Cell::new(0) });
        let id = match NEXT.get() {
            next if next.is_multiple_of(BLOCK) => TAKEN.fetch_add(BLOCK, Ordering::Relaxed),
            next => next,
        };
        NEXT.set(id + 1);
        Self(id)
    }
}

/// The one change that made a program from its parent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The name of the operator that made the change, such as `crossover`.
    pub operator: Cow<'static, str>,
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
            id: ProgramId::new(),
            tree,
            born,
            origin,
            first_cost: OnceLock::new(),
            ancestor: ancestor.into(),
        })
    }

    /// Its identity, which unchanged copies share.
    #[inline]
    pub fn id(&self) -> ProgramId {
        self.id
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

impl fmt::Debug for Program {
    /// Without the id, so that equal runs look the same.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Program")
            .field("tree", &self.tree)
            .field("born", &self.born)
            .field("origin", &self.origin)
            .field("first_cost", &self.first_cost.get())
            .field("ancestor", &self.ancestor())
            .finish_non_exhaustive()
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
    /// Its `raw_cost` plus the cost of its size. Never NaN.
    pub cost: f64,
    /// Its mean cost over the cases that it ran.
    pub raw_cost: f64,
    /// The further objectives that the problem gave it, if any.
    pub objectives: Box<[f64]>,
    /// How many racing rounds it ran.
    pub rounds: u8,
}

impl Individual {
    /// One that ran one round, and has no size cost and no further objectives.
    #[inline]
    pub fn new(program: Arc<Program>, cost: f64) -> Self {
        Self { program, cost, raw_cost: cost, objectives: Box::default(), rounds: 1 }
    }

    /// Sorts the better first: more racing rounds, then less cost.
    #[inline]
    pub fn rank_key(&self) -> u128 {
        u128::from(!self.rounds) << 64 | u128::from(ordered(self.cost))
    }

    /// All that a Pareto front weighs: its cost, then its further objectives. Where the problem
    /// gives none, its size stands in for them.
    pub fn point(&self) -> Vec<f64> {
        match *self.objectives {
            [] => vec![self.cost, self.program.tree.size() as f64],
            _ => [&[self.cost], &*self.objectives].concat(),
        }
    }
}

/// A number that sorts as `value` does. Both zeros give the same.
#[inline]
pub(crate) fn ordered(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
}
