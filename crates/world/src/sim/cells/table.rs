//! A grid's walls, as the words that the search loads.
//!
//! One word holds every wall that a ray towards +x and +y could meet in its next five cell
//! crossings. The cell reached after `i` crossings in x and `j` in y has bit
//! `(i + j)(i + j + 1) / 2 + j`: in the low half for its far wall in x, and in the high half for its
//! far wall in y. Bits 15 and 31 say whether posts stand at the two side corners of the first cell.

use crate::{Grid, Point, Side};

pub(super) const CROSSINGS: u32 = 5;
pub(super) const X_WALL: u32 = 1;
pub(super) const Y_WALL: u32 = 1 << 16;
pub(super) const X_POST: u32 = 1 << 15;
pub(super) const Y_POST: u32 = 1 << 31;

/// The words of a grid: four for each cell, one for each mirroring.
#[derive(Debug)]
pub(in crate::sim) struct Cells {
    pub(super) walls: Vec<u32>,
    /// For thick walls: the same for the post at the near end of each wall's place.
    pub(super) posts: Vec<u32>,
    pub(super) columns: usize,
    pub(super) size: f32,
    pub(super) half_thickness: f32,
}

impl Cells {
    /// Whether this faster index can stand for `grid`.
    pub fn suit(grid: &Grid, start: Point, diameter: f32) -> bool {
        diameter + grid.thickness <= grid.cell_size && grid.encloses(grid.cell_at(start))
    }

    pub fn new(grid: &Grid) -> Self {
        let (columns, rows) = (grid.columns(), grid.rows());
        let sides: Vec<_> =
            grid.cells().map(|cell| Side::ALL.map(|side| grid.has_wall(cell, side))).collect();
        let mut standing = vec![false; (columns + 1) * (rows + 1)];
        for (row, sides) in sides.chunks(columns).enumerate() {
            for (corner, &[east, north, west, south]) in (row * (columns + 1)..).zip(sides) {
                standing[corner] |= west | south;
                standing[corner + 1] |= east | south;
                standing[corner + columns + 1] |= west | north;
                standing[corner + columns + 2] |= east | north;
            }
        }
        let side_posts = |x: usize, y: usize, [flip_x, flip_y]: [usize; 2]| {
            let stands =
                |right: usize, up: usize| u32::from(standing[(y + up) * (columns + 1) + x + right]);
            stands(1 - flip_x, flip_y) * X_WALL + stands(flip_x, 1 - flip_y) * Y_WALL
        };
        let far_walls = |x: usize, y: usize, flips: [usize; 2]| {
            let wall = |side: usize| u32::from(sides[y * columns + x][side]);
            wall(2 * flips[0]) * X_WALL
                + wall(1 + 2 * flips[1]) * Y_WALL
                + side_posts(x, y, flips) * X_POST
        };
        let posts =
            if grid.thickness > 0.0 { words(columns, rows, side_posts) } else { Vec::new() };
        let walls = words(columns, rows, far_walls);
        Self { walls, posts, columns, size: grid.cell_size, half_thickness: grid.thickness / 2.0 }
    }
}

/// Each cell's `own` bits, joined with those of the cells beyond it.
fn words(columns: usize, rows: usize, own: impl Fn(usize, usize, [usize; 2]) -> u32) -> Vec<u32> {
    let mut words = vec![0; 4 * columns * rows];
    let mut row_beyond = vec![[0; 4]; columns];
    // The far cells come first. The four mirrorings go side by side, which vectorises.
    for back_y in 0..rows {
        let mut beyond_x = [0; 4];
        for (back_x, beyond_y) in row_beyond.iter_mut().enumerate() {
            let (xs, ys) = ([columns - 1 - back_x, back_x], [rows - 1 - back_y, back_y]);
            let mut four = [0, 1, 2, 3]
                .map(|mirror| own(xs[mirror % 2], ys[mirror / 2], [mirror % 2, mirror / 2]));
            for (mirror, word) in four.iter_mut().enumerate() {
                for k in 1..CROSSINGS {
                    let nearer = (X_WALL | Y_WALL) << (k * (k - 1) / 2);
                    *word |= (beyond_x[mirror] & (nearer * ((1 << k) - 1))) << k;
                    *word |= (beyond_y[mirror] & (nearer << (k - 1))) << (k + 1);
                }
                words[4 * (ys[mirror / 2] * columns + xs[mirror % 2]) + mirror] = *word;
            }
            (beyond_x, *beyond_y) = (four, four);
        }
    }
    words
}
