//! A body that is not a disc.

use serde::{Deserialize, Serialize};

use super::error::{RobotError, within};
use crate::geometry::{Point, Rect};

/// A rectangular body, which turns about the middle of its axle.
///
/// ```
/// use thigmo_world::Body;
///
/// let body = Body { length: 200.0, width: 120.0, axle: 120.0 };
/// assert_eq!((body.outline().min.x, body.outline().max.x), (-80.0, 120.0));
/// assert_eq!(body.turning_circle(), 269.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    /// From nose to tail.
    pub length: f32,
    /// From side to side, with the wheels.
    pub width: f32,
    /// How far behind the nose the axle is.
    pub axle: f32,
}

impl Body {
    /// Its outline, with x forward and y left of the middle of the axle.
    pub fn outline(self) -> Rect {
        let half = self.width / 2.0;
        Rect { min: Point::new(self.axle - self.length, -half), max: Point::new(self.axle, half) }
    }

    /// The diameter of the circle that its farthest corner sweeps in a turn, in whole mm.
    pub fn turning_circle(self) -> f32 {
        let corner = Point::new(self.axle.max(self.length - self.axle), self.width / 2.0);
        (2.0 * corner.length()).ceil()
    }

    pub(super) fn check(self) -> Result<(), RobotError> {
        within("length", self.length, 5.0, 4000.0)?;
        within("width", self.width, 5.0, 4000.0)?;
        within("axle", self.axle, 0.0, self.length)
    }
}
