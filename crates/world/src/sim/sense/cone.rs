//! The nearest wall inside a cone, without a ray for each direction.
//!
//! The nearest point of a wall in a cone is on one of the cone's edges, at a corner, or at the foot
//! of the perpendicular from the sensor. Two rays find the first; this finds the other two: from
//! [tables](crate::sim::cells::posts) in a maze, and otherwise by a search of the walls nearby.

use fearless_simd::prelude::*;

use super::View;
use crate::geometry::Point;
use crate::vector::{FAR, Floats, Mask, Pairs, Row, WIDTH, least_of_each, ones, splat};

/// In each lane, a line that hides what is behind it: its normal, and its distance from the sensor.
pub(super) type Screen<S> = (Pairs<S>, Floats<S>);

/// The cosine of half the widest beam that a grid's tables serve, which is a little under 90 degrees.
const WIDEST_IN_TABLES: f32 = 0.71;

/// One lane's cone, with its apex at the origin.
struct Cone<const SCREENS: usize> {
    aim: Point,
    /// The cosine of half its angle, times the size of that.
    spread: f32,
    screens: [(Point, f32); SCREENS],
}

impl<const SCREENS: usize> Cone<SCREENS> {
    /// The square of the distance to each point that is in view, and otherwise a huge number.
    #[inline(always)]
    fn squared<S: Simd>(&self, point: Pairs<S>) -> Floats<S> {
        let (squared, ahead) = (point.dot(point), point.along(self.aim));
        let mut in_view = (ahead * ahead.abs()).simd_ge(squared * self.spread);
        for &(normal, depth) in &self.screens {
            in_view &= point.along(normal).simd_le(depth);
        }
        in_view.select(squared, splat(squared.simd, FAR * FAR))
    }
}

/// The distance to the nearest corner or foot that is in the sensor's cone and behind no screen.
/// It is exact up to `reach`, and otherwise greater than that.
#[inline(always)]
pub(super) fn nearest<S: Simd, const SCREENS: usize>(
    view: &View<'_, S>,
    screens: &[Screen<S>; SCREENS],
    reach: Floats<S>,
) -> Floats<S> {
    let (simd, mut open) = (view.simd, view.lanes);
    let mut found = splat(simd, FAR);
    if let Some((inside, covered)) = from_tables(view, screens) {
        found = inside;
        open &= found.min(reach).simd_gt(covered).to_bitmask();
    }
    if open == 0 {
        return found;
    }
    Mask::from_bitmask(simd, open).select(search(view, screens, reach, open), found)
}

/// The same from the tables, if any lane may have them, and the distance up to which that is exact.
#[inline(always)]
pub(super) fn from_tables<S: Simd>(
    view: &View<'_, S>,
    screens: &[Screen<S>],
) -> Option<(Floats<S>, Floats<S>)> {
    let View { simd, mount, group, probes, lanes, .. } = *view;
    if group.on_cells & lanes == 0 || mount.edge.x <= WIDEST_IN_TABLES {
        return None;
    }
    let edges = [probes[0].way.get(simd), probes[1].way.get(simd)];
    let found = group.cells.nearest_in_cone(simd, probes[0].from.get(simd), edges, screens);
    Some((found, group.cells.cone_reach(simd)))
}

#[inline(always)]
fn search<S: Simd, const SCREENS: usize>(
    view: &View<'_, S>,
    screens: &[Screen<S>; SCREENS],
    reach: Floats<S>,
    lanes: u64,
) -> Floats<S> {
    let View { simd, mount, group, .. } = *view;
    let (aims, reaches) = (group.pose(simd).1.rotate(mount.aim).rows(), reach.to_array());
    let screens = screens.map(|(normal, depth)| (normal.rows(), depth.to_array()));
    let mut found = [Row([FAR * FAR; WIDTH]); WIDTH];
    for lane in ones(lanes) {
        let Some(course) = group.courses[lane] else { continue };
        let (from, reach) = (view.probes[0].from.lane(lane), reaches[lane]);
        let cone = Cone {
            aim: aims.lane(lane),
            spread: mount.edge.x * mount.edge.x.abs(),
            screens: screens.each_ref().map(|(normal, depth)| (normal.lane(lane), depth[lane])),
        };
        let mut least = splat(simd, FAR * FAR);
        let [mut walls, mut corners] = course.nearby().walls_and_corners(from);
        while let Some(block) = walls.next_while(reach, least) {
            let lines = block.offset_from(simd, from);
            let to_foot = -lines.start.dot(lines.along);
            let squared = cone.squared(lines.start.moved(lines.along, to_foot));
            let on_wall = to_foot.simd_ge(0.0) & to_foot.simd_le(lines.length);
            least = on_wall.select(least.min(squared), least);
        }
        while let Some(block) = corners.next_while(reach, least) {
            let lines = block.offset_from(simd, from);
            let shows = lines.start.dot(lines.along).simd_ge(0.0);
            least = shows.select(least.min(cone.squared(lines.start)), least);
        }
        found[lane].set(least);
    }
    least_of_each(simd, &found).sqrt()
}
