//! `thigmo report`

use std::path::{Path, PathBuf};

use thigmo_experiment::{
    Error, Result, RunFolder,
    study::{Record, Study, StudySummary},
};
use thigmo_report::{Overview, PAGE, run_page};

use super::study::{comparison_row, group_row};
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo report runs/corridor-7
  thigmo report studies/ron-population")]
pub struct Arguments {
    /// The folder of a run or a study. One that is unfinished is shown as far as it got
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn report(Arguments { folder }: Arguments, output: &Output) -> anyhow::Result<()> {
    if folder.join(Study::PLAN).exists() { of_study(&folder) } else { of_run(&folder) }?;
    let page = folder.join(PAGE);
    output.result(&serde_json::json!({ "report": page.to_string_lossy() }), || {
        format!("Wrote {}", page.display())
    })
}

fn of_run(path: &Path) -> Result<()> {
    let folder = RunFolder::open(path)?;
    let experiment = RunFolder::read_experiment(path)?;
    let mut run = RunFolder::read_run(path, &experiment)?;
    if run.state().history.is_empty() {
        let cause = "the run has no checkpoint to show; `thigmo resume` runs it again";
        return Err(Error::in_file(path, cause));
    }
    let winner = run.winner();
    folder.write(PAGE, run_page(&run, &winner, &run.summary(&winner)))
}

fn of_study(path: &Path) -> Result<()> {
    let study = Study::open(path)?;
    let runs = study.runs();
    if runs.iter().all(Vec::is_empty) {
        return Err(Error::in_file(path, "the study has no finished run to show"));
    }
    write_study(&study, &runs, &StudySummary::of(study.plan(), &runs))
}

pub fn write_study(study: &Study, runs: &[Vec<Record>], summary: &StudySummary) -> Result<()> {
    let mut page = Overview::of_study(study, runs)?;
    let header = |second| ["Variant", second, "Score", "Fitness", "Nodes"].map(String::from).into();
    let groups = summary.variants.iter().map(|group| group_row(group).into());
    page.table("Results", "Medians, with 95% intervals.", header("Successes"), groups.collect());
    let pairs = summary.comparisons.iter().map(|pair| comparison_row(pair).into());
    let note = "A is the chance that a run of the variant is the higher; 0.5 is no difference. \
                p is from a Mann-Whitney test with Holm's correction, and * marks p < 0.05.";
    page.table("Comparisons", note, header("Against"), pairs.collect());
    study.write(PAGE, page.page())
}
