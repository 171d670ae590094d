//! What an episode of a disc robot costs.

use thigmo_gp::Purpose;
use thigmo_world::Outcome;

use super::{DiscWorld, Setup};
use crate::settings::Formula;

/// What a failure costs beyond its usual price when the winner is chosen.
const FINAL_FAILURE: f64 = 10.0;

impl DiscWorld {
    pub(crate) fn cost(&self, setup: &Setup, outcome: &Outcome, purpose: Purpose) -> f64 {
        if self.fitness.formula == Formula::Wyns {
            return wyns_cost(outcome, self.fitness.collision_penalty, setup.limit);
        }
        let progress = setup.progress(outcome);
        let base = match (outcome.solved, purpose) {
            (true, _) => f64::from(outcome.moves) / f64::from(setup.limit),
            (false, Purpose::Final) => FINAL_FAILURE + 4.0 + 2.0 * (1.0 - progress),
            (false, _) => 4.0 + 2.0 * (1.0 - progress),
        };
        // Collisions count by the distance covered, so that going on never costs more than stopping.
        let rate = f64::from(outcome.collisions) / progress.max(0.03);
        base + if rate > 0.0 {
            self.fitness.collision_cost * progress * libm::log(1.0 + rate)
        } else {
            0.0
        }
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
