//! The written part of a wall follower, which finds it a wall from open floor.
//!
//! A follower turns towards its wall whenever it has lost it, so on open floor it circles. It can't
//! tell that from rounding a corner, so the search must come first and only once. Evolution seldom
//! finds that, since no part of it pays alone.

use thigmo_controller::Language;
use thigmo_gp::Sketch;
use thigmo_sexpr::Tree;
use thigmo_world::{Point, Robot, Sensor};

/// A sensor looks a way if it is less than 60 degrees off.
const LOOKING: f32 = 0.5;
/// The search ends this many cells from a wall. From farther, a follower may circle past it; with
/// less, a start in a wide passage would search, and could run into the end of a wall.
const NEAR: f32 = 1.05;
/// With coarser turns, in degrees, the search often fails and the followers are slower.
const MAX_TURN: f32 = 30.0;

/// For the EyeBot, with the holes in capitals:
///
/// ```text
/// (IfLess 378 Left
///   (IfLess Front Left TurnR Fwd)
///   (Progn2 TurnR (While TOO_NEAR Left FOLLOW)))
/// ```
///
/// The loop ends with a wall too near, so the next pass skips the search.
pub(super) struct Opening {
    /// 1 if the wall is to be on the left, and -1 if on the right.
    pub side: f32,
    text: String,
}

impl Opening {
    /// For the side that the sensors lean to, if the robot can see and turn as it must.
    pub fn of(robot: &Robot, is_offered: impl Fn(&str) -> bool) -> Option<Self> {
        let leftward = |s: &Sensor| s.y + robot.radius() * Point::direction(s.angle).y;
        let lean: f32 = robot.sensors.iter().map(leftward).sum();
        let side = if lean.round() < 0.0 { -1.0 } else { 1.0 };
        Self::towards(side, robot, &is_offered).or_else(|| Self::towards(-side, robot, &is_offered))
    }

    fn towards(side: f32, robot: &Robot, is_offered: impl Fn(&str) -> bool) -> Option<Self> {
        let looking = |degrees: f32| {
            let share = |sensor: &Sensor| Point::direction(sensor.angle - side * degrees).x;
            let sensors =
                robot.sensors.iter().filter(|it| it.measures_distance() && is_offered(&it.name));
            let best = sensors.min_by(|a, b| share(b).total_cmp(&share(a)));
            best.filter(|sensor| share(sensor) > LOOKING)
        };
        // One that looks a little to the other side also sees a wall that closes in from there.
        let ahead = looking(-25.0)?;
        let beside = looking(90.0).filter(|&beside| beside != ahead)?;
        let actions = || robot.actions.iter().filter(|action| is_offered(&action.name));
        let forward = actions().filter(|action| action.distance > 0.0);
        let forward = &forward.min_by(|a, b| a.distance.total_cmp(&b.distance))?.name;
        let away = actions().filter(|action| (-MAX_TURN..0.0).contains(&(action.angle * side)));
        let away = &away.min_by(|a, b| a.angle.abs().total_cmp(&b.angle.abs()))?.name;

        let near = (NEAR * robot.maze_cell()).min(0.9 * beside.range).round();
        let from_middle = ((robot.maze_cell() - robot.wall_thickness) / 2.0 - side * beside.y)
            / (side * Point::direction(beside.angle).y);
        // Only a first guess, since this number evolves.
        let too_near = (0.88 * from_middle).min(0.6 * near).floor();
        let wall = &beside.name;
        // Against the other sensor, some heading is always free. A shorter range would never be.
        let free = match ahead.range >= beside.range {
            true => wall.clone(),
            false => near.min(0.9 * ahead.range).round().to_string(),
        };
        let search = format!("(IfLess {} {free} {away} {forward})", ahead.name);
        let follow = format!("(Progn2 {away} (While {too_near} {wall} Skip))");
        Some(Self { side, text: format!("(IfLess {near} {wall} {search} {follow})") })
    }

    /// The opening, and the places of its holes: its last number and its last statement.
    fn parse(&self, language: &Language) -> (Tree, Vec<usize>) {
        let tree = language.set().parse(&self.text).expect("the names are the robot's");
        let last = tree.size() - 1;
        (tree, vec![last - 2, last])
    }

    /// `language`, which then marks the opening in a program's text.
    pub fn marked_in(&self, language: Language) -> Language {
        let (tree, holes) = self.parse(&language);
        language.with_opening(tree, holes)
    }

    pub fn sketch(&self, language: &Language) -> Sketch {
        let (tree, holes) = self.parse(language);
        Sketch::new(tree, |leaf| holes.contains(&leaf.index()))
    }
}
