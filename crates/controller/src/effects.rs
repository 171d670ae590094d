//! What can be told about a piece of a program without running it.

use thigmo_sexpr::{Op, Subtree};

use crate::language::{Language, Meaning, Operand};

/// A piece of a program, in either form: a [`Subtree`], or a slice of [`Term`](crate::Term)s.
pub trait Block: Copy {
    /// Whether there is an action anywhere in it.
    fn may_act(self, language: &Language) -> bool;

    /// Whether `holds` is true of one of its statements, which are its parts once sequences are
    /// flattened. It is given the statement's primitive and its arguments.
    fn any_statement(self, language: &Language, holds: &impl Fn(Op, &[Self]) -> bool) -> bool;
}

impl Language {
    /// Whether there is an action anywhere in `block`.
    #[inline]
    pub fn may_act(&self, block: impl Block) -> bool {
        block.may_act(self)
    }

    /// Whether every run of `block` is sure to make a step.
    pub fn always_steps<B: Block>(&self, block: B) -> bool {
        let steps = |block: &B| self.always_steps(*block);
        block.any_statement(self, &|op, arguments| match (self.meaning(op), arguments) {
            (Meaning::Act(action), _) => !self.may_refuse(action),
            (_, [a, b, yes, no]) => steps(a) || steps(b) || steps(yes) && steps(no),
            (_, [a, b, _body]) => steps(a) || steps(b),
            _ => false,
        })
    }

    /// Whether the value of a test's `first` operand may have changed once its `second` has run.
    /// The test must then compare a copy: a reading from before an action is not the reading after it.
    #[inline(always)]
    pub fn goes_stale(&self, first: Operand, second: impl Block) -> bool {
        matches!(first, Operand::Sensor(_)) && self.may_act(second)
    }
}

impl Block for Subtree<'_> {
    #[inline]
    fn may_act(self, language: &Language) -> bool {
        self.nodes().iter().any(|node| matches!(language.meaning(node.op()), Meaning::Act(_)))
    }

    #[inline]
    fn any_statement(self, language: &Language, holds: &impl Fn(Op, &[Self]) -> bool) -> bool {
        match language.meaning(self.op()) {
            Meaning::Sequence => self.children().any(|child| child.any_statement(language, holds)),
            Meaning::IfLess | Meaning::IfAtMost => holds(self.op(), &self.arguments::<4>()),
            Meaning::While => holds(self.op(), &self.arguments::<3>()),
            _ => holds(self.op(), &[]),
        }
    }
}
