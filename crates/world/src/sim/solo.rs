//! One episode, an action at a time.

use super::{Episode, Fleet, LANES, Outcome};
use crate::{InstructionSet, Robot};

/// One robot on one course: a [`Fleet`] with a single lane in use.
///
/// ```
/// use thigmo_world::{Course, Episode, Robot, Solo, formats};
///
/// let robot = Robot::builtin("eyebot").unwrap();
/// let map = formats::read_maz(" _____\n|R____|")?.place(robot.diameter)?.map;
/// let course = Course::new(map, robot.diameter);
/// let forward = robot.actions.iter().position(|action| action.name == "Fwd").unwrap();
///
/// let mut solo = Solo::new(&robot, Episode::new(&course, 100));
/// while !solo.is_over() && solo.readings()[0] > 150.0 {
///     solo.act(Some(forward));
/// }
/// assert!(solo.outcome().solved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solo<'a> {
    fleet: Fleet<'a>,
    actions: usize,
    rows: Vec<[f32; LANES]>,
    readings: Vec<f32>,
}

impl<'a> Solo<'a> {
    /// The robot at the start of `episode`, with its first readings taken.
    pub fn new(robot: &'a Robot, episode: Episode<'a>) -> Self {
        let mut fleet = Fleet::new(robot, InstructionSet::best());
        fleet.start(0, &episode);
        let mut solo = Self {
            fleet,
            actions: robot.actions.len(),
            rows: vec![[0.0; LANES]; robot.sensors.len()],
            readings: Vec::new(),
        };
        solo.act(None);
        solo
    }

    /// Takes the robot's action with this number, or waits. Does nothing once the episode is over.
    ///
    /// # Panics
    /// If the robot has no action with that number.
    pub fn act(&mut self, action: Option<usize>) {
        if let Some(number) = action {
            let count = self.actions;
            assert!(number < count, "there is no action {number}: the robot has {count}");
        }
        if !self.is_over() {
            self.fleet.actions()[0] = action.map_or(Fleet::WAIT, |action| action as u32);
            self.fleet.step(&mut self.rows);
            self.readings.clear();
            self.readings.extend(self.rows.iter().map(|row| row[0]));
        }
    }

    /// What each sensor reads now, in whole mm.
    pub fn readings(&self) -> &[f32] {
        &self.readings
    }

    /// Whether the episode has ended.
    pub fn is_over(&self) -> bool {
        self.fleet.running() == 0
    }

    /// How it has gone so far.
    pub fn outcome(&self) -> Outcome {
        self.fleet.outcome(0)
    }
}
