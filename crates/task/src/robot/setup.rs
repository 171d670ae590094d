//! From a case to an episode: its map, its limit, and how its robot and start are off.

use rand::RngExt;
use thigmo_gp::stream;
use thigmo_world::{CollisionRules, Episode, Faults, Outcome, Patience, Point, Pose, Robot};

use super::{
    Motion, RobotTask,
    sites::{Site, Sites},
    stretches::Stretches,
};
use crate::{Case, MapId, MapKind, Measures, Variation};

/// The EyeBot's moves in a generated maze in training.
const TRAINING_MAZE_MOVES: f32 = 1000.0;
/// The address of the draw that decides whether a start faces any way.
const HEADING: u64 = 2;

/// One episode, owning its course.
#[derive(Clone, Debug)]
pub struct Setup {
    site: Site,
    start: Pose,
    seed: u64,
    limit: u32,
    penalty: u32,
    collisions: CollisionRules,
    patience: Option<Patience>,
    faults: Faults,
    clearance: bool,
}

impl Setup {
    /// The episode to run.
    pub fn episode(&self) -> Episode<'_> {
        let &Self { start, seed, limit, penalty, collisions, patience, faults, clearance, .. } =
            self;
        let plain = Episode { goal: self.site.goal, ..Episode::new(&self.site.course, limit) };
        Episode { start, seed, penalty, collisions, patience, faults, measures: clearance, ..plain }
    }

    /// What `outcome` comes to, for a robot whose slowest move takes `slowest` seconds.
    pub(super) fn measures(&self, outcome: &Outcome, slowest: f32) -> Measures {
        let &Outcome { solved, moves, collisions, bumps, farthest, tiles, .. } = outcome;
        let &Outcome { seconds, distance, turns, least_clearance, .. } = outcome;
        let wall_tiles = self.site.course.scoring_tiles();
        let found = f64::from(tiles.saturating_sub(u32::from(wall_tiles == 0)));
        Measures {
            solved,
            progress: if solved { 1.0 } else { (found / f64::from(self.site.tiles)).min(1.0) },
            moves,
            limit: self.limit,
            seconds,
            time_limit: self.limit as f32 * slowest,
            distance,
            farthest,
            turns,
            steering: outcome.steering.map(|sum| sum / moves.max(1) as f32),
            collisions,
            bumps,
            least_clearance: least_clearance.unwrap_or(0.0),
            tiles: tiles.min(wall_tiles),
            wall_tiles,
        }
    }
}

impl<L: Motion> RobotTask<L> {
    /// The episode of `case` as verification runs it.
    pub fn setup(&self, case: Case, variation: &Variation) -> Setup {
        self.setup_for(&self.robot, case, variation, None, false)
    }

    /// The episode of `case` as training runs it: with penalties and patience, and shorter in mazes
    /// and on large maps.
    pub(super) fn training_setup(&self, case: Case, clearance: bool) -> Setup {
        let (fitness, training) = (&self.settings.fitness, &self.settings.training);
        let is_maze = matches!(case.map, MapId::Generated(MapKind::DepthFirst | MapKind::Prim));
        let (mut variation, small) = (training.variation, training.small_maps);
        if is_maze && stream(case.seed, &[HEADING]).random::<f32>() < training.any_heading {
            variation.start_turn = 180.0;
        }
        let mut setup = match &self.padded {
            Some(padded) if is_maze && case.seed.is_multiple_of(2) => {
                self.setup_for(padded, case, &variation.calm(), None, small)
            }
            _ => self.setup_for(&self.robot, case, &variation, self.stretches.as_ref(), small),
        };
        let sites = Sites::new(&self.robot, &self.settings);
        setup.penalty =
            if training.stop_at_collision { Episode::MAX_LIMIT } else { fitness.collision_penalty };
        if let Some(Patience { moves, per_tile }) = training.patience {
            let dead_ends =
                f32::from(training.pockets || case.map != MapId::Generated(MapKind::Corridors));
            let patience = Patience { moves, per_tile: per_tile * dead_ends };
            setup.patience = Some(sites.in_moves(patience, &setup.site));
        }
        if is_maze && !small && fitness.limit.is_none() && sites.tile_size.is_none() {
            setup.limit = sites.pace.scaled(TRAINING_MAZE_MOVES);
        }
        Setup { clearance, ..setup }
    }

    fn setup_for(
        &self,
        body: &Robot,
        case: Case,
        variation: &Variation,
        stretches: Option<&Stretches>,
        small: bool,
    ) -> Setup {
        let rng = &mut stream(case.seed, &[]);
        let mut between = |[least, most]: [f32; 2]| least + (most - least) * rng.random::<f32>();
        let (width, noise) = (between(variation.width), between([0.0, 1.0]));
        let [right, up, turn] = [(); 3].map(|()| between([-1.0, 1.0]));
        let (seed, sites) = (rng.random(), &mut Sites::new(&self.robot, &self.settings));
        sites.small = small;
        let site = match case.map {
            MapId::Fixed(place) => {
                let whole =
                    self.fixed[place].get_or_init(|| sites.corridor(&self.curriculum.fixed[place]));
                let part = stretches.and_then(|it| it.of_own(place, whole, sites, rng));
                part.unwrap_or_else(|| whole.clone())
            }
            MapId::Generated(MapKind::Plans) => {
                let part = stretches.and_then(|it| it.of_plan(sites, rng));
                part.unwrap_or_else(|| sites.plan(rng))
            }
            MapId::HeldOut(place) => self.held_out[place].clone(),
            MapId::Generated(kind) => sites.generated(body, kind, case.seed, width, rng),
        };
        let shift = site.leeway.min(variation.start_shift * self.robot.diameter);
        let given = site.start;
        let start = Pose {
            at: given.at + Point::new(right, up) * shift,
            heading: given.heading + turn * variation.start_turn,
        };
        let faults = variation.faults(noise, rng.random());
        let limit = self.settings.fitness.limit.unwrap_or(site.limit);
        let (patience, collisions) = (site.give_up, self.settings.fitness.collision_rules());
        Setup {
            site,
            start,
            seed,
            limit,
            penalty: 0,
            collisions,
            patience,
            faults,
            clearance: false,
        }
    }
}
