//! `thigmo report`

use std::path::{Path, PathBuf};

use thigmo_experiment::{
    Error, Result, RunFolder,
    study::{Record, Study, StudySummary},
};
use thigmo_report::{Overview, PAGE, run_page};

use super::study::{comparison_row, group_row};
use crate::{
    messages::quoted,
    output::{self, Output},
};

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
    let is_study = folder.join(Study::PLAN).exists();
    let page = if is_study { of_study(&folder) } else { of_run(&folder) }?;
    output.result(&serde_json::json!({ "report": page.to_string_lossy() }), || {
        format!("Wrote {}", page.display())
    })
}

fn of_run(path: &Path) -> Result<PathBuf> {
    let mut folder = RunFolder::open(path)?;
    let progress = output::spinner("reading the run");
    let experiment = RunFolder::read_experiment(path)?;
    let mut run = folder.inspect(&experiment)?;
    if run.state().history.is_empty() {
        let remedy = format!("`thigmo resume {}` runs it again", quoted(path));
        return Err(Error::in_file(path, format!("the run has no checkpoint to show; {remedy}")));
    }
    progress.set_message("choosing the winner");
    let winner = folder.choose(&mut run).winner;
    progress.set_message("verifying the winner");
    let summary = run.summary(&winner);
    progress.set_message("recording the replays");
    let page = folder.ledger().write(PAGE, run_page(&run, &winner, &summary));
    drop(progress);
    output::spared(folder.ledger());
    page
}

fn of_study(path: &Path) -> Result<PathBuf> {
    let study = Study::open(path)?;
    let progress = output::spinner("reading the runs");
    let runs = study.runs();
    if runs.iter().all(Vec::is_empty) {
        return Err(Error::in_file(path, "the study has no finished run to show"));
    }
    let summary = StudySummary::of(study.plan(), &runs);
    drop(progress);
    write_study(&study, &runs, &summary)
}

pub fn write_study(study: &Study, runs: &[Vec<Record>], summary: &StudySummary) -> Result<PathBuf> {
    let progress = output::spinner("replaying each variant's median run");
    let mut page = Overview::of_study(study, runs)?;
    let header = |second| ["Variant", second, "Score", "Fitness", "Nodes"].map(String::from).into();
    let groups = summary.variants.iter().map(|group| group_row(group).into());
    page.table("Results", "Medians, with 95% intervals.", header("Successes"), groups.collect());
    let pairs = summary.comparisons.iter().map(|pair| comparison_row(pair).into());
    let note = "A is the chance that a run of the variant is the higher; 0.5 is no difference. \
                p is from a Mann-Whitney test with Holm's correction, and * marks p < 0.05.";
    page.table("Comparisons", note, header("Against"), pairs.collect());
    let page = study.ledger().write(PAGE, page.page());
    drop(progress);
    output::spared(study.ledger());
    page
}
