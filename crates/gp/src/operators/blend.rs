//! Blend crossover.

use thigmo_sexpr::Tree;

use super::{Edit, difference};
use crate::Grammar;

/// How many mates are drawn.
pub(crate) const MATES: usize = 8;

/// `parent`, with each number the mean over it and those `mates` that differ only in their numbers.
/// Where costs are noisy, that mean is a better guess than any one winner.
pub(crate) fn blend(parent: &Tree, mates: &[&Tree], grammar: &Grammar) -> Option<Edit> {
    let ops = |tree: &Tree| tree.nodes().iter().map(|node| node.op()).collect::<Vec<_>>();
    let shape = ops(parent);
    let kin: Vec<_> = mates.iter().chain([&parent]).filter(|mate| ops(mate) == shape).collect();
    let mean = |at: usize| {
        let sum: f64 = kin.iter().map(|tree| f64::from(tree.nodes()[at].value())).sum();
        grammar.constants.rounded(sum / kin.len() as f64)
    };
    let prefix = shape.iter().enumerate().map(|(at, &op)| (op, mean(at)));
    Some(difference(parent, &Tree::from_prefix(grammar.set(), prefix).ok()?))
}
