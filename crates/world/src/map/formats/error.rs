//! Why a file is no usable map, and what is doubtful in one that is.

use std::fmt;

use super::{Format, MAX_CELLS, MAX_WALLS};
use crate::{Cell, room::MAX_SIDE};

/// Why a file is no usable map.
///
/// ```
/// use thigmo_world::formats::{MapErrorKind, read_maz};
///
/// let error = read_maz(" ___\n|S_?|").unwrap_err();
/// assert_eq!(error.line, Some(2));
/// assert_eq!(error.kind, MapErrorKind::UnknownMark { mark: '?', column: 4 });
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{kind}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct MapError {
    /// The line at fault, from 1, if it is one line.
    pub line: Option<usize>,
    /// The cause.
    pub kind: MapErrorKind,
}

/// The cause of a [`MapError`]. Columns count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum MapErrorKind {
    #[error("the file is empty")]
    Empty,
    #[error("this is an image: give the ROS map's YAML file that names it")]
    BareImage,
    #[error("this is no text, and has {bytes} bytes where a binary micromouse maze has 256")]
    NoText { bytes: usize },
    #[error(
        "this is no known kind of map: EyeSim .maz or .wld, a micromouse maze, a ROS map's YAML, \
         a Moving AI .map, or a room"
    )]
    UnknownFormat,
    #[error("the point robot walks only in room files, and this is {}", .0.describe())]
    NoRoom(Format),
    #[error("the map has {columns} x {rows} cells, and must have 1 to {MAX_CELLS}")]
    CellCount { columns: usize, rows: usize },
    /// The line is not what the format has at this place.
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("`{0}` is no number")]
    NoNumber(String),
    #[error(
        "`{0}` can be read in two ways; write numbers with a decimal point and nothing between \
         their thousands"
    )]
    AmbiguousNumber(String),
    #[error("{name}: {value:?} is not from {least} to {most}")]
    OutOfRange { name: &'static str, value: f64, least: f64, most: f64 },
    #[error("there is no maze here: it needs a top wall and a row of cells")]
    NoMaze,
    #[error("there is no maze here: it has fewer than two walls")]
    TooFewWalls,
    #[error("draw with spaces and ASCII characters only: a tab, for one, has no fixed width")]
    NoFixedWidth,
    #[error("the `|` in column {column} is inside a cell, and not on the line between two")]
    WallInCell { column: usize },

    #[error(
        "{mark:?} in column {column} is no mark of an EyeSim maze: `|` and `_` are walls, `S` `U` \
         `D` `L` `R` starts, and `G` or `F` the goal; `;` starts a comment"
    )]
    UnknownMark { mark: char, column: usize },
    #[error("another line gives the cell size as {0} mm")]
    SecondCellSize(f32),

    #[error("the world has no walls; each is a line `x1 y1 x2 y2`")]
    NoWalls,
    #[error("a map has at most {MAX_WALLS} walls")]
    TooManyWalls,
    #[error(
        "a wall is `x1 y1 x2 y2` and up to five more numbers, and this line has {0}; \
         `;` starts a comment"
    )]
    NumberCount(usize),

    #[error("the posts of the top wall are not evenly spaced")]
    UnevenPosts,
    #[error("the maze ends here, without its bottom wall")]
    NoBottomWall,
    #[error("this line isn't as wide as the top wall, of {columns} cells")]
    LineWidth { columns: usize },
    #[error("cell {0} is listed twice")]
    RepeatedCell(Cell),
    #[error("cell {0} is missing")]
    MissingCell(Cell),
    #[error("cells {0} and {1} disagree about the wall between them")]
    CellsDisagree(Cell, Cell),
    #[error(
        "{0}; a binary maze must have cell (x, y) in byte 16x + y with the bits north 1, east 2, \
         south 4 and west 8"
    )]
    BinaryLayout(Box<Self>),

    #[error("only square cells can be read")]
    HexagonalCells,
    #[error("{0:?} is no terrain: `.GS` are open and `@OTW` are solid")]
    UnknownTerrain(char),
    #[error("this row has {found} cells, and the header says {stated}")]
    RowLength { found: usize, stated: usize },
    #[error("there are {found} rows, and the header says {stated}")]
    RowCount { found: usize, stated: usize },

    #[error("{0:?} is no tile: use `#` for solid and `.` for free")]
    UnknownTile(char),
    #[error("this row has {found} tiles, and the first has {first}")]
    RaggedRoom { found: usize, first: usize },
    #[error("a room has at most {MAX_SIDE} tiles a side")]
    RoomTooLarge,
    #[error("the room has no start: mark a tile `S`, or add a line `start X Y HEADING`")]
    NoStart,
    #[error("this is a second start")]
    SecondStart,
    #[error("the start is not on free floor")]
    StartNotFree,

    #[error("this is a ROS map, which needs the `ros` feature of thigmo-world")]
    NoRosFeature,
    #[error("the YAML of a ROS map has at most 1 MB")]
    YamlTooLarge,
    /// The YAML parser's own words.
    #[error("{0}")]
    Yaml(String),
    #[error("the YAML of a ROS map needs the key `{0}`")]
    MissingKey(&'static str),
    #[error("{key}: `{found}` is not {expected}")]
    BadValue { key: &'static str, found: String, expected: &'static str },
    /// The caller's words for why it has no bytes.
    #[error("image: {0}")]
    NoImage(String),
    #[error("image: {path}: this is no PGM, PNG, BMP or JPEG image")]
    ImageFormat { path: String },
    #[error("image: {path}: it has {width} x {height} pixels, and the most is {most}")]
    PixelCount { path: String, width: u32, height: u32, most: u64 },
    /// `cause` is in the decoder's own words.
    #[error("image: {path}: {cause}")]
    BrokenImage { path: String, cause: String },
}

