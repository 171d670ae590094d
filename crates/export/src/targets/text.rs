//! The program as plain text.

use crate::{Export, ExportError, Target, description::Description, words::comment};

/// Plain, indented text, for people to read.
#[derive(Clone, Copy, Debug)]
pub struct Text;

impl Target for Text {
    fn name(&self) -> &'static str {
        "text"
    }

    fn about(&self) -> &'static str {
        "plain text, for people"
    }

    fn comment_mark(&self) -> &'static str {
        "#"
    }

    fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
        let version = env!("CARGO_PKG_VERSION");
        let mut lines = vec![format!("# A robot controller, exported by Thigmo {version}.")];
        let robot = Description::of(export.language, export.robot).lines;
        lines.extend(export.notes.iter().chain(&robot).map(|note| format!("# {}", comment(note))));
        lines.push("# The robot runs it from the top, again and again.\n".into());
        lines.extend(export.language.text(export.tree).to_string().lines().map(comment));
        Ok(lines.join("\n"))
    }
}
