//! Why an export is refused.

use thigmo_world::SensorKind;

const ANY_ROBOT: &str = "`c`, `rust` and `python` serve any robot";

/// Why a program can't be exported to a target.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The target's compiler or board could not take it.
    #[error("the program has {count} {what}, and the most is {most}: {why}. `c` has no limit")]
    TooLarge {
        /// How many it has.
        count: usize,
        /// How many it may have.
        most: usize,
        /// What is counted.
        what: &'static str,
        /// Where the limit comes from.
        why: &'static str,
    },
    /// The target is for real hardware, and the program is the point robot's.
    #[error(
        "the point robot exists only in simulation, and this is for real hardware. {ANY_ROBOT}"
    )]
    NoHardware,
    /// The target makes only fixed moves, and the program sets the wheels at every tick.
    #[error("it takes only a stepping controller, and this one drives smoothly. {ANY_ROBOT}")]
    OnlySteps,
    /// The robot's file doesn't say what a sensor is, so it was simulated as a perfect ray.
    #[error(
        "`{sensor}` has no kind, so the controller has only met a perfect ray there. Add {} to that \
         sensor in the robot's file, and evolve again. {ANY_ROBOT}",
        either(kinds)
    )]
    NoKind {
        /// The sensor's name.
        sensor: String,
        /// The kinds that the target has drivers for.
        kinds: &'static [SensorKind],
    },
    /// The target can't read this kind of sensor.
    #[error(
        "`{sensor}` has kind = \"{kind}\", and there is a driver only for {}. {ANY_ROBOT}",
        either(kinds)
    )]
    NoDriver {
        /// The sensor's name.
        sensor: String,
        /// Its kind.
        kind: SensorKind,
        /// The kinds that the target has drivers for.
        kinds: &'static [SensorKind],
    },
    /// Two lidar sectors are in different places, so one scan can't give both.
    #[error(
        "the node reads one lidar, and `{}` and `{}` are in different places. {ANY_ROBOT}",
        sensors[0], sensors[1]
    )]
    TwoScanners {
        /// The sectors' names.
        sensors: [String; 2],
    },
    /// The hub has too few ports.
    #[error(
        "the program reads {sensors} sensors, and a hub has {ports} ports beside the motors'. \
         {ANY_ROBOT}"
    )]
    TooFewPorts {
        /// How many sensors the program reads.
        sensors: usize,
        /// How many it may read.
        ports: usize,
    },
    /// The board has too few pins.
    #[error(
        "the program reads {sensors} sensors, and an ATmega328P has pins for 8 Sharp sensors, \
         9 HC-SR04s, 8 VL53L0Xs or 10 switches beside the motors. {ANY_ROBOT}"
    )]
    TooFewPins {
        /// How many sensors the program reads.
        sensors: usize,
    },
    /// RoBIOS has no sensor that looks this way.
    #[error(
        "the program reads `{sensor}` at {angle} degrees, and RoBIOS has only {}. {ANY_ROBOT}",
        ports.join(", ")
    )]
    NoPort {
        /// The sensor's name.
        sensor: String,
        /// Where it looks.
        angle: f32,
        /// The ports that there are.
        ports: Vec<&'static str>,
    },
    /// Two sensors look the same way, and RoBIOS has one port for them.
    #[error("RoBIOS has one {port}, and `{sensor}` would be a second. {ANY_ROBOT}")]
    PortTaken {
        /// The second sensor's name.
        sensor: String,
        /// The port.
        port: &'static str,
    },
    /// RoBIOS-7 can't make this move.
    #[error("RoBIOS-7 takes whole mm and degrees, and `{action}` moves by {amount}. {ANY_ROBOT}")]
    FractionalMove {
        /// The action's name.
        action: String,
        /// Its distance or its angle.
        amount: f32,
    },
}

/// The lines of a robot's file that would do.
fn either(kinds: &[SensorKind]) -> String {
    Vec::from_iter(kinds.iter().map(|kind| format!("kind = \"{kind}\""))).join(" or ")
}

/// Refuses a `count` of `what` that is over `most`.
pub(crate) fn at_most(
    count: usize,
    most: usize,
    what: &'static str,
    why: &'static str,
) -> Result<(), ExportError> {
    if count <= most { Ok(()) } else { Err(ExportError::TooLarge { count, most, what, why }) }
}
