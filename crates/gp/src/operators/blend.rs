//! Blend crossover.

use thigmo_sexpr::Tree;

use super::{Edit, Mating, Operator};
use crate::random::Stream;

/// How many mates are drawn.
const MATES: usize = 8;

/// Each number becomes the mean over the parent and those of eight mates that differ from it only in
/// their numbers. Where costs are noisy, that mean is a better guess than any one winner.
#[derive(Clone, Copy, Debug)]
pub struct BlendCrossover;

impl Operator for BlendCrossover {
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
        let Mating { parent, grammar, .. } = *mating;
        let mates = [(); MATES].map(|()| mating.select(rng));
        let ops = |tree: &Tree| tree.nodes().iter().map(|node| node.op()).collect::<Vec<_>>();
        let shape = ops(parent);
        let kin: Vec<_> = mates.iter().chain([&parent]).filter(|mate| ops(mate) == shape).collect();
        let mean = |at: usize| {
            let sum: f64 = kin.iter().map(|tree| f64::from(tree.nodes()[at].value())).sum();
            grammar.constants.rounded(sum / kin.len() as f64)
        };
        let prefix = shape.iter().enumerate().map(|(at, &op)| (op, mean(at)));
        Some(Edit::between(parent, &Tree::from_prefix(grammar.set(), prefix).ok()?))
    }
}
