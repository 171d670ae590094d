//! Random trees.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use thigmo_sexpr::{Op, Tree, Type};

use crate::{
    grammar::Grammar,
    random::{Stream, weighted},
};

/// A way to draw random trees.
///
/// ```
/// # use thigmo_gp::sexpr::{Primitive, PrimitiveSet};
/// # let set = PrimitiveSet::untyped(vec![Primitive::function("F", 2), Primitive::terminal("X")])?;
/// use thigmo_gp::{Builder, Grammar, Method, stream};
///
/// let builder = Builder { method: Method::Full, depth: [3, 3] };
/// let tree = builder.build(&Grammar::new(&set)?, set.root(), 100, &mut stream(1, &[])).unwrap();
/// assert_eq!(set.compact(&tree), "(F (F X X) (F X X))");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Builder {
    /// How a tree is filled.
    pub method: Method,
    /// The least and the greatest depth that a tree is allowed; each tree draws its own.
    pub depth: [usize; 2],
}

/// How a random tree is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Functions on every level but the last.
    Full,
    /// Any primitive on every level but the last.
    Grow,
    /// Full or grow, at even odds for each tree.
    HalfAndHalf,
}

impl Builder {
    /// A tree that returns `root`, or `None` if it came out larger than `max_nodes`.
    pub fn build(
        &self,
        grammar: &Grammar,
        root: Type,
        max_nodes: usize,
        rng: &mut Stream,
    ) -> Option<Tree> {
        let depth = rng.random_range(self.depth[0]..=self.depth[1]);
        if let Some(grow) = &grammar.grower {
            return grow(root, depth, rng).filter(|tree| tree.size() <= max_nodes);
        }
        let full = match self.method {
            Method::HalfAndHalf => rng.random(),
            method => method == Method::Full,
        };
        let mut prefix: Vec<(Op, f32)> = Vec::with_capacity(64);
        let mut places = Vec::with_capacity(32);
        places.push((root, depth));
        while let Some((wanted, levels)) = places.pop() {
            let menu = grammar.menu(wanted);
            let choices = match (levels, full) {
                (..=1, _) => &menu.terminals,
                (_, true) if !menu.functions.is_empty() => &menu.functions,
                _ => &menu.all,
            };
            if choices.is_empty() || prefix.len() == max_nodes {
                return None;
            }
            let op = weighted(choices, rng);
            prefix.push((op, grammar.value_for(op, rng)));
            let arguments = grammar.set()[op].takes().iter().rev();
            places.extend(arguments.map(|&wanted| (wanted, levels - 1)));
            if let Some(number) = grammar.set().number().filter(|_| grammar.is_typed()) {
                redraw_twin_number(grammar, number, &mut prefix, rng);
            }
        }
        Tree::from_prefix(grammar.set(), prefix).ok()
    }
}

/// Two numbers in a row would be compared or combined with each other, to no purpose, so one of
/// them becomes another terminal.
fn redraw_twin_number(grammar: &Grammar, number: Op, prefix: &mut [(Op, f32)], rng: &mut Stream) {
    let [.., first, second] = prefix else { return };
    if first.0 == number && second.0 == number {
        let mut others = grammar.menu(grammar.set()[number].returns()).terminals.clone();
        others.retain(|&(op, _)| op != number);
        if !others.is_empty() {
            *(if rng.random() { first } else { second }) = (weighted(&others, rng), 0.0);
        }
    }
}
