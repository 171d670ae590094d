//! Migration between populations, round a ring.

use crate::{population::Population, select::Selector};

/// Copies of each population's best take the place of the worst in the next one that has the same
/// grammar. The populations take `grammars` in turn, and a program bred from one may not fit another.
pub(crate) fn migrate(
    populations: &mut [Population],
    migrants: usize,
    grammars: usize,
    selector: &dyn Selector,
) {
    let rankings: Vec<_> = populations.iter().map(|each| selector.ranking(each)).collect();
    let leaving: Vec<_> =
        populations.iter().zip(&rankings).map(|(of, best)| of.subset(&best[..migrants])).collect();
    for (to, (population, ranking)) in populations.iter_mut().zip(rankings).enumerate() {
        let mut before = leaving[to + 1..].iter().chain(&leaving[..to]).rev();
        let is_alike =
            |other: &&Population| other.number % grammars == population.number % grammars;
        let Some(arrivals) = before.find(is_alike) else { continue };
        let cases = population.cases();
        for (arrival, &place) in ranking.iter().rev().take(migrants).enumerate() {
            population.members[place] = arrivals.members[arrival].clone();
            population.case_costs[place * cases..][..cases]
                .copy_from_slice(arrivals.costs_of(arrival));
        }
    }
}
