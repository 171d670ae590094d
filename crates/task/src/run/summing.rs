//! From a run's winner to its summary.

use rayon::prelude::*;
use thigmo_gp::{Individual, RunError};

use super::{Run, Smaller, Summary, Tradeoff, rounded};
use crate::{
    MapId,
    verify::{Provenance, Suite},
};

/// The smaller programs get one in this many of the winner's episodes.
const SMALLER_SHARE: u32 = 10;

impl Run {
    /// Verifies `winner`, and sums up the run.
    pub fn summary(&self, winner: &Individual) -> Result<Summary, RunError> {
        let mut summary = self.brief_summary(winner);
        self.recipe().verifier().explain(&self.simplified(winner), &mut summary.assessment);
        let smaller = self.smaller(winner, summary.nodes, summary.assessment.verification.maps)?;
        Ok(Summary { smaller, front: self.front()?, ..summary })
    }

    /// The same without the causes of failures, the smaller programs and the front, which can take
    /// longer than a short run.
    pub fn brief_summary(&self, winner: &Individual) -> Summary {
        let (recipe, tree) = (self.recipe(), &self.simplified(winner));
        let assessment = recipe.verifier().assess(tree);
        let variation = &recipe.verification.variation;
        let is_single =
            recipe.task.curriculum().has_one_map() && recipe.task.is_repeatable(variation);
        let case = crate::Case { map: MapId::Fixed(0), seed: assessment.verification.first_seed };
        let only = is_single.then(|| recipe.task.run(&[tree], &[case], variation)[0]);
        let only = only.filter(|episode| episode.wall_tiles > 0);
        Summary {
            experiment: recipe.name.clone(),
            seed: recipe.seed,
            generations: self.evolution.generation(),
            stopped: self.stop_reason(),
            episodes: self.state().cases_scored,
            program: recipe.language().set().compact(tree),
            nodes: tree.size(),
            fitness: self.shown(winner.cost),
            tiles: only.map(|episode| episode.tiles),
            wall_tiles: only.map(|episode| episode.wall_tiles),
            smaller: Vec::new(),
            front: Vec::new(),
            assessment,
        }
    }

    fn smaller(
        &self,
        winner: &Individual,
        nodes: usize,
        maps: Provenance,
    ) -> Result<Vec<Smaller>, RunError> {
        let (recipe, language) = (self.recipe(), self.recipe().language());
        let mut found = Vec::from_iter(self.state().by_size.iter().map(|it| it.program.clone()));
        found.extend(winner.program.line().into_iter().filter(|older| older.tree.size() < nodes));
        let mut trees: Vec<_> = found.par_iter().map(|it| language.simplify(&it.tree)).collect();
        trees.retain(|tree| tree.size() < nodes);
        let batches = recipe.evolution.final_choice.map_or(1, |last| last.batches.div_ceil(8));
        let mut scored = self.evolution.score(trees, batches, &mut self.trainer.twin())?;
        scored.sort_by(|a, b| {
            a.program.tree.size().cmp(&b.program.tree.size()).then(a.cost.total_cmp(&b.cost))
        });
        scored.dedup_by(|larger, kept| larger.cost >= kept.cost);

        let trees = Vec::from_iter(scored.iter().map(|member| &member.program.tree));
        let verifier = recipe.verifier();
        let verify = |suite: Suite| {
            let episodes = suite.episodes.div_ceil(SMALLER_SHARE);
            verifier.verify_all(&trees, &Suite { episodes, ..suite })
        };
        let unseen = (maps == Provenance::TrainedOn).then(|| verify(verifier.unseen_suite()));
        let verified = verify(verifier.suite());
        let entry = |(place, member): (usize, &Individual)| Smaller {
            nodes: member.program.tree.size(),
            fitness: self.shown(member.cost),
            solved: rounded(verified[place].share()),
            episodes: verified[place].episodes,
            mean_moves: rounded(verified[place].mean_moves),
            mean_seconds: verified[place].mean_seconds.map(rounded),
            mean_collisions: rounded(verified[place].mean_collisions),
            mean_coverage: verified[place].mean_coverage.map(rounded),
            unseen: unseen.as_ref().map(|all| rounded(all[place].score())),
            program: language.set().compact(&member.program.tree),
        };
        Ok(scored.iter().enumerate().map(entry).collect())
    }

    fn front(&self) -> Result<Vec<Tradeoff>, RunError> {
        let (recipe, objectives) = (self.recipe(), self.recipe().all_objectives());
        if objectives.is_empty() {
            return Ok(Vec::new());
        }
        // Size is an objective, so the programs are compared as they will be given.
        let mut trainer = self.trainer.twin();
        let bred = self.evolution.front(&mut trainer)?;
        let trees = Vec::from_iter(bred.iter().map(|member| self.simplified(member)));
        let batches = recipe.evolution.final_choice.map_or(1, |last| last.batches);
        let front = thigmo_gp::pareto_front(self.evolution.score(trees, batches, &mut trainer)?);

        let trees = Vec::from_iter(front.iter().map(|member| &member.program.tree));
        let suite = recipe.verifier().unseen_suite();
        let suite = Suite { episodes: suite.episodes.div_ceil(SMALLER_SHARE), ..suite };
        let verified = recipe.verifier().verify_all(&trees, &suite);
        let entry = |(member, verified): (&Individual, crate::verify::Verification)| {
            let costs = objectives.iter().zip(member.objectives.iter());
            Tradeoff {
                nodes: member.program.tree.size(),
                fitness: self.shown(member.cost),
                objectives: costs.map(|(it, &cost)| (it.name.into(), rounded(cost))).collect(),
                unseen: rounded(verified.score()),
                program: recipe.language().set().compact(&member.program.tree),
            }
        };
        Ok(front.iter().zip(verified).map(entry).collect())
    }
}
