#![doc = include_str!("../README.md")]

mod code;
mod drive;
pub mod export;
mod language;
mod lower;
pub mod oracle;
mod reach;
mod sieve;
mod simplify;
mod walk;

pub use code::Code;
pub use drive::drive;
pub use language::{Language, Meaning};
pub use reach::{Gates, Taken};
pub use simplify::simplify;
pub use walk::{WalkLimit, Walked, walk, walk_noting};
