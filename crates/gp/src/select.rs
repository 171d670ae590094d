//! Choosing parents.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::{Population, Stream};

/// How a parent is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Selection {
    /// The best of `tournament_size` draws with replacement. The earlier draw wins a tie.
    Tournament,
    /// Takes the cases of the first heat in random order, and keeps those who are best on each.
    Lexicase,
}

#[inline]
pub(crate) fn tournament(population: &Population, size: usize, rng: &mut Stream) -> usize {
    let members = &population.members;
    let draws = (0..size).map(|_| rng.random_range(0..members.len()));
    let keyed = draws.map(|index| (members[index].rank_key(), index));
    keyed
        .reduce(|best, next| if next.0 < best.0 { next } else { best })
        .map_or(0, |(_, index)| index)
}

pub(crate) fn lexicase(population: &Population, rng: &mut Stream) -> usize {
    let Population { members, case_costs, .. } = population;
    let cases = case_costs.len() / members.len();
    let mut order: Vec<_> = (0..cases).collect();
    let mut left: Vec<_> = (0..members.len()).collect();
    while left.len() > 1 && !order.is_empty() {
        let case = order.swap_remove(rng.random_range(0..order.len()));
        let cost = |member: usize| case_costs[member * cases + case];
        let least = left.iter().map(|&member| cost(member)).fold(f64::INFINITY, f64::min);
        left.retain(|&member| cost(member) == least);
    }
    // Those who tie on every case can still differ in size cost and in later heats.
    let best = left.iter().map(|&member| members[member].rank_key()).min();
    left.retain(|&member| Some(members[member].rank_key()) == best);
    left[rng.random_range(0..left.len())]
}
