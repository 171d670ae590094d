//! Many runs: experiments, times varied settings, times seeds.
//!
//! A study's folder holds its [`Plan`], and for each [`Variant`] a folder with its experiment file
//! and a [`Record`] for each seed. Every file is written whole, and has the same bytes whoever
//! writes it. So any number of machines can share the folder, without locks.

mod answer;
mod design;
mod generations;
mod record;
mod summary;
mod work;

use std::{
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

pub use design::Design;
pub use record::{Record, as_text, success_rule};
pub use summary::{Comparison, Estimate, Group, Measure, StudySummary, Test};
pub use work::{Job, Shard};

use crate::{
    difference::first_difference,
    effects::Purpose,
    error::{Error, FolderFault, RequestFault, Result, StudyConflict},
    experiment::Experiment,
    extensions::Extensions,
    files::{self, pretty_json},
    folder::is_empty,
    layout::{self, safe_name},
    ledger::Ledger,
    request::Request,
};

/// A study and its folder.
///
/// ```
/// use thigmo_experiment::{
///     Request,
///     study::{Design, Shard, Study},
/// };
///
/// # let temporary = tempfile::tempdir()?;
/// # let out = temporary.path();
/// let design = Design {
///     experiments: vec!["ron".into()],
///     changes: Request { set: vec!["evolution.generations=2".into()], ..Request::default() },
///     vary: vec!["evolution.population=10,40".into()],
///     first_seed: 1,
///     seeds: 3,
///     ..Design::default()
/// };
/// let study = Study::create(&design, Some(out), |_| {})?;
/// study.run(&study.missing(Shard::ALL), || {})?;
/// let summary = study.write_results(&study.runs()?)?;
/// assert_eq!(summary.variants[1].label, "ron evolution.population=40");
/// assert_eq!(summary.variants[1].runs, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Study {
    path: PathBuf,
    plan: Plan,
    ledger: Ledger,
    extensions: Extensions,
}

/// Which runs a study has: `study.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The version of Thigmo that makes them.
    pub version: String,
    /// The seeds of each variant.
    pub seeds: Range<u64>,
    /// The settings that are varied.
    pub keys: Vec<String>,
    /// Whether each seed draws its own set of the built-in corridors, which all variants then share,
    /// and runs with one seed are compared as a pair.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paired: bool,
    /// Each experiment with each combination of values.
    pub variants: Vec<Variant>,
}

/// An experiment with one value for each varied setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    /// The experiment's name.
    pub experiment: String,
    /// A value for each of [`Plan::keys`], as typed.
    pub values: Vec<String>,
    /// What the user calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The CRC-32 of its experiment file. It names the folder, so other settings never share one.
    checksum: u32,
}

const VERSION: &str = env!("CARGO_PKG_VERSION");
const CORRIDOR_SET: &str = "training.corridor_set";
const MAX_VARIANTS: usize = 1000;
const MAX_RUNS: u64 = 1_000_000;

impl Study {
    /// What the study is of.
    pub const PLAN: &str = layout::PLAN;
    /// A row for each run.
    pub const RUNS: &str = "runs.csv";
    /// A row for each run and generation.
    pub const GENERATIONS: &str = "generations.csv";
    /// The [`StudySummary`].
    pub const SUMMARY: &str = "summary.json";

