//! Errors that name the file, the place and the cause.

use std::{ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Why something could not be done. The text is ready for a person to read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request itself is wrong, whatever the files hold.
    #[error("{0}")]
    Call(String),
    /// A file is wrong, or could not be read or written.
    #[error("{0}")]
    Failure(String),
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// A fault of a whole file.
    pub fn in_file(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Failure(format!("{}: {cause}", path.display()))
    }

    /// A fault at `span` of a file's `text`, shown with its line.
    pub(crate) fn at(file: &str, text: &str, span: Range<usize>, cause: &str) -> Self {
        let span = span.start.min(text.len())..span.end.min(text.len());
        let snippet =
            Snippet::source(text).path(file).annotation(AnnotationKind::Primary.span(span));
        let shown = Renderer::plain()
            .render(&[Level::ERROR.no_name().primary_title(cause).element(snippet)]);
        Self::Failure(shown)
    }
}

/// A setting that can't be followed, before it is traced to its file.
#[derive(Debug)]
pub(crate) struct BadSetting {
    pub key: String,
    pub cause: String,
}

impl BadSetting {
    pub fn new(key: impl Into<String>, cause: impl ToString) -> Self {
        Self { key: key.into(), cause: cause.to_string() }
    }
}

impl From<thigmo_gp::SettingsError> for BadSetting {
    fn from(error: thigmo_gp::SettingsError) -> Self {
        match error.key.as_str() {
            "primitives" | "constants" => Self::new("language", error.cause),
            key => Self::new(format!("evolution.{key}"), error.cause),
        }
    }
}
