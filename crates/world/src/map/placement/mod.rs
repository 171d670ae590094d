//! From what a file says to a map for one robot: its scale, its start, and its goal or its tiles.
//!
//! - [`options`] is what the caller can say.
//! - [`maze`] places on the cells of a maze.
//! - [`floor`] places among any other walls, by way of a [`lattice`] and the [`routes`] over it.

mod floor;
mod lattice;
mod maze;
mod options;
mod routes;

pub use options::{Goal, Placement, Start};

use crate::formats::{Drawing, Format, MAX_EXTENT, MapError, Plan};
use crate::map::bitmap::{Bitmap, Frame};
use crate::{Map, Point, Pose, Rect, Tiles, Wall, Walls, room::Room};

/// A map, and what was found out in completing it.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// The map.
    pub map: Map,
    /// With a goal: whether a robot that keeps one hand on a wall gets there.
    pub along_wall: Option<bool>,
    /// Without one: the tiles to visit.
    pub tiles: Option<Tiles>,
    /// One sentence for each thing that the file left open.
    pub notes: Vec<String>,
}

/// A drawing at its scale, with the marks that the caller's options leave standing.
struct Scene<'a> {
    walls: Walls,
    /// False inside what a bitmap has as solid.
    is_floor: Option<&'a dyn Fn(Point) -> bool>,
    format: Format,
    diameter: f32,
    start: Option<Start>,
    goal: Option<Goal>,
    notes: Vec<String>,
}

const MAX_WALL_KM: f64 = 1000.0;
const MICROMOUSE_CELL: f32 = 180.0;
const MICROMOUSE_WALL: f32 = 12.0;
const EYESIM_CELL: f32 = 360.0;

impl Drawing {
    /// Fills in the scale, the start and the goal for a robot of this diameter.
    pub fn place(&self, diameter: f32) -> Result<Placed, MapError> {
        self.place_with(&Placement::new(diameter))
    }

    /// The same, with the caller's choices over the file's.
    pub fn place_with(&self, options: &Placement) -> Result<Placed, MapError> {
        let (walls, mut notes) = (self.walls(options)?, Vec::new());
        let (scale, _) = self.sizes(options, &mut notes);
        let is_floor = match &self.plan {
            Plan::Bitmap(bitmap) => Some(bitmap.floor(self.frame(bitmap, scale))),
            _ => None,
        };
        let start = self.start.map(|at| Start { at: at.at * scale, heading: Some(at.heading) });
        let goal =
            self.goal.map(|at| Goal::Within(Rect { min: at.min * scale, max: at.max * scale }));
        let scene = Scene {
            walls,
            is_floor: is_floor.as_ref().map(|test| test as _),
            format: self.format,
            diameter: options.diameter,
            start: options.start.or(start),
            goal: options.goal.or(goal),
            notes,
        };
        match self.plan {
            Plan::Maze(_) => maze::place(scene, options.tile_size),
            _ => floor::place(scene, options.tile_size),
        }
    }

    /// The walls at the scale that [`Self::place_with`] gives them, without any search.
    pub fn walls(&self, options: &Placement) -> Result<Walls, MapError> {
        options.check()?;
        let (scale, thickness) = self.sizes(options, &mut Vec::new());
        let walls = match &self.plan {
            Plan::Maze(grid) => {
                let mut grid = grid.clone();
                (grid.cell_size, grid.thickness) = (scale, thickness.unwrap_or(0.0));
                maze::check_fit(&grid, options.diameter)?;
                Walls::Grid(grid)
            }
            Plan::Lines(walls) => {
                let thicken =
                    |&wall| thickness.map_or(wall, |thickness| Wall { thickness, ..wall });
                Walls::Lines(walls.iter().map(thicken).collect())
            }
            Plan::Bitmap(bitmap) => Walls::Lines(bitmap.outline(self.frame(bitmap, scale))?),
        };
        if let Walls::Lines(walls) = &walls {
            let km = walls.iter().map(|wall| f64::from(wall.line.length())).sum::<f64>() / 1e6;
            if km > MAX_WALL_KM {
                let cause = format!("the walls are {km:.0} km long, and the most is {MAX_WALL_KM}");
                return Err(MapError::new(cause));
            }
        }
        let Rect { min, max } = walls.bounds();
        match [min.x, min.y, max.x, max.y].map(f32::abs).into_iter().fold(0.0, f32::max) {
            ..=MAX_EXTENT => Ok(walls),
            extent => Err(MapError::new(format!(
                "the walls reach {extent:.0} mm from the origin, and the most is {MAX_EXTENT}"
            ))),
        }
    }

