//! `cargo xtask reproduce-table1`

use anyhow::ensure;
use indicatif::{ParallelProgressIterator, ProgressFinish};
use rayon::prelude::*;
use thigmo_task::statistics::Sample;

use super::{
    Options, Report, agreement, claims, figures, page,
    procedure::{self, EXPERIMENTS, Evolved, FIFTEEN_DEGREES, Row},
    table::Table,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only the first table
    #[arg(long, conflicts_with_all = ["check", "bless"])]
    quick: bool,
    /// How often to repeat the whole table; the claims get three times as many seeds, and need dozens
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    #[arg(conflicts_with_all = ["check", "bless", "quick"])]
    replications: u32,
    #[command(flatten)]
    options: Options,
}

pub fn reproduce(Arguments { quick, replications, options }: Arguments) -> anyhow::Result<()> {
    let (mut report, published) =
        (Report::new(options), Table::read(&figures("published/table1.csv"))?);
    let first = procedure::replicate(0, &EXPERIMENTS)?;
    let note = "Seeds 1 to 3, on the maps in `environments/corridors`. The fitness formula is ours. \
                `/15` is the training maps\nthat the best run solves, and `15deg` is the paper's section 4.2.";
    report.show("table1", "Table 1", beside_the_paper(&first, &published)?, note)?;
    if quick || !report.faults.is_empty() {
        page::write(&report, &first, &[], &published)?;
        return report.finish("table1");
    }

    // The paper gives no fitness for its slowest experiment, so a check has no use for its spread.
    let is_needed = |&nr: &&str| !report.is_checking() || nr != FIFTEEN_DEGREES;
    let experiments = Vec::from_iter(EXPERIMENTS.into_iter().filter(is_needed));
    let sets = (1..replications + 1).into_par_iter().with_max_len(1);
    let sets = sets.progress().with_finish(ProgressFinish::AndClear);
    let rows = sets.map(|set| procedure::replicate(set.into(), &experiments));
    let rows = Vec::from_iter(rows.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
    if !report.is_checking() {
        let note = "Medians, with the 10th to the 90th percentile. Each replication has maps of its \
                    own. `Unseen` is the share of\n200 new corridors that a single run solves, on average.";
        report.show("spread", &format!("{replications} replications"), spread(&rows), note)?;
    }
    agreement::report(&mut report, &rows, &published)?;
    if !report.is_checking() {
        claims::report(&mut report, &rows, u64::from(replications) * procedure::RUNS)?;
        report.keep("runs", each_run(first.iter().chain(&rows)))?;
    }
    page::write(&report, &first, &rows, &published)?;
    report.finish("table1")
}

fn beside_the_paper(rows: &[Row], published: &Table) -> anyhow::Result<Table> {
    let mut table = Table { header: published.header.clone(), rows: Vec::new() };
    ensure!(published.rows.iter().map(|row| &row[0]).eq(EXPERIMENTS), "a published row is missing");
    for (row, paper) in rows.iter().zip(&published.rows) {
        let best = row.best();
        let results = [
            format!("{:.5}", best.fitness),
            row.mean().map(|mean| format!("{mean:.5}")).unwrap_or_default(),
            best.collisions().to_string(),
            best.moves().to_string(),
            best.solved().to_string(),
            format!("{:.5}", best.verified_fitness()),
            best.training_solved.to_string(),
        ];
        let ours = Vec::from_iter(parameters(row.nr)?.into_iter().chain(results));
        ensure!(ours.len() == paper.len(), "the published table has other columns");
        for (source, mut cells) in [("paper", paper.clone()), ("ours", ours)] {
            cells.insert(1, source.into());
            table.rows.push(cells);
        }
    }
    table.header.insert(1, "Source".into());
    Ok(table)
}

/// The table's first columns, as the preset has them.
fn parameters(nr: &str) -> anyhow::Result<[String; 6]> {
    let experiment = procedure::load(nr, 0, 1, &[])?;
    let settings = experiment.settings();
    let noise =
        match (settings.conditions.sensor_noise > 0.0, settings.conditions.motor_noise > 0.0) {
            (false, false) => "none",
            (true, false) => "sensor",
            (false, true) => "motor",
            (true, true) => "both",
        };
    let schedule = ["Standard", "Mixed", "Gradual"].into_iter().find(|name| {
        settings.training.schedule == thigmo_task::settings::named_schedule(&name.to_lowercase())
    });
    Ok([
        nr.into(),
        settings.evolution.total_generations().to_string(),
        settings.evolution.population.to_string(),
        settings.fitness.collision_penalty.to_string(),
        noise.into(),
        schedule.unwrap_or("other").into(),
    ])
}

fn spread(rows: &[Row]) -> Table {
    let line = |nr: &str| {
        let rows = || rows.iter().filter(|row| row.nr == nr);
        let range = |figure: fn(&Row) -> Option<f64>, digits: usize| {
            let sample: Sample = rows().filter_map(figure).collect();
            match [0.5, 0.1, 0.9].map(|share| sample.quantile(share)) {
                [median, ..] if median.is_nan() => String::new(),
                [median, low, high] => {
                    format!("{median:.digits$} ({low:.digits$}-{high:.digits$})")
                }
            }
        };
        let percent = |shares: Sample| format!("{:.0}%", 100.0 * shares.mean());
        [
            nr.into(),
            range(|row| Some(row.best().fitness), 3),
            range(Row::mean, 3),
            range(|row| Some(row.best().collisions().into()), 0),
            range(|row| Some(row.best().moves().into()), 0),
            range(|row| Some(row.best().verified_fitness()), 3),
            percent(rows().map(|row| f64::from(row.best().solves_all_five())).collect()),
            percent(rows().flat_map(|row| &row.runs).map(|run| run.unseen).collect()),
        ]
    };
    let header = ["Nr", "Best", "Mean", "Coll.", "Moves", "Fitness", "With 5/5", "Unseen"];
    Table::new(header, EXPERIMENTS.map(line))
}

fn each_run<'a>(rows: impl Iterator<Item = &'a Row>) -> Table {
    let line = |row: &Row, run: &Evolved| {
        [
            row.nr.into(),
            row.set.to_string(),
            run.seed.to_string(),
            format!("{:.5}", run.fitness),
            format!("{:.3}", run.entropy),
            run.collisions().to_string(),
            run.moves().to_string(),
            run.solved().to_string(),
            format!("{:.5}", run.verified_fitness()),
            run.training_solved.to_string(),
            run.unseen.to_string(),
        ]
    };
    let header = [
        "Nr", "Maps", "Seed", "Training", "Entropy", "Coll.", "Moves", "/5", "Fitness", "/15",
        "Unseen",
    ];
    Table::new(header, rows.flat_map(|row| row.runs.iter().map(move |run| line(row, run))))
}
