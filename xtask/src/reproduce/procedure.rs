//! The corridor paper's procedure: three runs of each experiment, and the best of them verified.

use anyhow::Context;
use indicatif::{ParallelProgressIterator, ProgressFinish};
use rayon::prelude::*;
use thigmo_experiment::{Experiment, Request, Run};
use thigmo_sexpr::Tree;
use thigmo_task::fitness::{Phase, Wyns};
use thigmo_task::verify::{Maps, Suite};
use thigmo_task::{Fitness, Generation, MapKind, Measures};

use super::reading::Reading;
use crate::stepping;

/// The rows of Table 1. Each has the preset `wyns-NR`.
pub const TABLE_1: [&str; 6] = ["1", "2", "3", "4", "5", "6"];
/// Those, and then section 4.2.
pub const EXPERIMENTS: [&str; 7] = ["1", "2", "3", "4", "5", "6", FIFTEEN_DEGREES];
pub const FIFTEEN_DEGREES: &str = "15deg";
pub const RUNS: u64 = 3;
const UNSEEN_MAPS: u32 = 200;

/// One experiment on one set of maps.
pub struct Row {
    pub reading: Reading,
    pub nr: &'static str,
    pub set: u64,
    pub runs: Vec<Evolved>,
}

/// A run's champion, as evolved and not simplified, and how it does.
pub struct Evolved {
    pub seed: u64,
    pub tree: Tree,
    pub generations: Vec<Generation>,
    /// The best training fitness of the last stage.
    pub fitness: f64,
    /// Of the last generation's fitness, in bits.
    pub entropy: f64,
    /// On the five verification maps.
    pub verified: Vec<Measures>,
    /// Of those episodes. As in the paper's Table 1, a collision counts as one move.
    pub verified_fitness: f64,
    /// How many of the 15 training maps it solves.
    pub training_solved: usize,
    /// The share of 200 new corridors that it solves.
    pub unseen: f64,
}

