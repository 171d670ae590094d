//! How many moves a robot needs, against the EyeBot for which the limits were chosen.

use thigmo_world::{Action, Episode, Robot, Timing, Wheels};

/// The EyeBot crosses a cell in this many moves, and turns by this many degrees.
const MOVES_PER_CELL: f32 = 3.6;
const TURN: f32 = 15.0;
/// A finer turn than this, in degrees, earns no more moves.
const FINEST_TURN: f32 = 1.0;
const READINGS_A_CELL: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    stride: f32,
    /// How many times the EyeBot's moves it needs for its straight moves, and for its turns.
    driving: f32,
    turning: f32,
}

impl Pace {
    pub fn of(robot: &Robot) -> Self {
        let widest = |side: f32| {
            let turns = robot.actions.iter().map(|action| side * action.angle);
            turns.filter(|&angle| angle > 0.0).reduce(f32::max)
        };
        let turn = [1.0, -1.0].into_iter().filter_map(widest).fold(TURN, f32::min);
        Self {
            stride: stride(robot),
            driving: (robot.maze_cell() / stride(robot) / MOVES_PER_CELL).max(1.0),
            turning: TURN / turn.max(FINEST_TURN),
        }
    }

    /// This robot's moves, where the EyeBot gets `moves` in maps of its own scale.
    pub fn scaled(self, moves: f32) -> u32 {
        ((moves * self.driving.max(self.turning)).round() as u32).min(Episode::MAX_LIMIT)
    }

    /// The strides in `distance`, and more if the robot's turns are finer than its strides are short.
    pub fn moves_for(self, distance: f32) -> f32 {
        distance / self.stride * (self.turning / self.driving).max(1.0)
    }
}

/// The wheels of a robot that has no actions. Its moves are ticks.
fn wheels(robot: &Robot) -> Option<Wheels> {
    robot.wheels.filter(|_| robot.actions.is_empty())
}

/// How far a move takes the robot. A tick counts as one at half the top speed, or less if lag or
/// slow sensors keep the robot from using its speed: a cell takes a second, and ten readings.
pub(super) fn stride(robot: &Robot) -> f32 {
    let tick = |it: Wheels| {
        let slowest = it.sampling(&robot.sensors).iter().map(|it| it.every).max().unwrap_or(1);
        let ticks_a_cell = (1000.0 / it.tick).max(READINGS_A_CELL * slowest as f32);
        (it.top_speed / 2.0 * it.tick / 1000.0).min(robot.maze_cell() / ticks_a_cell)
    };
    wheels(robot).map_or(robot.stride(), tick)
}

/// The seconds of a tick, or of the robot's slowest action with the pause after it.
pub(super) fn slowest_move(robot: &Robot) -> f32 {
    if let Some(wheels) = wheels(robot) {
        return wheels.tick / 1000.0;
    }
    let Timing { speed, turn_rate, .. } = robot.timing;
    let seconds = |action: &Action| action.distance.abs() / speed + action.angle.abs() / turn_rate;
    robot.actions.iter().map(seconds).fold(0.0, f32::max) + robot.pause_seconds()
}
