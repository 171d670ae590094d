#![doc = include_str!("../README.md")]

mod breed;
mod build;
mod cma;
mod error;
mod evolution;
mod grammar;
mod migrate;
mod operators;
mod pareto;
mod policies;
mod population;
mod problem;
mod program;
mod race;
mod random;
mod refine;
mod schedule;
mod select;
mod settings;
mod sketch;
mod state;
mod stop;

pub use build::{Builder, Method};
pub use cma::Cma;
pub use error::{Fault, RunError, SettingsError, within};
pub use evolution::Evolution;
pub use grammar::{Constants, Grammar};
pub use operators::{
    BlendCrossover, ConstantMutation, Crossover, Edit, HoistMutation, JitterMutation, Mating,
    Operator, PointMutation, Reproduction, ShiftMutation, SubtreeMutation, WrapMutation,
};
pub use pareto::{crowding_distances, non_dominated_sort, pareto_front};
pub use policies::Policies;
pub use population::Population;
pub use problem::{Costs, Problem, Purpose, Trial};
pub use program::{Individual, Origin, Program, ProgramId};
pub use rand;
pub use random::{Stream, stream};
pub use schedule::{Schedule, Stage};
pub use select::{Chooser, EpsilonLexicase, Lexicase, Nsga2, Selector, Tournament};
pub use settings::{
    Contest, Migration, Operators, Picking, PlayOff, Pruning, RacingRound, Refinement, Selection,
    Settings, SoftLimit, Stall, Tuning,
};
pub use sketch::Sketch;
pub use state::{State, Statistics};
pub use stop::{GenerationLimit, StopReason, StopRule, TargetCost};
pub use thigmo_sexpr as sexpr;
