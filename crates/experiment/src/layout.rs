//! The names in the folders of runs and studies, for all that read or write them.

use std::path::{Path, PathBuf};

use crate::error::{FolderFault, Result};

pub const EXPERIMENT: &str = "experiment.toml";
pub const BEST: &str = "best.sexpr";
pub const PLAN: &str = "study.json";

pub fn experiment_file(folder: &Path) -> Result<PathBuf> {
    Some(folder.join(EXPERIMENT))
        .filter(|file| file.is_file())
        .ok_or_else(|| FolderFault::NoExperiment.at(folder))
}

/// As much of `text` as any file system takes in a name.
pub fn safe_name(text: &str) -> String {
    text.chars().take(56).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
}
