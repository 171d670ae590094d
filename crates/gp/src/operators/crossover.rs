//! Subtree crossover.

use thigmo_sexpr::{Subtree, Tree};

use crate::{Grammar, Picking, Stream};

/// The subtrees that two parents swap: one of each, of the same type.
#[inline]
pub(crate) fn crossover<'a>(
    parents: [&'a Tree; 2],
    grammar: &Grammar,
    picking: Picking,
    rng: &mut Stream,
) -> Option<[Subtree<'a>; 2]> {
    let first = picking.pick(parents[0], |_| true, rng)?;
    let fits =
        |node: Subtree| !grammar.is_typed() || grammar.type_of(node) == grammar.type_of(first);
    Some([first, picking.pick(parents[1], fits, rng)?])
}
