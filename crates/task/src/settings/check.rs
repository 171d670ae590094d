//! The range of each setting, and what the settings make of a task's maps.

use thigmo_gp::Schedule;
use thigmo_world::{Episode, Patience};

use super::{Batch, TaskSettings};
use crate::{Curriculum, Error, FixedUse, error::within};

impl TaskSettings {
    /// Refuses numbers that are out of range. Making a task does so too.
    pub fn check_ranges(&self) -> Result<(), Error> {
        let Self { conditions, fitness, training, .. } = self;
        within("conditions.turn", conditions.turn.unwrap_or(1.0), 0.01, 360.0)?;
        within("conditions.sensor_noise", conditions.sensor_noise, 0.0, 100.0)?;
        within("conditions.motor_noise", conditions.motor_noise, 0.0, 100.0)?;
        within("fitness.collision_penalty", fitness.collision_penalty, 0, 1000)?;
        within("fitness.collision_cost", fitness.collision_cost, 0.0, 1000.0)?;
        within("fitness.clearance_cost", fitness.clearance_cost, 0.0, 1000.0)?;
        within("fitness.steering_cost", fitness.steering_cost, 0.0, 1000.0)?;
        within("training.halls_after", training.halls_after, 0.0, 1.0)?;
        within("training.any_heading", training.any_heading, 0.0, 1.0)?;
        within("fitness.base_reward", fitness.wyns().base_reward, 0.001, 1000.0)?;
        within("fitness.goal_reward", fitness.wyns().goal_reward, 0.0, 1000.0)?;
        within("fitness.limit", fitness.limit.unwrap_or(1), 1, Episode::MAX_LIMIT)?;
        within("fitness.tile_size", fitness.tile_size.unwrap_or(5.0), 5.0, 100_000.0)?;
        within("training.margin", training.margin.unwrap_or(0.0), 0.0, 1.0)?;
        let Batch { own: beside, hard, .. } = training.batch;
        let counts = training.batch.counts().map(|(_, count)| count).into_iter();
        let cases = counts.chain([beside, hard]).fold(0, u32::saturating_add);
        within("training.batch", cases, 0, 1000)?;
        for (key, patience) in
            [("training.patience", training.patience), ("fitness.give_up", fitness.give_up)]
        {
            let Some(Patience { moves, per_tile }) = patience else { continue };
            within(&format!("{key}.moves"), moves, 0.1, 1e6)?;
            within(&format!("{key}.per_tile"), per_tile, 0.0, 1e6)?;
        }
        training.variation.check("training")
    }

    /// Refuses what can't make a task with `own` maps of the user's.
    pub(crate) fn check(&self, own: usize) -> Result<(), Error> {
        self.check_ranges()?;
        let training = &self.training;
        match &training.schedule {
            Some(Schedule { stages })
                if stages.is_empty()
                    || stages.iter().any(|stage| stage.share == 0 || stage.cases.is_empty()) =>
            {
                Err(Error::EmptyStage)
            }
            None if own == 0 && training.batch.kinds().is_empty() => Err(Error::NothingToTrainOn),
            _ => Ok(()),
        }
    }

    /// The curriculum over the user's `own` maps, or else over the `builtin` ones. A schedule of
    /// built-in maps gives way to the user's; any other must name them.
    pub(crate) fn curriculum(
        &self,
        own: Vec<String>,
        builtin: Vec<String>,
        is_repeatable: bool,
    ) -> Result<Curriculum, Error> {
        let (training, batch) = (&self.training, self.training.batch.kinds());
        let fixed_use = match own.len() {
            0 => FixedUse::Builtin,
            count if training.generates(count) => FixedUse::Beside(training.batch.own as usize),
            count if batch.is_empty() || is_repeatable && count <= batch.len() => FixedUse::All,
            _ => FixedUse::Instead,
        };
        let fixed = if own.is_empty() { builtin.clone() } else { own };
        let stages = training.schedule.iter().flat_map(|schedule| &schedule.stages);
        let mut named = stages.flat_map(|stage| &stage.cases);
        let schedule = match named.clone().find(|name| !fixed.contains(name)) {
            None => training.schedule.clone().map(|schedule| (schedule, self.generations)),
            Some(_) if named.all(|name| builtin.contains(name)) => None,
            Some(name) => return Err(Error::UnknownMap { name: name.clone(), known: fixed }),
        };
        let halls_from = (training.halls_after * self.generations as f32).round() as u32;
        Ok(Curriculum { batch, halls_from, fixed, fixed_use, schedule, ..Curriculum::default() })
    }
}
