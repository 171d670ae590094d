//! When a run is over, and why.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    error::RunError,
    settings::{Settings, Stall},
    state::{State, Statistics},
};

/// A reason to end a run. [`Policies::stop_rule`](crate::Policies::stop_rule) plugs one in.
///
/// ```
/// use thigmo_gp::{Settings, State, StopReason, StopRule};
///
/// /// Stops once this many cases have been scored.
/// struct Budget(u64);
///
/// impl StopRule for Budget {
///     fn check(&self, state: &State, _: &Settings) -> Option<StopReason> {
///         (state.cases_scored >= self.0).then(|| StopReason::Custom("the budget is spent".into()))
///     }
/// }
/// ```
pub trait StopRule: Send + Sync {
    /// Why a run that has reached `state` is over, if it is. At least one generation has been scored.
    /// It may be asked many times, and a resumed run stops alike only if the state alone decides.
    fn check(&self, state: &State, settings: &Settings) -> Option<StopReason>;
}

/// Why a run is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StopReason {
    /// It has had all its generations.
    Generations,
    /// A program reached the target cost.
    Target,
    /// The best cost has stopped falling.
    Stalled,
    /// A user's [`StopRule`] ended it, for this reason.
    Custom(String),
    /// A step failed.
    Failed(RunError),
}

impl fmt::Display for StopReason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Generations => out.write_str("it has had all its generations"),
            Self::Target => out.write_str("a program reached the target cost"),
            Self::Stalled => out.write_str("progress has stalled"),
            Self::Custom(reason) => out.write_str(reason),
            Self::Failed(error) => error.fmt(out),
        }
    }
}

/// Stops after this many generations.
#[derive(Clone, Copy, Debug)]
pub struct GenerationLimit(pub u32);

impl StopRule for GenerationLimit {
    fn check(&self, state: &State, _: &Settings) -> Option<StopReason> {
        (state.history.len() >= self.0 as usize).then_some(StopReason::Generations)
    }
}

/// Stops once the champion costs no more than this, before the cost of its size.
#[derive(Clone, Copy, Debug)]
pub struct TargetCost(pub f64);

impl StopRule for TargetCost {
    fn check(&self, state: &State, _: &Settings) -> Option<StopReason> {
        (state.champion.as_ref()?.raw_cost <= self.0).then_some(StopReason::Target)
    }
}

impl StopRule for Stall {
    fn check(&self, state: &State, settings: &Settings) -> Option<StopReason> {
        let last = state.history.last().filter(|_| state.is_last_stage)?;
        // A new stage or a play-off can change what a cost means.
        let held = settings.play_offs.iter().map(|play_off| settings.due(play_off) as usize);
        let since = held.filter(|&due| due < state.history.len()).max().unwrap_or(0);
        let rows = state.history[since..].rsplit(|row| row.stage != last.stage).next()?;
        let (earlier, latest) = rows.split_at(rows.len().checked_sub(self.generations as usize)?);
        let least = |rows: &[Statistics]| rows.iter().map(|row| row.best_cost).reduce(f64::min);
        (least(latest)? >= least(earlier)? - self.tolerance).then_some(StopReason::Stalled)
    }
}
