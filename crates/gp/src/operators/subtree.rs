//! Subtree mutation.

use super::{Edit, Mating, Operator};
use crate::random::Stream;

/// A subtree is grown anew.
#[derive(Clone, Copy, Debug)]
pub struct SubtreeMutation;

impl Operator for SubtreeMutation {
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
        let Mating { parent, grammar, settings, .. } = *mating;
        let old = settings.picking.pick(parent, |_| true, rng)?;
        let new =
            settings.new_subtrees.build(grammar, grammar.type_of(old), settings.max_nodes, rng)?;
        Some(Edit::new(old.index(), new))
    }
}
