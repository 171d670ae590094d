//! Maps made ready for a robot: generated or the user's, with a goal or with tiles to visit.

use std::sync::Arc;

use thigmo_gp::Stream;
use thigmo_world::generate::{self, Category, MazeKind};
use thigmo_world::{
    Cell, Course, Episode, Map, Patience, Placement, Pose, Rect, Robot, Side, Stretch, Tiles,
    Walls, formats::Drawing, room::Room,
};

use super::{corridors, pace::Pace};
use crate::{Error, MapKind, settings::TaskSettings};

/// The moves allowed to the EyeBot. Other robots get them by their [`Pace`].
const CORRIDOR_MOVES: f32 = 500.0;
const MAZE_MOVES: f32 = 3000.0;
/// On wheels a robot spends no moves on turning or on sensing.
const WHEELED_MAZE_MOVES: f32 = 750.0;
const STRETCH_MOVES: f32 = 400.0;
const MAZE_SIDE: usize = 6;
/// The same for small maps.
const SMALL_CORRIDOR_MOVES: f32 = 180.0;
const SMALL_MAZE_MOVES: f32 = 300.0;
const SMALL_MAZE_SIDE: usize = 4;
/// A wall follower spends over half its moves on turns, and passes some tiles twice.
const STRIDES_TO_SPARE: f32 = 6.0;

/// A course, and what is worked out once for all episodes on it.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub course: Arc<Course>,
    pub start: Pose,
    pub goal: Option<Rect>,
    pub limit: u32,
    /// Ends a hopeless episode long before the limit.
    pub give_up: Option<Patience>,
    /// How far the start can move along each axis and stay clear of the walls.
    pub leeway: f32,
    /// How many tiles there are to find.
    pub tiles: f32,
}

impl Site {
    /// From the start of the course's map to its goal.
    fn new(course: Course, limit: u32, leeway: f32, tiles: f32) -> Self {
        let &Map { start, goal, .. } = course.map();
        Self { course: course.into(), start, goal, limit, give_up: None, leeway, tiles }
    }
}

/// Makes the sites of one robot.
pub(super) struct Sites<'a> {
    pub robot: &'a Robot,
    settings: &'a TaskSettings,
    /// The side of the tiles to visit, or `None` if the task is to reach a goal.
    pub tile_size: Option<f32>,
    pub pace: Pace,
    /// Whether generated corridors and mazes are small.
    pub small: bool,
}

impl<'a> Sites<'a> {
    pub fn new(robot: &'a Robot, settings: &'a TaskSettings) -> Self {
        let tile_size = settings.aim.tile_size(settings.fitness.tile_size, robot);
        Self { robot, settings, tile_size, pace: Pace::of(robot), small: false }
    }

    /// What can be generated, the usual kind first.
    pub fn kinds(&self) -> Vec<MapKind> {
        use MapKind::*;
        let plans = self.tile_size.is_none().then_some(Plans);
        [Corridors, DepthFirst, Prim, Mazes, Rooms, Halls].into_iter().chain(plans).collect()
    }

    /// Generated rooms are built of the task's tiles, so the robot must fit one.
    pub fn check_tile_size(&self) -> Result<(), Error> {
        let (least, most) = (self.robot.diameter, 100.0 * self.robot.diameter);
        match self.tile_size.filter(|size| !(least..=most).contains(size)) {
            None => Ok(()),
            Some(size) => Err(Error::TileSize { size, least, most }),
        }
    }

    /// The robot with its margin, which takes at most a third of the room in a passage.
    pub fn padded(&self) -> Option<Robot> {
        let (robot, training, cell) = (self.robot, &self.settings.training, self.robot.maze_cell());
        let applies = training.schedule.is_none() && self.tile_size.is_none();
        let margin = training.margin.filter(|_| applies)?;
        let room =
            cell * training.variation.calm().width[0] - robot.wall_thickness - robot.diameter;
        let diameter = robot.diameter + (margin * robot.diameter).min(room / 3.0).max(0.0);
        Some(Robot { diameter, cell_size: Some(cell), ..robot.clone() })
    }

    /// One of the corridor set.
    pub fn corridor(&self, name: &str) -> Site {
        let map = corridors::corridor(name, &self.settings.training, self.robot);
        let map = map.expect("the user's maps are made at once");
        match self.tile_size {
            Some(_) => self.grid_to_tour(map),
            None => self.own(map, None, Some(self.pace.scaled(CORRIDOR_MOVES))),
        }
    }

    /// A new map for `body`, whose cells are `width` times the robot's.
    pub fn generated(
        &self,
        body: &Robot,
        kind: MapKind,
        seed: u64,
        width: f32,
        rng: &mut Stream,
    ) -> Site {
        let cell = cell_size(body, width);
        let maze_moves = if body.actions.is_empty() { WHEELED_MAZE_MOVES } else { MAZE_MOVES };
        let (side, maze_moves, category, corridor_moves) = match self.small {
            true => (SMALL_MAZE_SIDE, SMALL_MAZE_MOVES, Category::SHORT, SMALL_CORRIDOR_MOVES),
            false => (MAZE_SIDE, maze_moves, Category::HARDEST, CORRIDOR_MOVES),
        };
        let mut maze = |kind| (generate::maze(kind, side, cell, rng), maze_moves);
        let (map, moves) = match kind {
            MapKind::Prim => maze(MazeKind::Prim),
            MapKind::Mazes if seed % 2 == 1 => maze(MazeKind::Prim),
            MapKind::DepthFirst | MapKind::Mazes => maze(MazeKind::DepthFirst),
            MapKind::Halls => (generate::hall(cell, rng), CORRIDOR_MOVES),
            MapKind::Rooms => return self.room(&generate::room(rng)),
            MapKind::Plans => return self.plan(rng),
            MapKind::Corridors | MapKind::Cases => {
                let category = category.with_pockets(self.settings.training.pockets);
                (generate::corridor(category, cell, rng), corridor_moves)
            }
        };
        if self.tile_size.is_some() {
            return self.grid_to_tour(thickened(map, body));
        }
        let leeway = (cell - body.wall_thickness - body.diameter) / 2.0 - 1.0;
        let course = Course::new(thickened(map, body), body.diameter);
        Site::new(course, self.pace.scaled(moves), leeway, (side * side) as f32)
    }

