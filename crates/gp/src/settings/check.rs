//! The check that a run is possible.

use thigmo_sexpr::{MAX_DEPTH, MAX_NODES, Tree};

use super::{Migration, RacingRound, Refinement, Settings, Stall, Tuning};
use crate::{
    cma::Cma,
    error::{Fault, SettingsError, within},
};

pub(crate) const MAX_WEIGHT: f64 = 1e9;
const MAX_PROGRAMS: usize = 1_000_000;
const MAX_GENERATIONS: u32 = 1_000_000;
const MAX_BATCHES: u32 = 1_000;
const MAX_REFINEMENTS: usize = 100;
/// Each population holds a search and its candidates at the same time.
const MAX_REFINED: usize = 256;

impl Settings {
    /// Refuses settings that no run could follow.
    pub fn check(&self) -> Result<(), SettingsError> {
        within("population", self.population, 1, MAX_PROGRAMS)?;
        within("populations", self.populations, 1, MAX_PROGRAMS / self.population)?;
        within("generations", self.generations, 1, MAX_GENERATIONS)?;
        within("extra_generations", self.extra_generations, 0, MAX_GENERATIONS)?;
        within("target_cost", self.target_cost.unwrap_or(0.0), -1e9, 1e9)?;
        if let Some(Stall { generations, tolerance }) = self.stall {
            within("stall.generations", generations, 1, MAX_GENERATIONS)?;
            within("stall.tolerance", tolerance, 0.0, 1e9)?;
        }
        if let Some(Migration { every, migrants }) = self.migration {
            within("migration.every", every, 1, MAX_GENERATIONS)?;
            within("migration.migrants", migrants, 1, self.population - 1)?;
        }
        within("max_depth", self.max_depth, 1, MAX_DEPTH)?;
        within("max_nodes", self.max_nodes, 1, MAX_NODES)?;
        within("size_cost", self.size_cost, 0.0, 1e9)?;
        within("soft_limit.cost", self.soft_limit.map_or(0.0, |limit| limit.cost), 0.0, 1e9)?;
        within("tournament_size", self.tournament_size, 1, 1000)?;
        within("elites", self.elites, 0, self.population - 1)?;
        let ([least, most], [least_new, most_new]) =
            (self.first_trees.depth, self.new_subtrees.depth);
        within("first_trees.depth", most, 1, self.max_depth)?;
        within("first_trees.depth", least, 1, most)?;
        within("new_subtrees.depth", most_new, 1, MAX_DEPTH)?;
        within("new_subtrees.depth", least_new, 1, most_new)?;
        let weights = self.operators.weights();
        for (operator, weight) in weights {
            within(&format!("operators.{operator}"), weight, 0.0, MAX_WEIGHT)?;
        }
        if weights.iter().all(|&(_, weight)| weight == 0.0) {
            return Err(Fault::NoOperator.of("operators"));
        }
        self.refinement.map_or(Ok(()), |refinement| self.check_refinement(refinement))?;
        self.check_contests()
    }

    fn check_refinement(&self, refinement: Refinement) -> Result<(), SettingsError> {
        let Refinement { pruning, tuning, share } = refinement;
        if pruning.is_none() && tuning.is_none() {
            return Err(Fault::NoRefinement.of("refinement"));
        }
        if self.play_offs.is_empty() {
            return Err(Fault::NoPlayOff.of("refinement"));
        }
        within("play_offs", self.play_offs.len(), 1, MAX_REFINEMENTS)?;
        within("populations", self.populations, 1, MAX_REFINED)?;
        within("refinement.share", share, 0.0, 1.0)?;
        within("refinement.pruning.batches", pruning.map_or(1, |it| it.batches), 1, MAX_BATCHES)?;
        let Tuning { samples, generations, batches, step } = tuning.unwrap_or_default();
        within("refinement.tuning.samples", samples, Cma::SAMPLES[0], Cma::SAMPLES[1])?;
        within("refinement.tuning.generations", generations, 1, 10_000)?;
        within("refinement.tuning.batches", batches, 1, MAX_BATCHES)?;
        within("refinement.tuning.step", step, 1e-6, 10.0)
    }

    fn check_contests(&self) -> Result<(), SettingsError> {
        check_racing(&self.racing)?;
        let mut earliest = 0.0;
        for play_off in &self.play_offs {
            within("play_offs.at", play_off.at, earliest, 1.0)?;
            within("play_offs.keep", play_off.keep, 1, MAX_PROGRAMS)?;
            within("play_offs.batches", play_off.batches, 1, MAX_BATCHES)?;
            let changed =
                Self { play_offs: Vec::new(), refinement: None, ..self.clone() }.after(play_off);
            let tuning = changed.refinement.map_or(Ok(()), |it| self.check_refinement(it));
            let rest = Self { refinement: None, ..changed }.check();
            tuning.and(rest).map_err(|error| Fault::PlayOff(error.into()).of("play_offs"))?;
            earliest = play_off.at;
        }
        if let Some(contest) = self.final_choice {
            within("final_choice.finalists", contest.finalists, 1, 1024)?;
            within("final_choice.batches", contest.batches, 1, MAX_BATCHES)?;
        }
        Ok(())
    }

    /// Refuses a tree that is too large or too deep, calling it `name`.
    pub(crate) fn check_tree(&self, name: &'static str, tree: &Tree) -> Result<(), SettingsError> {
        let (size, depth) = (tree.size(), tree.depth());
        if size > self.max_nodes {
            return Err(Fault::TooLarge(name, size).of("max_nodes"));
        }
        if depth > self.max_depth {
            return Err(Fault::TooDeep(name, depth).of("max_depth"));
        }
        Ok(())
    }
}

fn check_racing(rounds: &[RacingRound]) -> Result<(), SettingsError> {
    if rounds.first().is_none_or(|round| round.share != 1.0) || rounds.len() > 16 {
        return Err(Fault::Racing.of("racing"));
    }
    let mut share = 1.0;
    for round in rounds {
        within("racing.share", round.share, 0.0001, share)?;
        within("racing.batches", round.batches, 1, MAX_BATCHES)?;
        share = round.share;
    }
    Ok(())
}
