//! Testing a program on episodes that training never met.
//!
//! Training cases have random 64-bit seeds. These have consecutive ones, so that a failure can be
//! named by one number and replayed.

mod blame;
mod groups;
mod results;
mod suite;
mod tally;
mod weakness;

use std::sync::Arc;

use rayon::prelude::*;
use thigmo_sexpr::Tree;

pub use blame::{Blame, Culprit};
pub use groups::FailureGroup;
pub use results::{Assessment, Failure, Provenance, Stress, Verification, percent};
pub use suite::{MAX_EPISODES, Maps, Plan, Suite};
pub use weakness::Weakness;

use crate::{Task, Variation};
use tally::Tally;

/// How many episodes have their maps in memory at once, on each thread.
const CHUNK: u32 = 128;

/// Is told of episodes as they are planned and done, from any thread.
pub trait Observer: Send + Sync {
    /// This many more are to be run.
    fn planned(&self, episodes: u64);
    /// This many more have been.
    fn done(&self, episodes: u64);
}

/// Verifies programs for one task. [`Recipe::verifier`](crate::Recipe::verifier) makes one.
#[derive(Clone, Copy)]
pub struct Verifier<'a> {
    pub(crate) task: &'a dyn Task,
    pub(crate) plan: &'a Plan,
    pub(crate) seed: u64,
    pub(crate) observer: Option<&'a Arc<dyn Observer>>,
}

