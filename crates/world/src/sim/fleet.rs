//! Many episodes of one robot, advanced together.

use fearless_simd::dispatch;

use super::{Episode, Outcome, group::Group, kernel::Kernel, probe::Probe};
use crate::Robot;
use crate::vector::{InstructionSet, WIDTH};

/// How many episodes a [`Fleet`] runs at once.
pub const LANES: usize = 64;

/// Up to [`LANES`] episodes of one robot, each with a course and actions of its own.
#[derive(Debug)]
pub struct Fleet<'a> {
    robot: &'a Robot,
    kernel: Kernel<'a>,
    instructions: InstructionSet,
    groups: Vec<Group<'a>>,
    probes: Vec<Probe>,
    running: u64,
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
            actions,
        }
    }

    /// Puts `episode` in `lane`. Its first [`Self::step`] must be a wait, which counts as no move
    /// and takes the first readings.
    ///
    /// The robot is as wide as the course was made for, which may be more than its own diameter.
    pub fn start(&mut self, lane: usize, episode: &Episode<'a>) {
        assert!(episode.course.diameter >= self.robot.diameter, "the course is for this robot");
        while self.groups.len() <= lane / WIDTH {
            self.groups.push(Group::new(self.robot.sensors.len()));
            self.probes.resize(self.groups.len() * self.robot.sensors.len(), Probe::default());
        }
        self.groups[lane / WIDTH].start(lane % WIDTH, episode);
        self.actions[lane] = Self::WAIT;
        self.running |= 1 << lane;
    }

    /// The next action of each lane: a place in the robot's actions. Any other number is a wait.
    #[inline]
    pub fn actions(&mut self) -> &mut [u32; LANES] {
        &mut self.actions
    }

    /// Takes each running lane's action, and writes a row of `readings` for each sensor.
    ///
    /// Gives a bit for each lane whose episode has ended. Such a lane is free, and holds its
    /// [`Self::outcome`] until the next step.
    pub fn step(&mut self, readings: &mut [[f32; LANES]]) -> u64 {
        let in_use = (LANES - self.running.leading_zeros() as usize).div_ceil(WIDTH);
        let (groups, readings) =
            (&mut self.groups[..in_use], &mut readings[..self.robot.sensors.len()]);
        for (number, group) in groups.iter_mut().enumerate() {
            let free = (group.on_cells | group.on_lines) & !(self.running >> (number * WIDTH));
            crate::vector::ones(free).for_each(|lane| group.place(lane, None, false));
        }
        let (kernel, probes, actions) = (&self.kernel, &mut self.probes, &self.actions);
        let over = dispatch!(self.instructions.0, simd => kernel.step(simd, groups, probes, actions, readings));
        let ended = over & self.running;
        self.running &= !ended;
        ended
    }

    /// How the episode in `lane` has gone so far.
    #[inline]
    pub fn outcome(&self, lane: usize) -> Outcome {
        self.groups[lane / WIDTH].outcome(lane % WIDTH)
    }

    /// A bit for each lane that is running.
    #[inline]
    pub fn running(&self) -> u64 {
        self.running
    }

    /// Moves the last running episode to the first free lane, if that can save a step work.
    /// Gives the lanes that it moved from and to.
    pub fn pack(&mut self) -> Option<(usize, usize)> {
        let (from, to) =
            (self.running.checked_ilog2()? as usize, self.running.trailing_ones() as usize);
        if to / WIDTH >= from / WIDTH {
            return None;
        }
        let (lower, upper) = self.groups.split_at_mut(from / WIDTH);
        lower[to / WIDTH].take(to % WIDTH, &mut upper[0], from % WIDTH);
        self.running ^= 1 << from | 1 << to;
        Some((from, to))
    }
}
