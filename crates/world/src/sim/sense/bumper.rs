//! Whether the body touches a wall within an arc.

use fearless_simd::prelude::*;

use super::{Model, Sensed, View};
use crate::robot::Sensor;
use crate::sim::group::Field::{Radius, Slack};
use crate::sim::slack::SPARE;
use crate::vector::{FAR, Mask, ones, splat};

/// A wall this near to the body, in mm, presses it. A blocked move stops nearer than this.
pub(super) const TRAVEL: f32 = 1.5;

pub(super) struct Bumper;

impl Model for Bumper {
    fn fan(_: &Sensor) -> Vec<f32> {
        Vec::new()
    }

    #[inline(always)]
    fn sense<S: Simd>(simd: S, view: &View<'_, S>) -> Sensed<S> {
        let View { mount, group, shape, .. } = *view;
        let (centres, facings) = group.pose(simd);
        let (centres, facings, mut pressed) = (centres.rows(), facings.rows(), 0);
        for lane in ones(view.read & group[Slack].get(simd).simd_lt(TRAVEL + SPARE).to_bitmask()) {
            let Some(course) = group.courses[lane] else { continue };
            let (at, radius) = (centres.lane(lane), group[Radius].0[lane]);
            let mut blocks = course.nearby().walls(at);
            while let Some(block) = blocks.next_within(radius + TRAVEL) {
                let walls = block.seen_from(simd, at, facings.lane(lane));
                let body = shape.grown_to(radius);
                let touching = (body.rounding() + TRAVEL) * (body.rounding() + TRAVEL);
                body.approaches(
                    &walls,
                    #[inline(always)]
                    |point, squared| {
                        let edge = point.dot(point).sqrt() * mount.edge.x;
                        let in_arc = (point.along(mount.aim) + 0.001).simd_ge(edge);
                        pressed |=
                            u64::from((in_arc & squared.simd_le(touching)).any_true()) << lane;
                    },
                );
            }
        }
        let far = splat(simd, FAR);
        let reading = Mask::from_bitmask(simd, pressed).select(splat(simd, 0.0), far);
        Sensed { reading, nearest: far }
    }
}
