//! `thigmo evolve`

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use tabled::{builder::Builder, settings::Style};
use thigmo_experiment::{Experiment, Rematch, Request, Run, RunFolder, Summary};
use thigmo_gp::StopReason;
use thigmo_task::Tradeoff;

use super::{report, resume};
use crate::{
    arguments::{Changes, TrainingMaps},
    failures,
    messages::counted,
    output,
    output::Output,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo evolve
  thigmo evolve wyns-5 --seed 1 --out five
  thigmo evolve --robot mine.toml --map my.maz")]
pub struct Arguments {
    /// A preset or an experiment file [default: corridor]
    experiment: Option<String>,
    /// Repeats a run exactly [default: the experiment's, or a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The run folder, which must be new or empty [default: runs/NAME-SEED]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A program file or run folder whose program joins generation 0
    #[arg(long, value_name = "PROGRAM")]
    from: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    training: TrainingMaps,
}

#[derive(serde::Serialize)]
struct Evolved<'a> {
    out: std::borrow::Cow<'a, str>,
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    rematch: Option<&'a Rematch>,
}

pub fn evolve(arguments: Arguments, output: &Output) -> anyhow::Result<()> {
    let Arguments { experiment, seed, out, from, changes, training } = arguments;
    let experiment =
        training.apply(Request { seed, from, ..changes.request(experiment.as_deref()) }).load()?;
    output::notes(&experiment);
    experiment.check_for_mistakes()?;
    let run = Run::new(&experiment)?;
    finish(&experiment, run, &mut RunFolder::create(&experiment, out.as_deref())?, output)
}

/// Takes `run` to its end, writes its folder, and reports.
pub fn finish(
    experiment: &Experiment,
    mut run: Run,
    folder: &mut RunFolder,
    output: &Output,
) -> anyhow::Result<()> {
    if !folder.is_locked() {
        output::note(
            "note: this file system has no locks, so give this folder to no other process",
        );
    }
    let style = ProgressStyle::with_template("{bar:30} generation {pos}/{len}, {msg}")?;
    let bar = ProgressBar::new(experiment.settings().evolution.total_generations().into())
        .with_style(style);
    while run.step() {
        folder.checkpoint_if_due(&run)?;
        if let Some(last) = run.generations().next_back() {
            tracing::debug!(generation = ?last);
            bar.set_message(format!(
                "best fitness {:.3} with {}",
                last.best_fitness,
                counted(last.best_nodes, "node")
            ));
            bar.set_position(u64::from(last.generation) + 1);
        }
    }
    let choice = folder.choose(&mut run)?;
    let winner = &choice.winner;
    let sum_up = || {
        let summary = run.summary(winner)?;
        anyhow::Ok((report::run_page(experiment, &run, winner, &summary), summary))
    };
    let (summed_up, saved) = rayon::join(sum_up, || folder.checkpoint(&run));
    saved?;
    let (page, summary) = summed_up?;
    let tree = &run.simplified(winner);
    folder.write_results(&run, &choice, &summary)?;
    page.map(|page| folder.ledger().write(thigmo_report::PAGE, page)).transpose()?;
    bar.finish_and_clear();
    output::spared(folder.ledger());
    if let Some(advice) = failures::advice(experiment, &summary, folder.path()) {
        output::note(format_args!("warning: this controller is poor: {advice}"));
    }

    let rematch = choice.rematch.as_ref();
    let evolved = Evolved { out: folder.path().to_string_lossy(), summary: &summary, rematch };
    output.result(&evolved, || {
        let rematch = rematch.map(|it| resume::describe(it) + "\n\n").unwrap_or_default();
        format!(
            "{}\n\n{rematch}{}",
            output::program(experiment, tree),
            describe(&summary, folder.path())
        )
    })
}

fn describe(summary: &Summary, folder: &Path) -> String {
    let Summary { nodes, generations, episodes, seed, assessment, .. } = summary;
    let early = summary.stopped.as_ref().filter(|reason| **reason != StopReason::Generations);
    let early =
        early.map(|reason| format!(" It stopped early, since {reason}.")).unwrap_or_default();
    let result = match summary.tiles.zip(summary.wall_tiles) {
        Some((tiles, all)) => format!(
            "It visits {tiles} of the {all} wall tiles of the room that it trained in.\n{}",
            assessment.headline()
        ),
        None => assessment.to_string(),
    };
    format!(
        "{}, after {} and {} with seed {seed}.{early}\n\
         {result}\n{}The files are in {}; open report.html there to watch it.",
        counted(nodes, "node"),
        counted(generations, "generation"),
        counted(episodes, "episode"),
        front(&summary.front),
        folder.display()
    )
}

/// The front as a table, thinned to fit on a screen.
fn front(front: &[Tradeoff]) -> String {
    const SHOWN: usize = 12;
    let Some(first) = front.first() else { return String::new() };
    let names = first.objectives.keys().map(String::as_str);
    let header = ["fitness", "unseen score"].into_iter().chain(names).map(String::from).collect();
    let row = |entry: &Tradeoff| {
        let shares = [entry.fitness, entry.unseen].map(|share| format!("{share:.3}"));
        shares
            .into_iter()
            .chain(entry.objectives.values().map(|cost| format!("{cost:.1}")))
            .collect()
    };
    let rows = front.iter().step_by(front.len().div_ceil(SHOWN)).map(row);
    let table = Builder::from_iter::<Vec<Vec<_>>>(std::iter::once(header).chain(rows).collect());
    format!(
        "\nThe Pareto front, where each objective is a cost; summary.json has all its programs:\n{}\n\n",
        table.build().with(Style::psql())
    )
}
