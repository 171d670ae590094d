//! Many runs: experiments, times varied settings, times seeds.
//!
//! A study's folder holds its [`Plan`], and for each [`Variant`] a folder with its experiment file
//! and a [`Record`] for each seed. Every file is written whole, and has the same bytes whoever
//! writes it. So any number of machines can share the folder, without locks.

mod design;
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
pub use record::{Record, as_text};
pub use summary::{Comparison, Estimate, Group, Measure, StudySummary, Test};
pub use work::{Job, Shard};

use crate::{Error, Experiment, Result, RunFolder, difference::first_difference, files, folder};

/// A study and its folder.
#[derive(Debug)]
pub struct Study {
    path: PathBuf,
    plan: Plan,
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
    /// The CRC-32 of its experiment file. It names the folder, so other settings never share one.
    checksum: u32,
}

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAX_VARIANTS: usize = 1000;
const MAX_RUNS: u64 = 1_000_000;

impl Study {
    /// What the study is of.
    pub const PLAN: &str = "study.json";
    /// A row for each run.
    pub const RUNS: &str = "runs.csv";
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
        let study = Self { path, plan };
        let earlier = (!folder::is_empty(&study.path)?).then(|| Self::open(&study.path));
        let earlier = earlier.transpose()?;
        if let Some(cause) = earlier.as_ref().and_then(|earlier| study.conflict(earlier, &texts)) {
            let help = "Results of different settings are never mixed; use another --out";
            return Err(Error::in_file(&study.path, format!("{cause}. {help}")));
        }
        if earlier.is_none_or(|earlier| earlier.plan != study.plan) {
            study.write(Self::PLAN, pretty(&study.plan))?;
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
            let cause = "this is no study's folder, as it has no study.json, nor an empty one";
            return Err(Error::in_file(path, cause));
        }
        let plan = serde_json::from_str::<Plan>(&files::read_text(&file)?);
        let plan = plan.map_err(|error| Error::in_file(&file, error))?;
        if plan.variants.iter().any(|variant| variant.values.len() != plan.keys.len()) {
            return Err(Error::in_file(&file, "a variant needs one value for each key"));
        }
        check_size(plan.variants.len(), &plan.seeds).map_err(|why| Error::in_file(&file, why))?;
        Ok(Self { path: path.into(), plan })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Which runs it has.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The file with which `thigmo evolve FILE --seed N` repeats any run of `variant`.
    pub fn experiment_file(&self, variant: &Variant) -> PathBuf {
        self.folder(variant).join(RunFolder::EXPERIMENT)
    }

    /// Writes the table and the summary of `runs`, as [`Self::runs`] gives them.
    pub fn write_results(&self, runs: &[Vec<Record>]) -> Result<StudySummary> {
        let summary = StudySummary::of(&self.plan, runs);
        self.write(Self::RUNS, record::table(&self.plan, runs))?;
        self.write(Self::SUMMARY, pretty(&summary))?;
        Ok(summary)
    }

    /// Writes a file at the top of its folder, all at once or not at all.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        files::write_new(&self.path.join(name), contents)
    }

    fn folder(&self, variant: &Variant) -> PathBuf {
        let words = [std::slice::from_ref(&variant.experiment), &variant.values].concat();
        let name = format!("{}-{:08x}", folder::safe_name(&words.join("-")), variant.checksum);
        self.path.join("runs").join(name)
    }

    /// Why this study, whose experiment files are `texts`, can't take over from `earlier`.
    fn conflict(&self, earlier: &Self, texts: &[String]) -> Option<String> {
        let (old, new) = (&earlier.plan.seeds, &self.plan.seeds);
        if new.start > old.start || new.end < old.end {
            let (first, last) = (old.start, old.end - 1);
            return Some(format!(
                "the study here has seeds {first} to {last}, and this one leaves some out"
            ));
        }
        let labels = Vec::from_iter(self.plan.variants.iter().map(|new| self.plan.label(new)));
        let changed = |old: &Variant| {
            let label = earlier.plan.label(old);
            let Some(place) = labels.iter().position(|new| *new == label) else {
                return Some(format!("the study here has `{label}`, and this one doesn't"));
            };
            (self.plan.variants[place] != *old).then(|| {
                let before = files::read_text(&earlier.experiment_file(old)).ok();
                let difference = before.and_then(|text| first_difference(&text, &texts[place]));
                format!("in `{label}`, {}", difference.unwrap_or("the settings differ".into()))
            })
        };
        earlier.plan.other_version().or_else(|| earlier.plan.variants.iter().find_map(changed))
    }
}

impl Plan {
    /// What tables and charts call `variant`, such as `ron evolution.population=200`.
    pub fn label(&self, variant: &Variant) -> String {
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
        folder::safe_name(&words.join("-"))
    }

    fn other_version(&self) -> Option<String> {
        let version = &self.version;
        (version != VERSION).then(|| format!("Thigmo {version} began this study, not {VERSION}"))
    }
}

fn check_size(variants: usize, seeds: &Range<u64>) -> Result<(), String> {
    let runs = seeds.end.saturating_sub(seeds.start).saturating_mul(variants as u64);
    if variants > MAX_VARIANTS {
        Err(format!("a study has at most {MAX_VARIANTS} combinations of experiments and values"))
    } else if !(1..=MAX_RUNS).contains(&runs) {
        Err(format!("a study has from 1 to {MAX_RUNS} runs, and this one would have {runs}"))
    } else if seeds.end - 1 > i64::MAX as u64 {
        Err(format!("the last seed is larger than {}", i64::MAX))
    } else {
        Ok(())
    }
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("plans and summaries are plain data") + "\n"
}
