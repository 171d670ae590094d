//! Rays and moves among thin walls on a grid, for 16 lanes at once.
//!
//! Each lane mirrors the world so that it heads towards +x and +y, and loads one word that holds
//! every wall that it could meet in its next five cell crossings. The cell reached after `i`
//! crossings in x and `j` in y has bit `(i + j)(i + j + 1) / 2 + j`: in the low half for its far
//! wall in x, and in the high half for its far wall in y. Bits 15 and 31 say whether walls meet at
//! the two side corners of the first cell.

use fearless_simd::prelude::*;

use super::vector::{Bits, FAR, Floats, Ints, Mask, Pairs, Row, WIDTH, splat};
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

/// Where each lane stands in its mirrored cell.
struct Frame<S: Simd> {
    /// The place of the cell's word, and how far the next cell's is in x and in y.
    word: Ints<S>,
    strides: [Ints<S>; 2],
    /// The distance to the cell's far sides.
    gap: Pairs<S>,
    heading: Pairs<S>,
    /// 1 / `heading`, kept finite.
    slowness: Pairs<S>,
}

impl<'a> CellLanes<'a> {
    /// Gives `lane` a grid. Without one it sees walls all round, which ends every loop at once.
    pub fn set(&mut self, lane: usize, cells: Option<&'a Cells>) {
        self.words[lane] = cells.map_or(&[], |cells| &cells.words);
        self.columns.0[lane] = cells.map_or(0.0, |cells| cells.columns as f32);
        self.size.0[lane] = cells.map_or(FAR, |cells| cells.size);
    }

    /// The distance along each ray to the first wall: exact up to `limit`, else greater than it.
    #[inline(always)]
    pub fn cast<S: Simd>(
        &self,
        simd: S,
        from: Pairs<S>,
        towards: Pairs<S>,
        limit: f32,
    ) -> Floats<S> {
        let Frame { mut word, strides, gap, heading, slowness } = self.frame(simd, from, towards);
        let (size, far) = (self.size.get(simd), splat(simd, FAR));
        let mut next_x = heading.x.simd_gt(0.0).select(gap.x * slowness.x, far);
        let mut next_y = heading.y.simd_gt(0.0).select(gap.y * slowness.y, far);
        let (every_x, every_y) = (size * slowness.x, size * slowness.y);
        let mut nearest = far;
        loop {
            let mut walls = self.load(simd, word);
            for k in 0..CROSSINGS {
                let (in_x, first) = (next_x.simd_le(next_y), k * (k + 1) / 2);
                let wall = in_x
                    .select(Bits::splat(simd, X_WALL << first), Bits::splat(simd, Y_WALL << first));
                nearest =
                    (walls & wall).simd_ne(0).select(nearest.min(next_x.min(next_y)), nearest);
                walls = in_x.select(walls, walls >> 1);
                word += in_x.select(strides[0], strides[1]);
                next_x = in_x.select(next_x + every_x, next_x);
                next_y = in_x.select(next_y, next_y + every_y);
            }
            if !(nearest.simd_eq(far) & next_x.min(next_y).simd_le(limit)).any_true() {
                return nearest;
            }
        }
    }

    /// How far each disc can move before it touches a wall: exact up to `limit`, else greater.
    #[inline(always)]
    pub fn sweep<S: Simd>(
        &self,
        simd: S,
        from: Pairs<S>,
        towards: Pairs<S>,
        radius: f32,
        limit: Floats<S>,
    ) -> Floats<S> {
        // Within one stride a disc can touch only the walls that meet at its cell's corners.
        let stride = self.size.get(simd) - radius;
        let (mut done, mut nearest) = (splat(simd, 0.0), splat(simd, FAR));
        loop {
            let touch = self.sweep_nearby(simd, from.moved(towards, done), towards, radius);
            let found = touch.simd_lt(stride) & nearest.simd_eq(FAR);
            nearest = found.select(done + touch, nearest);
            done += stride;
            if !(nearest.simd_eq(FAR) & done.simd_le(limit)).any_true() {
                return nearest;
            }
        }
    }

    #[inline(always)]
    fn sweep_nearby<S: Simd>(
        &self,
        simd: S,
        from: Pairs<S>,
        towards: Pairs<S>,
        radius: f32,
    ) -> Floats<S> {
        let Frame { word, gap, heading, slowness, .. } = self.frame(simd, from, towards);
        let (walls, size, far) = (self.load(simd, word), self.size.get(simd), splat(simd, FAR));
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

    #[inline(always)]
    fn frame<S: Simd>(&self, simd: S, from: Pairs<S>, towards: Pairs<S>) -> Frame<S> {
        let (size, columns) = (self.size.get(simd), self.columns.get(simd));
        let (column, row) = ((from.x / size).floor(), (from.y / size).floor());
        let (x, y) = (from.x - column * size, from.y - row * size);
        let (flip_x, flip_y) = (towards.x.simd_lt(0.0), towards.y.simd_lt(0.0));
        let first: Ints<S> = (row * columns + column).to_int::<Ints<S>>() << 2;
        let first = flip_x.select(first + 1, first);
        let (across, up) = (Ints::splat(simd, 4), columns.to_int::<Ints<S>>() << 2);
        let heading = Pairs { x: towards.x.abs(), y: towards.y.abs() };
        let one = splat(simd, 1.0);
        Frame {
            word: flip_y.select(first + 2, first),
            strides: [flip_x.select(-across, across), flip_y.select(-up, up)],
            gap: Pairs { x: flip_x.select(x, size - x), y: flip_y.select(y, size - y) },
            slowness: Pairs { x: one / heading.x.max(1e-20), y: one / heading.y.max(1e-20) },
            heading,
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, word: Ints<S>) -> Bits<S> {
        let (places, mut walls) = (word.cast_unsigned().to_array(), [0; WIDTH]);
        for lane in 0..WIDTH {
            walls[lane] = *self.words[lane].get(places[lane] as usize).unwrap_or(&u32::MAX);
        }
        Bits::load_array(simd, walls)
    }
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
