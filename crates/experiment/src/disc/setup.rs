//! From a case to an episode: its map, its limit, and how its robot and start are off.

use std::sync::Arc;

use rand::RngExt;
use thigmo_gp::{Stream, stream};
use thigmo_world::generate::{self, Category, MazeKind};
use thigmo_world::{
    Course, Episode, Faults, Map, Outcome, Patience, Point, Pose, Robot, Tiles, Walls,
};

use super::{DiscWorld, corridors};
use crate::{
    settings::{MapKind, Variation},
    training::{Case, Source},
};

/// The moves allowed to the EyeBot, which crosses a cell in 3.6. Others get them in proportion.
const CORRIDOR_MOVES: f32 = 500.0;
const MAZE_MOVES: f32 = 3000.0;
const TRAINING_MAZE_MOVES: f32 = 1000.0;
const MOVES_PER_CELL: f32 = 3.6;
const MAZE_SIDE: usize = 6;
/// A wall follower spends over half its moves on turns, and passes some tiles twice.
const STRIDES_TO_SPARE: f32 = 6.0;

/// One episode, owning its course.
#[derive(Clone, Debug)]
pub struct Setup {
    site: Site,
    start: Pose,
    seed: u64,
    pub(super) limit: u32,
    penalty: u32,
    patience: Option<Patience>,
    faults: Faults,
}

/// A course, and what is worked out once for all episodes on it.
#[derive(Clone, Debug)]
pub(super) struct Site {
    course: Arc<Course>,
    limit: u32,
    /// How far the start can move along each axis and stay clear of the walls.
    leeway: f32,
    /// How many tiles there are to find.
    tiles: f32,
}

impl Setup {
    /// The episode to run.
    pub fn episode(&self) -> Episode<'_> {
        let &Self { start, seed, limit, penalty, patience, faults, .. } = self;
        Episode {
            course: &self.site.course,
            start,
            goal: self.site.course.map().goal,
            seed,
            limit,
            penalty,
            patience,
            faults,
            measures: false,
        }
    }

    /// How much of the task `outcome` got done, from 0 to 1.
    pub fn progress(&self, outcome: &Outcome) -> f64 {
        let found = outcome.tiles.saturating_sub(u32::from(self.site.course.scoring_tiles() == 0));
        if outcome.solved { 1.0 } else { (f64::from(found) / f64::from(self.site.tiles)).min(1.0) }
    }
}

impl DiscWorld {
    /// The episode of `case` as training runs it: with penalties and patience, and shorter in mazes.
    pub(crate) fn training_setup(&self, case: Case) -> Setup {
        let is_maze = matches!(case.source, Source::Generated(MapKind::DepthFirst | MapKind::Prim));
        let mut setup = match &self.padded {
            Some(padded) if is_maze && case.seed.is_multiple_of(2) => {
                self.setup_for(padded, case, &self.training.variation.calm())
            }
            _ => self.setup(case, &self.training.variation),
        };
        let moves_per_tile = setup.site.course.tiles().size / self.robot.stride();
        setup.penalty = self.fitness.collision_penalty;
        setup.patience = self.training.patience.map(|Patience { moves, per_tile }| {
            let dead_ends = f32::from(case.source != Source::Generated(MapKind::Corridors));
            Patience {
                moves: moves * moves_per_tile,
                per_tile: per_tile * moves_per_tile * dead_ends,
            }
        });
        if is_maze && self.fitness.limit.is_none() && self.tile_size.is_none() {
            setup.limit = self.scaled(TRAINING_MAZE_MOVES);
        }
        setup
    }

    /// The episode of `case` as verification runs it.
    pub(crate) fn setup(&self, case: Case, variation: &Variation) -> Setup {
        self.setup_for(&self.robot, case, variation)
    }

