//! `thigmo resume`

use std::path::PathBuf;

use thigmo_experiment::{Contestant, Rematch, RunFolder};

use super::evolve;
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo resume runs/corridor-7          finish a run that was stopped
  thigmo resume five --generations 18    go on for 18 more generations")]
pub struct Arguments {
    /// A run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Add N generations of the last stage to those that the run has planned. The new winner takes
    /// over only if it beats the old one on new episodes, and both are kept
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    generations: Option<u32>,
}

pub fn resume(arguments: Arguments, output: &Output) -> anyhow::Result<()> {
    let mut folder = RunFolder::open(&arguments.folder)?;
    let experiment = match arguments.generations {
        Some(generations) => folder.extend(generations)?,
        None => folder.experiment()?,
    };
    let run = folder.resume(&experiment)?;
    evolve::finish(&experiment, run, &mut folder, output)
}

/// Which of an extended run's two winners is its result, and why.
pub fn describe(rematch: &Rematch) -> String {
    let Rematch { earlier, latest, episodes, taken_over, .. } = rematch;
    let row = |winner: &Contestant| {
        let Contestant { generations, score, mean_collisions, mean_moves, nodes, .. } = winner;
        format!(
            "  {}, after {generations} generations: score {score:.3}, {mean_collisions:.3} \
             collisions, {mean_moves:.1} moves, {nodes} nodes",
            winner.file()
        )
    };
    let verdict = match taken_over {
        true => "The new winner takes over: it beat the earlier one",
        false => "The earlier winner stays: the new one did not beat it",
    };
    format!(
        "{verdict} on {episodes} new episodes. Both are kept:\n{}\n{}",
        row(earlier),
        row(latest)
    )
}
