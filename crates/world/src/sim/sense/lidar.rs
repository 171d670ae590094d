//! The nearest return in one sector of a scanner.

use fearless_simd::prelude::*;

use super::{Model, Sensed, View, cone};
use crate::geometry::Point;
use crate::robot::Sensor;
use crate::sim::nearby::Search;
use crate::vector::{
    FAR, Floats, Lines, Mask, PairRows, Pairs, Row, WIDTH, direction, least_of_each, ones, splat,
};

/// The widest angle between two rays of a sector that is partly blind, in degrees.
const STEP: f32 = 3.0;

pub(super) struct Lidar;

impl Model for Lidar {
    const CASTS_AMONG_LINES: bool = false;

    fn fan(sensor: &Sensor) -> Vec<f32> {
        vec![sensor.beam() / 2.0, -sensor.beam() / 2.0]
    }

    #[inline(always)]
    fn sense<S: Simd>(simd: S, view: &View<'_, S>) -> Sensed<S> {
        let (sight, mut nearest) = (view.probes[0].limit.get(simd), splat(simd, FAR));
        let mut open = view.lanes;
        if let Some((inside, reach)) = cone::from_tables(view, &[]) {
            nearest = view.distance(0).min(view.distance(1)).min(inside);
            open &= nearest.min(sight).simd_gt(reach).to_bitmask();
        }
        if open != 0 {
            nearest = Mask::from_bitmask(simd, open).select(search(view, open), nearest);
        }
        let (mut returns, is_blind) =
            (Row(nearest.to_array()), nearest.simd_lt(view.mount.sensor.min_range()));
        for lane in ones(is_blind.to_bitmask() & view.read) {
            returns.0[lane] = scan(view, lane);
        }
        let returns = returns.get(simd);
        Sensed { reading: view.noisy(returns.simd_le(sight), returns), nearest }
    }
}

/// The square of the distance to the nearest point of each wall that lies left of the direction
/// `right` and right of `left`; a huge number if none does.
#[inline(always)]
fn squared_between<S: Simd>(walls: &Lines<S>, right: Point, left: Point) -> Floats<S> {
    let (Lines { start, along, length }, simd) = (*walls, walls.length.simd);
    let (mut first, mut last) = (splat(simd, 0.0), length);
    for inwards in [right.left(), left.left() * -1.0] {
        let rise = along.along(inwards);
        let rise = rise.abs().simd_lt(1e-12).select(splat(simd, 1e-12), rise);
        let (border, enters) = (-start.along(inwards) / rise, rise.simd_gt(0.0));
        first = enters.select(first.max(border), first);
        last = enters.select(last, last.min(border));
    }
    let nearest = start.moved(along, (-start.dot(along)).min(last).max(first));
    first.simd_le(last).select(nearest.dot(nearest), splat(simd, FAR * FAR))
}

/// The nearest wall in the sector of each of `lanes`. Nothing can hide it, so it takes no ray.
#[inline(always)]
fn search<S: Simd>(view: &View<'_, S>, lanes: u64) -> Floats<S> {
    let View { simd, mount, group, probes, .. } = *view;
    let aims = group.pose(simd).1.rotate(mount.aim).rows();
    let mut found = [Row([FAR * FAR; WIDTH]); WIDTH];
    for lane in ones(lanes) {
        let Some(course) = group.courses[lane] else { continue };
        let (from, sight) = (probes[0].from.lane(lane), probes[0].limit.0[lane]);
        let (left, aim, right) =
            (probes[0].way.lane(lane), aims.lane(lane), probes[1].way.lane(lane));
        let (mut blocks, mut least) = (course.nearby().walls(from), splat(simd, FAR * FAR));
        while let Some(block) = blocks.next_while(sight, least) {
            let walls = block.offset_from(simd, from);
            // More than half a turn is taken in two halves.
            least = least.min(match mount.edge.x >= 0.0 {
                true => squared_between(&walls, right, left),
                false => {
                    squared_between(&walls, right, aim).min(squared_between(&walls, aim, left))
                }
            });
        }
        found[lane].set(least);
    }
    least_of_each(simd, &found).sqrt()
}

/// A wall that is too near gives no return and hides the rest, so here each ray counts by itself.
#[inline(always)]
fn scan<S: Simd>(view: &View<'_, S>, lane: usize) -> f32 {
    let Some(course) = view.group.courses[lane] else { return FAR };
    let (simd, beam, right) = (view.simd, view.mount.sensor.beam(), &view.probes[1]);
    let (from, steps, mut nearest) = (right.from.lane(lane), (beam / STEP).ceil(), FAR);
    // In parts of under 50 degrees, whose rays fill a vector.
    for first in (0..=steps as usize).step_by(WIDTH) {
        let places = Floats::from_fn(simd, |ray| (first + ray) as f32).min(steps);
        let rays = direction(places * (beam / steps)).rotate(right.way.lane(lane)).rows();
        let reach = right.limit.0[lane].min(nearest);
        nearest = nearest.min(first_return(view, course.nearby().walls(from), from, &rays, reach));
    }
    nearest
}

#[inline(always)]
fn first_return<S: Simd>(
    view: &View<'_, S>,
    mut blocks: Search<'_>,
    from: Point,
    rays: &PairRows,
    mut reach: f32,
) -> f32 {
    let (simd, sight, far) = (view.simd, reach, splat(view.simd, FAR));
    let (ways, mut hits, mut nearest): (Pairs<S>, _, _) = (rays.get(simd), far, FAR);
    // A hair wider than the rays, which may all be the same one.
    let (right, left) = (rays.lane(0), rays.lane(WIDTH - 1));
    let (right, left) = (right - right.left() * 0.01, left + left.left() * 0.01);
    while let Some(block) = blocks.next_within(reach) {
        let walls = block.offset_from(simd, from);
        for wall in ones(squared_between(&walls, right, left).simd_lt(FAR * FAR).to_bitmask()) {
            let (start, along) = (block.start.lane(wall) - from, block.along.lane(wall));
            let across = ways.along(along.left());
            let distance = splat(simd, start.dot(along.left())) / across;
            let on_wall = -ways.along(start.left()) / across;
            // Each wall is a hair longer, so that no ray slips between two.
            let crosses = on_wall.simd_ge(-0.01) & on_wall.simd_le(block.length.0[wall] + 0.01);
            hits = (crosses & distance.simd_ge(0.0)).select(hits.min(distance), hits);
        }
        let returns = hits.simd_ge(view.mount.sensor.min_range());
        nearest = returns.select(hits, far).reduce_min();
        reach = if returns.any_true() { sight.min(nearest) } else { 0.0 };
    }
    nearest
}
