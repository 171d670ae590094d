//! What a study came to: each variant in figures, and which differences are more than luck.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use super::{Plan, Record, Variant, answer::answer};
use thigmo_task::statistics::{Sample, holm, mann_whitney, vargha_delaney, wilcoxon, wilson};

/// A study's `summary.json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StudySummary {
    /// Which variant is ahead, by how much, and whether that is shown.
    pub answer: String,
    /// See [`Plan::paired`].
    pub paired: bool,
    /// One for each variant that has a run.
    pub variants: Vec<Group>,
    /// One for each pair that differs only in the experiment, or only in one setting.
    pub comparisons: Vec<Comparison>,
}

/// The runs of one variant.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    /// See [`Plan::label`].
    pub label: String,
    /// How many there are.
    pub runs: usize,
    /// See [`Record::is_success`].
    pub successes: usize,
    /// The 95% interval of their share.
    pub success_interval: [f64; 2],
    /// See [`Record::score`].
    pub score: Estimate,
    /// See [`Record::other_scores`].
    pub other_scores: BTreeMap<String, Estimate>,
    /// The winners' fitness in training.
    pub fitness: Estimate,
    /// The winners' size, after simplifying.
    pub nodes: Estimate,
}

/// A median over runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The middle run's figure.
    pub median: f64,
    /// Its 95% interval, given six runs or more.
    pub interval: Option<[f64; 2]>,
}

/// Two variants side by side.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The label of the one that comes later in the study.
    pub variant: String,
    /// The label of the earlier one.
    pub against: String,
    /// One for each of [`Measure::ALL`].
    pub tests: [Test; 3],
}

/// How two variants differ in one measure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Test {
    /// What is compared.
    pub measure: Measure,
    /// Vargha and Delaney's A: the chance that a run of `variant` is higher than one of `against`.
    /// In a paired study, than the one with its seed.
    pub effect: f64,
    /// In a paired study, the mean of the differences.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<f64>,
    /// By Mann and Whitney's U test, or in a paired study by Wilcoxon's signed-rank test.
    pub p: f64,
    /// The same after Holm's correction, over all tests of the study.
    pub p_holm: f64,
}

/// A figure that runs are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// See [`Record::score`].
    Score,
    /// The winner's fitness in training.
    Fitness,
    /// The winner's size, after simplifying.
    Nodes,
}

impl Measure {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Score, Self::Fitness, Self::Nodes];

    /// This figure of `run`.
    pub fn of(self, run: &Record) -> f64 {
        match self {
            Self::Score => run.score,
            Self::Fitness => run.fitness,
            Self::Nodes => run.nodes as f64,
        }
    }
}

/// Where more variants than this differ in one thing, each is compared only with the first.
const ALL_PAIRS_UP_TO: usize = 10;

impl StudySummary {
    /// Sums up `runs`, as [`Study::runs`](super::Study::runs) gives them.
    pub fn of(plan: &Plan, runs: &[Vec<Record>]) -> Self {
        let begun = plan.variants.iter().zip(runs).filter(|(_, runs)| !runs.is_empty());
        let (variants, runs): (Vec<_>, Vec<_>) = begun.unzip();
        let samples: Vec<[Sample; 3]> = (runs.iter())
            .map(|runs| Measure::ALL.map(|by| runs.iter().map(|run| by.of(run)).collect()))
            .collect();
        let group =
            |place: usize| Group::of(plan.label(variants[place]), runs[place], &samples[place]);
        let compare = |(earlier, later): (usize, usize)| Comparison {
            variant: plan.label(variants[later]),
            against: plan.label(variants[earlier]),
            tests: std::array::from_fn(|by| match plan.paired {
                true => Test::of_pairs(Measure::ALL[by], runs[later], runs[earlier]),
                false => Test::of(Measure::ALL[by], &samples[later][by], &samples[earlier][by]),
            }),
        };
        let mut comparisons: Vec<_> = pairs(&variants).into_par_iter().map(compare).collect();
        let tests = Vec::from_iter(comparisons.iter_mut().flat_map(|pair| &mut pair.tests));
        let corrected = holm(&Vec::from_iter(tests.iter().map(|test| test.p)));
        tests.into_iter().zip(corrected).for_each(|(test, p)| test.p_holm = p);
        let variants = Vec::from_iter((0..variants.len()).map(group));
        let answer = answer(&variants, &runs, &comparisons);
        Self { answer, paired: plan.paired, variants, comparisons }
    }
}

