//! Constant mutation.

use thigmo_sexpr::Tree;

use super::{Edit, any_node};
use crate::{Grammar, Stream};

pub(super) fn nudge(parent: &Tree, grammar: &Grammar, rng: &mut Stream) -> Option<Edit> {
    let number = grammar.set().number()?;
    let old = any_node(parent, |node| node.op() == number, rng)?;
    Some((old.index(), Tree::leaf(number, grammar.constants.nudge(old.value(), rng))))
}
