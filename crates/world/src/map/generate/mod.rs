//! Random maps. Each is a function of the generator that it is given.
//!
//! ```
//! use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
//! use thigmo_world::generate::{Category, corridor};
//!
//! let map = corridor(Category::HARDEST, 360.0, &mut Xoshiro256PlusPlus::seed_from_u64(1));
//! assert_eq!(map.route, 36.0 * 360.0);
//! ```

mod corridor;
mod hall;
mod maze;
mod plan;
mod room;

pub use corridor::{Category, NoSuchCategory, corridor};
pub use hall::hall;
pub use maze::{MazeKind, maze};
pub use plan::plan;
pub use room::room;

use crate::{Cell, Grid, Map, Pose, Position, Side, Walls};

/// The map that starts in the middle of `start`, facing out of it, `steps` cells from `goal`.
fn between(grid: Grid, start: Cell, goal: Cell, steps: u32) -> Map {
    let facing = grid.exits(start).last().unwrap_or(Side::North);
    Map {
        start: Pose { at: grid.square(start).centre(), heading: facing.heading() },
        goal: Some(grid.square(goal)),
        route: steps as f32 * grid.cell_size,
        walls: Walls::Grid(grid),
        origin: Position::default(),
    }
}

/// Walls `cell` in on every side.
fn wall_in(grid: &mut Grid, cell: Cell) {
    Side::ALL.into_iter().for_each(|side| grid.set_wall(cell, side, true));
}
