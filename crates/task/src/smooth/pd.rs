//! The follower that a robot builder would write, with holes for its numbers.
//!
//! Its turn is proportional to the side distance plus a multiple of that distance's rate, and is
//! clamped both ways, so a lost wall gives a steady arc. A wall ahead slows it and turns it away.

use thigmo_controller::smooth::{Language, Meaning};
use thigmo_gp::Sketch;
use thigmo_world::{Point, Robot, Sensor};

use super::senses::{SIDEWAYS, Senses};
use crate::Error;

/// The speed that tuning starts from, in percent. It is slow enough for most robots to get round.
const SPEED: f32 = 50.0;

/// One for each sensor that it could follow the wall by.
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
    let sketch = |wall: &Sensor| {
        let ahead = (half - front.x).max(1.0).min(0.6 * front.range);
        let aside = ((half - side * wall.y).max(1.0) / aim(wall).y).min(0.6 * wall.range);
        let [near, far, inner, outer] = [ahead, 1.5 * ahead, 0.5 * aside, 1.5 * aside];
        // This turn rounds the end of a wall along the middle of the passage.
        let (arc, away) = (side * SPEED * base / cell, -side * SPEED);
        let (front, wall, back) = (&front.name, &wall.name, -arc);
        let text = format!(
            "(Blend {front} {near:.0} {far:.0} (Drive 0 {away}) (Blend (Ahead {wall} 200) \
             {inner:.0} {outer:.0} (Drive {SPEED} {back:.0}) (Drive {SPEED} {arc:.0})))"
        );
        let tree = language.set().parse(&text).expect("the names are the language's");
        Sketch::new(tree, |leaf| language.meaning(leaf.op()) == Meaning::Number)
    };
    let sketches = Vec::from_iter(sensors.filter(|it| aim(it).y > SIDEWAYS).map(sketch));
    if sketches.is_empty() { Err(Error::NoPdSensors) } else { Ok(sketches) }
}
