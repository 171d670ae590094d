//! What the tests since the last step have shown about the readings.

use crate::{Language, Operand};

/// `low < high`, or `low <= high` unless strict.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub low: Operand,
    pub high: Operand,
    pub strict: bool,
}

#[derive(Clone)]
pub(super) struct Facts<'a> {
    ranges: &'a [f32],
    known: Vec<Question>,
}

impl<'a> Facts<'a> {
    pub fn new(language: &'a Language) -> Self {
        Self { ranges: &language.rules.ranges, known: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.known.clear();
    }

    /// These facts, and that `question` came out as `holds`.
    pub fn given(&self, question: Option<Question>, holds: bool) -> Self {
        let mut facts = self.clone();
        facts
            .known
            .extend(question.map(|question| if holds { question } else { question.opposite() }));
        facts
    }

    pub fn answer(&self, question: Question) -> Option<bool> {
        [(question, true), (question.opposite(), false)]
            .into_iter()
            .find(|&(claim, _)| self.prove(claim))
            .map(|(_, holds)| holds)
    }

    fn prove(&self, Question { low, high, strict }: Question) -> bool {
        let through = |fact: &Question| {
            Some(self.ordered(low, fact.low)? | fact.strict | self.ordered(fact.high, high)?)
        };
        let mut proofs =
            self.ordered(low, high).into_iter().chain(self.known.iter().filter_map(through));
        proofs.any(|is_strict| is_strict || !strict)
    }

    /// If `low <= high` whatever the readings: whether it is even less.
    fn ordered(&self, low: Operand, high: Operand) -> Option<bool> {
        let bounds = |operand| match operand {
            Operand::Sensor(sensor) => (0.0, self.ranges[usize::from(sensor)]),
            Operand::Constant(_, number) | Operand::Number(number) => (number, number),
        };
        let (most, least) = (bounds(low).1, bounds(high).0);
        (low == high || most <= least).then_some(most < least)
    }
}

impl Question {
    fn opposite(self) -> Self {
        Self { low: self.high, high: self.low, strict: !self.strict }
    }
}
