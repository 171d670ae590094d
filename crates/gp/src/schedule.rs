//! Layered learning: which cases are trained on, and when.

use serde::{Deserialize, Serialize};

/// Stages that share out the generations of a run. The last has no end.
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
    /// Its cases by name. In the built-in schedules `3c` is the third case of difficulty 3.
    pub cases: Vec<String>,
}

const LEVEL: [&str; 5] = ["1a 1b 1c", "2a 2b 2c", "3a 3b 3c", "4a 4b 4c", "5a 5b 5c"];
const MIXED: [&str; 5] = ["1a 1b 3c", "2a 2b 4c", "3a 3b 5c", "4a 4b 2c", "5a 5b 3c"];

impl Schedule {
    /// Five equal stages of rising difficulty.
    pub fn standard() -> Self {
        Self::from_table(LEVEL, [20; 5])
    }

    /// As [`Self::standard`], but one case of each stage is clearly harder or easier.
    pub fn mixed() -> Self {
        Self::from_table(MIXED, [20; 5])
    }

    /// As [`Self::mixed`], with more generations for the later stages.
    pub fn gradual() -> Self {
        Self::from_table(MIXED, [8, 14, 20, 26, 32])
    }

    fn from_table(cases: [&str; 5], shares: [u32; 5]) -> Self {
        let stage = |(cases, share): (&str, u32)| Stage {
            share,
            cases: cases.split(' ').map(String::from).collect(),
        };
        Self { stages: cases.into_iter().zip(shares).map(stage).collect() }
    }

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
