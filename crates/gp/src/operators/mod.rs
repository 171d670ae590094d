//! The ways to make a child, one a file. Each proposes an [`Edit`]; breeding checks the limits.

mod blend;
mod constant;
mod crossover;
mod hoist;
mod point;
mod shift;
mod subtree;
mod wrap;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use thigmo_sexpr::{Subtree, Tree};

use crate::{Grammar, Settings, Stream};

pub(crate) use blend::{MATES, blend};
pub(crate) use crossover::crossover;

/// A way to make a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operator {
    /// Two parents swap a subtree, and give two children.
    Crossover,
    /// A copy of one parent.
    Reproduction,
    /// A subtree is grown anew.
    Subtree,
    /// One primitive gives way to another of the same signature.
    Point,
    /// One number moves a little.
    Constant,
    /// A subtree becomes an argument of a new function.
    Wrap,
    /// A function gives way to one of its arguments.
    Hoist,
    /// A function leaves one argument behind, and wraps another subtree in its place.
    Shift,
    /// Each number becomes the mean over several parents that differ only in their numbers.
    Blend,
}

/// How crossover and subtree mutation pick their node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Picking {
    /// A function nine times in ten, otherwise a terminal.
    Koza,
    /// Every node alike.
    Uniform,
}

/// A new subtree, and the node of the parent that it replaces.
pub(crate) type Edit = (usize, Tree);

/// The edit of a one-parent `operator`, or `None` if it finds nothing to change.
pub(crate) fn mutation(
    operator: Operator,
    parent: &Tree,
    grammar: &Grammar,
    settings: &Settings,
    rng: &mut Stream,
) -> Option<Edit> {
    match operator {
        Operator::Crossover | Operator::Blend | Operator::Reproduction => None,
        Operator::Subtree => subtree::regrow(parent, grammar, settings, rng),
        Operator::Point => point::swap_primitive(parent, grammar, rng),
        Operator::Constant => constant::nudge(parent, grammar, rng),
        Operator::Wrap => wrap::wrap(parent, grammar, rng),
        Operator::Shift => shift::shift(parent, grammar, rng),
        Operator::Hoist => hoist::hoist(parent, grammar, rng),
    }
}

/// The smallest edit that makes `child` of `parent`.
fn difference(parent: &Tree, child: &Tree) -> Edit {
    let (mut old, mut new) = (parent.root(), child.root());
    while old.op() == new.op() {
        let mut changed =
            old.children().zip(new.children()).filter(|(a, b)| a.nodes() != b.nodes());
        let (Some(only), None) = (changed.next(), changed.next()) else { break };
        (old, new) = only;
    }
    (old.index(), new.to_tree())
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
