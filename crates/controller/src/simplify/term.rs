//! A program with its sequences flattened, which is easier to rewrite than a tree.

use thigmo_sexpr::{Op, Subtree, Tree, TreeError};

use super::facts::Operand;
use crate::{Language, Meaning};

#[derive(Clone, PartialEq)]
pub(super) enum Term {
    Leaf(Op, f32),
    If(Op, [Vec<Term>; 2], [Vec<Term>; 2]),
    While(Op, [Vec<Term>; 2], Vec<Term>),
}

impl Term {
    pub fn of(language: &Language, node: Subtree<'_>) -> Vec<Self> {
        let mut terms = Vec::with_capacity(node.size().min(4));
        Self::append(language, node, &mut terms);
        terms
    }

    fn append(language: &Language, node: Subtree<'_>, terms: &mut Vec<Self>) {
        let of = |child| Self::of(language, child);
        match language.meaning(node.op()) {
            Meaning::Sequence => {
                node.children().for_each(|child| Self::append(language, child, terms));
            }
            Meaning::IfLess | Meaning::IfAtMost => {
                let [a, b, yes, no] = node.arguments();
                terms.push(Self::If(node.op(), [of(a), of(b)], [of(yes), of(no)]));
            }
            Meaning::While => {
                let [a, b, body] = node.arguments();
                terms.push(Self::While(node.op(), [of(a), of(b)], of(body)));
            }
            _ => terms.push(Self::Leaf(node.op(), node.value())),
        }
    }

    pub fn acts(&self, language: &Language) -> bool {
        let any = |terms: &Vec<Self>| terms.iter().any(|term| term.acts(language));
        match self {
            Self::Leaf(op, _) => matches!(language.meaning(*op), Meaning::Act(_)),
            Self::If(_, operands, branches) => operands.iter().chain(branches).any(any),
            Self::While(_, operands, body) => operands.iter().chain([body]).any(any),
        }
    }

    pub fn always_steps(&self, language: &Language) -> bool {
        let steps = |terms: &Vec<Self>| terms.iter().any(|term| term.always_steps(language));
        match self {
            Self::Leaf(op, value) => language.always_steps(Tree::leaf(*op, *value).root()),
            Self::If(_, _, branches) => branches.iter().all(steps),
            Self::While(..) => false,
        }
    }

    /// Its value, unless that depends on a test.
    pub fn operand(&self, language: &Language) -> Option<Operand> {
        let after_action = Operand::Sensor(language.action_sensor());
        match *self {
            Self::If(..) => None,
            Self::While(..) => Some(after_action),
            Self::Leaf(op, value) => Some(match language.meaning(op) {
                Meaning::Sense(sensor) => Operand::Sensor(sensor),
                Meaning::Constant(number) => Operand::Number(number),
                Meaning::Number => Operand::Number(value),
                _ => after_action,
            }),
        }
    }
}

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
