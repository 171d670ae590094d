//! A run's files.

mod extend;
mod lock;
mod rematch;

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use thigmo_sexpr::Tree;
use thigmo_task::{Run, Summary};

use crate::{
    checkpoint,
    error::{Error, FolderFault, Result},
    experiment::Experiment,
    extensions::Extensions,
    files, layers,
    layout::{self, experiment_file, safe_name},
    ledger::{Author, Ledger},
    request::Request,
};
use lock::LOCK;
use rematch::Champion;
pub use rematch::{Choice, Contestant, Rematch};

/// The folder that a run writes to. While this exists, no other process can write there.
///
/// ```
/// use thigmo_experiment::{Request, Run, RunFolder};
///
/// # let temporary = tempfile::tempdir()?;
/// # let out = temporary.path();
/// let set = vec!["evolution.generations=3".into(), "evolution.population=50".into()];
/// let request = Request { experiment: "ron".into(), seed: Some(1), set, ..Request::default() };
/// let experiment = request.load()?;
/// let mut folder = RunFolder::create(&experiment, Some(out))?;
/// let mut run = Run::new(&experiment)?;
/// run.step();
/// folder.checkpoint(&run)?;
/// drop(folder);
///
/// // Later, perhaps in another process:
/// let mut folder = RunFolder::open(out)?;
/// let experiment = folder.experiment()?;
/// let mut run = folder.resume(&experiment)?;
/// while run.step() {
///     folder.checkpoint_if_due(&run)?;
/// }
/// folder.checkpoint(&run)?;
/// let choice = folder.choose(&mut run)?;
/// let summary = run.summary(&choice.winner)?;
/// folder.write_results(&run, &choice, &summary)?;
/// assert_eq!(summary.generations, 3);
/// assert!(out.join(RunFolder::BEST).exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct RunFolder {
    path: PathBuf,
    lock: Option<File>,
    ledger: Ledger,
    last_checkpoint: Instant,
    extensions: Extensions,
    /// What its checkpoints record of the experiment.
    settings: String,
    /// The winner to beat, if the run was extended.
    earlier: Option<Champion>,
}

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(2);

impl RunFolder {
    /// The settings that repeat the run.
    pub const EXPERIMENT: &str = layout::EXPERIMENT;
    /// The winner.
    pub const BEST: &str = layout::BEST;
    /// A row for each generation.
    pub const GENERATIONS: &str = "generations.csv";
    /// What the run came to.
    pub const SUMMARY: &str = "summary.json";
    /// The run as it last stood.
    pub const CHECKPOINT: &str = "checkpoint.bin";
    /// In a run that was extended: the checkpoint of the winner that a later one must beat.
    pub const EARLIER_WINNER: &str = "earlier-winner.bin";

    /// Claims `out`, which must be new or empty, or else a new folder under `runs`.
    pub fn create(experiment: &Experiment, out: Option<&Path>) -> Result<Self> {
        let settings = experiment.to_stored_toml()?;
        let path = out.map_or_else(|| unused_folder(experiment), |out| Ok(out.to_owned()))?;
        fs::create_dir_all(&path).map_err(|error| Error::in_file(&path, error))?;
        // Once to leave no lock among someone's files, and again since another run may have begun.
        require_empty(&path)?;
        let folder = Self { settings: checkpoint::settings_of(experiment), ..Self::lock(&path)? };
        require_empty(&path)?;
        files::write_new(&path.join(Self::EXPERIMENT), settings)?;
        Ok(folder)
    }

    /// Claims the folder of an earlier run, to go on with it.
    pub fn open(path: &Path) -> Result<Self> {
        require_run(path)?;
        Self::lock(path)
    }

    /// For a run that was begun with `extensions`.
    pub fn with_extensions(self, extensions: Extensions) -> Self {
        Self { extensions, ..self }
    }

    /// The folder's experiment.
    pub fn experiment(&self) -> Result<Experiment> {
        self.request()?.load()
    }

    /// The experiment of the run folder at `path`. Reading needs no claim on it.
    pub fn read_experiment(path: &Path) -> Result<Experiment> {
        request(path)?.load()
    }

    fn request(&self) -> Result<Request> {
        Ok(Request { extensions: self.extensions.clone(), ..request(&self.path)? })
    }

