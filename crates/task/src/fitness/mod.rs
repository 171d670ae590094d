//! From an episode's measures to its costs.

mod formulas;
mod weights;

use thigmo_gp::Purpose;
use thigmo_sexpr::Tree;

pub use formulas::{Coverage, Progress, Shortfall, Time, Wyns};
pub use weights::{Weighted, Weights};

use crate::Measures;

/// What an episode costs. Lower is better, and a program's cost is the mean over its episodes.
///
/// Any `Fn(&Measures) -> f64` is one:
///
/// ```
/// use thigmo_task::{Fitness, Measures, fitness::Phase};
///
/// let few_turns = |episode: &Measures| match episode.solved {
///     true => f64::from(episode.turns) / f64::from(episode.limit),
///     false => 2.0 - episode.progress,
/// };
/// assert_eq!(few_turns.cost(&Measures::of_progress(0.25), Phase::FINAL), 1.75);
/// ```
pub trait Fitness: Send + Sync {
    /// The cost of `episode`. It may be negative, but never NaN.
    fn cost(&self, episode: &Measures, phase: Phase) -> f64;

    /// Further costs to keep apart from that one, for selection by NSGA-II.
    fn objectives(&self) -> Vec<Objective> {
        Vec::new()
    }

    /// The higher-is-better figure that is shown for `cost`: 1 at 0, and 1 / (1 + cost) above it.
    fn shown(&self, cost: f64) -> f64 {
        if cost < 0.0 { 1.0 - cost } else { 1.0 / (1.0 + cost) }
    }

    /// What [`shown`](Self::shown) means, in a sentence.
    fn describe(&self) -> &'static str {
        "Higher is better, on that generation's training cases."
    }

    /// Whether it reads [`Measures::least_clearance`], which takes time to measure.
    fn needs_clearance(&self) -> bool {
        true
    }
}

impl<F: Fn(&Measures) -> f64 + Send + Sync> Fitness for F {
    fn cost(&self, episode: &Measures, _: Phase) -> f64 {
        self(episode)
    }
}

/// When in a run an episode is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase {
    /// What it is scored for.
    pub purpose: Purpose,
    /// Whether the run is in the first half of its planned generations.
    pub is_early: bool,
}

impl Phase {
    /// The choice of the winner.
    pub const FINAL: Self = Self { purpose: Purpose::Final, is_early: false };
}

/// A cost that NSGA-II trades against the fitness. A program's is the mean over its episodes.
#[derive(Clone, Copy, Debug)]
pub struct Objective {
    /// What results call it.
    pub name: &'static str,
    /// Lower is better.
    pub cost: fn(&Tree, &Measures) -> f64,
}

impl Objective {
    /// The program's nodes.
    pub const SIZE: Self = Self { name: "size", cost: |tree, _| tree.size() as f64 };
    /// Seconds. A failure counts as all the time that was allowed, so giving up is not fast.
    pub const TIME: Self = Self { name: "time", cost: |_, episode| weights::time(episode) };
    /// Minus the least clearance in mm. A failure counts as none, so standing still is not safe.
    pub const CLEARANCE: Self =
        Self { name: "clearance", cost: |_, episode| -weights::clearance(episode) };

    pub(crate) fn mean(&self, tree: &Tree, episodes: &[Measures]) -> f64 {
        let costs = episodes.iter().map(|episode| (self.cost)(tree, episode));
        costs.sum::<f64>() / episodes.len() as f64
    }
}
