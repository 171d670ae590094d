//! The gap between a body and the walls that meet at the nearest corner of its cell. No other wall
//! comes within half a cell of the body's centre.

use fearless_simd::prelude::*;

use super::{
    has, load, mirror,
    table::{X_WALL, Y_WALL},
};
use crate::geometry::Rect;
use crate::sim::{
    group::{Field::Radius, Group},
    probe::Probe,
    shape::Shape,
};
use crate::vector::{FAR, Floats, Mask, Pairs, splat};

/// The walls that go on beyond that corner.
const NEXT_X_WALL: u32 = X_WALL << 2;
const NEXT_Y_WALL: u32 = Y_WALL << 1;

/// Aims a probe of each group at that corner, and loads its walls.
#[inline(always)]
pub(in crate::sim) fn locate<S: Simd>(simd: S, groups: &[Group<'_>], probes: &mut [Probe]) {
    for (number, (group, probe)) in groups.iter().zip(probes.iter_mut()).enumerate() {
        let (cells, at, size) = (&group.cells, group.pose(simd).0, group.cells.size.get(simd));
        let (x, y) = (at.x / size, at.y / size);
        let to_corner = Pairs { x: x - x.floor() - 0.5, y: y - y.floor() - 0.5 };
        let (place, gap) = cells.cell_of(simd, at, to_corner);
        probe.way.set(to_corner);
        probe.place.set(place);
        probe.next.set(gap);
        (probe.group, probe.pending) = (number, group.on_cells);
    }
    load::<false>(groups, probes);
}

/// No more than the gap to all walls, and the lanes in which it is that gap.
#[inline(always)]
pub(in crate::sim) fn gap<S: Simd>(
    simd: S,
    shape: Shape,
    group: &Group<'_>,
    probe: &Probe,
) -> (Floats<S>, Mask<S>) {
    let (corner, walls) = (probe.next.get(simd), probe.walls.get(simd));
    let (half, radius) = (group.cells.half_thickness.get(simd), group[Radius].get(simd));
    let (x, y, far) = ((corner.x - half).max(0.0), (corner.y - half).max(0.0), splat(simd, FAR));
    let post = has(walls, NEXT_X_WALL | NEXT_Y_WALL).select((x * x + y * y).sqrt(), far);
    let sides = has(walls, X_WALL).select(x, far).min(has(walls, Y_WALL).select(y, far));
    let (mut gap, others) =
        (post.min(sides) - radius, group.cells.size.get(simd) * 0.5 - half - radius);
    let mut is_exact = gap.simd_le(others);
    if let Some(outline) = shape.rectangle {
        // Among thick walls the turning circle stands in for it.
        let (is_thin, margin) = (half.simd_eq(0.0), (radius - shape.radius) * Shape::MARGIN_SHARE);
        let facing = mirror(group.pose(simd).1, probe.way.get(simd));
        gap = is_thin.select(around_rectangle(outline, margin, facing, probe), gap);
        is_exact = is_thin & gap.simd_le(others);
    }
    (gap.min(others).max(0.0), is_exact)
}

/// Among thin walls, a rectangle is nearest with one of its corners, or else to the post.
#[inline(always)]
fn around_rectangle<S: Simd>(
    outline: Rect,
    margin: Floats<S>,
    facing: Pairs<S>,
    probe: &Probe,
) -> Floats<S> {
    let simd = margin.simd;
    let (post, walls, far) = (probe.next.get(simd), probe.walls.get(simd), splat(simd, FAR));
    let (tail, nose, side) =
        (-margin + outline.min.x, margin + outline.max.x, margin + outline.max.y);
    let [x_wall, next_x_wall] = [has(walls, X_WALL), has(walls, NEXT_X_WALL)];
    let [y_wall, next_y_wall] = [has(walls, Y_WALL), has(walls, NEXT_Y_WALL)];

    let (ahead, aside) = (facing.dot(post), (facing.cross(post).abs() - side).max(0.0));
    let ahead = ahead - ahead.max(tail).min(nose);
    let stands = x_wall | next_x_wall | y_wall | next_y_wall;
    let mut gap = stands.select((ahead * ahead + aside * aside).sqrt(), far);
    for end in [tail, nose] {
        for side in [side, -side] {
            let x = post.x - (facing.x * end - facing.y * side);
            let y = post.y - (facing.y * end + facing.x * side);
            gap = y.simd_gt(0.0).select(x_wall, next_x_wall).select(gap.min(x.abs()), gap);
            gap = x.simd_gt(0.0).select(y_wall, next_y_wall).select(gap.min(y.abs()), gap);
        }
    }
    gap
}
