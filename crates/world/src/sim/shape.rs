//! The outline of a robot, against sixteen walls in its own frame.

use fearless_simd::prelude::*;

use super::nearby::Search;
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
    /// Of a wider turning circle, the share that each side of a rectangle gets: a corner moves out
    /// along both axes, and must stay within the circle.
    pub const MARGIN_SHARE: f32 = std::f32::consts::FRAC_1_SQRT_2;

    pub fn of(robot: &Robot) -> Self {
        Self { radius: robot.radius(), rectangle: robot.body.map(|body| body.outline()) }
    }

    /// With a margin all round, as on a course that was made for a wider robot.
    #[inline(always)]
    pub fn grown_to(self, radius: f32) -> Self {
        let margin = (radius - self.radius) * Self::MARGIN_SHARE;
        Self { radius, rectangle: self.rectangle.map(|outline| outline.grown(margin)) }
    }

    /// A point on the rim is drawn in a little, so that rounding can't put it behind a wall.
    pub fn drawn_in(self, at: Point) -> Point {
        match self.rectangle {
            Some(outline) => outline.grown(-0.1).clamp(at),
            None => at * ((self.radius - 0.1) / at.length()).min(1.0),
        }
    }

    /// How far `at` lies inside the outline.
    pub fn inset(self, at: Point) -> f32 {
        match self.rectangle {
            Some(Rect { min, max }) => (at.x - min.x).min(max.x - at.x).min(max.y - at.y.abs()),
            None => self.radius - at.length(),
        }
    }

    /// The body is all that is this near to its core, which is a disc's centre or a whole rectangle.
    #[inline(always)]
    pub fn rounding(self) -> f32 {
        if self.rectangle.is_some() { 0.0 } else { self.radius }
    }

    /// Hands `each` the points at which a wall may come nearest to the body, each with the square of
    /// its distance from the core.
    #[inline(always)]
    pub fn approaches<S: Simd>(self, walls: &Lines<S>, mut each: impl FnMut(Pairs<S>, Floats<S>)) {
        let foot = walls.offset_to(Point::default());
        let Some(outline) = self.rectangle else { return each(foot, foot.dot(foot)) };
        let [first, last] = walls.ends();
        for point in [foot, first, last] {
            let x = point.x - point.x.max(outline.min.x).min(outline.max.x);
            let y = point.y - point.y.max(outline.min.y).min(outline.max.y);
            each(point, x * x + y * y);
        }
        for corner in corners(outline) {
            let off = walls.offset_to(corner);
            each(Pairs { x: off.x + corner.x, y: off.y + corner.y }, off.dot(off));
        }
    }

    /// The gap between the body and the walls of `blocks`, or `most` if that is less.
    #[inline(always)]
    pub fn gap<S: Simd>(
        self,
        simd: S,
        mut blocks: Search<'_>,
        at: Point,
        facing: Point,
        mut most: f32,
    ) -> f32 {
        while let Some(block) = blocks.next_within(self.radius + most) {
            let mut least = block.offset_from(simd, at).squared_distance(Point::default());
            if least.simd_ge((self.radius + most) * (self.radius + most)).all_true() {
                continue;
            }
            if self.rectangle.is_some() {
                self.approaches(
                    &block.seen_from(simd, at, facing),
                    #[inline(always)]
                    |_, squared| least = least.min(squared),
                );
            }
            most = most.min((least.reduce_min().sqrt() - self.rounding()).max(0.0));
        }
        most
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
