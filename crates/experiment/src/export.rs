//! A program of an experiment as source code.

use thigmo_export::{Export, ExportError, SmoothExport, TARGETS, Target};
use thigmo_sexpr::Tree;
use thigmo_task::{room::RoomTask, smooth::SmoothTask, stepping::SteppingTask, verify::Assessment};

use crate::{
    Extensions,
    effects::Purpose,
    error::{BadSetting, Origin},
    experiment::Experiment,
    resolve::resolve,
};

/// Enough for a stepping robot to tour a large maze.
const STEPPING_ACTIONS: u32 = 10_000;
/// The same for a smooth one: 20 minutes, at the usual tick.
const SMOOTH_TICKS: u32 = 24_000;

/// A target, and why it refuses a program if it does.
type Tried = (&'static dyn Target, Option<ExportError>);

/// Source code, and what went into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The file's text.
    pub source: String,
    /// The size of the program, after simplifying.
    pub nodes: usize,
    /// The controller stops after this many actions, or a smooth one after this many ticks.
    pub max_actions: u32,
    /// If the experiment's sensors are ideal and the target reads the robot's own: how it does with those.
    pub with_own_sensors: Option<Assessment>,
}

/// Why a program can't be exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportFault {
    /// Only its author knows what the words of a task of one's own mean.
    #[error("only programs of the built-in tasks can be exported")]
    OwnTask,
    /// The target doesn't suit the robot.
    #[error(transparent)]
    Target(#[from] ExportError),
    /// The experiment works only with its ideal sensors.
    #[error(transparent)]
    OwnSensors(#[from] Box<crate::Error>),
}

impl Experiment {
    /// `tree`, simplified, as source code whose header gives the figures of `assessment`, the unseen
    /// one first. Without `max_actions`, the controller has enough for any of the experiment's maps.
    /// A whole program for a real robot reads that robot's own sensors, even where the experiment's
    /// are ideal, and then the header gives the figures for both.
    ///
    /// ```
    /// use thigmo_experiment::{Request, targets};
    ///
    /// let experiment = Request::default().load()?;
    /// let tree = experiment.language().set().parse("(IfLess Front 150 TurnR Fwd)")?;
    /// let assessment = experiment.verifier().assess(&tree);
    /// let exported = experiment.export(&tree, &assessment, &targets::C, None)?;
    /// assert!(exported.source.contains("unseen mazes"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn export(
        &self,
        tree: &Tree,
        assessment: &Assessment,
        to: &dyn Target,
        max_actions: Option<u32>,
    ) -> Result<Exported, ExportFault> {
        let Some(real) = self.with_own_sensors(to)? else {
            return self.source(tree, &assessment.to_string(), to, max_actions);
        };
        let own = real.verifier().assess(tree);
        let figures = format!("With ideal sensors:\n{assessment}\nWith the robot's own:\n{own}");
        Ok(Exported {
            with_own_sensors: Some(own),
            ..real.source(tree, &figures, to, max_actions)?
        })
    }

    /// Each built-in target, with why it can't take `tree` on this robot if it can't.
    pub fn targets(&self, tree: &Tree) -> Result<Vec<Tried>, ExportFault> {
        let tried = TARGETS.iter().map(|&to| {
            match self.with_own_sensors(to)?.as_ref().unwrap_or(self).source(tree, "", to, Some(1))
            {
                Ok(_) => Ok((to, None)),
                Err(ExportFault::Target(refusal)) => Ok((to, Some(refusal))),
                Err(fault) => Err(fault),
            }
        });
        tried.collect()
    }

    /// The same experiment without its ideal sensors, if it has those and `to` reads real ones.
    fn with_own_sensors(&self, to: &dyn Target) -> Result<Option<Self>, ExportFault> {
        if !(to.drives_hardware() && self.settings.conditions.ideal_sensors) {
            return Ok(None);
        }
        let mut settings = self.settings.clone();
        settings.conditions.ideal_sensors = false;
        let blame =
            |bad: BadSetting| bad.traced(Origin::Set("conditions.ideal_sensors=false".into()));
        Ok(Some(
            resolve(&settings, &Extensions::default(), Purpose::Test, &blame).map_err(Box::new)?,
        ))
    }

    fn source(
        &self,
        tree: &Tree,
        figures: &str,
        to: &dyn Target,
        max_actions: Option<u32>,
    ) -> Result<Exported, ExportFault> {
        let cap = |least| max_actions.unwrap_or_else(|| self.longest_limit().max(least));
        let mut notes = vec![format!("Experiment: {}, seed {}.", self.name, self.seed)];
        notes.extend(figures.lines().map(String::from));
        let (notes, tree) = (&notes, &self.language().simplify(tree));
        let (source, max_actions) = if let Some(task) = self.task.downcast::<SmoothTask>() {
            let (language, robot, max_ticks) = (task.language(), task.robot(), cap(SMOOTH_TICKS));
            (SmoothExport { language, robot, tree, max_ticks, notes }.to(to)?, max_ticks)
        } else {
            let (language, robot, max_actions) = match self.task.downcast::<SteppingTask>() {
                Some(task) => (task.language(), Some(task.robot()), cap(STEPPING_ACTIONS)),
                // The point robot's limit is part of its task.
                None => (
                    self.task.downcast::<RoomTask>().ok_or(ExportFault::OwnTask)?.language(),
                    None,
                    cap(1),
                ),
            };
            (Export { language, robot, tree, max_actions, notes }.to(to)?, max_actions)
        };
        Ok(Exported { source, nodes: tree.size(), max_actions, with_own_sensors: None })
    }

    fn longest_limit(&self) -> u32 {
        let (suite, curriculum) = (self.suite(), self.task.curriculum());
        let cases =
            (0..suite.maps.count(curriculum).max(1)).map(|n| suite.case(curriculum, n as u64));
        let limits =
            cases.filter_map(|case| Some(self.task.replay(case, &suite.variation)?.limit()));
        limits.max().unwrap_or(0)
    }
}
