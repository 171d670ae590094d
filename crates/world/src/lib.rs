#![doc = include_str!("../README.md")]

mod bitmap;
mod disc;
pub mod formats;
pub mod generate;
mod geometry;
mod grid;
mod map;
mod placement;
mod robot;
pub mod room;
mod tiles;

pub use disc::{
    Course, Episode, Faults, Fleet, InstructionSet, LANES, Outcome, Patience, Solo, set_lanes,
};
pub use geometry::{Point, Pose, Rect, Segment};
pub use grid::{Cell, Grid, Side};
pub use map::{Map, Wall, Walls};
pub use placement::{Goal, Placed, Placement, Start};
pub use robot::{Action, Robot, RobotError, Sensor};
pub use tiles::Tiles;
