//! Choosing between a run's winners from before and after it was extended.

use serde::Serialize;
use thigmo_gp::Individual;
use thigmo_sexpr::Tree;
use thigmo_task::Run;
use thigmo_task::verify::{Maps, Suite, Verification};

use crate::error::Result;

/// The program that a run folder gives as its result.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The program, as it was bred.
    pub winner: Individual,
    /// How it was chosen, if the run had a winner before and went on.
    pub rematch: Option<Rematch>,
}

/// Two winners of one run, on episodes that neither training nor verification has.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rematch {
    /// The one that stood before the run went on.
    pub earlier: Contestant,
    /// The one that the run ends with.
    pub latest: Contestant,
    /// How many episodes each had.
    pub episodes: u32,
    /// Whether the latest did better, and so is the result.
    pub taken_over: bool,
}

/// How one winner did in a [`Rematch`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contestant {
    /// How many generations the run had when it won.
    pub generations: u32,
    /// The share of episodes solved, or of wall tiles visited if that is the task.
    pub score: f64,
    /// The collisions of an episode. Fewer win at an equal score.
    pub mean_collisions: f64,
    /// The moves of an episode. Fewer win at equal collisions.
    pub mean_moves: f64,
    /// Its size. The smaller wins at equal moves.
    pub nodes: usize,
    /// The program, simplified.
    #[serde(skip)]
    pub(super) tree: Tree,
}

/// A winner, and how many generations the run had when it won.
#[derive(Clone, Debug)]
pub(super) struct Champion {
    pub generations: u32,
    pub winner: Individual,
}

/// Even a run with a token verification gets this many episodes to choose on.
const LEAST_EPISODES: u32 = 200;
/// Verification's seeds stay far below this.
const FIRST_SEED: u64 = 1 << 62;

impl Champion {
    /// The winner of `run` as it stands, which must have had a generation.
    pub fn of(run: &mut Run) -> Result<Self> {
        Ok(Self { generations: run.state().history.len() as u32, winner: run.winner()? })
    }

    /// Sets this one against the `latest` winner of `run`.
    pub fn defend(self, latest: Self, run: &Run) -> Choice {
        let (recipe, verifier) = (run.recipe(), run.recipe().verifier());
        // Held-out maps choose nothing, or they would no longer be unseen.
        let trained = (recipe.task.curriculum().own_maps() > 0).then_some(Maps::Own);
        let is_alone = trained.is_some() && !recipe.task.curriculum().generates();
        let kinds = recipe.verification.also.iter().chain([&recipe.verification.on]);
        let maps = kinds.filter(|_| !is_alone).map(|&kind| Maps::Generated(kind)).chain(trained);
        let suites = Vec::from_iter(maps.map(|maps| verifier.suite_on(maps)).map(|suite| Suite {
            // Each extension has episodes of its own, or a lucky winner would stay lucky.
            first_seed: FIRST_SEED + suite.first_seed + (u64::from(latest.generations) << 32),
            episodes: LEAST_EPISODES.next_multiple_of(suite.episodes),
            ..suite
        }));
        let [old, new] = [&self, &latest].map(|champion| {
            let tree = run.simplified(&champion.winner);
            let results = Vec::from_iter(suites.iter().map(|suite| verifier.verify(&tree, suite)));
            Contestant::new(champion.generations, &results, tree)
        });
        let taken_over = new.merit() > old.merit();
        Choice {
            winner: if taken_over { latest.winner } else { self.winner },
            rematch: Some(Rematch {
                earlier: old,
                latest: new,
                episodes: suites.iter().map(|suite| suite.episodes).sum(),
                taken_over,
            }),
        }
    }
}

impl Contestant {
    /// Each kind of map counts alike.
    fn new(generations: u32, results: &[Verification], tree: Tree) -> Self {
        let mean = |of: fn(&Verification) -> f64| {
            results.iter().map(of).sum::<f64>() / results.len() as f64
        };
        let score = mean(Verification::score);
        let (mean_collisions, mean_moves) =
            (mean(|it| it.mean_collisions), mean(|it| it.mean_moves));
        Self { generations, score, mean_collisions, mean_moves, nodes: tree.size(), tree }
    }

    /// Higher is better, and the first figure that differs decides.
    fn merit(&self) -> [f64; 4] {
        [self.score, -self.mean_collisions, -self.mean_moves, -(self.nodes as f64)]
    }

    /// The file in the run's folder that keeps it.
    pub fn file(&self) -> String {
        format!("best-{}.sexpr", self.generations)
    }
}
