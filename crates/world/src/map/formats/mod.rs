//! Map files. [`read`] gives a [`Drawing`], which [`Drawing::place`] completes into a map.
//!
//! File endings collide between these formats, so the content alone decides.

mod detect;
mod maz;
pub(crate) mod micromouse;
mod moving_ai;
mod room;
#[cfg(feature = "ros")]
mod ros;
mod wld;

pub use detect::Format;
pub use maz::{read_maz, write_maz};
pub use wld::write_wld;

use crate::room::{Room, Stance, TILE};
use crate::{Grid, Point, Pose, Rect, Wall, map::bitmap::Bitmap};

/// No part of a map is farther from its origin along an axis, in mm. Up to here an `f32` resolves
/// 0.032 mm.
pub const MAX_EXTENT: f32 = 500_000.0;
/// The most cells of a maze or a Moving AI map.
pub const MAX_CELLS: usize = 4_000_000;
/// The most straight walls of a map that is no maze.
pub const MAX_WALLS: usize = 500_000;

/// What a map file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// How it was written.
    pub format: Format,
    /// One sentence for each thing in the file that was skipped or is doubtful.
    pub warnings: Vec<String>,
    pub(crate) plan: Plan,
    /// The side of a cell in mm, if the file states it.
    pub(crate) cell_size: Option<f32>,
    /// The marks, in the plan's units.
    pub(crate) start: Option<Pose>,
    pub(crate) goal: Option<Rect>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Plan {
    /// In cells.
    Maze(Grid),
    /// In mm.
    Lines(Vec<Wall>),
    /// In cells, unless it is a ROS map.
    Bitmap(Bitmap),
}

/// Gives the bytes of the image that a ROS map names, or says why it can't.
pub type Images<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// Reads a map of any [`Format`]. Text may be UTF-8, or UTF-16 with a byte order mark.
pub fn read(bytes: &[u8], images: Images<'_>) -> Result<Drawing, MapError> {
    let text = detect::decode(bytes);
    let drawing = match detect::format(bytes, &text)? {
        Format::EyesimMaze => read_maz(&text),
        Format::EyesimWorld => wld::read(&text),
        Format::MicromouseText => micromouse::read_text(&text),
        Format::MicromouseNum => micromouse::read_num(&text),
        Format::MicromouseBinary => micromouse::read_binary(bytes),
        Format::MovingAi => moving_ai::read(&text),
        Format::Room => Ok(Drawing::from(&text.parse::<Room>()?)),
        #[cfg(feature = "ros")]
        Format::Ros => ros::read(&text, images),
        #[cfg(not(feature = "ros"))]
        Format::Ros => {
            let _ = images;
            Err(MapError::new("this is a ROS map, which needs the `ros` feature of thigmo-world"))
        }
    }?;
    if let Plan::Maze(grid) = &drawing.plan {
        require_walls(grid)?;
    }
    Ok(drawing)
}

fn require_walls(grid: &crate::Grid) -> Result<(), MapError> {
    match grid.lines().len() {
        ..2 => Err(MapError::new("there is no maze here: it has fewer than two walls")),
        _ => Ok(()),
    }
}

/// Reads a room for the point robot, and names the format of any other map.
pub fn read_room(bytes: &[u8]) -> Result<Room, MapError> {
    let text = detect::decode(bytes);
    match detect::format(bytes, &text) {
        Ok(Format::Room) | Err(_) => text.parse(),
        Ok(other) => Err(MapError::new(format!(
            "the point robot walks only in room files, and this is {}; name a disc robot with --robot",
            other.describe()
        ))),
    }
}

impl Drawing {
    fn new(format: Format, plan: Plan) -> Self {
        Self { format, warnings: Vec::new(), plan, cell_size: None, start: None, goal: None }
    }
}

impl From<&Room> for Drawing {
    fn from(room: &Room) -> Self {
        let free = room.tiles().map(|(column, row)| !room.is_solid(column, row)).collect();
        let Stance { x, y, heading } = room.start();
        let [x, y] = [x, y].map(|tenths| tenths as f32 / TILE as f32);
        let start = Pose {
            at: Point::new(x, room.rows() as f32 - y),
            heading: (90.0 - 30.0 * f32::from(heading)).rem_euclid(360.0),
        };
        let plan = Plan::Bitmap(Bitmap::new(room.columns(), free));
        Self { start: Some(start), ..Self::new(Format::Room, plan) }
    }
}

/// A grid of unit cells without walls, if its size is within the limits.
fn empty_grid(columns: usize, rows: usize) -> Result<Grid, MapError> {
    check_cells(columns, rows).map(|()| Grid::new(columns, rows, 1.0))
}

fn check_cells(columns: usize, rows: usize) -> Result<(), MapError> {
    match (1..=MAX_CELLS).contains(&columns.saturating_mul(rows)) {
        true => Ok(()),
        false => Err(MapError::new(format!(
            "the map has {columns} x {rows} cells, and must have 1 to {MAX_CELLS}"
        ))),
    }
}

/// The lines that aren't blank, each with its number and without spaces at its end.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty())
}

/// Why a file is no usable map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct MapError {
    /// The line at fault, from 1, if it is one line.
    pub line: Option<usize>,
    /// The cause, with a remedy where one is known.
    pub cause: String,
}

impl MapError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }
}
