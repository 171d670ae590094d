#![doc = include_str!("../README.md")]

mod animation;
mod echoes;
mod figure;
mod ground;
mod layer;
mod outline;
mod page;
mod table;
mod terminal;
mod trace;
mod trial;
mod words;

pub use figure::map_svg;
pub use page::{Commands, Overview, RunNotes, Spread, run_page};
pub use trial::Trial;

/// The name of the page in the folder of a run or a study.
pub const PAGE: &str = "report.html";
