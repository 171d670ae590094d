//! What the targets that drive real hardware ask of a robot.

use thigmo_world::{Robot, Sensor, SensorKind};

use crate::{
    ExportError,
    words::{self, number},
};

/// The sensors that the program reads, with their numbers, if each is of one of these `kinds`.
pub(crate) fn sensors_read<'a>(
    robot: &'a Robot,
    words: &[words::Sensor],
    kinds: &'static [SensorKind],
) -> Result<Vec<(usize, &'a Sensor)>, ExportError> {
    let read = robot.sensors.iter().enumerate().filter(|&(number, _)| words[number].used);
    let checked = read.map(|(number, sensor)| {
        let (name, kind) = (words[number].label.clone(), sensor.kind());
        match sensor.kind {
            _ if kinds.contains(&kind) => Ok((number, sensor)),
            None if kind == SensorKind::Ray => Err(ExportError::NoKind { sensor: name, kinds }),
            _ => Err(ExportError::NoDriver { sensor: name, kind, kinds }),
        }
    });
    checked.collect()
}

/// Of each wheel in mm a second: as stated, or at a guess twice the speed of a move.
pub(crate) fn top_speed(robot: &Robot) -> f32 {
    robot.wheels.map_or(2.0 * robot.timing.speed, |wheels| wheels.top_speed)
}

/// A setting as a person would type it, to a tenth.
pub(crate) fn figure(value: f32) -> String {
    number((10.0 * value).round() / 10.0, false)
}
