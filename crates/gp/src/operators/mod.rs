//! The ways to make a child, one a file. Each proposes an [`Edit`]; breeding checks the limits.

mod blend;
mod constant;
mod crossover;
mod hoist;
mod jitter;
mod point;
mod shift;
mod subtree;
mod wrap;

use std::sync::Arc;

use rand::RngExt;
use thigmo_sexpr::{Subtree, Tree};

use crate::{
    grammar::Grammar,
    population::Population,
    random::Stream,
    select::Chooser,
    settings::{Picking, Settings},
};

pub use blend::BlendCrossover;
pub use constant::ConstantMutation;
pub use crossover::Crossover;
pub use hoist::HoistMutation;
pub use jitter::JitterMutation;
pub use point::PointMutation;
pub use shift::ShiftMutation;
pub use subtree::SubtreeMutation;
pub use wrap::WrapMutation;

/// A way to make a child. [`Policies::operator`](crate::Policies::operator) plugs one in.
///
/// It only proposes. If the child would break the limits on size or depth, the types, the sketch or
/// the grammar's filter, a copy of the parent takes its place. All its draws must come from `rng`,
/// or a seed won't repeat.
///
/// ```
/// use thigmo_gp::{Edit, Mating, Operator, Stream, sexpr::Tree};
///
/// /// Reverses the arguments of one function.
/// struct Reverse;
///
/// impl Operator for Reverse {
///     fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
///         let call = mating.any_node(|node| node.size() > 1, rng)?;
///         let arguments = Vec::from_iter(call.children()).into_iter().rev();
///         Some(Edit::new(call.index(), Tree::call(call.op(), arguments).ok()?))
///     }
/// }
/// ```
pub trait Operator: Send + Sync {
    /// A change to [`Mating::parent`], or `None` to pass it on as it is.
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>>;

    /// Whether a call takes two parents and gives two children. [`Self::vary`] is then asked for
    /// each child, with the same [`Mating::pair`] and the same draws.
    fn is_pairwise(&self) -> bool {
        false
    }
}

/// What an [`Operator`] has to work with.
pub struct Mating<'a> {
    /// The selected program that the child is an edit of.
    pub parent: &'a Tree,
    /// A pairwise operator's parents in the order of their selection; otherwise `parent` twice.
    pub pair: [&'a Tree; 2],
    /// Which of the pair is `parent`.
    pub sibling: usize,
    /// What the population breeds from.
    pub grammar: &'a Grammar,
    /// The settings of this generation.
    pub settings: &'a Settings,
    pub(crate) population: &'a Population,
    pub(crate) chooser: &'a Chooser<'a>,
}

impl<'a> Mating<'a> {
    /// Selects one more program, as the parent was selected.
    pub fn select(&self, rng: &mut Stream) -> &'a Tree {
        &self.population.members[(self.chooser)(rng)].program.tree
    }

    /// One of the parent's nodes that fit, each as likely as the next.
    #[inline]
    pub fn any_node(
        &self,
        fits: impl Fn(Subtree<'_>) -> bool,
        rng: &mut Stream,
    ) -> Option<Subtree<'a>> {
        any_node(self.parent, fits, rng)
    }
}

/// A new subtree, and the node of the parent that it replaces.
#[derive(Clone, Debug)]
pub struct Edit<'a> {
    pub(crate) at: usize,
    new: Replacement<'a>,
}

#[derive(Clone, Debug)]
enum Replacement<'a> {
    Built(Tree),
    Borrowed(Subtree<'a>),
}

impl<'a> Edit<'a> {
    /// Puts `new` in place of the subtree at node `at`.
    pub fn new(at: usize, new: Tree) -> Self {
        Self { at, new: Replacement::Built(new) }
    }

    /// [`Self::new`] with a part of a selected program, which spares a copy.
    pub fn graft(at: usize, new: Subtree<'a>) -> Self {
        Self { at, new: Replacement::Borrowed(new) }
    }

    /// The smallest edit that makes `child` of `parent`.
    pub fn between(parent: &Tree, child: &Tree) -> Self {
        let (mut old, mut new) = (parent.root(), child.root());
        while old.op() == new.op() {
            let mut changed =
                old.children().zip(new.children()).filter(|(a, b)| a.nodes() != b.nodes());
            let (Some(only), None) = (changed.next(), changed.next()) else { break };
            (old, new) = only;
        }
        Self::new(old.index(), new.to_tree())
    }

    #[inline]
    pub(crate) fn subtree(&self) -> Subtree<'_> {
        match &self.new {
            Replacement::Built(tree) => tree.root(),
            Replacement::Borrowed(subtree) => *subtree,
        }
    }
}

/// A copy of one parent.
#[derive(Clone, Copy, Debug)]
pub struct Reproduction;

impl Operator for Reproduction {
    fn vary<'a>(&self, _: &Mating<'a>, _: &mut Stream) -> Option<Edit<'a>> {
        None
    }
}

/// In the order of their [weights](crate::settings::Operators::weights).
pub(crate) fn built_in() -> [Arc<dyn Operator>; 10] {
    [
        Arc::new(Crossover),
        Arc::new(Reproduction),
        Arc::new(SubtreeMutation),
        Arc::new(PointMutation),
        Arc::new(ConstantMutation),
        Arc::new(WrapMutation),
        Arc::new(HoistMutation),
        Arc::new(ShiftMutation),
        Arc::new(BlendCrossover),
        Arc::new(JitterMutation),
    ]
}

impl Picking {
    #[inline]
    fn pick<'a>(
        self,
        tree: &'a Tree,
        fits: impl Fn(Subtree<'_>) -> bool,
        rng: &mut Stream,
    ) -> Option<Subtree<'a>> {
        if self == Self::Koza {
            let leaf = rng.random::<f64>() >= 0.9 || tree.size() == 1;
            if let Some(node) = any_node(tree, |node| (node.size() == 1) == leaf && fits(node), rng)
            {
                return Some(node);
            }
        }
        any_node(tree, fits, rng)
    }
}

/// One of the nodes that fit, each as likely as the next.
#[inline]
fn any_node<'a>(
    tree: &'a Tree,
    fits: impl Fn(Subtree<'_>) -> bool,
    rng: &mut Stream,
) -> Option<Subtree<'a>> {
    // A few blind tries nearly always hit, and spare a pass over a large tree.
    let mut tries = (0..16).map(|_| tree.at(rng.random_range(0..tree.size())));
    tries.find(|&node| fits(node)).or_else(|| {
        let mut fitting = (0..tree.size()).map(|at| tree.at(at)).filter(|&node| fits(node));
        let count = fitting.clone().count();
        fitting.nth(rng.random_range(0..count.max(1)))
    })
}
