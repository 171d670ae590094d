//! A program with its sequences flattened.

use std::slice;

use thigmo_sexpr::{Op, Subtree};

use crate::{Block, Language, Meaning, Operand};

/// A statement of a program whose sequences are flattened into lists. Simplifying and exporting
/// work on this form. The value of a list is that of its last term.
///
/// ```
/// use thigmo_controller::{Language, Term};
///
/// let language = Language::room();
/// let tree = language.set().parse("(PROGN2 (PROGN2 (TL) (MF)) (WHILE S3 MSD (PROGN2 (TR) (MB))))")?;
/// let terms = Term::of(&language, tree.root());
///
/// let [Term::Leaf(..), Term::Leaf(..), Term::While(_, _operands, body)] = &terms[..] else { panic!() };
/// assert_eq!(body.len(), 2);
/// assert!(language.always_steps(&terms[..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// An action, a sensor or a number, with the number in its node.
    Leaf(Op, f32),
    /// A test's two operands, and its branches for yes and for no.
    If(Op, [Vec<Term>; 2], [Vec<Term>; 2]),
    /// A loop's two operands, and its body.
    While(Op, [Vec<Term>; 2], Vec<Term>),
}

impl Term {
    /// The statements of `node`, in order. There is at least one.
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

    /// Whether there is an action anywhere in it.
    pub fn may_act(&self, language: &Language) -> bool {
        language.may_act(slice::from_ref(self))
    }

    /// Its value, unless that depends on a test.
    pub fn operand(&self, language: &Language) -> Option<Operand> {
        match *self {
            Self::Leaf(op, number) => language.operand(op, number),
            Self::If(op, ..) | Self::While(op, ..) => language.operand(op, 0.0),
        }
    }
}

impl Block for &[Term] {
    fn may_act(self, language: &Language) -> bool {
        self.any_statement(language, &|op, arguments| {
            matches!(language.meaning(op), Meaning::Act(_))
                || arguments.iter().any(|argument| argument.may_act(language))
        })
    }

    #[inline]
    fn any_statement(self, _: &Language, holds: &impl Fn(Op, &[Self]) -> bool) -> bool {
        self.iter().any(|term| match term {
            Term::Leaf(op, _) => holds(*op, &[]),
            Term::If(op, [a, b], [yes, no]) => holds(*op, &[a, b, yes, no]),
            Term::While(op, [a, b], body) => holds(*op, &[a, b, body]),
        })
    }
}
