//! Programs as a page gets them. Its script lays out their text and trees.

use serde::Serialize;
use thigmo_controller::{Language, Meaning};
use thigmo_sexpr::{Op, Primitive, Tree};

use super::pack::Packed;

/// A primitive, at the place of its number.
#[derive(Serialize)]
pub(crate) struct Word {
    name: String,
    arity: usize,
    bracketed: bool,
    kind: &'static str,
}

pub(crate) fn words(language: &Language) -> Vec<Word> {
    let word = |(op, primitive): (Op, &Primitive)| Word {
        name: primitive.name().into(),
        arity: primitive.arity(),
        bracketed: primitive.arity() > 0
            || language.set().compact(&Tree::leaf(op, 0.0)).starts_with('('),
        kind: match language.meaning(op) {
            Meaning::Act(_) => "action",
            Meaning::Sense(_) => "sensor",
            Meaning::Constant(_) => "constant",
            Meaning::Number => "number",
            _ => "function",
        },
    };
    language.set().iter().map(word).collect()
}

/// A tree in prefix order, with the values of its numbers apart.
#[derive(Serialize)]
pub(crate) struct Source {
    ops: Packed,
    numbers: Vec<f32>,
}

impl Source {
    pub fn new(language: &Language, tree: &Tree) -> Self {
        let (nodes, number) = (tree.nodes().iter(), language.set().number());
        let numbers = nodes.clone().filter(|node| Some(node.op()) == number);
        Self {
            ops: nodes.map(|node| i64::from(node.op().0)).collect(),
            numbers: numbers.map(|node| node.value()).collect(),
        }
    }
}
