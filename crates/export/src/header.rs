//! The comment that every export starts with.

use crate::{
    Export,
    description::Description,
    words::{Words, comment},
};

/// A longer program is easier to read as the code below the header.
const MOST_NODES_SHOWN: usize = 100;

/// Its lines, without comment marks.
pub(crate) fn lines(export: &Export<'_>, description: &Description, words: &Words) -> Vec<String> {
    let version = env!("CARGO_PKG_VERSION");
    // Python takes a `coding:` in the first two lines for an order, so no user's text goes there.
    let mut lines = vec![format!("A robot controller, exported by Thigmo {version}."), "".into()];
    lines.extend(export.notes.iter().map(|note| comment(note)));
    lines
        .push("These figures are from simulation. Try it first where a crash does no harm.".into());
    lines.push("".into());
    lines.extend(description.lines.iter().map(|line| comment(line)));

    let sensors = words.sensors.iter().map(|s| ("Sensor", &s.label, &s.about, s.used));
    let actions = words.actions.iter().map(|a| ("Action", &a.label, &a.about, a.used));
    let rows = sensors.chain(actions);
    let width = rows.clone().map(|row| row.1.chars().count().min(24)).max().unwrap_or(0);
    lines.extend(rows.map(|(kind, label, about, used)| {
        format!("  {kind} {label:width$}  {about}{}", if used { "" } else { " (not used)" })
    }));

    if export.tree.size() <= MOST_NODES_SHOWN {
        lines.extend(["".into(), "Program:".into()]);
        let program = export.language.set().indented(export.tree, 76);
        lines.extend(program.lines().map(|line| format!("  {}", comment(line))));
    }
    lines
}
