//! Programs as a page gets them. Its script lays out their text and trees.

use serde::Serialize;
use thigmo_sexpr::{Op, Primitive, Tree};
use thigmo_task::{Role, Vocabulary};

use super::pack::Packed;

/// A primitive, at the place of its number.
#[derive(Serialize)]
pub(crate) struct Word {
    name: String,
    arity: usize,
    bracketed: bool,
    kind: Role,
}

pub(crate) fn words(language: &dyn Vocabulary) -> Vec<Word> {
    let word = |(op, primitive): (Op, &Primitive)| Word {
        name: primitive.name().into(),
        arity: primitive.arity(),
        bracketed: primitive.arity() > 0
            || language.set().compact(&Tree::leaf(op, 0.0)).starts_with('('),
        kind: language.role(op),
    };
    language.set().iter().map(word).collect()
}

/// A tree in prefix order, with the values of its numbers apart.
#[derive(Serialize)]
pub(crate) struct PackedTree {
    ops: Packed,
    numbers: Vec<f32>,
}

impl PackedTree {
    pub fn new(language: &dyn Vocabulary, tree: &Tree) -> Self {
        let (nodes, number) = (tree.nodes().iter(), language.set().number());
        let numbers = nodes.clone().filter(|node| Some(node.op()) == number);
        Self {
            ops: nodes.map(|node| i64::from(node.op().0)).collect(),
            numbers: numbers.map(|node| node.value()).collect(),
        }
    }
}
