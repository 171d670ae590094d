//! What RoBIOS calls a robot's sensors, and which actions it can take.

use thigmo_world::Robot;

use super::{ExportError, Target, words::Words};

/// The sensors that RoBIOS names, with their angles. Only version 7 has the last.
const PORTS: [(&str, f32); 4] =
    [("PSD_FRONT", 0.0), ("PSD_LEFT", 90.0), ("PSD_RIGHT", 270.0), ("PSD_BACK", 180.0)];

/// For each sensor the name of its port, which is empty if the program doesn't read it.
pub(super) fn ports(
    target: Target,
    robot: &Robot,
    words: &Words,
) -> Result<Vec<&'static str>, ExportError> {
    let unfit = |cause| Err(ExportError::Unfit(cause));
    let is_seven = target == Target::Robios7;
    for (action, word) in robot.actions.iter().zip(&words.actions) {
        if is_seven && word.used && (action.distance + action.angle).fract() != 0.0 {
            let (name, about) = (&word.label, &word.about);
            return unfit(format!(
                "RoBIOS-7 takes whole mm and degrees, and `{name}` is to {about}"
            ));
        }
    }
    let (known, mut ports) = (&PORTS[..3 + usize::from(is_seven)], Vec::new());
    for (sensor, word) in robot.sensors.iter().zip(&words.sensors) {
        let (name, angle) = (&word.label, sensor.angle);
        ports.push(match known.iter().find(|port| port.1 == angle.rem_euclid(360.0)) {
            _ if !word.used => "",
            Some((port, _)) if ports.contains(port) => {
                return unfit(format!("RoBIOS has one {port}, and `{name}` would be a second"));
            }
            Some((port, _)) => port,
            None => {
                let names = Vec::from_iter(known.iter().map(|port| port.0)).join(", ");
                return unfit(format!(
                    "the program reads `{name}` at {angle} degrees, and RoBIOS has only {names}"
                ));
            }
        });
    }
    Ok(ports)
}
