//! A robot that sets both wheels at every tick. Its maps and episodes are the stepping robot's.

mod fitness;
mod grammar;
mod pd;
mod senses;

use std::sync::Arc;

use thigmo_controller::smooth::{self, Code, Language, Meaning, oracle};
use thigmo_gp::Grammar;
use thigmo_sexpr::{Op, PrimitiveSet, SetError, Tree};
use thigmo_world::{Drive, Episode, Hand, InstructionSet, Outcome, Robot};

pub use fitness::Swift;

use crate::{
    Error, Fitness, Obstacle, Role, Text, Vocabulary,
    obstacle::radians,
    replay::{Frame, RobotView, SensorView},
    robot::{Motion, RobotTask},
    settings::{Aim, TaskSettings},
};
use senses::Senses;

/// A wheeled robot, its maps, and how its episodes are set up. Its moves are ticks.
///
/// ```
/// use thigmo_task::settings::{Batch, TaskSettings};
/// use thigmo_task::{Case, MapId, MapKind, Task, Variation, smooth::SmoothTask};
/// use thigmo_world::Robot;
///
/// let mut settings = TaskSettings::default();
/// settings.training.batch = Batch { corridors: 4, ..Batch::default() };
/// let eyebot = Robot::builtin("eyebot").expect("it is built in");
/// let task = SmoothTask::new(eyebot, &settings, Vec::new(), Vec::new())?;
///
/// let follower = task.vocabulary().set().parse(
///     "(Blend Front 181 181 (Drive 0 -100)
///        (Blend (Ahead Left 78) 97 203 (Drive 100 -31) (Drive 100 38)))",
/// )?;
/// let case = Case { map: MapId::Generated(MapKind::Corridors), seed: 1 };
/// assert!(task.run(&[&follower], &[case], &Variation::default())[0].solved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type SmoothTask = RobotTask<Language>;

impl Motion for Language {
    const DRIVE: Drive = Drive::Smooth;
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
        smooth::drive(robot, InstructionSet::best(), jobs, done);
    }

    fn record(
        &self,
        tree: &Tree,
        robot: &Robot,
        episode: Episode<'_>,
        watch: &mut dyn FnMut(Frame<'_>),
    ) -> Outcome {
        oracle::drive(self, tree, robot, episode, |frame| {
            let wheels = frame.command.unwrap_or_default().wheels().map(|it| it.round() + 0.0);
            let (nodes, readings) = (&frame.nodes, &[&frame.readings[..], &wheels].concat());
            let action = frame.command.map(|_| 0);
            watch(Frame {
                standing: frame.state.into(),
                action,
                nodes,
                decisions: &frame.decisions,
                readings,
            });
        })
    }

    fn complete(view: &mut RobotView) {
        let wheels = ["left wheel %", "right wheel %"];
        view.sensors
            .extend(wheels.map(|name| SensorView { name: name.into(), ..SensorView::default() }));
        view.actions.push("Drive".into());
        view.move_name = "tick";
    }

    fn hand(&self, robot: &Robot, settings: &TaskSettings, own: usize) -> Option<Hand> {
        let hand = Senses::of(self, robot, &settings.language).ok()?.hand?;
        // The user's maps alone may call for something other than a wall follower.
        (settings.aim == Aim::Goal && settings.training.generates(own)).then_some(hand)
    }

    fn grammars(task: &SmoothTask) -> Result<Vec<Grammar>, Error> {
        let (language, robot, settings) = (task.language(), task.robot(), &task.settings.language);
        let senses = Senses::of(language, robot, settings)?;
        let grammar = grammar::grammar(language, robot, &senses, settings.no_dead_code)?;
        if !settings.pd {
            return Ok(vec![grammar]);
        }
        let sketches = pd::sketches(language, robot, &senses)?;
        Ok(sketches.into_iter().map(|sketch| grammar.clone().sketched(sketch)).collect())
    }

    fn fitness(task: &SmoothTask) -> Arc<dyn Fitness> {
        Arc::new(Swift::of(task.robot(), &task.settings.fitness))
    }

    fn obstacles(task: &SmoothTask) -> Vec<Obstacle> {
        let senses = Senses::of(task.language(), task.robot(), &task.settings.language);
        let angles = Vec::from_iter(task.robot().sensors.iter().map(|it| (&it.name, it.angle)));
        let blind = senses.is_ok_and(|it| it.sensors.is_empty()).then_some(Obstacle::Blind);
        radians(&angles).into_iter().chain(blind).collect()
    }
}

impl Vocabulary for Language {
    fn set(&self) -> &PrimitiveSet {
        Language::set(self)
    }

    fn simplify(&self, tree: &Tree) -> Tree {
        smooth::simplify(self, tree)
    }

    fn text(&self, tree: &Tree) -> Text {
        Language::text(self, tree)
    }

    fn steering(&self, tree: &Tree, readings: &[f32]) -> Option<f32> {
        Some(oracle::Controller::new(self, tree).tick(readings).turn)
    }

    fn role(&self, op: Op) -> Role {
        match self.meaning(op) {
            Meaning::Drive => Role::Action,
            Meaning::Sense(_) => Role::Sensor,
            Meaning::Number => Role::Number,
            Meaning::Blend | Meaning::Ahead | Meaning::Mean => Role::Function,
        }
    }
}
