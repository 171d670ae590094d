//! `thigmo resume`

use std::path::PathBuf;

use thigmo_experiment::RunFolder;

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
    /// Add N generations of the last stage to those that the run has planned
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    generations: Option<u32>,
}

pub fn resume(arguments: Arguments, output: &Output) -> anyhow::Result<()> {
    let mut folder = RunFolder::open(&arguments.folder)?;
    let experiment = match arguments.generations {
        Some(generations) => folder.extend(generations)?,
        None => RunFolder::read_experiment(folder.path())?,
    };
    let run = RunFolder::read_run(folder.path(), &experiment)?;
    evolve::finish(run, &mut folder, output)
}
