//! Why a drawing can't be made a map for a robot.

use crate::formats::{MAX_DISTANCE, MAX_EXTENT, MAX_WALLS};
use crate::{Position, Span};

pub(super) const MAX_WALL_KM: f64 = 1000.0;

/// The start or the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The start.
    Start,
    /// The goal.
    Goal,
}

impl std::fmt::Display for Mark {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(if *self == Self::Start { "start" } else { "goal" })
    }
}

/// Why a drawing can't be made a map for a robot. Lengths are mm, and `span` is that of the walls.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum PlacementError {
    #[error("{option}: {value} is not from {least} to {most}")]
    OutOfRange { option: &'static str, value: f32, least: f32, most: f32 },
    #[error("its outline has more than {MAX_WALLS} walls; clean the specks out of it")]
    TooManyWalls,
    #[error("the map has no free floor: all is solid or unknown")]
    NoFloor,
    #[error("the walls are {km:.0} km long, and the most is {MAX_WALL_KM}")]
    WallsTooLong { km: f64 },
    #[error("the map is {across:.0} mm across, and the most is {MAX_EXTENT} mm")]
    TooLarge { across: f32 },
    #[error("the map lies {distance:.0} mm from the origin, and the most is {MAX_DISTANCE} mm")]
    TooFar { distance: f64 },
    #[error(
        "the whole world is {across} mm across, and the robot is {diameter} mm wide; a .wld must \
         be in mm, not in metres"
    )]
    SmallerThanRobot { across: f32, diameter: f32 },
    /// The robot would fit cells of `suitable_cell`.
    #[error(
        "the robot is {diameter} mm wide, and cells of {cell_size} mm with walls of {thickness} mm \
         leave {} mm",
        (cell_size - thickness).max(0.0)
    )]
    PassagesTooNarrow { diameter: f32, cell_size: f32, thickness: f32, suitable_cell: f32 },

    /// `at` is as it was written.
    #[error(
        "the {mark} {x},{y} has no unit, which means mm, but it looks like metres (the map spans \
         {span} mm); write {x}m,{y}m or {x}mm,{y}mm, and a heading in degrees",
        x = at.coordinates()[0],
        y = at.coordinates()[1]
    )]
    MayBeMetres { mark: Mark, at: Position, span: Span },
    #[error(
        "the start's heading {0} has no unit, which means degrees, but it looks like radians; \
         write {0}rad or {0}deg"
    )]
    MayBeRadians(f32),
    #[error("the {mark} {at} is outside: the map spans {span} mm")]
    Outside { mark: Mark, at: Position, span: Span },
    #[error("the {mark} {at} is in solid or unknown space (the map spans {span} mm)")]
    OffFloor { mark: Mark, at: Position, span: Span },
    #[error("the {mark} {at} is inside a wall")]
    InWall { mark: Mark, at: Position },
    #[error(
        "the start {at} is {clearance:.0} mm from a wall, and the robot's radius is {radius} mm"
    )]
    StartNearWall { at: Position, clearance: f32, radius: f32 },
    #[error("the start {0} is in the goal")]
    StartInGoal(Position),

    #[error("the maze has one cell, so there is nowhere to go")]
    OneCell,
    #[error("the start {0} is walled into one cell")]
    StartWalledIn(Position),
    #[error(
        "no route leads from the start {start} to the goal {goal}: the robot reaches {reached} of \
         {cells} cells"
    )]
    NoRoute { start: Position, goal: Position, reached: usize, cells: usize },
    #[error(
        "no route wide enough for the robot's {diameter} mm leads from the start {start} to the \
         goal {goal} (the map spans {span} mm)"
    )]
    NoWideRoute { diameter: f32, start: Position, goal: Position, span: Span },
    #[error(
        "the robot is {diameter} mm wide, and has no room to drive {} (the map spans {span} mm)",
        start.map_or("anywhere between the walls".into(), |at| format!("around the start {at}"))
    )]
    NoRoom { diameter: f32, start: Option<Position>, span: Span },

    #[error("tiles of {size} mm are too small for so large a map")]
    TilesTooSmall { size: f32 },
    #[error("from the start {start} the robot reaches fewer than two wall-side tiles of {size} mm")]
    TooFewTiles { start: Position, size: f32 },
}
