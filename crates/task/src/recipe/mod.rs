//! A task with all that a run of it needs.

mod memory;

use std::{fmt, sync::Arc};

use thigmo_gp::{Evolution, Grammar, Policies};
use thigmo_sexpr::Tree;

use crate::{
    Error, Fitness, Obstacle, Task, Vocabulary,
    error::within,
    fitness::Objective,
    verify::{MAX_EPISODES, Observer, Plan, Suite, Verification, Verifier},
};

/// A task, its fitness, and how to breed and verify: the resolved form of an experiment, made from
/// values alone. The [crate's front page](crate) has an example.
#[derive(Clone)]
#[non_exhaustive]
pub struct Recipe {
    /// What results call it.
    pub name: String,
    /// Decides every draw of a run.
    pub seed: u64,
    /// What programs are evolved for.
    pub task: Arc<dyn Task>,
    /// What an episode costs.
    pub fitness: Arc<dyn Fitness>,
    /// What NSGA-II trades against the cost, besides the fitness's own objectives.
    pub objectives: Vec<Objective>,
    /// How programs are bred.
    pub evolution: thigmo_gp::Settings,
    /// Selection, variation and stopping of one's own.
    pub policies: Policies,
    /// How many earlier cases that a leader failed join each batch.
    pub hard_cases: u32,
    /// A program to put into generation 0.
    pub from: Option<Tree>,
    /// What the winner is tested on.
    pub verification: Plan,
    /// Is told how verifying gets on.
    pub observer: Option<Arc<dyn Observer>>,
}

/// The nodes and levels of the least that reacts to anything: one test, with two actions.
const ONE_TEST: [usize; 2] = [5, 2];

impl Recipe {
    /// `task` with its own fitness, the engine's defaults, and 1,000 episodes of verification.
    pub fn new(task: Arc<dyn Task>, seed: u64) -> Self {
        Self {
            name: "run".into(),
            seed,
            fitness: task.fitness(),
            objectives: Vec::new(),
            evolution: thigmo_gp::Settings::default(),
            policies: Policies::default(),
            hard_cases: 0,
            from: None,
            verification: Plan::on(task.curriculum().kinds.first().copied().unwrap_or_default()),
            observer: None,
            task,
        }
    }

    /// The words of its programs.
    pub fn language(&self) -> &dyn Vocabulary {
        self.task.vocabulary()
    }

    /// A program as files and summaries show it.
    pub fn print(&self, tree: &Tree) -> String {
        self.language().set().indented(tree, 80)
    }

    /// What verifies its programs.
    pub fn verifier(&self) -> Verifier<'_> {
        let (plan, observer) = (&self.verification, self.observer.as_ref());
        Verifier { task: &*self.task, plan, seed: self.seed, observer }
    }

    /// Short for [`Verifier::suite`].
    pub fn suite(&self) -> Suite {
        self.verifier().suite()
    }

    /// Short for [`Verifier::verify`].
    pub fn verify(&self, tree: &Tree, suite: &Suite) -> Verification {
        self.verifier().verify(tree, suite)
    }

    /// Refuses what could not be run.
    pub fn check(&self) -> Result<(), Error> {
        self.checked_engine().map(drop)
    }

    /// The engine, before its first generation.
    pub(crate) fn checked_engine(&self) -> Result<Evolution, Error> {
        let Plan { on, also, episodes, variation, .. } = &self.verification;
        within("verification.episodes", *episodes, 1, MAX_EPISODES)?;
        variation.check("verification")?;
        within("training.batch.hard", self.hard_cases, 0, 1000)?;
        within("evolution.play_offs", self.evolution.play_offs.len(), 0, 1000)?;
        let kinds = &self.task.curriculum().kinds;
        if let Some(&kind) = also.iter().chain([on]).find(|kind| !kinds.contains(kind)) {
            return Err(Error::UnknownKind {
                kind: kind.name(),
                known: kinds.iter().map(|k| k.name()).collect(),
            });
        }
        self.evolution.check()?;
        if self.task.curriculum().largest_batch() == 0 {
            return Err(Error::NothingToTrainOn);
        }
        let engine = self.engine(self.task.grammars()?)?;
        memory::check(self, &engine.grammars()[0])?;
        Ok(engine)
    }

    /// What is known to stand in the way of a good program, whatever the seed.
    pub fn obstacles(&self) -> Vec<Obstacle> {
        let grammars = self.task.grammars().unwrap_or_default();
        let written = grammars.first().and_then(Grammar::sketch).map(|sketch| sketch.tree());
        // The test takes the place of a leaf of the written part.
        let written = written.map_or([0; 2], |tree| [tree.size() - 1, tree.depth() - 1]);
        let limits =
            [("max_nodes", self.evolution.max_nodes), ("max_depth", self.evolution.max_depth)];
        let too_small = |(measure, (key, limit)): (usize, _)| {
            // A follower needs a second test, or a second action in a branch.
            let least = written[measure] + ONE_TEST[measure] + [2, 1][measure];
            (limit < least).then_some(Obstacle::TooSmall { key, limit, least })
        };
        let mut obstacles = self.task.obstacles();
        obstacles.extend(limits.into_iter().enumerate().filter_map(too_small));
        obstacles
    }

    /// Refuses an [`Obstacle`] that is surely a slip, so that a run would be a waste of time.
    pub fn check_for_mistakes(&self) -> Result<(), Obstacle> {
        self.task.obstacles().into_iter().find(Obstacle::is_mistake).map_or(Ok(()), Err)
    }

    fn engine(&self, grammars: Vec<Grammar>) -> Result<Evolution, Error> {
        if let Some((tree, grammar)) = self.from.as_ref().zip(grammars.first()) {
            let parsed = grammar.set().parse(&self.language().set().compact(tree));
            parsed.map_err(|error| Error::Untyped(error.message))?;
        }
        let evolution = Evolution::new(grammars, self.evolution.clone(), self.seed)?;
        let mut evolution = evolution.with_policies(self.policies.clone())?;
        self.from.iter().try_for_each(|tree| evolution.start_from(tree.clone()))?;
        Ok(evolution)
    }

    /// Its own objectives, and then its fitness's.
    pub(crate) fn all_objectives(&self) -> Vec<Objective> {
        [self.objectives.clone(), self.fitness.objectives()].concat()
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Recipe")
            .field("name", &self.name)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
