//! The nearest return in one sector of a scanner.

use fearless_simd::prelude::*;

use super::{Model, Sensed, View, cone};
use crate::geometry::Point;
use crate::robot::Sensor;
use crate::vector::{FAR, Row, ones};

/// The widest angle between two rays of a sector that is partly blind, in degrees.
const STEP: f32 = 3.0;

pub(super) struct Lidar;

impl Model for Lidar {
    fn fan(sensor: &Sensor) -> Vec<f32> {
        vec![sensor.beam() / 2.0, -sensor.beam() / 2.0]
    }

    #[inline(always)]
    fn sense<S: Simd>(simd: S, view: &View<'_, S>) -> Sensed<S> {
        let (edges, sight) =
            (view.distance(0).min(view.distance(1)), view.probes[0].limit.get(simd));
        let nearest = edges.min(cone::nearest(view, &[], edges.min(sight)));
        let mut returns = Row(nearest.to_array());
        for lane in ones(nearest.simd_lt(view.mount.sensor.min_range()).to_bitmask()) {
            returns.0[lane] = scan(view, lane);
        }
        let returns = returns.get(simd);
        Sensed { reading: view.noisy(returns.simd_le(sight), returns), nearest }
    }
}

/// A wall that is too near gives no return and hides the rest, so here each ray counts by itself.
#[inline(always)]
fn scan<S: Simd>(view: &View<'_, S>, lane: usize) -> f32 {
    let Some(course) = view.group.courses[lane] else { return FAR };
    let (sensor, right) = (view.mount.sensor, &view.probes[1]);
    let steps = (sensor.beam() / STEP).ceil();
    let (from, step) = (right.from.lane(lane), Point::direction(sensor.beam() / steps));
    let (mut way, mut nearest) = (right.way.lane(lane), FAR);
    for _ in 0..=steps as u32 {
        let distance = course.nearby().ray(view.simd, from, way, right.limit.0[lane].min(nearest));
        if distance >= sensor.min_range() {
            nearest = nearest.min(distance);
        }
        way = way * step.x + way.left() * step.y;
    }
    nearest
}
