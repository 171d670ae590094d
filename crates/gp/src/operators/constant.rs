//! Constant mutation.

use thigmo_sexpr::Tree;

use super::{Edit, Mating, Operator};
use crate::random::Stream;

/// One number moves a little.
#[derive(Clone, Copy, Debug)]
pub struct ConstantMutation;

impl Operator for ConstantMutation {
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
        let Mating { grammar, .. } = *mating;
        let number = grammar.set().number()?;
        let old = mating.any_node(|node| node.op() == number, rng)?;
        let constants = grammar.scale_of(mating.parent, old.index())?;
        Some(Edit::new(old.index(), Tree::leaf(number, constants.nudge(old.value(), rng))))
    }
}
