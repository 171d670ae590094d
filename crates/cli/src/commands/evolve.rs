//! `thigmo evolve`

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use thigmo_experiment::{Rematch, Request, Run, RunFolder, Summary};

use super::{resume, verify};
use crate::{arguments::Changes, output, output::Output};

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
    let Arguments { experiment, seed, out, from, changes } = arguments;
    let experiment = Request { seed, from, ..changes.request(experiment.as_deref()) }.load()?;
    output::notes(&experiment);
    let run = Run::new(&experiment)?;
    finish(run, &mut RunFolder::create(&experiment, out.as_deref())?, output)
}

/// Takes `run` to its end, writes its folder, and reports.
pub fn finish(mut run: Run<'_>, folder: &mut RunFolder, output: &Output) -> anyhow::Result<()> {
    let experiment = run.experiment();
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
            bar.set_message(format!(
                "best fitness {:.3} with {} nodes",
                last.best_fitness, last.best_nodes
            ));
            bar.set_position(u64::from(last.generation) + 1);
        }
    }
    let choice = folder.choose(&mut run);
    let winner = &choice.winner;
    let sum_up = || {
        let summary = run.summary(winner);
        (thigmo_report::run_page(&run, winner, &summary), summary)
    };
    let ((page, summary), saved) = rayon::join(sum_up, || folder.checkpoint(&run));
    saved?;
    let tree = &run.simplified(winner);
    folder.write_results(&run, &choice, &summary)?;
    folder.ledger().write(thigmo_report::PAGE, page)?;
    bar.finish_and_clear();
    output::spared(folder.ledger());
    if let Some(advice) = verify::advice(experiment, &summary, folder.path()) {
        output::note(advice);
    }

    let rematch = choice.rematch.as_ref();
    let evolved = Evolved { out: folder.path().to_string_lossy(), summary: &summary, rematch };
    output.result(&evolved, || {
        let rematch = rematch.map(|it| resume::describe(it) + "\n\n").unwrap_or_default();
        format!(
            "{}\n\n{rematch}{}",
            experiment.print(tree),
            describe(&run, &summary, folder.path())
        )
    })
}

fn describe(run: &Run<'_>, summary: &Summary, folder: &Path) -> String {
    let Summary { nodes, generations, episodes, seed, .. } = summary;
    let result = match (summary.tiles, run.experiment().fitness(0.0)) {
        (Some(tiles), best) => format!("It visits {tiles} of the {best} wall tiles."),
        (None, _) => verify::describe(&summary.verification, true),
    };
    format!(
        "{nodes} nodes, after {generations} generations and {episodes} episodes with seed {seed}.\n\
         {result}\nThe files are in {}; open report.html there to watch it.",
        folder.display()
    )
}
