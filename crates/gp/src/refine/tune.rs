//! Tuning a program's numbers.

use thigmo_sexpr::Tree;

use super::{Draft, Refiner, best};
use crate::{
    cma::Cma,
    error::RunError,
    grammar::{Constants, Grammar},
    random::stream,
    settings::Tuning,
};

/// Keeps tuning's draws apart from breeding's, which have three parts to their address.
const TUNING: u64 = u64::MAX - 1;

/// One program's search. A point of it says how far each number has moved.
struct Search<'a> {
    /// Which of the drafts it is.
    place: usize,
    grammar: &'a Grammar,
    tree: &'a Tree,
    /// The node of each number that may move, and its scale.
    numbers: Vec<(usize, Constants)>,
    cma: Cma,
}

impl Refiner<'_> {
    pub(super) fn tune(
        &mut self,
        drafts: &[Draft],
        tuning: Tuning,
    ) -> Result<Vec<Draft>, RunError> {
        let search = |place: usize| {
            let (number, tree) = &drafts[place];
            let grammar = self.grammar(*number);
            let numbers: Vec<_> = grammar.tunable(tree).take(Cma::MAX_NUMBERS).collect();
            let (generation, batch) = (self.race.generation.into(), self.race.first_batch.into());
            let rng = stream(self.seed, &[TUNING, generation, *number as u64, batch]);
            // The settings have been checked, so this fails only for a program without numbers.
            let cma = Cma::new(&vec![0.0; numbers.len()], tuning.step, tuning.samples, rng).ok()?;
            Some(Search { place, grammar, tree, numbers, cma })
        };
        let mut searches: Vec<_> = (0..drafts.len()).filter_map(search).collect();
        let mut tuned = drafts.to_vec();
        for _ in 0..tuning.generations {
            let samples: Vec<_> = searches.iter().map(Search::samples).collect();
            let allowed = |(search, samples): (&Search<'_>, &Vec<Option<Tree>>)| {
                (drafts[search.place].0, Vec::from_iter(samples.iter().flatten().cloned()))
            };
            let groups: Vec<_> = searches.iter().zip(&samples).map(allowed).collect();
            let costs = self.costs(&groups, tuning.batches)?;
            for (at, search) in searches.iter_mut().enumerate() {
                let mut scored = costs[at].iter().copied();
                let cost = |tree: &Option<Tree>| {
                    tree.as_ref().and_then(|_| scored.next()).unwrap_or(f64::INFINITY)
                };
                search.cma.update(&Vec::from_iter(samples[at].iter().map(cost)))?;
                // Where the grammar's filter refuses the mean, the best sample stands in.
                let sample = || groups[at].1.get(best(&groups[at].1, &costs[at])).cloned();
                if let Some(tree) = search.program(search.cma.mean()).or_else(sample) {
                    tuned[search.place].1 = tree;
                }
            }
        }
        Ok(tuned)
    }
}

impl Search<'_> {
    fn samples(&self) -> Vec<Option<Tree>> {
        self.cma.samples().iter().map(|point| self.program(point)).collect()
    }

    /// The program at `point`, if the grammar allows it.
    fn program(&self, point: &[f64]) -> Option<Tree> {
        let mut prefix: Vec<_> =
            self.tree.nodes().iter().map(|node| (node.op(), node.value())).collect();
        for (&(at, constants), &step) in self.numbers.iter().zip(point) {
            prefix[at].1 = constants.moved(prefix[at].1, step);
        }
        Tree::from_prefix(self.grammar.set(), prefix).ok().filter(|tree| self.grammar.admits(tree))
    }
}
