//! The one trait that runs, verifying, studies and reports are written against.

use std::{any::Any, sync::Arc};

use thigmo_gp::{Grammar, Program};
use thigmo_sexpr::Tree;

use crate::{
    Case, Curriculum, Error, Fitness, MapKind, Measures, Obstacle, Variation, Vocabulary,
    fitness::Shortfall, replay::Replay,
};

/// What programs are evolved for. Only [`vocabulary`](Self::vocabulary) and [`run`](Self::run)
/// must be written; the [crate's front page](crate) has an example.
///
/// Calls are by the batch, so a task is free to spread its work over threads and vector lanes.
pub trait Task: Any + Send + Sync {
    /// The words of its programs.
    fn vocabulary(&self) -> &dyn Vocabulary;

    /// A row for each of `programs`, of how it does in each of `cases`. The result must depend on
    /// nothing else but `variation`, so that a seed repeats a run.
    fn run(&self, programs: &[&Tree], cases: &[Case], variation: &Variation) -> Vec<Measures>;

    /// What the populations breed from, in turn. By default, every primitive is as likely as the next.
    fn grammars(&self) -> Result<Vec<Grammar>, Error> {
        Ok(vec![Grammar::new(self.vocabulary().set())?])
    }

    /// What an episode costs, unless a recipe has a fitness of its own. By default, 1 - progress.
    fn fitness(&self) -> Arc<dyn Fitness> {
        Arc::new(Shortfall)
    }

    /// Which maps it has, and which of them it trains on. By default, eight new cases a batch.
    fn curriculum(&self) -> &Curriculum {
        Curriculum::of_cases()
    }

    /// What runs the training episodes of one run. By default, [`run`](Self::run) does. It may leave
    /// out [`Measures::least_clearance`] unless `clearance` asks for it.
    fn evaluator(self: Arc<Self>, clearance: bool) -> Box<dyn Evaluator> {
        let _ = clearance;
        Box::new(Plain(self))
    }

    /// Whether an episode on a fixed map goes the same way whatever its seed.
    fn is_repeatable(&self, _variation: &Variation) -> bool {
        false
    }

    /// Harder conditions than `base` to verify under, each with its name. `on` is the kind of the
    /// maps, if they are generated.
    fn stresses(&self, _base: &Variation, _on: Option<MapKind>) -> Vec<(String, Variation)> {
        Vec::new()
    }

    /// Each fault that `base` has, by name, with the conditions that lack only that fault.
    fn reliefs(&self, _base: &Variation) -> Vec<(String, Variation)> {
        Vec::new()
    }

    /// The episode of `case`, ready to be recorded. Without it there are no pictures, and failures
    /// have no cause.
    fn replay(&self, _case: Case, _variation: &Variation) -> Option<Box<dyn Replay + '_>> {
        None
    }

    /// What the robot can't sense on the map of `case`, and which sensor would, in words.
    fn blind_spot(&self, _case: Case) -> Option<&'static str> {
        None
    }

    /// What is known, before a run, to stand in the way of a good program.
    fn obstacles(&self) -> Vec<Obstacle> {
        Vec::new()
    }
}

/// Runs training episodes, which may be harder or shorter than [`Task::run`]'s. It may remember
/// earlier programs to save work, but never so that a result changes.
pub trait Evaluator: Send + Sync {
    /// A row for each of `programs`, of how it does in each of `cases`.
    fn run(&mut self, programs: &[&Arc<Program>], cases: &[Case]) -> Vec<Measures>;
}

struct Plain<T: ?Sized>(Arc<T>);

impl<T: Task + ?Sized> Evaluator for Plain<T> {
    fn run(&mut self, programs: &[&Arc<Program>], cases: &[Case]) -> Vec<Measures> {
        let trees = Vec::from_iter(programs.iter().map(|program| &program.tree));
        self.0.run(&trees, cases, &Variation::default())
    }
}

impl dyn Task {
    /// The task as its own type, if it is a `T`.
    pub fn downcast<T: Task>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}
