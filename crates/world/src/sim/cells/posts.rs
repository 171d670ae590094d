//! The nearest corner or foot in a cone among a grid's thin walls, for 16 lanes at once.
//!
//! There every corner is at a post, and every foot lies along an axis. A cone of under 90 degrees
//! lies in the quadrants of its two edges, and one word for each says what is in the next 5 x 5
//! cells. With the quadrant mirrored towards +x and +y, bit `5 i + j` is set if the far post of the
//! cell `i` across and `j` up is a corner. Two fields of three bits then count the cells before the
//! first wall along x and along y.

use fearless_simd::prelude::*;

use super::{CellLanes, gather, mirror};
use crate::map::{Cell, Grid, Side};
use crate::sim::probe::Words;
use crate::vector::{Bits, FAR, Floats, Ints, Pairs, splat};

/// A word covers all that is within this many cells.
const SPAN: u32 = 5;
const COLUMN: u32 = (1 << SPAN) - 1;
const POSTS: u32 = (1 << (SPAN * SPAN)) - 1;
const COUNTS: [u32; 2] = [25, 28];

/// The words of a grid: four for each cell, one for each mirroring.
pub(in crate::sim) fn words(grid: &Grid) -> Vec<u32> {
    let (columns, rows) = (grid.columns(), grid.rows());
    let (mut words, nothing) = (vec![0; 4 * columns * rows], SPAN << COUNTS[0] | SPAN << COUNTS[1]);
    for mirror in 0..4 {
        let across = [Side::East, Side::West][mirror % 2];
        let up = [Side::North, Side::South][mirror / 2];
        let mut row_beyond = vec![nothing; columns];
        for back_y in 0..rows {
            let mut beyond_x = nothing;
            for (back_x, beyond_y) in row_beyond.iter_mut().enumerate() {
                let x = [columns - 1 - back_x, back_x][mirror % 2];
                let y = [rows - 1 - back_y, back_y][mirror / 2];
                let cell = Cell { x: x as i32, y: y as i32 };
                // The four walls that can meet at the post.
                let (near_x, near_y) = (grid.has_wall(cell, across), grid.has_wall(cell, up));
                let far_x = grid.has_wall(cell.beside(up), across);
                let far_y = grid.has_wall(cell.beside(across), up);
                let is_flat = near_x && far_x && !near_y || near_y && far_y && !near_x;
                let is_corner = (near_x || near_y || far_x || far_y) && !is_flat;
                let count = |wall: bool, beyond: u32, at: u32| {
                    if wall { 0 } else { ((beyond >> at & 7) + 1).min(SPAN) << at }
                };
                let word = (*beyond_y << 1 | u32::from(is_corner)) & COLUMN
                    | beyond_x << SPAN & POSTS
                    | count(near_x, beyond_x, COUNTS[0])
                    | count(near_y, *beyond_y, COUNTS[1]);
                (words[4 * (y * columns + x) + mirror], beyond_x, *beyond_y) = (word, word, word);
            }
        }
    }
    words
}

impl CellLanes<'_> {
    /// Up to here [`Self::nearest_in_cone`] is exact, and its answer is otherwise no less. It is
    /// negative in lanes that have no words.
    #[inline(always)]
    pub fn cone_reach<S: Simd>(&self, simd: S) -> Floats<S> {
        self.cone_cells.get(simd) * self.size.get(simd)
    }

    /// The distance to the nearest corner or foot between the two `edges` of a cone. Each screen is
    /// a normal along an axis, and the distance that way beyond which nothing counts.
    #[inline(always)]
    pub fn nearest_in_cone<S: Simd>(
        &self,
        simd: S,
        from: Pairs<S>,
        edges: [Pairs<S>; 2],
        screens: &[(Pairs<S>, Floats<S>)],
    ) -> Floats<S> {
        let (size, far) = (self.size.get(simd), splat(simd, FAR));
        let per_mm = splat(simd, 1.0) / size;
        let (mut words, mut gaps) = ([Words::default(); 2], [from; 2]);
        for edge in 0..2 {
            let mut places = Words::default();
            let (place, gap) = self.cell_of(simd, from, edges[edge]);
            places.set(place);
            gather_apart(&self.cones, &places, &mut words[edge]);
            gaps[edge] = Pairs { x: gap.x * per_mm, y: gap.y * per_mm };
        }
        // From here on lengths are in cells.
        let mut least = far;
        for edge in 0..2 {
            let (way, gap, word) = (edges[edge], gaps[edge], words[edge].get(simd));
            let (own, other) = (mirror(way, way), mirror(edges[1 - edge], way));
            let slopes = [own.y / own.x.max(1e-9), other.y / other.x.max(1e-9)];
            let (low, high) = (slopes[0].min(slopes[1]), slopes[0].max(slopes[1]));
            let mut most = Pairs { x: far, y: far };
            for &(normal, depth) in screens {
                let (normal, depth) = (mirror(normal, way), depth * per_mm);
                most.x = normal.x.simd_gt(0.5).select(most.x.min(depth), most.x);
                most.y = normal.y.simd_gt(0.5).select(most.y.min(depth), most.y);
            }
            for (at, gap, most, holds_axis) in [
                (COUNTS[0], gap.x, most.x, other.y.simd_le(0.0)),
                (COUNTS[1], gap.y, most.y, other.x.simd_le(0.0)),
            ] {
                let foot = gap + (word >> at & 7).cast_signed().to_float::<Floats<S>>();
                least = (holds_axis & foot.simd_le(most)).select(least.min(foot * foot), least);
            }
            for column in 0..SPAN {
                // The lowest corner of the column that is not under the cone.
                let x = gap.x + column as f32;
                let first = (x * low - gap.y).ceil().max(0.0).min(SPAN as f32);
                let shift = first.to_int::<Ints<S>>().cast_unsigned();
                let posts: Bits<S> = (word >> (SPAN * column) & COLUMN) >> shift | 1 << (SPAN + 1);
                let lowest = (posts & !(posts - 1)).cast_signed().to_float::<Floats<S>>();
                let exponent = (lowest.to_bits() >> 23).cast_signed().to_float::<Floats<S>>();
                let y = gap.y + (first + (exponent - 127.0));
                let in_view = y.simd_le((x * high).min(most.y)) & x.simd_le(most.x);
                least = in_view.select(least.min(x * x + y * y), least);
            }
        }
        least.simd_lt(FAR).select(least.sqrt() * size, far)
    }
}

/// The cells that a word covers, for [`CellLanes::cone_reach`].
pub(super) const REACH: f32 = SPAN as f32 - 0.01;

/// Out of line for the same reason as [`super::load`].
#[inline(never)]
fn gather_apart(tables: &[&[u32]; crate::vector::WIDTH], places: &Words, words: &mut Words) {
    gather(tables, places, words);
}
