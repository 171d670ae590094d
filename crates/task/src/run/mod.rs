//! One run of a recipe, in memory.

mod results;
mod summing;
mod trainer;

use std::collections::VecDeque;

use thigmo_gp::{Evolution, Individual, RunError, State, StopReason};
use thigmo_sexpr::Tree;

pub use results::{Generation, Smaller, Summary, Tradeoff};

use crate::{Case, Error, Recipe};
use results::rounded;
use trainer::Trainer;

/// A recipe being evolved. It owns all that it needs, and touches no file. The
/// [crate's front page](crate) has an example.
pub struct Run {
    evolution: Evolution,
    trainer: Trainer,
}

impl Run {
    /// A run before its first generation.
    pub fn new(recipe: &Recipe) -> Result<Self, Error> {
        let evolution = recipe.checked_engine()?;
        Ok(Self { evolution, trainer: Trainer::new(recipe.clone(), VecDeque::new()) })
    }

    /// What it is a run of.
    pub fn recipe(&self) -> &Recipe {
        &self.trainer.recipe
    }

    /// The engine.
    pub fn evolution(&self) -> &Evolution {
        &self.evolution
    }

    /// What the engine has reached.
    pub fn state(&self) -> &State {
        self.evolution.state()
    }

    /// The latest cases that a leader failed, the oldest first.
    pub fn hard_cases(&self) -> impl Iterator<Item = Case> {
        self.trainer.hard.iter().copied()
    }

    /// Goes on from the [`state`](Self::state) and the [`hard_cases`](Self::hard_cases) of a run of
    /// the same recipe.
    pub fn restore(&mut self, state: State, hard_cases: Vec<Case>) {
        self.evolution.restore(state);
        self.trainer.hard = hard_cases.into();
    }

    /// Why the run is over, if it is.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.evolution.stop_reason()
    }

    /// Breeds and scores a generation, unless the run is over. Says whether it did. A step that
    /// fails ends the run, and [`winner`](Self::winner) then gives the error.
    pub fn step(&mut self) -> bool {
        self.stop_reason().is_none() && self.evolution.step(&mut self.trainer).is_ok()
    }

    /// Steps to the end, and sums up. Only a task or a fitness of one's own can make it fail.
    pub fn try_complete(&mut self) -> Result<Summary, RunError> {
        while self.step() {}
        let winner = self.winner()?;
        self.summary(&winner)
    }

    /// [`try_complete`](Self::try_complete), which panics in place of an error.
    #[track_caller]
    pub fn complete(&mut self) -> Summary {
        self.try_complete().unwrap_or_else(|error| panic!("the run failed: {error}"))
    }

    /// Makes the final choice among what has evolved so far.
    pub fn winner(&mut self) -> Result<Individual, RunError> {
        self.evolution.try_winner(&mut self.trainer)
    }

    /// The program of `individual` with its dead code gone.
    pub fn simplified(&self, individual: &Individual) -> Tree {
        self.recipe().language().simplify(&individual.program.tree)
    }

    /// A row for each generation so far.
    pub fn generations(&self) -> impl DoubleEndedIterator<Item = Generation> {
        self.state().history.iter().enumerate().map(|(generation, row)| Generation {
            generation: generation as u32,
            stage: row.stage + 1,
            programs: row.programs,
            episodes: row.cases_scored,
            best_fitness: self.shown(row.best_cost),
            median_fitness: self.shown(row.median_cost),
            best_nodes: row.best_size,
            mean_nodes: rounded(row.mean_size),
            mean_depth: rounded(row.mean_depth),
            entropy: rounded(row.entropy),
        })
    }

    fn shown(&self, cost: f64) -> f64 {
        rounded(self.recipe().fitness.shown(cost))
    }
}
