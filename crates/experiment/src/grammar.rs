//! Which primitives each population breeds from, and how often it draws each.

use thigmo_controller::{Language, Meaning, simplify};
use thigmo_gp::{Constants, Grammar};
use thigmo_sexpr::{Node, Tree};
use thigmo_world::{Point, Robot};

use crate::{World, error::BadSetting, opening::Opening, settings::Settings};

/// One grammar for all populations, or one for each subset of the sensors.
pub(crate) fn grammars(
    settings: &Settings,
    language: &Language,
    world: &World,
) -> Result<Vec<Grammar>, BadSetting> {
    let vocabulary = &settings.language;
    let set = if vocabulary.typed { language.typed_set() } else { language.set() };
    let mut left_out = Vec::new();
    for name in &vocabulary.leave_out {
        let near = thigmo_sexpr::nearest(name, set.iter().map(|(_, primitive)| primitive.name()));
        match (set.find(name), near) {
            (Some(op), _) => left_out.push(op),
            // A preset leaves out one of the paper's thresholds, which other robots don't have.
            (None, _) if name == "Med" => {}
            (None, near) => {
                let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                return Err(BadSetting::new(
                    "language.leave_out",
                    format!("the robot has no `{name}`{hint}"),
                ));
            }
        }
    }
    let offered = set.iter().filter(|(op, _)| !left_out.contains(op));
    let sensors = offered.filter_map(|(op, _)| match language.meaning(op) {
        Meaning::Sense(sensor) => Some(sensor),
        _ => None,
    });
    let sensors: Vec<_> = sensors.collect();
    let has_thresholds = set.iter().any(|(op, _)| {
        op != language.skip() && matches!(language.meaning(op), Meaning::Constant(_))
    });
    let numbers = vocabulary.numbers || !has_thresholds;

    let grammar = |sensors: Vec<u8>| {
        let weight = |op| match language.meaning(op) {
            _ if left_out.contains(&op) => 0.0,
            _ if op == language.skip() => 0.5 * f64::from(vocabulary.typed),
            Meaning::While => 0.5 * f64::from(vocabulary.loops),
            Meaning::Sense(sensor) => f64::from(sensors.contains(&sensor)),
            Meaning::Constant(_) => f64::from(!numbers),
            Meaning::Number if !numbers => 0.0,
            // With one of two numbers redrawn, four tests in five are of a sensor against a number.
            Meaning::Number if vocabulary.typed => 1.25 * sensors.len().max(1) as f64,
            Meaning::Act(action) => match drive(world, action, &sensors) {
                Drive::Blind if vocabulary.no_blind_moves => 0.0,
                Drive::Ahead if vocabulary.typed => 2.0,
                _ => 1.0,
            },
            _ => 1.0,
        };
        let (grammar, language) =
            (Grammar::weighted(set, weight, constants(world))?, language.clone());
        Ok(if vocabulary.no_dead_code {
            grammar.filtered(move |tree| is_lean(&language, tree))
        } else {
            grammar
        })
    };
    let World::Disc(world) = world else { return Ok(vec![grammar(sensors)?]) };
    let robot = world.robot();
    let is_offered = |name: &str| set.find(name).is_some_and(|op| !left_out.contains(&op));
    let opening = settings.wants_opening().then(|| Opening::of(robot, is_offered)).flatten();
    let sides = opening.as_ref().map_or(vec![1.0, -1.0], |opening| vec![opening.side]);
    let subsets =
        if vocabulary.sensor_subsets { halves(&sensors, robot, &sides) } else { vec![sensors] };
    let sketched = |grammar: Grammar| match &opening {
        Some(opening) => grammar.sketched(opening.sketch(language)),
        None => grammar,
    };
    subsets.into_iter().map(|sensors| grammar(sensors).map(sketched)).collect()
}

/// Whether `tree` has nothing to simplify, and no test of two numbers to hide a loop in.
fn is_lean(language: &Language, tree: &Tree) -> bool {
    let is_number = |node: &Node| language.meaning(node.op()) == Meaning::Number;
    !tree.nodes().windows(2).any(|pair| pair.iter().all(is_number))
        && simplify(language, tree).size() == tree.size()
}

enum Drive {
    Ahead,
    /// Backwards, with no sensor that looks that way.
    Blind,
    Other,
}

fn drive(world: &World, action: u8, sensors: &[u8]) -> Drive {
    let World::Disc(world) = world else {
        return if action == 0 { Drive::Ahead } else { Drive::Other };
    };
    let robot = world.robot();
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
fn constants(world: &World) -> Constants {
    let (min, max) = match world {
        World::Room(_) => (10.0, 70.0),
        World::Disc(world) => {
            let robot = world.robot();
            let range = robot.sensors.iter().map(|sensor| sensor.range).fold(0.0, f32::max);
            let blind =
                robot.sensors.iter().map(|sensor| sensor.fold_back).fold(f32::MAX, f32::min);
            let max = range.min(1.1 * robot.maze_cell());
            (blind.max(robot.clearance).max(max / 20.0).min(max), max)
        }
    };
    Constants { min, max, logarithmic: true, whole: true }
}

/// The sensors on each of `sides`, where 1 is left and -1 right. One that looks ahead is on both.
fn halves(sensors: &[u8], robot: &Robot, sides: &[f32]) -> Vec<Vec<u8>> {
    let leftward = |sensor: u8| Point::direction(robot.sensors[usize::from(sensor)].angle).y;
    let half = |sign: f32| {
        sensors.iter().copied().filter(|&sensor| sign * leftward(sensor) > -0.3).collect()
    };
    let mut halves: Vec<Vec<u8>> = sides.iter().copied().map(half).collect();
    halves.retain(|half| half.len() > 1);
    if halves.is_empty() { vec![sensors.to_vec()] } else { halves }
}
