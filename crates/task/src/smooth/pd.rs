//! The follower that a robot builder would write, with holes for its numbers.
//!
//! Its turn is proportional to the side distance plus a multiple of that distance's rate, and is
//! clamped both ways, so a lost wall gives a steady arc. A wall ahead slows it and turns it away,
//! and so may one that a diagonal sensor sees.

use thigmo_controller::smooth::{Language, Meaning};
use thigmo_gp::Sketch;
use thigmo_world::{Point, Robot, Sensor};

use super::senses::{SIDEWAYS, Senses};
use crate::Error;

/// The speed that tuning starts from, in percent. It is slow enough for most robots to get round.
const SPEED: f32 = 50.0;

/// One for each sensor that it could follow the wall by, alone and with each diagonal one before that.
pub(super) fn sketches(
    language: &Language,
    robot: &Robot,
    senses: &Senses,
) -> Result<Vec<Sketch>, Error> {
    let side = senses.hand.ok_or(Error::NoPdSensors)?.sign();
    let sensors = senses.sensors.iter().map(|&sensor| &robot.sensors[usize::from(sensor)]);
    let sensors = sensors.filter(|sensor| sensor.measures_distance());
    let aim = |sensor: &Sensor| Point::direction(side * sensor.angle);
    // Of two that look equally far ahead, the one away from the wall is the less disturbed by it.
    let forward = |sensor: &&Sensor| aim(sensor).x - 0.001 * aim(sensor).y;
    let front = sensors.clone().max_by(|a, b| forward(a).total_cmp(&forward(b)));
    let front = front.filter(|it| aim(it).y.abs() < SIDEWAYS).ok_or(Error::NoPdSensors)?;

    let (cell, base) = (robot.maze_cell(), robot.wheel_base());
    let half = (cell - robot.wall_thickness) / 2.0;
    // What a side sensor reads in the middle of a passage.
    let aside = |it: &Sensor| ((half - side * it.y).max(1.0) / aim(it).y).min(0.6 * it.range);
    let blend = |x: &str, [lo, hi]: [f32; 2], [speed, turn]: [f32; 2], beyond: &str| {
        format!("(Blend {x} {lo:.0} {hi:.0} (Drive {speed} {:.0}) {beyond})", side * turn)
    };
    let sketch = |(wall, diagonal): (&Sensor, Option<&Sensor>)| {
        // This turn rounds the end of a wall along the middle of the passage.
        let (arc, x) = (SPEED * base / cell, format!("(Ahead {} 200)", wall.name));
        let lost = format!("(Drive {SPEED} {:.0})", side * arc);
        let mut text = blend(&x, [0.5, 1.5].map(|it| it * aside(wall)), [SPEED, -arc], &lost);
        if let Some(diagonal) = diagonal {
            let ends = [0.7, 1.05].map(|it| it * aside(diagonal));
            text = blend(&diagonal.name, ends, [SPEED, -SPEED], &text);
        }
        let ahead = (half - front.x).max(1.0).min(0.6 * front.range);
        let text = blend(&front.name, [ahead, 1.5 * ahead], [0.0, -SPEED], &text);
        let tree = language.set().parse(&text).expect("the names are the language's");
        Sketch::new(tree, |leaf| language.meaning(leaf.op()) == Meaning::Number)
    };
    let walls = Vec::from_iter(sensors.filter(|it| aim(it).y > SIDEWAYS));
    let pairs = walls.iter().flat_map(|&wall| {
        let diagonals = walls.iter().filter(move |it| aim(it).x > aim(wall).x.max(0.0) + 0.1);
        diagonals.map(|&it| Some(it)).chain([None]).map(move |diagonal| (wall, diagonal))
    });
    let sketches = Vec::from_iter(pairs.map(sketch));
    if sketches.is_empty() { Err(Error::NoPdSensors) } else { Ok(sketches) }
}
