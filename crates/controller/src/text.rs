//! A program as plain, indented text, for people to read.

use std::fmt;

use thigmo_sexpr::{Subtree, Tree};

use crate::{Language, Meaning, Operand, language::Written};

/// A program as plain, indented text. Each line knows its nodes, so that a replay can light it.
///
/// ```
/// let language = thigmo_controller::Language::room();
/// let tree = language.set().parse("(IFLTE MSD S3 (MF) (PROGN3 (TL) (TL) (TL)))")?;
/// assert_eq!(language.text(&tree).to_string(), "if S3 >= MSD (20):\n  MF\nelse:\n  TL x 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    /// From the top.
    pub lines: Vec<Line>,
}

/// A line of a [`Text`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// How many blocks it is inside.
    pub depth: usize,
    /// What it says.
    pub words: String,
    /// A comment on it, or nothing.
    pub remark: String,
    /// The line runs when one of these does. A repeated action has several.
    pub nodes: Vec<usize>,
    /// A node whose values a replay shows beside the line, and how.
    pub shows: Option<(usize, Shows)>,
}

/// How the two values of a node that has decided something are to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shows {
    /// As the sides of a comparison.
    Test {
        /// `<`, `<=`, `>` or `>=`.
        relation: &'static str,
        /// Whether the line names the second value first.
        swapped: bool,
    },
    /// The first, as the input of a blend.
    Input,
    /// The second is the percentage of a blend's upper part. This shows that part's, or the rest.
    Share {
        /// Whether the line heads the upper part.
        upper: bool,
    },
}

impl Line {
    /// Its words, indented.
    pub fn indented(&self) -> String {
        "  ".repeat(self.depth) + &self.words
    }
}

/// The remarks stand in one column.
impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remarked = self.lines.iter().filter(|line| !line.remark.is_empty());
        let column = remarked.map(|line| line.indented().chars().count()).max().unwrap_or(0);
        let column = column.min(60);
        let line = |line: &Line| match line.remark.as_str() {
            "" => line.indented(),
            remark => format!("{:column$}  # {remark}", line.indented()),
        };
        out.write_str(&Vec::from_iter(self.lines.iter().map(line)).join("\n"))
    }
}

impl Written {
    /// Marks the nodes of `node` that are still as `model` has them. Simplifying may change some.
    fn mark(&self, model: Subtree<'_>, node: Subtree<'_>, marks: &mut [bool]) {
        if !self.holes.contains(&model.index())
            && (model.op(), model.value()) == (node.op(), node.value())
        {
            marks[node.index()] = true;
            model.children().zip(node.children()).for_each(|(a, b)| self.mark(a, b, marks));
        }
    }
}

impl Language {
    /// `tree` as plain text. If it has the [opening](Self::with_opening), those lines are marked.
    pub fn text(&self, tree: &Tree) -> Text {
        let mut written = vec![false; tree.size()];
        if let Some(opening) = &self.written {
            opening.mark(opening.tree.root(), tree.root(), &mut written);
            // Any program may start with a test, so most of the opening must be there.
            if 2 * written.iter().filter(|&&is| is).count() <= opening.tree.size() {
                written.fill(false);
            }
        }
        let mut writer = Writer { language: self, written, lines: Vec::new(), depth: 0, held: 0 };
        writer.statement(tree.root());
        if writer.lines.is_empty() {
            writer.line("do nothing".into(), tree.root());
        }
        Text { lines: writer.lines }
    }
}

struct Writer<'a> {
    language: &'a Language,
    /// For each node.
    written: Vec<bool>,
    lines: Vec<Line>,
    depth: usize,
    /// How many variables there are so far.
    held: usize,
}

/// A value as a line names it.
struct Value {
    words: String,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Fixed,
    Reading,
    Held,
}

