//! Many episodes of one robot, advanced together.

use fearless_simd::dispatch;

use super::{Episode, Outcome, group::Group, kernel::Kernel, probe::Probe};
use crate::robot::Robot;
use crate::vector::{InstructionSet, WIDTH, set_lanes};

/// How many episodes a [`Fleet`] runs at once.
pub const LANES: usize = 64;

/// Up to [`LANES`] episodes of one robot, each with a course and actions of its own.
///
/// ```
/// use thigmo_world::{Course, Episode, Fleet, InstructionSet, LANES, Robot, formats, set_lanes};
///
/// let robot = Robot::builtin("eyebot").unwrap();
/// let map = formats::read_maz(" _____\n|R____|")?.place(robot.diameter)?.map;
/// let course = Course::new(map, robot.diameter);
///
/// let mut fleet = Fleet::new(&robot, InstructionSet::best());
/// for lane in 0..LANES {
///     fleet.start(lane, &Episode { seed: lane as u64, ..Episode::new(&course, 100) });
/// }
/// let (mut readings, mut solved) = (vec![[0.0; LANES]; robot.sensors.len()], 0);
/// while fleet.running() != 0 {
///     let ended = fleet.step(&mut readings);
///     solved += set_lanes(ended).filter(|&lane| fleet.outcome(lane).solved).count();
///     fleet.actions().fill(0); // every lane drives ahead
/// }
/// assert_eq!(solved, LANES);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Fleet<'a> {
    pub(super) robot: &'a Robot,
    pub(super) kernel: Kernel<'a>,
    pub(super) instructions: InstructionSet,
    pub(super) groups: Vec<Group<'a>>,
    pub(super) probes: Vec<Probe>,
    pub(super) running: u64,
    /// The lanes that have yet to take their first readings.
    pub(super) fresh: u64,
    actions: [u32; LANES],
}

impl<'a> Fleet<'a> {
    /// The action of a lane that does nothing for one move.
    pub const WAIT: u32 = u32::MAX;

    /// A fleet with every lane free.
    pub fn new(robot: &'a Robot, instructions: InstructionSet) -> Self {
        let (kernel, actions) = (Kernel::new(robot), [Self::WAIT; LANES]);
        Self {
            robot,
            kernel,
            instructions,
            groups: Vec::new(),
            probes: Vec::new(),
            running: 0,
            fresh: 0,
            actions,
        }
    }

    /// Puts `episode` in `lane`. Its first [`Self::step`] must be a wait, which counts as no move
    /// and takes the first readings.
    ///
    /// The robot is as wide as the course was made for, which may be more than its own diameter.
    ///
    /// # Panics
    /// If the lane is not free, or the course was made for a smaller robot.
    pub fn start(&mut self, lane: usize, episode: &Episode<'a>) {
        assert!(episode.course.diameter >= self.robot.diameter, "the course is for this robot");
        assert!(lane < LANES && self.running >> lane & 1 == 0, "lane {lane} is not free");
        self.kernel.measures |= episode.measures;
        self.kernel.bends |= episode.faults.mismatch != 0.0;
        while self.groups.len() <= lane / WIDTH {
            self.groups.push(Group::new(self.robot));
            self.probes.resize(self.kernel.probes(self.groups.len()), Probe::default());
        }
        self.groups[lane / WIDTH].start(lane % WIDTH, self.robot, episode);
        self.actions[lane] = Self::WAIT;
        self.running |= 1 << lane;
        self.fresh |= 1 << lane;
    }

    /// Saves time by saying which readings matter in the episode that `lane` has just started. Each
    /// sensor has a *horizon*: a reading above it may be given as any other above it. A sensor
    /// without one is not read at all. The outcome stays the same.
    pub fn read_up_to(&mut self, lane: usize, horizons: &[Option<f32>]) {
        self.groups[lane / WIDTH].read_up_to(lane % WIDTH, self.robot, horizons);
    }

    /// The next action of each lane: a place in the robot's actions. Any other number is a wait, so
    /// that a caller can fill all lanes without a branch. [`Solo`](super::Solo) checks its number.
    #[inline]
    pub fn actions(&mut self) -> &mut [u32; LANES] {
        &mut self.actions
    }

    /// Takes each running lane's action, and writes a row of `readings` for each sensor.
    ///
    /// Gives a bit for each lane whose episode has ended. Such a lane is free, and holds its
    /// [`Self::outcome`] until the next step.
    ///
    /// # Panics
    /// If a lane's first action is not [`Self::WAIT`], or `readings` lacks a row.
    pub fn step(&mut self, readings: &mut [[f32; LANES]]) -> u64 {
        for lane in set_lanes(std::mem::take(&mut self.fresh)) {
            assert!(self.actions[lane] == Self::WAIT, "lane {lane} must first take its readings");
        }
        let in_use = self.release();
        let (groups, readings) =
            (&mut self.groups[..in_use], &mut readings[..self.robot.sensors.len()]);
        let (kernel, probes, actions) = (&self.kernel, &mut self.probes, &self.actions);
        let over = dispatch!(self.instructions.0, simd => kernel.step(simd, groups, probes, actions, readings));
        let ended = over & self.running;
        self.running &= !ended;
        ended
    }

    /// Takes the lanes that have ended off their courses, and gives the groups that are in use.
    #[inline]
    pub(super) fn release(&mut self) -> usize {
        let in_use = (LANES - self.running.leading_zeros() as usize).div_ceil(WIDTH);
        for (number, group) in self.groups[..in_use].iter_mut().enumerate() {
            let free = group.in_use() & !(self.running >> (number * WIDTH));
            crate::vector::ones(free).for_each(|lane| group.place(lane, None, false));
        }
        in_use
    }

    /// How the episode in `lane` has gone so far.
    #[inline]
    pub fn outcome(&self, lane: usize) -> Outcome {
        self.groups[lane / WIDTH].outcome(lane % WIDTH, self.kernel.pause_seconds)
    }

    /// A bit for each lane that is running.
    #[inline]
    pub fn running(&self) -> u64 {
        self.running
    }

    /// Moves the last running episode to the first free lane, if that can save a step work.
    /// Gives the lanes that it moved from and to. Its next action moves with it, but not its readings.
    pub fn pack(&mut self) -> Option<(usize, usize)> {
        let (from, to) =
            (self.running.checked_ilog2()? as usize, self.running.trailing_ones() as usize);
        if to / WIDTH >= from / WIDTH {
            return None;
        }
        let (lower, upper) = self.groups.split_at_mut(from / WIDTH);
        lower[to / WIDTH].take(to % WIDTH, &mut upper[0], from % WIDTH);
        self.running ^= 1 << from | 1 << to;
        self.fresh = self.fresh & !(1 << from) | (self.fresh >> from & 1) << to;
        self.actions[to] = self.actions[from];
        Some((from, to))
    }
}
