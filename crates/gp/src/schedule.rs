//! Layered learning: which cases are trained on, and when.

use serde::{Deserialize, Serialize};

/// Stages that share out the generations of a run. The last has no end.
///
/// ```
/// use thigmo_gp::{Schedule, Stage};
///
/// let stage = |share, case: &str| Stage { share, cases: vec![case.into()] };
/// let schedule = Schedule { stages: vec![stage(1, "easy"), stage(3, "hard")] };
/// assert_eq!([9, 10, 99].map(|generation| schedule.stage_at(generation, 40)), [0, 1, 1]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Schedule {
    /// The stages, in order.
    pub stages: Vec<Stage>,
}

/// A run of generations on the same cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// Its share of the generations, against the other stages' shares.
    pub share: u32,
    /// Its cases by name. The problem knows what the names stand for.
    pub cases: Vec<String>,
}

impl Schedule {
    /// The stage of `generation` in a run that was planned for `generations`.
    pub fn stage_at(&self, generation: u32, generations: u32) -> usize {
        let shares = || self.stages.iter().map(|stage| u128::from(stage.share));
        let (total, mut so_far) = (shares().sum::<u128>().max(1), 0);
        let ended = shares().take_while(|share| {
            so_far += share;
            (so_far * u128::from(generations) + total / 2) / total <= u128::from(generation)
        });
        ended.count().min(self.stages.len().saturating_sub(1))
    }
}
