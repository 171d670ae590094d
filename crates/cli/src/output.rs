//! Results go to standard output, as text or JSON. All else goes to standard error.

use std::{fmt::Display, io::Write};

use thigmo_experiment::Experiment;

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

pub fn note(text: impl Display) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// Says what was assumed about the experiment's maps.
pub fn notes(experiment: &Experiment) {
    const SHOWN: usize = 12;
    let notes = experiment.notes();
    notes.iter().take(SHOWN).for_each(|text| note(format_args!("note: {text}")));
    if notes.len() > SHOWN {
        note(format_args!(
            "note: and {} more; `thigmo map info` describes each map",
            notes.len() - SHOWN
        ));
    }
}
