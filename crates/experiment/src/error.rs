//! Errors that carry their facts. Their text is for a person, and names no flag and no command.

use std::{
    fmt,
    ops::Range,
    path::{Path, PathBuf},
};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::builtin::Catalog;

/// Why something could not be done.
///
/// ```
/// use thigmo_experiment::{Error, Request, SettingFault};
///
/// let request = Request { set: vec!["evolution.elits=1".into()], ..Request::default() };
/// let Err(Error::Setting { key, fault, .. }) = request.load() else { panic!() };
/// assert_eq!(key, "evolution.elits");
/// assert!(matches!(fault, SettingFault::UnknownKey { .. }));
/// assert_eq!(fault.to_string(), "unknown key `elits`; did you mean `elites`?");
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read, understood or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// Which file.
        path: PathBuf,
        /// Why. It keeps its type, such as [`std::io::Error`].
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// A TOML file or a program can't be parsed.
    #[error("{}", at.show(Level::ERROR, cause))]
    Syntax {
        /// Where.
        at: Box<Excerpt>,
        /// What was expected there.
        cause: String,
    },
    /// A setting can't be followed.
    #[error("{}", origin.show(Level::ERROR, key, fault))]
    Setting {
        /// Where it was set.
        origin: Origin,
        /// Its dotted name, such as `evolution.population`; empty if the fault is of no one key.
        key: String,
        /// What is wrong with it.
        fault: SettingFault,
    },
    /// The request is wrong, whatever the files hold.
    #[error(transparent)]
    Request(#[from] RequestFault),
    /// The folder of a run or a study can't be used as was asked.
    #[error("{}: {fault}", path.display())]
    Folder {
        /// The folder, or the file in it that is at fault.
        path: PathBuf,
        /// What is in the way.
        fault: FolderFault,
    },
    /// A task or a fitness of one's own gave costs that can't be used.
    #[error(transparent)]
    Run(#[from] thigmo_gp::RunError),
    /// The robot has a fault that would make a study a waste of time.
    #[error(transparent)]
    Obstacle(#[from] thigmo_task::Obstacle),
    /// The system would not start a study's threads.
    #[error(transparent)]
    Threads(Box<dyn std::error::Error + Send + Sync>),
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// A fault of a whole file.
    pub fn in_file(
        path: &Path,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        Self::File { path: path.into(), cause: cause.into() }
    }

    /// A fault at `span` of a file's `text`, shown with its line.
    pub(crate) fn at(file: &str, text: &str, span: Range<usize>, cause: &str) -> Self {
        Self::Syntax { at: Excerpt::new(file, text, span), cause: cause.into() }
    }

    /// Whether the fault is in what was asked, and in no file.
    pub fn is_in_request(&self) -> bool {
        matches!(
            self,
            Self::Request(_) | Self::Setting { origin: Origin::Set(_) | Origin::Vary(_), .. }
        )
    }
}

/// Where a setting was given.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Origin {
    /// A place in a file.
    Line(Box<Excerpt>),
    /// A file as a whole.
    File(PathBuf),
    /// One of [`Request::set`](crate::Request::set), as it was written.
    Set(String),
    /// One of [`Design::vary`](crate::study::Design::vary), or one value of it.
    Vary(String),
    /// It can't be traced.
    Unknown,
}

impl Origin {
    pub(crate) fn show(&self, level: Level<'_>, key: &str, fault: &SettingFault) -> String {
        let cause = if key.is_empty() { fault.to_string() } else { format!("{key}: {fault}") };
        match self {
            Self::Line(at) => at.show(level, &cause),
            Self::File(path) => format!("{}: {cause}", path.display()),
            Self::Set(change) | Self::Vary(change) => format!("{change}: {cause}"),
            Self::Unknown => cause,
        }
    }
}

/// A place in a text file.
#[derive(Clone, PartialEq)]
pub struct Excerpt {
    file: String,
    text: String,
    span: Range<usize>,
}

impl Excerpt {
    pub(crate) fn new(file: &str, text: &str, span: Range<usize>) -> Box<Self> {
        let span = span.start.min(text.len())..span.end.min(text.len());
        Box::new(Self { file: file.into(), text: text.into(), span })
    }

    /// The file's path, or a built-in file's name.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        1 + self.text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count()
    }

    fn show(&self, level: Level<'_>, cause: &str) -> String {
        let mark = AnnotationKind::Primary.span(self.span.clone());
        let snippet = Snippet::source(&self.text).path(&self.file).annotation(mark);
        Renderer::plain().render(&[level.no_name().primary_title(cause).element(snippet)])
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line())
    }
}

