//! One run of an experiment, in memory.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use thigmo_controller::simplify;
use thigmo_gp::{Evolution, Individual, State};
use thigmo_sexpr::Tree;

use crate::{Experiment, Result, Suite, Verification, World, training::Trainer};

/// An experiment being evolved.
pub struct Run<'a> {
    pub(crate) experiment: &'a Experiment,
    pub(crate) evolution: Evolution,
    pub(crate) trainer: Trainer<'a>,
}

/// What a run came to: `summary.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The experiment's name.
    pub experiment: String,
    /// The seed that repeats the run.
    pub seed: u64,
    /// How many generations were scored.
    pub generations: u32,
    /// The episodes of training, counting those whose result was already known.
    pub episodes: u64,
    /// The winner, simplified, on one line.
    pub program: String,
    /// Its size.
    pub nodes: usize,
    /// Its fitness on the training cases that made it the winner.
    pub fitness: f64,
    /// Its score, if the point robot has one room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tiles: Option<u32>,
    /// How it did on the experiment's [`Suite`].
    pub verification: Verification,
    /// The best program found at each smaller size, where it beats all that are smaller still.
    #[serde(default)]
    pub smaller: Vec<Smaller>,
}

/// A program that gives up some of the winner's skill for size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Smaller {
    /// Its size.
    pub nodes: usize,
    /// Its fitness on training cases that all of them met.
    pub fitness: f64,
    /// The share that it solved of the first tenth of the winner's verification.
    pub solved: f64,
    /// The program, simplified, on one line.
    pub program: String,
}

/// A row of `generations.csv`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generation {
    /// From 0.
    pub generation: u32,
    /// The stage of the schedule, from 1.
    pub stage: usize,
    /// The programs of all its populations.
    pub programs: usize,
    /// The episodes of the run so far.
    pub episodes: u64,
    /// See [`Experiment::fitness`].
    pub best_fitness: f64,
    /// The middle program's.
    pub median_fitness: f64,
    /// The size of the best.
    pub best_nodes: usize,
    /// The mean size.
    pub mean_nodes: f64,
    /// The mean depth.
    pub mean_depth: f64,
    /// Shannon's entropy of the programs' fitness in bits, each distinct value being one class.
    pub entropy: f64,
}

impl<'a> Run<'a> {
    /// A run before its first generation.
    pub fn new(experiment: &'a Experiment) -> Result<Self> {
        let evolution = experiment.evolution()?;
        Ok(Self { experiment, evolution, trainer: Trainer::new(experiment) })
    }

    /// What it is a run of.
    pub fn experiment(&self) -> &'a Experiment {
        self.experiment
    }

    /// What the engine has reached.
    pub fn state(&self) -> &State {
        self.evolution.state()
    }

    /// Breeds and scores a generation, unless the run is over. Says whether it did.
    pub fn step(&mut self) -> bool {
        let goes_on = self.evolution.stop_reason().is_none();
        if goes_on {
            self.evolution.step(&mut self.trainer).expect("every episode has a cost");
            tracing::debug!(generation = ?self.state().history.last());
        }
        goes_on
    }

    /// Steps to the end, and sums up.
    pub fn complete(&mut self) -> Summary {
        while self.step() {}
        let winner = self.winner();
        self.summary(&winner)
    }

    /// Makes the final choice among what has evolved so far. Panics before the first step.
    pub fn winner(&mut self) -> Individual {
        self.evolution.winner(&mut self.trainer)
    }

    /// Verifies `winner`, and sums up the run.
    pub fn summary(&self, winner: &Individual) -> Summary {
        let (experiment, tree) = (self.experiment, &self.simplified(winner));
        let verification = experiment.verify(tree, &experiment.suite());
        let tiles = match experiment.world() {
            World::Room(world) if experiment.settings().maps.len() == 1 => {
                verification.mean_coverage.map(|share| (share * world.best_score()).round() as u32)
            }
            _ => None,
        };
        Summary {
            experiment: experiment.settings().name.clone(),
            seed: experiment.settings().seed,
            generations: self.evolution.generation(),
            episodes: self.state().cases_scored,
            program: experiment.language().set().compact(tree),
            nodes: tree.size(),
            fitness: rounded(experiment.fitness(winner.cost)),
            tiles,
            verification,
            smaller: self.smaller(winner, tree.size()),
        }
    }

    /// The program of `individual` with its dead code gone.
    pub fn simplified(&self, individual: &Individual) -> Tree {
        simplify(self.experiment.language(), &individual.program.tree)
    }

    fn smaller(&self, winner: &Individual, nodes: usize) -> Vec<Smaller> {
        let (experiment, language) = (self.experiment, self.experiment.language());
        let mut found: Vec<_> =
            self.state().by_size.iter().map(|best| best.program.clone()).collect();
        found.extend(
            winner.program.line().into_iter().filter(|ancestor| ancestor.tree.size() < nodes),
        );
        let mut trees: Vec<_> =
            found.par_iter().map(|program| simplify(language, &program.tree)).collect();
        trees.retain(|tree| tree.size() < nodes);
        let batches = experiment
            .settings()
            .evolution
            .final_choice
            .map_or(1, |contest| contest.batches.div_ceil(8));
        let mut scored = self
            .evolution
            .score(trees, batches, &mut self.trainer.twin())
            .expect("every episode has a cost");
        scored.sort_by(|a, b| {
            a.program.tree.size().cmp(&b.program.tree.size()).then(a.cost.total_cmp(&b.cost))
        });
        scored.dedup_by(|larger, kept| larger.cost >= kept.cost);

        let suite = experiment.suite();
        let suite = Suite { episodes: suite.episodes.div_ceil(10), ..suite };
        let trees: Vec<_> = scored.iter().map(|member| &member.program.tree).collect();
        let entry = |(member, verified): (&Individual, Verification)| Smaller {
            nodes: member.program.tree.size(),
            fitness: rounded(experiment.fitness(member.cost)),
            solved: rounded(verified.share()),
            program: language.set().compact(&member.program.tree),
        };
        scored.iter().zip(experiment.verify_all(&trees, &suite)).map(entry).collect()
    }

    /// A row for each generation so far.
    pub fn generations(&self) -> impl DoubleEndedIterator<Item = Generation> {
        self.state().history.iter().enumerate().map(|(generation, row)| Generation {
            generation: generation as u32,
            stage: row.stage + 1,
            programs: row.programs,
            episodes: row.cases_scored,
            best_fitness: rounded(self.experiment.fitness(row.best_cost)),
            median_fitness: rounded(self.experiment.fitness(row.median_cost)),
            best_nodes: row.best_size,
            mean_nodes: rounded(row.mean_size),
            mean_depth: rounded(row.mean_depth),
            entropy: rounded(row.entropy),
        })
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}
