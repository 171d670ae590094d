//! The comment that every export starts with.

use thigmo_sexpr::{PrimitiveSet, Tree};

use crate::{
    description::Description,
    words::{Action, Sensor, comment},
};

/// A longer program is easier to read as the code below the header.
const MOST_NODES_SHOWN: usize = 100;

pub(crate) struct Header<'a> {
    pub notes: &'a [String],
    pub description: &'a Description,
    pub set: &'a PrimitiveSet,
    pub tree: &'a Tree,
}

impl Header<'_> {
    /// Its lines, without comment marks.
    pub fn lines(&self, sensors: &[Sensor], actions: &[Action]) -> Vec<String> {
        let Self { notes, description, set, tree } = *self;
        let version = env!("CARGO_PKG_VERSION");
        // Python takes a `coding:` in the first two lines for an order, so no user's text goes there.
        let mut lines =
            vec![format!("A robot controller, exported by Thigmo {version}."), "".into()];
        lines.extend(notes.iter().map(|note| comment(note)));
        lines.push(
            "These figures are from simulation. Try it first where a crash does no harm.".into(),
        );
        lines.push("".into());
        lines.extend(description.lines.iter().map(|line| comment(line)));

        let sensors = sensors.iter().map(|s| ("Sensor", &s.label, &s.about, s.used));
        let actions = actions.iter().map(|a| ("Action", &a.label, &a.about, a.used));
        let rows = sensors.chain(actions);
        let width = rows.clone().map(|row| row.1.chars().count().min(24)).max().unwrap_or(0);
        lines.extend(rows.map(|(kind, label, about, used)| {
            format!("  {kind} {label:width$}  {about}{}", if used { "" } else { " (not used)" })
        }));

        if tree.size() <= MOST_NODES_SHOWN {
            lines.extend(["".into(), "Program:".into()]);
            let program = set.indented(tree, 76);
            lines.extend(program.lines().map(|line| format!("  {}", comment(line))));
        }
        lines
    }
}
