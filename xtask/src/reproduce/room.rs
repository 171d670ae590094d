//! `cargo xtask reproduce-room`

use rayon::prelude::*;
use thigmo_experiment::{Experiment, Request, Run};
use thigmo_task::statistics::Sample;

use super::{Options, Report, figures, share_text, table::Table};

const SEEDS: u64 = 100;

/// One run of the preset `ron`.
struct Evolved {
    seed: u64,
    /// The best score of each generation.
    scores: Vec<f64>,
    /// The first generation with every tile.
    perfect_at: Option<usize>,
}

pub fn reproduce(options: Options) -> anyhow::Result<()> {
    let (mut report, published) =
        (Report::new(options), Table::read(&figures("published/room.csv"))?);
    let (from_the_middle, mut lines) = (from_the_middle()?, Vec::new());
    for generation in published.rows.iter().map(|row| &row[0]) {
        let (his, ours) = (published.cell(generation, "Score")?, score(generation, &[])?);
        if ours != his {
            report
                .faults
                .push(format!("generation {generation}'s program scores {ours}, not {his}"));
        }
        lines.push([
            generation.clone(),
            his.into(),
            ours,
            score(generation, &["fitness.finish_pass=false"])?,
            score(generation, &[&from_the_middle])?,
        ]);
    }
    let header =
        ["Generation", "Ron", "Ours", "Ours, stopped at step 400", "Ours, from the true middle"];
    let table = Table::new(header, lines);
    report.pin("room-programs", &table)?;
    let note = "The room's open rules were fitted to these five scores, so they guard against change \
                and prove nothing more.";
    report.show("room-programs", "Ron's five programs", table, note)?;

    let runs: Vec<_> = (1..=SEEDS).into_par_iter().map(evolve).collect::<Result<_, _>>()?;
    let note = "Medians, with the 10th to the 90th percentile. The share has its 95% interval.";
    let table = summary(&runs, &published)?;
    report.pin("room-evolution", &table)?;
    report.show("room-evolution", "Evolution in the room", table, note)?;
    let line = |Evolved { seed, scores, perfect_at }: &Evolved| {
        let best = scores.iter().copied().fold(0.0, f64::max);
        let perfect_at = perfect_at.map(|generation| generation.to_string());
        [seed.to_string(), scores[0].to_string(), best.to_string(), perfect_at.unwrap_or_default()]
    };
    let header = ["Seed", "Best of generation 0", "Best", "Generation of the first 56"];
    let table = Table::new(header, runs.iter().map(line));
    report.pin("room-runs", &table)?;
    report.save("room-runs", &table)?;
    report.finish("room")
}

/// The change that starts the robot where Ron says, and not where we fitted.
fn from_the_middle() -> anyhow::Result<String> {
    let room = std::fs::read_to_string(crate::root().join("environments/rooms/ron.room"))?;
    let floor = Vec::from_iter(room.lines().filter(|line| !line.starts_with("start"))).join("\n");
    let text = floor.replace('S', ".") + "\nstart 138 138 0\n";
    Ok(format!("maps=[{{ name = 'ron', limit = 400, text = {text:?} }}]"))
}

fn load(seed: u64, changes: &[&str]) -> thigmo_experiment::Result<Experiment> {
    let set = changes.iter().map(|&change| change.into()).collect();
    Request { experiment: "ron".into(), seed: Some(seed), set, ..Request::default() }.load()
}

/// The tiles that Ron's best program of `generation` visits.
fn score(generation: &str, changes: &[&str]) -> anyhow::Result<String> {
    let experiment = load(1, changes)?;
    let file =
        crate::root().join(format!("environments/programs/ron-generation-{generation}.sexpr"));
    let verified = experiment.verify(&experiment.read_program(&file)?, &experiment.suite());
    Ok(format!("{:.0}", verified.mean_coverage.unwrap_or(0.0) * experiment.fitness.shown(0.0)))
}

fn evolve(seed: u64) -> anyhow::Result<Evolved> {
    // Nothing after the first 56 is reported.
    let experiment = load(seed, &["evolution.target_cost=0"])?;
    let mut run = Run::new(&experiment)?;
    while run.step() {}
    let perfect_at = run.state().history.iter().position(|row| row.best_cost == 0.0);
    Ok(Evolved {
        seed,
        scores: run.generations().map(|row| row.best_fitness).collect(),
        perfect_at,
    })
}

fn summary(runs: &[Evolved], published: &Table) -> anyhow::Result<Table> {
    let range = |sample: Sample| {
        let [median, low, high] = [0.5, 0.1, 0.9].map(|share| sample.quantile(share));
        format!("{median:.0} ({low:.0}-{high:.0})")
    };
    let perfect = Vec::from_iter(runs.iter().filter_map(|run| run.perfect_at));
    let his_last = published.rows.last().map(|row| row[0].clone()).unwrap_or_default();
    let his = ["Ron".into(), "1 of 1".into(), his_last, published.cell("0", "Score")?.into()];
    let ours = [
        format!("Ours, seeds 1 to {SEEDS}"),
        share_text(perfect.len(), runs.len()),
        range(perfect.iter().map(|&generation| generation as f64).collect()),
        range(runs.iter().map(|run| run.scores[0]).collect()),
    ];
    let header =
        ["Source", "Runs that reach 56", "Generation of the first 56", "Best of generation 0"];
    Ok(Table::new(header, [his, ours]))
}

#[test]
fn seven_children_in_ten_come_from_crossover_and_two_from_mutation() {
    let weights = load(1, &[]).unwrap().settings().evolution.operators;
    let children = [2.0 * weights.crossover, weights.subtree, weights.reproduction];
    assert_eq!(children, [0.7, 0.2, 0.1]);
}
