//! One pass of a program as structured statements. Every source target prints these.
//!
//! In the untyped languages an action or a test may stand where a value is wanted. Here all that
//! acts is a statement, and a test compares two values that have no effect.

use std::collections::BTreeSet;

use thigmo_sexpr::{Op, Subtree, Tree};

use crate::{Language, Meaning};

/// What a program does once through, and what that needs.
#[derive(Default)]
pub(super) struct Pass {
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

pub(super) enum Statement {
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
pub(super) enum Value {
    Sensor(u8),
    Threshold(Op),
    Number(f32),
    Held(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Test {
    a: Value,
    b: Value,
    or_equal: bool,
    negated: bool,
}

impl Test {
    /// Its sides and its operator, with a constant on the right, as people write it.
    pub fn written(self) -> (Value, &'static str, Value) {
        let swap = matches!(self.a, Value::Number(_) | Value::Threshold(_));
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
pub(super) fn is_whole(value: f32) -> bool {
    value.fract() == 0.0 && value.abs() <= 1e9
}

impl Pass {
    pub fn of(language: &Language, tree: &Tree) -> Self {
        let mut builder = Builder { language, pass: Self::default(), loops: 0, marks: 0 };
        let body = builder.effect(tree.root(), 0);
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
    /// What `node` does, where nothing wants its value.
    fn effect(&mut self, node: Subtree<'_>, free: usize) -> Vec<Statement> {
        let language = self.language;
        match language.meaning(node.op()) {
            _ if !language.may_act(node) => Vec::new(),
            Meaning::Act(action) => {
                self.pass.actions.insert(action);
                vec![Statement::Act(action)]
            }
            Meaning::While => vec![self.repeat(node, free)],
            Meaning::IfLess | Meaning::IfAtMost
                if node.children().skip(2).any(|branch| language.may_act(branch)) =>
            {
                let (mut block, test) = self.test(node, free);
                let [_, _, yes, no] = node.arguments();
                let (yes, no) = (self.effect(yes, free), self.effect(no, free));
                block.push(match yes.is_empty() {
                    true => Statement::If(test.not(), no, yes),
                    false => Statement::If(test, yes, no),
                });
                block
            }
            _ => node.children().flat_map(|child| self.effect(child, free)).collect(),
        }
    }

    fn repeat(&mut self, node: Subtree<'_>, free: usize) -> Statement {
        let may_idle = !node.children().any(|child| self.language.always_steps(child));
        let mark = self.marks;
        (self.loops, self.marks) = (self.loops + 1, mark + usize::from(may_idle));
        self.pass.marks = self.pass.marks.max(self.marks);
        self.pass.loop_depth = self.pass.loop_depth.max(self.loops);
        let (mut round, test) = self.test(node, free);
        let is_plain = round.is_empty();
        round.extend((!is_plain).then_some(Statement::BreakIf(test.not())));
        let [_, _, body] = node.arguments();
        round.extend(self.effect(body, free));
        (self.loops, self.marks) = (self.loops - 1, mark);
        if may_idle {
            round.insert(0, Statement::Mark(mark));
            round.push(Statement::BreakIfIdle(mark));
        }
        Statement::While(is_plain.then_some(test), round)
    }

    /// What the first two arguments of `node` do, and how they are then compared.
    fn test(&mut self, node: Subtree<'_>, free: usize) -> (Vec<Statement>, Test) {
        let ([first, second], mut block) = (node.arguments(), Vec::new());
        let mut a = self.value(first, free, &mut block);
        if matches!(a, Value::Sensor(_)) && self.language.may_act(second) {
            block.push(self.declare(free, Some(a)));
            a = Value::Held(free);
        }
        let b = self.value(second, free + usize::from(matches!(a, Value::Held(_))), &mut block);
        let or_equal = self.language.meaning(node.op()) == Meaning::IfAtMost;
        (block, Test { a, b, or_equal, negated: false })
    }

    /// Adds to `block` what `node` does, and gives its value. Only a test needs a variable.
    fn value(&mut self, node: Subtree<'_>, free: usize, block: &mut Vec<Statement>) -> Value {
        let node = self.last(node, free, block);
        let sensor = match self.language.meaning(node.op()) {
            Meaning::Number => {
                self.pass.fractional |= !is_whole(node.value());
                return Value::Number(node.value());
            }
            Meaning::Constant(_) => {
                self.pass.thresholds.insert(node.op());
                return Value::Threshold(node.op());
            }
            Meaning::IfLess | Meaning::IfAtMost => {
                block.push(self.declare(free, None));
                block.extend(self.assign(node, free));
                return Value::Held(free);
            }
            Meaning::Sense(sensor) => sensor,
            _ => {
                block.extend(self.effect(node, free));
                self.language.action_sensor()
            }
        };
        self.pass.sensors.insert(sensor);
        Value::Sensor(sensor)
    }

    /// What `node` does, ending with its value in `variable`.
    fn assign(&mut self, node: Subtree<'_>, variable: usize) -> Vec<Statement> {
        let (free, mut block) = (variable + 1, Vec::new());
        let node = self.last(node, free, &mut block);
        if let Meaning::IfLess | Meaning::IfAtMost = self.language.meaning(node.op()) {
            let (before, test) = self.test(node, free);
            let [_, _, yes, no] = node.arguments();
            block.extend(before);
            block.push(Statement::If(test, self.assign(yes, variable), self.assign(no, variable)));
        } else {
            let value = self.value(node, free, &mut block);
            block.push(Statement::Set(variable, value));
        }
        block
    }

    /// Adds to `block` all of a sequence but the node that gives its value, and gives that node.
    fn last<'t>(
        &mut self,
        mut node: Subtree<'t>,
        free: usize,
        block: &mut Vec<Statement>,
    ) -> Subtree<'t> {
        while self.language.meaning(node.op()) == Meaning::Sequence {
            let mut children: Vec<_> = node.children().collect();
            node = children.pop().expect("a sequence has arguments");
            block.extend(children.into_iter().flat_map(|child| self.effect(child, free)));
        }
        node
    }

    fn declare(&mut self, variable: usize, value: Option<Value>) -> Statement {
        self.pass.held = self.pass.held.max(variable + 1);
        Statement::Let(variable, value)
    }
}
