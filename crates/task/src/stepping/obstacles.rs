//! What in a robot's file keeps it from following a wall.

use std::f32::consts::{PI, TAU};

use super::SteppingTask;
use crate::{Obstacle, grammar::Primitives};

pub(super) fn obstacles(task: &SteppingTask) -> Vec<Obstacle> {
    let Ok(primitives) = Primitives::new(&task.language, &task.settings.language) else {
        return Vec::new();
    };
    let actions = || task.robot.actions.iter().filter(|action| primitives.has(&action.name));
    let turns = actions().filter(|action| action.angle != 0.0);
    let turns = Vec::from_iter(turns.map(|turn| (&turn.name, turn.angle)));
    let sensors = Vec::from_iter(task.robot.sensors.iter().map(|it| (&it.name, it.angle)));
    let found = [
        turns.is_empty().then_some(Obstacle::NoTurn),
        radians(&turns).or_else(|| radians(&sensors)),
        one_way(&turns),
        actions().all(|action| action.distance == 0.0).then_some(Obstacle::NoMove),
        primitives.sensors().is_empty().then_some(Obstacle::Blind),
    ];
    found.into_iter().flatten().collect()
}

/// The largest of `angles`, if it is no whole number and is a multiple of 5 degrees in radians. A
/// fine turn in degrees, such as 2.5 or 5.625, is not.
pub(crate) fn radians(angles: &[(&String, f32)]) -> Option<Obstacle> {
    let &(name, angle) = angles.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
    let (size, fives) = (angle.abs(), angle * 36.0 / PI);
    let is_round = (fives - fives.round()).abs() < 0.08 && (4.0 * size).fract() != 0.0;
    (size > 0.0 && size < 1.0 || size < TAU && is_round)
        .then(|| Obstacle::Radians { name: name.clone(), angle })
}

fn one_way(turns: &[(&String, f32)]) -> Option<Obstacle> {
    let &(first, angle) = turns.first()?;
    if turns.iter().any(|turn| turn.1 * angle < 0.0 || turn.1.abs() >= 180.0) {
        return None;
    }
    Some(match turns[1..].iter().find(|turn| turn.1 == angle) {
        Some(&(second, _)) => {
            Obstacle::SameTurns { first: first.clone(), second: second.clone(), angle }
        }
        None => Obstacle::OneWayTurns { side: if angle > 0.0 { "left" } else { "right" } },
    })
}
