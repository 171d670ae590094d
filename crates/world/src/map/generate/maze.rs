//! Mazes without loops.

use rand::{Rng, RngExt};

use crate::{Cell, Grid, Map, Side};

/// How a maze is grown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MazeKind {
    /// Always from the newest cell: long winding passages.
    DepthFirst,
    /// From any cell so far, as in Prim's algorithm: many short dead ends.
    Prim,
}

/// A square maze of `side` cells each way (at least 2), from the lower left to the upper right.
pub fn maze(kind: MazeKind, side: usize, cell_size: f32, rng: &mut impl Rng) -> Map {
    let side = side.max(2);
    let mut grid = Grid::new(side, side, cell_size);
    grid.cells().for_each(|cell| super::wall_in(&mut grid, cell));
    let start = Cell { x: 0, y: 0 };
    let mut steps = vec![None; side * side];
    steps[0] = Some(0);
    let mut growing = vec![(start, 0)];
    while !growing.is_empty() {
        let from = match kind {
            MazeKind::DepthFirst => growing.len() - 1,
            MazeKind::Prim => rng.random_range(0..growing.len()),
        };
        let (cell, so_far) = growing[from];
        let fresh = |side| grid.index(cell.beside(side)).filter(|&index| steps[index].is_none());
        let ways = Side::ALL.map(|side| fresh(side).map(|index| (side, index)));
        let choice = rng.random_range(0..ways.iter().flatten().count().max(1));
        match ways.into_iter().flatten().nth(choice) {
            Some((side, index)) => {
                grid.set_wall(cell, side, false);
                steps[index] = Some(so_far + 1);
                growing.push((cell.beside(side), so_far + 1));
            }
            None => _ = growing.swap_remove(from),
        }
    }
    let goal = Cell { x: side as i32 - 1, y: side as i32 - 1 };
    super::between(grid, start, goal, steps[side * side - 1].unwrap_or(0))
}
