//! The fast path for the disc robot: picks each lane's next action, and lets the fleet take them.

mod interpreter;
mod tables;

use thigmo_world::{Episode, Fleet, InstructionSet, LANES, Outcome, Robot, set_lanes};

use crate::Code;
use interpreter::Interpreter;
use tables::Tables;

/// Runs each job's code through its episode, and hands `done` the job's tag and the outcome, in
/// the order in which they end. Jobs are pulled one by one, as lanes come free.
///
/// ```
/// use thigmo_controller::{Code, Language, drive};
/// use thigmo_world::{Course, Episode, InstructionSet, Robot, generate};
/// # use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
/// # let robot: Robot = toml::from_str(r#"
/// #     name = "rover"
/// #     diameter = 120
/// #     clearance = 25
/// #     sensors = [{ name = "Front", range = 800 }, { name = "Left", angle = 90, range = 800 }]
/// #     actions = [{ name = "Fwd", distance = 60 }, { name = "TurnR", angle = -15 }]
/// # "#)?;
/// # let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
///
/// let language = Language::of(&robot)?;
/// let code = Code::lower(&language, &language.set().parse("TurnR")?);
/// let course = Course::new(generate::maze(generate::MazeKind::Prim, 4, 250.0, rng), robot.diameter);
/// let episodes = [Episode::new(&course, 30), Episode::new(&course, 10)];
///
/// let mut ended = Vec::new();
/// let jobs = episodes.iter().zip(["long", "short"]).map(|(episode, tag)| (&code, episode, tag));
/// drive(&robot, InstructionSet::best(), jobs, |tag, outcome| ended.push((tag, outcome.moves)));
/// assert_eq!(ended, [("short", 10), ("long", 30)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn drive<'a, Tag: Copy>(
    robot: &'a Robot,
    instructions: InstructionSet,
    jobs: impl Iterator<Item = (&'a Code, &'a Episode<'a>, Tag)>,
    mut done: impl FnMut(Tag, Outcome),
) {
    let (mut fleet, mut jobs) = (Fleet::new(robot, instructions), jobs.fuse());
    let sensors = robot.sensors.len();
    let (mut interpreter, mut tables) = (Interpreter::new(sensors), Tables::new(sensors));
    let mut tags = [None; LANES];
    loop {
        for lane in set_lanes(!fleet.running()) {
            let Some((code, episode, tag)) = jobs.next() else { break };
            fleet.start(lane, episode);
            fleet.read_up_to(lane, &code.horizons);
            match &code.table {
                Some(table) => tables.start(lane, table),
                None => interpreter.start(lane, code),
            }
            tags[lane] = Some(tag);
        }
        if fleet.running() == 0 {
            return;
        }
        let ended = fleet.step(interpreter.readings());
        for lane in set_lanes(ended) {
            done(tags[lane].expect("a running lane has a job"), fleet.outcome(lane));
            tables.stop(lane);
        }
        // While there are jobs, the lanes that have just ended are about to be filled again.
        if fleet.running() | ended != u64::MAX {
            while let Some((from, to)) = fleet.pack() {
                interpreter.shift(from, to);
                tables.shift(from, to);
                tags[to] = tags[from];
            }
        }
        let (running, tabled) = (fleet.running(), tables.lanes());
        if running != tabled {
            interpreter.choose(running & !tabled, fleet.actions());
        }
        if tabled != 0 {
            tables.choose(instructions, interpreter.readings(), fleet.actions());
        }
    }
}
