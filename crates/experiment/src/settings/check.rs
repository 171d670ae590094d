//! The range of each setting.

use thigmo_gp::Schedule;
use thigmo_world::Patience;

use super::{Batch, MAX_EPISODES, Settings, Variation};
use crate::error::BadSetting;

impl Settings {
    /// Refuses numbers that are out of range. Names and maps are checked as they are read.
    pub(crate) fn check(&self) -> Result<(), BadSetting> {
        let Self { conditions, fitness, training, verification, .. } = self;
        if let Some(robot) = &self.robot {
            robot.check().map_err(|error| {
                BadSetting::new(format!("robot.{}", error.key), error.cause.to_string())
            })?;
        }
        self.evolution.check()?;
        let most_moves = thigmo_world::Episode::MAX_LIMIT;
        within("conditions.turn", conditions.turn.unwrap_or(1.0), 0.01, 360.0)?;
        within("conditions.sensor_noise", conditions.sensor_noise, 0.0, 100.0)?;
        within("conditions.motor_noise", conditions.motor_noise, 0.0, 100.0)?;
        within("fitness.collision_penalty", fitness.collision_penalty, 0, 1000)?;
        within("fitness.collision_cost", fitness.collision_cost, 0.0, 1000.0)?;
        within("fitness.limit", fitness.limit.unwrap_or(1), 1, most_moves)?;
        within("fitness.tile_size", fitness.tile_size.unwrap_or(5.0), 5.0, 100_000.0)?;
        within("training.margin", training.margin.unwrap_or(0.0), 0.0, 1.0)?;
        within("verification.episodes", verification.episodes, 1, MAX_EPISODES)?;
        let Batch { corridors, depth_first, prim, rooms, halls, hard } = training.batch;
        within(
            "training.batch",
            [corridors, depth_first, prim, rooms, halls, hard]
                .into_iter()
                .fold(0, u32::saturating_add),
            0,
            1000,
        )?;
        if let Some(Patience { moves, per_tile }) = training.patience {
            within("training.patience.moves", moves, 0.1, 1e6)?;
            within("training.patience.per_tile", per_tile, 0.0, 1e6)?;
        }
        for (index, map) in self.maps.iter().enumerate() {
            within(&format!("maps.{index}.limit"), map.limit.unwrap_or(1), 1, most_moves)?;
            within(&format!("maps.{index}.cell_size"), map.cell_size.unwrap_or(1.0), 1.0, 1e5)?;
            let thickness = map.wall_thickness.unwrap_or(0.0);
            within(&format!("maps.{index}.wall_thickness"), thickness, 0.0, 1e5)?;
        }
        if let Some(Schedule { stages }) = &training.schedule
            && (stages.is_empty()
                || stages.iter().any(|stage| stage.share == 0 || stage.cases.is_empty()))
        {
            return Err(BadSetting::new(
                "training.schedule",
                "every stage needs a share above 0 and a map",
            ));
        }
        if training.schedule.is_none() && self.maps.is_empty() && training.batch.kinds().is_empty()
        {
            let cause = "there is nothing to train on: give `maps`, a `schedule` or a `batch`, \
                         or start from a preset with `extends = \"corridor\"`";
            return Err(BadSetting::new("training", cause));
        }
        training.variation.check("training")?;
        verification.variation.check("verification")
    }
}

impl Variation {
    fn check(&self, section: &str) -> Result<(), BadSetting> {
        let key = |name| format!("{section}.variation.{name}");
        within(&key("width"), self.width[0], 0.1, 20.0)?;
        within(&key("width"), self.width[1], self.width[0], 20.0)?;
        within(&key("noise"), self.noise[0], 0.0, 100.0)?;
        within(&key("noise"), self.noise[1], self.noise[0], 100.0)?;
        within(&key("sensor_bias"), self.sensor_bias, 0.0, 0.5)?;
        within(&key("motor_bias"), self.motor_bias, 0.0, 0.5)?;
        within(&key("start_shift"), self.start_shift, 0.0, 100.0)?;
        within(&key("start_turn"), self.start_turn, 0.0, 180.0)
    }
}

fn within<T: PartialOrd + std::fmt::Display>(
    key: &str,
    value: T,
    least: T,
    most: T,
) -> Result<(), BadSetting> {
    match least <= value && value <= most {
        true => Ok(()),
        false => Err(BadSetting::new(key, format!("{value} is not from {least} to {most}"))),
    }
}
