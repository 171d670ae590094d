//! A fitness with an episode's measures added to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Fitness, Objective, Phase};
use crate::{Error, Measures, error::within};

/// What each unit of a measure adds to an episode's cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    /// For each second.
    pub time: f64,
    /// For each turn.
    pub turns: f64,
    /// For each contact with a wall.
    pub contacts: f64,
    /// Taken off for each mm of the least clearance.
    pub clearance: f64,
}

/// A fitness with [`Weights`] added. A failed episode is charged the worst that each measure could
/// be, so that giving up never pays.
pub struct Weighted {
    base: Arc<dyn Fitness>,
    weights: Weights,
}

impl Weighted {
    /// `base` with `weights` added, each of which must be from 0 to 1,000.
    pub fn new(base: Arc<dyn Fitness>, weights: Weights) -> Result<Self, Error> {
        let Weights { time, turns, contacts, clearance } = weights;
        for (key, weight) in
            [("time", time), ("turns", turns), ("contacts", contacts), ("clearance", clearance)]
        {
            within(&format!("fitness.weights.{key}"), weight, 0.0, 1000.0)?;
        }
        Ok(Self { base, weights })
    }
}

impl Fitness for Weighted {
    fn cost(&self, episode: &Measures, phase: Phase) -> f64 {
        let count = |count: u32| f64::from(if episode.solved { count } else { episode.limit });
        self.base.cost(episode, phase)
            + self.weights.time * time(episode)
            + self.weights.turns * count(episode.turns)
            + self.weights.contacts * count(episode.bumps)
            - self.weights.clearance * clearance(episode)
    }

    fn objectives(&self) -> Vec<Objective> {
        self.base.objectives()
    }

    fn needs_clearance(&self) -> bool {
        self.weights.clearance > 0.0 || self.base.needs_clearance()
    }
}

pub(super) fn time(episode: &Measures) -> f64 {
    if episode.solved { episode.seconds } else { episode.time_limit }.into()
}

pub(super) fn clearance(episode: &Measures) -> f64 {
    if episode.solved { episode.least_clearance.into() } else { 0.0 }
}