/// What is wrong with a setting.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingFault {
    /// Its table has no such key.
    #[error("unknown key `{typed}`{}", choices(typed, known))]
    UnknownKey {
        /// What was written.
        typed: String,
        /// The table's keys.
        known: &'static [&'static str],
    },
    /// It takes one of a few words, and this is none of them.
    #[error("unknown value `{typed}`{}", choices(typed, known))]
    UnknownValue {
        /// What was written.
        typed: String,
        /// The words.
        known: &'static [&'static str],
    },
    /// Its table needs this key.
    #[error("missing key `{0}`")]
    MissingKey(&'static str),
    /// It takes text, and has a value of this other type.
    #[error("invalid type: {0}, expected text in quotes")]
    NotText(&'static str),
    /// It names a preset or a robot that isn't there.
    #[error(transparent)]
    NotFound(NotFound),
    /// Its key leads into a plain value, or past the end of a list.
    #[error("there is no such setting")]
    NoSuchSetting,
    /// A change lacks its `=`, and should have this form.
    #[error("write it as {0}")]
    Malformed(&'static str),
    /// Nothing would come of it, for this reason.
    #[error("this has no effect, since {0}")]
    NoEffect(&'static str),
    /// The task or the engine can't be run with it.
    #[error("{0}")]
    Task(Box<thigmo_task::Error>),
    /// Its value is of the wrong type, or at odds with another.
    #[error("{0}")]
    Invalid(String),
}

fn choices(typed: &str, known: &[&str]) -> String {
    match thigmo_sexpr::nearest(typed, known.iter().copied()) {
        Some(near) => format!("; did you mean `{near}`?"),
        None => format!(", expected one of `{}`", known.join("`, `")),
    }
}

/// A name that is no file, and is not built in.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct NotFound {
    /// What was written.
    pub name: String,
    /// The built-in files that it was looked for among.
    pub among: &'static Catalog,
}

impl fmt::Display for NotFound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, among } = self;
        let names = Vec::from_iter(among.names()).join(", ");
        write!(f, "`{name}` is no file and no {} ({names}).", among.kind)?;
        let near = thigmo_sexpr::nearest(name, among.names());
        near.map_or(Ok(()), |near| write!(f, " Did you mean `{near}`?"))
    }
}

/// What is wrong with a [`Request`](crate::Request) or a [`Design`](crate::study::Design).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestFault {
    /// It names a preset or a robot that isn't there.
    #[error(transparent)]
    NotFound(NotFound),
    /// An experiment file could not hold this seed.
    #[error("the seed {0} is larger than {max}", max = i64::MAX)]
    SeedTooLarge(u64),
    /// It asks for one way to drive, and names an experiment that is for the other.
    #[error("the experiment `{0}` is for the other way to drive")]
    OtherDrive(String),
    /// It has changes for every map, and no map.
    #[error("a start, a goal, a cell size and a wall thickness apply only to map files")]
    NoMapToChange,
    /// It has a goal for a task that has none.
    #[error("following walls has no goal")]
    GoalWithoutUse,
    /// Nothing says which robot this program is for.
    #[error("{} is not in a run folder, so say which robot it is for", .0.display())]
    ProgramWithoutRobot(PathBuf),
    /// The settings name a part that is written in Rust, and the request lacks it.
    #[error(
        "this experiment has the custom {part} `{name}`, so this needs the Rust program that made it"
    )]
    MissingExtension {
        /// `task`, `fitness` or `policies`.
        part: &'static str,
        /// What the settings call it.
        name: String,
    },
    /// A program is to be tested on this map as if it were new.
    #[error("{0} can't be held out, since it was trained on")]
    HeldOutWasTrainedOn(String),
    /// A study sets or varies `seed`.
    #[error("a study has a range of seeds, so it can't set or vary `seed`")]
    SeedInStudy,
    /// A study's short names are not one for each of these variants, or two are the same.
    #[error("give a different name to each variant, in this order: {}", .0.join("; "))]
    VariantNames(Vec<String>),
    /// Each seed of a study is to draw its own corridors, and no variant takes its draw from a setting.
    #[error(
        "no variant follows a schedule of the built-in corridors, or `training.corridor_set` is given too"
    )]
    NoMapsToDraw,
    /// A study varies its maps in this way, and is also given maps for all variants.
    #[error("{0}: the given maps would take the place of every value")]
    VariedMapsReplaced(String),
    /// A study has two variants with this label.
    #[error(
        "`{0}` is in the study twice; each value must differ, and so must each experiment's `name`"
    )]
    RepeatedVariant(String),
    /// A study has too many variants.
    #[error("a study has at most {most} combinations of experiments and values")]
    TooManyVariants {
        /// The limit.
        most: usize,
    },
    /// A study has no runs, or too many.
    #[error("a study has from 1 to {most} runs, and this one would have {runs}")]
    RunsOutOfRange {
        /// How many it would have.
        runs: u64,
        /// The limit.
        most: u64,
    },
    /// An experiment file could not hold a study's last seed.
    #[error("the last seed is larger than {}", i64::MAX)]
    LastSeedTooLarge,
}

