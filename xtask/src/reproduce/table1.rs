//! `cargo xtask reproduce-table1`

use anyhow::Result;
use thigmo_task::{settings::named_schedule, statistics::Sample};

use super::{
    Options, Report,
    agreement::{Comparison, KNOWN},
    claims, columns, figures, page,
    procedure::{self, EXPERIMENTS, Evolved, Row, TABLE_1},
    reading::Reading,
    table::Table,
};

/// How many of each reading's committed replications a check makes again.
const REPEATED: u32 = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only one draw of the table, which is mostly luck
    #[arg(long, conflicts_with_all = ["check", "bless"])]
    quick: bool,
    /// How to read the paper's open rules [default: presets,stalling; with --quick, presets]
    #[arg(long, value_delimiter = ',')]
    reading: Vec<Reading>,
    /// How often to repeat the whole table; the claims get three times as many seeds, and need dozens
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    #[arg(conflicts_with_all = ["check", "bless", "quick"])]
    replications: u32,
    /// Make only this part
    #[arg(long, conflicts_with_all = ["check", "bless", "quick"])]
    only: Option<Part>,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Table,
    Claims,
}

/// The table's runs under one reading.
pub struct Outcome {
    pub reading: Reading,
    /// On corridor set 0.
    pub first: Vec<Row>,
    pub replicated: Vec<Row>,
}

pub fn reproduce(arguments: Arguments) -> Result<()> {
    let Arguments { quick, reading, replications, only, options } = arguments;
    let (mut report, published) =
        (Report::new(options), Table::read(&figures("published/table1.csv"))?);
    let readings = match (&reading[..], quick) {
        ([], true) => &[Reading::Presets],
        ([], false) => &Reading::CHECKED[..],
        (chosen, _) => chosen,
    };
    if report.options.check {
        readings.iter().try_for_each(|&reading| check(&mut report, reading, &published))?;
        return report.finish("table1");
    }

    let mut outcomes = Vec::new();
    for &reading in readings.iter().filter(|_| only != Some(Part::Claims)) {
        let outcome = Outcome::of(reading, if quick { 0 } else { replications })?;
        match quick {
            true => show_one_draw(&mut report, &outcome, &published)?,
            false => show_spread(&mut report, &outcome, &published)?,
        }
        outcomes.push(outcome);
    }
    if !quick && !report.options.bless && only != Some(Part::Table) {
        claims::report(&mut report, readings, replications)?;
    }
    if let Some(first) = outcomes.first() {
        show_experiments(&mut report, &outcomes)?;
        report.save("runs", &each_run(&outcomes))?;
        page::write(&report, first, &published)?;
    }
    report.finish("table1")
}

impl Outcome {
    fn of(reading: Reading, replications: u32) -> Result<Self> {
        let first = procedure::replicate(reading, 0, &EXPERIMENTS)?;
        let replicated = procedure::replications(reading, replications, &TABLE_1)?;
        Ok(Self { reading, first, replicated })
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.first.iter().chain(&self.replicated)
    }
}

fn results_name(reading: Reading) -> String {
    format!("replications-{}", reading.name())
}

/// Runs are repeatable, so if the first replications come out as committed, the rest can stand.
fn check(report: &mut Report, reading: Reading, published: &Table) -> Result<()> {
    let file = format!("ours/{}.csv", results_name(reading));
    let results = Table::read(&figures(&file))?;
    let again = columns::results(Outcome::of(reading, REPEATED)?.rows());
    let mut committed = results.clone();
    committed.rows.retain(|line| again.rows.iter().any(|new| new[..2] == line[..2]));
    report.compare(&file, &again, &committed);
    check_known(report, &Comparison { reading, published, results: &results })
}

fn check_known(report: &mut Report, comparison: &Comparison<'_>) -> Result<()> {
    report.faults.extend(comparison.faults(&Table::read(&figures(KNOWN))?)?);
    Ok(())
}

const LEGEND: &str = "The best of three runs is tested on five new maps, and its collisions and moves \
                      are their sums. The fitness\nformula is ours.";

fn show_one_draw(report: &mut Report, outcome: &Outcome, published: &Table) -> Result<()> {
    let table = columns::paired(published, &EXPERIMENTS, |nr, column| {
        Ok(outcome.first.iter().filter(|row| row.nr == nr).map(|row| column.text(row)).collect())
    })?;
    let title = format!("{}: one draw of Table 1", outcome.reading.title());
    let note = format!(
        "This is one draw, with seeds 1 to 3 on corridor set 0, and so is mostly luck. Without \
         `--quick`, each\npublished value stands beside our median and range. Experiment `15deg` is the paper's section 4.2.\n{LEGEND}"
    );
    report.show(&format!("table1-{}", outcome.reading.name()), &title, table, &note)
}

