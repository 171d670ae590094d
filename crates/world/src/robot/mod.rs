//! What a robot is made of.

mod builtin;
mod drive;
mod error;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use drive::{Action, Timing};
pub use error::{RobotError, RobotFault};
use error::{require, within};

/// A round robot with range sensors and fixed actions. Lengths are mm and angles are degrees
/// anticlockwise; x is forward and y is left of its centre.
///
/// ```
/// use thigmo_world::Robot;
///
/// let mut robot = Robot::builtin("eyebot").unwrap();
/// assert_eq!((robot.diameter, robot.stride()), (186.0, 100.0));
/// robot.sensors[1].noise = 2.0;
/// assert_eq!(robot.check().unwrap_err().key, "sensors.1.noise");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Robot {
    /// What to call it.
    pub name: String,
    /// The width of its body.
    pub diameter: f32,
    /// A true distance under this at any sensor counts as a collision.
    pub clearance: f32,
    /// The cell size of the mazes that it is meant for. See [`Self::maze_cell`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell_size: Option<f32>,
    /// The thickness of those mazes' walls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wall_thickness: f32,
    /// How fast it takes its actions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timing: Timing,
    /// Its range sensors. In a program, an action gives the reading of the first.
    pub sensors: Vec<Sensor>,
    /// What it can do.
    pub actions: Vec<Action>,
    /// Distances that programs may call by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub thresholds: BTreeMap<String, f32>,
}

/// One ray from a point of the body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sensor {
    /// Its name in programs.
    pub name: String,
    /// How far ahead of the centre it sits.
    #[serde(default)]
    pub x: f32,
    /// How far left of the centre it sits.
    #[serde(default)]
    pub y: f32,
    /// Where it looks; 0 is ahead and 90 is left.
    #[serde(default)]
    pub angle: f32,
    /// Its greatest reading, which it also gives when it sees nothing.
    pub range: f32,
    /// The standard deviation of a reading, as a share of it.
    #[serde(default)]
    pub noise: f32,
    /// Under this distance f, a wall at d reads f * f / d, as with infrared sensors. 0 is none.
    #[serde(default)]
    pub fold_back: f32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

const MAX_SENSORS: usize = 64;
const MAX_ACTIONS: usize = 32;
const MAX_LENGTH: f32 = 100_000.0;

impl Robot {
    /// Half its diameter.
    pub fn radius(&self) -> f32 {
        self.diameter / 2.0
    }

    /// The cell size of its mazes: as stated, or in the EyeBot's proportion of 360 to 186.
    pub fn maze_cell(&self) -> f32 {
        self.cell_size.unwrap_or(usual_cell(self.diameter, self.wall_thickness))
    }

    /// Its longest straight move; 0 if it can only turn.
    pub fn stride(&self) -> f32 {
        self.actions.iter().map(|action| action.distance.abs()).fold(0.0, f32::max)
    }

    /// The seconds between one move and the next, in which it stands and takes its readings.
    pub fn pause_seconds(&self) -> f32 {
        self.timing.pause / 1000.0
    }

    /// Refuses a robot that can't be simulated.
    pub fn check(&self) -> Result<(), RobotError> {
        within("diameter", self.diameter, 5.0, 10_000.0)?;
        within("clearance", self.clearance, 0.0, MAX_LENGTH)?;
        within("wall_thickness", self.wall_thickness, 0.0, self.diameter)?;
        let narrowest = self.diameter + self.wall_thickness + 2.0;
        within("cell_size", self.maze_cell(), narrowest, MAX_LENGTH)?;
        self.timing.check().map_err(|error| error.inside("timing"))?;
        for (key, count, most) in [
            ("sensors", self.sensors.len(), MAX_SENSORS),
            ("actions", self.actions.len(), MAX_ACTIONS),
        ] {
            require((1..=most).contains(&count), key, RobotFault::Count { count, most })?;
        }
        for (index, sensor) in self.sensors.iter().enumerate() {
            sensor.check(self).map_err(|error| error.inside(format!("sensors.{index}")))?;
        }
        for (index, action) in self.actions.iter().enumerate() {
            action
                .check(self.diameter)
                .map_err(|error| error.inside(format!("actions.{index}")))?;
        }
        require(self.stride() >= self.diameter / 100.0, "actions", RobotFault::NoStride)?;
        let threshold = |(name, &mm): (&String, _)| within(name, mm, 0.0, MAX_LENGTH);
        self.thresholds.iter().try_for_each(threshold).map_err(|error| error.inside("thresholds"))
    }
}

impl Sensor {
    fn check(&self, robot: &Robot) -> Result<(), RobotError> {
        within("angle", self.angle, -360.0, 360.0)?;
        within("range", self.range, robot.clearance.max(1.0), MAX_LENGTH)?;
        within("noise", self.noise, 0.0, 0.5)?;
        within("fold_back", self.fold_back, 0.0, self.range)?;
        let offset = crate::geometry::Point::new(self.x, self.y).length();
        // Half a millimetre of grace lets a position on the rim be typed in whole numbers.
        require(offset <= robot.radius() + 0.75, "x", RobotFault::OutsideDisc { offset })
    }
}

/// The cell that leaves a robot as much room as 360 mm leave the EyeBot.
pub(crate) fn usual_cell(diameter: f32, wall_thickness: f32) -> f32 {
    (diameter * 360.0 / 186.0 + wall_thickness).round()
}
