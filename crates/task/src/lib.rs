#![doc = include_str!("../README.md")]

mod case;
mod curriculum;
mod error;
mod failure;
pub mod fitness;
mod grammar;
mod measures;
mod obstacle;
mod recipe;
pub mod replay;
pub mod robot;
pub mod room;
mod run;
pub mod settings;
pub mod smooth;
pub mod statistics;
pub mod stepping;
mod task;
pub mod verify;
mod vocabulary;

pub use case::{Case, MapId, MapKind, Variation};
pub use curriculum::{Curriculum, FixedUse};
pub use error::Error;
pub use failure::{Cause, Diagnosis};
pub use fitness::Fitness;
pub use measures::Measures;
pub use obstacle::Obstacle;
pub use recipe::Recipe;
pub use run::{Generation, Run, Smaller, Summary, Tradeoff};
pub use task::{Evaluator, Task};
pub use thigmo_controller::{Line, Shows, Text};
pub use vocabulary::{Role, Vocabulary};
pub use {thigmo_gp as gp, thigmo_sexpr as sexpr};
