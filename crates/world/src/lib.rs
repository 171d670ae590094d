#![doc = include_str!("../README.md")]

mod geometry;
mod map;
mod robot;
pub mod room;
mod sim;
mod vector;

pub use geometry::{Point, Pose, Rect, Segment};
pub use map::{
    Cell, Coordinate, Goal, Grid, Hand, Island, Map, Mark, MarkError, Note, Placed, Placement,
    PlacementError, Position, Reason, Side, Span, Start, Stretch, Tiles, Wall, WallRoute, Walls,
    formats, generate,
};
pub use robot::{
    Action, Body, Drive, Robot, RobotError, RobotFault, Sampling, Sensor, SensorKind, Timing,
    Wheels,
};
pub use sim::{
    CollisionRules, Course, Episode, Faults, Fleet, LANES, Outcome, Patience, Solo, WheeledFleet,
};
pub use vector::{InstructionSet, set_lanes};
