//! The least gap between the body and a wall. A [rectangle](super::rectangle) takes its own as it moves.

use fearless_simd::prelude::*;

use super::{
    group::{Field::*, Group},
    probe::Probe,
};
use crate::geometry::Point;
use crate::vector::{FAR, Pairs, ones, splat};

/// A bump leaves no gap.
#[inline(always)]
pub(super) fn note_bumps<S: Simd>(simd: S, group: &mut Group<'_>) {
    let gaps = group[LeastGap].get(simd);
    let gaps = group[Bumped].get(simd).simd_gt(0.0).select(gaps.min(0.0), gaps);
    group[LeastGap].set(gaps);
}

/// Takes in the move that `probe` has just followed.
#[inline(always)]
pub(super) fn measure_disc<S: Simd>(simd: S, group: &mut Group<'_>, probe: &Probe) {
    let gaps = group[LeastGap].get(simd);
    let changed = probe.limit.get(simd).simd_gt(0.0) | gaps.simd_eq(FAR);
    for lane in ones((changed & gaps.simd_gt(0.0)).to_bitmask()) {
        let Some(course) = group.courses[lane] else { continue };
        let (from, way) = (probe.from.lane(lane), probe.way.lane(lane));
        let (length, radius) = (probe.limit.0[lane], group[Radius].0[lane]);
        let mut least = group[LeastGap].0[lane];
        let mut blocks = course.nearby().walls(from);
        while let Some(block) = blocks.next_within(least + radius + length) {
            let walls = block.seen_from(simd, from, way);
            let ends = [0.0, length].map(|ahead| Point::new(ahead, 0.0));
            let mut squared = walls.squared_distance(ends[0]).min(walls.squared_distance(ends[1]));
            for end in walls.ends() {
                let off = Pairs { x: end.x - end.x.max(0.0).min(splat(simd, length)), y: end.y };
                squared = squared.min(off.dot(off));
            }
            least = least.min((squared.reduce_min().sqrt() - radius).max(0.0));
        }
        group[LeastGap].0[lane] = least;
    }
}
