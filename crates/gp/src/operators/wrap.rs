//! Wrap mutation.

use rand::seq::IteratorRandom;
use thigmo_sexpr::{Tree, Type};

use super::{Edit, any_node};
use crate::{Builder, Grammar, Method, Stream};

pub(super) fn wrap(parent: &Tree, grammar: &Grammar, rng: &mut Stream) -> Option<Edit> {
    let has_functions = |wanted: Type| !grammar.menu(wanted).functions.is_empty();
    let old = any_node(parent, |node| has_functions(grammar.type_of(node)), rng)?;
    let wanted = grammar.type_of(old);
    let call =
        Builder { method: Method::Full, depth: [2, 2] }.build(grammar, wanted, usize::MAX, rng)?;
    let place =
        call.root().children().filter(|&leaf| grammar.type_of(leaf) == wanted).choose(rng)?;
    Some((old.index(), call.replace(place.index(), old).ok()?))
}