impl Writer<'_> {
    fn statement(&mut self, node: Subtree<'_>) {
        match self.language.meaning(node.op()) {
            Meaning::Act(_) => self.action(node),
            Meaning::Sequence => node.children().for_each(|child| self.statement(child)),
            Meaning::IfLess | Meaning::IfAtMost if self.language.may_act(node) => {
                self.test(node, None);
            }
            Meaning::While if self.language.may_act(node) => self.repeat(node),
            _ => {}
        }
    }

    fn action(&mut self, node: Subtree<'_>) {
        let (name, remark) = (self.language.set().label(node), self.remark(node));
        match self.lines.last_mut() {
            Some(last)
                if (last.depth, last.remark.as_str()) == (self.depth, remark)
                    && last.words == repeated(&name, last.nodes.len()) =>
            {
                last.nodes.push(node.index());
                last.words = repeated(&name, last.nodes.len());
            }
            _ => {
                self.line(name, node);
            }
        }
    }

    /// With a `variable`, each branch leaves its value there.
    fn test(&mut self, node: Subtree<'_>, variable: Option<&str>) {
        let [_, _, yes, no] = node.arguments();
        let sides = self.sides(node);
        let branches = Vec::from_iter(
            [(yes, true), (no, false)]
                .into_iter()
                .filter(|&(branch, _)| variable.is_some() || self.language.may_act(branch)),
        );
        for (place, (branch, holds)) in branches.into_iter().enumerate() {
            match place {
                0 => self.condition("if", node, &sides, holds),
                _ => self.line("else:".into(), branch).remark = self.remark(node).into(),
            }
            let first = self.lines.len();
            self.depth += 1;
            match variable {
                Some(variable) => {
                    let value = self.value(branch);
                    self.line(format!("{variable} = {}", value.words), branch);
                }
                None => self.statement(branch),
            }
            self.depth -= 1;
            if place == 1 {
                self.join_else_if(first);
            }
        }
    }

    /// Where all from the line `first` on is one test, it joins the `else` before it.
    fn join_else_if(&mut self, first: usize) {
        let mut heads = self.lines[first..].iter().filter(|line| line.depth == self.depth + 1);
        if heads.next().is_some_and(|head| head.words.starts_with("if "))
            && heads.all(|head| head.words == "else:" || head.words.starts_with("else if "))
        {
            self.lines[first].words.insert_str(0, "else ");
            self.lines[first..].iter_mut().for_each(|line| line.depth -= 1);
            self.lines.remove(first - 1);
        }
    }

    fn repeat(&mut self, node: Subtree<'_>) {
        let ([_, _, body], head) = (node.arguments(), self.lines.len());
        self.line("repeat:".into(), node);
        self.depth += 1;
        let sides = self.sides(node);
        if self.lines.len() == head + 1 {
            self.lines.pop();
            self.depth -= 1;
            self.condition("while", node, &sides, true);
            self.depth += 1;
        } else {
            self.condition("if", node, &sides, false);
            self.lines.last_mut().expect("it was just written").words += " stop repeating";
        }
        self.statement(body);
        self.depth -= 1;
    }

    /// The line that asks whether the comparison of `node` `holds`, or whether it doesn't.
    fn condition(&mut self, keyword: &str, node: Subtree<'_>, sides: &[Value; 2], holds: bool) {
        let swapped = sides[0].kind == Kind::Fixed && sides[1].kind != Kind::Fixed;
        let or_equal = (self.language.meaning(node.op()) == Meaning::IfAtMost) == holds;
        let relation = [[">", ">="], ["<", "<="]][usize::from(holds != swapped)];
        let relation = relation[usize::from(or_equal)];
        let [a, b] = [swapped, !swapped].map(|second| &sides[usize::from(second)].words);
        let is_evolved = |side: &Subtree<'_>| !self.written[side.index()];
        let evolved = node.children().take(2).position(|side| is_evolved(&side));
        let line = self.line(format!("{keyword} {a} {relation} {b}:"), node);
        line.shows = Some((node.index(), Shows::Test { relation, swapped }));
        if let Some(side) = evolved.filter(|_| !line.remark.is_empty()) {
            line.remark += &format!(", but {} evolved", sides[side].words);
        }
    }

    /// Writes what must run before the comparison of `node`, and gives its two sides.
    fn sides(&mut self, node: Subtree<'_>) -> [Value; 2] {
        let [a, b] = node.arguments();
        let mut first = self.value(a);
        if first.kind == Kind::Reading && self.language.may_act(b) {
            let variable = self.variable();
            self.line(format!("{variable} = {}", first.words), a);
            first = Value { words: variable, kind: Kind::Held };
        }
        [first, self.value(b)]
    }

    /// Writes what `node` does, and gives what it then stands for.
    fn value(&mut self, node: Subtree<'_>) -> Value {
        let set = self.language.set();
        let Some(operand) = self.language.operand(node.op(), node.value()) else {
            if self.language.meaning(node.op()) == Meaning::Sequence {
                let mut children = Vec::from_iter(node.children());
                let last = children.pop().expect("a sequence has arguments");
                children.into_iter().for_each(|child| self.statement(child));
                return self.value(last);
            }
            let variable = self.variable();
            self.test(node, Some(&variable));
            return Value { words: variable, kind: Kind::Held };
        };
        self.statement(node);
        let (words, kind) = match operand {
            Operand::Sensor(sensor) => {
                let name = self.language.op(Meaning::Sense(sensor)).map(|op| set[op].name());
                (name.unwrap_or("ahead").into(), Kind::Reading)
            }
            Operand::Constant(op, value) if op != self.language.skip() => {
                (format!("{} ({value})", set[op].name()), Kind::Fixed)
            }
            Operand::Constant(_, value) | Operand::Number(value) => {
                (value.to_string(), Kind::Fixed)
            }
        };
        Value { words, kind }
    }

    fn variable(&mut self) -> String {
        self.held += 1;
        format!("held{}", self.held)
    }

    fn remark(&self, node: Subtree<'_>) -> &'static str {
        if self.written[node.index()] { "written" } else { "" }
    }

    fn line(&mut self, words: String, node: Subtree<'_>) -> &mut Line {
        let (depth, remark, nodes) = (self.depth, self.remark(node).into(), vec![node.index()]);
        self.lines.push(Line { depth, words, remark, nodes, shows: None });
        self.lines.last_mut().expect("it was just written")
    }
}

fn repeated(action: &str, times: usize) -> String {
    if times == 1 { action.into() } else { format!("{action} x {times}") }
}
