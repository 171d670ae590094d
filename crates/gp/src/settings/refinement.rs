//! The settings of local search.

use serde::{Deserialize, Serialize};

/// Local search before each play-off. Each population's leader is pruned and its numbers are tuned,
/// on cases of their own. If the result beats the leader on the play-off's number of new batches,
/// copies of it replace the population's worst, and all populations are scored anew.
///
/// A play-off that keeps every population only refines, and one `at` 1 refines the last generation.
///
/// ```
/// use thigmo_gp::{PlayOff, Refinement, Settings, Tuning};
///
/// let play_off = |at| PlayOff { at, keep: 1, batches: 8, ..PlayOff::default() };
/// let settings = Settings {
///     play_offs: vec![play_off(0.5), play_off(1.0)],
///     refinement: Some(Refinement { tuning: Some(Tuning::default()), ..Refinement::default() }),
///     ..Settings::default()
/// };
/// assert!(settings.check().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Refinement {
    /// How a leader is made smaller, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pruning: Option<Pruning>,
    /// How its numbers are then tuned, if they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tuning: Option<Tuning>,
    /// The share of the population that the copies replace. There is at least one.
    pub share: f64,
}

impl Default for Refinement {
    fn default() -> Self {
        Self { pruning: None, tuning: None, share: 0.25 }
    }
}

/// Greedy pruning: a function gives way to one of its arguments, the change that costs least first,
/// for as long as the cost doesn't rise. `size_cost` counts, so it sets what a node must be worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pruning {
    /// How many new batches of cases each step is decided on.
    pub batches: u32,
}

impl Pruning {
    /// How many cuts of one program are scored at once, which bounds the memory for a large one's.
    pub const CUTS_AT_ONCE: usize = 64;
}

impl Default for Pruning {
    fn default() -> Self {
        Self { batches: 1 }
    }
}

/// Tuning of a program's numbers by [`Cma`](crate::Cma), up to as many as that takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// The programs of each of its generations.
    pub samples: usize,
    /// How many generations it has.
    pub generations: u32,
    /// How many new batches of cases each of them has.
    pub batches: u32,
    /// The first standard deviation, as a share of half the range of a number's
    /// [`Constants`](crate::Constants). If they are logarithmic, it is that of the number's logarithm.
    pub step: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { samples: 16, generations: 40, batches: 1, step: 0.15 }
    }
}
