//! What the engine asks of a task.

use std::{ops::Range, sync::Arc};

use rayon::prelude::*;
use thigmo_sexpr::Tree;

use crate::Program;

/// A task to evolve programs for. Any `Fn(&Tree) -> f64` that gives a cost is one.
pub trait Problem {
    /// The cost of each of `programs` on each case of `trial`. Lower is better and 0 is ideal; a
    /// negative or NaN cost counts as infinite.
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
        Costs { cases: 1, values: programs.par_iter().map(|program| cost(&program.tree)).collect() }
    }
}

/// Which cases to score programs on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// Why they are scored.
    pub purpose: Purpose,
    /// The current generation, from 0.
    pub generation: u32,
    /// Which batches of cases. Each heat of a race asks for new ones; without racing it is `0..1`.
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
}

/// A row of costs for each program.
#[derive(Clone, Debug, PartialEq)]
pub struct Costs {
    /// The length of a row, at least 1.
    pub cases: usize,
    /// The rows, one after another.
    pub values: Vec<f64>,
}
