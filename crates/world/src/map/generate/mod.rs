//! Random maps. Each is a function of the generator that it is given.

mod corridor;
mod hall;
mod maze;
mod room;

pub use corridor::{Category, corridor};
pub use hall::hall;
pub use maze::{MazeKind, maze};
pub use room::room;

use crate::{Cell, Grid, Map, Pose, Side, Walls};

/// The map that starts in the middle of `start`, facing out of it, `steps` cells from `goal`.
fn between(grid: Grid, start: Cell, goal: Cell, steps: u32) -> Map {
    let facing = grid.exits(start).last().unwrap_or(Side::North);
    Map {
        start: Pose { at: grid.square(start).centre(), heading: facing.heading() },
        goal: Some(grid.square(goal)),
        route: steps as f32 * grid.cell_size,
        walls: Walls::Grid(grid),
    }
}

/// Walls `cell` in on every side.
fn wall_in(grid: &mut Grid, cell: Cell) {
    Side::ALL.into_iter().for_each(|side| grid.set_wall(cell, side, true));
}
