//! The episodes that a run's winner failed.

use std::collections::BTreeMap;

use thigmo_task::Recipe;
use thigmo_task::verify::{Failure, Verification};

use super::Commands;
use crate::{
    trial::Trial,
    words::{grouped, listed, printable},
};

/// Those of one verification.
pub(super) struct Failures {
    /// How many there are, and their causes.
    pub summary: String,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub episode: String,
    pub cause: String,
    pub command: String,
    /// Its place among the page's maps, if the page can replay it.
    pub map: Option<usize>,
}

impl Failures {
    pub fn of(
        recipe: &Recipe,
        verified: &Verification,
        trials: &[Trial<'_>],
        commands: &Commands,
    ) -> Option<Self> {
        let stored = commands.stored.as_ref().filter(|_| !verified.failures.is_empty())?;
        let row = |failure: &Failure| {
            let case = verified.suite().case(recipe.task.curriculum(), failure.seed);
            let map = failure.map.as_deref().map(|name| printable(name) + ", ").unwrap_or_default();
            Row {
                episode: format!("{map}seed {}", failure.seed),
                cause: failure.diagnosis.map_or("Not solved".into(), |it| it.to_string()),
                command: format!("{stored} {}", (commands.episode)(recipe, case)),
                map: trials.iter().position(|trial| trial.case == case),
            }
        };
        let mut counts = BTreeMap::<_, usize>::new();
        for diagnosis in verified.failures.iter().filter_map(|failure| failure.diagnosis) {
            *counts.entry(diagnosis.cause).or_default() += 1;
        }
        let causes = Vec::from_iter(counts.iter().map(|(cause, count)| format!("{count} {cause}")));
        let (failed, named) = (verified.episodes - verified.solved, verified.failures.len());
        let among =
            if named < failed as usize { format!(". Of the first {named}") } else { String::new() };
        let [failed, all] = [failed, verified.episodes].map(|count| grouped(count.into()));
        let summary =
            format!("{failed} of {all} {}{among}: {}.", verified.label(), listed(&causes));
        Some(Self { summary, rows: verified.failures.iter().map(row).collect() })
    }
}