/// Why the folder of a run or a study can't be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FolderFault {
    /// It has no `experiment.toml`.
    #[error("this is no run folder: it has no experiment.toml")]
    NoExperiment,
    /// It has an `experiment.toml`, but not one that a run wrote for itself.
    #[error("this is no run folder: it has an experiment.toml, but no run was begun here")]
    NoRun,
    /// A new run needs an empty folder.
    #[error("the folder is not empty, and no run overwrites another")]
    NotEmpty {
        /// Whether what it holds is a run.
        has_run: bool,
    },
    /// Another process holds its lock.
    #[error("another process is writing this run")]
    Busy,
    /// Its checkpoint is damaged, or is of other settings or another format.
    #[error("{0}")]
    BadCheckpoint(Box<dyn std::error::Error + Send + Sync>),
    /// The same of the checkpoint that keeps the winner from before an extension.
    #[error("{0}. Without this file, the winner of the last generation stands")]
    BadEarlierWinner(Box<dyn std::error::Error + Send + Sync>),
    /// Its run has stopped early, and more generations would stop at once.
    #[error("the run can't go on, since {0}; see `evolution.target_cost` and `evolution.stall`")]
    Stopped(thigmo_gp::StopReason),
    /// It has no `study.json`.
    #[error("this is no study's folder, as it has no study.json, nor an empty one")]
    NoStudy,
    /// Its study has runs that would not go with those asked for.
    #[error("{0}. Results of different settings are never mixed")]
    OtherStudy(StudyConflict),
    /// A variant's `experiment.toml` is not the one that its runs were made with.
    #[error("it has changed since the study began")]
    VariantEdited,
}

impl FolderFault {
    pub(crate) fn at(self, path: &Path) -> Error {
        Error::Folder { path: path.into(), fault: self }
    }
}

/// How a study that is asked for does more than add to the one in its folder.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum StudyConflict {
    /// Its seeds draw their own corridors and the new one's don't, or the other way round.
    #[error("{}", if *.was_paired { "the study here pairs its runs, and this one does not" } else { "this study pairs its runs, and the one here does not" })]
    Pairing {
        /// Whether the study in the folder is the paired one.
        was_paired: bool,
    },
    /// This other version began it.
    #[error("Thigmo {0} began this study, so {now} can't add runs", now = env!("CARGO_PKG_VERSION"))]
    Version(String),
    /// It leaves out some of these seeds.
    #[error("the study here has seeds {} to {}, and this one leaves some out", .0.start, .0.end - 1)]
    Seeds(Range<u64>),
    /// It leaves out the variant with this label.
    #[error("the study here has `{0}`, and this one doesn't")]
    Variant(String),
    /// It changes a variant's settings.
    #[error("in `{label}`, {}", difference.as_deref().unwrap_or("the settings differ"))]
    Settings {
        /// Which variant.
        label: String,
        /// The first setting that differs, in words, if the old ones can be read.
        difference: Option<String>,
    },
}

/// A setting that can't be followed, before it is traced to its file.
#[derive(Debug)]
pub(crate) struct BadSetting {
    pub key: String,
    pub fault: SettingFault,
}

impl BadSetting {
    pub fn new(key: impl Into<String>, cause: impl ToString) -> Self {
        Self { key: key.into(), fault: SettingFault::Invalid(cause.to_string()) }
    }

    /// The error, given where the setting came from.
    pub fn traced(self, origin: Origin) -> Error {
        Error::Setting { origin, key: self.key, fault: self.fault }
    }
}

impl From<BadSetting> for Error {
    fn from(bad: BadSetting) -> Self {
        bad.traced(Origin::Unknown)
    }
}

impl From<thigmo_task::Error> for BadSetting {
    fn from(error: thigmo_task::Error) -> Self {
        Self { key: error.key(), fault: SettingFault::Task(Box::new(error)) }
    }
}

impl From<thigmo_task::Error> for Error {
    fn from(error: thigmo_task::Error) -> Self {
        BadSetting::from(error).into()
    }
}
