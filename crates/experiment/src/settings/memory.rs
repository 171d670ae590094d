//! Settings that are each in range, but together would exhaust memory.

use thigmo_gp::{Builder, Grammar, PlayOff, RacingRound, stream};

use super::Settings;
use crate::error::BadSetting;

/// Each of these stands for 2 to 4 GB.
const MAX_NODES: f64 = 250e6;
const MAX_SCORES: f64 = 50e6;
const MAX_CASES: f64 = 100_000.0;
/// Each of the point robot's rooms has a table of sensor readings.
const MAX_GENERATED_ROOMS: f64 = 5_000.0;
/// How many random trees are drawn to estimate their size.
const SAMPLE: u32 = 16;

impl Settings {
    /// Call it once the maps are read, since a folder stands for many.
    pub(crate) fn check_memory(&self, grammar: &Grammar) -> Result<(), BadSetting> {
        let evolution = &self.evolution;
        self.check_trees("evolution.first_trees.depth", evolution.first_trees, grammar)?;
        if evolution.operators.subtree > 0.0 {
            self.check_trees("evolution.new_subtrees.depth", evolution.new_subtrees, grammar)?;
        }
        let (size, mut populations) = (evolution.population as f64, evolution.populations as f64);
        self.check_heats("evolution.racing", size * populations, &evolution.racing)?;
        let one = |batches| [RacingRound { share: 1.0, batches }];
        for play_off in &evolution.play_offs {
            let key = "evolution.play_offs";
            self.check_heats(
                key,
                PlayOff::ENTRANTS_PER_POPULATION as f64 * populations,
                &one(play_off.batches),
            )?;
            populations = populations.min(play_off.keep as f64);
            self.check_heats(key, size * populations, play_off.racing.as_deref().unwrap_or(&[]))?;
        }
        evolution.final_choice.map_or(Ok(()), |last| {
            self.check_heats("evolution.final_choice", last.finalists as f64, &one(last.batches))
        })
    }

    fn check_trees(&self, key: &str, trees: Builder, grammar: &Grammar) -> Result<(), BadSetting> {
        let most = self.evolution.max_nodes;
        let programs = (self.evolution.population * self.evolution.populations) as f64;
        if programs * most as f64 <= MAX_NODES {
            return Ok(());
        }
        let size = |number: u32| {
            let rng = &mut stream(0, &[number.into()]);
            trees.build(grammar, grammar.set().root(), most, rng).map_or(most, |tree| tree.size())
        };
        let mean = (0..SAMPLE).map(size).sum::<usize>() as f64 / f64::from(SAMPLE);
        let what = format!("nodes, in {programs} programs of about {mean:.0}");
        let lower = "evolution.population, evolution.max_nodes or the depth";
        at_most(key, programs * mean, MAX_NODES, &what, lower)
    }

    fn check_heats(
        &self,
        key: &str,
        programs: f64,
        heats: &[RacingRound],
    ) -> Result<(), BadSetting> {
        let cases = |heat: &RacingRound| f64::from(heat.batches) * self.cases_in_a_batch() as f64;
        let generates_rooms = self.robot.is_none() && self.maps.is_empty();
        let most = if generates_rooms { MAX_GENERATED_ROOMS } else { MAX_CASES };
        let lower = "training.batch or the batches";
        at_most(key, heats.iter().map(cases).sum(), most, "cases at once", lower)?;
        let scores = heats.iter().map(|heat| programs * heat.share * cases(heat)).sum();
        let lower = "evolution.population, training.batch or the batches";
        at_most(key, scores, MAX_SCORES, "episodes at once", lower)
    }

    /// The most that a batch can have.
    fn cases_in_a_batch(&self) -> usize {
        let stages = self.training.schedule.iter().flat_map(|schedule| &schedule.stages);
        let staged = stages.map(|stage| stage.cases.len()).max().unwrap_or(0);
        let drawn = match self.training.batch.kinds().len() {
            0 => self.maps.len(),
            new => new,
        };
        staged.max(drawn) + self.training.batch.hard as usize
    }
}

fn at_most(key: &str, count: f64, most: f64, what: &str, lower: &str) -> Result<(), BadSetting> {
    if count <= most {
        return Ok(());
    }
    let cause =
        format!("this needs memory for {count:.0} {what}; the most is {most}, so lower {lower}");
    Err(BadSetting::new(key, cause))
}
