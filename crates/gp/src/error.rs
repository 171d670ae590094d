//! Why a run can't start, or can't go on.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use thigmo_sexpr::Type;

/// A setting that makes a run impossible.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{key}: {fault}")]
pub struct SettingsError {
    /// The setting at fault, such as `racing.share`. A grammar's is `primitives` or `constants`.
    pub key: String,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What is wrong with a setting.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A number is too small or too large. The numbers are text, since they may be of any type.
    #[error("{value} is not from {least} to {most}")]
    OutOfRange {
        /// What it was given.
        value: String,
        /// The least that it may be.
        least: String,
        /// The most that it may be.
        most: String,
    },
    /// The run was given no grammar.
    #[error("there is no grammar")]
    NoGrammar,
    /// A grammar needs this type, and offers no terminal of it.
    #[error("no terminal is a {}, so no tree could end", .0.0)]
    NoTerminal(Type),
    /// The least and the greatest constant, which make no range.
    #[error("{0} to {1} must be a finite range, above 0 if logarithmic")]
    NoRange(f32, f32),
    /// No operator has a weight above 0.
    #[error("every weight is 0, so nothing could breed")]
    NoOperator,
    /// Two operators have this name.
    #[error("two are called `{0}`")]
    DuplicateOperator(&'static str),
    /// There are no racing rounds or too many, or not everyone runs the first.
    #[error("there must be 1 to 16 rounds, and the first must have a share of 1")]
    Racing,
    /// Migration is on, but no two populations share a grammar.
    #[error("it needs two populations that breed from the same primitives; raise `populations`")]
    NoNeighbour,
    /// A refinement neither prunes nor tunes.
    #[error("it needs `pruning` or `tuning`")]
    NoRefinement,
    /// There is a refinement, but no play-off to do it at.
    #[error("it is done at play-offs, and `play_offs` has none")]
    NoPlayOff,
    /// The tree that is named has this many nodes, which is more than `max_nodes`.
    #[error("{0} has {1} nodes")]
    TooLarge(&'static str, usize),
    /// The tree that is named has this many levels, which is more than `max_depth`.
    #[error("{0} is {1} deep")]
    TooDeep(&'static str, usize),
    /// A given program differs from the sketch outside its holes.
    #[error("the given program breaks the sketch")]
    BreaksSketch,
    /// A given program is not well typed.
    #[error("the given program breaks the types")]
    BreaksTypes,
    /// What a play-off changes is at fault.
    #[error("{0}")]
    PlayOff(Box<SettingsError>),
}

impl Fault {
    /// This fault in the setting `key`.
    pub(crate) fn of(self, key: &str) -> SettingsError {
        SettingsError { key: key.into(), fault: self }
    }
}

/// Refuses a `value` of the setting `key` that is NaN, below `least` or above `most`.
///
/// ```
/// let error = thigmo_gp::within("noise", 1.5, 0.0, 1.0).unwrap_err();
/// assert_eq!(error.to_string(), "noise: 1.5 is not from 0 to 1");
/// ```
pub fn within<T: PartialOrd + Display>(
    key: &str,
    value: T,
    least: T,
    most: T,
) -> Result<(), SettingsError> {
    if least <= value && value <= most {
        return Ok(());
    }
    let [value, least, most] = [value, least, most].map(|number| number.to_string());
    Err(Fault::OutOfRange { value, least, most }.of(key))
}

/// Why a run can't go on, or has no result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RunError {
    /// A cost or an objective is NaN, or is the mean of both infinities.
    #[error(
        "a cost or an objective of `{program}` is NaN in generation {generation}; \
         give a program that can't be scored an infinite cost"
    )]
    NotANumber {
        /// The generation, from 0.
        generation: u32,
        /// The program, as text.
        program: String,
    },
    /// The problem's tables don't have a row for each program, or its objectives change in number.
    #[error(
        "the problem gave {costs} costs on {cases} cases and {objectives} objective values for \
         {programs} programs; each needs a cost for each case, and always as many objectives"
    )]
    WrongShape {
        /// How many programs were to be scored.
        programs: usize,
        /// How many cases the problem named.
        cases: usize,
        /// How many costs it gave.
        costs: usize,
        /// How many objective values it gave.
        objectives: usize,
    },
    /// A restored run would go on with other policies than it began with.
    #[error(
        "the run began with the custom policies [{}], and can't go on with [{}]",
        before.join(", "),
        now.join(", ")
    )]
    OtherPolicies {
        /// Those that bred it.
        before: Vec<String>,
        /// Those that it has now.
        now: Vec<String>,
    },
    /// A result was asked for before the first step.
    #[error("no generation has been scored")]
    NotStarted,
}
