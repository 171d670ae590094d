//! The fast path: sets each lane's wheels, and lets the fleet roll.

use thigmo_world::{Episode, InstructionSet, LANES, Outcome, Robot, WheeledFleet, set_lanes};

use super::{Code, machines::Machines};

/// Runs each job's code through its episode, and hands `done` the job's tag and the outcome, in
/// the order in which they end. Only the sensors that a running program reads are simulated.
pub fn drive<'a, Tag: Copy>(
    robot: &'a Robot,
    instructions: InstructionSet,
    jobs: impl Iterator<Item = (&'a Code, &'a Episode<'a>, Tag)>,
    mut done: impl FnMut(Tag, Outcome),
) {
    let (mut fleet, mut jobs) = (WheeledFleet::new(robot, instructions), jobs.fuse());
    let mut machines = Machines::new();
    let (mut tags, mut has_jobs) = ([None; LANES], true);
    loop {
        for lane in set_lanes(if fleet.is_in_step() { !fleet.running() } else { 0 }) {
            let Some((code, episode, tag)) = jobs.next() else {
                has_jobs = false;
                break;
            };
            fleet.start(lane, episode);
            fleet.read_up_to(lane, &code.horizons);
            machines.start(lane, code);
            tags[lane] = Some(tag);
        }
        if fleet.running() == 0 {
            return;
        }
        for lane in set_lanes(fleet.tick()) {
            done(tags[lane].expect("a running lane has a job"), fleet.outcome(lane));
            machines.stop(lane);
        }
        while !has_jobs && let Some((from, to)) = fleet.pack() {
            machines.shift(from, to);
            tags[to] = tags[from];
        }
        instructions.compile_for(
            #[inline(always)]
            || {
                let wheels = machines.tick(fleet.readings());
                fleet.set_all_wheels(&wheels);
            },
        );
    }
}
