//! Which driver and which pins each sensor gets. All other pins are in the template.

use serde::Serialize;
use thigmo_world::{Robot, Sensor, SensorKind};

use crate::{ExportError, hardware, words};

/// The kinds that have a driver.
const KINDS: [SensorKind; 4] =
    [SensorKind::Infrared, SensorKind::Sonar, SensorKind::Tof, SensorKind::Bumper];

/// An Uno has six of these. A Nano has the same chip and all eight, but its last two are only analogue.
const ANALOGUE: [&str; 8] = ["A0", "A1", "A2", "A3", "A4", "A5", "A6", "A7"];
const I2C: [&str; 2] = ["A4", "A5"];
const ONLY_ON_NANO: [&str; 2] = ["A6", "A7"];
/// What the serial port, the H-bridge, the button and the LED leave free.
const DIGITAL: [&str; 4] = ["3", "4", "11", "12"];

/// Two distances in mm, each with the raw value that a sensor gives at it, and the offset in mm that
/// makes a power law of a Sharp's curve.
type Calibration = [u16; 5];
/// From the data sheets, in counts of a 10-bit converter at 5 V, and in microseconds of echo.
/// The GP2D120's offset is fitted to its sheet's curve.
const GP2Y0A21: Calibration = [100, 460, 800, 82, 0];
const GP2D120: Calibration = [40, 556, 300, 84, 30];
const HC_SR04: Calibration = [100, 583, 1000, 5831, 0];
const VL53L0X: Calibration = [100, 100, 500, 500, 0];
/// Between the fold points of the two Sharp sensors.
const SHORT_FOLD: f32 = 50.0;

#[derive(Serialize)]
pub(super) struct Wiring {
    devices: Vec<Device>,
    /// Those that the devices use, each once.
    drivers: Vec<&'static str>,
    needs_nano: bool,
    shares_trigger: bool,
}

#[derive(Serialize)]
struct Device {
    sensor: usize,
    /// The name of its template.
    driver: &'static str,
    model: &'static str,
    pin: &'static str,
    /// Only an HC-SR04 has one.
    trigger: Option<&'static str>,
    calibration: Calibration,
}

/// Wires every sensor if an Uno can take them, so that the next program needs no new wiring.
/// Failing that, wires those that this program reads.
pub(super) fn of(robot: &Robot, words: &[words::Sensor]) -> Result<Wiring, ExportError> {
    let used = hardware::sensors_read(robot, words, &KINDS)?;
    let all = Vec::from_iter(robot.sensors.iter().enumerate());
    let on_uno = wire(&all).filter(|wiring| !wiring.needs_nano);
    on_uno.or_else(|| wire(&used)).ok_or(ExportError::TooFewPins { sensors: used.len() })
}

fn wire(sensors: &[(usize, &Sensor)]) -> Option<Wiring> {
    let count = |kind| sensors.iter().filter(|(_, sensor)| sensor.kind() == kind).count();
    let (sharps, sonars) = (count(SensorKind::Infrared), count(SensorKind::Sonar));
    let mut analogue = ANALOGUE.to_vec();
    analogue.retain(|pin| count(SensorKind::Tof) == 0 || !I2C.contains(pin));
    let (analogue, spare) = analogue.split_at_checked(sharps)?;
    let mut digital = [&DIGITAL, spare].concat();
    digital.retain(|pin| !ONLY_ON_NANO.contains(pin));

    let needs_nano = analogue.iter().any(|pin| ONLY_ON_NANO.contains(pin));
    let shares_trigger = sonars > 1 && sensors.len() - sharps + sonars > digital.len();
    let (mut analogue, mut digital) = (analogue.iter().copied(), digital.into_iter());
    let shared = if shares_trigger { digital.next() } else { None };
    let devices = sensors.iter().map(|&(number, sensor)| {
        let (driver, model, calibration) = match sensor.kind() {
            SensorKind::Infrared if sensor.fold_back < SHORT_FOLD => {
                ("sharp", "GP2D120 or GP2Y0A41", GP2D120)
            }
            SensorKind::Infrared => ("sharp", "GP2Y0A21", GP2Y0A21),
            SensorKind::Sonar => ("hc_sr04", "HC-SR04", HC_SR04),
            SensorKind::Tof => ("vl53l0x", "VL53L0X", VL53L0X),
            SensorKind::Bumper => ("switch", "bump switch", [0; 5]),
            _ => return None,
        };
        let trigger = match sensor.kind() {
            SensorKind::Sonar => Some(shared.or_else(|| digital.next())?),
            _ => None,
        };
        let pin = if driver == "sharp" { analogue.next()? } else { digital.next()? };
        Some(Device { sensor: number, driver, model, pin, trigger, calibration })
    });
    let devices: Vec<_> = devices.collect::<Option<_>>()?;
    let mut drivers = Vec::from_iter(devices.iter().map(|device| device.driver));
    drivers.sort_unstable();
    drivers.dedup();
    Some(Wiring { devices, drivers, needs_nano, shares_trigger })
}
