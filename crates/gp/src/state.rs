//! What a run has reached: all that a checkpoint needs, and its statistics.

use std::sync::Arc;

use crate::{
    population::Population,
    program::{Individual, Program},
    settings::Settings,
};

/// A run between two generations.
///
/// ```
/// # use thigmo_gp::sexpr::{Primitive, PrimitiveSet, Tree};
/// # use thigmo_gp::{Evolution, Grammar, Settings};
/// # let set = PrimitiveSet::untyped(vec![Primitive::function("F", 2), Primitive::terminal("X")])?;
/// let mut cost = |tree: &Tree| tree.size().abs_diff(21) as f64;
/// let new = || Evolution::new(vec![Grammar::new(&set)?], Settings::default(), 1);
/// let (mut first, mut second) = (new()?, new()?);
/// first.step(&mut cost)?;
/// second.restore(first.state().clone());
/// assert_eq!(first.run(&mut cost), second.run(&mut cost));
/// assert_eq!(first.state().history, second.state().history);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The populations that are still in the run, scored.
    pub populations: Vec<Population>,
    /// One row for each generation so far.
    pub history: Vec<Statistics>,
    /// The least cost of the current stage, or what refinement made of it, or else the program that
    /// reached the target cost.
    pub champion: Option<Individual>,
    /// Champions with the generation in which they took over, thinned to a few dozen.
    pub milestones: Vec<(u32, Individual)>,
    /// The latest distinct leaders, each with its population, the newest last.
    pub leaders: Vec<(usize, Arc<Program>)>,
    /// The best of the current stage at each size up to 64 nodes, the smallest first.
    pub by_size: Vec<Individual>,
    /// How many cases have been scored, counting those whose cost the problem already knew.
    pub cases_scored: u64,
    /// Whether the latest generation is in the last stage of the planned ones.
    pub is_last_stage: bool,
    /// The [names](crate::Policies::names) of the custom policies that it was bred with.
    pub policies: Vec<String>,
}

const MILESTONES: usize = 48;
const SIZES: usize = 64;

impl State {
    /// Records the generation that `populations` now holds.
    pub(crate) fn record(&mut self, stage: usize, settings: &Settings) {
        let same_stage = self.history.last().is_some_and(|last| last.stage == stage);
        let best = best_of(&self.populations);
        self.history.push(Statistics::of(&self.populations, best, stage, self.cases_scored));
        self.note_best(same_stage, &[], settings);
    }

    /// Brings the champion and the lists of the best up to date with `populations`. Those that were
    /// `refined`, each with its population's number, count as the newest leaders, unless the
    /// target has been hit.
    pub(crate) fn note_best(
        &mut self,
        same_stage: bool,
        refined: &[(usize, Arc<Program>)],
        settings: &Settings,
    ) {
        let generation = self.history.len() as u32 - 1;
        let mut leaders: Vec<_> = self.populations.iter().map(|p| (p.number, p.leader())).collect();
        // A program on target ends the run, so it must be the result even if a smaller one leads.
        let hit = settings.target_cost.and_then(|target| on_target(&self.populations, target));
        let candidate = hit.map_or(best_of(&self.populations), |(_, member)| member);
        let is_beaten = |champion: &Individual| {
            let missed = settings.target_cost.is_some_and(|target| champion.raw_cost > target);
            candidate.cost < champion.cost || hit.is_some() && missed
        };
        // A refined program has beaten its parent on more cases than their costs here are from.
        let heir = self.champion.as_ref().filter(|_| hit.is_none()).and_then(|champion| {
            let is_parent = |parent: Arc<Program>| parent.tree == champion.program.tree;
            let (_, heir) = refined.iter().find(|(_, it)| it.ancestor().is_some_and(is_parent))?;
            let members = self.populations.iter().flat_map(|population| &population.members);
            members.filter(|one| one.program.id() == heir.id()).min_by_key(|one| one.rank_key())
        });
        let takes_over = !same_stage || self.champion.as_ref().is_none_or(is_beaten);
        if let Some(next) = takes_over.then_some(candidate).or(heir) {
            self.champion = Some(next.clone());
            if self.milestones.len() == MILESTONES {
                self.milestones = self.milestones.drain(..).step_by(2).collect();
            }
            self.milestones.push((generation, next.clone()));
        }
        if let Some((number, member)) = hit {
            leaders.iter_mut().filter(|(of, _)| *of == number).for_each(|of| of.1 = member);
        }
        let earlier = self.by_size.iter().filter(|_| same_stage);
        self.by_size =
            best_by_size(earlier.chain(self.populations.iter().flat_map(|p| &p.members)));
        let leaders = leaders.into_iter().map(|(number, leader)| (number, &leader.program));
        let refined =
            refined.iter().filter(|_| hit.is_none()).map(|(number, program)| (*number, program));
        for (number, program) in leaders.chain(refined) {
            program.thin_line();
            self.leaders.retain(|(of, known)| *of != number || known.tree != program.tree);
            self.leaders.push((number, program.clone()));
        }
        let finalists = settings.final_choice.map_or(0, |contest| contest.finalists);
        let kept = finalists * self.populations.len();
        self.leaders.drain(..self.leaders.len().saturating_sub(kept));
    }
}

fn best_of(populations: &[Population]) -> &Individual {
    let leaders = populations.iter().map(Population::leader);
    leaders.min_by_key(|leader| leader.rank_key()).expect("a run has a population")
}

/// The best that ran every racing round and costs at most `target` before its size, with the number
/// of its population.
fn on_target(populations: &[Population], target: f64) -> Option<(usize, &Individual)> {
    let members = populations.iter().flat_map(|of| of.members.iter().map(|one| (of.number, one)));
    let rounds = members.clone().map(|(_, member)| member.rounds).max()?;
    let hits = members.filter(|(_, member)| member.rounds == rounds && member.raw_cost <= target);
    hits.min_by_key(|(_, member)| member.rank_key())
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
        let mut costs: Vec<_> = members().map(|member| member.cost).collect();
        costs.sort_unstable_by(f64::total_cmp);
        let count = costs.len() as f64;
        let shares = costs.chunk_by(|a, b| a == b).map(|class| class.len() as f64 / count);
        let trees = members().map(|member| &member.program.tree);
        let (nodes, levels) =
            trees.fold((0, 0), |(n, l), tree| (n + tree.size(), l + tree.depth()));
        Self {
            stage,
            programs: costs.len(),
            best_cost: best.cost,
            median_cost: costs[costs.len() / 2],
            best_size: best.program.tree.size(),
            mean_size: nodes as f64 / count,
            mean_depth: levels as f64 / count,
            entropy: shares.map(|share| share * libm::log2(1.0 / share)).sum(),
            cases_scored,
        }
    }
}
