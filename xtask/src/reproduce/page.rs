//! Table 1 as a web page: the paper's values among ours, the verified runs at work, and the maps.

use anyhow::Context;
use thigmo_report::{Overview, Spread, Trial};
use thigmo_task::{Generation, stepping::corridor_set};

use super::{
    Report,
    procedure::{self, EXPERIMENTS, Row},
    save,
    table::Table,
};

use crate::stepping;

/// A column of the paper's table, a chart's title, and our figure for it.
type Column = (&'static str, &'static str, fn(&Row) -> Option<f64>);

const COLUMNS: [Column; 6] = [
    ("Best", "Best training fitness", |row| Some(row.best().fitness)),
    ("Mean", "Mean training fitness", Row::mean),
    ("Fitness", "Verification fitness", |row| Some(row.best().verified_fitness())),
    ("/5", "Verification maps solved", |row| Some(row.best().solved() as f64)),
    ("Coll.", "Collisions on those five", |row| Some(row.best().collisions().into())),
    ("Moves", "Moves on those five", |row| Some(row.best().moves().into())),
];

/// Writes `table1.html`, unless this is a check. `first` is on the maps in `environments/corridors`.
pub fn write(
    report: &Report,
    first: &[Row],
    replicated: &[Row],
    published: &Table,
) -> anyhow::Result<()> {
    if report.is_checking() {
        return Ok(());
    }
    let rows = if replicated.is_empty() { first } else { replicated };
    let of = |nr: &'static str| rows.iter().filter(move |row| row.nr == nr);
    let mut page =
        Overview::new("Wyns, Bonte and Boullart (2010), reproduced", "Corridor following");
    let runs: usize = first.iter().chain(replicated).map(|row| row.runs.len()).sum();
    page.fact(runs, "runs", &format!("of {} experiments", EXPERIMENTS.len()));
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
    for (column, title, figure) in COLUMNS {
        let spread = |nr| {
            let (name, values) = (format!("wyns-{nr}"), of(nr).filter_map(figure).collect());
            anyhow::Ok(Spread { name, values, published: published.cell(nr, column)?.parse().ok() })
        };
        let note = "A dot for each replication, and a diamond at the paper's value.";
        page.spreads(title, note, EXPERIMENTS.into_iter().map(spread).collect::<Result<_, _>>()?);
    }

    for row in first {
        let best = row.best();
        let experiment = procedure::load(row.nr, row.set, best.seed, &[])?;
        let episodes = procedure::verification_maps().zip(experiment.suite().first_seed..);
        let trial = |(map, seed): (String, u64)| {
            let case = stepping::case(&experiment, &map, seed)?;
            Trial::of(&experiment, case, experiment.verification.variation).context("no replay")
        };
        let trials: Vec<_> = episodes.map(trial).collect::<Result<_, _>>()?;
        let label = format!("wyns-{} · the verified run, seed {}", row.nr, best.seed);
        page.replay(label, &trials, &best.tree);
    }

    let experiment = procedure::load(EXPERIMENTS[0], 0, 1, &[])?;
    let note = "Three of each category to train on, and five to verify. They are our own, drawn to \
                the paper's description. The arrow is the start, and the green cell the goal.";
    page.gallery("The 20 corridors", note, &corridor_set(0, stepping::task(&experiment)?.robot()));
    save(&report.folder().join("table1.html"), &page.page())
}
