//! Wrap mutation.

use rand::seq::IteratorRandom;
use thigmo_sexpr::Type;

use super::{Edit, Mating, Operator};
use crate::{
    build::{Builder, Method},
    random::Stream,
};

/// A subtree becomes an argument of a new function.
#[derive(Clone, Copy, Debug)]
pub struct WrapMutation;

impl Operator for WrapMutation {
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
        let Mating { grammar, .. } = *mating;
        let has_functions = |wanted: Type| !grammar.menu(wanted).functions.is_empty();
        let old = mating.any_node(|node| has_functions(grammar.type_of(node)), rng)?;
        let wanted = grammar.type_of(old);
        let call = Builder { method: Method::Full, depth: [2, 2] }.build(
            grammar,
            wanted,
            usize::MAX,
            rng,
        )?;
        let place =
            call.root().children().filter(|&leaf| grammar.type_of(leaf) == wanted).choose(rng)?;
        Some(Edit::new(old.index(), call.replace(place.index(), old).ok()?))
    }
}
