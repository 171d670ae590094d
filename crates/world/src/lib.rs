#![doc = include_str!("../README.md")]

mod disc;
mod geometry;
mod map;
mod robot;
pub mod room;

pub use disc::{
    Course, Episode, Faults, Fleet, InstructionSet, LANES, Outcome, Patience, Solo, set_lanes,
};
pub use geometry::{Point, Pose, Rect, Segment};
pub use map::{
    Cell, Goal, Grid, Map, Placed, Placement, Side, Start, Tiles, Wall, Walls, formats, generate,
};
pub use robot::{Action, Robot, RobotError, Sensor};
