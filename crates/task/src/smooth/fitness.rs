//! What a wheeled robot's episode costs.

use thigmo_world::Robot;

use crate::{
    Measures,
    fitness::{Fitness, Phase},
    settings::FitnessSettings,
};

/// In the first half of a run a failure costs little more than a slow success, since a fast program
/// can still be made safe, and a slow one is seldom made fast. Steering is free for the same reason.
const EARLY_FAILURE: f64 = 3.0;
const FAILURE: f64 = 20.0;

/// A success costs by the logarithm of its time, by how near it came to a wall, and by how much it
/// steered. A failure costs by the tiles that it didn't find.
#[derive(Clone, Copy, Debug)]
pub struct Swift {
    /// A clearance of less than this, in mm, costs.
    pub margin: f64,
    /// What no clearance at all costs at first. It rises with the cost of a failure.
    pub clearance_cost: f64,
    /// What each point of the turn's mean change from tick to tick costs.
    pub steering_cost: f64,
    /// The weight of ln(1 + collisions).
    pub collision_cost: f64,
}

impl Swift {
    /// With a margin of a twelfth of the robot's cell.
    pub fn of(robot: &Robot, settings: &FitnessSettings) -> Self {
        let &FitnessSettings { clearance_cost, steering_cost, collision_cost, .. } = settings;
        let margin = f64::from(robot.maze_cell()) / 12.0;
        Self { margin, clearance_cost, steering_cost, collision_cost }
    }
}

impl Fitness for Swift {
    fn cost(&self, episode: &Measures, phase: Phase) -> f64 {
        let (failure, steering_cost) =
            if phase.is_early { (EARLY_FAILURE, 0.0) } else { (FAILURE, self.steering_cost) };
        let clearance_cost = self.clearance_cost * failure / EARLY_FAILURE;
        if !episode.solved {
            return failure + self.clearance_cost - libm::log(episode.progress.max(0.01));
        }
        // The limit is some ten times what a good drive takes, so 1% more time costs nearly 0.01.
        let time = libm::log(1.0 + 50.0 * f64::from(episode.seconds / episode.time_limit));
        let nearness = (1.0 - f64::from(episode.least_clearance) / self.margin).max(0.0);
        let cost = time
            + clearance_cost * nearness * nearness
            + steering_cost * f64::from(episode.steering.unwrap_or(0.0))
            + self.collision_cost * libm::log(1.0 + f64::from(episode.collisions));
        cost.min(FAILURE + self.clearance_cost)
    }

    fn describe(&self) -> &'static str {
        "From 0 to 1, on that generation's training maps."
    }
}
