//! Which pins of an Arduino the sensors go on. The motors, the button and the LED are in the template.

use serde::Serialize;
use thigmo_world::Robot;

use super::{ExportError, words::Words};

/// An Uno has six of these. A Nano has the same chip and all eight.
const ANALOGUE: [&str; 8] = ["A0", "A1", "A2", "A3", "A4", "A5", "A6", "A7"];
const UNO_ANALOGUE: usize = 6;
/// What the serial port, the H-bridge, the button and the LED leave free.
const DIGITAL: [&str; 4] = ["3", "4", "11", "12"];

/// Two distances in mm, each with the raw value that a sensor gives at it.
type Calibration = [u16; 4];
/// From the data sheets, in counts of a 10-bit converter at 5 V, and in microseconds of echo.
const GP2Y0A21: Calibration = [100, 460, 800, 82];
const GP2D120: Calibration = [40, 552, 100, 266];
const HC_SR04: Calibration = [100, 583, 1000, 5831];
/// Between the fold points of the two Sharp sensors.
const SHORT_FOLD: f32 = 50.0;

#[derive(Serialize)]
pub(super) struct Wiring {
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
pub(super) fn wiring(robot: &Robot, words: &Words) -> Result<Wiring, ExportError> {
    let all: Vec<_> = (0..robot.sensors.len()).collect();
    let mut used = all.clone();
    used.retain(|&sensor| words.sensors[sensor].used);
    if used.is_empty() {
        used.push(0); // C++ has no empty arrays
    }
    let on_uno = wire(robot, &all).filter(|wiring| !wiring.needs_nano);
    on_uno.or_else(|| wire(robot, &used)).ok_or_else(|| {
        ExportError::Unfit(format!(
            "the program reads {} sensors, and an ATmega328P has pins for 8 Sharp sensors or \
             9 HC-SR04s beside the motors",
            used.len()
        ))
    })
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
