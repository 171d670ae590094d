//! Subtree crossover.

use thigmo_sexpr::Subtree;

use super::{Edit, Mating, Operator};
use crate::random::Stream;

/// Two parents swap a subtree of the same type, and give two children.
#[derive(Clone, Copy, Debug)]
pub struct Crossover;

impl Operator for Crossover {
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
        let Mating { pair, sibling, grammar, settings, .. } = *mating;
        let first = settings.picking.pick(pair[0], |_| true, rng)?;
        let fits =
            |node: Subtree| !grammar.is_typed() || grammar.type_of(node) == grammar.type_of(first);
        let swapped = [first, settings.picking.pick(pair[1], fits, rng)?];
        Some(Edit::graft(swapped[sibling].index(), swapped[1 - sibling]))
    }

    fn is_pairwise(&self) -> bool {
        true
    }
}
