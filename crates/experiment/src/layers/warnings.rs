//! Finding the changes and the lines that do nothing, or more than they say.

use thigmo_world::Robot;
use toml::Table;

use super::{Layer, Layers, settings_of};
use crate::{
    builtin,
    effects::{self, Purpose, has_motor_noise, has_sensor_noise},
    merge::{leaves, value_at},
    settings::{Conditions, Settings},
    warning::{RobotChange, Warning},
};

/// What comes of one `KEY=VALUE`.
pub(crate) struct ChangeReview {
    pub written: String,
    /// Its key, with each item of a list named by its place.
    pub key: String,
    /// Why nothing does, if so.
    pub no_effect: Option<&'static str>,
}

impl Layers {
    /// A review of each change, in order.
    pub fn review_changes(&self, settings: &Settings, purpose: Purpose) -> Vec<ChangeReview> {
        let review = |layer: &Layer| {
            let Layer::Change { written, key, leaves } = layer else { return None };
            let reasons = leaves.iter().map(|key| effects::why_none(key, settings, purpose));
            let no_effect = reasons.collect::<Option<Vec<_>>>().map(|reasons| reasons[0]);
            Some(ChangeReview { written: written.clone(), key: key.clone(), no_effect })
        };
        self.layers.iter().filter_map(review).collect()
    }

    /// What to say about the layers that came to `settings`.
    pub fn warnings(&self, settings: &Settings) -> Vec<Warning> {
        let idle = self.layers.iter().flat_map(|layer| idle_lines(layer, settings));
        idle.chain(self.changed_robot(settings)).collect()
    }

    /// Conditions that were chosen for one robot, and now change another.
    fn changed_robot(&self, settings: &Settings) -> Option<Warning> {
        let robot = settings.robot.as_ref()?;
        let (under, over) = self.layers.split_at(self.under_robot);
        if under.is_empty() {
            return None;
        }
        let mut changes = on_robot(&settings.conditions, robot);
        changes.retain(|change| over.iter().all(|layer| layer.origin(change.key).is_none()));
        (!changes.is_empty()).then(|| Warning::ChangedRobot { robot: robot.name.clone(), changes })
    }
}

/// The lines of a user's file that have no effect now, and have none when the file is used alone.
fn idle_lines(layer: &Layer, settings: &Settings) -> Vec<Warning> {
    let Layer::Experiment { text, merged: Some(merged), .. } = layer else { return Vec::new() };
    let mut file: Table = text.parse().unwrap_or_default();
    // A robot's table describes the robot, whatever this experiment makes of it.
    file.remove("robot");
    let template = file.get("name").and_then(|name| builtin::template(name.as_str()?));
    let template: Table = template.and_then(|text| text.parse().ok()).unwrap_or_default();
    let mut merged = merged.clone();
    merged.entry("seed").or_insert(0.into());
    let alone = settings_of(merged).ok();

    let warning = |key: String| {
        let idle = |settings| effects::why_none(&key, settings, Purpose::Evolve);
        let because = idle(settings)?;
        let is_users_own = value_at(&file, &key) != value_at(&template, &key);
        let is_idle_alone = alone.as_ref().is_none_or(|alone| idle(alone).is_some());
        let origin = layer.origin(&key).filter(|_| is_users_own && is_idle_alone)?;
        Some(Warning::NoEffect { origin, key, because })
    };
    leaves("", &file.clone().into()).into_iter().filter_map(warning).collect()
}

/// What `conditions` do to `robot`.
fn on_robot(conditions: &Conditions, robot: &Robot) -> Vec<RobotChange> {
    let &Conditions { turn, ideal_sensors, sensor_noise, motor_noise } = conditions;
    let mut angles = robot.actions.iter().map(|action| action.angle.abs());
    let turn = turn.filter(|&turn| angles.any(|angle| angle != 0.0 && angle != turn));
    let noise = |of: &str, times: f32, is_noisy: bool| match times {
        _ if times == 1.0 || !is_noisy => None,
        0.0 => Some(format!("its {of} have no noise")),
        _ => Some(format!("its {of} have {times} times their noise")),
    };
    let ideal = "its sensors reach 9999 mm and never fold back";
    let effects = [
        ("conditions.turn", turn.map(|turn| format!("its turns are {turn} degrees"))),
        ("conditions.ideal_sensors", ideal_sensors.then(|| ideal.into())),
        ("conditions.sensor_noise", noise("sensors", sensor_noise, has_sensor_noise(robot))),
        ("conditions.motor_noise", noise("moves", motor_noise, has_motor_noise(robot))),
    ];
    let change = |(key, effect): (_, Option<_>)| Some(RobotChange { key, effect: effect? });
    effects.into_iter().filter_map(change).collect()
}
