#![doc = include_str!("../README.md")]

mod code;
mod decision_table;
mod drive;
mod effects;
mod instruction;
mod key;
mod language;
mod listing;
mod lower;
pub mod oracle;
mod reach;
mod simplify;
pub mod smooth;
mod term;
mod text;
mod walk;
mod walk_cache;

pub use code::Code;
pub use drive::drive;
pub use effects::Block;
pub use language::{Language, Meaning, Operand};
pub use simplify::simplify;
pub use term::Term;
pub use text::{Line, Shows, Text};
pub use walk::{WalkLimit, Walked, walk};
pub use walk_cache::WalkCache;
