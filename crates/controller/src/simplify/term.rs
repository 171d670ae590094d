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
        let of = |child| Self::of(language, child);
        match language.meaning(node.op()) {
            Meaning::Sequence => node.children().flat_map(of).collect(),
            Meaning::IfLess | Meaning::IfAtMost => {
                let [a, b, yes, no] = node.arguments().map(of);
                vec![Self::If(node.op(), [a, b], [yes, no])]
            }
            Meaning::While => {
                let [a, b, body] = node.arguments().map(of);
                vec![Self::While(node.op(), [a, b], body)]
            }
            _ => vec![Self::Leaf(node.op(), node.value())],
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
pub(super) struct Writer {
    skip: Op,
    /// The sequences of the language, by rising arity from 2.
    sequences: Vec<Op>,
}

/// A longer sequence is split in halves, so that it doesn't nest ever deeper.
const LONGEST_CHAIN: usize = 8;

impl Writer {
    pub fn new(language: &Language) -> Self {
        let ops = language.set().iter().map(|(op, _)| op);
        Self {
            skip: language.skip(),
            sequences: ops.filter(|&op| language.meaning(op) == Meaning::Sequence).collect(),
        }
    }

    pub fn sequence(&self, terms: &[Term]) -> Result<Tree, TreeError> {
        let arity = terms.len().min(self.sequences.len() + 1);
        match terms {
            [] => Ok(Tree::leaf(self.skip, 0.0)),
            [Term::Leaf(op, value)] => Ok(Tree::leaf(*op, *value)),
            [Term::If(op, [a, b], [yes, no])] => self.call(*op, &[a, b, yes, no]),
            [Term::While(op, [a, b], body)] => self.call(*op, &[a, b, body]),
            _ => {
                // An odd share keeps the calls of a three-way sequence full.
                let share = if terms.len() > LONGEST_CHAIN { (terms.len() / arity) | 1 } else { 1 };
                let (first, rest) = terms.split_at(share * (arity - 1));
                self.call(
                    self.sequences[arity - 2],
                    &first.chunks(share).chain([rest]).collect::<Vec<_>>(),
                )
            }
        }
    }

    fn call(&self, op: Op, arguments: &[&[Term]]) -> Result<Tree, TreeError> {
        let arguments: Vec<_> =
            arguments.iter().map(|terms| self.sequence(terms)).collect::<Result<_, _>>()?;
        Tree::call(op, arguments.iter().map(Tree::root))
    }
}
