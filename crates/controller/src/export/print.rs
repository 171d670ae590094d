//! Statements as text.
//!
//! A stop in mid-pass is `?` in Rust and an exception in Python. In C, actions do nothing once the
//! controller has stopped, and loops test `running`.

use super::{
    statements::{Pass, Statement, Test, Value},
    words::{Words, number},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    C,
    Rust,
    Python,
}

/// The lines of `pass`, indented for their place in the templates.
pub(super) fn body(pass: &Pass, words: &Words, syntax: Syntax) -> String {
    let depth = usize::from(syntax != Syntax::C);
    let mut printer = Printer { words, syntax, depth, text: String::new() };
    printer.block(&pass.body);
    printer.text
}

struct Printer<'a> {
    words: &'a Words,
    syntax: Syntax,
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
        let (own, declare) = (self.own(), self.pick("", "let ", ""));
        match statement {
            &Statement::Act(action) => {
                let stem = &self.words.actions[usize::from(action)].stem;
                self.simple(format!("{own}do_{stem}(){}", self.pick("", "?", "")));
            }
            &Statement::Let(variable, Some(value)) => {
                self.simple(format!("{declare}held{} = {}", variable + 1, self.value(value)));
            }
            Statement::Let(variable, None) if self.syntax == Syntax::Rust => {
                self.simple(format!("let held{}", variable + 1));
            }
            Statement::Let(_, None) => {}
            &Statement::Set(variable, value) => {
                self.simple(format!("held{} = {}", variable + 1, self.value(value)));
            }
            Statement::If(test, yes, no) => self.branches("if", *test, yes, no),
            Statement::While(test, body) => {
                match test.map(|test| self.test(test)) {
                    Some(test) => {
                        self.open("while", self.pick("running && ", "", "").to_owned() + &test)
                    }
                    None => self.line(self.pick("while (running) {", "loop {", "while True:")),
                }
                self.block(body);
                self.close();
            }
            Statement::BreakIf(test) => self.break_if(self.test(*test)),
            Statement::Mark(mark) => {
                self.simple(format!("{declare}before{} = {own}actions", mark + 1))
            }
            Statement::BreakIfIdle(mark) => {
                self.break_if(format!("{own}actions == before{}", mark + 1));
            }
        }
    }

    fn branches(&mut self, keyword: &str, test: Test, yes: &[Statement], no: &[Statement]) {
        self.open(keyword, self.test(test));
        self.block(yes);
        match no {
            [] => self.close(),
            [Statement::If(test, yes, no)] => {
                self.branches(self.pick("} else if", "} else if", "elif"), *test, yes, no);
            }
            _ => {
                self.line(self.pick("} else {", "} else {", "else:"));
                self.block(no);
                self.close();
            }
        }
    }

    fn break_if(&mut self, condition: String) {
        self.open("if", condition);
        self.line(self.pick("    break;", "    break;", "    break"));
        self.close();
    }

    fn test(&self, test: Test) -> String {
        let (left, operator, right) = test.written();
        format!("{} {operator} {}", self.value(left), self.value(right))
    }

    fn value(&self, value: Value) -> String {
        let Words { sensors, thresholds, fractional, .. } = self.words;
        match value {
            Value::Sensor(sensor) => {
                format!("{}sense_{}()", self.own(), sensors[usize::from(sensor)].stem)
            }
            Value::Threshold(op) => {
                let threshold = thresholds.iter().find(|threshold| threshold.op == op);
                format!("THRESHOLD_{}", threshold.expect("the pass lists what it uses").stem)
            }
            Value::Number(value) if *fractional && self.syntax != Syntax::Python => {
                number(value, true) + self.pick("f", "", "")
            }
            Value::Number(value) => number(value, false),
            Value::Held(variable) => format!("held{}", variable + 1),
        }
    }

    fn open(&mut self, keyword: &str, condition: String) {
        let (before, after) = (self.pick("(", "", ""), self.pick(") {", " {", ":"));
        self.line(&format!("{keyword} {before}{condition}{after}"));
    }

    fn close(&mut self) {
        if self.syntax != Syntax::Python {
            self.line("}");
        }
    }

    fn simple(&mut self, statement: String) {
        self.line(&(statement + self.pick(";", ";", "")));
    }

    fn line(&mut self, line: &str) {
        self.text.extend([&"    ".repeat(self.depth), line, "\n"]);
    }

    fn own(&self) -> &'static str {
        self.pick("", "self.", "self.")
    }

    fn pick(&self, c: &'static str, rust: &'static str, python: &'static str) -> &'static str {
        match self.syntax {
            Syntax::C => c,
            Syntax::Rust => rust,
            Syntax::Python => python,
        }
    }
}