impl Verifier<'_> {
    /// What a winner is verified on first: the maps that it was trained on, if those are the user's,
    /// and otherwise the unseen ones. Each run's seed has episodes of its own.
    pub fn suite(&self) -> Suite {
        self.suite_on(if self.task.curriculum().own_maps() > 0 { Maps::Own } else { self.unseen() })
    }

    /// The planned episodes on `maps`.
    pub fn suite_on(&self, maps: Maps) -> Suite {
        let (first_seed, variation) = (self.seed % 1_000_000_000 * 1_000_000, self.plan.variation);
        Suite { maps, first_seed, episodes: self.episodes(maps, &variation), variation }
    }

    /// The planned episodes on maps that training never met.
    pub fn unseen_suite(&self) -> Suite {
        self.suite_on(self.unseen())
    }

    /// The held-out maps, or else new ones.
    fn unseen(&self) -> Maps {
        match self.task.curriculum().held_out.is_empty() {
            true => Maps::Generated(self.plan.on),
            false => Maps::HeldOut,
        }
    }

    /// As many on each map of the user's, and only one where all would be alike.
    fn episodes(&self, maps: Maps, variation: &Variation) -> u32 {
        match maps.count(self.task.curriculum()) as u32 {
            0 => self.plan.episodes,
            count if self.task.is_repeatable(variation) => count,
            count => self.plan.episodes.next_multiple_of(count),
        }
    }

    /// The whole plan: [`suite`](Self::suite), an unseen figure beside it if its maps were trained
    /// on, and the plan's further kinds of map.
    pub fn assess(&self, tree: &Tree) -> Assessment {
        let mut assessment = self.assess_on(tree, &self.suite());
        self.add_further_kinds(tree, &mut assessment);
        assessment
    }

    /// Adds a figure for each planned kind of new maps that `assessment` lacks, unless it is of
    /// maps that were given only for this test.
    pub fn add_further_kinds(&self, tree: &Tree, assessment: &mut Assessment) {
        let first_seed = assessment.verification.first_seed;
        for &kind in std::iter::once(&self.plan.on).chain(&self.plan.also) {
            if !self.plan.on_given_maps && assessment.all().all(|known| known.on != Some(kind)) {
                let suite = Suite { first_seed, ..self.suite_on(Maps::Generated(kind)) };
                assessment.also.push(self.verify(tree, &suite));
            }
        }
    }

    /// `suite`, and an unseen figure beside it if its maps were trained on.
    pub fn assess_on(&self, tree: &Tree, suite: &Suite) -> Assessment {
        let verification = self.verify(tree, suite);
        let unseen = Suite { first_seed: suite.first_seed, ..self.unseen_suite() };
        let is_seen = verification.maps == Provenance::TrainedOn;
        let unseen = is_seen.then(|| self.verify(tree, &unseen));
        Assessment { verification, unseen, also: Vec::new() }
    }

    /// Runs `tree` through every episode of `suite`. The failures have no cause yet.
    pub fn verify(&self, tree: &Tree, suite: &Suite) -> Verification {
        self.verify_all(&[tree], suite).swap_remove(0)
    }

    /// The same for several programs, which share the work of making the maps.
    pub fn verify_all(&self, trees: &[&Tree], suite: &Suite) -> Vec<Verification> {
        let curriculum = self.task.curriculum();
        self.observer.inspect(|observer| observer.planned(suite.episodes.into()));
        // A short suite is shared among the threads too. The sums must not depend on their number.
        let size = CHUNK.min(suite.episodes.div_ceil(4)).max(1);
        let chunk = |number: u32| {
            let episodes = number * size..suite.episodes.min((number + 1) * size);
            let seeds = episodes.map(|episode| suite.first_seed.wrapping_add(episode.into()));
            let cases = Vec::from_iter(seeds.map(|seed| suite.case(curriculum, seed)));
            let rows = self.task.run(trees, &cases, &suite.variation);
            assert_eq!(
                rows.len(),
                trees.len() * cases.len(),
                "a task gives a row for each program"
            );
            self.observer.inspect(|observer| observer.done(cases.len() as u64));
            Vec::from_iter(rows.chunks(cases.len()).map(|row| Tally::of(&cases, row)))
        };
        let chunks: Vec<_> =
            (0..suite.episodes.div_ceil(size)).into_par_iter().map(chunk).collect();
        let mut totals = vec![Tally::default(); trees.len()];
        for tallies in chunks {
            totals.iter_mut().zip(tallies).for_each(|(total, tally)| total.merge(tally));
        }
        let maps = match suite.maps {
            Maps::Generated(_) => Provenance::Generated,
            Maps::HeldOut => Provenance::HeldOut,
            Maps::Own if self.plan.on_given_maps => Provenance::Given,
            Maps::Own => Provenance::TrainedOn,
        };
        totals.into_iter().map(|total| total.verification(suite, maps, curriculum)).collect()
    }

    /// Gives each named failure of `tree` its cause, by replaying it.
    pub fn explain(&self, tree: &Tree, assessment: &mut Assessment) {
        for verified in assessment.all_mut() {
            let suite = Suite { variation: self.plan.variation, ..verified.suite() };
            self.explain_one(tree, &suite, verified);
        }
    }

    fn explain_one(&self, tree: &Tree, suite: &Suite, verified: &mut Verification) {
        self.observer.inspect(|observer| observer.planned(verified.failures.len() as u64));
        verified.failures.par_iter_mut().for_each(|failure| {
            let case = suite.case(self.task.curriculum(), failure.seed);
            let replay = self.task.replay(case, &suite.variation);
            failure.diagnosis = replay.map(|replay| replay.diagnose(tree));
            self.observer.inspect(|observer| observer.done(1));
        });
    }

    /// Runs `suite` again under each of the task's harder conditions.
    pub fn stress(&self, tree: &Tree, suite: &Suite) -> Vec<Stress> {
        let verify = |(condition, variation)| {
            // A suite that had nothing to vary has only one episode on each map.
            let is_least = suite.episodes as usize == suite.maps.count(self.task.curriculum());
            let episodes = if is_least { self.episodes(suite.maps, &variation) } else { 0 };
            let suite = Suite { variation, episodes: episodes.max(suite.episodes), ..*suite };
            let mut verification = self.verify(tree, &suite);
            self.explain_one(tree, &suite, &mut verification);
            Stress { condition, variation, verification }
        };
        self.task.stresses(&suite.variation, suite.maps.kind()).into_iter().map(verify).collect()
    }
}
