//! A run's files.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use thigmo_gp::StopReason;
use thigmo_sexpr::Tree;

use crate::{Error, Experiment, Request, Result, Run, Summary, checkpoint, files};

/// The folder that a run writes to. While this exists, no other process can write there.
#[derive(Debug)]
pub struct RunFolder {
    path: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
    last_checkpoint: Instant,
}

const LOCK: &str = ".lock";
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(2);

impl RunFolder {
    /// The settings that repeat the run.
    pub const EXPERIMENT: &str = "experiment.toml";
    /// The winner.
    pub const BEST: &str = "best.sexpr";
    /// A row for each generation.
    pub const GENERATIONS: &str = "generations.csv";
    /// What the run came to.
    pub const SUMMARY: &str = "summary.json";
    /// The run as it last stood.
    pub const CHECKPOINT: &str = "checkpoint.bin";

    /// Claims `out`, which must be new or empty, or else a new folder under `runs`.
    pub fn create(experiment: &Experiment, out: Option<&Path>) -> Result<Self> {
        let settings = experiment.to_stored_toml()?;
        let path = out.map_or_else(|| unused_folder(experiment), |out| Ok(out.to_owned()))?;
        fs::create_dir_all(&path).map_err(|error| Error::in_file(&path, error))?;
        // Once to leave no lock among someone's files, and again since another run may have begun.
        require_empty(&path)?;
        let folder = Self::lock(&path)?;
        require_empty(&path)?;
        folder.write(Self::EXPERIMENT, settings)?;
        Ok(folder)
    }

    /// Claims the folder of an earlier run, to go on with it.
    pub fn open(path: &Path) -> Result<Self> {
        experiment_file(path)?;
        Self::lock(path)
    }

    /// The experiment of the run folder at `path`. Reading needs no claim on it.
    pub fn read_experiment(path: &Path) -> Result<Experiment> {
        Request { experiment: experiment_file(path)?, ..Request::default() }.load()
    }

    /// The run at `path` as of its checkpoint, or before its first generation if it has none.
    pub fn read_run<'a>(path: &Path, experiment: &'a Experiment) -> Result<Run<'a>> {
        let (run, path) = (Run::new(experiment)?, path.join(Self::CHECKPOINT));
        match checkpoint::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(run),
            Err(error) => Err(Error::in_file(&path, error)),
            Ok(bytes) => checkpoint::decode(run, &bytes).map_err(|fault| {
                let help = "Without this file, `thigmo resume` runs again from generation 0";
                Error::in_file(&path, format!("{fault}. {help}"))
            }),
        }
    }

    /// Adds `generations` to the folder's experiment, if its run can go on, and gives the new one.
    pub fn extend(&self, generations: u32) -> Result<Experiment> {
        let planned = Self::read_experiment(&self.path)?;
        let stop = Self::read_run(&self.path, &planned)?.evolution.stop_reason();
        if stop == Some(StopReason::Target) {
            let cause = "the run has reached its `evolution.target_cost`, so it can't go on";
            return Err(Error::in_file(&self.path, cause));
        }
        let extra = planned.settings().evolution.extra_generations.saturating_add(generations);
        let set = vec![format!("evolution.extra_generations={extra}")];
        let experiment = experiment_file(&self.path)?;
        let extended = Request { experiment, set, ..Request::default() }.load()?;
        self.write(Self::EXPERIMENT, extended.to_toml())?;
        Ok(extended)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a checkpoint if the last one is two seconds old. Call it after each generation.
    pub fn checkpoint_if_due(&mut self, run: &Run<'_>) -> Result<()> {
        let is_due = self.last_checkpoint.elapsed() >= BETWEEN_CHECKPOINTS;
        if is_due { self.checkpoint(run) } else { Ok(()) }
    }

    /// Writes a checkpoint. If that fails, the one before it stays.
    pub fn checkpoint(&mut self, run: &Run<'_>) -> Result<()> {
        let bytes = checkpoint::encode(run).map_err(|fault| Error::in_file(&self.path, fault))?;
        bytes.map_or(Ok(()), |bytes| self.write(Self::CHECKPOINT, bytes))?;
        self.last_checkpoint = Instant::now();
        Ok(())
    }

    /// Writes the winner, the generations and the summary.
    pub fn write_results(&self, run: &Run<'_>, winner: &Tree, summary: &Summary) -> Result<()> {
        let mut table = csv::Writer::from_writer(Vec::new());
        let written = run.generations().try_for_each(|row| table.serialize(row));
        written.expect("rows of numbers can be written to memory");
        self.write(Self::GENERATIONS, table.into_inner().expect("memory takes any write"))?;
        self.write(Self::BEST, run.experiment().print(winner) + "\n")?;
        let json = serde_json::to_string_pretty(summary).expect("a summary is plain data");
        self.write(Self::SUMMARY, json + "\n")
    }

    /// Writes one of its files, all at once or not at all.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        files::write_new(&self.path.join(name), contents)
    }

    fn lock(path: &Path) -> Result<Self> {
        let file = File::options().append(true).create(true).read(true).open(path.join(LOCK));
        let file = file.map_err(|error| Error::in_file(path, error))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::in_file(path, "another process is writing this run"),
            TryLockError::Error(error) => Error::in_file(&path.join(LOCK), error),
        })?;
        Ok(Self { path: path.into(), _lock: file, last_checkpoint: Instant::now() })
    }
}

pub(crate) fn experiment_file(folder: &Path) -> Result<String> {
    let file = folder.join(RunFolder::EXPERIMENT);
    match file.is_file() {
        true => Ok(file.to_string_lossy().into()),
        false => Err(Error::in_file(folder, "this is no run folder: it has no experiment.toml")),
    }
}

fn require_empty(folder: &Path) -> Result<()> {
    if is_empty(folder)? {
        return Ok(());
    }
    let help = experiment_file(folder).map_or("", |_| "; `thigmo resume` goes on with this one");
    let cause = format!("the folder is not empty, and no run overwrites another{help}");
    Err(Error::in_file(folder, cause))
}

/// Whether `folder` holds no more than what a process leaves that is killed before its first file.
pub(crate) fn is_empty(folder: &Path) -> Result<bool> {
    let entries = folder.read_dir().map_err(|error| Error::in_file(folder, error))?;
    let mut names = entries.flatten().map(|entry| entry.file_name());
    Ok(names.all(|name| name == LOCK || name.to_string_lossy().starts_with(files::UNFINISHED)))
}

fn unused_folder(experiment: &Experiment) -> Result<PathBuf> {
    let (runs, settings) = (Path::new("runs"), experiment.settings());
    fs::create_dir_all(runs).map_err(|error| Error::in_file(runs, error))?;
    let stem = format!("{}-{}", safe_name(&settings.name), settings.seed);
    for path in
        (1..).map(|copy| runs.join(if copy == 1 { stem.clone() } else { format!("{stem}.{copy}") }))
    {
        match fs::create_dir(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            made => {
                return made.map(|()| path.clone()).map_err(|error| Error::in_file(&path, error));
            }
        }
    }
    unreachable!("some number is unused")
}

/// As much of `text` as any file system takes in a name.
pub(crate) fn safe_name(text: &str) -> String {
    text.chars().take(56).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
}
