//! The fast path for the disc robot: picks each lane's next action, and lets the fleet take them.

mod rounds;
mod sieves;

use thigmo_world::{Episode, Fleet, InstructionSet, LANES, Outcome, Robot, set_lanes};

use crate::Code;
use rounds::Rounds;
use sieves::Sieves;

/// Runs each job's code through its episode, and hands `done` the job's tag and the outcome, in
/// the order in which they end. Jobs are pulled one by one, as lanes come free.
pub fn drive<'a, Tag: Copy>(
    robot: &'a Robot,
    instructions: InstructionSet,
    jobs: impl Iterator<Item = (&'a Code, &'a Episode<'a>, Tag)>,
    mut done: impl FnMut(Tag, Outcome),
) {
    let (mut fleet, mut jobs) = (Fleet::new(robot, instructions), jobs.fuse());
    let sensors = robot.sensors.len();
    let (mut rounds, mut sieves) = (Rounds::new(sensors), Sieves::new(sensors));
    let mut tags = [None; LANES];
    loop {
        for lane in set_lanes(!fleet.running()) {
            let Some((code, episode, tag)) = jobs.next() else { break };
            fleet.start(lane, episode);
            match &code.sieve {
                Some(sieve) => sieves.start(lane, sieve),
                None => rounds.start(lane, code),
            }
            tags[lane] = Some(tag);
        }
        if fleet.running() == 0 {
            return;
        }
        let ended = fleet.step(rounds.readings());
        for lane in set_lanes(ended) {
            done(tags[lane].expect("a running lane has a job"), fleet.outcome(lane));
            sieves.stop(lane);
        }
        // While there are jobs, the lanes that have just ended are about to be filled again.
        if fleet.running() | ended != u64::MAX {
            while let Some((from, to)) = fleet.pack() {
                rounds.shift(from, to);
                sieves.shift(from, to);
                tags[to] = tags[from];
            }
        }
        let (running, sifted) = (fleet.running(), sieves.lanes());
        if running != sifted {
            rounds.choose(running & !sifted, fleet.actions());
        }
        if sifted != 0 {
            sieves.choose(instructions, rounds.readings(), fleet.actions());
        }
    }
}
