//! Point mutation.

use thigmo_sexpr::Tree;

use super::{Edit, any_node};
use crate::{Grammar, Stream, random::weighted};

pub(super) fn swap_primitive(parent: &Tree, grammar: &Grammar, rng: &mut Stream) -> Option<Edit> {
    let set = grammar.set();
    let stand_ins = |old| {
        let offered = grammar.menu(set[old].returns()).all.iter().copied();
        offered.filter(move |&(op, _)| {
            (op != old || set[op].is_number()) && set[op].takes() == set[old].takes()
        })
    };
    let old = any_node(parent, |node| stand_ins(node.op()).next().is_some(), rng)?;
    let op = weighted(&stand_ins(old.op()).collect::<Vec<_>>(), rng);
    let new = match old.size() {
        1 => Tree::leaf(op, grammar.value_for(op, rng)),
        _ => Tree::call(op, old.children()).ok()?,
    };
    Some((old.index(), new))
}
