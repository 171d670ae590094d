//! A ROS 2 node.

use minijinja::{Value, context};
use thigmo_world::{Robot, SensorKind};

use super::python;
use crate::{
    Export, ExportError, SmoothExport, Target,
    hardware::{figure, sensors_read},
    smooth::SmoothContext,
    template::{Context, Template},
    words,
};

const TEMPLATE: Template = ("ros2", include_str!("ros2.jinja"));

/// A Python node from `LaserScan` to `cmd_vel`, for a robot with lidar sectors.
#[derive(Clone, Copy, Debug)]
pub struct Ros2;

impl Target for Ros2 {
    fn name(&self) -> &'static str {
        "ros2"
    }

    fn about(&self) -> &'static str {
        "a whole ROS 2 node, from LaserScan to cmd_vel"
    }

    fn comment_mark(&self) -> &'static str {
        "#"
    }

    fn drives_hardware(&self) -> bool {
        true
    }

    fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
        let (robot, context) = (export.hardware()?, Context::of(export));
        let particular = settings(robot, &context.words.sensors)?;
        python::source(&context, &[TEMPLATE], particular)
    }

    fn smooth_source(&self, export: &SmoothExport<'_>) -> Result<String, ExportError> {
        let context = SmoothContext::of(export);
        python::smooth_source(
            export,
            &context,
            &[TEMPLATE],
            settings(export.robot, &context.sensors)?,
        )
    }
}

/// What the template is told about the robot.
fn settings(robot: &Robot, words: &[words::Sensor]) -> Result<Value, ExportError> {
    let read = sensors_read(robot, words, &[SensorKind::Lidar])?;
    if let Some(pair) = read.windows(2).find(|it| (it[0].1.x, it[0].1.y) != (it[1].1.x, it[1].1.y))
    {
        let sensors = [0, 1].map(|one| words[pair[one].0].label.clone());
        return Err(ExportError::TwoScanners { sensors });
    }
    let sectors = read.iter().map(|&(number, sensor)| {
        let figures = [sensor.angle, sensor.beam(), sensor.min_range()].map(figure);
        context! { number, figures }
    });
    let period = read.iter().map(|(_, sensor)| sensor.period()).fold(0.0, f32::max);
    Ok(context! {
        sectors => Vec::from_iter(sectors),
        scan_ms => figure(period),
        timeout_ms => figure((3.0 * period).max(500.0)),
        wheel_base => figure(robot.wheel_base()),
        speed => figure(robot.timing.speed),
        turn_rate => figure(robot.timing.turn_rate),
        pause_ms => figure(robot.timing.pause),
    })
}
