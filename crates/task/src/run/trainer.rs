//! A recipe as the engine sees it: which cases each generation meets, and what they cost.

use std::{collections::VecDeque, sync::Arc};

use rand::RngExt;
use thigmo_gp::{Costs, Problem, Program, ProgramId, Purpose, Trial, stream};

use crate::{
    Case, Evaluator, Measures, Recipe,
    fitness::{Objective, Phase},
};

/// Keeps the training draws apart from breeding's, which have three parts to their address.
const TRAINING: u64 = u64::MAX;
const HARD_CASES: usize = 100;
/// A solved episode is hard if it had more collisions than this.
const SCRAPES: u32 = 2;
/// How many episodes have their measures in memory at once.
const MOST_EPISODES: usize = 4_000_000;

pub(super) struct Trainer {
    pub recipe: Recipe,
    /// The latest cases that a leader failed or scraped through.
    pub hard: VecDeque<Case>,
    objectives: Vec<Objective>,
    evaluator: Box<dyn Evaluator>,
    /// This generation's racing rounds, kept for [`Problem::learn`].
    rounds: Vec<Round>,
}

/// Which cases each program of a racing round found hard.
struct Round {
    cases: Vec<Case>,
    programs: Vec<ProgramId>,
    /// A row for each program.
    hard: Vec<bool>,
}

impl Round {
    fn hard_for(&self, program: &Program) -> impl Iterator<Item = Case> {
        let row = self.programs.iter().position(|&known| known == program.id());
        let hard = row.into_iter().flat_map(|row| &self.hard[row * self.cases.len()..]);
        self.cases.iter().zip(hard).filter(|(_, hard)| **hard).map(|(case, _)| *case)
    }
}

impl Trainer {
    pub fn new(recipe: Recipe, hard: VecDeque<Case>) -> Self {
        let objectives = recipe.all_objectives();
        let clearance = recipe.fitness.needs_clearance() || !objectives.is_empty();
        let evaluator = recipe.task.clone().evaluator(clearance);
        Self { recipe, hard, objectives, evaluator, rounds: Vec::new() }
    }

    /// Another that would draw the same cases.
    pub fn twin(&self) -> Self {
        Self::new(self.recipe.clone(), self.hard.clone())
    }

    fn cases(&self, trial: &Trial) -> Vec<Case> {
        let (hard, mut cases) = (self.recipe.hard_cases as usize, Vec::new());
        for batch in trial.batches.clone() {
            let address = [TRAINING, trial.purpose as u64, trial.generation.into(), batch.into()];
            let rng = &mut stream(self.recipe.seed, &address);
            let mut maps = self.recipe.task.curriculum().draw(trial.generation, rng);
            // Until there are hard cases, new ones fill their places.
            if self.hard.is_empty() {
                maps.extend(Vec::from_iter(maps.iter().cycle().take(hard).copied()));
            }
            cases.extend(maps.into_iter().map(|map| Case { map, seed: rng.random() }));
            if !self.hard.is_empty() {
                cases.extend((0..hard).map(|_| self.hard[rng.random_range(0..self.hard.len())]));
            }
        }
        cases
    }
}

impl Problem for Trainer {
    fn evaluate(&mut self, trial: &Trial, programs: &[&Arc<Program>]) -> Costs {
        let cases = self.cases(trial);
        let is_early = 2 * trial.generation <= self.recipe.evolution.generations;
        let phase = Phase { purpose: trial.purpose, is_early };
        let learns = trial.purpose == Purpose::Training && self.recipe.hard_cases > 0;
        let is_hard = |episode: &Measures| !episode.solved || episode.collisions > SCRAPES;
        let (mut costs, mut objectives, mut hard) = (Vec::new(), Vec::new(), Vec::new());
        let width = cases.len().max(1);
        for programs in programs.chunks((MOST_EPISODES / width).max(1)) {
            let episodes = self.evaluator.run(programs, &cases);
            costs.extend(episodes.iter().map(|episode| self.recipe.fitness.cost(episode, phase)));
            hard.extend(episodes.iter().filter(|_| learns).map(is_hard));
            for (program, row) in programs.iter().zip(episodes.chunks(width)) {
                objectives.extend(self.objectives.iter().map(|it| it.mean(&program.tree, row)));
            }
        }
        let costs = Costs::new(cases.len(), costs).with_objectives(objectives);
        if learns {
            let programs = programs.iter().map(|program| program.id()).collect();
            self.rounds.push(Round { cases, programs, hard });
        }
        costs
    }

    fn stage(&self, generation: u32) -> usize {
        self.recipe.task.curriculum().stage(generation)
    }

    fn learn(&mut self, _: u32, leaders: &[&Arc<Program>]) {
        let rounds = std::mem::take(&mut self.rounds);
        for leader in leaders {
            for case in rounds.iter().flat_map(|round| round.hard_for(leader)) {
                if !self.hard.contains(&case) {
                    self.hard.push_back(case);
                }
            }
        }
        self.hard.drain(..self.hard.len().saturating_sub(HARD_CASES));
    }
}
