#![doc = include_str!("../README.md")]

mod breed;
mod build;
mod evolution;
mod grammar;
mod operators;
mod problem;
mod program;
mod race;
mod random;
mod schedule;
mod select;
mod settings;
mod sketch;
mod state;

pub use build::{Builder, Method};
pub use evolution::{Evolution, StopReason};
pub use grammar::{Constants, Grammar};
pub use operators::{Operator, Picking};
pub use problem::{Costs, Problem, Purpose, Trial};
pub use program::{Individual, Origin, Program};
pub use random::{Stream, stream};
pub use schedule::{Schedule, Stage};
pub use select::Selection;
pub use settings::{Contest, Heat, Operators, PlayOff, Settings, SettingsError, SoftLimit};
pub use sketch::Sketch;
pub use state::{Population, State, Statistics};
pub use thigmo_sexpr as sexpr;
