//! What can be seen, before a run, to stand in the way of a good controller.

use std::f32::consts::{PI, TAU};

/// Something in a recipe that no seed and no number of generations can make up for.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// No action that programs are bred from is a turn.
    #[error(
        "the robot can't turn, so it can follow no wall: give it actions such as \
         {{ name = \"TurnL\", angle = 15 }} and {{ name = \"TurnR\", angle = -15 }}"
    )]
    NoTurn,
    /// No action that programs are bred from is a straight move.
    #[error("the robot can only turn: let it breed with an action that has a distance")]
    NoMove,
    /// An angle is so small that it must be in radians.
    #[error(
        "the angle of `{name}` is {angle}, which looks like radians; angles are in degrees, so \
         write {:.0}",
        angle.to_degrees()
    )]
    Radians {
        /// The sensor or action.
        name: String,
        /// As it was written.
        angle: f32,
    },
    /// Two actions are the same turn, and none turns the other way.
    #[error(
        "`{first}` and `{second}` both turn by {angle} degrees, and nothing turns the other way; \
         a turn to the left is positive, and one to the right negative"
    )]
    SameTurns {
        /// The earlier action.
        first: String,
        /// The later one.
        second: String,
        /// Their angle.
        angle: f32,
    },
    /// Every turn is to one side.
    #[error(
        "the robot turns only to the {side}, so each turn the other way is nearly a full circle"
    )]
    OneWayTurns {
        /// `left` or `right`.
        side: &'static str,
    },
    /// Programs are bred from no sensor.
    #[error("programs are bred without any sensor, so they can't see a wall")]
    Blind,
    /// The size limits leave too little room.
    #[error(
        "`evolution.{key}` is {limit}, which leaves next to nothing to evolve; raise it to {least} \
         or more"
    )]
    TooSmall {
        /// `max_nodes` or `max_depth`.
        key: &'static str,
        /// Its value.
        limit: usize,
        /// What a program with one test needs, its written part included.
        least: usize,
    },
}

impl Obstacle {
    /// Whether it is surely a slip in the robot's file, so that a run would be a waste of time.
    pub fn is_mistake(&self) -> bool {
        matches!(self, Self::NoTurn | Self::Radians { .. } | Self::SameTurns { .. })
    }
}

/// The largest of `angles`, if it is no whole number and is a multiple of 5 degrees in radians. A
/// fine turn in degrees, such as 2.5 or 5.625, is not.
pub(crate) fn radians(angles: &[(&String, f32)]) -> Option<Obstacle> {
    let &(name, angle) = angles.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
    let (size, fives) = (angle.abs(), angle * 36.0 / PI);
    let is_round = (fives - fives.round()).abs() < 0.08 && (4.0 * size).fract() != 0.0;
    (size > 0.0 && size < 1.0 || size < TAU && is_round)
        .then(|| Obstacle::Radians { name: name.clone(), angle })
}
