//! Terms back to a tree.

use thigmo_sexpr::{Op, Tree, TreeError};

use crate::{Language, Meaning, Term};

/// Turns terms back into a tree.
pub(super) struct Writer<'a> {
    language: &'a Language,
    /// The sequences of the language, by rising arity from 2.
    sequences: Vec<Op>,
}

/// A longer sequence is split in halves, so that it doesn't nest ever deeper.
const LONGEST_CHAIN: usize = 8;

impl<'a> Writer<'a> {
    pub fn new(language: &'a Language) -> Self {
        let ops = language.set().iter().map(|(op, _)| op);
        let sequences = ops.filter(|&op| language.meaning(op) == Meaning::Sequence).collect();
        Self { language, sequences }
    }

    pub fn tree(&self, terms: &[Term]) -> Result<Tree, TreeError> {
        let mut prefix = Vec::with_capacity(64);
        self.write(terms, &mut prefix);
        Tree::from_prefix(self.language.set(), prefix)
    }

    fn write(&self, terms: &[Term], prefix: &mut Vec<(Op, f32)>) {
        let mut call = |op, arguments: &mut dyn Iterator<Item = &[Term]>| {
            prefix.push((op, 0.0));
            arguments.for_each(|terms| self.write(terms, prefix));
        };
        match terms {
            [] => prefix.push((self.language.skip(), 0.0)),
            [Term::Leaf(op, value)] => prefix.push((*op, *value)),
            [Term::If(op, [a, b], [yes, no])] => call(*op, &mut [&a[..], b, yes, no].into_iter()),
            [Term::While(op, [a, b], body)] => call(*op, &mut [&a[..], b, body].into_iter()),
            _ => {
                let arity = terms.len().min(self.sequences.len() + 1);
                // An odd share keeps the calls of a three-way sequence full.
                let share = if terms.len() > LONGEST_CHAIN { (terms.len() / arity) | 1 } else { 1 };
                let (first, rest) = terms.split_at(share * (arity - 1));
                call(self.sequences[arity - 2], &mut first.chunks(share).chain([rest]));
            }
        }
    }
}
