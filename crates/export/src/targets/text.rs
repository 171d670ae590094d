//! The program as plain text.

use crate::{Export, ExportError, SmoothExport, Target, description::Description, words::comment};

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
        let robot = Description::of(export.language, export.robot);
        Ok(file(export.notes, &robot, "again and again", &export.language.text(export.tree)))
    }

    fn smooth_source(&self, export: &SmoothExport<'_>) -> Result<String, ExportError> {
        let robot = Description::real(export.robot);
        Ok(file(export.notes, &robot, "at every tick", &export.language.text(export.tree)))
    }
}

fn file(notes: &[String], robot: &Description, when: &str, program: &impl ToString) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut lines = vec![format!("# A robot controller, exported by Thigmo {version}.")];
    lines.extend(notes.iter().chain(&robot.lines).map(|note| format!("# {}", comment(note))));
    lines.push(format!("# The robot runs it from the top, {when}.\n"));
    lines.extend(program.to_string().lines().map(comment));
    lines.join("\n")
}
