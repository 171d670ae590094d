//! The point robot on its way through a room.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    Stance, Survey,
    survey::{LEAST, OPEN, STEPS, Spot, TILE_NUMBER},
};

/// What the point robot can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// One foot ahead, if the way is clear.
    Forward,
    /// One foot back, if the way is clear.
    Backward,
    /// 30 degrees clockwise.
    Right,
    /// 30 degrees anticlockwise.
    Left,
}

/// The point robot, and what it has done so far.
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    survey: &'a Survey,
    spot: &'a Spot,
    stance: Stance,
    steps: u32,
    visited: Vec<bool>,
}

/// A heading modulo 12.
const WRAP: [u8; 32] = {
    let (mut wrap, mut heading) = ([0; 32], 0);
    while heading < 32 {
        wrap[heading] = heading as u8 % 12;
        heading += 1;
    }
    wrap
};

impl<'a> Walk<'a> {
    /// The robot at the room's start.
    pub fn new(survey: &'a Survey) -> Self {
        let stance = survey.room().start();
        let visited = vec![false; survey.wall_tiles() as usize + 1];
        Self { survey, spot: survey.spot(stance.x, stance.y), stance, steps: 0, visited }
    }

    /// The distance to the first wall for sensor 0 to 11. Sensor 3 looks ahead, 0 left and 6 right.
    #[inline]
    pub fn sensor(&self, sensor: u8) -> u16 {
        self.spot[usize::from(self.turned(sensor + 9)) % 16].load(Relaxed)
    }

    /// The least of the twelve sensors.
    #[inline]
    pub fn least(&self) -> u16 {
        self.spot[LEAST].load(Relaxed)
    }

    /// The least of the three sensors that look ahead.
    #[inline]
    pub fn ahead(&self) -> u16 {
        self.sensor(2).min(self.sensor(3)).min(self.sensor(4))
    }

    /// Makes the move unless a wall is too near. Only a move that is made counts as a step.
    #[inline]
    pub fn act(&mut self, action: Move) {
        match action {
            Move::Right | Move::Left => {
                self.stance.heading = self.turned(if action == Move::Right { 1 } else { 11 });
            }
            Move::Forward | Move::Backward => {
                let way = self.turned(if action == Move::Forward { 0 } else { 6 });
                if self.spot[OPEN].load(Relaxed) >> way & 1 == 0 {
                    return;
                }
                let (dx, dy) = STEPS[usize::from(way)];
                self.stance.x += dx;
                self.stance.y += dy;
                self.spot = self.survey.spot(self.stance.x, self.stance.y);
                self.visited[usize::from(self.spot[TILE_NUMBER].load(Relaxed))] = true;
            }
        }
        self.steps += 1;
    }

    /// Where the robot is.
    #[inline]
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// The turns and the moves that were made.
    #[inline]
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The scoring tiles that a move has ended on.
    pub fn tiles(&self) -> u32 {
        self.visited[1..].iter().map(|&visited| u32::from(visited)).sum()
    }

    #[inline]
    fn turned(&self, twelfths: u8) -> u8 {
        WRAP[usize::from(self.stance.heading + twelfths) % 32]
    }
}
