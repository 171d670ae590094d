#![doc = include_str!("../README.md")]

// A program becomes `statements`, which `print` writes in a target's syntax with the names from
// `words`. The target's template puts around them what reads the sensors, acts and stops.
// A smooth program has no statements, and `smooth` writes it as one expression.

mod checksum;
mod description;
mod error;
mod export;
mod hardware;
mod header;
mod print;
mod smooth;
mod statements;
pub mod targets;
mod template;
mod words;

pub use checksum::is_unedited;
pub use error::ExportError;
pub use export::{Export, SmoothExport, Target};
pub use targets::TARGETS;
