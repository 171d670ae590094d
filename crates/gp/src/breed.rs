//! Making a generation. Each child draws from (seed, generation, population, slot) alone.

use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};
use rayon::prelude::*;
use thigmo_sexpr::{Subtree, Tree};

use crate::{
    Builder, Grammar, Operator, Origin, Population, Program, Selection, Settings, Stream,
    operators,
    random::{stream, weighted},
    select,
};

/// How often a duplicate is drawn again before it may stay, as in ECJ.
const REDRAWS: u64 = 100;

pub(crate) struct Nursery<'a> {
    pub grammar: &'a Grammar,
    pub settings: &'a Settings,
    pub seed: u64,
    pub generation: u32,
    pub population: usize,
}

/// One child of one call of an operator.
#[derive(Clone, Copy)]
struct Birth {
    operator: Operator,
    /// The slot of the call's first child. Siblings replay the same draws.
    first_slot: usize,
    sibling: usize,
}

impl Nursery<'_> {
    /// Generation 0, which starts with `given`.
    pub fn founders(&self, given: &[Tree]) -> Vec<Arc<Program>> {
        let draw =
            |slot, attempt| Program::founder(self.first_tree(&mut self.stream(slot, attempt)));
        let mut programs: Vec<_> = given.iter().cloned().map(Program::founder).collect();
        programs.truncate(self.settings.population);
        let slots = programs.len()..self.settings.population;
        programs.par_extend(slots.clone().into_par_iter().map(|slot| draw(slot, 0)));
        redraw_duplicates(&mut programs, slots.start, draw);
        programs
    }

    fn first_tree(&self, rng: &mut Stream) -> Tree {
        let (grammar, Settings { first_trees, max_nodes, .. }) = (self.grammar, self.settings);
        let root = grammar.set().root();
        let mut build = |wanted| first_trees.build(grammar, wanted, *max_nodes, rng);
        let mut draw = || match &grammar.sketch {
            None => build(root),
            Some(sketch) => sketch.filled(|hole| match grammar.set()[hole.op()].is_number() {
                true => Some(hole.to_tree()),
                false => build(grammar.type_of(hole)),
            }),
        };
        let is_allowed =
            |tree: &Tree| self.settings.check_tree("it", tree).is_ok() && grammar.admits(tree);
        // Where deep trees can't keep within the limits, the bare sketch or a leaf still can.
        let tree = (0..REDRAWS)
            .filter_map(|_| draw())
            .find(is_allowed)
            .or_else(|| grammar.sketch.as_ref().map(|sketch| sketch.tree().clone()))
            .or_else(|| Builder { depth: [1, 1], ..*first_trees }.build(grammar, root, 1, rng));
        tree.expect("a grammar has a terminal of the root's type")
    }

    /// The generation after `parents`.
    pub fn children(&self, parents: &Population) -> Vec<Arc<Program>> {
        let mut programs = parents.best(self.settings.elites);
        let weights = self.settings.operators.weights();
        let mut births = Vec::with_capacity(self.settings.population + 1);
        let calls = &mut self.stream(usize::MAX, 0);
        while programs.len() + births.len() < self.settings.population {
            let (operator, first_slot) = (weighted(&weights, calls), programs.len() + births.len());
            let siblings = 1 + usize::from(operator == Operator::Crossover);
            births.extend((0..siblings).map(|sibling| Birth { operator, first_slot, sibling }));
        }
        births.truncate(self.settings.population - programs.len());
        let elites = programs.len();
        programs.par_extend(
            births
                .par_iter()
                .with_min_len(64)
                .map(|&birth| self.child(parents, birth, &mut self.stream(birth.first_slot, 0))),
        );
        if self.settings.distinct {
            redraw_duplicates(&mut programs, elites, |slot, attempt| {
                let rng = &mut self.stream(slot, attempt);
                let birth =
                    Birth { operator: weighted(&weights, rng), first_slot: slot, sibling: 0 };
                self.child(parents, birth, rng)
            });
        }
        programs
    }

    fn child(&self, parents: &Population, birth: Birth, rng: &mut Stream) -> Arc<Program> {
        let Birth { operator, sibling, .. } = birth;
        let first = self.select(parents, rng);
        let (parent, child) = if operator == Operator::Crossover {
            let pair = [first, self.select(parents, rng)];
            let trees = pair.map(|program| &program.tree);
            let swap = operators::crossover(trees, self.grammar, self.settings.picking, rng);
            let parent = pair[sibling];
            let edit =
                |s: [Subtree; 2]| self.edit(parent, operator, s[sibling].index(), s[1 - sibling]);
            (parent, swap.and_then(edit))
        } else {
            let edit = if operator == Operator::Blend {
                let mates = [(); operators::MATES].map(|()| &self.select(parents, rng).tree);
                operators::blend(&first.tree, &mates, self.grammar)
            } else {
                operators::mutation(operator, &first.tree, self.grammar, self.settings, rng)
            };
            (first, edit.and_then(|(at, new)| self.edit(first, operator, at, new.root())))
        };
        child.unwrap_or_else(|| parent.clone())
    }

    /// The edited program, unless it would be its parent again or break a limit.
    fn edit(
        &self,
        parent: &Arc<Program>,
        operator: Operator,
        at: usize,
        new: Subtree<'_>,
    ) -> Option<Arc<Program>> {
        let old = parent.tree.at(at);
        let size = parent.tree.size() - old.size() + new.size();
        if size > self.settings.max_nodes || old.nodes() == new.nodes() {
            return None;
        }
        let tree = parent.tree.replace(at, new).ok()?;
        (tree.depth() <= self.settings.max_depth && self.grammar.admits(&tree)).then(|| {
            Program::new(tree, self.generation, Some(Origin { operator, at }), Some(parent.clone()))
        })
    }

    #[inline]
    fn select<'p>(&self, parents: &'p Population, rng: &mut Stream) -> &'p Arc<Program> {
        let index = match self.settings.selection {
            Selection::Tournament => {
                select::tournament(parents, self.settings.tournament_size, rng)
            }
            Selection::Lexicase => select::lexicase(parents, rng),
        };
        &parents.members[index].program
    }

    #[inline]
    fn stream(&self, slot: usize, attempt: u64) -> Stream {
        let slot = u64::from(slot as u32);
        stream(self.seed, &[self.generation.into(), self.population as u64, slot << 8 | attempt])
    }
}

/// From slot `first` on, replaces each program that an earlier slot already has.
fn redraw_duplicates(
    programs: &mut [Arc<Program>],
    first: usize,
    draw: impl Fn(usize, u64) -> Arc<Program>,
) {
    let mut seen: HashSet<&Tree> = HashSet::with_capacity(programs.len());
    for (slot, program) in programs.iter_mut().enumerate() {
        for attempt in 1..=REDRAWS {
            if slot < first || !seen.contains(&program.tree) {
                break;
            }
            *program = draw(slot, attempt);
        }
        seen.insert(&program.tree);
    }
}
