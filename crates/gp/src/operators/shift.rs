//! Shift mutation.

use rand::{RngExt, seq::IteratorRandom};
use thigmo_sexpr::{Subtree, Tree};

use super::{Edit, Mating, Operator, any_node};
use crate::random::Stream;

/// How often the function also stays where it was.
const COPIES: f64 = 0.25;

/// A hoist and a wrap with one function, so that a tuned test or a step is tried in another place.
#[derive(Clone, Copy, Debug)]
pub struct ShiftMutation;

impl Operator for ShiftMutation {
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
        let Mating { parent, grammar, .. } = *mating;
        let call = mating.any_node(|node| node.size() > 1, rng)?;
        let is_alike = |node: Subtree<'_>| grammar.type_of(node) == grammar.type_of(call);
        let mut arguments: Vec<_> = call.children().collect();
        let slots = (0..arguments.len()).filter(|&slot| is_alike(arguments[slot]));
        let freed = slots.choose(rng)?;
        let rest = match rng.random_bool(COPIES) {
            true => parent.clone(),
            false => parent.replace(call.index(), arguments[freed]).ok()?,
        };
        let target = any_node(&rest, is_alike, rng)?;
        arguments[freed] = target;
        // A step may go before its new neighbour or after it.
        if arguments.iter().all(|&argument| is_alike(argument)) && rng.random() {
            arguments.reverse();
        }
        let moved = Tree::call(call.op(), arguments).ok()?;
        Some(Edit::between(parent, &rest.replace(target.index(), moved.root()).ok()?))
    }
}
