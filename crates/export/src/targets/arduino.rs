//! An Arduino sketch. The sensors' pins are chosen here; all other pins are in the template.

use minijinja::Value;
use serde::Serialize;
use thigmo_world::Robot;

use super::c;
use crate::{
    Export, ExportError, Target,
    error::at_most,
    template::{Context, Template},
    words::Words,
};

const TEMPLATE: Template = ("arduino", include_str!("arduino.jinja"));

/// A whole sketch for an H-bridge and Sharp or HC-SR04 sensors.
#[derive(Clone, Copy, Debug)]
pub struct Arduino;

impl Target for Arduino {
    fn name(&self) -> &'static str {
        "arduino"
    }

    fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
        let context = Context::of(export);
        at_most(context.pass.size, 500, "statements", "an ATmega328P has 32 KB of flash")?;
        let wiring = Value::from_serialize(wiring(export.hardware()?, &context.words)?);
        Ok(context.source(&[TEMPLATE, c::TEMPLATE], &c::SYNTAX, wiring))
    }
}

/// An Uno has six of these. A Nano has the same chip and all eight.
const ANALOGUE: [&str; 8] = ["A0", "A1", "A2", "A3", "A4", "A5", "A6", "A7"];
const UNO_ANALOGUE: usize = 6;
/// What the serial port, the H-bridge, the button and the LED leave free.
const DIGITAL: [&str; 4] = ["3", "4", "11", "12"];

/// Two distances in mm, each with the raw value that a sensor gives at it, and the offset in mm that
/// makes a power law of its curve.
type Calibration = [u16; 5];
/// From the data sheets, in counts of a 10-bit converter at 5 V, and in microseconds of echo.
/// The GP2D120's offset is fitted to its sheet's curve.
const GP2Y0A21: Calibration = [100, 460, 800, 82, 0];
const GP2D120: Calibration = [40, 556, 300, 84, 30];
const HC_SR04: Calibration = [100, 583, 1000, 5831, 0];
/// Between the fold points of the two Sharp sensors.
const SHORT_FOLD: f32 = 50.0;

#[derive(Serialize)]
struct Wiring {
    rangers: Vec<Ranger>,
    needs_nano: bool,
    shares_trigger: bool,
}

#[derive(Serialize)]
struct Ranger {
    sensor: usize,
    model: &'static str,
    pin: &'static str,
    /// Only an HC-SR04 has one.
    trigger: Option<&'static str>,
    calibration: Calibration,
}

/// Wires every sensor if an Uno has the pins, so that the next program needs no new wiring.
/// Failing that, wires those that this program reads.
fn wiring(robot: &Robot, words: &Words) -> Result<Wiring, ExportError> {
    let all: Vec<_> = (0..robot.sensors.len()).collect();
    let mut used = all.clone();
    used.retain(|&sensor| words.sensors[sensor].used);
    if used.is_empty() {
        used.push(0); // C++ has no empty arrays
    }
    let on_uno = wire(robot, &all).filter(|wiring| !wiring.needs_nano);
    on_uno.or_else(|| wire(robot, &used)).ok_or(ExportError::TooFewPins { sensors: used.len() })
}

fn wire(robot: &Robot, sensors: &[usize]) -> Option<Wiring> {
    let fold = |sensor: usize| robot.sensors[sensor].fold_back;
    let sharps = sensors.iter().filter(|&&sensor| fold(sensor) > 0.0).count();
    let spare = &ANALOGUE[sharps.min(UNO_ANALOGUE)..UNO_ANALOGUE];
    let shares_trigger = 2 * (sensors.len() - sharps) > DIGITAL.len() + spare.len();
    let (mut analogue, mut digital) = (ANALOGUE.iter(), DIGITAL.iter().chain(spare).copied());
    let shared = if shares_trigger { digital.next() } else { None };
    let rangers = sensors.iter().map(|&sensor| {
        let (model, calibration, trigger, pin) = match fold(sensor) {
            0.0 => ("HC-SR04", HC_SR04, Some(shared.or_else(|| digital.next())?), digital.next()?),
            ..SHORT_FOLD => ("GP2D120 or GP2Y0A41", GP2D120, None, *analogue.next()?),
            _ => ("GP2Y0A21", GP2Y0A21, None, *analogue.next()?),
        };
        Some(Ranger { sensor, model, pin, trigger, calibration })
    });
    let rangers = rangers.collect::<Option<_>>()?;
    Some(Wiring { rangers, needs_nano: sharps > UNO_ANALOGUE, shares_trigger })
}
