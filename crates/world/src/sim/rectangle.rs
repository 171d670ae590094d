//! The turns and moves of a rectangular body, a lane at a time.

use fearless_simd::prelude::*;

use super::{
    group::{Field::*, Group},
    nearby::Nearby,
    shape::{self, Shape},
    slack,
};
use crate::geometry::{Point, Rect};
use crate::vector::{FAR, Floats, Row, WIDTH, direction, ones, splat};

/// A longer turn is made in parts, in degrees.
const LONGEST_TURN: f32 = 120.0;
/// The clearance is taken this often in a turn, in degrees.
const MEASURED_EVERY: f32 = 2.0;

/// One lane's body among its walls.
#[derive(Clone, Copy)]
struct Placed<'a> {
    nearby: &'a Nearby,
    at: Point,
    facing: Point,
    radius: f32,
    outline: Rect,
}

impl<'a> Placed<'a> {
    #[inline(always)]
    fn of(shape: Shape, group: &Group<'a>, lane: usize) -> Option<Self> {
        let value = |field| group[field].0[lane];
        let Shape { radius, rectangle } = shape.grown_to(value(Radius));
        Some(Self {
            nearby: group.courses[lane]?.nearby(),
            at: Point::new(value(X), value(Y)),
            facing: Point::new(value(FacingX), value(FacingY)),
            radius,
            outline: rectangle?,
        })
    }

    #[inline(always)]
    fn turned(self, degrees: f32) -> Self {
        let by = Point::direction(degrees);
        Self { facing: self.facing * by.x + self.facing.left() * by.y, ..self }
    }

    /// The same body, described as if its tail were its nose.
    #[inline(always)]
    fn reversed(self) -> Self {
        let outline = Rect { min: self.outline.max * -1.0, max: self.outline.min * -1.0 };
        Self { facing: self.facing * -1.0, outline, ..self }
    }

    /// The degrees that it can turn to the left (`side` 1) or right (-1), if under half a turn.
    #[inline(always)]
    fn free_turn<S: Simd>(self, simd: S, side: f32) -> Option<f32> {
        let (mut blocks, mut least) = (self.nearby.walls(self.at), FAR);
        while let Some(block) = blocks.next_within(self.radius) {
            let mut walls = block.seen_from(simd, self.at, self.facing);
            if walls
                .squared_distance(Point::default())
                .simd_lt(self.radius * self.radius)
                .any_true()
            {
                // The body is symmetric, so a right turn is a left turn among mirrored walls.
                walls.start.y *= side;
                walls.along.y *= side;
                least = least.min(shape::free_turn(self.outline, &walls).reduce_min());
            }
        }
        (least < FAR).then(|| 2.0 * libm::atanf(least).to_degrees())
    }

    #[inline(always)]
    fn free_way<S: Simd>(self, simd: S, length: f32) -> f32 {
        let (mut blocks, mut least) = (self.nearby.walls(self.at), splat(simd, FAR));
        while let Some(block) = blocks.next_within(self.radius + length) {
            let walls = block.seen_from(simd, self.at, self.facing);
            least = least.min(shape::free_way(self.outline, &walls));
        }
        least.reduce_min()
    }

    /// The gap to the walls while it drives `length` ahead, if that is under `least`.
    #[inline(always)]
    fn gap<S: Simd>(self, simd: S, length: f32, least: f32) -> f32 {
        let outline = Rect { max: self.outline.max + Point::new(length, 0.0), ..self.outline };
        let swept = Shape { radius: self.radius + length, rectangle: Some(outline) };
        swept.gap(simd, self.nearby.walls(self.at), self.at, self.facing, least)
    }
}

/// How much of `angles` each lane can turn from its `Heading`. A corner that would hit a wall
/// stops `short` mm before it, and sets `Bumped`.
#[inline(always)]
pub(super) fn turn<S: Simd>(
    simd: S,
    shape: Shape,
    group: &mut Group<'_>,
    angles: Floats<S>,
    (short, measures): (f32, bool),
) -> Floats<S> {
    let shift = angles.abs() * (std::f32::consts::PI / 180.0) * group[Radius].get(simd);
    let gap = if measures { group[LeastGap].get(simd).max(0.0) } else { splat(simd, 0.0) };
    let tight = slack::spend(simd, group, shift, gap);
    if tight == 0 {
        return angles;
    }
    group.face(direction(group[Heading].get(simd)));
    let mut turned = Row(angles.to_array());
    for lane in ones(tight) {
        let Some(body) = Placed::of(shape, group, lane) else { continue };
        let (side, wanted) = (turned.0[lane].signum(), turned.0[lane].abs());
        let (mut done, mut now) = (0.0, body);
        loop {
            let part = (wanted - done).min(LONGEST_TURN);
            if let Some(free) = now.free_turn(simd, side).filter(|&free| free <= part) {
                turned.0[lane] = side * (done + free - (short / body.radius).to_degrees()).max(0.0);
                group[Bumped].0[lane] = 1.0;
                break;
            }
            done += LONGEST_TURN;
            if done >= wanted.min(360.0) {
                break;
            }
            now = body.turned(side * done);
        }
        let gap = &mut group[LeastGap].0[lane];
        if measures && *gap > 0.0 {
            let swept = turned.0[lane].clamp(-360.0, 360.0);
            let samples = (swept.abs() / MEASURED_EVERY).ceil();
            for sample in 1..=samples as u32 {
                *gap = body.turned(swept * sample as f32 / samples).gap(simd, 0.0, *gap);
            }
        }
    }
    turned.get(simd)
}

/// How far each of `lanes` can drive the way of its `Distance`: exact up to that, and otherwise more.
#[inline(always)]
pub(super) fn free_ways<S: Simd>(
    simd: S,
    shape: Shape,
    group: &mut Group<'_>,
    mut lanes: u64,
    measures: bool,
) -> Floats<S> {
    let mut free = Row([FAR; WIDTH]);
    if measures {
        let unmeasured = group[LeastGap].get(simd).simd_eq(FAR);
        lanes = (group[Distance].get(simd).simd_ne(0.0) | unmeasured).to_bitmask();
    }
    for lane in ones(lanes) {
        let Some(body) = Placed::of(shape, group, lane) else { continue };
        let distance = group[Distance].0[lane];
        let body = if distance < 0.0 { body.reversed() } else { body };
        free.0[lane] = body.free_way(simd, distance.abs());
        let gap = &mut group[LeastGap].0[lane];
        if measures && *gap > 0.0 {
            *gap = body.gap(simd, distance.abs(), *gap);
        }
    }
    free.get(simd)
}
