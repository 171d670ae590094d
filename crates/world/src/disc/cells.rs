//! Rays and moves among thin walls on a grid, for 16 lanes at once.
//!
//! Each lane mirrors the world so that it heads towards +x and +y, and loads one word that holds
//! every wall that it could meet in its next five cell crossings. The cell reached after `i`
//! crossings in x and `j` in y has bit `(i + j)(i + j + 1) / 2 + j`: in the low half for its far
//! wall in x, and in the high half for its far wall in y. Bits 15 and 31 say whether walls meet at
//! the two side corners of the first cell.

use fearless_simd::prelude::*;

use super::vector::{Bits, FAR, Floats, Ints, Mask, Pairs, Row, WIDTH, splat};
use super::{group::Group, probe::Probe};
use crate::{Cell, Grid, Point, Side};

const CROSSINGS: u32 = 5;
const X_WALL: u32 = 1;
const Y_WALL: u32 = 1 << 16;
const X_POST: u32 = 1 << 15;
const Y_POST: u32 = 1 << 31;

/// The words of a grid: four for each cell, one for each mirroring.
#[derive(Debug)]
pub(super) struct Cells {
    words: Vec<u32>,
    columns: usize,
    size: f32,
}

impl Cells {
    /// Whether this faster index can stand for `grid`.
    pub fn suit(grid: &Grid, start: Point, diameter: f32) -> bool {
        grid.thickness == 0.0 && diameter <= grid.cell_size && grid.encloses(grid.cell_at(start))
    }

    pub fn new(grid: &Grid) -> Self {
        let (columns, rows) = (grid.columns() as i32, grid.rows() as i32);
        let mut words = vec![0; 4 * grid.columns() * grid.rows()];
        for mirror in 0..4 {
            let (flip_x, flip_y) = (mirror & 1 == 1, mirror & 2 == 2);
            let across = if flip_x { Side::West } else { Side::East };
            let up = if flip_y { Side::South } else { Side::North };
            // The far cells come first, since a word is made from those of the two cells beyond.
            for Cell { x, y } in grid.cells() {
                let x = if flip_x { x } else { columns - 1 - x };
                let cell = Cell { x, y: if flip_y { y } else { rows - 1 - y } };
                let beyond =
                    |side| grid.index(cell.beside(side)).map_or(0, |i| words[4 * i + mirror]);
                let (beyond_x, beyond_y) = (beyond(across), beyond(up));
                let post = |ahead: Side, behind: Side| {
                    let diagonal = cell.beside(ahead).beside(behind);
                    (grid.has_wall(cell, ahead) | grid.has_wall(cell, behind))
                        || grid.has_wall(diagonal, ahead.turned(2))
                        || grid.has_wall(diagonal, behind.turned(2))
                };
                let mut word = u32::from(grid.has_wall(cell, across)) * X_WALL
                    + u32::from(grid.has_wall(cell, up)) * Y_WALL
                    + u32::from(post(across, up.turned(2))) * X_POST
                    + u32::from(post(up, across.turned(2))) * Y_POST;
                for k in 1..CROSSINGS {
                    let nearer = (X_WALL | Y_WALL) << (k * (k - 1) / 2);
                    word |= (beyond_x & (nearer * ((1 << k) - 1))) << k;
                    word |= (beyond_y & (nearer << (k - 1))) << (k + 1);
                }
                words[4 * (cell.y * columns + cell.x) as usize + mirror] = word;
            }
        }
        Self { words, columns: grid.columns(), size: grid.cell_size }
    }
}

/// The grid of each lane of a group.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellLanes<'a> {
    words: [&'a [u32]; WIDTH],
    columns: Row,
    size: Row,
}

impl<'a> CellLanes<'a> {
    /// Gives `lane` a grid. Without one it sees walls all round, which ends every search at once.
    pub fn set(&mut self, lane: usize, cells: Option<&'a Cells>) {
        self.words[lane] = cells.map_or(&[], |cells| &cells.words);
        self.columns.0[lane] = cells.map_or(0.0, |cells| cells.columns as f32);
        self.size.0[lane] = cells.map_or(FAR, |cells| cells.size);
    }

    /// Sets the probe's place for the cell at `from`, and gives the distance to its far sides.
    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, probe: &mut Probe, from: Pairs<S>) -> Pairs<S> {
        let (size, columns, way) =
            (self.size.get(simd), self.columns.get(simd), probe.way.get(simd));
        let (column, row) = ((from.x / size).floor(), (from.y / size).floor());
        let (x, y) = (from.x - column * size, from.y - row * size);
        let (flip_x, flip_y) = (way.x.simd_lt(0.0), way.y.simd_lt(0.0));
        let first: Ints<S> = (row * columns + column).to_int::<Ints<S>>() << 2;
        let first = flip_x.select(first + 1, first);
        let (across, up) = (Ints::splat(simd, 4), columns.to_int::<Ints<S>>() << 2);
        probe.place.set(flip_y.select(first + 2, first).cast_unsigned());
        probe.strides[0].set(flip_x.select(-across, across).cast_unsigned());
        probe.strides[1].set(flip_y.select(-up, up).cast_unsigned());
        Pairs { x: flip_x.select(x, size - x), y: flip_y.select(y, size - y) }
    }
}

