//! Episodes of a robot that sets its wheels at every tick and never stops to sense.

mod motors;
mod tick;

use fearless_simd::dispatch;

use super::{Episode, Fleet, LANES, Outcome};
use crate::robot::{Robot, Sampling, Wheels};
use crate::vector::{InstructionSet, WIDTH};
use motors::Motors;

/// Lanes that start this many ticks apart or more seldom cost the others an extra reading.
const BETWEEN_STARTS: u32 = 8;

/// Up to [`LANES`] episodes of one wheeled robot. An episode's moves are its ticks, and its
/// collisions are the ticks at which a wall blocked it.
///
/// Each wheel follows its command with a lag of 60 to 150 ms, and runs up to 4% fast or slow. Both
/// are up to 15% fast or slow besides. An episode draws these once. A command of under 8% gives 0.
///
/// ```
/// use thigmo_world::{Course, Episode, InstructionSet, Robot, WheeledFleet, formats};
///
/// let robot = Robot::builtin("eyebot").unwrap();
/// let map = formats::read_maz(" _____\n|R____|")?.place(robot.diameter)?.map;
/// let course = Course::new(map, robot.diameter);
///
/// let mut fleet = WheeledFleet::new(&robot, InstructionSet::best());
/// fleet.start(0, &Episode::new(&course, 100));
/// while fleet.tick() == 0 {
///     fleet.set_wheels(0, [60.0, 60.0]);
/// }
/// assert!(fleet.outcome(0).solved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct WheeledFleet<'a> {
    fleet: Fleet<'a>,
    wheels: Wheels,
    samplings: Vec<Sampling>,
    motors: [Motors; LANES / WIDTH],
    readings: Vec<[f32; LANES]>,
    /// The ticks since it was last empty, and how many of them lie between two good starts.
    clock: u32,
    cycle: u32,
}

impl<'a> WheeledFleet<'a> {
    /// A fleet with every lane free.
    ///
    /// # Panics
    /// If the robot has no wheels.
    pub fn new(robot: &'a Robot, instructions: InstructionSet) -> Self {
        let wheels = robot.wheels.expect("the robot has wheels");
        let samplings = wheels.sampling(&robot.sensors);
        let cycle = match samplings.iter().map(|sampling| sampling.every).max() {
            Some(slowest @ 2..=32) => BETWEEN_STARTS.next_multiple_of(slowest),
            _ => 1,
        };
        Self {
            fleet: Fleet::new(robot, instructions),
            wheels,
            readings: vec![[0.0; LANES]; samplings.len()],
            samplings,
            motors: Default::default(),
            clock: 0,
            cycle,
        }
    }

    /// Whether an episode that starts now reads its slow sensors together with the others. That
    /// saves time, and changes no result.
    pub fn is_in_step(&self) -> bool {
        self.clock.is_multiple_of(self.cycle)
    }

    /// Puts `episode` in `lane`. It stands still for its first [`Self::tick`], which counts as none
    /// and takes the first readings. Panics as [`Fleet::start`] does.
    pub fn start(&mut self, lane: usize, episode: &Episode<'a>) {
        self.fleet.start(lane, episode);
        self.motors[lane / WIDTH].start(lane % WIDTH, episode.seed, self.wheels);
        // A tick bends its own move, and measures the clearance where it ends.
        (self.fleet.kernel.bends, self.fleet.kernel.measures) = (false, false);
    }

    /// As [`Fleet::read_up_to`].
    pub fn read_up_to(&mut self, lane: usize, horizons: &[Option<f32>]) {
        self.fleet.read_up_to(lane, horizons);
    }

    /// Commands the left and the right wheel of `lane`, in percent of the top speed.
    #[inline]
    pub fn set_wheels(&mut self, lane: usize, percent: [f32; 2]) {
        self.motors[lane / WIDTH].command(lane % WIDTH, percent);
    }

    /// The same for all lanes, from a row for each wheel.
    #[inline(always)]
    pub fn set_all_wheels(&mut self, [left, right]: &[[f32; LANES]; 2]) {
        let rows = left.as_chunks().0.iter().zip(right.as_chunks().0);
        for (motors, (&left, &right)) in self.motors.iter_mut().zip(rows) {
            motors.command_all([left, right]);
        }
    }

    /// Reads the sensors whose turn it is, and then drives for one tick. So a reading is at least a
    /// tick old when it is used.
    ///
    /// Gives a bit for each lane whose episode has ended. Such a lane is free, and holds its
    /// [`Self::outcome`] until the next tick.
    pub fn tick(&mut self) -> u64 {
        let in_use = self.fleet.release();
        let over = dispatch!(self.fleet.instructions.0, simd => self.advance(simd, in_use));
        let ended = over & self.fleet.running;
        self.fleet.running &= !ended;
        self.clock = if self.running() == 0 { 0 } else { (self.clock + 1) % self.cycle };
        ended
    }

    /// A row for each sensor, of its latest reading in each lane.
    #[inline]
    pub fn readings(&self) -> &[[f32; LANES]] {
        &self.readings
    }

    /// How the episode in `lane` has gone so far.
    pub fn outcome(&self, lane: usize) -> Outcome {
        let (group, place) = (lane / WIDTH, lane % WIDTH);
        let outcome = self.fleet.groups[group].outcome(place, self.wheels.tick / 1000.0);
        Outcome { steering: Some(self.motors[group].steering(place)), ..outcome }
    }

    /// A bit for each lane that is running.
    #[inline]
    pub fn running(&self) -> u64 {
        self.fleet.running
    }

    /// As [`Fleet::pack`], but its readings move with it.
    pub fn pack(&mut self) -> Option<(usize, usize)> {
        let (from, to) = self.fleet.pack()?;
        let source = self.motors[from / WIDTH];
        self.motors[to / WIDTH].take(to % WIDTH, &source, from % WIDTH);
        self.readings.iter_mut().for_each(|row| row[to] = row[from]);
        Some((from, to))
    }
}
