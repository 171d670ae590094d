//! What a caller can say about a map, over what its file says.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::formats::{MAX_EXTENT, MapError};
use crate::{Point, Rect, Robot};

/// The robot that a map is placed for, and whatever is to differ from the file. Lengths are mm.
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

    pub(super) fn check(&self) -> Result<(), MapError> {
        for (name, value, least) in [
            ("diameter", Some(self.diameter), 1.0),
            ("cell_size", self.cell_size, 1.0),
            ("wall_thickness", self.wall_thickness, 0.0),
            ("tile_size", self.tile_size, 1.0),
        ] {
            if let Some(value) = value.filter(|mm| !(least..=100_000.0).contains(mm)) {
                return Err(MapError::new(format!(
                    "{name}: {value} is not from {least} to 100000"
                )));
            }
        }
        Ok(())
    }
}

/// A start, written `X,Y` or `X,Y,HEADING`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f32>", into = "Vec<f32>")]
pub struct Start {
    /// The robot's centre.
    pub at: Point,
    /// Degrees anticlockwise from +x. Without them, a heading is chosen.
    pub heading: Option<f32>,
}

/// A goal, written `X,Y` or `X1,Y1,X2,Y2`. In a maze it grows to whole cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f32>", into = "Vec<f32>")]
pub enum Goal {
    /// The floor within a robot's diameter of a point.
    Around(Point),
    /// A rectangle.
    Within(Rect),
}

impl Goal {
    pub(super) fn centre(self) -> Point {
        match self {
            Self::Around(point) => point,
            Self::Within(area) => area.centre(),
        }
    }
}

impl TryFrom<Vec<f32>> for Start {
    type Error = String;

    fn try_from(numbers: Vec<f32>) -> Result<Self, String> {
        match *in_range(&numbers)? {
            [x, y, ref heading @ ..] if heading.len() < 2 => Ok(Self {
                at: Point::new(x, y),
                heading: heading.first().map(|degrees| degrees.rem_euclid(360.0)),
            }),
            _ => Err("a start is X,Y in mm, or X,Y,HEADING with the heading in degrees".into()),
        }
    }
}

impl TryFrom<Vec<f32>> for Goal {
    type Error = String;

    fn try_from(numbers: Vec<f32>) -> Result<Self, String> {
        match *in_range(&numbers)? {
            [x, y] => Ok(Self::Around(Point::new(x, y))),
            [x1, y1, x2, y2] if x1 != x2 && y1 != y2 => Ok(Self::Within(Rect {
                min: Point::new(x1.min(x2), y1.min(y2)),
                max: Point::new(x1.max(x2), y1.max(y2)),
            })),
            _ => Err("a goal is X,Y in mm, or the corners X1,Y1,X2,Y2 of a rectangle".into()),
        }
    }
}

impl From<Start> for Vec<f32> {
    fn from(Start { at, heading }: Start) -> Self {
        [at.x, at.y].into_iter().chain(heading).collect()
    }
}

impl From<Goal> for Vec<f32> {
    fn from(goal: Goal) -> Self {
        match goal {
            Goal::Around(Point { x, y }) => vec![x, y],
            Goal::Within(Rect { min, max }) => vec![min.x, min.y, max.x, max.y],
        }
    }
}

impl FromStr for Start {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        numbers(text)?.try_into()
    }
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        numbers(text)?.try_into()
    }
}

fn numbers(text: &str) -> Result<Vec<f32>, String> {
    let fields = text.split([',', ' ', '(', ')', '[', ']']).filter(|field| !field.is_empty());
    fields.map(|field| field.parse().map_err(|_| format!("`{field}` is no number"))).collect()
}

fn in_range(numbers: &[f32]) -> Result<&[f32], String> {
    match numbers.iter().find(|number| !(-MAX_EXTENT..=MAX_EXTENT).contains(number)) {
        Some(number) => Err(format!("{number} is not from -{MAX_EXTENT} to {MAX_EXTENT}")),
        None => Ok(numbers),
    }
}