    /// Sets `design` up in `out`, or else under `studies`. The folder is new or empty, or holds a
    /// study that this one only adds to. `loaded` is shown each experiment once.
    pub fn create(
        design: &Design,
        out: Option<&Path>,
        loaded: impl FnMut(&Experiment),
    ) -> Result<Self> {
        let (plan, texts) = design.plan(loaded)?;
        let path = out.map_or_else(|| Path::new("studies").join(plan.name()), Path::to_owned);
        fs::create_dir_all(&path).map_err(|error| Error::in_file(&path, error))?;
        let extensions = design.changes.extensions.clone();
        let mut study = Self { ledger: Ledger::of(&path), path, plan, extensions };
        let file = study.path.join(Self::PLAN);
        let earlier = (!is_empty(&study.path)?).then(|| Self::open(&study.path)).transpose()?;
        earlier.iter().for_each(|earlier| study.plan.keep_names(&earlier.plan));
        match earlier {
            None => files::write_new(&file, pretty_json(&study.plan))?,
            Some(earlier) => 'update: {
                if earlier.plan.has_same_runs(&study.plan) {
                    // Whichever version began it, asking for the same runs adds none.
                    study.plan.version = earlier.plan.version.clone();
                    if study.plan == earlier.plan {
                        break 'update;
                    }
                } else if let Some(conflict) = study.conflict(&earlier, &texts) {
                    return Err(FolderFault::OtherStudy(conflict).at(&study.path));
                }
                // Another shard may have written the new plan by now.
                let (old, new) = (files::read(&file)?, pretty_json(&study.plan));
                if old != pretty_json(&earlier.plan).as_bytes() && old != new.as_bytes() {
                    study.ledger.keep_copy(&file, &old)?;
                }
                files::write(&file, new)?;
            }
        }
        for (variant, text) in study.plan.variants.iter().zip(texts) {
            let (folder, file) = (study.folder(variant), study.experiment_file(variant));
            fs::create_dir_all(&folder).map_err(|error| Error::in_file(&folder, error))?;
            if !file.exists() {
                files::write_new(&file, text)?;
            }
        }
        Ok(study)
    }

    /// The study at `path`, finished or not. Opening writes nothing.
    pub fn open(path: &Path) -> Result<Self> {
        let file = path.join(Self::PLAN);
        if !file.is_file() {
            return Err(FolderFault::NoStudy.at(path));
        }
        let plan = serde_json::from_str::<Plan>(&files::read_text(&file)?);
        let plan = plan.map_err(|error| Error::in_file(&file, error))?;
        if plan.variants.iter().any(|variant| variant.values.len() != plan.keys.len()) {
            return Err(Error::in_file(&file, "a variant needs one value for each key"));
        }
        check_size(plan.variants.len(), &plan.seeds).map_err(|why| Error::in_file(&file, why))?;
        Ok(Self {
            path: path.into(),
            plan,
            ledger: Ledger::of(path),
            extensions: Extensions::default(),
        })
    }

    /// For a study that was begun with `extensions`.
    pub fn with_extensions(self, extensions: Extensions) -> Self {
        Self { extensions, ..self }
    }

    /// The experiment of one run, in which to test its winner.
    pub fn experiment(&self, variant: &Variant, seed: u64) -> Result<Experiment> {
        self.load(variant, seed, Purpose::Test)
    }

    fn load(&self, variant: &Variant, seed: u64, purpose: Purpose) -> Result<Experiment> {
        let request = Request {
            experiment: self.experiment_file(variant).to_string_lossy().into(),
            seed: Some(seed),
            set: self.plan.change_for(seed).into_iter().collect(),
            extensions: self.extensions.clone(),
            ..Request::default()
        };
        // The draw of the corridors need not matter to every variant.
        Ok(request.load_and_review(purpose)?.0)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Which runs it has.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The experiment file that, with its seed, repeats any run of `variant`.
    pub fn experiment_file(&self, variant: &Variant) -> PathBuf {
        self.folder(variant).join(layout::EXPERIMENT)
    }

    /// Writes the tables and the summary of `runs`, as [`Self::runs`] gives them.
    pub fn write_results(&self, runs: &[Vec<Record>]) -> Result<StudySummary> {
        let summary = StudySummary::of(&self.plan, runs);
        let table =
            |runs: &[_]| String::from_utf8_lossy(&record::table(&self.plan, runs)).into_owned();
        // Migrating a record changes its figures.
        self.ledger.update(Self::RUNS, &table(runs), || table(&self.stored_runs()))?;
        self.ledger.write(Self::GENERATIONS, self.generations_table(runs))?;
        self.ledger.write(Self::SUMMARY, pretty_json(&summary))?;
        Ok(summary)
    }

    /// Writes further files at the top of its folder, and knows which of the user's were in the way.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn folder(&self, variant: &Variant) -> PathBuf {
        let words = [std::slice::from_ref(&variant.experiment), &variant.values].concat();
        let name = format!("{}-{:08x}", safe_name(&words.join("-")), variant.checksum);
        self.path.join("runs").join(name)
    }

    /// Why this study, whose experiment files are `texts`, can't take over from `earlier`.
    fn conflict(&self, earlier: &Self, texts: &[String]) -> Option<StudyConflict> {
        let (old, new) = (&earlier.plan.seeds, &self.plan.seeds);
        if new.start > old.start || new.end < old.end {
            return Some(StudyConflict::Seeds(old.clone()));
        }
        if self.plan.paired != earlier.plan.paired {
            return Some(StudyConflict::Pairing { was_paired: earlier.plan.paired });
        }
        let labels = Vec::from_iter(self.plan.variants.iter().map(|new| self.plan.settings(new)));
        let changed = |old: &Variant| {
            let label = earlier.plan.settings(old);
            let Some(place) = labels.iter().position(|new| *new == label) else {
                return Some(StudyConflict::Variant(label));
            };
            (self.plan.variants[place].checksum != old.checksum).then(|| {
                let before = files::read_text(&earlier.experiment_file(old)).ok();
                let difference = before.and_then(|text| first_difference(&text, &texts[place]));
                StudyConflict::Settings { label, difference }
            })
        };
        earlier.plan.other_version().or_else(|| earlier.plan.variants.iter().find_map(changed))
    }
}

