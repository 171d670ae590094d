//! The parts of an experiment that are written in Rust.

use std::{fmt, sync::Arc};

use thigmo_gp::Policies;
use thigmo_task::{Fitness, Task};

use crate::settings::Custom;

/// A task, a fitness or engine policies of one's own. Run folders and studies record their names, and
/// go on only when they are given the same again.
///
/// ```
/// use thigmo_experiment::{Extensions, Request};
/// use thigmo_task::Measures;
///
/// let shortest = |episode: &Measures| match episode.solved {
///     true => f64::from(episode.distance) / 100_000.0,
///     false => 2.0 - episode.progress,
/// };
/// let extensions = Extensions::default().fitness("shortest", shortest);
/// let experiment = Request { extensions, ..Request::default() }.load()?;
/// assert!(experiment.to_toml().contains("fitness = \"shortest\""));
/// # Ok::<(), thigmo_experiment::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Extensions {
    pub(crate) task: Option<(String, Arc<dyn Task>)>,
    pub(crate) fitness: Option<(String, Arc<dyn Fitness>)>,
    pub(crate) policies: Policies,
}

impl Extensions {
    /// Evolves for `task` in place of a robot. Without an experiment file, the engine has its defaults.
    pub fn task(self, name: &str, task: impl Task) -> Self {
        Self { task: Some((name.into(), Arc::new(task))), ..self }
    }

    /// Scores episodes by `fitness` in place of the task's own.
    pub fn fitness(self, name: &str, fitness: impl Fitness + 'static) -> Self {
        Self { fitness: Some((name.into(), Arc::new(fitness))), ..self }
    }

    /// Selects, varies and stops by `policies`.
    pub fn policies(self, policies: Policies) -> Self {
        Self { policies, ..self }
    }

    pub(crate) fn names(&self) -> Custom {
        Custom {
            task: self.task.as_ref().map(|(name, _)| name.clone()),
            fitness: self.fitness.as_ref().map(|(name, _)| name.clone()),
            policies: self.policies.names(),
        }
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.names().fmt(out)
    }
}
