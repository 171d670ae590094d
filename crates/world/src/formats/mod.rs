//! Map files. A reader gives a [`Drawing`], which [`Drawing::place`] completes into a map.

mod drawing;
mod maz;

pub use drawing::{Drawing, Placed};
pub use maz::{read_maz, write_maz};

/// Why a file is no usable map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct MapError {
    /// The line at fault, from 1, if it is one line.
    pub line: Option<usize>,
    /// The cause, with a remedy where one is known.
    pub cause: String,
}

impl MapError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }
}