/// Carries out `experiments` on each corridor set from 1 to `count`.
pub fn replications(
    reading: Reading,
    count: u32,
    experiments: &[&'static str],
) -> anyhow::Result<Vec<Row>> {
    let sets = (1..count + 1).into_par_iter().with_max_len(1);
    let sets = sets.progress().with_finish(ProgressFinish::AndClear);
    let rows = sets.map(|set| replicate(reading, set.into(), experiments));
    Ok(rows.collect::<anyhow::Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// Carries out `experiments` on corridor set `set`. Set 0 has seeds 1 to 3, set 1 has 4 to 6, and so on.
pub fn replicate(
    reading: Reading,
    set: u64,
    experiments: &[&'static str],
) -> anyhow::Result<Vec<Row>> {
    let row = |nr: &'static str, seeds: Vec<u64>| {
        let run = |seed| {
            let experiment = load(reading, nr, set, seed, &[])?;
            evolve(&experiment, &experiment)
        };
        let runs = seeds.into_par_iter().with_max_len(1).map(run).collect::<Result<_, _>>()?;
        anyhow::Ok(Row { reading, nr, set, runs })
    };
    let seeds = Vec::from_iter(RUNS * set + 1..=RUNS * (set + 1));
    let from_scratch = experiments.par_iter().with_max_len(1).filter(|&&nr| nr != "6");
    let mut rows: Vec<_> =
        from_scratch.map(|nr| row(nr, seeds.clone())).collect::<Result<_, _>>()?;
    // With the same seed, experiment 6 repeats the run of experiment 5 and goes on from there.
    if let Some(place) = rows.iter().position(|row| row.nr == "5") {
        rows.insert(place + 1, row("6", vec![rows[place].best().seed])?);
    }
    Ok(rows)
}

impl Row {
    /// The run that is verified; the first, if several tie.
    pub fn best(&self) -> &Evolved {
        let best = self.runs.iter().min_by(|a, b| b.fitness.total_cmp(&a.fitness));
        best.expect("a row has a run")
    }

    /// The mean over the runs. Experiment 6 has one run, and so none.
    pub fn mean(&self) -> Option<f64> {
        let total: f64 = self.runs.iter().map(|run| run.fitness).sum();
        (self.runs.len() > 1).then(|| total / self.runs.len() as f64)
    }
}

impl Evolved {
    pub fn collisions(&self) -> u32 {
        self.verified.iter().map(|outcome| outcome.collisions).sum()
    }

    /// An unsolved map counts all its moves, even if the robot stalled before.
    pub fn moves(&self) -> u32 {
        self.verified.iter().map(|it| if it.solved { it.moves } else { it.limit }).sum()
    }

    pub fn solved(&self) -> usize {
        self.verified.iter().filter(|outcome| outcome.solved).count()
    }

    pub fn solves_all_five(&self) -> bool {
        self.solved() == self.verified.len()
    }
}

/// The preset `wyns-NR` under `reading`, with further `changes`.
pub fn load(
    reading: Reading,
    nr: &str,
    set: u64,
    seed: u64,
    changes: &[&str],
) -> anyhow::Result<Experiment> {
    let mut request =
        Request { experiment: format!("wyns-{nr}"), seed: Some(seed), ..Request::default() };
    let is_kept =
        |own: &&&str| changes.iter().all(|it| it.split('=').next() != own.split('=').next());
    request.set.extend(
        reading.changes().iter().filter(is_kept).chain(changes).map(|&change| change.into()),
    );
    request.set.push(format!("training.corridor_set={set}"));
    Ok(request.load()?)
}

/// Runs `experiment`, and tests its champion on the robot and the maps of `judge`.
pub fn evolve(experiment: &Experiment, judge: &Experiment) -> anyhow::Result<Evolved> {
    let mut run = Run::new(experiment)?;
    while run.step() {}
    let state = run.state();
    let (champion, last) = state.champion.as_ref().zip(state.history.last()).context("no run")?;
    let tree = champion.program.tree.clone();
    let unseen =
        Suite { maps: Maps::Generated(MapKind::Corridors), episodes: UNSEEN_MAPS, ..judge.suite() };
    let trained = drive(judge, &tree, training_maps())?;
    let verified = drive(judge, &tree, verification_maps())?;
    let formula = Wyns { collision_penalty: 1, ..judge.settings().fitness.wyns() };
    let costs = verified.iter().map(|episode| formula.cost(episode, Phase::FINAL));
    Ok(Evolved {
        seed: experiment.settings().seed,
        fitness: experiment.fitness.shown(champion.cost),
        generations: run.generations().collect(),
        entropy: last.entropy,
        verified_fitness: formula.shown(costs.sum::<f64>() / verified.len() as f64),
        verified,
        training_solved: trained.iter().filter(|outcome| outcome.solved).count(),
        unseen: judge.verify(&tree, &unseen).share(),
        tree,
    })
}

/// One episode on each of `maps`, with noise that training never met.
fn drive(
    judge: &Experiment,
    tree: &Tree,
    maps: impl Iterator<Item = String>,
) -> anyhow::Result<Vec<Measures>> {
    let case = |(map, seed): (String, u64)| stepping::case(judge, &map, seed);
    let cases: Vec<_> = maps.zip(judge.suite().first_seed..).map(case).collect::<Result<_, _>>()?;
    Ok(stepping::run(judge, tree, &cases))
}

fn training_maps() -> impl Iterator<Item = String> {
    (1..=5).flat_map(|category| ['a', 'b', 'c'].map(|letter| format!("{category}{letter}")))
}

pub fn verification_maps() -> impl Iterator<Item = String> {
    (1..=5).map(|number| format!("v{number}"))
}

#[test]
fn a_run_on_the_files_is_the_preset_s_own_run() {
    let short = ["evolution.generations=10", "evolution.population=50"];
    let preset = load(Reading::Presets, "2", 0, 1, &short).unwrap();
    let entry = |name: String| {
        let file = crate::root().join(format!("environments/corridors/{name}.maz"));
        let file = Some(file.to_string_lossy().into());
        let (name, limit) = (Some(name), Some(500));
        thigmo_experiment::settings::MapEntry { file, name, limit, ..Default::default() }
    };
    let on_files = Request {
        experiment: "wyns-2".into(),
        seed: Some(1),
        set: short.map(String::from).into(),
        maps: training_maps().chain(verification_maps()).map(entry).collect(),
        ..Request::default()
    };
    let [a, b] = [on_files.load().unwrap(), preset].map(|each| evolve(&each, &each).unwrap());
    assert_eq!((a.tree, a.fitness, a.verified), (b.tree, b.fitness, b.verified));
}
