//! Places in a map file's own frame, and how they become the simulator's points.

use std::{fmt, ops::Add};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Point, Rect};

/// No [`Point`] of a map is larger along an axis, in mm. Up to here an `f32` resolves 1/32 mm.
pub const MAX_EXTENT: f32 = 500_000.0;
/// No [`Position`] is larger along an axis, in mm. UTM coordinates reach half of it.
pub const MAX_DISTANCE: f64 = 2e10;

const STEPS_PER_MM: f64 = 32.0;

/// A place in the frame of a map's file, in mm. Users give and see these.
///
/// The simulator's [`Point`]s are too coarse far from zero, so they count from
/// [`Map::origin`](crate::Map::origin).
///
/// ```
/// use thigmo_world::{Point, Position};
///
/// let origin = Position::new(2_500_000.0, -810_000.0);
/// let position = origin + Point::new(300.0, 0.5);
/// assert_eq!(position, Position::new(2_500_300.0, -809_999.5));
/// assert_eq!(position.relative_to(origin), Point::new(300.0, 0.5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
}

impl Position {
    /// The position (x, y).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The point that stands for it on a map with this origin.
    pub fn relative_to(self, origin: Self) -> Point {
        // On a far map, whole steps make the way there and back exact.
        let Self { x, y } = if origin == Self::default() { self } else { self.snapped() };
        Point::new((x - origin.x) as f32, (y - origin.y) as f32)
    }

    /// Its x and y, for writing to a file.
    pub fn coordinates(self) -> [Coordinate; 2] {
        [self.x, self.y].map(Coordinate::from)
    }

    fn snapped(self) -> Self {
        let [x, y] = [self.x, self.y].map(|mm| (mm * STEPS_PER_MM).round() / STEPS_PER_MM);
        Self { x, y }
    }

    /// The origin for walls with these ends: zero if it can be, or else their lower left corner in
    /// whole metres.
    pub(super) fn origin_for(ends: impl Iterator<Item = Self>) -> Self {
        let (mut least, mut farthest) = (Self::new(f64::MAX, f64::MAX), 0f64);
        for Self { x, y } in ends.map(Self::snapped) {
            least = Self::new(least.x.min(x), least.y.min(y));
            farthest = farthest.max(x.abs()).max(y.abs());
        }
        let [x, y] = [least.x, least.y].map(|mm| (mm / 1000.0).floor() * 1000.0);
        if farthest <= MAX_EXTENT.into() { Self::default() } else { Self { x, y } }
    }
}

impl Add<Point> for Position {
    type Output = Self;

    fn add(self, point: Point) -> Self {
        Self::new(self.x + f64::from(point.x), self.y + f64::from(point.y))
    }
}

/// To the nearest millimetre.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.x.round() + 0.0, self.y.round() + 0.0)
    }
}

/// A rectangle in the frame of a map's file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// The lower left corner.
    pub min: Position,
    /// The upper right corner.
    pub max: Position,
}

impl Span {
    /// What `area` stands for on a map with this origin.
    pub fn of(area: Rect, origin: Position) -> Self {
        Self { min: origin + area.min, max: origin + area.max }
    }

    /// The rectangle with these opposite corners.
    pub fn between(a: Position, b: Position) -> Self {
        Self {
            min: Position::new(a.x.min(b.x), a.y.min(b.y)),
            max: Position::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The rectangle that stands for it on a map with this origin.
    pub fn relative_to(self, origin: Position) -> Rect {
        Rect { min: self.min.relative_to(origin), max: self.max.relative_to(origin) }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} to {}", self.min, self.max)
    }
}

/// One number of a [`Position`] as files hold it: with the few digits of an `f32` wherever that is
/// fine enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coordinate(f64);

impl Coordinate {
    /// Its value.
    pub fn get(self) -> f64 {
        self.0
    }

    fn short(self) -> Option<f32> {
        (self.0.abs() * STEPS_PER_MM < f64::from(1 << f32::MANTISSA_DIGITS))
            .then_some(self.0 as f32)
    }
}

impl From<f64> for Coordinate {
    fn from(value: f64) -> Self {
        Self(Self(value).short().map_or(value, f64::from))
    }
}

impl fmt::Display for Coordinate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.short() {
            Some(short) => short.fmt(out),
            None => self.0.fmt(out),
        }
    }
}

impl Serialize for Coordinate {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.short() {
            Some(short) => out.serialize_f32(short),
            None => out.serialize_f64(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Coordinate {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        f64::deserialize(input).map(Self::from)
    }
}

/// A shift, a turn and a scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Frame {
    corner: Position,
    /// Where a step along the frame's x axis leads.
    step: [f64; 2],
}

impl Frame {
    pub const PLAIN: Self = Self { corner: Position::new(0.0, 0.0), step: [1.0, 0.0] };

    /// `yaw` is in radians anticlockwise.
    pub fn new(corner: Position, scale: f64, yaw: f64) -> Self {
        let (sin, cos) = libm::sincos(yaw);
        // Right angles stay exact.
        let step = [cos, sin].map(|part| if part.abs() < 1e-12 { 0.0 } else { part * scale });
        Self { corner, step }
    }

    pub fn scale(self) -> f64 {
        libm::hypot(self.step[0], self.step[1])
    }

    pub fn position(self, u: f64, v: f64) -> Position {
        let Self { corner: Position { x, y }, step: [cos, sin] } = self;
        Position::new(x + u * cos - v * sin, y + u * sin + v * cos)
    }

    /// The inverse of [`Self::position`].
    #[inline]
    pub fn steps_to(self, position: Position) -> [f64; 2] {
        let Self { corner, step } = self;
        let [cos, sin] = step.map(|part| part / (step[0] * step[0] + step[1] * step[1]));
        let (x, y) = (position.x - corner.x, position.y - corner.y);
        [x * cos + y * sin, y * cos - x * sin]
    }
}
