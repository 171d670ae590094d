//! The *slack* of a lane is a gap between body and walls that is known to be there.
//!
//! A motion within it needs no search for a wall, and uses up as much of it. Nor can a bumper be
//! pressed, or a wall be too near a sensor, while enough is left. So slack changes no result.

use fearless_simd::prelude::*;

use super::{
    cells,
    group::{Field::*, Group},
    probe::Probe,
    shape::Shape,
};
use crate::geometry::Point;
use crate::vector::{Floats, Mask, Row, ones, splat};

/// Covers all rounding, in mm.
pub(super) const SPARE: f32 = 1.0;

/// Uses up slack for a motion that shifts no point of the body by more than `shift`, and gives the
/// lanes in which it might come nearer to a wall than `gap`.
#[inline(always)]
pub(super) fn spend<S: Simd>(
    simd: S,
    group: &mut Group<'_>,
    shift: Floats<S>,
    gap: Floats<S>,
) -> u64 {
    let left = group[Slack].get(simd) - shift;
    group[Slack].set(left.max(0.0));
    (left.simd_le(gap + SPARE) & shift.simd_gt(0.0)).to_bitmask() & group.in_use()
}

/// Takes the slack anew where less than `need` is left. If it `measures`, the gap there also counts
/// towards the least. Grids serve all lanes at once, and nearly always settle it.
#[inline(always)]
pub(super) fn renew<S: Simd>(
    simd: S,
    shape: Shape,
    groups: &mut [Group<'_>],
    probes: &mut [Probe],
    (need, measures): (f32, bool),
) {
    cells::near::locate(simd, groups, probes);
    for (group, probe) in groups.iter_mut().zip(probes) {
        let least = group[LeastGap].get(simd);
        let need = if measures { least.max(need) } else { splat(simd, need) };
        let (mut slack, mut open) = (group[Slack].get(simd), group.in_use());
        if group.on_cells != 0 {
            let (gap, is_exact) = cells::near::gap(simd, shape, group, probe);
            let on_cells = Mask::from_bitmask(simd, group.on_cells);
            slack = on_cells.select(is_exact.select(gap, slack.max(gap)), slack);
            open &= !(is_exact & on_cells).to_bitmask();
        }
        let (mut slacks, needs) = (Row(slack.to_array()), need.to_array());
        for lane in ones(open & slack.simd_lt(need).to_bitmask()) {
            // Looking farther than is needed lets the next few moves do without.
            slacks.0[lane] = gap(simd, shape, group, lane, needs[lane] + shape.radius);
        }
        group[Slack] = slacks;
        if measures {
            group[LeastGap].set(least.min(slacks.get(simd)));
        }
    }
}

/// The gap around the body in `lane`, or `most` if that is less.
#[inline(always)]
fn gap<S: Simd>(simd: S, shape: Shape, group: &Group<'_>, lane: usize, most: f32) -> f32 {
    let Some(course) = group.courses[lane] else { return 0.0 };
    let [at, facing] =
        [[X, Y], [FacingX, FacingY]].map(|[x, y]| Point::new(group[x].0[lane], group[y].0[lane]));
    shape.grown_to(group[Radius].0[lane]).gap(simd, course.nearby().walls(at), at, facing, most)
}
