//! Maps: what they are made of, and how they are read, generated and placed for a robot.

mod bitmap;
pub mod formats;
pub mod generate;
mod grid;
mod placement;
mod tiles;
mod walls;

pub use grid::{Cell, Grid, Side};
pub use placement::{Goal, Placed, Placement, Start};
pub use tiles::Tiles;
pub use walls::{Map, Wall, Walls};
