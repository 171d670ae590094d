//! Hoist mutation.

use rand::seq::IteratorRandom;
use thigmo_sexpr::Tree;

use super::{Edit, any_node};
use crate::{Grammar, Stream};

pub(super) fn hoist(parent: &Tree, grammar: &Grammar, rng: &mut Stream) -> Option<Edit> {
    let old = any_node(parent, |node| node.size() > 1, rng)?;
    let heirs = old.children().filter(|&child| grammar.type_of(child) == grammar.type_of(old));
    Some((old.index(), heirs.choose(rng)?.to_tree()))
}
