//! Results go to standard output, as text or JSON. All else goes to standard error.

use std::{
    fmt::Display,
    io::{IsTerminal, Write},
    sync::Arc,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use thigmo_experiment::{Experiment, Ledger};
use thigmo_sexpr::Tree;
use thigmo_task::{Recipe, verify::Observer};

pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn result(
        &self,
        json: &impl serde::Serialize,
        text: impl FnOnce() -> String,
    ) -> anyhow::Result<()> {
        print(if self.json { serde_json::to_string(json)? } else { text() })
    }
}

/// Unlike `println!`, this gives an error where the pipe is closed.
pub fn print(text: impl AsRef<str>) -> anyhow::Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", text.as_ref().trim_end())?)
}

/// Plain text for a reader at a terminal, and an S-expression for whatever reads a pipe.
pub fn program(recipe: &Recipe, tree: &Tree) -> String {
    match std::io::stdout().is_terminal() {
        true => recipe.language().text(tree).to_string(),
        false => recipe.print(tree),
    }
}

pub fn note(text: impl Display) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// Shows on a terminal that work goes on, and what it is, until the result is dropped.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed} so far");
    let bar = ProgressBar::new_spinner().with_style(style.expect("the template is well formed"));
    let bar = bar.with_message(doing).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// Shows on a terminal how many episodes have been verified, until it is dropped.
pub struct EpisodeBar(ProgressBar);

impl EpisodeBar {
    pub fn watch(experiment: &mut Experiment) -> Self {
        let style = ProgressStyle::with_template("{bar:30} episode {pos}/{len}, {eta} to go");
        let bar = ProgressBar::new(0).with_style(style.expect("the template is well formed"));
        experiment.observe(Arc::new(Self(bar.clone())));
        Self(bar)
    }
}

impl Observer for EpisodeBar {
    fn planned(&self, episodes: u64) {
        self.0.inc_length(episodes);
    }

    fn done(&self, episodes: u64) {
        self.0.inc(episodes);
    }
}

impl Drop for EpisodeBar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// Says which of the user's files were in the way of `ledger`, and what became of them.
pub fn spared(ledger: &Ledger) {
    ledger.take_spared().iter().for_each(|file| note(format_args!("note: {file}")));
}

/// Gives the experiment's warnings, and says what was assumed about its maps.
pub fn notes(experiment: &Experiment) {
    const SHOWN: usize = 12;
    experiment.warnings().iter().map(crate::messages::warn).for_each(note);
    let notes = experiment.notes();
    notes.iter().take(SHOWN).for_each(|text| note(format_args!("note: {text}")));
    if notes.len() > SHOWN {
        note(format_args!(
            "note: and {} more; `thigmo map info` describes each map",
            notes.len() - SHOWN
        ));
    }
    match &experiment.settings().maps[..] {
        [map] => map.other_goal().iter().for_each(|&at| note(crate::messages::other_goal(at))),
        maps if maps.iter().any(|map| map.other_goal().is_some()) => {
            note("note: `goal = [X, Y]` in an entry of `maps` moves that map's goal");
        }
        _ => {}
    }
}
