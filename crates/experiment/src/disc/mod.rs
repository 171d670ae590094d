//! A disc robot's side of an experiment.

mod corridors;
mod fitness;
mod setup;
mod task;

use std::{
    cmp::Reverse,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use rayon::prelude::*;
use thigmo_controller::{Code, Language, drive};
use thigmo_sexpr::SetError;
use thigmo_world::{InstructionSet, LANES, Outcome, Placement, Robot};

pub use corridors::corridor_set;
pub(crate) use corridors::names as corridor_names;
pub(crate) use fitness::failure_cost;
pub use fitness::wyns_fitness;
pub use setup::Setup;
pub(crate) use setup::cell_size;

use crate::{
    Result,
    error::BadSetting,
    experiment::Blame,
    maps,
    settings::{Conditions, Fitness, Settings, Training, Variation},
};
use setup::Site;

/// A disc robot, its fixed maps, and how its episodes are set up and scored.
#[derive(Debug)]
pub struct DiscWorld {
    robot: Robot,
    /// The wider one that trains in generated mazes, if the training has a margin.
    padded: Option<Robot>,
    /// The side of the tiles to visit, or `None` if the task is to reach a goal.
    tile_size: Option<f32>,
    fitness: Fitness,
    training: Training,
    /// The experiment's own maps, or else the corridor set, each made when first needed.
    fixed: Vec<(String, OnceLock<Site>)>,
}

impl DiscWorld {
    pub(crate) fn new(
        robot: Robot,
        settings: &mut Settings,
        notes: &mut Vec<String>,
        blame: Blame<'_>,
    ) -> Result<Self> {
        check_names(&robot).map_err(blame)?;
        task::choose_maps(settings);
        let (fitness, training) = (settings.fitness.clone(), settings.training.clone());
        let robot = under(&settings.conditions, robot);
        let tile_size = settings.task.tile_size(fitness.tile_size, &robot);
        let padded =
            padded(&robot, &training).filter(|_| settings.maps.is_empty() && tile_size.is_none());
        let mut world = Self { robot, padded, tile_size, fitness, training, fixed: Vec::new() };
        let built_in =
            |name: &str| corridors::corridor(name, world.training.corridor_set, &world.robot);
        let own = maps::read_maps(&mut settings.maps, &world.placement(), built_in, notes)?;
        if own.is_empty() {
            world.check_tile_size().map_err(blame)?;
        }
        for (placed, entry) in own.into_iter().zip(&settings.maps) {
            let site = world.own_site(placed.map, placed.tiles, entry.limit);
            world.fixed.push((entry.name.clone().unwrap_or_default(), site.into()));
        }
        if world.fixed.is_empty() {
            world.fixed = corridors::names().map(|name| (name, OnceLock::new())).collect();
        }
        Ok(world)
    }

    /// The robot, under the experiment's conditions.
    pub fn robot(&self) -> &Robot {
        &self.robot
    }

    fn placement(&self) -> Placement {
        Placement { tile_size: self.tile_size, ..Placement::of(&self.robot) }
    }

    pub(crate) fn map_names(&self) -> Vec<&str> {
        self.fixed.iter().map(|(name, _)| name.as_str()).collect()
    }

    pub(crate) fn is_repeatable(&self, variation: &Variation) -> bool {
        let Variation { sensor_bias, motor_bias, start_shift, start_turn, .. } = *variation;
        let noise = self
            .robot
            .sensors
            .iter()
            .map(|s| s.noise)
            .chain(self.robot.actions.iter().map(|a| a.noise));
        noise.chain([sensor_bias, motor_bias, start_shift, start_turn]).all(|amount| amount == 0.0)
    }

    /// A row for each code, of what `judge` makes of its outcome in each setup.
    pub fn drive_all<T: Copy + Default + Send>(
        &self,
        codes: &[&Code],
        setups: &[Setup],
        judge: impl Fn(&Setup, &Outcome) -> T + Sync,
    ) -> Vec<T> {
        const CLAIM: usize = 16;
        let episodes: Vec<_> = setups.iter().map(Setup::episode).collect();
        // The longest episodes go first, so that few lanes stand idle at the end.
        let mut order: Vec<_> = (0..setups.len()).collect();
        order.sort_by_key(|&setup| Reverse(setups[setup].limit));
        let alike = order.chunk_by(|&a, &b| setups[a].limit == setups[b].limit);
        let queues: Vec<_> = alike.map(|places| (places, AtomicUsize::new(0))).collect();
        // Each thread keeps its lanes full from the queues, so that all finish together.
        let work = |_| {
            let mine = queues.iter().flat_map(|(places, claimed)| {
                std::iter::repeat_with(|| claimed.fetch_add(CLAIM, Ordering::Relaxed))
                    .flat_map(|first| first..first + CLAIM)
                    .take_while(|&job| job < codes.len() * places.len())
                    .map(|job| (job / places.len(), places[job % places.len()]))
            });
            let tagged = mine.map(|(code, setup)| (codes[code], &episodes[setup], (code, setup)));
            let mut judged = Vec::new();
            drive(&self.robot, InstructionSet::best(), tagged, |(code, setup), outcome| {
                judged.push((code * setups.len() + setup, judge(&setups[setup], &outcome)));
            });
            judged
        };
        let jobs = codes.len() * setups.len();
        let threads = rayon::current_num_threads().min(jobs.div_ceil(LANES));
        let judged: Vec<_> = (0..threads).into_par_iter().with_max_len(1).map(work).collect();
        let mut results = vec![T::default(); jobs];
        judged.into_iter().flatten().for_each(|(job, result)| results[job] = result);
        results
    }
}

/// Traces a name that no program could use to its place in the robot's file.
fn check_names(robot: &Robot) -> Result<(), BadSetting> {
    let (name, cause) = match Language::of(robot) {
        Ok(_) => return Ok(()),
        Err(SetError::Duplicate(name)) => {
            let cause = format!(
                "`{name}` is taken, by another sensor, action or threshold or by the language \
                 itself (letter case doesn't count)"
            );
            (name, cause)
        }
        Err(ref error @ SetError::BadName(ref name)) => (name.clone(), error.to_string()),
        Err(error) => return Err(BadSetting::new("robot.thresholds", error)),
    };
    let last = |list: &str, names: Vec<&String>| {
        Some(format!("robot.{list}.{}.name", names.iter().rposition(|&known| *known == name)?))
    };
    let key = robot.thresholds.contains_key(&name).then(|| format!("robot.thresholds.{name}"));
    let key = key
        .or_else(|| last("sensors", robot.sensors.iter().map(|sensor| &sensor.name).collect()))
        .or_else(|| last("actions", robot.actions.iter().map(|action| &action.name).collect()));
    Err(BadSetting::new(key.unwrap_or("robot".into()), cause))
}

/// `robot` with its margin, which takes at most a third of the room in a passage.
fn padded(robot: &Robot, training: &Training) -> Option<Robot> {
    let (margin, cell) =
        (training.margin.filter(|_| training.schedule.is_none())?, robot.maze_cell());
    let room = cell * training.variation.calm().width[0] - robot.wall_thickness - robot.diameter;
    let diameter = robot.diameter + (margin * robot.diameter).min(room / 3.0).max(0.0);
    Some(Robot { diameter, cell_size: Some(cell), ..robot.clone() })
}

fn under(conditions: &Conditions, mut robot: Robot) -> Robot {
    for sensor in &mut robot.sensors {
        sensor.noise *= conditions.sensor_noise;
        if conditions.ideal_sensors {
            (sensor.fold_back, sensor.range) = (0.0, sensor.range.max(9999.0));
        }
    }
    for action in &mut robot.actions {
        action.noise *= conditions.motor_noise;
        if let Some(turn) = conditions.turn.filter(|_| action.angle != 0.0) {
            action.angle = turn.copysign(action.angle);
        }
    }
    robot
}
