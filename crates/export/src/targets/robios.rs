//! What the two RoBIOS targets share.

use minijinja::context;
use thigmo_world::SensorKind;

use super::c;
use crate::{
    Export, ExportError,
    hardware::sensors_read,
    template::{Context, Template},
};

const TEMPLATE: Template = ("robios", include_str!("robios.jinja"));

/// What RoBIOS calls a sensor, and the angle that it looks at, from 0 to 360.
pub(super) type Port = (&'static str, f32);

pub(super) const FRONT: Port = ("PSD_FRONT", 0.0);
pub(super) const LEFT: Port = ("PSD_LEFT", 90.0);
pub(super) const RIGHT: Port = ("PSD_RIGHT", 270.0);
pub(super) const BACK: Port = ("PSD_BACK", 180.0);

/// The program for the version that has this `template` and the `known` ports.
pub(super) fn source(
    export: &Export<'_>,
    context: &Context<'_>,
    template: Template,
    known: &[Port],
) -> Result<String, ExportError> {
    // An EyeBot's sensors are infrared, and EyeSim's are rays.
    sensors_read(
        export.hardware()?,
        &context.words.sensors,
        &[SensorKind::Infrared, SensorKind::Ray],
    )?;
    // A sensor that the program doesn't read has no port.
    let mut ports = Vec::new();
    for (sensor, word) in export.hardware()?.sensors.iter().zip(&context.words.sensors) {
        let (angle, sensor) = (sensor.angle, word.label.clone());
        ports.push(match known.iter().find(|port| port.1 == angle.rem_euclid(360.0)) {
            _ if !word.used => None,
            Some(&(port, _)) if ports.contains(&Some(port)) => {
                return Err(ExportError::PortTaken { sensor, port });
            }
            Some(&(port, _)) => Some(port),
            None => {
                let ports = known.iter().map(|port| port.0).collect();
                return Err(ExportError::NoPort { sensor, angle, ports });
            }
        });
    }
    Ok(context.source(&[template, TEMPLATE, c::TEMPLATE], &c::SYNTAX, context! { ports }))
}
