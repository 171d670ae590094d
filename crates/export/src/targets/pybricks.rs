//! A Pybricks program for LEGO.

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

const TEMPLATE: Template = ("pybricks", include_str!("pybricks.jinja"));

const KINDS: [SensorKind; 2] = [SensorKind::Sonar, SensorKind::Bumper];
/// The ports that the two motors leave free, on a SPIKE hub and on an EV3.
const PORTS: [[&str; 2]; 4] = [["A", "S1"], ["B", "S2"], ["E", "S3"], ["F", "S4"]];

/// A whole program for a SPIKE or EV3 driving base.
#[derive(Clone, Copy, Debug)]
pub struct Pybricks;

impl Target for Pybricks {
    fn name(&self) -> &'static str {
        "pybricks"
    }

    fn about(&self) -> &'static str {
        "a whole program for a LEGO SPIKE or EV3 driving base"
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
    let read = sensors_read(robot, words, &KINDS)?;
    if read.len() > PORTS.len() {
        return Err(ExportError::TooFewPorts { sensors: read.len(), ports: PORTS.len() });
    }
    // If all fit, each keeps its port whichever the program reads.
    let all_fit = robot.sensors.len() <= PORTS.len();
    let devices = read.iter().enumerate().map(|(place, &(number, sensor))| {
        let ports = PORTS[if all_fit { number } else { place }];
        context! { number, ports, is_bumper => !sensor.measures_distance() }
    });
    Ok(context! {
        devices => Vec::from_iter(devices),
        axle_track => figure(robot.wheel_base()),
        speed => figure(robot.timing.speed),
        turn_rate => figure(robot.timing.turn_rate),
        pause_ms => (1000.0 * robot.pause_seconds()).round() as u32,
        // The EV3's MicroPython can't annotate a variable.
        is_old_python => true,
    })
}
