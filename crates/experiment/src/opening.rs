//! A fixed opening that takes a wall follower to a wall.
//!
//! A follower turns towards its wall whenever it has lost it, so on open floor it circles. It can't
//! tell that from rounding a corner, so the search must come first and only once.

use thigmo_controller::oracle;
use thigmo_sexpr::Tree;
use thigmo_world::{Course, Episode, Map, Point, Pose, Robot, Sensor, Walls};

use crate::{Error, Experiment, Result, Suite, World};

/// Enough for a follower to go round, even with small turns and pauses between them.
const TRIAL_MOVES: u32 = 2000;
/// A sensor looks to a side if this much of its direction does.
const SIDEWAYS: f32 = 0.3;

impl Experiment {
    /// `follower` after an opening of up to 15 nodes: until a wall is near on the side that it
    /// follows, the robot drives ahead, and turns away from that side where a wall is in its way.
    ///
    /// A program that does not circle on open floor comes back as it is.
    pub fn with_opening(&self, follower: &Tree) -> Result<Tree> {
        let refuse = |cause: &str| Error::Call(format!("--find-wall: {cause}"));
        let World::Disc(world) = self.world() else { return Err(refuse("it is for disc robots")) };
        let (robot, set) = (world.robot(), self.language().set());
        let Some(side) = self.circles_towards(robot, follower) else { return Ok(follower.clone()) };
        let lack = "the robot needs a move forward, a turn each way, and sensors that look ahead \
                    and to the side that the program follows";
        let text = opening(robot, side, &set.compact(follower)).ok_or_else(|| refuse(lack))?;
        set.parse(&text).map_err(|error| refuse(&error.message))
    }

    /// Whether `tree` fails the episode with this seed where an opening might serve it.
    pub fn lacks_opening(&self, tree: &Tree, suite: &Suite, failed_seed: u64) -> bool {
        let (World::Disc(world), Some(setup)) = (self.world(), self.setup(suite, failed_seed))
        else {
            return false;
        };
        let (robot, Episode { course, start, .. }) = (world.robot(), setup.episode());
        course.map().walls.clearance(start.at) > robot.maze_cell()
            && self.circles_towards(robot, tree).is_some()
    }

    /// 1 if `tree` goes round to the left with no wall in sight, and -1 if to the right.
    fn circles_towards(&self, robot: &Robot, tree: &Tree) -> Option<f32> {
        let start = Pose::default();
        let floor = Map { walls: Walls::Lines(Vec::new()), start, goal: None, route: 0.0 };
        let (course, mut turned) = (Course::new(floor, robot.diameter), 0.0);
        oracle::drive(self.language(), tree, robot, Episode::new(&course, TRIAL_MOVES), |frame| {
            turned += frame.action.map_or(0.0, |action| robot.actions[usize::from(action)].angle);
        });
        (turned.abs() >= 360.0).then_some(turned.signum())
    }
}

fn opening(robot: &Robot, side: f32, follower: &str) -> Option<String> {
    let looking = |way: Point| {
        let share = |angle: f32| Point::direction(angle).dot(way);
        let sensors = robot.sensors.iter().filter(|sensor| share(sensor.angle) > SIDEWAYS);
        sensors.min_by(|a, b| share(b.angle).total_cmp(&share(a.angle)))
    };
    let (ahead, wall_side) = (looking(Point::new(1.0, 0.0))?, looking(Point::new(0.0, side))?);
    let forward = robot.actions.iter().filter(|action| action.distance > 0.0);
    let forward = forward.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
    let away = robot.actions.iter().filter(|action| action.angle * side < 0.0);
    let away = &away.min_by(|a, b| a.angle.abs().total_cmp(&b.angle.abs()))?.name;

    // Some followers circle tightly, so the wall must be close before they take over.
    let near =
        |sensor: &Sensor| (robot.radius() + 1.1 * forward.distance).min(0.9 * sensor.range).round();
    let mut search = forward.name.clone();
    for sensor in [Some(ahead), looking(Point::new(0.0, -side))].into_iter().flatten() {
        search = format!("(IfLess {} {} {away} {search})", sensor.name, near(sensor));
    }
    let for_ever = format!("(While -1 {} {follower})", ahead.name);
    Some(format!("(IfLess {} {} {search} {for_ever})", near(wall_side), wall_side.name))
}