    fn setup_for(&self, body: &Robot, case: Case, variation: &Variation) -> Setup {
        let rng = &mut stream(case.seed, &[]);
        let mut between = |[least, most]: [f32; 2]| least + (most - least) * rng.random::<f32>();
        let (width, noise) = (between(variation.width), between(variation.noise));
        let [right, up, turn] = [(); 3].map(|()| between([-1.0, 1.0]));
        let seed = rng.random();
        let site = match case.source {
            Source::Fixed(place) => self.fixed_site(place).clone(),
            Source::Generated(kind) => self.generated_site(body, kind, case.seed, width, rng),
        };
        let (shift, given) =
            (site.leeway.min(variation.start_shift * self.robot.diameter), site.course.map().start);
        let start = Pose {
            at: given.at + Point::new(right, up) * shift,
            heading: given.heading + turn * variation.start_turn,
        };
        let faults =
            Faults { noise, sensor_bias: variation.sensor_bias, motor_bias: variation.motor_bias };
        let limit = self.fitness.limit.unwrap_or(site.limit);
        Setup { site, start, seed, limit, penalty: 0, patience: None, faults }
    }

    fn fixed_site(&self, place: usize) -> &Site {
        let (name, site) = &self.fixed[place];
        site.get_or_init(|| {
            let map = corridors::corridor(name, self.training.corridor_set, &self.robot);
            let map = map.expect("own maps are read at once");
            match self.tile_size {
                Some(_) => self.grid_to_tour(map),
                None => self.own_site(map, None, Some(self.scaled(CORRIDOR_MOVES))),
            }
        })
    }

    fn generated_site(
        &self,
        robot: &Robot,
        kind: MapKind,
        seed: u64,
        width: f32,
        rng: &mut Stream,
    ) -> Site {
        let cell = cell_size(robot, width);
        let (map, moves) = match kind {
            MapKind::Corridors => {
                (generate::corridor(Category::HARDEST, cell, rng), CORRIDOR_MOVES)
            }
            MapKind::Halls => (generate::hall(cell, rng), CORRIDOR_MOVES),
            MapKind::Rooms => return self.room_site(&generate::room(rng)),
            MapKind::Prim => (generate::maze(MazeKind::Prim, MAZE_SIDE, cell, rng), MAZE_MOVES),
            MapKind::Mazes if seed % 2 == 1 => {
                return self.generated_site(robot, MapKind::Prim, seed, width, rng);
            }
            _ => (generate::maze(MazeKind::DepthFirst, MAZE_SIDE, cell, rng), MAZE_MOVES),
        };
        if self.tile_size.is_some() {
            return self.grid_to_tour(thickened(map, robot));
        }
        let leeway = (cell - robot.wall_thickness - robot.diameter) / 2.0 - 1.0;
        let course = Course::new(thickened(map, robot), robot.diameter).into();
        Site { course, limit: self.scaled(moves), leeway, tiles: (MAZE_SIDE * MAZE_SIDE) as f32 }
    }

    /// The limit leaves time both for the route and for a tour along every wall.
    pub(super) fn own_site(&self, map: Map, tiles: Option<Tiles>, limit: Option<u32>) -> Site {
        let distance = match &tiles {
            Some(tiles) => {
                let tour = (tiles.scoring_count() as f32 * tiles.size).max(map.walls.length());
                STRIDES_TO_SPARE * tour
            }
            None => (4.0 * map.route).max(12.0 * map.walls.length()),
        };
        let limit = limit.unwrap_or((distance / self.robot.stride()).max(CORRIDOR_MOVES) as u32);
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
        Site {
            course: course.into(),
            limit: limit.min(Episode::MAX_LIMIT),
            leeway,
            tiles: tiles.max(1.0),
        }
    }

    fn scaled(&self, moves: f32) -> u32 {
        let moves_per_cell = self.robot.maze_cell() / self.robot.stride();
        (moves * (moves_per_cell / MOVES_PER_CELL).max(1.0)).round() as u32
    }
}

/// `width` times the robot's own cell, but wide enough for it.
pub(crate) fn cell_size(robot: &Robot, width: f32) -> f32 {
    (robot.maze_cell() * width).round().max(robot.diameter + robot.wall_thickness + 2.0)
}

/// A generated map with the walls of the robot's own mazes.
pub(super) fn thickened(mut map: Map, robot: &Robot) -> Map {
    if let Walls::Grid(grid) = &mut map.walls {
        grid.thickness = robot.wall_thickness;
    }
    map
}
