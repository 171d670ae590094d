//! A simulator.

mod geometry;
mod grid;
mod map;

pub use geometry::{Point, Pose, Rect, Segment};
pub use grid::{Cell, Grid, Side};
pub use map::{Map, Wall, Walls};
