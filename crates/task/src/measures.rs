//! What came of an episode, whatever the task.

use thigmo_world::{Outcome, Point};

/// What one episode came to. A [`Fitness`](crate::Fitness) turns it into a cost. A task leaves at 0
/// what it doesn't measure.
///
/// ```
/// let half_done = thigmo_task::Measures::of_progress(0.5);
/// assert!(!half_done.solved);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measures {
    /// Whether the task was done.
    pub solved: bool,
    /// How much of it was done, from 0 to 1.
    pub progress: f64,
    /// Actions and waits.
    pub moves: u32,
    /// The moves that were allowed.
    pub limit: u32,
    /// The time that a real robot would have taken.
    pub seconds: f32,
    /// The time that the allowed moves could take at the most.
    pub time_limit: f32,
    /// The length of the path, in mm.
    pub distance: f32,
    /// The greatest straight-line distance from the start, in mm.
    pub farthest: f32,
    /// Turns on the spot.
    pub turns: u32,
    /// For smooth driving: the mean change of the turn from one tick to the next, in percent.
    pub steering: Option<f32>,
    /// Actions that bumped, or after which a wall was within a sensor's clearance.
    pub collisions: u32,
    /// Contacts: moves that a wall cut short.
    pub bumps: u32,
    /// The least gap between the body and a wall, in mm. It takes time, so the built-in tasks measure
    /// it only in training, for a fitness that [needs it](crate::Fitness::needs_clearance).
    pub least_clearance: f32,
    /// The wall tiles visited, if that is the task.
    pub tiles: u32,
    /// The wall tiles that there are, if that is the task.
    pub wall_tiles: u32,
}

impl Measures {
    /// An episode of which only the progress is known. It is solved at 1.
    pub fn of_progress(progress: f64) -> Self {
        Self { solved: progress >= 1.0, progress, ..Self::default() }
    }
}

/// How an episode stands, in its world's own units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    /// Whether the task is done.
    pub solved: bool,
    /// Actions and waits so far.
    pub moves: u32,
    /// Collisions so far.
    pub collisions: u32,
    /// Moves so far that a wall cut short.
    pub bumps: u32,
    /// Wall tiles visited so far.
    pub tiles: u32,
    /// Where the robot is.
    pub at: Point,
    /// Which way it faces; see [`Axes::degrees`](crate::replay::Axes::degrees).
    pub heading: f32,
}

impl From<Outcome> for Standing {
    fn from(Outcome { solved, moves, collisions, bumps, tiles, pose, .. }: Outcome) -> Self {
        Self { solved, moves, collisions, bumps, tiles, at: pose.at, heading: pose.heading }
    }
}
