//! An experiment's stepping robot, for the tasks that look inside its episodes.

use anyhow::{Context, Result};
use thigmo_sexpr::Tree;
use thigmo_task::{Case, Measures, Recipe, verify::Suite};
use thigmo_task::{robot::Setup, stepping::SteppingTask};

pub fn task(recipe: &Recipe) -> Result<&SteppingTask> {
    recipe.task.downcast().context("this needs a stepping robot")
}

/// The episode of `suite` that has this seed.
pub fn setup(recipe: &Recipe, suite: &Suite, seed: u64) -> Result<Setup> {
    Ok(task(recipe)?.setup(suite.case(recipe.task.curriculum(), seed), &suite.variation))
}

/// The case on the fixed map called `name`, such as `v1`.
pub fn case(recipe: &Recipe, name: &str, seed: u64) -> Result<Case> {
    Ok(Case { map: recipe.task.curriculum().find(name).context("a corridor is missing")?, seed })
}

/// How `tree` does in each of `cases`, as verification runs them.
pub fn run(recipe: &Recipe, tree: &Tree, cases: &[Case]) -> Vec<Measures> {
    recipe.task.run(&[tree], cases, &recipe.verification.variation)
}
