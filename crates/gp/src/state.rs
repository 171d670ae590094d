//! What a run has reached: all that a checkpoint needs, and its statistics.

use std::sync::Arc;

use crate::{Individual, Program};

/// A run between two generations.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The populations that are still in the run, scored.
    pub populations: Vec<Population>,
    /// One row for each generation so far.
    pub history: Vec<Statistics>,
    /// The least cost of the current stage.
    pub champion: Option<Individual>,
    /// Champions with the generation in which they took over, thinned to a few dozen.
    pub milestones: Vec<(u32, Individual)>,
    /// The latest distinct leaders, each with its population, the newest last.
    pub leaders: Vec<(usize, Arc<Program>)>,
    /// The best of the current stage at each size up to 64 nodes, the smallest first.
    pub by_size: Vec<Individual>,
    /// How many cases have been scored, counting those whose cost the problem already knew.
    pub cases_scored: u64,
}

const MILESTONES: usize = 48;
const SIZES: usize = 64;

impl State {
    /// Records the generation that `populations` now holds.
    pub(crate) fn record(&mut self, stage: usize, leaders_kept: usize) {
        let generation = self.history.len() as u32;
        let leaders: Vec<_> = self.populations.iter().map(|p| (p.number, p.leader())).collect();
        let best = leaders.iter().map(|&(_, leader)| leader).min_by_key(|leader| leader.rank_key());
        let best = best.expect("a run has a population");
        let same_stage = self.history.last().is_some_and(|last| last.stage == stage);
        if !same_stage || self.champion.as_ref().is_none_or(|champion| best.cost < champion.cost) {
            self.champion = Some(best.clone());
            if self.milestones.len() == MILESTONES {
                self.milestones = self.milestones.drain(..).step_by(2).collect();
            }
            self.milestones.push((generation, best.clone()));
        }
        let earlier = self.by_size.iter().filter(|_| same_stage);
        self.by_size =
            best_by_size(earlier.chain(self.populations.iter().flat_map(|p| &p.members)));
        self.history.push(Statistics::of(&self.populations, best, stage, self.cases_scored));
        for (number, Individual { program, .. }) in leaders {
            program.thin_line();
            self.leaders.retain(|(of, known)| *of != number || known.tree != program.tree);
            self.leaders.push((number, program.clone()));
        }
        let kept = leaders_kept * self.populations.len();
        self.leaders.drain(..self.leaders.len().saturating_sub(kept));
    }
}

fn best_by_size<'a>(members: impl Iterator<Item = &'a Individual>) -> Vec<Individual> {
    let mut best: [Option<&Individual>; SIZES] = [None; SIZES];
    for member in members {
        if let Some(best) = best.get_mut(member.program.tree.size() - 1)
            && best.is_none_or(|best| member.rank_key() < best.rank_key())
        {
            *best = Some(member);
        }
    }
    best.into_iter().flatten().cloned().collect()
}

/// Programs that breed with each other.
#[derive(Clone, Debug)]
pub struct Population {
    /// Which of the first populations this is. It picks the grammar.
    pub number: usize,
    /// Its programs. There is at least one.
    pub members: Vec<Individual>,
    /// Each member's row of costs in the first heat, if the selection needs them.
    pub case_costs: Vec<f64>,
}

impl Population {
    /// Its best member; the first of them if several tie.
    pub fn leader(&self) -> &Individual {
        self.members
            .iter()
            .min_by_key(|member| member.rank_key())
            .expect("a population has a member")
    }

    /// Its `count` best programs, the best first.
    pub fn best(&self, count: usize) -> Vec<Arc<Program>> {
        if count == 0 {
            return Vec::new();
        }
        let mut ranked: Vec<_> = self.members.iter().collect();
        ranked.sort_by_key(|member| member.rank_key());
        ranked.iter().take(count).map(|member| member.program.clone()).collect()
    }
}

/// One generation in figures, over all its populations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Statistics {
    /// The stage that it was scored in.
    pub stage: usize,
    /// How many programs it has.
    pub programs: usize,
    /// The cost of the best.
    pub best_cost: f64,
    /// The middle cost; the upper one of two.
    pub median_cost: f64,
    /// The nodes of the best.
    pub best_size: usize,
    /// The mean number of nodes.
    pub mean_size: f64,
    /// The mean depth.
    pub mean_depth: f64,
    /// Shannon's entropy of the programs' costs in bits, each distinct cost being one class.
    pub entropy: f64,
    /// How many cases the run had scored by its end.
    pub cases_scored: u64,
}

impl Statistics {
    fn of(populations: &[Population], best: &Individual, stage: usize, cases_scored: u64) -> Self {
        let members = || populations.iter().flat_map(|population| &population.members);
        let mut costs: Vec<_> = members().map(|member| member.cost.to_bits()).collect();
        costs.sort_unstable();
        let count = costs.len() as f64;
        let shares = costs.chunk_by(|a, b| a == b).map(|class| class.len() as f64 / count);
        let trees = members().map(|member| &member.program.tree);
        let (nodes, levels) =
            trees.fold((0, 0), |(n, l), tree| (n + tree.size(), l + tree.depth()));
        Self {
            stage,
            programs: costs.len(),
            best_cost: best.cost,
            median_cost: f64::from_bits(costs[costs.len() / 2]),
            best_size: best.program.tree.size(),
            mean_size: nodes as f64 / count,
            mean_depth: levels as f64 / count,
            entropy: shares.map(|share| share * libm::log2(1.0 / share)).sum(),
            cases_scored,
        }
    }
}
