//! Evolves an EyeBot that keeps its distance from the walls, verifies it, and exports it as C.

use std::error::Error;

use thigmo_experiment::task::Measures;
use thigmo_experiment::{Extensions, Request, Run, RunFolder, targets};
use thigmo_report::{PAGE, RunNotes, run_page};

/// A solved episode costs less the farther the robot stayed from every wall, and the sooner it ended.
fn wide_berth(episode: &Measures) -> f64 {
    let closeness = 1.0 - f64::from(episode.least_clearance / 80.0).min(1.0);
    let lateness = f64::from(episode.seconds / episode.time_limit);
    if episode.solved { 0.5 * closeness + lateness } else { 3.0 - episode.progress }
}

fn main() -> Result<(), Box<dyn Error>> {
    let request = Request {
        seed: Some(1),
        set: vec!["evolution.generations=60".into()],
        extensions: Extensions::default().fitness("wide berth", wide_berth),
        ..Request::default()
    };
    let experiment = request.load()?;

    let out = tempfile::tempdir()?;
    let mut folder = RunFolder::create(&experiment, Some(out.path()))?;
    let mut run = Run::new(&experiment)?;
    while run.step() {
        folder.checkpoint_if_due(&run)?;
    }
    folder.checkpoint(&run)?;
    let choice = folder.choose(&mut run)?;
    let summary = run.summary(&choice.winner)?;
    folder.write_results(&run, &choice, &summary)?;
    let notes = RunNotes { settings: experiment.to_toml(), ..RunNotes::default() };
    let page = run_page(&run, &choice.winner, &summary, &notes);
    folder.ledger().write(PAGE, page.ok_or("the EyeBot has replays")?)?;

    let winner = run.simplified(&choice.winner);
    println!("{}\n{}", experiment.print(&winner), summary.assessment);
    assert!(summary.assessment.headline().share() > 0.9);

    let exported = experiment.export(&winner, &summary.assessment, &targets::C, None)?;
    let file = folder.ledger().write("controller.c", &exported.source)?;
    println!("Wrote {} lines to {}", exported.source.lines().count(), file.display());

    // The folder names the fitness, so nothing can go on with the run under another one.
    assert!(RunFolder::read_experiment(out.path()).is_err());
    let folder = folder.with_extensions(request.extensions);
    let stored = RunFolder::read_run(out.path(), &folder.experiment()?)?;
    assert_eq!(stored.state().history, run.state().history);
    Ok(())
}
