//! The words of a task's programs.

use thigmo_controller::{Language, Line, Meaning, Text};
use thigmo_sexpr::{Op, PrimitiveSet, Tree};

/// The words of a task's programs. A plain [`PrimitiveSet`] is one.
pub trait Vocabulary: Send + Sync {
    /// The primitives, which parse and print any program of the task.
    fn set(&self) -> &PrimitiveSet;

    /// A program that does the same and is no larger.
    fn simplify(&self, tree: &Tree) -> Tree {
        tree.clone()
    }

    /// `tree` for people to read. By default, an outline with a line for each node.
    fn text(&self, tree: &Tree) -> Text {
        let (mut lines, mut depths) = (Vec::new(), vec![0; tree.size()]);
        for node in (0..tree.size()).map(|index| tree.at(index)) {
            let (depth, words) = (depths[node.index()], self.set().label(node));
            node.children().for_each(|child| depths[child.index()] = depth + 1);
            lines.push(Line { depth, words, nodes: vec![node.index()], ..Line::default() });
        }
        Text { lines }
    }

    /// If programs steer by degrees: how hard `tree` turns left, from -100 to 100, while these
    /// readings hold steady.
    fn steering(&self, _tree: &Tree, _readings: &[f32]) -> Option<f32> {
        None
    }

    /// How a page shows this primitive.
    fn role(&self, op: Op) -> Role {
        match self.set()[op].arity() {
            0 if Some(op) == self.set().number() => Role::Number,
            0 => Role::Constant,
            _ => Role::Function,
        }
    }
}

/// What part a primitive plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It has arguments.
    Function,
    /// It moves the robot.
    Action,
    /// It gives a reading.
    Sensor,
    /// It gives a named value.
    Constant,
    /// It gives the number in its node.
    Number,
}

impl Vocabulary for PrimitiveSet {
    fn set(&self) -> &PrimitiveSet {
        self
    }
}

impl Vocabulary for Language {
    fn set(&self) -> &PrimitiveSet {
        Language::set(self)
    }

    fn simplify(&self, tree: &Tree) -> Tree {
        thigmo_controller::simplify(self, tree)
    }

    fn text(&self, tree: &Tree) -> Text {
        Language::text(self, tree)
    }

    fn role(&self, op: Op) -> Role {
        match self.meaning(op) {
            Meaning::Act(_) => Role::Action,
            Meaning::Sense(_) => Role::Sensor,
            Meaning::Constant(_) => Role::Constant,
            Meaning::Number => Role::Number,
            _ => Role::Function,
        }
    }
}
