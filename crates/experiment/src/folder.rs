//! A run's files.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use thigmo_sexpr::Tree;

use crate::{Error, Experiment, Result, Run, Summary, files};

/// The folder that a run writes to.
#[derive(Debug)]
pub struct RunFolder {
    path: PathBuf,
}

impl RunFolder {
    /// The settings that repeat the run.
    pub const EXPERIMENT: &str = "experiment.toml";
    /// The winner.
    pub const BEST: &str = "best.sexpr";
    /// A row for each generation.
    pub const GENERATIONS: &str = "generations.csv";
    /// What the run came to.
    pub const SUMMARY: &str = "summary.json";

    /// Claims `out`, which must be new or empty, or else a new folder under `runs`.
    pub fn create(experiment: &Experiment, out: Option<&Path>) -> Result<Self> {
        let path = out.map_or_else(|| unused_folder(experiment), |out| Ok(out.to_owned()))?;
        fs::create_dir_all(&path).map_err(|error| Error::in_file(&path, error))?;
        let is_empty =
            path.read_dir().map_err(|error| Error::in_file(&path, error))?.next().is_none();
        if !is_empty
            || fs::File::create_new(path.join(Self::EXPERIMENT))
                .is_err_and(|e| e.kind() == ErrorKind::AlreadyExists)
        {
            return Err(Error::in_file(
                &path,
                "the folder is not empty, and no run overwrites another",
            ));
        }
        files::write(&path.join(Self::EXPERIMENT), experiment.to_toml())?;
        Ok(Self { path })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the winner, the generations and the summary.
    pub fn write_results(&self, run: &Run<'_>, winner: &Tree, summary: &Summary) -> Result<()> {
        let mut table = csv::Writer::from_writer(Vec::new());
        let written = run.generations().try_for_each(|row| table.serialize(row));
        written.expect("rows of numbers can be written to memory");
        files::write(
            &self.path.join(Self::GENERATIONS),
            table.into_inner().expect("memory takes any write"),
        )?;
        files::write(&self.path.join(Self::BEST), run.experiment().print(winner) + "\n")?;
        let json = serde_json::to_string_pretty(summary).expect("a summary is plain data");
        files::write(&self.path.join(Self::SUMMARY), json + "\n")
    }
}

fn unused_folder(experiment: &Experiment) -> Result<PathBuf> {
    let (runs, settings) = (Path::new("runs"), experiment.settings());
    fs::create_dir_all(runs).map_err(|error| Error::in_file(runs, error))?;
    let safe = |c: char| if c.is_alphanumeric() { c } else { '-' };
    let stem = format!(
        "{}-{}",
        String::from_iter(settings.name.chars().take(60).map(safe)),
        settings.seed
    );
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
