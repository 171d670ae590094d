//! Rays and moves among walls on a grid, for 16 lanes at once.
//!
//! Each lane mirrors the world so that it heads towards +x and +y, and loads one word of the
//! [`table`] for every five cells that it crosses. With `THICK`, a ray can hit only faces that look
//! back at it. Those lie on the grid's lines shifted by half a wall, so the same search serves.

pub(super) mod near;
pub(super) mod posts;
mod table;

use fearless_simd::prelude::*;

use super::{
    group::{Field::Radius, Group},
    probe::{Probe, Words},
};
use crate::vector::{Bits, FAR, Floats, Ints, Mask, Pairs, Row, WIDTH, splat};
pub(super) use table::Cells;
use table::{CROSSINGS, X_POST, X_WALL, Y_POST, Y_WALL};

/// The grid of each lane of a group.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellLanes<'a> {
    walls: [&'a [u32]; WIDTH],
    posts: [&'a [u32]; WIDTH],
    /// The words for cones, and how many cells they cover.
    cones: [&'a [u32]; WIDTH],
    cone_cells: Row,
    half_thickness: Row,
    columns: Row,
    size: Row,
}

impl<'a> CellLanes<'a> {
    /// Gives `lane` a grid. Without one it sees walls all round, which ends every search at once.
    pub fn set(&mut self, lane: usize, cells: Option<&'a Cells>) {
        self.walls[lane] = cells.map_or(&[], |cells| &cells.walls);
        self.posts[lane] = cells.map_or(&[], |cells| &cells.posts);
        self.half_thickness.0[lane] = cells.map_or(0.0, |cells| cells.half_thickness);
        self.columns.0[lane] = cells.map_or(0.0, |cells| cells.columns as f32);
        self.size.0[lane] = cells.map_or(FAR, |cells| cells.size);
    }

    /// Gives `lane` the [`posts::words`] of its grid, if it has them.
    pub fn set_cones(&mut self, lane: usize, words: Option<&'a [u32]>) {
        self.cones[lane] = words.unwrap_or_default();
        self.cone_cells.0[lane] = words.map_or(-1.0, |_| posts::REACH);
    }

    #[inline(always)]
    pub fn any_thick<S: Simd>(&self, simd: S) -> bool {
        self.half_thickness.get(simd).simd_gt(0.0).any_true()
    }

    /// A normal of the wall's face that `hit` lies on.
    #[inline(always)]
    pub fn normal_at<S: Simd>(&self, simd: S, hit: Pairs<S>) -> Pairs<S> {
        let (size, half) = (self.size.get(simd), self.half_thickness.get(simd));
        let per_mm = splat(simd, 1.0) / size;
        let off_x = ((hit.x - (hit.x * per_mm).round_ties_even() * size).abs() - half).abs();
        let off_y = ((hit.y - (hit.y * per_mm).round_ties_even() * size).abs() - half).abs();
        let x = off_x.simd_le(off_y).select(splat(simd, 1.0), splat(simd, 0.0));
        Pairs { x, y: -x + 1.0 }
    }

    /// The place of the word for the cell at `from`, and the distance to its far sides.
    #[inline(always)]
    fn cell_of<S: Simd>(&self, simd: S, from: Pairs<S>, way: Pairs<S>) -> (Bits<S>, Pairs<S>) {
        let (size, columns) = (self.size.get(simd), self.columns.get(simd));
        let (column, row) = ((from.x / size).floor(), (from.y / size).floor());
        let (x, y) = (from.x - column * size, from.y - row * size);
        let (flip_x, flip_y) = (way.x.simd_lt(0.0), way.y.simd_lt(0.0));
        let first: Ints<S> = (row * columns + column).to_int::<Ints<S>>() << 2;
        let first = flip_x.select(first + 1, first);
        let gap = Pairs { x: flip_x.select(x, size - x), y: flip_y.select(y, size - y) };
        (flip_y.select(first + 2, first).cast_unsigned(), gap)
    }

    /// Sets the probe's place for the cell at `from`, and gives the distance to its far sides.
    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, probe: &mut Probe, from: Pairs<S>) -> Pairs<S> {
        let way = probe.way.get(simd);
        let (place, gap) = self.cell_of(simd, from, way);
        let (across, up) = (Ints::splat(simd, 4), self.columns.get(simd).to_int::<Ints<S>>() << 2);
        probe.place.set(place);
        probe.strides[0].set(way.x.simd_lt(0.0).select(-across, across).cast_unsigned());
        probe.strides[1].set(way.y.simd_lt(0.0).select(-up, up).cast_unsigned());
        gap
    }
}

/// Follows the rays of the lanes that are on grids.
#[inline(always)]
pub(super) fn cast<S: Simd, const THICK: bool>(
    simd: S,
    groups: &[Group<'_>],
    probes: &mut [Probe],
) {
    for probe in probes.iter_mut() {
        probe.pending = probe.lanes & groups[probe.group].on_cells;
        if probe.pending == 0 {
            continue;
        }
        let (cells, mut from, way) =
            (&groups[probe.group].cells, probe.from.get(simd), probe.way.get(simd));
        if THICK {
            let half = cells.half_thickness.get(simd);
            from.x += way.x.simd_lt(0.0).select(-half, half);
            from.y += way.y.simd_lt(0.0).select(-half, half);
        }
        let gap = cells.locate(simd, probe, from);
        let ((heading, slowness), size) = (mirrored(way), cells.size.get(simd));
        // Along an axis the slowness is huge, and so must be the way to a border that is never reached.
        let gap = Pairs {
            x: heading.x.simd_gt(0.0).select(gap.x, gap.x.max(1e-6)),
            y: heading.y.simd_gt(0.0).select(gap.y, gap.y.max(1e-6)),
        };
        probe.next.set(Pairs { x: gap.x * slowness.x, y: gap.y * slowness.y });
        probe.every.set(Pairs { x: size * slowness.x, y: size * slowness.y });
    }
    while load::<THICK>(groups, probes) {
        for probe in probes.iter_mut().filter(|probe| probe.pending != 0) {
            cross_cells::<S, THICK>(simd, &groups[probe.group].cells, probe);
        }
    }
}

#[inline(always)]
fn cross_cells<S: Simd, const THICK: bool>(simd: S, cells: &CellLanes<'_>, probe: &mut Probe) {
    let (half, size) = (cells.half_thickness.get(simd), cells.size.get(simd));
    let open_share = (size - half - half) / size;
    let (mut next, every) = (probe.next.get(simd), probe.every.get(simd));
    let (mut walls, mut posts) = (probe.walls.get(simd), probe.posts.get(simd));
    let (mut nearest, mut shifted) = (probe.distance.get(simd), Bits::splat(simd, 0));
    // A ray that is shorter than a cell crosses at most one border each way.
    let is_short = probe.limit.get(simd).simd_lt(size).all_true();
    for k in 1..=CROSSINGS {
        if k == 3 && is_short {
            probe.distance.set(nearest);
            probe.pending = 0;
            return;
        }
        let in_x = next.x.simd_le(next.y);
        let bit = in_x.select(Bits::splat(simd, X_WALL), Bits::splat(simd, Y_WALL));
        let mut hit = (walls & bit).simd_ne(0);
        if THICK {
            // A post takes up the start of each border, just after the ray's last crossing the other way.
            let at_post =
                (next.x - next.y).abs().simd_gt(in_x.select(every.y, every.x) * open_share);
            hit |= at_post & half.simd_gt(0.0) & (posts & bit).simd_ne(0);
        }
        nearest = hit.select(nearest.min(next.x.min(next.y)), nearest);
        // Brings the next cell's bits to where the first cell's were.
        let shift = in_x.select(Bits::splat(simd, k), Bits::splat(simd, k + 1));
        (walls, posts, shifted) = (walls >> shift, posts >> shift, shifted + shift);
        next = Pairs {
            x: in_x.select(next.x + every.x, next.x),
            y: in_x.select(next.y, next.y + every.y),
        };
    }
    probe.distance.set(nearest);
    probe.pending =
        (nearest.simd_eq(FAR) & next.x.min(next.y).simd_le(probe.limit.get(simd))).to_bitmask();
    if probe.pending != 0 {
        let in_y = shifted - CROSSINGS * (CROSSINGS + 1) / 2;
        let in_x = Bits::splat(simd, CROSSINGS) - in_y;
        let moved = probe.strides[0].get(simd) * in_x + probe.strides[1].get(simd) * in_y;
        probe.place.set(probe.place.get(simd) + moved);
        probe.next.set(next);
    }
}

/// Follows the discs of the lanes that are on grids until they touch a wall.
#[inline(always)]
pub(super) fn sweep<S: Simd, const THICK: bool>(
    simd: S,
    groups: &[Group<'_>],
    probes: &mut [Probe],
) {
    for probe in probes.iter_mut() {
        probe.pending = probe.lanes & groups[probe.group].on_cells;
        if probe.pending == 0 {
            continue;
        }
        let gap = groups[probe.group].cells.locate(simd, probe, probe.from.get(simd));
        probe.next.set(gap);
        probe.clear.set(splat(simd, 0.0));
    }
    while load::<false>(groups, probes) {
        for probe in probes.iter_mut().filter(|probe| probe.pending != 0) {
            let cells = &groups[probe.group].cells;
            let (size, clear, before) =
                (cells.size.get(simd), probe.clear.get(simd), probe.distance.get(simd));
            // Within one stride a disc can touch only the walls that meet at its cell's corners.
            let (half, radius) =
                (cells.half_thickness.get(simd), groups[probe.group][Radius].get(simd));
            let (touch, stride) =
                (touch_nearby::<S, THICK>(simd, probe, size, half, radius), size - radius - half);
            let nearest =
                (touch.simd_lt(stride) & before.simd_eq(FAR)).select(clear + touch, before);
            probe.distance.set(nearest);
            probe.clear.set(clear + stride);
            probe.pending = (nearest.simd_eq(FAR)
                & (clear + stride).simd_le(probe.limit.get(simd)))
            .to_bitmask();
            if probe.pending != 0 {
                let gap = cells.locate(
                    simd,
                    probe,
                    probe.from.get(simd).moved(probe.way.get(simd), clear + stride),
                );
                probe.next.set(gap);
            }
        }
    }
}

#[inline(always)]
fn touch_nearby<S: Simd, const THICK: bool>(
    simd: S,
    probe: &Probe,
    size: Floats<S>,
    half: Floats<S>,
    radius: Floats<S>,
) -> Floats<S> {
    let (gap, (heading, slowness)) = (probe.next.get(simd), mirrored(probe.way.get(simd)));
    let (walls, far) = (probe.walls.get(simd), splat(simd, FAR));
    let (x_wall, next_x_wall) = (has(walls, X_WALL), has(walls, X_WALL << 2));
    let (y_wall, next_y_wall) = (has(walls, Y_WALL), has(walls, Y_WALL << 1));

    // A disc that rounding has left a hair inside a wall touches it at once, so it can't go deeper.
    let at_x = (gap.x - half - radius).max(0.0) * slowness.x;
    let at_y = (gap.y - half - radius).max(0.0) * slowness.y;
    let (same_row, same_column) =
        ((at_x * heading.y).simd_le(gap.y), (at_y * heading.x).simd_le(gap.x));
    let hits_x = (same_row & x_wall | !same_row & next_x_wall) & heading.x.simd_gt(0.0);
    let hits_y = (same_column & y_wall | !same_column & next_y_wall) & heading.y.simd_gt(0.0);
    let mut nearest = hits_x.select(at_x, far).min(hits_y.select(at_y, far));

    for (stands, x, y) in [
        (x_wall | next_x_wall | y_wall | next_y_wall, gap.x, gap.y),
        (has(walls, X_POST), gap.x, gap.y - size),
        (has(walls, Y_POST), gap.x - size, gap.y),
    ] {
        let mut touch = touch_corner(x - half, y - half, heading, radius);
        if THICK {
            touch = touch.min(touch_corner(x - half, y + half, heading, radius));
            touch = touch.min(touch_corner(x + half, y - half, heading, radius));
            for (ahead, aside, along, slowness, drift) in
                [(x, y, heading.x, slowness.x, heading.y), (y, x, heading.y, slowness.y, heading.x)]
            {
                let at = (ahead - half - radius).max(0.0) * slowness;
                let on_face = ahead.simd_gt(half)
                    & along.simd_gt(0.0)
                    & (aside - at * drift).abs().simd_lt(half);
                touch = on_face.select(touch.min(at), touch);
            }
        }
        nearest = stands.select(nearest.min(touch), nearest);
    }
    nearest
}

#[inline(always)]
fn touch_corner<S: Simd>(
    x: Floats<S>,
    y: Floats<S>,
    heading: Pairs<S>,
    radius: Floats<S>,
) -> Floats<S> {
    touch_point(x * heading.x + y * heading.y, x * heading.y - y * heading.x, radius)
}

/// `vector` in the mirroring that turns `way` towards +x and +y.
#[inline(always)]
fn mirror<S: Simd>(vector: Pairs<S>, way: Pairs<S>) -> Pairs<S> {
    Pairs {
        x: way.x.simd_lt(0.0).select(-vector.x, vector.x),
        y: way.y.simd_lt(0.0).select(-vector.y, vector.y),
    }
}

/// A direction mirrored towards +x and +y, and its reciprocals, kept finite.
#[inline(always)]
fn mirrored<S: Simd>(way: Pairs<S>) -> (Pairs<S>, Pairs<S>) {
    let (heading, one) = (Pairs { x: way.x.abs(), y: way.y.abs() }, splat(way.x.simd, 1.0));
    (heading, Pairs { x: one / heading.x.max(1e-20), y: one / heading.y.max(1e-20) })
}

/// Fetches the words of the pending probes, and says whether there are any. Out of line, it
/// compiles to plain loads and stores, which beat moving each word into a vector.
#[inline(never)]
fn load<const POSTS: bool>(groups: &[Group<'_>], probes: &mut [Probe]) -> bool {
    let mut any = false;
    for Probe { place, walls, posts, group, .. } in
        probes.iter_mut().filter(|probe| probe.pending != 0)
    {
        gather(&groups[*group].cells.walls, place, walls);
        if POSTS {
            gather(&groups[*group].cells.posts, place, posts);
        }
        any = true;
    }
    any
}

#[inline(always)]
fn gather(tables: &[&[u32]; WIDTH], places: &Words, words: &mut Words) {
    for ((word, &place), table) in words.0.iter_mut().zip(&places.0).zip(tables) {
        match table.get(place as usize) {
            Some(&found) => *word = found,
            None => wall_off(word),
        }
    }
}

#[cold]
fn wall_off(word: &mut u32) {
    *word = u32::MAX;
}

#[inline(always)]
fn has<S: Simd>(walls: Bits<S>, wall: u32) -> Mask<S> {
    (walls & wall).simd_ne(0)
}

/// How far a disc moves before it touches a point that lies `ahead` of its centre and `aside`.
#[inline(always)]
pub(super) fn touch_point<S: Simd>(
    ahead: Floats<S>,
    aside: Floats<S>,
    radius: Floats<S>,
) -> Floats<S> {
    let room = radius * radius - aside * aside;
    let touch = (ahead - room.max(0.0).sqrt()).max(0.0);
    (room.simd_gt(0.0) & ahead.simd_gt(0.0)).select(touch, splat(ahead.simd, FAR))
}
