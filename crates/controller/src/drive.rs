//! The fast path for the disc robot: picks each lane's next action, and lets the fleet take them.

use thigmo_world::{Episode, Fleet, InstructionSet, LANES, Outcome, Robot};

use crate::{
    Code,
    code::{CLOCK, FIRST_SENSOR, Jump, Test},
};

/// Runs each job's code through its episode, and hands `done` the job's tag and the outcome, in
/// the order in which they end. Jobs are pulled one by one, as lanes come free.
pub fn drive<'a, Tag: Copy>(
    robot: &'a Robot,
    instructions: InstructionSet,
    jobs: impl Iterator<Item = (&'a Code, &'a Episode<'a>, Tag)>,
    mut done: impl FnMut(Tag, Outcome),
) {
    let (mut fleet, mut jobs) = (Fleet::new(robot, instructions), jobs.fuse());
    let mut lanes = Lanes::new(robot.sensors.len());
    let mut tags = [None; LANES];
    loop {
        for lane in ones(!fleet.running()) {
            let Some((code, episode, tag)) = jobs.next() else { break };
            fleet.start(lane, episode);
            lanes.start(lane, code, robot.sensors.len());
            tags[lane] = Some(tag);
        }
        if fleet.running() == 0 {
            return;
        }
        let ended = fleet.step(&mut lanes.slots[FIRST_SENSOR.into()..]);
        for lane in ones(ended) {
            done(tags[lane].expect("a running lane has a job"), fleet.outcome(lane));
        }
        // While there are jobs, the lanes that have just ended are about to be filled again.
        if fleet.running() | ended != u64::MAX {
            while let Some((from, to)) = fleet.pack() {
                lanes.shift(from, to);
                tags[to] = tags[from];
            }
        }
        lanes.choose(fleet.running(), fleet.actions());
    }
}

/// Where each lane is in its program.
struct Lanes<'a> {
    tests: [&'a [Test]; LANES],
    next: [u32; LANES],
    slots: Vec<[f32; LANES]>,
}

impl<'a> Lanes<'a> {
    fn new(sensors: usize) -> Self {
        let slots = vec![[0.0; LANES]; usize::from(FIRST_SENSOR) + sensors + 1];
        Self { tests: [&[]; LANES], next: [0; LANES], slots }
    }

    #[inline]
    fn start(&mut self, lane: usize, code: &'a Code, sensors: usize) {
        if self.slots.len() < code.slots.into() {
            self.slots.resize(code.slots.into(), [0.0; LANES]);
        }
        // It starts as if a pass that made a step had just ended.
        self.tests[lane] = &code.tests;
        self.next[lane] = crate::code::PASS_END as u32;
        self.slots[usize::from(CLOCK)][lane] = 1.0;
        self.slots[usize::from(FIRST_SENSOR) + sensors][lane] = 1.0;
    }

    fn shift(&mut self, from: usize, to: usize) {
        (self.tests[to], self.next[to]) = (self.tests[from], self.next[from]);
        self.slots.iter_mut().for_each(|slot| slot[to] = slot[from]);
    }

    /// Runs every lane to its next action, a test at a time in rounds, with no branch on any outcome.
    fn choose(&mut self, running: u64, actions: &mut [u32; LANES]) {
        self.slots[usize::from(CLOCK)].iter_mut().for_each(|clock| *clock -= 1.0);
        let slots = &mut self.slots[..];
        let (mut pending, mut count) = ([0u8; LANES], 0);
        let mut test = |lane: usize| {
            let test = &self.tests[lane][self.next[lane] as usize];
            let sum = slots[usize::from(test.left)][lane] + test.offset();
            let jump = test.jumps[usize::from(sum < slots[usize::from(test.right)][lane])];
            slots[usize::from(test.keep)][lane] = sum;
            self.next[lane] = jump.target() as u32;
            actions[lane] = jump.action().into();
            usize::from(jump.action() == Jump::SILENT)
        };
        for lane in ones(running) {
            pending[count % LANES] = lane as u8;
            count += test(lane);
        }
        while count > 0 {
            for place in 0..std::mem::take(&mut count) {
                let lane = pending[place % LANES];
                pending[count % LANES] = lane;
                count += test(usize::from(lane) % LANES);
            }
        }
    }
}

#[inline(always)]
fn ones(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}
