//! Map files. [`read`] gives a [`Drawing`], which [`Drawing::place`] completes into a map.
//!
//! File endings collide between these formats, so the content alone decides. Each text format
//! takes a title above the map and a footer below it.

mod detect;
mod error;
mod maz;
mod maze;
mod micromouse_cells;
mod micromouse_text;
mod moving_ai;
mod room;
#[cfg(feature = "ros")]
mod ros;
mod text;
mod wld;

pub use super::frame::{MAX_DISTANCE, MAX_EXTENT};
pub use super::grid::MAX_CELLS;
pub use detect::Format;
pub use error::{MapError, MapErrorKind, Warning};
pub use maz::{read_maz, write_maz};
pub use wld::write_wld;

use super::{bitmap::Bitmap, frame::Frame};
use crate::{Grid, Pose, Position, Rect, Wall, room::Room};

/// The most straight walls of a map that is no maze.
pub const MAX_WALLS: usize = 500_000;

/// What a map file holds. It may lack a scale, a start and a goal, which depend on the robot.
///
/// ```
/// use thigmo_world::formats::{self, Format};
///
/// let text = "A triangle\n0 0 3000 0\n3000 0 0 2000\n0 2000 0 0\nposition 500 500 90\n";
/// let drawing = formats::read(text.as_bytes(), &|name| Err(format!("there is no {name}")))?;
/// assert_eq!(drawing.format, Format::EyesimWorld);
///
/// let map = drawing.place(186.0)?.map;
/// assert_eq!((map.walls.to_lines().len(), map.start.heading), (3, 90.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// How it was written.
    pub format: Format,
    /// What was left out or is doubtful.
    pub warnings: Vec<Warning>,
    pub(super) plan: Plan,
    pub(super) origin: Position,
    /// The side of a cell in mm, if the file states it.
    pub(super) cell_size: Option<f32>,
    /// The marks, in the plan's units.
    pub(super) start: Option<Pose>,
    pub(super) goal: Option<Rect>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Plan {
    /// In cells.
    Maze(Grid),
    /// In mm.
    Lines(Vec<Wall>),
    /// In cells.
    Tiles(Bitmap),
    /// In mm, by way of the frame.
    #[cfg_attr(not(feature = "ros"), expect(dead_code))]
    Image(Bitmap, Frame),
}

/// Gives the bytes of the image that a ROS map names, or says why it can't.
pub type Images<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// Reads a map of any [`Format`]. Text may be UTF-8, or UTF-16 with a byte order mark.
pub fn read(bytes: &[u8], images: Images<'_>) -> Result<Drawing, MapError> {
    let text = text::decode(bytes);
    match detect::format(bytes, &text)? {
        Format::EyesimMaze => read_maz(&text),
        Format::EyesimWorld => wld::read(&text),
        Format::MicromouseText => micromouse_text::read(&text),
        Format::MicromouseNum => micromouse_cells::read_num(&text),
        Format::MicromouseBinary => micromouse_cells::read_binary(bytes),
        Format::MovingAi => moving_ai::read(&text),
        Format::Room => Ok(Drawing::from(&text.parse::<Room>()?)),
        #[cfg(feature = "ros")]
        Format::Ros => ros::read(&text, images),
        #[cfg(not(feature = "ros"))]
        Format::Ros => {
            let _ = images;
            Err(MapErrorKind::NoRosFeature.into())
        }
    }
}

/// Reads a room for the point robot, and names the format of any other map.
pub fn read_room(bytes: &[u8]) -> Result<Room, MapError> {
    let text = text::decode(bytes);
    match detect::format(bytes, &text) {
        Ok(Format::Room) | Err(MapError { kind: MapErrorKind::UnknownFormat, .. }) => text.parse(),
        Ok(other) => Err(MapErrorKind::NoRoom(other).into()),
        Err(error) => Err(error),
    }
}

impl Drawing {
    fn new(format: Format, plan: Plan) -> Self {
        let (warnings, origin) = (Vec::new(), Position::default());
        Self { format, warnings, plan, origin, cell_size: None, start: None, goal: None }
    }

    /// The [`Map::origin`](crate::Map::origin) of the maps that are made from it.
    pub fn origin(&self) -> Position {
        self.origin
    }
}
