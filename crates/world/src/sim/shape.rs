//! The outline of a robot, against sixteen walls in its own frame.

use fearless_simd::prelude::*;

use crate::geometry::{Point, Rect};
use crate::robot::Robot;
use crate::vector::{FAR, Floats, Lines, Pairs, splat};

/// How deep, in mm, rounding may have left a wall in the body or a contact past a wall's end.
const HAIR: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// Of the disc, or of the rectangle's turning circle.
    pub radius: f32,
    pub rectangle: Option<Rect>,
}

impl Shape {
    pub fn of(robot: &Robot) -> Self {
        Self { radius: robot.radius(), rectangle: robot.body.map(|body| body.outline()) }
    }

    /// With a margin all round, as on a course that was made for a wider robot.
    #[inline(always)]
    pub fn grown_to(self, radius: f32) -> Self {
        // A corner moves out along both axes, and must stay within the circle.
        let margin = (radius - self.radius) * std::f32::consts::FRAC_1_SQRT_2;
        Self { radius, rectangle: self.rectangle.map(|outline| outline.grown(margin)) }
    }

    /// A point on the rim is drawn in a little, so that rounding can't put it behind a wall.
    pub fn drawn_in(self, at: Point) -> Point {
        match self.rectangle {
            Some(outline) => outline.grown(-0.1).clamp(at),
            None => at * ((self.radius - 0.1) / at.length()).min(1.0),
        }
    }

    /// Hands `each` the points at which a wall may come nearest to the body, with their gaps.
    #[inline(always)]
    pub fn approaches<S: Simd>(self, walls: &Lines<S>, mut each: impl FnMut(Pairs<S>, Floats<S>)) {
        let foot = walls.offset_to(Point::default());
        let Some(outline) = self.rectangle else {
            return each(foot, foot.dot(foot).sqrt() - self.radius);
        };
        let [first, last] = walls.ends();
        for point in [foot, first, last] {
            let x = point.x - point.x.max(outline.min.x).min(outline.max.x);
            let y = point.y - point.y.max(outline.min.y).min(outline.max.y);
            each(point, (x * x + y * y).sqrt());
        }
        for corner in corners(outline) {
            let off = walls.offset_to(corner);
            each(Pairs { x: off.x + corner.x, y: off.y + corner.y }, off.dot(off).sqrt());
        }
    }
}

#[inline(always)]
fn corners(Rect { min, max }: Rect) -> [Point; 4] {
    [max, Point::new(min.x, max.y), min, Point::new(max.x, min.y)]
}

/// How far `outline` can move along x before it touches each wall.
#[inline(always)]
pub(super) fn free_way<S: Simd>(outline: Rect, walls: &Lines<S>) -> Floats<S> {
    let Lines { start, along, length } = *walls;
    // The stretch of each wall that lies between the lines of the body's sides.
    let rise = along.y.abs().simd_lt(1e-12).select(splat(length.simd, 1e-12), along.y);
    let (left, right) = ((-start.y + outline.max.y) / rise, (-start.y + outline.min.y) / rise);
    let (from, to) = (left.min(right).max(0.0), left.max(right).min(length));
    let (first, last) = (start.x + along.x * from, start.x + along.x * to);
    let in_the_way = from.simd_le(to) & first.max(last).simd_gt(outline.centre().x);
    in_the_way.select((first.min(last) - outline.max.x).max(0.0), splat(length.simd, FAR))
}

/// The tangent of half the angle by which `outline` can turn left before it touches each wall.
/// From half a turn up it is [`FAR`].
#[inline(always)]
pub(super) fn free_turn<S: Simd>(outline: Rect, walls: &Lines<S>) -> Floats<S> {
    let (Lines { start, along, length }, simd) = (*walls, walls.length.simd);
    let mut least = splat(simd, FAR);

    // A corner's circle enters a wall's line before the foot of the perpendicular.
    let (to_foot, height) = (-start.dot(along), start.cross(along));
    for corner in corners(outline) {
        let room = -(height * height) + corner.dot(corner);
        let before = room.max(0.0).sqrt();
        let on_line = to_foot - height.simd_gt(0.0).select(before, -before);
        let corner = Pairs { x: splat(simd, corner.x), y: splat(simd, corner.y) };
        let turn = half_tangent(corner, start.moved(along, on_line));
        let hits = room.simd_gt(0.0) & on_line.simd_ge(-HAIR) & on_line.simd_le(length + HAIR);
        least = hits.select(least.min(turn), least);
    }

    // A wall's end, which circles the other way, enters a side right of the side's own foot.
    let Rect { min, max } = outline;
    for mut end in walls.ends() {
        let squared = end.dot(end);
        for (out, right) in [(max.x, -min.y), (max.y, max.x), (-min.x, max.y), (-min.y, -min.x)] {
            let room = squared - out * out;
            let entry = Pairs { x: splat(simd, out), y: -room.max(0.0).sqrt() };
            let hits = room.simd_gt(0.0) & entry.y.simd_ge(-right - HAIR);
            least = hits.select(least.min(half_tangent(entry, end)), least);
            end = Pairs { x: end.y, y: -end.x };
        }
    }
    least
}

/// For the angle anticlockwise from one point to another that is as far from the origin.
#[inline(always)]
fn half_tangent<S: Simd>(from: Pairs<S>, to: Pairs<S>) -> Floats<S> {
    let (squared, sine, cosine) = (from.dot(from), from.cross(to), from.dot(to));
    // A contact that is a hair behind has just been made.
    let is_made = cosine.simd_gt(0.0) & (sine * sine).simd_le(squared * (25.0 * HAIR * HAIR));
    let tangent = sine.max(0.0) / (squared + cosine).max(1e-6);
    (sine.simd_ge(0.0) | is_made).select(tangent, splat(sine.simd, FAR))
}
