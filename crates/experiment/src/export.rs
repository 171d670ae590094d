//! A program of an experiment as source code.

use thigmo_export::{Export, ExportError, Target};
use thigmo_sexpr::Tree;
use thigmo_task::{room::RoomTask, smooth::SmoothTask, stepping::SteppingTask, verify::Assessment};

use crate::experiment::Experiment;

/// Enough for a stepping robot to tour a large maze.
const STEPPING_ACTIONS: u32 = 10_000;

/// Source code, and what went into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The file's text.
    pub source: String,
    /// The size of the program, after simplifying.
    pub nodes: usize,
    /// The controller stops after this many actions.
    pub max_actions: u32,
}

/// Why a program can't be exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportFault {
    /// Only its author knows what the words of a task of one's own mean.
    #[error("only programs of the built-in tasks can be exported")]
    OwnTask,
    /// No target has a tick.
    #[error("a program that drives smoothly can't be exported")]
    Smooth,
    /// The target doesn't suit the robot.
    #[error(transparent)]
    Target(#[from] ExportError),
}

impl Experiment {
    /// `tree`, simplified, as source code whose header gives the figures of `assessment`, the unseen
    /// one first. Without `max_actions`, the controller has enough for any of the experiment's maps.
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
        if self.task.downcast::<SmoothTask>().is_some() {
            return Err(ExportFault::Smooth);
        }
        let (language, robot, least) = if let Some(task) = self.task.downcast::<SteppingTask>() {
            (task.language(), Some(task.robot()), STEPPING_ACTIONS)
        } else {
            // The point robot's limit is part of its task.
            (self.task.downcast::<RoomTask>().ok_or(ExportFault::OwnTask)?.language(), None, 1)
        };
        let max_actions = max_actions.unwrap_or_else(|| self.longest_limit().max(least));
        let mut notes = vec![format!("Experiment: {}, seed {}.", self.name, self.seed)];
        notes.extend(assessment.to_string().lines().map(String::from));
        let tree = &self.language().simplify(tree);
        let source = Export { language, robot, tree, max_actions, notes: &notes }.to(to)?;
        Ok(Exported { source, nodes: tree.size(), max_actions })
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
