//! What each population of a stepping robot breeds from.

use thigmo_gp::Grammar;
use thigmo_world::{Point, Robot};

use super::{SteppingTask, opening::Opening};
use crate::{
    Error,
    grammar::{Drive, Primitives},
    settings::{Aim, TaskSettings},
};

/// The written part of each program, for a task with `own` maps of the user's.
pub(super) fn opening(
    robot: &Robot,
    settings: &TaskSettings,
    own: usize,
    primitives: &Primitives<'_>,
) -> Option<Opening> {
    // The user's maps alone may call for something other than a wall follower.
    let is_wanted =
        settings.language.opening && settings.aim == Aim::Goal && settings.training.generates(own);
    is_wanted.then(|| Opening::of(robot, |name| primitives.has(name))).flatten()
}

/// One grammar for all populations, or one for each subset of the sensors.
pub(super) fn grammars(task: &SteppingTask) -> Result<Vec<Grammar>, Error> {
    let SteppingTask { robot, language, settings, curriculum, .. } = task;
    let primitives = Primitives::new(language, &settings.language)?;
    let opening = opening(robot, settings, curriculum.own_maps(), &primitives);
    let sides = opening.as_ref().map_or(vec![1.0, -1.0], |opening| vec![opening.side]);
    let subsets = match settings.language.sensor_subsets {
        true => halves(&primitives.sensors(), robot, &sides),
        false => vec![primitives.sensors()],
    };
    let grammar = |sensors: &Vec<u8>| {
        let drive = |action| drive(robot, action, sensors);
        let grammar = primitives.grammar(sensors, thresholds(robot), drive)?;
        Ok(match &opening {
            Some(opening) => grammar.sketched(opening.sketch(language)),
            None => grammar,
        })
    };
    subsets.iter().map(grammar).collect()
}

fn drive(robot: &Robot, action: u8, sensors: &[u8]) -> Drive {
    let looks_back =
        |&sensor: &u8| Point::direction(robot.sensors[usize::from(sensor)].angle).x < -0.7;
    let can_go_ahead = robot.actions.iter().any(|action| action.distance > 0.0);
    match robot.actions[usize::from(action)].distance {
        mm if mm > 0.0 => Drive::Ahead,
        mm if mm < 0.0 && can_go_ahead && !sensors.iter().any(looks_back) => Drive::Blind,
        _ => Drive::Other,
    }
}

/// Thresholds are born between the distances that matter to this robot in its mazes.
fn thresholds(robot: &Robot) -> [f32; 2] {
    let rangers = || robot.sensors.iter().filter(|sensor| sensor.measures_distance());
    let range = rangers().map(|sensor| sensor.range).reduce(f32::max).unwrap_or(f32::MAX);
    let blind =
        rangers().map(|it| it.fold_back.max(it.min_range())).reduce(f32::min).unwrap_or(0.0);
    let most = range.min(1.1 * robot.maze_cell());
    [blind.max(robot.clearance).max(most / 20.0).min(most), most]
}

/// The sensors on each of `sides`, where 1 is left and -1 right. One whose beam looks ahead is on both.
fn halves(sensors: &[u8], robot: &Robot, sides: &[f32]) -> Vec<Vec<u8>> {
    let half = |sign: f32| {
        let sees = |&sensor: &u8| {
            let sensor = &robot.sensors[usize::from(sensor)];
            let edges = [-0.5, 0.0, 0.5].map(|share| sensor.angle + share * sensor.beam());
            edges.into_iter().any(|angle| sign * Point::direction(angle).y > -0.3)
        };
        sensors.iter().copied().filter(sees).collect()
    };
    let mut halves: Vec<Vec<u8>> = sides.iter().copied().map(half).collect();
    halves.retain(|half| half.len() > 1);
    if halves.is_empty() { vec![sensors.to_vec()] } else { halves }
}
