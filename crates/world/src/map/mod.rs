//! Maps: what they are made of, and how they are read, generated and placed for a robot.

mod bitmap;
pub mod formats;
mod frame;
pub mod generate;
mod grid;
mod placement;
mod route;
mod tiles;
mod units;
mod walls;

pub use frame::{Coordinate, Position, Span};
pub use grid::{Cell, Grid, Side};
pub use placement::{
    Goal, Island, Mark, MarkError, Note, Placed, Placement, PlacementError, Reason, Start,
};
pub use route::{Hand, Stretch, WallRoute};
pub use tiles::Tiles;
pub use walls::{Map, Wall, Walls};
