//! What an episode of a disc robot costs.

use thigmo_gp::{Purpose, Trial};
use thigmo_world::Outcome;

use super::{DiscWorld, Setup};
use crate::settings::Formula;

/// What a failure costs at the least. The first half of a run forgives it most, since a fast program
/// can still be made safe, and a slow one is seldom made fast.
pub(crate) fn failure_cost(trial: &Trial, generations: u32) -> f64 {
    match (trial.purpose, 2 * trial.generation <= generations) {
        (Purpose::PlayOff, true) => 0.75,
        (Purpose::Training, true) => 1.75,
        (Purpose::Training, false) => 5.0,
        _ => 10.0,
    }
}

impl DiscWorld {
    pub(crate) fn cost(&self, setup: &Setup, outcome: &Outcome, failure: f64) -> f64 {
        if self.fitness.formula == Formula::Wyns {
            return wyns_cost(outcome, self.fitness.collision_penalty, setup.limit);
        }
        if outcome.solved {
            let scrapes =
                self.fitness.collision_cost * libm::log(1.0 + f64::from(outcome.collisions));
            return f64::from(outcome.moves) / f64::from(setup.limit) + scrapes;
        }
        // By its logarithm, the first few tiles count for much. Collisions cost nothing here but the
        // moves that they use up, or standing still would beat trying.
        failure - 0.25 * libm::log(setup.progress(outcome).max(0.01))
    }
}

fn wyns_cost(outcome: &Outcome, penalty: u32, limit: u32) -> f64 {
    let used = f64::from(outcome.moves) + f64::from(penalty) * f64::from(outcome.collisions);
    let spare = (f64::from(limit) - used).max(0.0) * 5.0 / f64::from(limit);
    1.0 / (1.0
        + f64::from(outcome.farthest) / 1000.0
        + if outcome.solved { 2.0 + spare } else { 0.0 })
}

/// The verification fitness of the corridor paper's Table 1: 500 moves, and 1 for each collision.
pub fn wyns_fitness(outcomes: &[Outcome]) -> f64 {
    let total: f64 = outcomes.iter().map(|outcome| wyns_cost(outcome, 1, 500)).sum();
    1.0 / (1.0 + total / outcomes.len() as f64)
}
