//! What an episode is given, and what comes of it.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::Course;
use crate::geometry::{Pose, Rect};

/// One drive over a course. Its outcome depends only on this, the robot and the actions.
///
/// ```
/// use thigmo_world::{Course, Episode, Faults, Robot, Solo, formats};
///
/// let robot = Robot::builtin("eyebot").unwrap();
/// let map = formats::read_maz(" _____\n|R____|")?.place(robot.diameter)?.map;
/// let course = Course::new(map, robot.diameter);
/// let faults = Faults { noise: 0.0, ..Faults::default() };
/// let episode = Episode { faults, measures: true, ..Episode::new(&course, 100) };
///
/// let mut solo = Solo::new(&robot, episode);
/// solo.act(Some(0));
/// let outcome = solo.outcome();
/// assert_eq!((outcome.distance, outcome.seconds), (100.0, 0.62));
/// assert_eq!(outcome.least_clearance, Some(180.0 - 93.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Episode<'a> {
    /// Where it takes place.
    pub course: &'a Course,
    /// Where the robot starts. Its body must be clear of the walls there.
    pub start: Pose,
    /// Where its centre must get to, if the task has a goal.
    pub goal: Option<Rect>,
    /// Decides the noise and the biases.
    pub seed: u64,
    /// It ends once the moves and the penalties add up to this. It is brought to within 1 and
    /// [`Self::MAX_LIMIT`].
    pub limit: u32,
    /// How many moves a collision costs.
    pub penalty: u32,
    /// How collisions are counted, and what a bump does.
    pub collisions: CollisionRules,
    /// Ends it early if the robot gets nowhere.
    pub patience: Option<Patience>,
    /// How far the robot is from its description.
    pub faults: Faults,
    /// Whether to take the measure that slows an episode down: [`Outcome::least_clearance`].
    pub measures: bool,
}

impl<'a> Episode<'a> {
    /// Counts are kept in `f32`, which is exact up to here.
    pub const MAX_LIMIT: u32 = 10_000_000;

    /// From the map's own start to its goal, with seed 0, no penalty and the robot as described.
    pub fn new(course: &'a Course, limit: u32) -> Self {
        let (start, goal, faults) = (course.map().start, course.map().goal, Faults::default());
        Self {
            course,
            start,
            goal,
            seed: 0,
            limit,
            penalty: 0,
            collisions: CollisionRules::default(),
            patience: None,
            faults,
            measures: false,
        }
    }

    /// The gains of the drive, the turn and then each sensor, which hold for the whole episode.
    pub(super) fn gains(&self) -> impl Iterator<Item = f32> + use<> {
        let Faults { motor_bias, sensor_bias, .. } = self.faults;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let biases = [motor_bias; 2].into_iter().chain(std::iter::repeat(sensor_bias));
        biases.map(move |bias| 1.0 + bias * (2.0 * rng.random::<f32>() - 1.0))
    }

    /// The draws that hold for the whole episode, apart from the gains.
    pub(super) fn unknowns(&self) -> Unknowns {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(!self.seed);
        let [mismatch, sag, echo] = [(); 3].map(|()| rng.random::<f32>());
        let mismatch = self.faults.mismatch * (2.0 * mismatch - 1.0);
        Unknowns { mismatch, charge: 1.0 - self.faults.sag * sag, echo }
    }
}

/// What one episode has drawn within its [`Faults`].
pub(super) struct Unknowns {
    /// The share by which the right wheel is faster than the left.
    pub mismatch: f32,
    /// The share of each move and turn that the battery makes.
    pub charge: f32,
    /// Where each sonar's echo limit lies in its range, from 0 to 1.
    pub echo: f32,
}

/// By default every action that collides counts, and the robot drives on after a bump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CollisionRules {
    /// A collision counts when it begins, and not again until an action has ended clear. A tick
    /// on wheels is no action, so there each bump counts.
    pub once: bool,
    /// A bump ends the episode unsolved, and that action is no collision.
    pub stalls: bool,
}

/// How many moves an episode may go without entering a new tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patience {
    /// At the start.
    pub moves: f32,
    /// More for each tile seen, since the way out of a dead end leads over old tiles.
    pub per_tile: f32,
}

/// How one real robot differs from its description. An episode draws each amount once, uniformly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Faults {
    /// Multiplies the noise of every sensor and action.
    pub noise: f32,
    /// Each sensor reads long or short by a share of up to this.
    pub sensor_bias: f32,
    /// Moves are long or short by a share of up to this, and so, apart from them, are turns.
    pub motor_bias: f32,
    /// One wheel is faster than the other by a share of up to this, which bends a straight move.
    pub mismatch: f32,
    /// A weak battery makes moves and turns alike short, by a share of up to this.
    pub sag: f32,
    /// Multiplies the dropouts of every sensor.
    pub dropouts: f32,
    /// The range of the sonars' echo limit in degrees, in place of
    /// [their own](crate::Sensor::echo_limits).
    pub echo_limit: Option<[f32; 2]>,
    /// The number of a sensor that has no noise, bias, dropouts or echo limit.
    pub flawless_sensor: Option<usize>,
}

impl Default for Faults {
    fn default() -> Self {
        Self {
            noise: 1.0,
            sensor_bias: 0.0,
            motor_bias: 0.0,
            mismatch: 0.0,
            sag: 0.0,
            dropouts: 1.0,
            echo_limit: None,
            flawless_sensor: None,
        }
    }
}

/// How an episode went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The robot reached the goal, or visited every scoring tile.
    pub solved: bool,
    /// Actions and waits.
    pub moves: u32,
    /// Actions that bumped, or after which a wall was within a sensor's clearance, as the
    /// [`CollisionRules`] count them.
    pub collisions: u32,
    /// Moves, and a rectangle's turns, that a wall cut short.
    pub bumps: u32,
    /// Actions that turn.
    pub turns: u32,
    /// On [wheels](crate::WheeledFleet): the sum of the turn's changes from tick to tick, in percent.
    pub steering: Option<f32>,
    /// How far the robot has driven, forwards and backwards, in mm.
    pub distance: f32,
    /// The time that a robot would take, by its [`Timing`](crate::Timing): each action as it was
    /// commanded, even if a wall cut it short, and [a pause](crate::Robot::pause_seconds) for each move.
    pub seconds: f32,
    /// With [`Episode::measures`], the least gap in mm between the body and any wall, from the
    /// start and all along each move, and every 2 degrees of a rectangle's turn; on wheels, where
    /// each tick ends. It is 0 after a bump.
    pub least_clearance: Option<f32>,
    /// The greatest straight-line distance from the start, in mm.
    pub farthest: f32,
    /// The tiles entered, the first included; only the scoring ones if the course has any.
    /// They are counted only with scoring tiles or with [`Patience`].
    pub tiles: u32,
    /// Where the robot is.
    pub pose: Pose,
}