/// Follows the rays of the lanes that are on grids.
#[inline(always)]
pub(super) fn cast<S: Simd>(simd: S, groups: &[Group<'_>], probes: &mut [Probe]) {
    for probe in probes.iter_mut() {
        let cells = &groups[probe.group].cells;
        let gap = cells.locate(simd, probe, probe.from.get(simd));
        let ((heading, slowness), size) = (mirrored(probe.way.get(simd)), cells.size.get(simd));
        probe.next.set(Pairs {
            x: heading.x.simd_gt(0.0).select(gap.x * slowness.x, splat(simd, FAR)),
            y: heading.y.simd_gt(0.0).select(gap.y * slowness.y, splat(simd, FAR)),
        });
        probe.every.set(Pairs { x: size * slowness.x, y: size * slowness.y });
        probe.pending = 1;
    }
    while load(groups, probes) {
        for probe in probes.iter_mut().filter(|probe| probe.pending != 0) {
            cross_cells(simd, probe);
        }
    }
}

#[inline(always)]
fn cross_cells<S: Simd>(simd: S, probe: &mut Probe) {
    let (mut next, every) = (probe.next.get(simd), probe.every.get(simd));
    let (walls, mut nearest) = (probe.walls.get(simd), probe.distance.get(simd));
    let (mut place, strides) =
        (probe.place.get(simd), [probe.strides[0].get(simd), probe.strides[1].get(simd)]);
    let mut x_wall = Bits::splat(simd, X_WALL);
    for k in 1..=CROSSINGS {
        let in_x = next.x.simd_le(next.y);
        let hit = (walls & in_x.select(x_wall, x_wall << 16)).simd_ne(0);
        nearest = hit.select(nearest.min(next.x.min(next.y)), nearest);
        x_wall = in_x.select(x_wall << k, x_wall << (k + 1));
        place += in_x.select(strides[0], strides[1]);
        next = Pairs {
            x: in_x.select(next.x + every.x, next.x),
            y: in_x.select(next.y, next.y + every.y),
        };
    }
    probe.distance.set(nearest);
    probe.next.set(next);
    probe.place.set(place);
    probe.pending =
        (nearest.simd_eq(FAR) & next.x.min(next.y).simd_le(probe.limit.get(simd))).to_bitmask();
}

/// Follows the discs of the lanes that are on grids until they touch a wall.
#[inline(always)]
pub(super) fn sweep<S: Simd>(simd: S, groups: &[Group<'_>], probes: &mut [Probe], radius: f32) {
    for probe in probes.iter_mut() {
        let gap = groups[probe.group].cells.locate(simd, probe, probe.from.get(simd));
        probe.next.set(gap);
        probe.clear.set(splat(simd, 0.0));
        probe.pending = 1;
    }
    while load(groups, probes) {
        for probe in probes.iter_mut().filter(|probe| probe.pending != 0) {
            let cells = &groups[probe.group].cells;
            let (size, clear, before) =
                (cells.size.get(simd), probe.clear.get(simd), probe.distance.get(simd));
            // Within one stride a disc can touch only the walls that meet at its cell's corners.
            let (touch, stride) = (touch_nearby(simd, probe, size, radius), size - radius);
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
fn touch_nearby<S: Simd>(simd: S, probe: &Probe, size: Floats<S>, radius: f32) -> Floats<S> {
    let (gap, (heading, slowness)) = (probe.next.get(simd), mirrored(probe.way.get(simd)));
    let (walls, far) = (probe.walls.get(simd), splat(simd, FAR));
    let (x_wall, next_x_wall) = (has(walls, X_WALL), has(walls, X_WALL << 2));
    let (y_wall, next_y_wall) = (has(walls, Y_WALL), has(walls, Y_WALL << 1));

    // A disc that rounding has left a hair inside a wall touches it at once, so it can't go deeper.
    let at_x = (gap.x - radius).max(0.0) * slowness.x;
    let at_y = (gap.y - radius).max(0.0) * slowness.y;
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
        let (ahead, aside) = (x * heading.x + y * heading.y, x * heading.y - y * heading.x);
        nearest = stands.select(nearest.min(touch_point(ahead, aside, radius)), nearest);
    }
    nearest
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
fn load(groups: &[Group<'_>], probes: &mut [Probe]) -> bool {
    let mut any = false;
    for Probe { place, walls, group, .. } in probes.iter_mut().filter(|probe| probe.pending != 0) {
        for ((word, &place), words) in
            walls.0.iter_mut().zip(&place.0).zip(&groups[*group].cells.words)
        {
            match words.get(place as usize) {
                Some(&walls) => *word = walls,
                None => wall_off(word),
            }
        }
        any = true;
    }
    any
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
pub(super) fn touch_point<S: Simd>(ahead: Floats<S>, aside: Floats<S>, radius: f32) -> Floats<S> {
    let room = splat(ahead.simd, radius * radius) - aside * aside;
    let touch = (ahead - room.max(0.0).sqrt()).max(0.0);
    (room.simd_gt(0.0) & ahead.simd_gt(0.0)).select(touch, splat(ahead.simd, FAR))
}
