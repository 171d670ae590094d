//! Table 1 as a web page: the paper's values among ours, the verified runs at work, and the maps.

use anyhow::Context;
use thigmo_report::{Overview, Spread, Trial};
use thigmo_task::{Generation, robot::corridor_set};

use super::{
    Report,
    columns::{COLUMNS, Column},
    procedure::{self, EXPERIMENTS},
    save,
    table::Table,
    table1::Outcome,
};

use crate::stepping;

/// Writes `table1.html`, with every table that was shown, and the charts and replays of `outcome`.
pub fn write(report: &Report, outcome: &Outcome, published: &Table) -> anyhow::Result<()> {
    let Outcome { reading, first, replicated } = outcome;
    let rows = if replicated.is_empty() { first } else { replicated };
    let of = |nr: &'static str| rows.iter().filter(move |row| row.nr == nr);
    let mut page =
        Overview::new("Wyns, Bonte and Boullart (2010), reproduced", "Corridor following");
    let runs: usize = outcome.rows().map(|row| row.runs.len()).sum();
    page.fact(runs, "runs", &format!("in the charts: {}", reading.title().to_lowercase()));
    for (title, table, note) in &report.shown {
        page.table(title, &note.replace('`', ""), table.header.clone(), table.rows.clone());
    }

    let curves = |curve: fn(&Generation) -> f32| {
        let runs = |nr| of(nr).flat_map(|row| &row.runs);
        let curves = |nr| runs(nr).map(|run| run.generations.iter().map(curve).collect()).collect();
        EXPERIMENTS.map(|nr| (format!("wyns-{nr}"), curves(nr))).into()
    };
    page.curves("Best fitness", curves(|row| row.best_fitness as f32));
    page.curves("Nodes of the best", curves(|row| row.best_nodes as f32));
    for Column { key, title, figure, .. } in COLUMNS {
        let spread = |nr| {
            let (name, values) = (format!("wyns-{nr}"), of(nr).filter_map(figure).collect());
            anyhow::Ok(Spread { name, values, published: published.cell(nr, key)?.parse().ok() })
        };
        let note = "A dot for each replication, and a diamond at the paper's value.";
        page.spreads(title, note, EXPERIMENTS.into_iter().map(spread).collect::<Result<_, _>>()?);
    }

    for row in first {
        let best = row.best();
        let experiment = procedure::load(*reading, row.nr, row.set, best.seed, &[])?;
        let episodes = procedure::verification_maps().zip(experiment.suite().first_seed..);
        let trial = |(map, seed): (String, u64)| {
            let case = stepping::case(&experiment, &map, seed)?;
            Trial::of(&experiment, case, experiment.verification.variation).context("no replay")
        };
        let trials: Vec<_> = episodes.map(trial).collect::<Result<_, _>>()?;
        let label = format!("wyns-{} · the verified run, seed {}", row.nr, best.seed);
        page.replay(label, &trials, &best.tree);
    }

    let experiment = procedure::load(*reading, EXPERIMENTS[0], 0, 1, &[])?;
    let note = "Three of each category to train on, and five to verify. They are our own, drawn to \
                the paper's description. The arrow is the start, and the green cell the goal.";
    let maps = corridor_set(&experiment.settings().training, stepping::task(&experiment)?.robot());
    page.gallery("The 20 corridors", note, &maps);
    save(&report.folder().join("table1.html"), &page.page())
}