impl Plan {
    /// What tables and charts call `variant`: its name, or else its [settings](Self::settings).
    pub fn label(&self, variant: &Variant) -> String {
        variant.name.clone().unwrap_or_else(|| self.settings(variant))
    }

    /// The change to a variant's experiment file that its run with `seed` has, as `KEY=VALUE`.
    pub fn change_for(&self, seed: u64) -> Option<String> {
        self.paired.then(|| format!("{CORRIDOR_SET}={seed}"))
    }

    /// What sets `variant` apart, such as `ron evolution.population=200`.
    pub fn settings(&self, variant: &Variant) -> String {
        let values = self.keys.iter().zip(&variant.values);
        values.fold(variant.experiment.clone(), |label, (key, v)| format!("{label} {key}={v}"))
    }

    /// How many runs there are when all are done.
    pub fn runs(&self) -> usize {
        self.variants.len() * (self.seeds.end - self.seeds.start) as usize
    }

    fn name(&self) -> String {
        let mut words = Vec::from_iter(self.variants.iter().map(|v| v.experiment.as_str()));
        words.dedup();
        words.extend(self.keys.iter().filter_map(|key| key.rsplit('.').next()));
        safe_name(&words.join("-"))
    }

    fn has_same_runs(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Variant, &Variant)| a.is_same_as(b);
        (&self.seeds, &self.keys, self.paired) == (&other.seeds, &other.keys, other.paired)
            && self.variants.len() == other.variants.len()
            && self.variants.iter().zip(&other.variants).all(is_same)
    }

    fn keep_names(&mut self, earlier: &Self) {
        for variant in self.variants.iter_mut().filter(|variant| variant.name.is_none()) {
            let known = earlier.variants.iter().find(|old| old.is_same_as(variant));
            variant.name = known.and_then(|old| old.name.clone());
        }
    }

    fn other_version(&self) -> Option<StudyConflict> {
        (self.version != VERSION).then(|| StudyConflict::Version(self.version.clone()))
    }
}

impl Variant {
    /// Whether it has the same runs, whatever it is called.
    fn is_same_as(&self, other: &Self) -> bool {
        (&self.experiment, &self.values, self.checksum)
            == (&other.experiment, &other.values, other.checksum)
    }
}

fn check_size(variants: usize, seeds: &Range<u64>) -> Result<(), RequestFault> {
    let runs = seeds.end.saturating_sub(seeds.start).saturating_mul(variants as u64);
    if variants > MAX_VARIANTS {
        Err(RequestFault::TooManyVariants { most: MAX_VARIANTS })
    } else if !(1..=MAX_RUNS).contains(&runs) {
        Err(RequestFault::RunsOutOfRange { runs, most: MAX_RUNS })
    } else if seeds.end - 1 > i64::MAX as u64 {
        Err(RequestFault::LastSeedTooLarge)
    } else {
        Ok(())
    }
}
