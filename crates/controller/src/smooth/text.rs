//! A smooth program as plain, indented text.

use thigmo_sexpr::{Subtree, Tree};

use super::{Command, Language, Meaning};
use crate::{Line, Shows, Text};

impl Language {
    /// `tree` for people to read.
    ///
    /// ```
    /// # use thigmo_controller::smooth::Language;
    /// let language = Language::of(&thigmo_world::Robot::builtin("eyebot").unwrap())?;
    /// let tree = language.set().parse("(Blend (Ahead Left 80) 97 203 (Drive 100 -31) (Drive 90 0))")?;
    /// assert_eq!(language.text(&tree).to_string(), "\
    /// blend by Left 80 ms ahead:
    ///   up to 97:
    ///     speed 100%, turn 31% right
    ///   from 203:
    ///     speed 90%, straight");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn text(&self, tree: &Tree) -> Text {
        let mut lines = Vec::new();
        self.write(tree.root(), 0, &mut lines);
        Text { lines }
    }

    fn write(&self, node: Subtree<'_>, depth: usize, lines: &mut Vec<Line>) {
        let line = |depth, words, runs: Subtree<'_>, shows: Option<Shows>| {
            let (nodes, shows) = (vec![runs.index()], shows.map(|shows| (node.index(), shows)));
            Line { depth, words, nodes, shows, ..Line::default() }
        };
        if self.meaning(node.op()) == Meaning::Drive {
            let [speed, turn] = node.arguments();
            let Command { speed, turn } = Command::new(speed.value(), turn.value());
            let way = match turn {
                0.0 => "straight".into(),
                ..0.0 => format!("turn {}% right", -turn),
                _ => format!("turn {turn}% left"),
            };
            return lines.push(line(depth, format!("speed {speed}%, {way}"), node, None));
        }
        let [x, lo, hi, below, above] = node.arguments();
        let (lo, hi, input) = (lo.value(), hi.value(), self.input(x));
        let (verb, upper) = match hi > lo {
            true => ("blend", format!("from {hi}:")),
            false => ("choose", format!("over {lo}:")),
        };
        lines.push(line(depth, format!("{verb} by {input}:"), node, Some(Shows::Input)));
        for (words, part, upper) in [(format!("up to {lo}:"), below, false), (upper, above, true)] {
            lines.push(line(depth + 1, words, part, Some(Shows::Share { upper })));
            self.write(part, depth + 2, lines);
        }
    }

    fn input(&self, node: Subtree<'_>) -> String {
        let inner = |x: Subtree<'_>| match x.size() {
            1 => self.input(x),
            _ => format!("({})", self.input(x)),
        };
        match self.meaning(node.op()) {
            Meaning::Ahead => {
                let [x, ms] = node.arguments();
                format!("{} {} ms ahead", inner(x), ms.value())
            }
            Meaning::Mean => {
                let [x] = node.arguments();
                format!("the running mean of {}", inner(x))
            }
            _ => self.set().label(node),
        }
    }
}
