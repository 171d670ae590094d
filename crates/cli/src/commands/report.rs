//! `thigmo report`

use std::path::{Path, PathBuf};

use thigmo_experiment::{
    Error, Experiment, Result, Run, RunFolder, Summary,
    study::{Record, Study, StudySummary},
};
use thigmo_gp::Individual;
use thigmo_report::{Commands, Overview, PAGE, RunNotes};

use super::study::{comparisons, comparisons_note, results, results_note};
use crate::{
    failures,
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
    let experiment = folder.experiment()?;
    let mut run = folder.inspect(&experiment)?;
    if run.state().history.is_empty() {
        let remedy = format!("`thigmo resume {}` runs it again", quoted(path));
        return Err(Error::in_file(path, format!("the run has no checkpoint to show; {remedy}")));
    }
    progress.set_message("verifying the winner");
    let (winner, summary) = folder.results(&mut run)?;
    progress.set_message("recording the replays");
    let page = run_page(&experiment, &run, &winner, &summary);
    let page = folder.ledger().write(PAGE, page.expect("the built-in tasks have replays"));
    drop(progress);
    output::spared(folder.ledger());
    page
}

/// The page names its own folder as `.`, so that it holds wherever the folder is moved.
pub fn run_page(
    experiment: &Experiment,
    run: &Run,
    winner: &Individual,
    summary: &Summary,
) -> Option<String> {
    let commands = Commands { stored: Some("thigmo run .".into()), ..commands(Path::new(".")) };
    let fault = failures::advice(experiment, summary, Path::new("."));
    let notes = RunNotes { settings: experiment.to_toml(), fault, commands: Some(commands) };
    thigmo_report::run_page(run, winner, summary, &notes)
}

fn commands(experiment: &Path) -> Commands {
    let piped = format!("thigmo run - --experiment {}", quoted(experiment));
    Commands { stored: None, piped, episode: failures::arguments }
}

fn of_study(path: &Path) -> Result<PathBuf> {
    let study = Study::open(path)?;
    let progress = output::spinner("reading the runs");
    let runs = study.runs()?;
    if runs.iter().all(Vec::is_empty) {
        return Err(Error::in_file(path, "the study has no finished run to show"));
    }
    let summary = StudySummary::of(study.plan(), &runs);
    drop(progress);
    write_study(&study, &runs, &summary)
}

pub fn write_study(study: &Study, runs: &[Vec<Record>], summary: &StudySummary) -> Result<PathBuf> {
    let progress = output::spinner("replaying each variant's median run");
    let mut page = Overview::of_study(study, runs, commands)?;
    page.lead(&summary.answer);
    let [(header, rows), (pairs_header, pairs)] = [results(summary), comparisons(summary)];
    page.table("Results", &results_note(runs), header, rows);
    page.table("Comparisons", comparisons_note(summary), pairs_header, pairs);
    let page = study.ledger().write(PAGE, page.page());
    drop(progress);
    output::spared(study.ledger());
    page
}
