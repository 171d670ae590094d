//! What a disc robot is made of.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A round robot with range sensors and fixed actions. Lengths are mm and angles are degrees
/// anticlockwise; x is forward and y is left of its centre.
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
    #[serde(default, skip_serializing_if = "is_zero")]
    pub wall_thickness: f32,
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

/// A straight move, or a turn in place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    /// Its name in programs.
    pub name: String,
    /// How far it drives; negative is backwards.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub distance: f32,
    /// How far it turns; positive is left.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angle: f32,
    /// The standard deviation of the distance or angle, as a share of it.
    #[serde(default)]
    pub noise: f32,
}

fn is_zero(value: &f32) -> bool {
    *value == 0.0
}

/// What makes a robot impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{key}: {cause}")]
pub struct RobotError {
    /// The field at fault, such as `sensors.2.range`.
    pub key: String,
    /// What is wrong with it.
    pub cause: String,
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

    /// Refuses a robot that can't be simulated.
    pub fn check(&self) -> Result<(), RobotError> {
        within("diameter".into(), self.diameter, 5.0, 10_000.0)?;
        within("clearance".into(), self.clearance, 0.0, MAX_LENGTH)?;
        within("wall_thickness".into(), self.wall_thickness, 0.0, self.diameter)?;
        let narrowest = self.diameter + self.wall_thickness + 2.0;
        within("cell_size".into(), self.maze_cell(), narrowest, MAX_LENGTH)?;
        for (key, count, most) in [
            ("sensors", self.sensors.len(), MAX_SENSORS),
            ("actions", self.actions.len(), MAX_ACTIONS),
        ] {
            if !(1..=most).contains(&count) {
                return fault(
                    key.into(),
                    format!("there are {count}, and there must be 1 to {most}"),
                );
            }
        }
        for (index, sensor) in self.sensors.iter().enumerate() {
            let key = |field| format!("sensors.{index}.{field}");
            within(key("angle"), sensor.angle, -360.0, 360.0)?;
            within(key("range"), sensor.range, self.clearance.max(1.0), MAX_LENGTH)?;
            within(key("noise"), sensor.noise, 0.0, 0.5)?;
            within(key("fold_back"), sensor.fold_back, 0.0, sensor.range)?;
            let offset = crate::Point::new(sensor.x, sensor.y).length();
            // Half a millimetre of grace lets a position on the rim be typed in whole numbers.
            if offset.is_nan() || offset > self.radius() + 0.75 {
                let cause = format!(
                    "the sensor is {offset:.0} mm from the centre, outside the body; \
                     move it in, or make the diameter at least {:.0}",
                    (2.0 * offset).ceil()
                );
                return fault(key("x"), cause);
            }
        }
        for (index, action) in self.actions.iter().enumerate() {
            let key = |field| format!("actions.{index}.{field}");
            within(key("distance"), action.distance, -20.0 * self.diameter, 20.0 * self.diameter)?;
            within(key("angle"), action.angle, -360.0, 360.0)?;
            within(key("noise"), action.noise, 0.0, 0.5)?;
            if (action.distance == 0.0) == (action.angle == 0.0) {
                return fault(
                    key("name"),
                    "give the action a distance or an angle, not both".into(),
                );
            }
        }
        if self.stride() < self.diameter / 100.0 {
            return fault(
                "actions".into(),
                "none drives as much as a hundredth of the diameter".into(),
            );
        }
        let mut thresholds = self.thresholds.iter();
        thresholds
            .try_for_each(|(name, &mm)| within(format!("thresholds.{name}"), mm, 0.0, MAX_LENGTH))
    }
}

/// The cell that leaves a robot as much room as 360 mm leave the EyeBot.
pub(crate) fn usual_cell(diameter: f32, wall_thickness: f32) -> f32 {
    (diameter * 360.0 / 186.0 + wall_thickness).round()
}

fn within(key: String, value: f32, least: f32, most: f32) -> Result<(), RobotError> {
    match (least..=most).contains(&value) {
        true => Ok(()),
        false => fault(key, format!("{value} is not from {least} to {most}")),
    }
}

fn fault(key: String, cause: String) -> Result<(), RobotError> {
    Err(RobotError { key, cause })
}
