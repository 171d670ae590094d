#![no_main]

use std::{fs, sync::LazyLock};

use tempfile::TempDir;
use thigmo_experiment::{Experiment, Request, Result};

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

fn load(text: &str) -> Result<Experiment> {
    // One level down, so that `..` is our own folder too.
    let file = FOLDER.path().join("inner/fuzz.toml");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, text).unwrap();
    Request { experiment: file.to_string_lossy().into(), seed: Some(1), ..Request::default() }
        .load()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    // An experiment can name files. These would lead out of its folder, or to standard input.
    if ["/", "\\", "\"-\"", "'-'"].iter().any(|path| text.contains(path)) {
        return;
    }
    let Ok(experiment) = load(text) else { return };
    let written = experiment.to_toml();
    assert_eq!(load(&written).unwrap().to_toml(), written);
});
