//! What a caller can say about a map, over what its file says.

use super::{Goal, PlacementError, Start};
use crate::Robot;

/// The robot that a map is placed for, and whatever is to differ from the file. Lengths are mm.
///
/// ```
/// use thigmo_world::{Placement, Point, formats};
///
/// let drawing = formats::read_maz(" _____\n|_____|")?;
/// let start = Some("1250,250,180".parse()?);
/// let options = Placement { cell_size: Some(500.0), start, ..Placement::new(186.0) };
/// let placed = drawing.place_with(&options)?;
/// assert_eq!(placed.map.goal.unwrap().centre(), Point::new(250.0, 250.0));
/// assert_eq!(placed.along_wall, Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The width of the robot.
    pub diameter: f32,
    /// The cell size and wall thickness that the robot is built for, if its file states them.
    pub own_maze: Option<(f32, f32)>,
    /// Where it starts.
    pub start: Option<Start>,
    /// Where it must get to.
    pub goal: Option<Goal>,
    /// The side of a cell or a tile, in formats that have them.
    pub cell_size: Option<f32>,
    /// The thickness of every wall, in formats that draw walls as lines.
    pub wall_thickness: Option<f32>,
    /// Makes the task to visit the tiles of this size along the walls, in place of a goal.
    pub tile_size: Option<f32>,
}

impl Placement {
    /// For a robot of this diameter, with all else left to the file.
    pub fn new(diameter: f32) -> Self {
        let (cell_size, wall_thickness, tile_size) = (None, None, None);
        let (own_maze, start, goal) = (None, None, None);
        Self { diameter, own_maze, start, goal, cell_size, wall_thickness, tile_size }
    }

    /// For `robot`, with all else left to the file.
    pub fn of(robot: &Robot) -> Self {
        let own_maze = robot.cell_size.map(|cell| (cell, robot.wall_thickness));
        Self { own_maze, ..Self::new(robot.diameter) }
    }

    pub(super) fn check(&self) -> Result<(), PlacementError> {
        let most = 100_000.0;
        for (option, value, least) in [
            ("diameter", Some(self.diameter), 1.0),
            ("cell_size", self.cell_size, 1.0),
            ("wall_thickness", self.wall_thickness, 0.0),
            ("tile_size", self.tile_size, 1.0),
        ] {
            if let Some(value) = value.filter(|mm| !(least..=most).contains(mm)) {
                return Err(PlacementError::OutOfRange { option, value, least, most });
            }
        }
        Ok(())
    }
}
