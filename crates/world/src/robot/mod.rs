//! What a robot is made of.

mod body;
mod builtin;
mod drive;
mod error;
mod file;
mod kind;
mod sensor;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use body::Body;
pub use drive::{Action, Drive, Sampling, Timing, Wheels};
pub use error::{RobotError, RobotFault};
use error::{require, within};
pub use kind::SensorKind;
pub use sensor::Sensor;

/// A round or rectangular robot with sensors, and with fixed actions, wheels or both. Lengths are mm and angles are degrees
/// anticlockwise; x is forward and y is left of the middle of its axle, which is a disc's centre.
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
#[serde(try_from = "file::RobotFile", into = "file::RobotFile")]
pub struct Robot {
    /// What to call it.
    pub name: String,
    /// The width of a round body. With a [`Self::body`] it is that body's
    /// [turning circle](Body::turning_circle), which is the room that maps must leave it.
    pub diameter: f32,
    /// Its body, if that is a rectangle.
    pub body: Option<Body>,
    /// A true distance under this at any sensor counts as a collision.
    pub clearance: f32,
    /// The cell size of the mazes that it is meant for. See [`Self::maze_cell`].
    pub cell_size: Option<f32>,
    /// The thickness of those mazes' walls.
    pub wall_thickness: f32,
    /// How fast it takes its actions.
    pub timing: Timing,
    /// Its wheels, if they are described.
    pub wheels: Option<Wheels>,
    /// How it drives if it has both wheels and actions. See [`Self::drive`].
    pub prefers: Option<Drive>,
    /// Its sensors. In a program, an action gives the reading of the first.
    pub sensors: Vec<Sensor>,
    /// What it can do.
    pub actions: Vec<Action>,
    /// Distances that programs may call by name.
    pub thresholds: BTreeMap<String, f32>,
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

    /// Whether a sensor of it covers a cone, a sector or an arc, and so can find a table's leg. One
    /// with only rays misses what stands between them.
    pub fn senses_small_things(&self) -> bool {
        self.sensors.iter().any(|sensor| sensor.beam() > 0.0)
    }

    /// How wide it is from side to side.
    pub fn width(&self) -> f32 {
        self.body.map_or(self.diameter, |body| body.width)
    }

    /// The distance between its wheels: as stated, or four fifths of its width.
    pub fn wheel_base(&self) -> f32 {
        self.wheels.map_or(0.8 * self.width(), |wheels| wheels.base)
    }

    /// The seconds between one move and the next, in which it stands and takes its readings.
    ///
    /// Most sensors measure all the time, so the pause need only last for the slowest one's period.
    /// Sonars then ping one after another.
    pub fn pause_seconds(&self) -> f32 {
        let periods = |in_turn: bool| {
            self.sensors.iter().filter(move |it| it.takes_turns() == in_turn).map(Sensor::period)
        };
        (periods(false).fold(self.timing.pause, f32::max) + periods(true).sum::<f32>()) / 1000.0
    }

    /// How it drives unless told: as it prefers, and otherwise by steps if it has actions.
    pub fn drive(&self) -> Drive {
        self.prefers.unwrap_or(if self.actions.is_empty() { Drive::Smooth } else { Drive::Steps })
    }

    /// Refuses a way to drive that it lacks the means for.
    pub fn can(&self, drive: Drive) -> Result<(), RobotError> {
        match drive {
            Drive::Steps => require(!self.actions.is_empty(), "actions", RobotFault::NoActions),
            Drive::Smooth => require(self.wheels.is_some(), "wheels", RobotFault::NoWheels),
        }
    }

    /// Refuses a robot that can't be simulated.
    pub fn check(&self) -> Result<(), RobotError> {
        if let Some(body) = self.body {
            body.check().map_err(|error| error.inside("body"))?;
            require(self.diameter == body.turning_circle(), "diameter", RobotFault::TwoShapes)?;
        }
        within("diameter", self.diameter, 5.0, 10_000.0)?;
        within("clearance", self.clearance, 0.0, MAX_LENGTH)?;
        within("wall_thickness", self.wall_thickness, 0.0, self.diameter)?;
        let (cell, least) = (self.maze_cell(), self.diameter + self.wall_thickness + 2.0);
        let can_turn = self.body.is_none() || cell >= least;
        require(can_turn, "cell_size", RobotFault::NoRoomToTurn { cell, least })?;
        within("cell_size", cell, least, MAX_LENGTH)?;
        if let Some(wheels) = self.wheels {
            wheels.check(self.width()).map_err(|error| error.inside("wheels"))?;
        }
        self.timing.check().map_err(|error| error.inside("timing"))?;
        require(self.wheels.is_some() || !self.actions.is_empty(), "actions", RobotFault::NoDrive)?;
        self.can(self.drive()).map_err(|error| RobotError { key: "prefers".into(), ..error })?;
        for (key, count, most) in [
            ("sensors", self.sensors.len(), MAX_SENSORS),
            ("actions", self.actions.len().max(1), MAX_ACTIONS),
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
        let strides = self.actions.is_empty() || self.stride() >= self.diameter / 100.0;
        require(strides, "actions", RobotFault::NoStride)?;
        let threshold = |(name, &mm): (&String, _)| within(name, mm, 0.0, MAX_LENGTH);
        self.thresholds.iter().try_for_each(threshold).map_err(|error| error.inside("thresholds"))
    }
}

/// The cell that leaves a robot as much room as 360 mm leave the EyeBot.
pub(crate) fn usual_cell(diameter: f32, wall_thickness: f32) -> f32 {
    (diameter * 360.0 / 186.0 + wall_thickness).round()
}
