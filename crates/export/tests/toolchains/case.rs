//! A program with the simulator's traces of it, and the check that an export follows them.
//!
//! A harness reads a script: the numbers of sensors and frames, the frame at which to ask for a
//! stop, and for each frame whether its move was made and what each sensor reads. It prints a line
//! for each call: `read N`, `drive X`, `turn X` or `wait`, and `end N` if it is told the count.

use std::{collections::HashSet, io::Seek, io::Write, path::Path};

use rand::{RngExt, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_controller::{Language, WalkLimit, oracle};
use thigmo_export::{Export, ExportError, Target};
use thigmo_sexpr::Tree;
use thigmo_world::{Episode, Robot};

use crate::common;

pub struct Case {
    pub robot: Option<Robot>,
    pub language: Language,
    pub tree: Tree,
    max_actions: u32,
    /// The first is ended by the cap where it gets that far, and the second by the stop hook.
    pub traces: Vec<Trace>,
}

pub struct Trace {
    frames: Vec<Frame>,
    hooked: bool,
}

struct Frame {
    call: (&'static str, f32),
    steps: u32,
    readings: Vec<f32>,
}

pub fn language(robot: Option<&Robot>) -> Language {
    robot.map_or_else(Language::room, |robot| Language::of(robot).unwrap())
}

impl Case {
    pub fn new(robot: Option<&Robot>, tree: Tree, rng: &mut Rng) -> Self {
        let (language, max_actions) = (language(robot), rng.random_range(20..80));
        let traces = [false, true].map(|hooked| {
            let mut frames = match robot {
                Some(robot) => drive(&language, &tree, robot, max_actions, rng),
                None => walk(&language, &tree, max_actions),
            };
            if hooked {
                frames.truncate(rng.random_range(2..frames.len().max(3)));
            }
            let reached_goal = robot.is_some() && frames.len() <= max_actions as usize;
            Trace { frames, hooked: hooked || reached_goal }
        });
        Self { robot: robot.cloned(), language, tree, max_actions, traces: traces.into() }
    }

    pub fn export(&self, target: &dyn Target) -> Result<String, ExportError> {
        let Self { robot, language, tree, max_actions, .. } = self;
        let notes = &Vec::from_iter(robot.iter().map(|robot| robot.name.clone()));
        Export { language, robot: robot.as_ref(), tree, max_actions: *max_actions, notes }
            .to(target)
    }

    /// Runs the harness `line` on each trace.
    pub fn check(&self, folder: &Path, line: &str) {
        self.traces.iter().for_each(|trace| self.check_trace(trace, folder, line, 1e-3));
    }

    pub fn check_trace(&self, trace: &Trace, folder: &Path, line: &str, tolerance: f32) {
        let log = replay(folder, line, &trace.script());
        let about = format!("{line}: {:.2000}\n{log}", self.language.set().compact(&self.tree));
        let (mut frames, mut read) = (trace.frames[1..].iter(), HashSet::new());
        for call in log.lines() {
            let (verb, amount) = call.split_once(' ').unwrap_or((call, "0"));
            let amount: f32 = amount.parse().unwrap_or_else(|_| panic!("{call}? {about}"));
            match verb {
                "read" => {
                    assert!(read.insert(amount as u8), "a sensor was read twice by {about}");
                    assert!(!trace.hooked || frames.len() > 0, "a read after the stop by {about}");
                }
                "end" => assert_eq!(amount as u32, trace.frames.last().unwrap().steps, "{about}"),
                _ => {
                    let wanted = frames.next().unwrap_or_else(|| panic!("too many: {about}")).call;
                    let is_same = verb == wanted.0 && (amount - wanted.1).abs() <= tolerance;
                    assert!(is_same, "{call} in place of {wanted:?} by {about}");
                    read.clear();
                }
            }
        }
        assert_eq!(frames.len(), 0, "too few moves by {about}");
    }
}

/// What the harness `line` prints for `script`.
pub fn replay(folder: &Path, line: &str, script: &str) -> String {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(script.as_bytes()).and_then(|()| input.rewind()).unwrap();
    crate::output(crate::command(folder, line).stdin(input))
}

impl Trace {
    fn script(&self) -> String {
        let (frames, mut steps) = (self.frames.len(), 0);
        let stop = frames - usize::from(self.hooked);
        let mut script = format!("{} {frames} {stop}", self.frames[0].readings.len());
        for frame in &self.frames {
            script += &format!("\n{}", frame.steps - std::mem::replace(&mut steps, frame.steps));
            script.extend(frame.readings.iter().map(|reading| format!(" {reading}")));
        }
        script
    }
}

fn drive(language: &Language, tree: &Tree, robot: &Robot, limit: u32, rng: &mut Rng) -> Vec<Frame> {
    let (course, mut frames) = (common::course(robot, rng), Vec::new());
    let episode = Episode { seed: rng.random(), ..Episode::new(&course, limit) };
    oracle::drive(language, tree, robot, episode, |frame| {
        let call = match frame.action.map(|action| &robot.actions[usize::from(action)]) {
            None => ("wait", 0.0),
            Some(action) if action.angle == 0.0 => ("drive", action.distance),
            Some(action) => ("turn", action.angle),
        };
        // A real sensor doesn't stop at the stated range, so the export has to.
        let readings = frame.readings.iter().zip(&robot.sensors).map(|(&mm, sensor)| {
            if mm >= sensor.range.round_ties_even() {
                rng.random_range(9000..9999) as f32
            } else {
                mm
            }
        });
        frames.push(Frame { call, steps: frame.state.moves, readings: readings.collect() });
    });
    frames
}

fn walk(language: &Language, tree: &Tree, limit: u32) -> Vec<Frame> {
    let calls = [("drive", 10.0), ("drive", -10.0), ("turn", -30.0), ("turn", 30.0)];
    let mut frames = Vec::new();
    oracle::walk(language, tree, &common::rons_room(), WalkLimit::exact(limit), |frame| {
        let call = calls[usize::from(frame.action.unwrap_or(0))];
        frames.push(Frame { call, steps: frame.state.steps, readings: frame.readings.clone() });
    });
    frames
}
