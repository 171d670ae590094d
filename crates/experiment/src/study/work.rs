//! Finding a study's missing runs, making them, and reading them back.

use std::{
    path::PathBuf,
    str::FromStr,
    sync::atomic::{AtomicUsize, Ordering},
};

use rayon::prelude::*;
use thigmo_task::Run;

use super::{Record, Study};
use crate::{
    effects::Purpose,
    error::{Error, FolderFault, Result},
    files,
    folder::generations_csv,
};

/// One of several equal parts of a study, written `I/N` with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    of: usize,
}

impl Shard {
    /// The whole study.
    pub const ALL: Self = Self { number: 1, of: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(i, n)| (i.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(number), Ok(of))) if (1..=of).contains(&number) => Ok(Self { number, of }),
            _ => Err("write it as I/N, with I from 1 to N"),
        }
    }
}

/// One run of a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    variant: usize,
    seed: u64,
}

impl Study {
    /// For each variant, its finished runs in the order of their seeds.
    pub fn runs(&self) -> Result<Vec<Vec<Record>>> {
        let of_variant = |(variant, records): (usize, Vec<_>)| {
            records.into_par_iter().map(|record| self.migrated(variant, record)).collect()
        };
        self.stored_runs().into_par_iter().enumerate().map(of_variant).collect()
    }

    /// The same as their files have them.
    pub(super) fn stored_runs(&self) -> Vec<Vec<Record>> {
        let of_variant = |variant| {
            let seeds = self.plan.seeds.clone().into_par_iter();
            seeds.filter_map(|seed| self.record(Job { variant, seed })).collect()
        };
        (0..self.plan.variants.len()).into_par_iter().map(of_variant).collect()
    }

    /// All that [`Self::runs`] gives, if none is missing. It soon finds out when one is.
    pub fn all_runs(&self) -> Result<Option<Vec<Vec<Record>>>> {
        let is_whole =
            |runs: &Vec<Vec<_>>| runs.iter().map(Vec::len).sum::<usize>() == self.plan.runs();
        let all_exist = self.jobs().all(|job| self.record_file(job).exists());
        Ok(all_exist.then(|| self.runs()).transpose()?.filter(is_whole))
    }

    /// The figures of a record of format 1 may be of training maps, so its winner is verified again.
    fn migrated(&self, variant: usize, record: Record) -> Result<Record> {
        if record.maps.is_some() {
            return Ok(record);
        }
        let experiment = self.experiment(&self.plan.variants[variant], record.seed)?;
        let file = self.record_file(Job { variant, seed: record.seed });
        let tree = experiment.language().set().parse(&record.program);
        let tree = tree.map_err(|error| Error::in_file(&file, error))?;
        Ok(record.with(&experiment.verifier().assess(&tree)))
    }

    /// The runs of `shard` that have no record, or one that can't be read.
    pub fn missing(&self, shard: Shard) -> Vec<Job> {
        let jobs = Vec::from_iter(self.jobs().skip(shard.number - 1).step_by(shard.of));
        jobs.into_par_iter().filter(|&job| self.record(job).is_none()).collect()
    }

    /// Makes and records `jobs` on as many threads as rayon has, calling `done` after each.
    pub fn run(&self, jobs: &[Job], done: impl Fn() + Sync) -> Result<()> {
        self.check_can_make(jobs)?;
        let (threads, claimed) = (rayon::current_num_threads(), AtomicUsize::new(0));
        let workers = threads.min(jobs.len());
        // In one shared pool, a thread that waits inside its run would start another meanwhile.
        let work = |worker: usize| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads((threads + worker) / workers);
            let pool = pool.build().map_err(|error| Error::Threads(error.into()))?;
            let mut mine = std::iter::from_fn(|| jobs.get(claimed.fetch_add(1, Ordering::Relaxed)));
            mine.try_for_each(|&job| pool.install(|| self.make(job)).map(|()| done()))
                .inspect_err(|_| claimed.store(jobs.len(), Ordering::Relaxed))
        };
        std::thread::scope(|scope| {
            let started = Vec::from_iter((0..workers).map(|n| scope.spawn(move || work(n))));
            started.into_iter().try_for_each(|worker| worker.join().expect("a run doesn't panic"))
        })
    }

    /// Refuses `jobs`, if there are any, where their runs would differ from those already made.
    pub fn check_can_make(&self, jobs: &[Job]) -> Result<()> {
        if jobs.is_empty() {
            return Ok(());
        }
        if let Some(conflict) = self.plan.other_version() {
            return Err(FolderFault::OtherStudy(conflict).at(&self.path));
        }
        self.plan.variants.iter().try_for_each(|variant| {
            let file = self.experiment_file(variant);
            match crc32fast::hash(&files::read(&file)?) == variant.checksum {
                true => Ok(()),
                false => Err(FolderFault::VariantEdited.at(&file)),
            }
        })
    }

    fn make(&self, job: Job) -> Result<()> {
        let variant = &self.plan.variants[job.variant];
        let mut run = Run::new(&*self.load(variant, job.seed, Purpose::Evolve)?)?;
        let json = serde_json::to_string(&Record::of(&mut run)?).expect("a record is plain data");
        // The record comes last, since it says that the run is done.
        files::write_new(&self.generations_file(variant, job.seed), generations_csv(&run))?;
        let file = self.record_file(job);
        if file.exists() && self.record(job).is_none() {
            self.ledger.keep_copy(&file, &files::read(&file)?)?;
        }
        files::write_new(&file, json + "\n")
    }

    /// A variant's seeds come in a row, so that each shard gets its share of the slow variants.
    fn jobs(&self) -> impl Iterator<Item = Job> {
        let seeds = |variant| self.plan.seeds.clone().map(move |seed| Job { variant, seed });
        (0..self.plan.variants.len()).flat_map(seeds)
    }

    fn record(&self, job: Job) -> Option<Record> {
        let record: Record =
            serde_json::from_slice(&files::read(&self.record_file(job)).ok()?).ok()?;
        let generations = record.best_fitness.len();
        (record.seed == job.seed && generations > 0 && record.best_nodes.len() == generations)
            .then_some(record)
    }

    fn record_file(&self, job: Job) -> PathBuf {
        self.folder(&self.plan.variants[job.variant]).join(format!("{}.json", job.seed))
    }
}
