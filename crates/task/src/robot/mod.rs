//! What the stepping and the smooth robot share: maps, episodes, lanes and replays.

mod corridors;
mod lanes;
mod motion;
mod pace;
mod replay;
mod setup;
mod sites;
mod stress;
mod stretches;

use std::sync::{Arc, OnceLock};

use thigmo_gp::Grammar;
use thigmo_sexpr::Tree;
use thigmo_world::{Drive, Map, Robot, SensorKind, Tiles, Walls};

pub use corridors::{corridor, corridor_set};
pub(crate) use motion::Motion;
pub use setup::Setup;

use crate::{
    Case, Curriculum, Error, Evaluator, Fitness, MapKind, Measures, Obstacle, Task, Variation,
    Vocabulary, replay::Replay, settings::TaskSettings,
};
use sites::{Site, Sites};
use stretches::Stretches;

/// A robot with a body, whose programs are of the language `L`: a
/// [`SteppingTask`](crate::stepping::SteppingTask) or a
/// [`SmoothTask`](crate::smooth::SmoothTask).
#[derive(Debug)]
pub struct RobotTask<L> {
    pub(crate) robot: Robot,
    /// The wider one that trains in generated mazes, if the training has a margin.
    padded: Option<Robot>,
    pub(crate) language: L,
    pub(crate) settings: TaskSettings,
    pub(crate) curriculum: Curriculum,
    /// The user's maps, or else the corridor set, each made when first needed.
    fixed: Vec<OnceLock<Site>>,
    held_out: Vec<Site>,
    /// A stretch is for one side, so training has them only where an opening decides the side.
    stretches: Option<Stretches>,
}

/// A map of the user's, placed for the robot.
#[derive(Clone, Debug)]
pub struct OwnMap {
    /// What to call it.
    pub name: String,
    /// Its walls, start and goal.
    pub map: Map,
    /// The tiles to visit, if that is the task.
    pub tiles: Option<Tiles>,
    /// The moves of an episode on it, in place of what its size would allow.
    pub limit: Option<u32>,
}

impl<L: Motion> RobotTask<L> {
    /// Trains as `settings` say, on generated maps and the `own` ones.
    pub fn new(
        robot: Robot,
        settings: &TaskSettings,
        own: Vec<OwnMap>,
        held_out: Vec<OwnMap>,
    ) -> Result<Self, Error> {
        robot.check()?;
        settings.check(own.len())?;
        robot.can(L::DRIVE)?;
        let mut robot = Robot { prefers: None, ..settings.conditions.apply(robot) };
        if L::DRIVE == Drive::Smooth {
            robot.actions.clear();
        }
        let language: L = motion::language(&robot)?;
        let mut settings = settings.clone();
        settings.training.batch = settings.training.batch.for_robot(&robot);
        let hand = language.hand(&robot, &settings, own.len());
        let stretches = hand.map(|hand| Stretches::new(hand, own.len()));
        let (training, sites) = (&settings.training, Sites::new(&robot, &settings));
        let generates = training.generates(own.len());
        if generates {
            sites.check_tile_size()?;
        }
        let names = |maps: &[OwnMap]| maps.iter().map(|own| own.name.clone()).collect();
        let is_repeatable = is_repeatable(&robot, &training.variation);
        let mut curriculum =
            settings.curriculum(names(&own), corridors::names().collect(), is_repeatable)?;
        (curriculum.kinds, curriculum.held_out) = (sites.kinds(), names(&held_out));
        let site = |own: OwnMap| sites.large(own.map, own.tiles, own.limit);
        let mut fixed = Vec::from_iter(own.into_iter().map(site).map(OnceLock::from));
        fixed.resize_with(curriculum.fixed.len(), OnceLock::new);
        let held_out = held_out.into_iter().map(site).collect();
        let padded = sites.padded().filter(|_| generates);
        let language = language.with_written_part(&robot, &settings, curriculum.own_maps());
        Ok(Self { robot, padded, language, settings, curriculum, fixed, held_out, stretches })
    }

    /// The robot, under the settings' conditions.
    pub fn robot(&self) -> &Robot {
        &self.robot
    }

    /// What its programs mean.
    pub fn language(&self) -> &L {
        &self.language
    }
}

fn is_repeatable(robot: &Robot, variation: &Variation) -> bool {
    // Each episode draws the wheels' lag and gains.
    if robot.drive() == Drive::Smooth {
        return false;
    }
    let Variation { sensor_bias, motor_bias, mismatch, sag, start_shift, start_turn, .. } =
        *variation;
    let sensors = robot.sensors.iter().flat_map(|sensor| {
        let [least, most] = variation.echo_limit.unwrap_or(sensor.echo_limits());
        let echoes = if sensor.kind() == SensorKind::Sonar { most - least } else { 0.0 };
        [sensor.noise, sensor.dropouts(), echoes]
    });
    let noise = sensors.chain(robot.actions.iter().map(|action| action.noise));
    noise
        .chain([sensor_bias, motor_bias, mismatch, sag, start_shift, start_turn])
        .all(|amount| amount == 0.0)
}

impl<L: Motion> Task for RobotTask<L> {
    fn vocabulary(&self) -> &dyn Vocabulary {
        &self.language
    }

    fn run(&self, programs: &[&Tree], cases: &[Case], variation: &Variation) -> Vec<Measures> {
        let codes = Vec::from_iter(programs.iter().map(|tree| self.language.lower(tree)));
        let setups = Vec::from_iter(cases.iter().map(|&case| self.setup(case, variation)));
        lanes::drive_all::<L>(&self.robot, &Vec::from_iter(&codes), &setups)
    }

    fn grammars(&self) -> Result<Vec<Grammar>, Error> {
        L::grammars(self)
    }

    fn fitness(&self) -> Arc<dyn Fitness> {
        L::fitness(self)
    }

    fn curriculum(&self) -> &Curriculum {
        &self.curriculum
    }

    fn evaluator(self: Arc<Self>, clearance: bool) -> Box<dyn Evaluator> {
        Box::new(lanes::Lanes { task: self, clearance })
    }

    fn is_repeatable(&self, variation: &Variation) -> bool {
        is_repeatable(&self.robot, variation)
    }

    fn stresses(&self, base: &Variation, on: Option<MapKind>) -> Vec<(String, Variation)> {
        stress::stresses(&self.robot, *base, on)
    }

    fn reliefs(&self, base: &Variation) -> Vec<(String, Variation)> {
        stress::reliefs(&self.robot, *base)
    }

    fn replay(&self, case: Case, variation: &Variation) -> Option<Box<dyn Replay + '_>> {
        Some(Box::new(replay::RobotReplay { task: self, setup: self.setup(case, variation) }))
    }

    fn blind_spot(&self, case: Case) -> Option<&'static str> {
        let setup = self.setup(case, &Variation::default());
        let is_maze = matches!(setup.episode().course.map().walls, Walls::Grid(_));
        (!is_maze && !self.robot.senses_small_things()).then_some(
            "This robot has only rays, which miss a speck, a table's leg or a corner between them. A \
             sensor of kind \"lidar\" sees those, and a \"bumper\" feels them",
        )
    }

    fn obstacles(&self) -> Vec<Obstacle> {
        L::obstacles(self)
    }
}
