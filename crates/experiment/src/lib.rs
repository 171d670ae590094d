#![doc = include_str!("../README.md")]

pub mod builtin;
mod checkpoint;
mod difference;
mod effects;
mod error;
mod experiment;
mod export;
mod extensions;
mod files;
mod folder;
mod layers;
mod layout;
mod ledger;
mod maps;
mod merge;
mod request;
mod resolve;
mod seen;
pub mod settings;
pub mod study;
mod warning;

pub use error::{
    Error, Excerpt, FolderFault, NotFound, Origin, RequestFault, Result, SettingFault,
    StudyConflict,
};
pub use experiment::Experiment;
pub use export::{ExportFault, Exported};
pub use extensions::Extensions;
pub use folder::{Choice, Contestant, Rematch, RunFolder};
pub use ledger::{Ledger, Spared};
pub use maps::{MapFault, read_drawing};
pub use request::Request;
pub use thigmo_export::targets;
pub use thigmo_task::{self as task, Run, Summary};
pub use warning::{RobotChange, Warning};
