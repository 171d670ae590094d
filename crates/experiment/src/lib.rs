#![doc = include_str!("../README.md")]

pub mod builtin;
mod checkpoint;
mod difference;
mod disc;
mod effects;
mod error;
mod experiment;
mod files;
mod folder;
mod grammar;
mod layers;
mod layout;
mod ledger;
mod maps;
mod merge;
mod opening;
mod request;
mod room;
mod run;
pub mod settings;
pub mod statistics;
mod stress;
pub mod study;
mod training;
mod verify;
mod warning;

pub use disc::{DiscWorld, Setup, corridor_set, wyns_fitness};
pub use error::{
    Error, Excerpt, FolderFault, NotFound, Origin, RequestFault, Result, SettingFault,
    StudyConflict,
};
pub use experiment::{Experiment, World};
pub use folder::{Choice, Contestant, Rematch, RunFolder};
pub use ledger::{Ledger, Spared};
pub use maps::{MapFault, read_drawing};
pub use request::Request;
pub use room::RoomWorld;
pub use run::{Generation, Run, Smaller, Summary};
pub use stress::Stress;
pub use verify::{Failure, Suite, Verification};
pub use warning::{RobotChange, Warning};
