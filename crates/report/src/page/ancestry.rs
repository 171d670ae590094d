//! The winner's line of descent.

use std::sync::Arc;

use serde::Serialize;
use thigmo_gp::{Individual, Program};
use thigmo_task::Run;

use super::program::PackedTree;

#[derive(Serialize)]
pub(super) struct Ancestry {
    /// Where the founder came from, to follow "from".
    pub origin: &'static str,
    /// The founder first.
    line: Vec<Ancestor>,
}

#[derive(Serialize)]
struct Ancestor {
    born: u32,
    fitness: Option<f32>,
    source: PackedTree,
    operator: Option<String>,
    /// Whether the ancestor before it is its parent.
    direct: bool,
}

impl Ancestry {
    pub fn of(run: &Run, winner: &Individual) -> Self {
        let (recipe, line) = (run.recipe(), winner.program.line());
        let ancestor = |(place, program): (usize, &Arc<Program>)| {
            let changed = program.origin.as_ref().map(|origin| origin.at);
            let direct = line.get(place + 1).zip(changed).is_some_and(|(older, at)| {
                let child = || older.tree.replace(at, program.tree.at(at));
                at < older.tree.size() && child().is_ok_and(|child| child == program.tree)
            });
            Ancestor {
                born: program.born,
                fitness: program.first_cost.get().map(|&cost| recipe.fitness.shown(cost) as f32),
                source: PackedTree::new(recipe.language(), &program.tree),
                operator: program.origin.as_ref().map(|origin| origin.operator.to_string()),
                direct,
            }
        };
        let founder = &line[line.len() - 1].tree;
        let mut sketches = run.evolution().grammars().iter().filter_map(|it| it.sketch());
        let origin = if recipe.from.as_ref() == Some(founder) {
            "the program that the run was given"
        } else if sketches.any(|sketch| sketch.fits(founder)) {
            "the written opening with random code inside it"
        } else {
            "a random program"
        };
        Self { origin, line: line.iter().enumerate().rev().map(ancestor).collect() }
    }
}
