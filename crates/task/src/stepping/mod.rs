//! A robot with range sensors and fixed moves, which drives to a goal or along the walls.

mod grammar;
mod obstacles;
mod opening;

use std::sync::Arc;

use thigmo_controller::{Code, Language, drive, oracle};
use thigmo_gp::Grammar;
use thigmo_sexpr::{SetError, Tree};
use thigmo_world::{Drive, Episode, Hand, InstructionSet, Outcome, Robot};

use crate::{
    Error, Fitness, Obstacle,
    fitness::{Progress, Time},
    grammar::Primitives,
    replay::Frame,
    robot::{Motion, RobotTask},
    settings::{Formula, TaskSettings},
};

/// A stepping robot, its maps, and how its episodes are set up.
///
/// ```
/// use thigmo_task::settings::{Batch, TaskSettings};
/// use thigmo_task::{Case, MapId, MapKind, Task, Variation, stepping::SteppingTask};
/// use thigmo_world::Robot;
///
/// let mut settings = TaskSettings::default();
/// settings.training.batch = Batch { corridors: 4, ..Batch::default() };
/// let eyebot = Robot::builtin("eyebot").expect("it is built in");
/// let task = SteppingTask::new(eyebot, &settings, Vec::new(), Vec::new())?;
///
/// let spin = task.vocabulary().set().parse("TurnL")?;
/// let case = Case { map: MapId::Generated(MapKind::Corridors), seed: 1 };
/// assert_eq!(task.run(&[&spin], &[case], &Variation::default())[0].turns, 500);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type SteppingTask = RobotTask<Language>;

impl Motion for Language {
    const DRIVE: Drive = Drive::Steps;
    type Code = Code;

    fn of(robot: &Robot) -> Result<Self, SetError> {
        Language::of(robot)
    }

    fn lower(&self, tree: &Tree) -> Code {
        Code::lower(self, tree)
    }

    fn drive<'a, Tag: Copy>(
        robot: &'a Robot,
        jobs: impl Iterator<Item = (&'a Code, &'a Episode<'a>, Tag)>,
        done: impl FnMut(Tag, Outcome),
    ) {
        drive(robot, InstructionSet::best(), jobs, done);
    }

    fn record(
        &self,
        tree: &Tree,
        robot: &Robot,
        episode: Episode<'_>,
        watch: &mut dyn FnMut(Frame<'_>),
    ) -> Outcome {
        oracle::drive(self, tree, robot, episode, |frame| {
            let (standing, nodes, readings) = (frame.state.into(), &frame.nodes, &frame.readings);
            watch(Frame {
                standing,
                action: frame.action,
                nodes,
                decisions: &frame.decisions,
                readings,
            });
        })
    }

    fn with_written_part(self, robot: &Robot, settings: &TaskSettings, own: usize) -> Self {
        let primitives = Primitives::new(&self, &settings.language).ok();
        match primitives.and_then(|it| grammar::opening(robot, settings, own, &it)) {
            Some(opening) => opening.marked_in(self),
            None => self,
        }
    }

    fn hand(&self, robot: &Robot, settings: &TaskSettings, own: usize) -> Option<Hand> {
        let primitives = Primitives::new(self, &settings.language).ok()?;
        let opening = grammar::opening(robot, settings, own, &primitives)?;
        Some(if opening.side > 0.0 { Hand::Left } else { Hand::Right })
    }

    fn grammars(task: &SteppingTask) -> Result<Vec<Grammar>, Error> {
        grammar::grammars(task)
    }

    fn fitness(task: &SteppingTask) -> Arc<dyn Fitness> {
        let fitness = &task.settings.fitness;
        match fitness.formula {
            Formula::Progress => Arc::new(Progress { collision_cost: fitness.collision_cost }),
            Formula::Time => Arc::new(Time { collision_cost: fitness.collision_cost }),
            Formula::Wyns => Arc::new(fitness.wyns()),
        }
    }

    fn obstacles(task: &SteppingTask) -> Vec<Obstacle> {
        obstacles::obstacles(task)
    }
}
