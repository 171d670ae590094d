//! Subtree mutation.

use thigmo_sexpr::Tree;

use super::Edit;
use crate::{Grammar, Settings, Stream};

pub(super) fn regrow(
    parent: &Tree,
    grammar: &Grammar,
    settings: &Settings,
    rng: &mut Stream,
) -> Option<Edit> {
    let old = settings.picking.pick(parent, |_| true, rng)?;
    let new =
        settings.new_subtrees.build(grammar, grammar.type_of(old), settings.max_nodes, rng)?;
    Some((old.index(), new))
}
