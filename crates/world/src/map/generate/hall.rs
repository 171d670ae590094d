//! Empty halls, where a robot starts out of reach of the walls.

use rand::{Rng, RngExt};

use crate::{Cell, Grid, Map, Side};

/// A hall of 4 to 10 cells each way. The robot starts in any cell that has no wall, facing any way,
/// and the goal is the farthest corner.
pub fn hall(cell_size: f32, rng: &mut impl Rng) -> Map {
    let [columns, rows] = [(); 2].map(|()| rng.random_range(4..=10));
    let mut grid = Grid::new(columns as usize, rows as usize, cell_size);
    for (cell, side) in grid.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
        grid.set_wall(cell, side, grid.index(cell.beside(side)).is_none());
    }
    let start = Cell { x: rng.random_range(1..columns - 1), y: rng.random_range(1..rows - 1) };
    let far_end = |at: i32, count: i32| if 2 * at < count { count - 1 } else { 0 };
    let goal = Cell { x: far_end(start.x, columns), y: far_end(start.y, rows) };
    let steps = start.x.abs_diff(goal.x) + start.y.abs_diff(goal.y);
    let mut map = super::between(grid, start, goal, steps);
    map.start.heading = 360.0 * rng.random::<f32>();
    map
}