impl Test {
    /// A difference is shown if [`p_holm`](Self::p_holm) is under this.
    pub const LEVEL: f64 = 0.05;

    fn of(measure: Measure, a: &Sample, b: &Sample) -> Self {
        let p = mann_whitney(a, b);
        Self { measure, effect: vargha_delaney(a, b), difference: None, p, p_holm: p }
    }

    /// Of the seeds that both have. Each list is in the order of its seeds.
    fn of_pairs(measure: Measure, a: &[Record], b: &[Record]) -> Self {
        let difference = |ours: &Record| {
            let theirs = &b[b.binary_search_by_key(&ours.seed, |run| run.seed).ok()?];
            // Rounded, so that equal differences tie whatever they are the differences of.
            Some(((measure.of(ours) - measure.of(theirs)) * 1e9).round() / 1e9)
        };
        let differences = Vec::from_iter(a.iter().filter_map(difference));
        let mean = |of: fn(f64) -> f64| {
            differences.iter().map(|&it| of(it)).sum::<f64>() / differences.len().max(1) as f64
        };
        let effect = 0.5 + mean(|it| f64::from(i8::from(it > 0.0) - i8::from(it < 0.0))) / 2.0;
        let p = wilcoxon(&differences);
        Self { measure, effect, difference: Some(mean(|it| it)), p, p_holm: p }
    }
}

impl Group {
    fn of(label: String, runs: &[Record], samples: &[Sample; 3]) -> Self {
        let estimate =
            |of: &Sample| Estimate { median: of.median(), interval: of.median_interval() };
        let [score, fitness, nodes] = samples.each_ref().map(estimate);
        let successes = runs.iter().filter(|run| run.is_success()).count();
        let success_interval = wilson(successes as u64, runs.len() as u64);
        let other = |name: &String| {
            let scores = runs.iter().filter_map(|run| run.other_scores.get(name).copied());
            (name.clone(), estimate(&scores.collect()))
        };
        let other_scores = runs[0].other_scores.keys().map(other).collect();
        Self {
            label,
            runs: runs.len(),
            successes,
            success_interval,
            score,
            other_scores,
            fitness,
            nodes,
        }
    }
}

/// The places of the variants to compare, the earlier first.
fn pairs(variants: &[&Variant]) -> Vec<(usize, usize)> {
    fn factors(variant: &Variant) -> impl Iterator<Item = &String> {
        std::iter::once(&variant.experiment).chain(&variant.values)
    }
    let mut pairs = Vec::new();
    for (place, variant) in variants.iter().enumerate() {
        for free in 0..=variant.values.len() {
            let agrees = |&other: &usize| {
                let mut both = factors(variant).zip(factors(variants[other])).enumerate();
                both.all(|(factor, (a, b))| factor == free || a == b)
            };
            let row = Vec::from_iter((0..variants.len()).filter(agrees));
            if row.len() <= ALL_PAIRS_UP_TO || row[0] == place {
                pairs.extend(
                    row.iter().filter(|&&other| other > place).map(|&other| (place, other)),
                );
            }
        }
    }
    pairs.sort_unstable();
    pairs
}

#[test]
fn variants_are_compared_where_one_thing_differs() {
    let pairs_of = |cells: Vec<(u32, u32)>| {
        let variant = |(a, b): (u32, u32)| Variant {
            experiment: a.to_string(),
            values: vec![b.to_string()],
            name: None,
            checksum: 0,
        };
        pairs(&Vec::from_iter(&Vec::from_iter(cells.into_iter().map(variant))))
    };
    assert_eq!(pairs_of(vec![(0, 0), (0, 1), (1, 0), (1, 1)]), [(0, 1), (0, 2), (1, 3), (2, 3)]);
    assert_eq!(pairs_of((0..10).map(|b| (0, b)).collect()).len(), 45);
    assert_eq!(
        pairs_of((0..11).map(|b| (0, b)).collect()),
        Vec::from_iter((1..11).map(|b| (0, b)))
    );
}
