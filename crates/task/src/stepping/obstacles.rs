//! What in a robot's file keeps it from following a wall.

use super::SteppingTask;
use crate::{Obstacle, grammar::Primitives, obstacle::radians};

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
