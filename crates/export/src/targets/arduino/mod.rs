//! An Arduino sketch, with a template for each sensor's driver.

mod wiring;

use minijinja::{Value, context};
use thigmo_world::{Sensor, Timing};

use super::c;
use crate::{
    Export, ExportError, Target,
    error::at_most,
    hardware::{figure, top_speed},
    template::{Context, Template},
};

const TEMPLATES: [Template; 7] = [
    ("steps", include_str!("steps.jinja")),
    ("sketch", include_str!("sketch.jinja")),
    ("sharp", include_str!("sharp.jinja")),
    ("hc_sr04", include_str!("hc_sr04.jinja")),
    ("vl53l0x", include_str!("vl53l0x.jinja")),
    ("switch", include_str!("switch.jinja")),
    c::TEMPLATE,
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
        let longest = |in_turn: bool| {
            let sensors = robot.sensors.iter().filter(|sensor| sensor.takes_turns() == in_turn);
            sensors.map(Sensor::period).fold(0.0, f32::max)
        };
        let start = START_MS.min(pause);
        let particular = context! {
            top_speed => figure(top_speed(robot)),
            speed => figure(speed),
            rim_speed => figure(turn_rate.to_radians() * robot.wheel_base() / 2.0),
            ms_per_metre => figure(1e6 / speed),
            ms_per_turn => figure(360e3 / turn_rate),
            start_ms => figure(start),
            settle_ms => longest(false).max(pause - start).ceil() as u32,
            ping_gap => longest(true).ceil() as u32,
            ..Value::from_serialize(wiring::of(robot, &context.words)?)
        };
        Ok(context.source(&TEMPLATES, &c::SYNTAX, particular))
    }
}
