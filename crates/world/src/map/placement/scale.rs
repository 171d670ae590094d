//! A drawing's walls in mm.

use super::error::MAX_WALL_KM;
use super::{Note, Placement, PlacementError, Reason};
use crate::formats::{Drawing, Format, MAX_DISTANCE, MAX_EXTENT, MAX_WALLS, Plan};
use crate::map::{bitmap::Ground, frame::Frame};
use crate::robot::usual_cell;
use crate::{Position, Rect, Wall, Walls};

const MICROMOUSE_CELL: f32 = 180.0;
const MICROMOUSE_WALL: f32 = 12.0;
const EYESIM_CELL: f32 = 360.0;

impl Drawing {
    /// The walls at the scale that [`Self::place_with`] gives them, without any search.
    pub fn walls(&self, options: &Placement) -> Result<Walls, PlacementError> {
        options.check()?;
        let (scale, thickness) = self.sizes(options, &mut Vec::new());
        let walls = match &self.plan {
            Plan::Maze(_) if !self.fits(options) => {
                let (diameter, thickness) = (options.diameter, thickness.unwrap_or(0.0));
                let (cell_size, suitable_cell) = (scale, usual_cell(diameter, thickness));
                return Err(PlacementError::PassagesTooNarrow {
                    diameter,
                    cell_size,
                    thickness,
                    suitable_cell,
                });
            }
            Plan::Maze(grid) => {
                let mut grid = grid.clone();
                (grid.cell_size, grid.thickness) = (scale, thickness.unwrap_or(0.0));
                Walls::Grid(grid)
            }
            Plan::Lines(walls) => {
                let thicken =
                    |&wall| thickness.map_or(wall, |thickness| Wall { thickness, ..wall });
                Walls::Lines(walls.iter().map(thicken).collect())
            }
            Plan::Tiles(_) | Plan::Image(..) => {
                match self.ground(scale).and_then(|ground| ground.outline(MAX_WALLS)) {
                    None => return Err(PlacementError::TooManyWalls),
                    Some(walls) if walls.is_empty() => return Err(PlacementError::NoFloor),
                    Some(walls) => Walls::Lines(walls),
                }
            }
        };
        self.check_limits(&walls).map(|()| walls)
    }

    fn check_limits(&self, walls: &Walls) -> Result<(), PlacementError> {
        let bounds @ Rect { min, max } = walls.bounds();
        let distance = self.origin.x.abs().max(self.origin.y.abs());
        if distance > MAX_DISTANCE {
            return Err(PlacementError::TooFar { distance });
        } else if [min.x, min.y, max.x, max.y].iter().any(|mm| mm.abs() > MAX_EXTENT) {
            let across = bounds.size().x.max(bounds.size().y);
            return Err(PlacementError::TooLarge { across: across.max(max.x).max(max.y) });
        }
        let Walls::Lines(walls) = walls else { return Ok(()) };
        match walls.iter().map(|wall| f64::from(wall.line.length())).sum::<f64>() / 1e6 {
            ..=MAX_WALL_KM => Ok(()),
            km => Err(PlacementError::WallsTooLong { km }),
        }
    }

    /// Its bitmap on the map, if it has one.
    pub(super) fn ground(&self, scale: f32) -> Option<Ground<'_>> {
        let (bitmap, frame) = match &self.plan {
            Plan::Tiles(bitmap) => (bitmap, Frame::new(Position::default(), scale.into(), 0.0)),
            Plan::Image(bitmap, frame) => (bitmap, *frame),
            Plan::Maze(_) | Plan::Lines(_) => return None,
        };
        Some(Ground { bitmap, frame, origin: self.origin })
    }

    /// False for a maze whose passages are too narrow for the robot.
    pub fn fits(&self, options: &Placement) -> bool {
        let (cell, thickness) = self.sizes(options, &mut Vec::new());
        !matches!(self.plan, Plan::Maze(_)) || options.diameter < cell - thickness.unwrap_or(0.0)
    }

    /// Whether its numbers are lengths, so that it takes no cell size.
    pub(super) fn has_own_scale(&self) -> bool {
        matches!(self.plan, Plan::Lines(_) | Plan::Image(..))
    }

    /// The mm in one of the plan's units, and the thickness to give to all walls.
    pub(super) fn sizes(&self, options: &Placement, notes: &mut Vec<Note>) -> (f32, Option<f32>) {
        let (mut thickness, diameter) = (options.wall_thickness, options.diameter);
        if matches!(self.plan, Plan::Tiles(_) | Plan::Image(..)) && thickness.take().is_some() {
            notes.push(Note::ThicknessUnused);
        }
        if self.has_own_scale() {
            notes.extend(options.cell_size.map(|_| Note::CellSizeUnused));
            return (1.0, thickness);
        }
        let (size, reason) = match (self.format, options.own_maze) {
            (Format::EyesimMaze, _) => (EYESIM_CELL, Reason::Eyesim),
            (Format::Room, _) => (2.0 * diameter, Reason::TwoDiameters),
            (_, Some((cell, _))) => (cell, Reason::RobotFile),
            (Format::MovingAi, None) => (usual_cell(diameter, 0.0), Reason::SuitsRobot),
            (_, None) => (MICROMOUSE_CELL, Reason::Contest),
        };
        let own = options.own_maze.map(|(_, wall)| wall).filter(|&wall| wall > 0.0);
        let micromouse_wall = (self.format.is_micromouse())
            .then(|| *thickness.get_or_insert(own.unwrap_or(MICROMOUSE_WALL)));
        let cell = options.cell_size.or(self.cell_size).unwrap_or_else(|| {
            notes.push(Note::CellSize { size, thickness: micromouse_wall, reason });
            size
        });
        (cell, thickness)
    }
}
