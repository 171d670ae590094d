//! A robot as its file has it, where some keys follow from others.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Body, Drive, Robot, Sensor, Timing, Wheels, is_default};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Robot", expecting = "a robot")]
pub(super) struct RobotFile {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    diameter: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    body: Option<Body>,
    clearance: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cell_size: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    wall_thickness: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    timing: Timing,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wheels: Option<Wheels>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    prefers: Option<Drive>,
    sensors: Vec<Sensor>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    actions: Vec<Action>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    thresholds: BTreeMap<String, f32>,
}

impl TryFrom<RobotFile> for Robot {
    type Error = &'static str;

    fn try_from(file: RobotFile) -> Result<Self, Self::Error> {
        let diameter = file.diameter.or(file.body.map(Body::turning_circle));
        Ok(Self {
            name: file.name,
            diameter: diameter.ok_or("missing field `diameter`, or `body` for a rectangle")?,
            body: file.body,
            clearance: file.clearance,
            cell_size: file.cell_size,
            wall_thickness: file.wall_thickness,
            timing: file.timing,
            wheels: file.wheels,
            prefers: file.prefers,
            sensors: file.sensors.into_iter().map(Sensor::completed).collect(),
            actions: file.actions,
            thresholds: file.thresholds,
        })
    }
}

impl From<Robot> for RobotFile {
    fn from(robot: Robot) -> Self {
        let implied = robot.body.map(Body::turning_circle);
        Self {
            name: robot.name,
            diameter: Some(robot.diameter).filter(|&mm| Some(mm) != implied),
            body: robot.body,
            clearance: robot.clearance,
            cell_size: robot.cell_size,
            wall_thickness: robot.wall_thickness,
            timing: robot.timing,
            wheels: robot.wheels,
            prefers: robot.prefers,
            sensors: robot.sensors,
            actions: robot.actions,
            thresholds: robot.thresholds,
        }
    }
}
