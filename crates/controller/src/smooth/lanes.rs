//! The fast path: sets each lane's wheels, and lets the fleet roll.

use thigmo_world::{Episode, InstructionSet, LANES, Outcome, Robot, WheeledFleet, set_lanes};

use super::{Code, code::Machine};

/// Runs each job's code through its episode, and hands `done` the job's tag and the outcome, in
/// the order in which they end. Only the sensors that a running program reads are simulated.
pub fn drive<'a, Tag: Copy>(
    robot: &'a Robot,
    instructions: InstructionSet,
    jobs: impl Iterator<Item = (&'a Code, &'a Episode<'a>, Tag)>,
    mut done: impl FnMut(Tag, Outcome),
) {
    let (mut fleet, mut jobs) = (WheeledFleet::new(robot, instructions), jobs.fuse());
    let sensors = robot.sensors.len();
    let (mut machines, mut rows) = (vec![Machine::default(); LANES], vec![[0.0; LANES]; sensors]);
    let (mut tags, mut wanted, mut has_jobs) = ([None; LANES], [0; LANES], true);
    loop {
        for lane in set_lanes(if fleet.is_in_step() { !fleet.running() } else { 0 }) {
            let Some((code, episode, tag)) = jobs.next() else {
                has_jobs = false;
                break;
            };
            fleet.start(lane, episode);
            let needed = sensors + machines[lane].start(code);
            rows.resize(rows.len().max(needed), [0.0; LANES]);
            (tags[lane], wanted[lane]) = (Some(tag), code.sensors);
        }
        if fleet.running() == 0 {
            return;
        }
        for lane in set_lanes(fleet.tick(wanted.iter().fold(0, |all, own| all | own))) {
            done(tags[lane].expect("a running lane has a job"), fleet.outcome(lane));
            wanted[lane] = 0;
        }
        while !has_jobs && let Some((from, to)) = fleet.pack() {
            machines.swap(from, to);
            wanted.swap(from, to);
            tags[to] = tags[from];
        }
        rows[..sensors].copy_from_slice(fleet.readings());
        instructions.compile_for(
            #[inline(always)]
            || {
                for lane in set_lanes(fleet.running()) {
                    fleet.set_wheels(lane, machines[lane].tick(&mut rows, sensors, lane).wheels());
                }
            },
        );
    }
}
