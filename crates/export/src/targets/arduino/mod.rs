//! An Arduino sketch, with a template for each sensor's driver.

mod wiring;

use minijinja::{Value, context};
use thigmo_world::{Robot, Sensor, Timing};

use super::c;
use crate::{
    Export, ExportError, SmoothExport, Target,
    error::at_most,
    hardware::{figure, top_speed},
    smooth::SmoothContext,
    template::{Context, Template},
};

const STEPS: Template = ("steps", include_str!("steps.jinja"));
const SMOOTH: Template = ("smooth", include_str!("smooth.jinja"));
const SHARED: [Template; 5] = [
    ("sketch", include_str!("sketch.jinja")),
    ("sharp", include_str!("sharp.jinja")),
    ("hc_sr04", include_str!("hc_sr04.jinja")),
    ("vl53l0x", include_str!("vl53l0x.jinja")),
    ("switch", include_str!("switch.jinja")),
];

/// The part of a move's pause in which the motors get going.
const START_MS: f32 = 20.0;

/// A whole sketch for an H-bridge, with Sharp, HC-SR04 and VL53L0X sensors and bump switches.
#[derive(Clone, Copy, Debug)]
pub struct Arduino;

impl Target for Arduino {
    fn name(&self) -> &'static str {
        "arduino"
    }

    fn about(&self) -> &'static str {
        "a whole sketch for an Uno or a Nano"
    }

    fn drives_hardware(&self) -> bool {
        true
    }

    fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
        let (robot, context) = (export.hardware()?, Context::of(export));
        at_most(context.pass.size, 500, "statements", "an ATmega328P has 32 KB of flash")?;
        let Timing { speed, turn_rate, pause } = robot.timing;
        let start = START_MS.min(pause);
        let particular = context! {
            full_speed => figure(top_speed(robot)),
            speed => figure(speed),
            rim_speed => figure(turn_rate.to_radians() * robot.wheel_base() / 2.0),
            ms_per_metre => figure(1e6 / speed),
            ms_per_turn => figure(360e3 / turn_rate),
            start_ms => figure(start),
            settle_ms => longest_period(robot, false).max(pause - start).ceil() as u32,
            ping_gap => longest_period(robot, true).ceil() as u32,
            ..Value::from_serialize(wiring::of(robot, &context.words.sensors)?)
        };
        Ok(context.source(&[&[STEPS, c::TEMPLATE], &SHARED[..]].concat(), &c::SYNTAX, particular))
    }

    fn smooth_source(&self, export: &SmoothExport<'_>) -> Result<String, ExportError> {
        let (robot, context) = (export.robot, SmoothContext::of(export));
        at_most(export.tree.size(), 400, "nodes", "an ATmega328P has 32 KB of flash")?;
        let particular = context! {
            full_speed => figure(top_speed(robot)),
            // The ticks keep the pings apart, and the full gap would make each a little later than the last.
            ping_gap => (0.8 * longest_period(robot, true)) as u32,
            ..Value::from_serialize(wiring::of(robot, &context.sensors)?)
        };
        let templates = [&[SMOOTH, c::SMOOTH_TEMPLATE], &SHARED[..]].concat();
        Ok(context.source(&templates, c::literal, particular))
    }
}

/// In ms, of the sensors that take turns, or of the others.
fn longest_period(robot: &Robot, in_turn: bool) -> f32 {
    let sensors = robot.sensors.iter().filter(|sensor| sensor.takes_turns() == in_turn);
    sensors.map(Sensor::period).fold(0.0, f32::max)
}
