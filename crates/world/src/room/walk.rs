//! The point robot on its way through a room.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    Stance, Survey,
    sensor_table::{LEAST, OPEN, Spot, TILE_NUMBER},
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
    /// The place of `spot` in the survey.
    place: usize,
    spot: &'a Spot,
    /// The row of [`SIGHTS`] for the heading.
    sights: &'static [u8; 16],
    steps: u32,
    visited: Vec<bool>,
}

/// For each heading, where each sensor's reading is in a [`Spot`]. For a ray, that is its own heading.
static SIGHTS: [[u8; 16]; 16] = {
    let (mut sights, mut at) = ([[LEAST as u8; 16]; 16], 0);
    while at < 12 * 12 {
        sights[at / 12][at % 12] = ((at / 12 + at % 12 + 9) % 12) as u8;
        at += 1;
    }
    sights
};

impl<'a> Walk<'a> {
    /// The robot at the room's start.
    #[inline]
    pub fn new(survey: &'a Survey) -> Self {
        let Stance { x, y, heading } = survey.room().start();
        let (place, sights) = (survey.place(x, y), &SIGHTS[usize::from(heading)]);
        let visited = vec![false; survey.wall_tiles() as usize + 1];
        Self { survey, place, spot: survey.spot(place), sights, steps: 0, visited }
    }

    /// The distance to the first wall for sensor 0 to 11. Sensor 3 looks ahead, 0 left and 6 right.
    /// Sensor 12 gives the least of those twelve.
    ///
    /// # Panics
    /// If there is no such sensor.
    #[inline(always)]
    pub fn sensor(&self, sensor: u8) -> u16 {
        assert!(usize::from(sensor) <= LEAST, "the point robot has sensors 0 to 12");
        self.spot[self.sight(sensor)].load(Relaxed)
    }

    /// The least of the three sensors that look ahead.
    #[inline(always)]
    pub fn ahead(&self) -> u16 {
        self.sensor(2).min(self.sensor(3)).min(self.sensor(4))
    }

    /// Makes the move unless a wall is too near. Only a move that is made counts as a step.
    #[inline(always)]
    pub fn act(&mut self, action: Move) {
        let way = self.sight(match action {
            Move::Left => 2,
            Move::Forward => 3,
            Move::Right => 4,
            Move::Backward => 9,
        });
        if let Move::Left | Move::Right = action {
            self.sights = &SIGHTS[way];
        } else if self.spot[OPEN].load(Relaxed) >> way & 1 == 1 {
            self.place = self.survey.step(self.place, way);
            self.spot = self.survey.spot(self.place);
            self.visited[usize::from(self.spot[TILE_NUMBER].load(Relaxed))] = true;
        } else {
            return;
        }
        self.steps += 1;
    }

    /// Counts `steps` without making them: for laps that end where they start and visit nothing new.
    #[inline]
    pub fn skip(&mut self, steps: u32) {
        self.steps += steps;
    }

    /// Where the robot is.
    #[inline]
    pub fn stance(&self) -> Stance {
        let (x, y) = self.survey.point(self.place);
        Stance { x, y, heading: self.sights[3] }
    }

    /// A number for [`Self::stance`] that is quicker to get and to compare.
    #[inline]
    pub fn stance_number(&self) -> usize {
        self.place * 16 + self.sight(3)
    }

    /// The turns and the moves that were made.
    #[inline]
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The scoring tiles that a move has ended on.
    #[inline]
    pub fn tiles(&self) -> u32 {
        self.visited[1..].iter().map(|&visited| u32::from(visited)).sum()
    }

    #[inline(always)]
    fn sight(&self, sensor: u8) -> usize {
        usize::from(self.sights[usize::from(sensor) % 16]) % 16
    }
}
