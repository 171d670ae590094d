//! What a run comes to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use thigmo_gp::StopReason;

use crate::verify::Assessment;

/// What a run came to: `summary.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The experiment's name.
    pub experiment: String,
    /// The seed that repeats the run.
    pub seed: u64,
    /// How many generations were scored.
    pub generations: u32,
    /// Why there were no more, unless the run is unfinished.
    pub stopped: Option<StopReason>,
    /// The episodes of training, counting those whose result was already known.
    pub episodes: u64,
    /// The winner, simplified, on one line.
    pub program: String,
    /// Its size.
    pub nodes: usize,
    /// Its fitness on the training cases that made it the winner.
    pub fitness: f64,
    /// The wall tiles that it visits, if it trained in one room where nothing varies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tiles: Option<u32>,
    /// The wall tiles of that room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wall_tiles: Option<u32>,
    /// How it did when it was verified.
    #[serde(flatten)]
    pub assessment: Assessment,
    /// The best program found at each smaller size, where it beats all that are smaller still.
    #[serde(default)]
    pub smaller: Vec<Smaller>,
    /// If the run has objectives: the programs that no other beats in all, the fittest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub front: Vec<Tradeoff>,
}

/// A program that gives up some of the winner's skill for size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Smaller {
    /// Its size.
    pub nodes: usize,
    /// Its fitness on training cases that all of them met.
    pub fitness: f64,
    /// The share that it solved of the first tenth of the winner's verification.
    pub solved: f64,
    /// How many episodes that tenth has.
    #[serde(default)]
    pub episodes: u32,
    /// The moves of one of them.
    #[serde(default)]
    pub mean_moves: f64,
    /// Its time, if the robot has a body.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_seconds: Option<f64>,
    /// Its collisions.
    #[serde(default)]
    pub mean_collisions: f64,
    /// The share of wall tiles visited in it, if that is the task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_coverage: Option<f64>,
    /// If those maps were trained on: its [score](crate::verify::Verification::score) on a tenth of
    /// the winner's unseen ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unseen: Option<f64>,
    /// The program, simplified, on one line.
    pub program: String,
}

/// A program of the Pareto front.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tradeoff {
    /// Its size.
    pub nodes: usize,
    /// Its fitness on training cases that all of them met.
    pub fitness: f64,
    /// The cost of each [`Objective`](crate::fitness::Objective) on those cases. Lower is better.
    pub objectives: BTreeMap<String, f64>,
    /// Its [score](crate::verify::Verification::score) on a tenth of the winner's unseen episodes.
    pub unseen: f64,
    /// The program, simplified, on one line.
    pub program: String,
}

/// A row of `generations.csv`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// From 0.
    pub generation: u32,
    /// The stage of the schedule, from 1.
    pub stage: usize,
    /// The programs of all its populations.
    pub programs: usize,
    /// The episodes of the run so far.
    pub episodes: u64,
    /// See [`Fitness::shown`](crate::Fitness::shown).
    pub best_fitness: f64,
    /// The middle program's.
    pub median_fitness: f64,
    /// The size of the best.
    pub best_nodes: usize,
    /// The mean size.
    pub mean_nodes: f64,
    /// The mean depth.
    pub mean_depth: f64,
    /// Shannon's entropy of the programs' fitness in bits, each distinct value being one class.
    pub entropy: f64,
}

pub(super) fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}
