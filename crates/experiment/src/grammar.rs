//! Which primitives each population breeds from, and how often it draws each.

use thigmo_controller::{Language, Meaning};
use thigmo_gp::{Constants, Grammar};

use crate::{World, error::BadSetting, settings::Settings};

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
    let has_thresholds =
        set.iter().any(|(op, _)| matches!(language.meaning(op), Meaning::Constant(_)));
    let numbers = vocabulary.numbers || !has_thresholds;

    let grammar = |sensors: Vec<u8>| {
        let weight = |op| match language.meaning(op) {
            _ if left_out.contains(&op) => 0.0,
            Meaning::While if !vocabulary.loops => 0.0,
            Meaning::While => 0.5,
            Meaning::Sense(sensor) => f64::from(sensors.contains(&sensor)),
            Meaning::Constant(_) => f64::from(!numbers),
            Meaning::Number if !numbers => 0.0,
            // With one of two numbers redrawn, four tests in five are of a sensor against a number.
            Meaning::Number if vocabulary.typed => 1.25 * sensors.len().max(1) as f64,
            Meaning::Act(action) if vocabulary.typed && drives_ahead(world, action) => 2.0,
            _ => 1.0,
        };
        Ok(Grammar::weighted(set, weight, constants(world))?)
    };
    match world {
        World::Disc(world) if vocabulary.sensor_subsets => {
            subsets(&sensors, world.robot()).into_iter().map(grammar).collect()
        }
        _ => Ok(vec![grammar(sensors)?]),
    }
}

fn drives_ahead(world: &World, action: u8) -> bool {
    match world {
        World::Room(_) => action == 0,
        World::Disc(world) => world.robot().actions[usize::from(action)].distance > 0.0,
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
            let max = range.min(2.2 * robot.maze_cell());
            (blind.max(robot.clearance).max(max / 20.0).min(max), max)
        }
    };
    Constants { min, max, logarithmic: true, whole: true }
}

/// The sensors of the left half, and those of the right half. One that looks ahead is in both.
fn subsets(sensors: &[u8], robot: &thigmo_world::Robot) -> Vec<Vec<u8>> {
    let leftward =
        |sensor: u8| thigmo_world::Point::direction(robot.sensors[usize::from(sensor)].angle).y;
    let half = |sign: f32| {
        sensors.iter().copied().filter(|&sensor| sign * leftward(sensor) > -0.3).collect()
    };
    let mut halves: Vec<Vec<u8>> = vec![half(1.0), half(-1.0)];
    halves.retain(|half| half.len() > 1);
    if halves.is_empty() { vec![sensors.to_vec()] } else { halves }
}
