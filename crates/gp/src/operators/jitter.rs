//! Jitter mutation.

use rand::RngExt;
use thigmo_sexpr::Tree;

use super::{Edit, Mating, Operator};
use crate::random::{Stream, normal};

/// All numbers under one function move a little, as numbers that depend on one another need.
#[derive(Clone, Copy, Debug)]
pub struct JitterMutation;

impl Operator for JitterMutation {
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
        let Mating { parent, grammar, .. } = *mating;
        let old = mating.any_node(|node| node.size() > 1, rng)?;
        let step = [0.02, 0.06, 0.15][rng.random_range(0..3)];
        let mut prefix = Vec::from_iter(old.nodes().iter().map(|node| (node.op(), node.value())));
        for (at, constants) in grammar.tunable(parent) {
            if let Some((_, value)) = at.checked_sub(old.index()).and_then(|at| prefix.get_mut(at))
            {
                *value = constants.moved(*value, step * normal(rng));
            }
        }
        Some(Edit::new(old.index(), Tree::from_prefix(grammar.set(), prefix).ok()?))
    }
}
