//! Local search on the populations' leaders. They go in step, so that each call of the problem has
//! all their candidates on the same cases.

mod prune;
mod tune;

use std::sync::Arc;

use thigmo_sexpr::Tree;

use crate::{
    error::RunError,
    grammar::Grammar,
    operators::Edit,
    population::Population,
    problem::Problem,
    program::{Origin, Program, ordered},
    race::{Entrants, Race},
    settings::{RacingRound, Refinement},
    state::State,
};

pub(crate) struct Refiner<'a> {
    /// Its first batch moves on, so that no two trials share a case.
    race: Race<'a>,
    seed: u64,
    problem: &'a mut dyn Problem,
    /// The cases that it has scored and not yet counted in the state.
    scored: u64,
}

/// A program on its way, and the number of its population.
type Draft = (usize, Tree);

impl<'a> Refiner<'a> {
    /// `race` is the one that scores a whole generation.
    pub fn new(race: Race<'a>, seed: u64, problem: &'a mut dyn Problem) -> Self {
        Self { race, seed, problem, scored: 0 }
    }

    /// The first batch that it has not used.
    pub fn next_batch(&self) -> u32 {
        self.race.first_batch
    }

    /// Refines the leaders of `state`. If any gains, its copies join its population, and all are scored
    /// anew. It gives those that gained, each with the number of its population.
    pub fn refine(
        &mut self,
        state: &mut State,
        refinement: &Refinement,
        batches: u32,
    ) -> Result<Vec<(usize, Arc<Program>)>, RunError> {
        let better = self.improve(&state.populations, refinement, batches)?;
        let (mut groups, mut refined) = (Vec::new(), Vec::new());
        for (population, better) in state.populations.iter().zip(better) {
            let mut programs: Vec<_> =
                population.members.iter().map(|one| one.program.clone()).collect();
            if let Some(better) = better {
                let copies = (programs.len() as f64 * refinement.share).round() as usize;
                let ranking = self.race.ranking(population);
                ranking
                    .iter()
                    .rev()
                    .take(copies.max(1))
                    .for_each(|&worst| programs[worst] = better.clone());
                refined.push((population.number, better));
            }
            groups.push((population.number, programs));
        }
        if !refined.is_empty() {
            // Selection compares costs case by case, so the newcomers can't be scored alone.
            state.populations = self.run(groups, self.race.rounds)?;
            state.populations.iter().for_each(Population::note_first_costs);
            state.note_best(true, &refined, self.race.settings);
        }
        state.cases_scored += std::mem::take(&mut self.scored);
        Ok(refined)
    }

    /// For each population, what was made of its leader, if that beats it on `batches` of new cases.
    fn improve(
        &mut self,
        populations: &[Population],
        refinement: &Refinement,
        batches: u32,
    ) -> Result<Vec<Option<Arc<Program>>>, RunError> {
        let leader = |of: &Population| (of.number, of.leader().program.tree.clone());
        let leaders: Vec<_> = populations.iter().map(leader).collect();
        let pruned = match refinement.pruning {
            Some(pruning) => self.prune(leaders.clone(), pruning)?,
            None => leaders.clone(),
        };
        let tuned = match refinement.tuning {
            Some(tuning) => self.tune(&pruned, tuning)?,
            None => pruned.clone(),
        };
        let rivals = |(((number, leader), (_, pruned)), (_, tuned))| {
            let mut trees = vec![leader, pruned, tuned];
            trees.dedup();
            (number, trees)
        };
        let rivals: Vec<_> = leaders.into_iter().zip(pruned).zip(tuned).map(rivals).collect();
        let costs = self.costs(&rivals, batches)?;
        let winner = |(place, population): (usize, &Population)| {
            let (parent, trees) = (&population.leader().program, &rivals[place].1);
            let tree = &trees[best(trees, &costs[place])];
            (*tree != parent.tree).then(|| {
                let at = Edit::between(&parent.tree, tree).at;
                let origin = Origin { operator: "refinement".into(), at };
                Program::new(tree.clone(), self.race.generation, Some(origin), Some(parent.clone()))
            })
        };
        Ok(populations.iter().enumerate().map(winner).collect())
    }

    /// Races `groups` on new cases.
    fn run(
        &mut self,
        groups: Vec<Entrants>,
        rounds: &[RacingRound],
    ) -> Result<Vec<Population>, RunError> {
        let (groups, scored) = Race { rounds, ..self.race }.run(groups, self.problem)?;
        self.race.first_batch += rounds.iter().map(|round| round.batches).sum::<u32>();
        self.scored += scored;
        Ok(groups)
    }

    /// The cost of each tree of each population on new cases.
    fn costs(
        &mut self,
        groups: &[(usize, Vec<Tree>)],
        batches: u32,
    ) -> Result<Vec<Vec<f64>>, RunError> {
        let entrants = |(number, trees): &(usize, Vec<Tree>)| {
            (*number, trees.iter().cloned().map(Program::founder).collect())
        };
        let scored =
            self.run(groups.iter().map(entrants).collect(), &[RacingRound::everyone(batches)])?;
        Ok(scored.iter().map(|group| group.members.iter().map(|one| one.cost).collect()).collect())
    }

    fn grammar(&self, population: usize) -> &'a Grammar {
        &self.race.grammars[population % self.race.grammars.len()]
    }
}

/// The place of the least cost. A tie goes to the smaller tree, and then to the earlier.
fn best(trees: &[Tree], costs: &[f64]) -> usize {
    (0..trees.len()).min_by_key(|&place| (ordered(costs[place]), trees[place].size())).unwrap_or(0)
}
