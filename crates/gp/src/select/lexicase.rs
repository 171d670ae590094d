//! Lexicase selection, exact and with a tolerance.

use rand::RngExt;

use super::{Chooser, Selector};
use crate::{population::Population, program::Individual, random::Stream};

/// Takes the cases of the first racing round in random order, and keeps those who are best on each.
/// Those who tie on every case are told apart by later rounds and size cost, and then by lot.
#[derive(Clone, Copy, Debug)]
pub struct Lexicase;

impl Selector for Lexicase {
    fn prepare<'a>(&'a self, population: &'a Population) -> Chooser<'a> {
        let tolerances = vec![0.0; population.cases()];
        Box::new(move |rng| choose(population, &tolerances, Individual::rank_key, rng))
    }
}

/// [`Lexicase`] for costs that seldom tie: it keeps all who are within a tolerance of the best that
/// are left. A case's tolerance is the median absolute deviation of the population's finite costs on
/// it, which La Cava and others call semi-dynamic epsilon-lexicase.
///
/// Of those who pass every case, it prefers more racing rounds, then less size cost, and draws lots.
#[derive(Clone, Copy, Debug)]
pub struct EpsilonLexicase;

impl Selector for EpsilonLexicase {
    fn prepare<'a>(&'a self, population: &'a Population) -> Chooser<'a> {
        let cases = population.cases();
        let deviation = |case| {
            let column = population.case_costs[case..].iter().step_by(cases).copied();
            let costs: Vec<_> = column.filter(|cost| cost.is_finite()).collect();
            let middle = median(costs.clone());
            median(costs.iter().map(|cost| (cost - middle).abs()).collect()).min(f64::MAX)
        };
        let tolerances: Vec<_> = (0..cases).map(deviation).collect();
        let key = |member: &Individual| {
            let pays_for_size = member.cost > member.raw_cost;
            (!member.rounds, if pays_for_size { member.program.tree.size() } else { 0 })
        };
        Box::new(move |rng| choose(population, &tolerances, key, rng))
    }
}

fn choose<K: Ord>(
    population: &Population,
    tolerances: &[f64],
    tie_break: impl Fn(&Individual) -> K,
    rng: &mut Stream,
) -> usize {
    let Population { members, case_costs, .. } = population;
    let cases = tolerances.len();
    let mut order: Vec<_> = (0..cases).collect();
    let mut left: Vec<_> = (0..members.len()).collect();
    while left.len() > 1 && !order.is_empty() {
        let case = order.swap_remove(rng.random_range(0..order.len()));
        let cost = |member: usize| case_costs[member * cases + case];
        let least = left.iter().map(|&member| cost(member)).fold(f64::INFINITY, f64::min);
        let most = least + tolerances[case];
        left.retain(|&member| cost(member) <= most);
    }
    let best = left.iter().map(|&member| tie_break(&members[member])).min();
    left.retain(|&member| Some(tie_break(&members[member])) == best);
    left[rng.random_range(0..left.len())]
}

/// 0 if there are no values.
fn median(mut values: Vec<f64>) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    match values.len() {
        0 => 0.0,
        count => values[(count - 1) / 2].midpoint(values[count / 2]),
    }
}
