//! Hoist mutation.

use rand::seq::IteratorRandom;

use super::{Edit, Mating, Operator};
use crate::random::Stream;

/// A function gives way to one of its arguments.
#[derive(Clone, Copy, Debug)]
pub struct HoistMutation;

impl Operator for HoistMutation {
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
        let Mating { grammar, .. } = *mating;
        let old = mating.any_node(|node| node.size() > 1, rng)?;
        let heirs = old.children().filter(|&child| grammar.type_of(child) == grammar.type_of(old));
        Some(Edit::graft(old.index(), heirs.choose(rng)?))
    }
}
