//! Greedy pruning.

use std::cmp::Reverse;

use thigmo_sexpr::Tree;

use super::{Draft, Refiner, best};
use crate::{error::RunError, grammar::Grammar, settings::Pruning};

impl Refiner<'_> {
    pub(super) fn prune(
        &mut self,
        mut drafts: Vec<Draft>,
        pruning: Pruning,
    ) -> Result<Vec<Draft>, RunError> {
        // How many of each draft's cuts have failed since it last changed.
        let mut failed = vec![0; drafts.len()];
        loop {
            let (mut places, mut groups) = (Vec::new(), Vec::new());
            for (place, (number, tree)) in drafts.iter().enumerate() {
                let untried = cuts(self.grammar(*number), tree).skip(failed[place]);
                let trees: Vec<_> =
                    untried.take(Pruning::CUTS_AT_ONCE).chain([tree.clone()]).collect();
                if trees.len() > 1 {
                    places.push(place);
                    groups.push((*number, trees));
                }
            }
            if groups.is_empty() {
                return Ok(drafts);
            }
            let costs = self.costs(&groups, pruning.batches)?;
            for ((place, (_, mut trees)), costs) in places.into_iter().zip(groups).zip(costs) {
                let (winner, tried) = (best(&trees, &costs), trees.len() - 1);
                failed[place] = if winner == tried { failed[place] + tried } else { 0 };
                drafts[place].1 = trees.swap_remove(winner);
            }
        }
    }
}

/// `tree` with one function replaced by an argument, in each allowed way, the smallest result first.
fn cuts<'a>(grammar: &'a Grammar, tree: &'a Tree) -> impl Iterator<Item = Tree> + 'a {
    let nodes = (0..tree.size()).map(|at| tree.at(at));
    let mut pairs: Vec<_> =
        nodes.flat_map(|old| old.children().map(move |heir| (old, heir))).collect();
    pairs.retain(|&(old, heir)| grammar.type_of(old) == grammar.type_of(heir));
    pairs.sort_by_key(|(old, heir)| Reverse(old.size() - heir.size()));
    let trees = pairs.into_iter().filter_map(|(old, heir)| tree.replace(old.index(), heir).ok());
    trees.filter(|tree| grammar.admits(tree))
}
