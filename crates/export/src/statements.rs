//! One pass of a program as structured statements. Every source target prints these.
//!
//! In a [`Term`] an action or a test may stand where a value is wanted. Here all that
//! acts is a statement, and a test compares two values that have no effect.

use std::collections::BTreeSet;

use thigmo_controller::{Language, Meaning, Operand, Term};
use thigmo_sexpr::{Op, Tree};

/// What a program does once through, and what that needs.
#[derive(Default)]
pub(crate) struct Pass {
    pub body: Vec<Statement>,
    pub sensors: BTreeSet<u8>,
    pub actions: BTreeSet<u8>,
    pub thresholds: BTreeSet<Op>,
    /// Whether a plain number needs more than an integer.
    pub fractional: bool,
    /// How many variables hold a value, and how many a count of steps.
    pub held: usize,
    pub marks: usize,
    /// How many statements there are, and how deeply they and the loops are nested.
    pub size: usize,
    pub depth: usize,
    pub loop_depth: usize,
}

pub(crate) enum Statement {
    Act(u8),
    /// A new variable, with its value unless the branches that follow will [`Self::Set`] it.
    Let(usize, Option<Value>),
    Set(usize, Value),
    If(Test, Vec<Statement>, Vec<Statement>),
    /// Without a test, only a `BreakIf` ends it.
    While(Option<Test>, Vec<Statement>),
    BreakIf(Test),
    /// Notes the count of steps.
    Mark(usize),
    /// Ends the loop if there has been no step since the mark.
    BreakIfIdle(usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Value {
    Plain(Operand),
    Held(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Test {
    a: Value,
    b: Value,
    or_equal: bool,
    negated: bool,
}

impl Test {
    /// Its sides and its operator, with a constant on the right, as people write it.
    pub fn written(self) -> (Value, &'static str, Value) {
        let swap = matches!(self.a, Value::Plain(Operand::Number(_) | Operand::Constant(..)));
        let operator = match (self.negated != swap, self.negated != self.or_equal) {
            (false, false) => "<",
            (false, true) => "<=",
            (true, false) => ">",
            (true, true) => ">=",
        };
        if swap { (self.b, operator, self.a) } else { (self.a, operator, self.b) }
    }

    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

/// Whether the 32-bit integers of every target hold `value`.
pub(crate) fn is_whole(value: f32) -> bool {
    value.fract() == 0.0 && value.abs() <= 1e9
}

impl Pass {
    pub fn of(language: &Language, tree: &Tree) -> Self {
        let mut builder = Builder { language, pass: Self::default(), loops: 0, marks: 0 };
        let body = builder.effects(&Term::of(language, tree.root()), 0);
        let mut pass = builder.pass;
        pass.measure(&body, 0);
        Self { body, ..pass }
    }

    fn measure(&mut self, block: &[Statement], depth: usize) {
        self.size += block.len();
        self.depth = self.depth.max(depth);
        for statement in block {
            match statement {
                Statement::If(_, yes, no) => {
                    self.measure(yes, depth + 1);
                    self.measure(no, depth + usize::from(!matches!(no[..], [Statement::If(..)])));
                }
                Statement::While(_, body) => self.measure(body, depth + 1),
                _ => {}
            }
        }
    }
}

/// Each method takes `free`, the first variable that holds nothing that is still wanted.
struct Builder<'a> {
    language: &'a Language,
    pass: Pass,
    /// How many loops are open, and how many of those have a mark.
    loops: usize,
    marks: usize,
}

impl Builder<'_> {
    /// What `terms` do, where nothing wants their value.
    fn effects(&mut self, terms: &[Term], free: usize) -> Vec<Statement> {
        let (language, mut block) = (self.language, Vec::new());
        for term in terms.iter().filter(|term| term.may_act(language)) {
            match term {
                Term::Leaf(op, _) => {
                    if let Meaning::Act(action) = language.meaning(*op) {
                        self.pass.actions.insert(action);
                        block.push(Statement::Act(action));
                    }
                }
                Term::While(op, operands, body) => {
                    block.push(self.repeat(*op, operands, body, free))
                }
                Term::If(op, operands, branches)
                    if branches.iter().any(|branch| language.may_act(&branch[..])) =>
                {
                    let test = self.test(*op, operands, free, &mut block);
                    let [yes, no] = branches.each_ref().map(|branch| self.effects(branch, free));
                    block.push(match yes.is_empty() {
                        true => Statement::If(test.not(), no, yes),
                        false => Statement::If(test, yes, no),
                    });
                }
                Term::If(_, operands, _) => {
                    block.extend(operands.iter().flat_map(|operand| self.effects(operand, free)));
                }
            }
        }
        block
    }

    fn repeat(
        &mut self,
        op: Op,
        operands: &[Vec<Term>; 2],
        body: &[Term],
        free: usize,
    ) -> Statement {
        let parts = [&operands[0], &operands[1], body];
        let may_idle = !parts.into_iter().any(|part| self.language.always_steps(part));
        let (mark, mut round) = (self.marks, Vec::new());
        (self.loops, self.marks) = (self.loops + 1, mark + usize::from(may_idle));
        self.pass.marks = self.pass.marks.max(self.marks);
        self.pass.loop_depth = self.pass.loop_depth.max(self.loops);
        let test = self.test(op, operands, free, &mut round);
        let is_plain = round.is_empty();
        round.extend((!is_plain).then_some(Statement::BreakIf(test.not())));
        round.extend(self.effects(body, free));
        (self.loops, self.marks) = (self.loops - 1, mark);
        if may_idle {
            round.insert(0, Statement::Mark(mark));
            round.push(Statement::BreakIfIdle(mark));
        }
        Statement::While(is_plain.then_some(test), round)
    }

    /// Adds to `block` what the operands do, and gives how they are then compared.
    fn test(
        &mut self,
        op: Op,
        [first, second]: &[Vec<Term>; 2],
        free: usize,
        block: &mut Vec<Statement>,
    ) -> Test {
        let mut a = self.value(first, free, block);
        if matches!(a, Value::Plain(operand) if self.language.goes_stale(operand, &second[..])) {
            block.push(self.declare(free, Some(a)));
            a = Value::Held(free);
        }
        let b = self.value(second, free + usize::from(matches!(a, Value::Held(_))), block);
        Test { a, b, or_equal: self.language.meaning(op) == Meaning::IfAtMost, negated: false }
    }

    /// Adds to `block` what `terms` do, and gives their value. Only a test needs a variable.
    fn value(&mut self, terms: &[Term], free: usize, block: &mut Vec<Statement>) -> Value {
        let (before, last) = terms.split_at(terms.len() - 1);
        let Some(operand) = last[0].operand(self.language) else {
            block.extend(self.effects(before, free));
            block.push(self.declare(free, None));
            block.extend(self.assign(last, free));
            return Value::Held(free);
        };
        block.extend(self.effects(terms, free));
        match operand {
            Operand::Sensor(sensor) => _ = self.pass.sensors.insert(sensor),
            Operand::Constant(op, _) => _ = self.pass.thresholds.insert(op),
            Operand::Number(number) => self.pass.fractional |= !is_whole(number),
        }
        Value::Plain(operand)
    }

    /// What `terms` do, ending with their value in `variable`.
    fn assign(&mut self, terms: &[Term], variable: usize) -> Vec<Statement> {
        let (free, mut block) = (variable + 1, Vec::new());
        if let [before @ .., Term::If(op, operands, [yes, no])] = terms {
            block.extend(self.effects(before, free));
            let test = self.test(*op, operands, free, &mut block);
            block.push(Statement::If(test, self.assign(yes, variable), self.assign(no, variable)));
        } else {
            let value = self.value(terms, free, &mut block);
            block.push(Statement::Set(variable, value));
        }
        block
    }

    fn declare(&mut self, variable: usize, value: Option<Value>) -> Statement {
        self.pass.held = self.pass.held.max(variable + 1);
        Statement::Let(variable, value)
    }
}
