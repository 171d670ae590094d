//! A map made ready for a robot.

use std::sync::OnceLock;

use super::{
    cells::{Cells, posts},
    lines::Lines,
    nearby::Nearby,
};
use crate::{Map, Tiles, Walls};

/// A map with the tables that make rays and moves fast for robots of one size. Threads
/// can share it, and so can any number of episodes.
///
/// ```
/// use thigmo_world::{Course, formats};
///
/// let map = formats::read_maz(" _____\n|R____|\n360")?.place(186.0)?.map;
/// let course = Course::new(map, 186.0);
/// assert_eq!((course.tiles().columns, course.tiles().size), (3, 360.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Course {
    map: Map,
    tiles: Tiles,
    pub(super) scoring_tiles: u32,
    pub(super) diameter: f32,
    pub(super) index: Index,
    nearby: OnceLock<Nearby>,
    cone_words: OnceLock<Vec<u32>>,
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
        Self {
            map,
            scoring_tiles: tiles.scoring_count(),
            tiles,
            diameter,
            index,
            nearby: OnceLock::new(),
            cone_words: OnceLock::new(),
        }
    }

    /// Made on first use, since rays and discs do without it.
    #[inline(always)]
    pub(super) fn nearby(&self) -> &Nearby {
        self.nearby.get_or_init(|| Nearby::new(&self.map.walls, self.diameter))
    }

    /// For a grid with thin walls. Made on first use too.
    pub(super) fn cone_words(&self) -> Option<&[u32]> {
        match (&self.index, &self.map.walls) {
            (Index::Cells(_), Walls::Grid(grid)) if grid.thickness == 0.0 => {
                Some(self.cone_words.get_or_init(|| posts::words(grid)))
            }
            _ => None,
        }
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
