//! What the engine asks of a task.

use std::{ops::Range, sync::Arc};

use rayon::prelude::*;
use thigmo_sexpr::Tree;

use crate::program::Program;

/// A task to evolve programs for. Any `Fn(&Tree) -> f64` that gives a cost is one.
///
/// ```
/// use std::sync::Arc;
/// use thigmo_gp::{Costs, Problem, Program, Trial};
///
/// /// Each wanted size is a case, and depth is a second objective.
/// struct Sizes(Vec<usize>);
///
/// impl Problem for Sizes {
///     fn evaluate(&mut self, _: &Trial, programs: &[&Arc<Program>]) -> Costs {
///         let trees = || programs.iter().map(|program| &program.tree);
///         let misses = trees().flat_map(|tree| self.0.iter().map(|n| n.abs_diff(tree.size())));
///         Costs::new(self.0.len(), misses.map(|miss| miss as f64).collect())
///             .with_objectives(trees().map(|tree| tree.depth() as f64).collect())
///     }
/// }
/// ```
pub trait Problem {
    /// The cost of each of `programs` on each case of `trial`. Lower is better. A cost may be
    /// negative or infinite, but NaN ends the run with an error.
    ///
    /// The costs must depend only on the trial, the trees and what [`Self::learn`] has kept.
    fn evaluate(&mut self, trial: &Trial, programs: &[&Arc<Program>]) -> Costs;

    /// The stage that `generation` belongs to. Costs from different stages are not compared.
    fn stage(&self, _generation: u32) -> usize {
        0
    }

    /// Called after each generation with the best of each population, to keep hard cases, say.
    fn learn(&mut self, _generation: u32, _leaders: &[&Arc<Program>]) {}
}

impl<F: Fn(&Tree) -> f64 + Sync> Problem for F {
    fn evaluate(&mut self, _: &Trial, programs: &[&Arc<Program>]) -> Costs {
        let cost = &*self;
        Costs::new(1, programs.par_iter().map(|program| cost(&program.tree)).collect())
    }
}

/// Which cases to score programs on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// Why they are scored.
    pub purpose: Purpose,
    /// The current generation, from 0.
    pub generation: u32,
    /// Which batches of cases. Each round of a race asks for new ones; without racing it is `0..1`.
    pub batches: Range<u32>,
}

/// Why programs are scored. A problem that draws its cases should draw others for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To rank a generation.
    Training,
    /// To decide which populations go on.
    PlayOff,
    /// To choose the winner of the run.
    Final,
    /// To prune and tune the leaders, and to score the populations that they then join.
    Refinement,
}

/// A row of costs for each program, and perhaps a row of further objectives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Costs {
    /// The length of a row of costs, at least 1.
    pub cases: usize,
    /// The rows of costs, one after another.
    pub values: Vec<f64>,
    /// The rows of further objectives, one after another, or nothing.
    pub objectives: Vec<f64>,
}

impl Costs {
    /// `values` has the first program's cost on each of the `cases`, then the second's, and so on.
    pub fn new(cases: usize, values: Vec<f64>) -> Self {
        Self { cases, values, objectives: Vec::new() }
    }

    /// Adds further objectives, lower being better: the first program's values, then the second's,
    /// and so on. Each is one value for the whole trial, such as a mean over its cases. A race
    /// averages its rounds' values, weighted by their cases.
    pub fn with_objectives(self, objectives: Vec<f64>) -> Self {
        Self { objectives, ..self }
    }
}
