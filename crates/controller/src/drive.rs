//! The fast path for the disc robot: picks each lane's next action, and lets the fleet take them.

use thigmo_world::{Episode, Fleet, InstructionSet, LANES, Outcome, Robot};

use crate::{
    Code,
    code::{CLOCK, FIRST_SENSOR, Jump, PASS_END, Test},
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

/// Where each lane is in its program, and the values that its tests read.
struct Lanes<'a> {
    places: [Place<'a>; LANES],
    slots: Vec<[f32; LANES]>,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    tests: &'a [Test],
    /// The last jump taken.
    jump: Jump,
}

impl<'a> Lanes<'a> {
    fn new(sensors: usize) -> Self {
        let slots = vec![[0.0; LANES]; usize::from(FIRST_SENSOR) + sensors + 1];
        Self { places: [Place { tests: &[], jump: Jump::to(PASS_END) }; LANES], slots }
    }

    #[inline]
    fn start(&mut self, lane: usize, code: &'a Code, sensors: usize) {
        if self.slots.len() < code.slots.into() {
            self.slots.resize(code.slots.into(), [0.0; LANES]);
        }
        // It starts as if a pass that made a step had just ended.
        self.places[lane] = Place { tests: &code.tests, jump: Jump::to(PASS_END) };
        self.slots[usize::from(CLOCK)][lane] = 1.0;
        self.slots[usize::from(FIRST_SENSOR) + sensors][lane] = 1.0;
    }

    fn shift(&mut self, from: usize, to: usize) {
        self.places[to] = self.places[from];
        self.slots.iter_mut().for_each(|slot| slot[to] = slot[from]);
    }

    /// Runs every lane to its next action, a test at a time in rounds, with no branch on any outcome.
    fn choose(&mut self, running: u64, actions: &mut [u32; LANES]) {
        self.slots[usize::from(CLOCK)].iter_mut().for_each(|clock| *clock -= 1.0);
        let slots = &mut self.slots[..];
        // Room for any `u8`, so that indexing needs no check.
        let (mut pending, mut count) = ([0u8; 256], 0u8);
        let mut goes_on = |lane: usize| {
            let Place { tests, jump } = &mut self.places[lane];
            let test = &tests[jump.target()];
            let sum = slots[usize::from(test.left)][lane] + test.offset();
            *jump = test.jumps[usize::from(sum < slots[usize::from(test.right)][lane])];
            slots[usize::from(test.keep)][lane] = sum;
            actions[lane] = jump.action().into();
            u8::from(jump.action() == Jump::SILENT)
        };
        for lane in ones(running) {
            pending[usize::from(count)] = lane as u8;
            count += goes_on(lane);
        }
        while count > 0 {
            for place in 0..usize::from(std::mem::take(&mut count)) {
                let lane = pending[place];
                pending[usize::from(count)] = lane;
                count += goes_on(usize::from(lane) % LANES);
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