    /// The run at `path` as of its checkpoint, or before its first generation if it has none.
    pub fn read_run(path: &Path, experiment: &Experiment) -> Result<Run> {
        let run = restore(&path.join(Self::CHECKPOINT), experiment, FolderFault::BadCheckpoint)?;
        run.map_or_else(|| Ok(Run::new(experiment)?), Ok)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether other processes are kept out, which not every file system can do.
    pub fn is_locked(&self) -> bool {
        self.lock.is_some()
    }

    /// Writes further files, and knows which of the user's were in the way.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Writes a checkpoint if the last one is two seconds old. Call it after each generation.
    pub fn checkpoint_if_due(&mut self, run: &Run) -> Result<()> {
        let is_due = self.last_checkpoint.elapsed() >= BETWEEN_CHECKPOINTS;
        if is_due { self.checkpoint(run) } else { Ok(()) }
    }

    /// Writes a checkpoint. If that fails, the one before it stays.
    pub fn checkpoint(&mut self, run: &Run) -> Result<()> {
        let bytes = checkpoint::encode(run, &self.settings)
            .map_err(|fault| Error::in_file(&self.path, fault))?;
        bytes.map_or(Ok(()), |bytes| files::write_new(&self.path.join(Self::CHECKPOINT), bytes))?;
        self.last_checkpoint = Instant::now();
        Ok(())
    }

    /// Writes the winner, the generations and the summary, and both winners of a rematch.
    pub fn write_results(&self, run: &Run, choice: &Choice, summary: &Summary) -> Result<()> {
        self.ledger.write(Self::GENERATIONS, generations_csv(run))?;

        let text = |tree: &Tree| run.recipe().print(tree) + "\n";
        let both = Vec::from_iter(choice.rematch.iter().flat_map(|it| [&it.earlier, &it.latest]));
        for winner in &both {
            let text = text(&winner.tree);
            self.ledger.write_over(&winner.file(), text.as_bytes(), &|_| Author::User)?;
        }
        let summed_up = || {
            let summary = self.stored_summary()?;
            run.recipe().language().set().parse(summary["program"].as_str()?).ok()
        };
        let judge = |old: &str| match old {
            _ if both.iter().any(|winner| text(&winner.tree) == old) => Author::Thigmo,
            _ if summed_up().is_some_and(|tree| text(&tree) == old) => Author::Unsure,
            _ => Author::User,
        };
        let best = text(&run.simplified(&choice.winner));
        self.ledger.write_over(Self::BEST, best.as_bytes(), &judge)?;
        self.ledger.write(Self::SUMMARY, files::pretty_json(summary)).map(drop)
    }

    /// The summary that is in the folder now, whichever version wrote it.
    fn stored_summary(&self) -> Option<serde_json::Value> {
        serde_json::from_str(&files::read_text(&self.path.join(Self::SUMMARY)).ok()?).ok()
    }

    fn lock(path: &Path) -> Result<Self> {
        let (lock, ledger) = (lock::lock(path)?, Ledger::of(path));
        let (last_checkpoint, (extensions, settings, earlier)) =
            (Instant::now(), Default::default());
        Ok(Self { path: path.into(), lock, ledger, last_checkpoint, extensions, settings, earlier })
    }
}

fn request(folder: &Path) -> Result<Request> {
    Ok(Request {
        experiment: experiment_file(folder)?.to_string_lossy().into(),
        ..Request::default()
    })
}

/// The run in the checkpoint `file`, if there is such a file.
fn restore(
    file: &Path,
    experiment: &Experiment,
    fault: fn(Box<dyn std::error::Error + Send + Sync>) -> FolderFault,
) -> Result<Option<Run>> {
    match checkpoint::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::in_file(file, error)),
        Ok(bytes) => {
            checkpoint::decode(Run::new(experiment)?, &checkpoint::settings_of(experiment), &bytes)
                .map(Some)
                .map_err(|cause| fault(cause.into()).at(file))
        }
    }
}

/// Refuses a folder whose `experiment.toml` is a user's own, or a study's.
fn require_run(folder: &Path) -> Result<()> {
    let file = experiment_file(folder)?;
    if [RunFolder::CHECKPOINT, LOCK].iter().any(|name| folder.join(name).exists()) {
        return Ok(());
    }
    let settings = layers::parse(&file.to_string_lossy(), &files::read_text(&file)?)?;
    let is_in_study = folder.join("../..").join(layout::PLAN).exists();
    match layers::is_stored(&settings) && !is_in_study {
        true => Ok(()),
        false => Err(FolderFault::NoRun.at(folder)),
    }
}

fn require_empty(folder: &Path) -> Result<()> {
    match is_empty(folder)? {
        true => Ok(()),
        false => Err(FolderFault::NotEmpty { has_run: require_run(folder).is_ok() }.at(folder)),
    }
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

/// A row for each generation of `run`, under a header.
pub(crate) fn generations_csv(run: &Run) -> Vec<u8> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let written = run.generations().try_for_each(|row| table.serialize(row));
    written.expect("rows of numbers can be written to memory");
    table.into_inner().expect("memory takes any write")
}
