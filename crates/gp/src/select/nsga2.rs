//! NSGA-II.

use super::{Chooser, Selector, tournament};
use crate::{
    pareto::{compare, crowding_distances, non_dominated_sort},
    population::Population,
    program::{Individual, ordered},
};

/// Selection by several objectives: each member's [`Individual::point`]. Members rank by their front,
/// and within it by their crowding distance. Parents win tournaments of two, and compete with their
/// children to survive.
///
/// More racing rounds rank first, since only equal rounds mean equal cases. A member whose point an
/// earlier one has ranks after those with points of their own; otherwise copies of the smallest
/// program, which nothing dominates, soon fill the population.
#[derive(Clone, Copy, Debug)]
pub struct Nsga2;

impl Selector for Nsga2 {
    fn prepare<'a>(&'a self, population: &'a Population) -> Chooser<'a> {
        tournament::among(standings(&population.members), 2)
    }

    fn needs_case_costs(&self) -> bool {
        false
    }

    fn keeps_parents(&self) -> bool {
        true
    }

    fn ranking(&self, population: &Population) -> Vec<usize> {
        // Starting from the order of costs keeps the leader ahead of the front's other ends.
        let (standings, mut places) = (standings(&population.members), population.ranking());
        places.sort_by_key(|&place| standings[place]);
        places
    }
}

/// Sorts the better first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    rounds_missed: u8,
    /// How many earlier members have the same point.
    copy: usize,
    front: usize,
    crowdedness: u64,
}

fn standings(members: &[Individual]) -> Vec<Standing> {
    let points: Vec<_> = members.iter().map(Individual::point).collect();
    let mut order: Vec<_> = (0..members.len()).collect();
    let rounds = |place: usize| members[place].rounds;
    order.sort_by(|&a, &b| rounds(a).cmp(&rounds(b)).then(compare(&points[a], &points[b])));
    let mut standings = vec![Standing::default(); members.len()];
    for tier in order.chunk_by(|&a, &b| rounds(a) == rounds(b)) {
        let twins: Vec<_> = tier.chunk_by(|&a, &b| points[a] == points[b]).collect();
        let distinct: Vec<_> = twins.iter().map(|places| &points[places[0]]).collect();
        for (front, those) in non_dominated_sort(&distinct).into_iter().enumerate() {
            let room = crowding_distances(&Vec::from_iter(those.iter().map(|&at| distinct[at])));
            for (at, room) in those.into_iter().zip(room) {
                for (copy, &place) in twins[at].iter().enumerate() {
                    let (rounds_missed, crowdedness) = (!rounds(place), !ordered(room));
                    standings[place] = Standing { rounds_missed, copy, front, crowdedness };
                }
            }
        }
    }
    standings
}
