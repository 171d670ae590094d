//! Settings that have been checked, with all that they name read in.

use std::{ops::Deref, path::Path, sync::Arc};

use thigmo_sexpr::Tree;
use thigmo_task::{Recipe, verify::Observer};

use crate::{
    builtin,
    error::{BadSetting, Error, Result},
    files, layout,
    settings::Settings,
    warning::Warning,
};

/// A [`Recipe`], with the settings that repeat it. [`Request::load`](crate::Request::load) makes one.
///
/// ```
/// let experiment = thigmo_experiment::Request::default().load()?;
/// let spin = experiment.language().set().parse("TurnL")?;
/// assert_eq!(experiment.verify(&spin, &experiment.suite()).solved, 0);
/// assert!(experiment.to_toml().contains("[robot]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Experiment {
    pub(crate) settings: Settings,
    pub(crate) recipe: Recipe,
    pub(crate) notes: Vec<String>,
    pub(crate) warnings: Vec<Warning>,
}

impl Deref for Experiment {
    type Target = Recipe;

    fn deref(&self) -> &Recipe {
        &self.recipe
    }
}

impl Experiment {
    /// Its settings, with the robot and the maps inside them.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What was assumed where a map left it open.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Settings that may not do what was meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Has `observer` told how verifying gets on.
    pub fn observe(&mut self, observer: Arc<dyn Observer>) {
        self.recipe.observer = Some(observer);
    }

    /// An experiment file that repeats it, and needs no other file.
    pub fn to_toml(&self) -> String {
        let text = toml::to_string(&self.settings).expect("settings are plain tables and numbers");
        match (&self.settings.robot, &self.settings.custom.task) {
            (None, None) => format!("robot = \"{}\"\n{text}", builtin::POINT),
            _ => text,
        }
    }

    /// [`to_toml`](Self::to_toml), unless that is too large to be read again.
    pub(crate) fn to_stored_toml(&self) -> Result<String> {
        let text = self.to_toml();
        files::check_toml_size(&text).map_err(|cause| {
            BadSetting::new("", format!("the maps are too many for one experiment.toml: {cause}"))
        })?;
        Ok(text)
    }

    /// The program in a file, on standard input for `-`, or of a run folder.
    pub fn read_program(&self, path: &Path) -> Result<Tree> {
        let path = &if path.is_dir() { path.join(layout::BEST) } else { path.into() };
        self.parse_program(path, &files::read_text(path)?)
    }

    /// The program `text`, which was read from `path`.
    pub(crate) fn parse_program(&self, path: &Path, text: &str) -> Result<Tree> {
        let parsed = self.language().set().parse(text);
        parsed.map_err(|error| Error::at(&path.to_string_lossy(), text, error.span, &error.message))
    }
}
