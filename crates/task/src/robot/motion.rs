//! All that depends on how a robot drives. The rest of its task is the same either way.

use std::{fmt::Debug, hash::Hash, sync::Arc};

use thigmo_gp::Grammar;
use thigmo_sexpr::{SetError, Tree};
use thigmo_world::{Drive, Episode, Hand, Outcome, Robot};

use super::RobotTask;
use crate::{
    Error, Fitness, Obstacle, Vocabulary,
    replay::{Frame, RobotView},
    settings::TaskSettings,
};

/// A way to drive, which the language of its programs stands for.
pub trait Motion: Vocabulary + Debug + Sized + 'static {
    /// Which way it is.
    const DRIVE: Drive;

    /// A program, ready for the fast path. Programs with equal code are scored once.
    type Code: Eq + Hash + Send + Sync;

    /// The language of `robot`, which can drive this way.
    fn of(robot: &Robot) -> Result<Self, SetError>;

    /// The code of `tree`.
    fn lower(&self, tree: &Tree) -> Self::Code;

    /// Runs each job's code through its episode, and hands `done` the job's tag and the outcome.
    fn drive<'a, Tag: Copy>(
        robot: &'a Robot,
        jobs: impl Iterator<Item = (&'a Self::Code, &'a Episode<'a>, Tag)>,
        done: impl FnMut(Tag, Outcome),
    );

    /// Runs `tree` by the plain interpreter, and hands `watch` each frame.
    fn record(
        &self,
        tree: &Tree,
        robot: &Robot,
        episode: Episode<'_>,
        watch: &mut dyn FnMut(Frame<'_>),
    ) -> Outcome;

    /// Adds to `view` what its frames have besides the robot's own sensors and actions.
    fn complete(_view: &mut RobotView) {}

    /// The same language, whose texts mark what was written and does not evolve.
    fn with_written_part(self, _robot: &Robot, _settings: &TaskSettings, _own: usize) -> Self {
        self
    }

    /// The side of the wall that every program will follow, if that is known, in a task with `own`
    /// maps of the user's.
    fn hand(&self, robot: &Robot, settings: &TaskSettings, own: usize) -> Option<Hand>;

    /// As [`Task::grammars`](crate::Task::grammars).
    fn grammars(task: &RobotTask<Self>) -> Result<Vec<Grammar>, Error>;

    /// As [`Task::fitness`](crate::Task::fitness).
    fn fitness(task: &RobotTask<Self>) -> Arc<dyn Fitness>;

    /// As [`Task::obstacles`](crate::Task::obstacles).
    fn obstacles(task: &RobotTask<Self>) -> Vec<Obstacle>;
}

/// The robot's language. A name that no program could use is traced to its place in the robot's file.
pub(super) fn language<L: Motion>(robot: &Robot) -> Result<L, Error> {
    L::of(robot).map_err(|cause| {
        let (SetError::Duplicate(name) | SetError::BadName(name)) = &cause else {
            return Error::Name { key: "robot.thresholds".into(), cause };
        };
        let last = |list: &str, names: Vec<&String>| {
            Some(format!("robot.{list}.{}.name", names.iter().rposition(|&known| known == name)?))
        };
        let key = robot.thresholds.contains_key(name).then(|| format!("robot.thresholds.{name}"));
        let key = key
            .or_else(|| last("sensors", robot.sensors.iter().map(|it| &it.name).collect()))
            .or_else(|| last("actions", robot.actions.iter().map(|it| &it.name).collect()));
        Error::Name { key: key.unwrap_or("robot".into()), cause }
    })
}
