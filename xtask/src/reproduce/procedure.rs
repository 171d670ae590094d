//! The corridor paper's procedure: three runs of each experiment, and the best of them verified.

use anyhow::Context;
use rayon::prelude::*;
use thigmo_experiment::{Experiment, Request, Run, settings::MapEntry};
use thigmo_sexpr::Tree;
use thigmo_task::fitness::{Phase, Wyns};
use thigmo_task::verify::{Maps, Suite};
use thigmo_task::{Fitness, Generation, MapKind, Measures};

use crate::stepping;

/// The rows of Table 1, and then section 4.2. Each has the preset `wyns-NR`.
pub const EXPERIMENTS: [&str; 7] = ["1", "2", "3", "4", "5", "6", FIFTEEN_DEGREES];
pub const FIFTEEN_DEGREES: &str = "15deg";
pub const RUNS: u64 = 3;
const MOVES: u32 = 500;
const UNSEEN_MAPS: u32 = 200;

/// One experiment on one set of maps.
pub struct Row {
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
    /// How many of the 15 training maps it solves.
    pub training_solved: usize,
    /// The share of 200 new corridors that it solves.
    pub unseen: f64,
}

/// Carries out `experiments` on corridor set `set`. Set 0 has seeds 1 to 3, set 1 has 4 to 6, and so on.
pub fn replicate(set: u64, experiments: &[&'static str]) -> anyhow::Result<Vec<Row>> {
    let row = |nr: &'static str, seeds: Vec<u64>| {
        let run = |seed| {
            let experiment = load(nr, set, seed, &[])?;
            evolve(&experiment, &experiment)
        };
        let runs = seeds.into_par_iter().with_max_len(1).map(run).collect::<Result<_, _>>()?;
        anyhow::Ok(Row { nr, set, runs })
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

    pub fn moves(&self) -> u32 {
        self.verified.iter().map(|outcome| outcome.moves).sum()
    }

    pub fn solved(&self) -> usize {
        self.verified.iter().filter(|outcome| outcome.solved).count()
    }

    pub fn solves_all_five(&self) -> bool {
        self.solved() == self.verified.len()
    }

    /// As in the paper's Table 1, a collision counts as one move.
    pub fn verified_fitness(&self) -> f64 {
        let fitness = Wyns { collision_penalty: 1 };
        let costs = self.verified.iter().map(|episode| fitness.cost(episode, Phase::FINAL));
        fitness.shown(costs.sum::<f64>() / self.verified.len() as f64)
    }
}

/// The preset `wyns-NR` with `changes`. Set 0 is read from `environments/corridors`.
pub fn load(nr: &str, set: u64, seed: u64, changes: &[&str]) -> anyhow::Result<Experiment> {
    let mut request =
        Request { experiment: format!("wyns-{nr}"), seed: Some(seed), ..Request::default() };
    request.set.extend(changes.iter().map(|&change| change.into()));
    request.set.push(format!("training.corridor_set={set}"));
    if set == 0 {
        let entry = |name: String| {
            let file = crate::root().join(format!("environments/corridors/{name}.maz"));
            let file = Some(file.to_string_lossy().into());
            MapEntry { file, name: Some(name), limit: Some(MOVES), ..MapEntry::default() }
        };
        request.maps = training_maps().chain(verification_maps()).map(entry).collect();
    }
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
    Ok(Evolved {
        seed: experiment.settings().seed,
        fitness: experiment.fitness.shown(champion.cost),
        generations: run.generations().collect(),
        entropy: last.entropy,
        verified: drive(judge, &tree, verification_maps())?,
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
    let on_files = load("5", 0, 1, &short).unwrap();
    let set = short.map(String::from).into();
    let preset = Request { experiment: "wyns-5".into(), seed: Some(1), set, ..Request::default() };
    let [a, b] = [on_files, preset.load().unwrap()].map(|each| evolve(&each, &each).unwrap());
    assert_eq!((a.tree, a.fitness, a.verified), (b.tree, b.fitness, b.verified));
}
