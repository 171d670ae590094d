//! What makes a robot impossible.

use super::SensorKind;

/// A fault in a robot's description: the field that it is in, and what is wrong there.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{key}: {cause}")]
pub struct RobotError {
    /// The field at fault, such as `sensors.2.range`.
    pub key: String,
    /// What is wrong with it.
    pub cause: RobotFault,
}

/// What can be wrong with a field of a [`Robot`](super::Robot).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum RobotFault {
    #[error("{value} is not from {least} to {most}")]
    OutOfRange { value: f32, least: f32, most: f32 },
    #[error("there are {count}, and there must be 1 to {most}")]
    Count { count: usize, most: usize },
    #[error(
        "the sensor is {offset:.0} mm from the centre, outside the body; \
         move it in, or make the diameter at least {:.0}",
        (2.0 * offset).ceil()
    )]
    OutsideDisc { offset: f32 },
    #[error(
        "{value} is outside the body, which reaches from {least} to {most}, counted from the middle of the axle"
    )]
    OutsideBody { value: f32, least: f32, most: f32 },
    #[error("give the robot a diameter or a body, not both")]
    TwoShapes,
    #[error("{cell} leaves the body no room to turn; it needs cells of at least {least}")]
    NoRoomToTurn { cell: f32, least: f32 },
    #[error("it is missing or 0, and a sensor of the kind `{kind}` needs it")]
    Missing { kind: SensorKind },
    #[error("a sensor of the kind `{kind}` has none; leave it out, or state another `kind`")]
    NotForKind { kind: SensorKind },
    #[error("give the action a distance or an angle, not both")]
    NotOneMotion,
    #[error("none drives as much as a hundredth of the diameter")]
    NoStride,
    #[error("give the robot `actions` to step by, or `wheels` to drive smoothly")]
    NoDrive,
    #[error("it takes `actions` to drive by steps, and the robot has only `wheels`")]
    NoActions,
    #[error(
        "it takes `wheels` to drive smoothly: give the robot some, such as \
         wheels = {{ base = 100, top_speed = 400 }}"
    )]
    NoWheels,
}

impl RobotError {
    /// The same fault, as seen from the table or list entry `outer` that holds the field.
    pub(super) fn inside(self, outer: impl std::fmt::Display) -> Self {
        Self { key: format!("{outer}.{}", self.key), ..self }
    }
}

pub(super) fn require(holds: bool, key: &str, cause: RobotFault) -> Result<(), RobotError> {
    if holds { Ok(()) } else { Err(RobotError { key: key.into(), cause }) }
}

pub(super) fn within(key: &str, value: f32, least: f32, most: f32) -> Result<(), RobotError> {
    require((least..=most).contains(&value), key, RobotFault::OutOfRange { value, least, most })
}