    /// A new floor plan.
    pub fn plan(&self, rng: &mut Stream) -> Site {
        self.large(generate::plan(self.robot.diameter, rng), None, None)
    }

    /// A map that may be so large that a failure should not go on until the limit.
    pub fn large(&self, map: Map, tiles: Option<Tiles>, limit: Option<u32>) -> Site {
        let (site, fitness) = (self.own(map, tiles, limit), &self.settings.fitness);
        let give_up = fitness.give_up.filter(|_| limit.or(fitness.limit).is_none());
        Site { give_up: give_up.map(|patience| self.in_moves(patience, &site)), ..site }
    }

    /// `patience` is counted in the moves that cross a tile.
    pub fn in_moves(&self, Patience { moves, per_tile }: Patience, site: &Site) -> Patience {
        let crossing = self.pace.moves_for(site.course.tiles().size);
        Patience { moves: moves * crossing, per_tile: per_tile * crossing }
    }

    /// A part of the route of `whole`, whose course it shares.
    pub fn stretch(&self, whole: &Site, stretch: &Stretch, rng: &mut Stream) -> Site {
        let limit = self.pace.moves_for(STRIDES_TO_SPARE * stretch.length) as u32;
        Site {
            start: stretch.varied_start(rng),
            goal: Some(stretch.goal),
            limit: limit.max(self.pace.scaled(STRETCH_MOVES)),
            leeway: 0.0,
            tiles: (stretch.length / whole.course.tiles().size).max(1.0),
            ..whole.clone()
        }
    }

    /// The limit leaves time both for the route and for a tour along every wall.
    fn own(&self, map: Map, tiles: Option<Tiles>, limit: Option<u32>) -> Site {
        let distance = match &tiles {
            Some(tiles) => {
                let tour = (tiles.scoring_count() as f32 * tiles.size).max(map.walls.length());
                STRIDES_TO_SPARE * tour
            }
            None => (4.0 * map.route).max(12.0 * map.walls.length()),
        };
        let limit = limit.unwrap_or(self.pace.moves_for(distance).max(CORRIDOR_MOVES) as u32);
        let leeway =
            (map.walls.clearance(map.start.at) - self.robot.radius() - 1.0).max(0.0) / 2f32.sqrt();
        let course = match tiles {
            Some(tiles) => Course::with_tiles(map, self.robot.diameter, tiles),
            None => Course::new(map, self.robot.diameter),
        };
        let (map, tile) = (course.map(), course.tiles().size);
        let tiles = match &map.walls {
            _ if course.scoring_tiles() > 0 => course.scoring_tiles() as f32,
            Walls::Grid(grid) if grid.cell_size == tile => {
                grid.steps_from(grid.cell_at(map.start.at)).iter().flatten().count() as f32
            }
            _ => 2.0 * map.route / tile,
        };
        let limit = limit.min(Episode::MAX_LIMIT);
        Site::new(course, limit, leeway, tiles.max(1.0))
    }

    /// A generated room, with the task's tiles or with its farthest corner as the goal.
    fn room(&self, room: &Room) -> Site {
        if let Some(size) = self.tile_size {
            let (map, tiles) = room.scaled(size.max(self.robot.diameter));
            return self.own(map, Some(tiles), None);
        }
        let (own, diameter) = (room.scaled(2.0 * self.robot.diameter).0, self.robot.diameter);
        // Only a robot so large that its room is beyond a map's extent is left without a goal.
        let placed = Drawing::from(room).place_with(&Placement::new(diameter));
        self.own(placed.map_or(own, |placed| placed.map), None, None)
    }

    /// A generated grid, where each cell that a wall touches is a tile to visit.
    fn grid_to_tour(&self, map: Map) -> Site {
        let Walls::Grid(grid) = &map.walls else { unreachable!("all but rooms are grids") };
        let steps = grid.steps_from(grid.cell_at(map.start.at));
        // A wall that only ends at a corner of the cell is a side wall of a neighbour.
        let is_touched = |cell: Cell| {
            let touches = |side| {
                grid.has_wall(cell, side)
                    || [1, -1].iter().any(|&way| grid.has_wall(cell.beside(side), side.turned(way)))
            };
            Side::ALL.into_iter().any(touches)
        };
        let scores = |(cell, steps): (Cell, Option<u32>)| steps.is_some() && is_touched(cell);
        let scoring = grid.cells().zip(steps).map(scores).collect();
        let tiles = Tiles { scoring, ..Tiles::over(grid.bounds(), grid.cell_size) };
        self.own(Map { goal: None, route: 0.0, ..map }, Some(tiles), None)
    }
}

/// `width` times the robot's own cell, but wide enough for it.
pub(super) fn cell_size(robot: &Robot, width: f32) -> f32 {
    (robot.maze_cell() * width).round().max(robot.diameter + robot.wall_thickness + 2.0)
}

/// A generated map with the walls of the robot's own mazes.
pub(super) fn thickened(mut map: Map, robot: &Robot) -> Map {
    if let Walls::Grid(grid) = &mut map.walls {
        grid.thickness = robot.wall_thickness;
    }
    map
}
