//! Programs as a page gets them. Its script lays out their trees.

use foldhash::HashMap;
use serde::Serialize;
use thigmo_sexpr::{Op, Primitive, Tree};
use thigmo_task::{Line, Role, Shows, Vocabulary};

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

/// The distinct lines of all programs of one robot, without their places.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Phrases {
    all: Vec<Phrase>,
    #[serde(skip)]
    places: HashMap<Phrase, usize>,
}

/// A line's words, its remark, what it shows, and whether that is swapped or of the upper part.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Phrase(String, String, &'static str, bool);

/// A program's plain text. Each list but the last has a value for every line.
#[derive(Serialize)]
pub(crate) struct PackedText {
    depth: Packed,
    phrase: Packed,
    /// The node whose values it shows, less its own first node.
    shows: Packed,
    /// How many of `nodes` are its own.
    count: Packed,
    nodes: Packed,
}

impl Phrases {
    pub fn pack(&mut self, language: &dyn Vocabulary, tree: &Tree) -> PackedText {
        let lines = language.text(tree).lines;
        let shows =
            |line: &Line| line.shows.map_or(0, |(node, _)| node as i64 - line.nodes[0] as i64);
        PackedText {
            depth: lines.iter().map(|line| line.depth as i64).collect(),
            phrase: lines.iter().map(|line| self.place(line) as i64).collect(),
            shows: lines.iter().map(shows).collect(),
            count: lines.iter().map(|line| line.nodes.len() as i64).collect(),
            nodes: lines.iter().flat_map(|line| &line.nodes).map(|&node| node as i64).collect(),
        }
    }

    fn place(&mut self, line: &Line) -> usize {
        let (shows, flag) = match line.shows {
            None => ("", false),
            Some((_, Shows::Test { relation, swapped })) => (relation, swapped),
            Some((_, Shows::Input)) => ("input", false),
            Some((_, Shows::Share { upper })) => ("share", upper),
        };
        let phrase = Phrase(line.words.clone(), line.remark.clone(), shows, flag);
        *self.places.entry(phrase).or_insert_with_key(|phrase| {
            self.all.push(phrase.clone());
            self.all.len() - 1
        })
    }
}
