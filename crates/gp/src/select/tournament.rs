//! Tournament selection.

use rand::RngExt;

use super::{Chooser, Selector};
use crate::{population::Population, program::Individual};

/// The best of several draws with replacement. The earlier draw wins a tie.
#[derive(Clone, Copy, Debug)]
pub struct Tournament {
    /// How many are drawn.
    pub size: usize,
}

impl Selector for Tournament {
    fn prepare<'a>(&'a self, population: &'a Population) -> Chooser<'a> {
        among(population.members.iter().map(Individual::rank_key).collect(), self.size)
    }

    fn needs_case_costs(&self) -> bool {
        false
    }
}

/// Tournaments that the least of `keys` wins.
pub(super) fn among<'a, K: Ord + Copy + Sync + 'a>(keys: Vec<K>, size: usize) -> Chooser<'a> {
    Box::new(move |rng| {
        let draws = (0..size).map(|_| rng.random_range(0..keys.len()));
        let keyed = draws.map(|place| (keys[place], place));
        keyed
            .reduce(|best, next| if next.0 < best.0 { next } else { best })
            .map_or(0, |(_, place)| place)
    })
}
