//! `thigmo report`

use std::path::PathBuf;

use thigmo_experiment::{Error, RunFolder};
use thigmo_report::{PAGE, run_page};

use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  thigmo report runs/corridor-7")]
pub struct Arguments {
    /// A run folder. A run that was stopped is shown as far as it got
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn report(Arguments { folder: path }: Arguments, output: &Output) -> anyhow::Result<()> {
    let folder = RunFolder::open(&path)?;
    let experiment = RunFolder::read_experiment(&path)?;
    let mut run = RunFolder::read_run(&path, &experiment)?;
    if run.state().history.is_empty() {
        let cause = "the run has no checkpoint to show; `thigmo resume` runs it again";
        return Err(Error::in_file(&path, cause).into());
    }
    let winner = run.winner();
    folder.write(PAGE, run_page(&run, &winner, &run.summary(&winner)))?;
    let page = path.join(PAGE);
    output.result(&serde_json::json!({ "report": page.to_string_lossy() }), || {
        format!("Wrote {}", page.display())
    })
}
