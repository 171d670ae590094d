//! A map made ready for a robot.

use super::{cells::Cells, lines::Lines};
use crate::{Map, Tiles, Walls};

/// A map with the tables that make rays and moves fast for robots of one size.
#[derive(Debug)]
pub struct Course {
    map: Map,
    tiles: Tiles,
    pub(super) scoring_tiles: u32,
    pub(super) diameter: f32,
    pub(super) index: Index,
}

#[derive(Debug)]
pub(super) enum Index {
    Cells(Cells),
    Lines(Lines),
}

impl Course {
    /// For driving to the goal of `map`.
    pub fn new(map: Map, diameter: f32) -> Self {
        let tiles = Tiles::for_progress(&map.walls, diameter);
        Self::with_tiles(map, diameter, tiles)
    }

    /// With tiles of the caller's. If any of them score, visiting all those solves the course.
    pub fn with_tiles(map: Map, diameter: f32, tiles: Tiles) -> Self {
        let index = match &map.walls {
            Walls::Grid(grid) if Cells::suit(grid, map.start.at, diameter) => {
                Index::Cells(Cells::new(grid))
            }
            walls => Index::Lines(Lines::new(walls.faces(), diameter)),
        };
        Self { map, scoring_tiles: tiles.scoring_count(), tiles, diameter, index }
    }

    /// The map that it was made from.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The tiles by which progress is counted.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// How many of them score.
    pub fn scoring_tiles(&self) -> u32 {
        self.scoring_tiles
    }
}
