#![doc = include_str!("../README.md")]

mod checkpoint;
mod difference;
mod disc;
mod error;
mod experiment;
mod files;
mod folder;
mod grammar;
mod layers;
mod maps;
mod opening;
mod request;
mod room;
mod run;
pub mod settings;
pub mod shipped;
pub mod statistics;
mod stress;
pub mod study;
mod training;
mod verify;

pub use disc::{DiscWorld, Setup, corridor_set, wyns_fitness};
pub use error::{Error, Result};
pub use experiment::{Experiment, World};
pub use folder::RunFolder;
pub use maps::read_drawing;
pub use request::Request;
pub use room::RoomWorld;
pub use run::{Generation, Run, Smaller, Summary};
pub use stress::Stress;
pub use verify::{Failure, Suite, Verification};