impl MapErrorKind {
    pub(super) fn at(self, line: usize) -> MapError {
        MapError { line: Some(line), kind: self }
    }
}

impl From<MapErrorKind> for MapError {
    fn from(kind: MapErrorKind) -> Self {
        Self { line: None, kind }
    }
}

/// `value`, if it is from `least` to `most`.
pub(super) fn within(
    name: &'static str,
    value: f64,
    [least, most]: [f64; 2],
) -> Result<f64, MapErrorKind> {
    match (least..=most).contains(&value) {
        true => Ok(value),
        false => Err(MapErrorKind::OutOfRange { name, value, least, most }),
    }
}

/// Something in a file that was left out or is doubtful. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are named for what they hold")]
pub enum Warning {
    /// This many starts are marked, and the last is taken.
    SeveralStarts(usize),
    /// The cells marked as the goal form no rectangle, so this one is taken.
    ScatteredGoal(Cell),
    /// A ball or a box, which a robot would push away in EyeSim, is left out.
    LooseObject { line: usize, object: &'static str },
    /// A line of a `.wld` is no statement.
    SkippedLine { line: usize, text: String },
    /// A character of a micromouse maze is neither a wall, a start nor a goal.
    SkippedMark { line: usize, column: usize, mark: char },
    /// This many walls of a micromouse maze are marked as unknown, and count as walls.
    UnknownWalls(usize),
    /// A ROS map has a key that means nothing.
    UnknownKey(String),
    /// A ROS map's image is not at its path, but beside the YAML.
    MovedImage { path: String, name: String },
    /// This many more are not listed.
    More(usize),
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SeveralStarts(count) => {
                write!(out, "{count} starts are marked, and the last is taken")
            }
            Self::ScatteredGoal(cell) => {
                write!(out, "the cells marked as the goal form no rectangle, so {cell} is taken")
            }
            Self::LooseObject { line, object } => write!(
                out,
                "line {line}: the {object} is left out, since only walls are simulated; draw walls \
                 in its place to make it an obstacle"
            ),
            Self::SkippedLine { line, text } => {
                write!(out, "line {line}: skipped {text:?}, which is no statement")
            }
            Self::SkippedMark { line, column, mark } => write!(
                out,
                "line {line}: skipped {mark:?} in column {column}, which is no wall, `S` or `G`"
            ),
            Self::UnknownWalls(count) => {
                write!(out, "{count} walls are marked `.` for unknown, and count as walls")
            }
            Self::UnknownKey(key) => write!(out, "skipped {key:?}, which is no key of a ROS map"),
            Self::MovedImage { path, name } => {
                write!(out, "there is no image {path}, so {name} beside the YAML is taken")
            }
            Self::More(count) => write!(out, "{count} more things like these were skipped"),
        }
    }
}

/// Adds one of a kind that a file can have any number of. Past the first few they are only counted.
pub(super) fn add_warning(warnings: &mut Vec<Warning>, warning: Warning) {
    const LISTED: usize = 10;
    let is_full = warnings.len() == LISTED;
    match warnings.get_mut(LISTED) {
        Some(Warning::More(count)) => *count += 1,
        _ if is_full => warnings.push(Warning::More(1)),
        _ => warnings.push(warning),
    }
}
