//! The squares by which a disc robot's progress is counted.

use crate::{Point, Rect, Walls};

/// Squares laid over a map. An episode counts those that the robot's centre enters.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    /// The lower left corner of the first.
    pub origin: Point,
    /// The side of each, in mm.
    pub size: f32,
    /// How many lie in a row.
    pub columns: usize,
    /// How many rows there are.
    pub rows: usize,
    /// For a task of visiting tiles: which ones score, row by row. Otherwise empty.
    pub scoring: Vec<bool>,
}

/// Keeps the number of a tile exact in an `f32`, however small the robot.
const MAX_ACROSS: f32 = 2000.0;

impl Tiles {
    /// Tiles of `size` over `floor`, none of which score.
    pub fn over(floor: Rect, size: f32) -> Self {
        let count = |mm: f32| ((mm / size - 0.001).ceil() as usize).max(1);
        let (columns, rows) = (count(floor.size().x), count(floor.size().y));
        Self { origin: floor.min, size, columns, rows, scoring: Vec::new() }
    }

    /// The cells of a maze that the robot fits, and otherwise squares of two robot diameters.
    pub fn for_progress(walls: &Walls, diameter: f32) -> Self {
        match walls {
            Walls::Grid(grid) if grid.cell_size >= diameter => {
                Self::over(grid.bounds(), grid.cell_size)
            }
            _ => {
                let floor = walls.bounds();
                let least = floor.size().x.max(floor.size().y) / MAX_ACROSS;
                Self::over(floor, least.max(2.0 * diameter))
            }
        }
    }

    /// The floor that tile `index` covers.
    pub fn square(&self, index: usize) -> Rect {
        let place = Point::new((index % self.columns) as f32, (index / self.columns) as f32);
        let min = self.origin + place * self.size;
        Rect { min, max: min + Point::new(self.size, self.size) }
    }

    /// The tile that holds `point`, or else the nearest.
    pub fn index(&self, point: Point) -> usize {
        let along = |mm: f32, count: usize| ((mm / self.size) as usize).min(count - 1);
        let Point { x, y } = point - self.origin;
        along(y, self.rows) * self.columns + along(x, self.columns)
    }

    /// How many tiles score.
    pub fn scoring_count(&self) -> u32 {
        self.scoring.iter().filter(|&&scores| scores).count() as u32
    }
}
