//! Statements as text.

use thigmo_controller::Operand;

use crate::{
    statements::{Pass, Statement, Test, Value},
    words::{Words, number},
};

/// How a programming language writes statements.
pub(crate) struct Syntax {
    /// How many levels the template has indented the function that holds the pass.
    pub depth: usize,
    /// What comes before a function or a variable of the controller.
    pub receiver: &'static str,
    /// What comes after the call of an action, and after any simple statement.
    pub after_action: &'static str,
    pub terminator: &'static str,
    /// What declares a variable where it is first used, unless the template declares them all.
    pub declare: Option<&'static str>,
    /// What comes before and after a condition.
    pub condition: [&'static str; 2],
    /// What comes before the test of a loop.
    pub loop_guard: &'static str,
    /// The line that opens a loop without a test.
    pub endless_loop: &'static str,
    pub else_if: &'static str,
    pub otherwise: &'static str,
    /// The line that closes a block.
    pub close: Option<&'static str>,
    /// What follows a floating-point number, if integers and floats can't be mixed.
    pub float_suffix: Option<&'static str>,
}

/// The lines of `pass`, indented for their place in the templates.
pub(crate) fn body(pass: &Pass, words: &Words, syntax: &Syntax) -> String {
    let mut printer = Printer { words, syntax, depth: syntax.depth, text: String::new() };
    printer.block(&pass.body);
    printer.text
}

struct Printer<'a> {
    words: &'a Words,
    syntax: &'a Syntax,
    depth: usize,
    text: String,
}

impl Printer<'_> {
    fn block(&mut self, block: &[Statement]) {
        self.depth += 1;
        block.iter().for_each(|statement| self.statement(statement));
        self.depth -= 1;
    }

    fn statement(&mut self, statement: &Statement) {
        let Syntax { receiver, after_action, loop_guard, .. } = self.syntax;
        let declare = self.syntax.declare.unwrap_or("");
        match statement {
            &Statement::Act(action) => {
                let stem = &self.words.actions[usize::from(action)].stem;
                self.simple(&format!("{receiver}do_{stem}(){after_action}"));
            }
            &Statement::Let(variable, Some(value)) => {
                self.simple(&format!("{declare}held{} = {}", variable + 1, self.value(value)));
            }
            Statement::Let(_, None) if self.syntax.declare.is_none() => {}
            Statement::Let(variable, None) => {
                self.simple(&format!("{declare}held{}", variable + 1))
            }
            &Statement::Set(variable, value) => {
                self.simple(&format!("held{} = {}", variable + 1, self.value(value)));
            }
            Statement::If(test, yes, no) => self.branches("if", *test, yes, no),
            Statement::While(test, body) => {
                match test.map(|test| self.test(test)) {
                    Some(test) => self.open("while", &format!("{loop_guard}{test}")),
                    None => self.line(self.syntax.endless_loop),
                }
                self.block(body);
                self.close();
            }
            Statement::BreakIf(test) => self.break_if(&self.test(*test)),
            Statement::Mark(mark) => {
                self.simple(&format!("{declare}before{} = {receiver}actions", mark + 1))
            }
            Statement::BreakIfIdle(mark) => {
                self.break_if(&format!("{receiver}actions == before{}", mark + 1));
            }
        }
    }

    fn branches(&mut self, keyword: &str, test: Test, yes: &[Statement], no: &[Statement]) {
        self.open(keyword, &self.test(test));
        self.block(yes);
        match no {
            [] => self.close(),
            [Statement::If(test, yes, no)] => self.branches(self.syntax.else_if, *test, yes, no),
            _ => {
                self.line(self.syntax.otherwise);
                self.block(no);
                self.close();
            }
        }
    }

    fn break_if(&mut self, condition: &str) {
        self.open("if", condition);
        self.simple("    break");
        self.close();
    }

    fn test(&self, test: Test) -> String {
        let (left, operator, right) = test.written();
        format!("{} {operator} {}", self.value(left), self.value(right))
    }

    fn value(&self, value: Value) -> String {
        let Words { sensors, thresholds, fractional, .. } = self.words;
        match value {
            Value::Plain(Operand::Sensor(sensor)) => {
                format!("{}sense_{}()", self.syntax.receiver, sensors[usize::from(sensor)].stem)
            }
            Value::Plain(Operand::Constant(op, _)) => {
                let threshold = thresholds.iter().find(|threshold| threshold.op == op);
                format!("THRESHOLD_{}", threshold.expect("the pass lists what it uses").stem)
            }
            Value::Plain(Operand::Number(value)) => match self.syntax.float_suffix {
                Some(suffix) if *fractional => number(value, true) + suffix,
                _ => number(value, false),
            },
            Value::Held(variable) => format!("held{}", variable + 1),
        }
    }

    fn open(&mut self, keyword: &str, condition: &str) {
        let [before, after] = self.syntax.condition;
        self.line(&format!("{keyword} {before}{condition}{after}"));
    }

    fn close(&mut self) {
        if let Some(line) = self.syntax.close {
            self.line(line);
        }
    }

    fn simple(&mut self, statement: &str) {
        self.line(&format!("{statement}{}", self.syntax.terminator));
    }

    fn line(&mut self, line: &str) {
        self.text.extend([&"    ".repeat(self.depth), line, "\n"]);
    }
}
