#![no_main]

use std::{fs, path::Path, sync::LazyLock};

use tempfile::TempDir;
use thigmo_experiment::{Experiment, RunFolder};

const HEADER: usize = 16;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
/// A checkpoint is read only with the settings that it names, so each stored run's are tried.
static EXPERIMENTS: LazyLock<Vec<Experiment>> = LazyLock::new(|| {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/stored");
    let read = |name| RunFolder::read_experiment(&stored.join(name)).unwrap();
    let first = ["format-1/stopped", "format-1/finished-ron", "format-1/finished-wyns"];
    let second = ["format-2/finished-nsga2", "format-2/stopped-steps", "format-2/stopped-smooth"];
    first.into_iter().chain(second).map(read).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    if let Some((header, body)) = bytes.split_at_mut_checked(HEADER) {
        header[HEADER - 4..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    }
    fs::write(FOLDER.path().join(RunFolder::CHECKPOINT), bytes).unwrap();
    for experiment in &*EXPERIMENTS {
        if let Ok(mut run) = RunFolder::read_run(FOLDER.path(), experiment) {
            run.step();
            assert_eq!(run.generations().count(), run.state().history.len());
        }
    }
});
