//! From what a file says to a map for one robot: its scale, its start, and its goal or its tiles.
//!
//! - [`options`] and [`marks`] are what the caller can say.
//! - [`scale`] makes the walls.
//! - [`maze`] places on the cells of a maze.
//! - [`floor`] places among any other walls, by way of a [`lattice`] and the [`routes`] over it.
//!   There [`far_goal`] chooses a goal.

mod error;
mod far_goal;
mod floor;
mod lattice;
mod marks;
mod maze;
mod note;
mod options;
mod routes;
mod scale;

pub use error::{Mark, PlacementError};
pub use marks::{Goal, MarkError, Start};
pub use note::{Island, Note, Reason};
pub use options::Placement;

use super::bitmap::Ground;
use crate::formats::{Drawing, Format, MAX_EXTENT, Plan};
use crate::{Map, Point, Pose, Position, Rect, Span, Tiles, Walls, room::Room};

/// A map, and what was found out in completing it.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// The map.
    pub map: Map,
    /// With a goal: whether a robot that keeps one hand on a wall gets there.
    pub along_wall: Option<bool>,
    /// If it doesn't: a place that such a robot does get to, for [`Goal::around`].
    pub other_goal: Option<Position>,
    /// Without one: the tiles to visit.
    pub tiles: Option<Tiles>,
    /// What the file left open.
    pub notes: Vec<Note>,
}

impl Placed {
    /// What to tell the user, if no wall leads to the goal.
    pub fn island(&self) -> Option<Island> {
        (self.along_wall == Some(false)).then_some(Island { other_goal: self.other_goal })
    }
}

/// A drawing at its scale, with the marks that the caller's options leave standing.
struct Scene<'a> {
    walls: Walls,
    origin: Position,
    ground: Option<Ground<'a>>,
    format: Format,
    diameter: f32,
    /// With its heading, if one is given.
    start: Option<(Point, Option<f32>)>,
    /// A single point, if its corners are the same.
    goal: Option<Rect>,
    notes: Vec<Note>,
}

impl Drawing {
    /// Fills in the scale, the start and the goal for a robot of this diameter.
    pub fn place(&self, diameter: f32) -> Result<Placed, PlacementError> {
        self.place_with(&Placement::new(diameter))
    }

    /// The same, with the caller's choices over the file's.
    pub fn place_with(&self, options: &Placement) -> Result<Placed, PlacementError> {
        let (walls, origin, mut notes) = (self.walls(options)?, self.origin, Vec::new());
        let (scale, _) = self.sizes(options, &mut notes);
        let start = self.start.map(|start| (start.at * scale, Some(start.heading)));
        let goal = self.goal.map(|goal| Rect { min: goal.min * scale, max: goal.max * scale });
        let scene = Scene {
            walls,
            origin,
            ground: self.ground(scale),
            format: self.format,
            diameter: options.diameter,
            start: options.start.map(|it| (it.at.relative_to(origin), it.heading)).or(start),
            goal: options.goal.map(|goal| goal.area.relative_to(origin)).or(goal),
            notes,
        };
        self.check_units(options, &scene)?;
        scene.check_extent()?;
        let mut placed = match self.plan {
            Plan::Maze(_) => maze::place(scene, options.tile_size),
            _ => floor::place(scene, options.tile_size),
        }?;
        // These are the values that come back from the file's frame, in which they are stored.
        let Map { start, goal, .. } = &mut placed.map;
        start.at = (origin + start.at).relative_to(origin);
        *goal = goal.map(|goal| Span::of(goal, origin).relative_to(origin));
        Ok(placed)
    }

    fn check_units(&self, options: &Placement, scene: &Scene<'_>) -> Result<(), PlacementError> {
        let (size, diameter) = (scene.walls.bounds().size(), options.diameter);
        if self.format == Format::EyesimWorld && size.x.max(size.y) < diameter / 2.0 {
            return Err(PlacementError::SmallerThanRobot { across: size.x.max(size.y), diameter });
        }
        // The first cell of a large maze is a usual start, and would lie on the map as metres too.
        let most = if self.has_own_scale() { f64::MAX } else { f64::from(diameter / 2.0) };
        let doubt = marks::Doubt { span: scene.span(), most };
        options.start.map_or(Ok(()), |start| start.check_units(doubt))?;
        options.goal.map_or(Ok(()), |goal| goal.check_units(doubt))
    }
}

impl Scene<'_> {
    fn span(&self) -> Span {
        Span::of(self.walls.bounds(), self.origin)
    }

    fn outside(&self, mark: Mark, at: Point) -> PlacementError {
        PlacementError::Outside { mark, at: self.origin + at, span: self.span() }
    }

    fn check_extent(&self) -> Result<(), PlacementError> {
        let start = self.start.map(|(at, _)| (Mark::Start, at));
        let goal =
            self.goal.iter().flat_map(|goal| [goal.min, goal.max].map(|at| (Mark::Goal, at)));
        let is_near = |at: Point| at.x.abs() <= MAX_EXTENT && at.y.abs() <= MAX_EXTENT;
        let far = start.into_iter().chain(goal).find(|&(_, at)| !is_near(at));
        far.map_or(Ok(()), |(mark, at)| Err(self.outside(mark, at)))
    }

    /// The distance from a mark to the nearest wall, if it is on free floor.
    fn clearance(&self, mark: Mark, point: Point) -> Result<f32, PlacementError> {
        let (at, clearance) = (self.origin + point, self.walls.clearance(point));
        if self.ground.is_some_and(|ground| !ground.is_free(point)) {
            return Err(PlacementError::OffFloor { mark, at, span: self.span() });
        }
        if clearance > 0.0 { Ok(clearance) } else { Err(PlacementError::InWall { mark, at }) }
    }

    /// Refuses a start at which the robot's body isn't clear of the walls.
    fn check_start(&self, at: Point) -> Result<(), PlacementError> {
        let (clearance, radius) = (self.clearance(Mark::Start, at)?, self.diameter / 2.0);
        match clearance > radius {
            true => Ok(()),
            false => Err(PlacementError::StartNearWall { at: self.origin + at, clearance, radius }),
        }
    }
}

impl Room {
    /// The room for a disc robot, with tiles of `tile_size` mm: the same ones score. Unlike
    /// [`Drawing::place_with`] it searches nothing, and trusts that the robot fits.
    pub fn scaled(&self, tile_size: f32) -> (Map, Tiles) {
        let drawing = Drawing::from(self);
        let outline = drawing.ground(tile_size).and_then(|ground| ground.outline(usize::MAX));
        let (walls, start) = outline.zip(drawing.start).expect("a room is a bitmap with a start");
        let (columns, rows) = (self.columns(), self.rows());
        let scoring = self.tiles().map(|(x, y)| self.scores(x, rows as i32 - 1 - y)).collect();
        let (start, origin) = (Pose { at: start.at * tile_size, ..start }, drawing.origin);
        let tiles = Tiles { origin: Point::default(), size: tile_size, columns, rows, scoring };
        (Map { walls: Walls::Lines(walls), start, goal: None, route: 0.0, origin }, tiles)
    }
}
