//! Readings that missed a wall, as a sonar's do when its echo is lost.

use thigmo_world::{Point, Segment};

use crate::{trace::Trace, trial::Trial};

/// Noise can take a wall beyond this share of the range out of sight, which is no miss.
const SURELY_IN_RANGE: f32 = 0.8;

/// For each step of `trace`, whether `sensor` saw nothing although it pointed at a wall in range.
/// Empty for a sensor that never misses.
pub(crate) fn lost(trial: &Trial<'_>, trace: &Trace, sensor: usize) -> Vec<bool> {
    let view = &trial.robot.sensors[sensor];
    let Some(([x, y, angle], range)) = view.ray.zip(view.range).filter(|_| view.may_miss) else {
        return Vec::new();
    };
    let (mut centre, mut nearby) = (None::<Point>, Vec::new());
    let is_lost = |step: usize| {
        if trace.readings(step)[sensor] < range {
            return false;
        }
        let standing = trace.steps[step].standing;
        let heading = trial.scene.axes.degrees(standing.heading);
        let ahead = Point::direction(heading);
        let from = standing.at + ahead * x + ahead.left() * y;
        if centre.is_none_or(|centre| (from - centre).length() > range) {
            let walls = trial.scene.walls.iter().filter(|it| it.distance_to(from) < 2.0 * range);
            (centre, nearby) = (Some(from), walls.flat_map(|wall| wall.faces()).collect());
        }
        let to = from + Point::direction(heading + angle) * (SURELY_IN_RANGE * range);
        let sight = Segment { a: from, b: to };
        nearby.iter().any(|&face| parts(sight, face) && parts(face, sight))
    };
    (0..trace.steps.len()).map(is_lost).collect()
}

/// Whether the ends of `other` lie on different sides of `line`.
fn parts(line: Segment, other: Segment) -> bool {
    let is_left = |point: Point| (point - line.a).dot((line.b - line.a).left()) > 0.0;
    is_left(other.a) != is_left(other.b)
}
