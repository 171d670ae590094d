//! A robot's physics, written once over 16 lanes of `f32`.
//!
//! - [`course`] prepares a map: [`cells`] for walls on a grid, [`lines`] for all others.
//! - [`fleet`] holds the episodes that run together, and [`kernel`] advances them by one action.
//! - [`wheeled`] advances them by one tick of two wheels instead.
//! - [`sense`] takes the readings, with a file for each kind of sensor.
//! - [`nearby`] lists the walls and corners around a point, for cones and for a [`rectangle`].
//! - A [`probe`] holds the rays or moves that are being followed to their walls.
//! - [`slack`] keeps track of how far the walls are at least, which spares most such searches.
//! - [`noise`] draws the errors of sensors and motors.
//!
//! Only operations that IEEE 754 defines exactly are used, and never a fused multiply-add, so every
//! instruction set gives the same bits. No lane's result depends on another lane.

mod cells;
mod clearance;
mod course;
mod episode;
mod fleet;
mod group;
mod kernel;
mod lines;
mod nearby;
mod noise;
mod probe;
mod progress;
mod rectangle;
mod sense;
mod shape;
mod slack;
mod solo;
mod wheeled;

pub use course::Course;
pub use episode::{CollisionRules, Episode, Faults, Outcome, Patience};
pub use fleet::{Fleet, LANES};
pub use solo::Solo;
pub use wheeled::WheeledFleet;
