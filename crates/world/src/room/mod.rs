//! Koza's room as Ron built it: a point robot with twelve sensors, scored by the wall tiles it visits.
//!
//! Lengths are whole tenths of a foot. x runs east and y runs south. A heading is 0 to 11, in steps
//! of 30 degrees clockwise from north.

mod sensor_table;
mod walk;

pub use sensor_table::Survey;
pub use walk::{Move, Walk};

/// The side of a tile.
pub const TILE: i32 = 23;
/// The most tiles along a side of a room.
pub const MAX_SIDE: usize = 64;

/// Free and solid tiles inside four walls, and where the robot starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    pub(crate) solid: Vec<bool>,
    pub(crate) start: Stance,
}

/// Where the point robot is and which way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stance {
    /// East of the west wall.
    pub x: i32,
    /// South of the north wall.
    pub y: i32,
    /// Twelfths of a turn clockwise from north.
    pub heading: u8,
}

impl Room {
    /// Its width in tiles.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Its height in tiles.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Where the robot starts.
    pub fn start(&self) -> Stance {
        self.start
    }

    /// The column and row of every tile, row by row from the north.
    pub fn tiles(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let (columns, rows) = (self.columns as i32, self.rows as i32);
        (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)))
    }

    /// Whether the tile is solid, as all outside the room is.
    pub fn is_solid(&self, column: i32, row: i32) -> bool {
        let (column, row) = (column as usize, row as usize);
        column >= self.columns || row >= self.rows || self.solid[row * self.columns + column]
    }

    /// Whether the tile is free, and touches a solid one by a side or a corner.
    pub fn scores(&self, column: i32, row: i32) -> bool {
        !self.is_solid(column, row)
            && (0..9).any(|near| self.is_solid(column + near % 3 - 1, row + near / 3 - 1))
    }

    /// The best possible score.
    pub fn wall_tiles(&self) -> u32 {
        self.tiles().filter(|&(column, row)| self.scores(column, row)).count() as u32
    }

    /// Whether the point is on free floor. A solid tile includes its borders.
    pub fn is_free(&self, x: i32, y: i32) -> bool {
        let tiles = |at: i32| [at.saturating_sub(1).div_euclid(TILE), at.div_euclid(TILE)];
        tiles(x).iter().all(|&column| tiles(y).iter().all(|&row| !self.is_solid(column, row)))
    }
}
