//! Making a generation. Each child draws from (seed, generation, population, slot) alone.

use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};
use rayon::prelude::*;
use thigmo_sexpr::Tree;

use crate::{
    build::Builder,
    grammar::Grammar,
    operators::{Edit, Mating},
    policies::Weighted,
    population::Population,
    program::{Origin, Program},
    random::{Stream, stream, weighted},
    select::{Chooser, Selector},
    settings::Settings,
};

/// How often a duplicate is drawn again before it may stay, as in ECJ.
const REDRAWS: u64 = 100;

pub(crate) struct Breeder<'a> {
    pub grammar: &'a Grammar,
    pub settings: &'a Settings,
    pub selector: &'a dyn Selector,
    pub operators: &'a [Weighted],
    pub seed: u64,
    pub generation: u32,
    pub population: usize,
}

/// One child of one call of an operator.
#[derive(Clone, Copy)]
struct Birth<'a> {
    by: &'a Weighted,
    /// The slot of the call's first child. Siblings replay the same draws.
    first_slot: usize,
    sibling: usize,
}

impl Breeder<'_> {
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
        let mut draw = || match grammar.sketch() {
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
            .or_else(|| grammar.sketch().map(|sketch| sketch.tree().clone()))
            .or_else(|| {
                Builder { depth: [1, 1], ..*first_trees }.build(grammar, root, usize::MAX, rng)
            });
        tree.expect("a grammar has a terminal of the root's type")
    }

    /// The programs to score after `parents`: children, with the elites or with all the parents.
    pub fn successors(&self, parents: &Population) -> Vec<Arc<Program>> {
        if !self.selector.keeps_parents() {
            return self.children(parents, self.settings.elites);
        }
        // Children come first, so that they win ties and the search can drift over a plateau.
        let mut programs = self.children(parents, 0);
        programs.extend(parents.members.iter().map(|parent| parent.program.clone()));
        programs
    }

    fn children(&self, parents: &Population, elites: usize) -> Vec<Arc<Program>> {
        let mut programs = parents.best(elites);
        let chooser = &self.selector.prepare(parents);
        let weights: Vec<_> = self.operators.iter().map(|each| (each, each.weight)).collect();
        let mut births = Vec::with_capacity(self.settings.population + 1);
        let calls = &mut self.stream(usize::MAX, 0);
        while elites + births.len() < self.settings.population {
            let (by, first_slot) = (weighted(&weights, calls), elites + births.len());
            let siblings = 1 + usize::from(by.operator.is_pairwise());
            births.extend((0..siblings).map(|sibling| Birth { by, first_slot, sibling }));
        }
        births.truncate(self.settings.population - elites);
        programs.par_extend(births.par_iter().with_min_len(64).map(|&birth| {
            self.child(parents, chooser, birth, &mut self.stream(birth.first_slot, 0))
        }));
        if self.settings.distinct {
            redraw_duplicates(&mut programs, elites, |slot, attempt| {
                let rng = &mut self.stream(slot, attempt);
                let birth = Birth { by: weighted(&weights, rng), first_slot: slot, sibling: 0 };
                self.child(parents, chooser, birth, rng)
            });
        }
        programs
    }

    fn child(
        &self,
        population: &Population,
        chooser: &Chooser<'_>,
        Birth { by, sibling, .. }: Birth<'_>,
        rng: &mut Stream,
    ) -> Arc<Program> {
        let mut select = || &population.members[chooser(rng)].program;
        let first = select();
        let programs = [first, if by.operator.is_pairwise() { select() } else { first }];
        let (parent, pair) = (programs[sibling], programs.map(|program| &program.tree));
        let Self { grammar, settings, .. } = *self;
        let mating =
            Mating { parent: &parent.tree, pair, sibling, grammar, settings, population, chooser };
        let edit = by.operator.vary(&mating, rng);
        edit.and_then(|edit| self.edited(parent, by, &edit)).unwrap_or_else(|| parent.clone())
    }

    /// The edited program, unless it would be its parent again or break a limit.
    fn edited(
        &self,
        parent: &Arc<Program>,
        by: &Weighted,
        edit: &Edit<'_>,
    ) -> Option<Arc<Program>> {
        let (at, new) = (edit.at, edit.subtree());
        let old = (at < parent.tree.size()).then(|| parent.tree.at(at))?;
        let size = parent.tree.size() - old.size() + new.size();
        if size > self.settings.max_nodes || old.nodes() == new.nodes() {
            return None;
        }
        let tree = parent.tree.replace(at, new).ok()?;
        let is_allowed = tree.depth() <= self.settings.max_depth
            && (by.is_built_in || self.grammar.set().is_well_typed(&tree))
            && self.grammar.admits(&tree);
        is_allowed.then(|| {
            let origin = Origin { operator: by.name.into(), at };
            Program::new(tree, self.generation, Some(origin), Some(parent.clone()))
        })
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
