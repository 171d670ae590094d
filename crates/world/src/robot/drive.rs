//! How a robot moves, and how long that takes.

use serde::{Deserialize, Serialize};

use super::{
    Sensor,
    error::{RobotError, RobotFault, require, within},
    is_default,
};

/// The two ways to drive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Drive {
    /// By fixed [`Action`]s, with a stop to sense after each.
    #[default]
    Steps,
    /// By setting its [`Wheels`] at every tick.
    Smooth,
}

/// A straight move, or a turn in place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    /// Its name in programs.
    pub name: String,
    /// How far it drives; negative is backwards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub distance: f32,
    /// How far it turns; positive is left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: f32,
    /// The standard deviation of the distance or angle, as a share of it.
    #[serde(default)]
    pub noise: f32,
}

impl Action {
    pub(super) fn check(&self, diameter: f32) -> Result<(), RobotError> {
        within("distance", self.distance, -20.0 * diameter, 20.0 * diameter)?;
        within("angle", self.angle, -360.0, 360.0)?;
        within("noise", self.noise, 0.0, 0.5)?;
        require((self.distance == 0.0) != (self.angle == 0.0), "name", RobotFault::NotOneMotion)
    }
}

/// How fast a robot takes its actions. The defaults are those of the exported Arduino sketch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timing {
    /// Of a straight move, in mm a second.
    pub speed: f32,
    /// Of a turn, in degrees a second.
    pub turn_rate: f32,
    /// What each move takes besides, for the motors to start and the robot to settle, in ms.
    pub pause: f32,
}

impl Default for Timing {
    fn default() -> Self {
        Self { speed: 200.0, turn_rate: 100.0, pause: 120.0 }
    }
}

impl Timing {
    pub(super) fn check(&self) -> Result<(), RobotError> {
        within("speed", self.speed, 1.0, 100_000.0)?;
        within("turn_rate", self.turn_rate, 1.0, 100_000.0)?;
        within("pause", self.pause, 0.0, 100_000.0)
    }
}

/// Two driven wheels on one axle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wheels {
    /// The distance between them, in mm.
    pub base: f32,
    /// Of each, in mm a second.
    pub top_speed: f32,
    /// The ms from one setting of their speeds to the next.
    #[serde(default = "usual_tick")]
    pub tick: f32,
}

fn usual_tick() -> f32 {
    50.0
}

/// When a wheeled robot reads one sensor: at tick 0, and at each tick whose remainder by `every` is
/// `phase`. In between, it keeps the last reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    /// The ticks from one reading to the next.
    pub every: u32,
    /// Less than `every`.
    pub phase: u32,
}

impl Wheels {
    /// When each of `sensors` is read. Each takes its period in whole ticks, and sonars take turns.
    pub fn sampling(&self, sensors: &[Sensor]) -> Vec<Sampling> {
        let ticks = |sensor: &Sensor| ((sensor.period() / self.tick).ceil() as u32).max(1);
        let turns = |of: &[Sensor]| of.iter().filter(|it| it.takes_turns()).map(ticks).sum();
        let sampling = |(number, sensor): (usize, &Sensor)| match sensor.takes_turns() {
            true => Sampling { every: turns(sensors), phase: turns(&sensors[..number]) },
            false => Sampling { every: ticks(sensor), phase: 0 },
        };
        sensors.iter().enumerate().map(sampling).collect()
    }

    pub(super) fn check(&self, width: f32) -> Result<(), RobotError> {
        within("base", self.base, width / 10.0, width)?;
        within("top_speed", self.top_speed, 1.0, 100_000.0)?;
        within("tick", self.tick, 1.0, 1000.0)
    }
}