    fn frame(&self, bitmap: &Bitmap, scale: f32) -> Frame {
        match self.format {
            Format::Ros => bitmap.frame,
            _ => Frame::new([0.0; 2], scale.into(), 0.0),
        }
    }

    /// False for a maze whose passages are too narrow for the robot.
    pub fn fits(&self, options: &Placement) -> bool {
        let (cell, thickness) = self.sizes(options, &mut Vec::new());
        !matches!(self.plan, Plan::Maze(_)) || options.diameter < cell - thickness.unwrap_or(0.0)
    }

    /// The mm in one of the plan's units, and the thickness to give to all walls.
    fn sizes(&self, options: &Placement, notes: &mut Vec<String>) -> (f32, Option<f32>) {
        let (mut thickness, diameter) = (options.wall_thickness, options.diameter);
        if matches!(self.plan, Plan::Bitmap(_)) && thickness.take().is_some() {
            notes.push("its walls are solid areas, so the wall thickness doesn't apply".into());
        }
        let (usual, whose) = match (self.format, options.own_maze) {
            (Format::EyesimWorld | Format::Ros, _) => {
                if options.cell_size.is_some() {
                    notes.push("it has its own scale, so the cell size doesn't apply".into());
                }
                return (1.0, thickness);
            }
            (Format::EyesimMaze, _) => (EYESIM_CELL, "as in EyeSim"),
            (Format::Room, _) => (2.0 * diameter, "two robot diameters"),
            (_, Some((cell, _))) => (cell, "as the robot's file says"),
            (Format::MovingAi, None) => {
                (crate::robot::usual_cell(diameter, 0.0), "to suit the robot")
            }
            (_, None) => (MICROMOUSE_CELL, "as in a classic contest"),
        };
        let mut with_walls = String::new();
        if self.format.is_micromouse() {
            let own = options.own_maze.map(|(_, wall)| wall).filter(|&wall| wall > 0.0);
            let wall = thickness.get_or_insert(own.unwrap_or(MICROMOUSE_WALL));
            with_walls = format!(", with walls of {wall} mm");
        }
        let cell = options.cell_size.or(self.cell_size).unwrap_or_else(|| {
            notes.push(format!("no cell size is given, so it is {usual} mm, {whose}{with_walls}"));
            usual
        });
        (cell, thickness)
    }
}

impl Scene<'_> {
    /// Refuses a start at which the robot's body isn't clear of the walls.
    fn check_start(&self, at: Point) -> Result<(), MapError> {
        let (clearance, radius) = (self.walls.clearance(at), self.diameter / 2.0);
        let fault = if self.is_floor.is_some_and(|is_floor| !is_floor(at)) {
            format!("is in solid or unknown space ({})", span(self.walls.bounds()))
        } else if clearance == 0.0 {
            "is inside a wall".into()
        } else if clearance <= radius {
            format!("is {clearance:.0} mm from a wall, and the robot's radius is {radius} mm")
        } else {
            return Ok(());
        };
        Err(MapError::new(format!("the start {at} {fault}; give another with --start X,Y")))
    }

    fn note_open(&mut self) {
        self.notes.push("the walls don't enclose the start, so the robot can drive off".into());
    }
}

fn span(Rect { min, max }: Rect) -> String {
    format!("the map spans {min} to {max} mm")
}

impl Room {
    /// The room for a disc robot, with tiles of `tile_size` mm: the same ones score. Unlike
    /// [`Drawing::place_with`] it searches nothing, and trusts that the robot fits.
    pub fn scaled(&self, tile_size: f32) -> (Map, Tiles) {
        let Drawing { plan: Plan::Bitmap(bitmap), start: Some(start), .. } = Drawing::from(self)
        else {
            unreachable!("a room is a bitmap with a start");
        };
        let outline = bitmap.outline(Frame::new([0.0; 2], tile_size.into(), 0.0));
        let walls = Walls::Lines(outline.expect("a room is small, and free at its start"));
        let (columns, rows) = (self.columns(), self.rows());
        let scoring = self.tiles().map(|(x, y)| self.scores(x, rows as i32 - 1 - y)).collect();
        let start = Pose { at: start.at * tile_size, ..start };
        let tiles = Tiles { origin: Point::default(), size: tile_size, columns, rows, scoring };
        (Map { walls, start, goal: None, route: 0.0 }, tiles)
    }
}