fn show_spread(report: &mut Report, outcome: &Outcome, published: &Table) -> Result<()> {
    let (reading, results) = (outcome.reading, columns::results(outcome.rows()));
    let comparison = Comparison { reading, published, results: &results };
    let (table, note) = comparison.table()?;
    let replications = outcome.replicated.len() / TABLE_1.len();
    let title = format!("{}: Table 1 beside {replications} replications", reading.title());
    let name = format!("table1-{}", reading.name());
    report.show(&name, &title, table, &format!("{note}\n{LEGEND}"))?;
    report.save(&results_name(reading), &results)?;
    report.pin(&results_name(reading), &results)?;
    if report.options.bless { check_known(report, &comparison) } else { Ok(()) }
}

/// The presets' parameters, and how well their controllers do beyond the five test maps.
fn show_experiments(report: &mut Report, outcomes: &[Outcome]) -> Result<()> {
    let header =
        ["Experiment", "Generations", "Programs", "Collision penalty", "Noise", "Schedule"];
    let lines = EXPERIMENTS.into_iter().map(parameters).collect::<Result<Vec<_>>>()?;
    let (mut table, mut note) =
        (Table::new(header, lines), String::from("Each is the preset `wyns-` and its number."));
    for outcome in outcomes.iter().filter(|outcome| !outcome.replicated.is_empty()) {
        table.header.push(format!("Unseen: {}", outcome.reading.title().to_lowercase()));
        for line in &mut table.rows {
            let rows = outcome.replicated.iter().filter(|row| row.nr == line[0]);
            let unseen = Sample::from_iter(rows.flat_map(|row| &row.runs).map(|run| run.unseen));
            let percent = Some(100.0 * unseen.mean()).filter(|mean| !mean.is_nan());
            line.push(percent.map(|mean| format!("{mean:.0}%")).unwrap_or_default());
        }
    }
    if table.header.len() > header.len() {
        note += " `Unseen` is the mean share of 200 new corridors that a run solves.";
    }
    report.show("experiments", "The experiments", table, &note)
}

/// The first columns of the paper's table, as the preset has them.
fn parameters(nr: &str) -> Result<[String; 6]> {
    let experiment = procedure::load(Reading::Presets, nr, 0, 1, &[])?;
    let settings = experiment.settings();
    let noise =
        match (settings.conditions.sensor_noise > 0.0, settings.conditions.motor_noise > 0.0) {
            (false, false) => "none",
            (true, false) => "sensor",
            (false, true) => "motor",
            (true, true) => "both",
        };
    let schedule = ["Standard", "Mixed", "Gradual"]
        .into_iter()
        .find(|name| settings.training.schedule == named_schedule(&name.to_lowercase()));
    Ok([
        nr.into(),
        settings.evolution.total_generations().to_string(),
        settings.evolution.population.to_string(),
        settings.fitness.collision_penalty.to_string(),
        noise.into(),
        schedule.unwrap_or("other").into(),
    ])
}

fn each_run(outcomes: &[Outcome]) -> Table {
    let line = |row: &Row, run: &Evolved| {
        [
            row.reading.name().into(),
            row.nr.into(),
            row.set.to_string(),
            run.seed.to_string(),
            format!("{:.5}", run.fitness),
            format!("{:.3}", run.entropy),
            run.collisions().to_string(),
            run.moves().to_string(),
            run.solved().to_string(),
            format!("{:.5}", run.verified_fitness),
            run.training_solved.to_string(),
            run.unseen.to_string(),
        ]
    };
    let header = [
        "Reading", "Nr", "Maps", "Seed", "Training", "Entropy", "Coll.", "Moves", "/5", "Fitness",
        "/15", "Unseen",
    ];
    let rows = outcomes.iter().flat_map(Outcome::rows);
    Table::new(header, rows.flat_map(|row| row.runs.iter().map(move |run| line(row, run))))
}

#[test]
fn the_presets_have_the_published_parameters() {
    let published = Table::read(&figures("published/table1.csv")).unwrap();
    assert!(published.rows.iter().map(|row| &row[0]).eq(EXPERIMENTS));
    for paper in &published.rows {
        let ours = parameters(&paper[0]).unwrap();
        let agrees = |(ours, paper): (&String, &String)| paper.is_empty() || ours == paper;
        assert!(ours.iter().zip(paper).all(agrees), "{ours:?}");
    }
}
