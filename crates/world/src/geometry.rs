//! Points and shapes in millimetres, with x to the right and y up.

use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A place, or the difference of two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f32,
    /// Up.
    pub y: f32,
}

impl Point {
    /// The point (x, y).
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The unit vector at `degrees` anticlockwise from +x: exact at right angles, and the same on
    /// every platform.
    pub fn direction(degrees: f32) -> Self {
        let quarters = (degrees / 90.0).round();
        let (sin, cos) = libm::sincosf((degrees - 90.0 * quarters).to_radians());
        (0..(quarters as i64).rem_euclid(4)).fold(Self::new(cos, sin), |v, _| v.left())
    }

    /// This vector turned a quarter anticlockwise.
    #[inline]
    pub fn left(self) -> Self {
        Self::new(0.0 - self.y, self.x)
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The square that reaches `half` from it on each side.
    pub fn square(self, half: f32) -> Rect {
        Rect { min: self, max: self }.grown(half)
    }
}

/// To the nearest millimetre.
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.x.round() + 0.0, self.y.round() + 0.0)
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Where a robot is and which way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Its centre.
    pub at: Point,
    /// Degrees anticlockwise from +x.
    pub heading: f32,
}

/// A rectangle along the axes. It holds its lower and left borders, not the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The lower left corner.
    pub min: Point,
    /// The upper right corner.
    pub max: Point,
}

impl Rect {
    /// The smallest rectangle around `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|p| Self { min: p, max: p }).reduce(|a, b| Self {
            min: Point::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: Point::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        })
    }

    /// Whether `point` is inside.
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..self.max.x).contains(&point.x) && (self.min.y..self.max.y).contains(&point.y)
    }

    /// The point of it that is nearest to `point`.
    pub(crate) fn clamp(self, point: Point) -> Point {
        Point::new(point.x.clamp(self.min.x, self.max.x), point.y.clamp(self.min.y, self.max.y))
    }

    /// Its middle.
    pub fn centre(self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// Its width and height.
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// With `margin` added on every side.
    pub fn grown(self, margin: f32) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }
}

/// A straight line between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// One end.
    pub a: Point,
    /// The other end.
    pub b: Point,
}

impl Segment {
    /// The distance between its ends.
    pub fn length(self) -> f32 {
        (self.b - self.a).length()
    }

    /// Whether it lies across the way from `from` to `to`.
    pub(crate) fn crosses(self, from: Point, to: Point) -> bool {
        let sides =
            |a: Point, b: Point, ends: [Point; 2]| ends.map(|end| (b - a).left().dot(end - a));
        let ([p, q], [r, s]) =
            (sides(self.a, self.b, [from, to]), sides(from, to, [self.a, self.b]));
        p * q < 0.0 && r * s <= 0.0
    }

    /// The distance from `point` to the nearest point on it.
    #[inline]
    pub fn distance_to(self, point: Point) -> f32 {
        let (along, offset) = (self.b - self.a, point - self.a);
        let share = offset.dot(along) / along.dot(along).max(f32::MIN_POSITIVE);
        (offset - along * share.clamp(0.0, 1.0)).length()
    }
}
