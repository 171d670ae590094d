//! Point mutation.

use thigmo_sexpr::Tree;

use super::{Edit, Mating, Operator};
use crate::random::{Stream, weighted};

/// One primitive gives way to another of the same signature.
#[derive(Clone, Copy, Debug)]
pub struct PointMutation;

impl Operator for PointMutation {
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
        let Mating { grammar, .. } = *mating;
        let set = grammar.set();
        let stand_ins = |old| {
            let offered = grammar.menu(set[old].returns()).all.iter().copied();
            offered.filter(move |&(op, _)| {
                (op != old || set[op].is_number()) && set[op].takes() == set[old].takes()
            })
        };
        let old = mating.any_node(|node| stand_ins(node.op()).next().is_some(), rng)?;
        let op = weighted(&stand_ins(old.op()).collect::<Vec<_>>(), rng);
        let new = match old.size() {
            1 => Tree::leaf(op, grammar.value_for(op, rng)),
            _ => Tree::call(op, old.children()).ok()?,
        };
        Some(Edit::new(old.index(), new))
    }
}
