//! Testing a program on episodes that training never met.
//!
//! Training cases have random 64-bit seeds. These have consecutive ones, so that a failure can be
//! named by one number and replayed.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use thigmo_controller::{Code, WalkLimit, walk};
use thigmo_sexpr::Tree;
use thigmo_world::{Outcome, room::Survey};

use crate::{
    Experiment, Setup, World,
    settings::{MapKind, Variation},
    statistics::wilson,
    training::{Case, Source},
};

/// A run of consecutive episodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suite {
    /// The kind of new maps, or `None` for the experiment's own in turn.
    pub on: Option<MapKind>,
    /// The seed of the first.
    pub first_seed: u64,
    /// How many there are.
    pub episodes: u32,
    /// What differs from one to the next.
    pub variation: Variation,
}

/// How a program did on a [`Suite`]. The means are over all episodes, the failed ones included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    /// The kind of new maps, or `None` for maps from files.
    pub on: Option<MapKind>,
    /// The seed of the first episode.
    pub first_seed: u64,
    /// How many episodes there were.
    pub episodes: u32,
    /// How many reached the goal, or visited every wall tile.
    pub solved: u32,
    /// The 95% interval of the share solved.
    pub interval: [f64; 2],
    /// Actions and waits; steps for the point robot.
    pub mean_moves: f64,
    /// Collisions in an episode.
    pub mean_collisions: f64,
    /// Bumps in an episode.
    pub mean_bumps: f64,
    /// The share of wall tiles visited, if that is the task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_coverage: Option<f64>,
    /// The first hundred episodes that were not solved.
    pub failures: Vec<Failure>,
}

/// An episode that was not solved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The seed that replays it.
    pub seed: u64,
    /// Its map, unless that was generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
}

impl Verification {
    /// The share of episodes solved.
    pub fn share(&self) -> f64 {
        f64::from(self.solved) / f64::from(self.episodes)
    }
}

/// How many episodes have their maps in memory at once, on each thread.
const CHUNK: u32 = 128;
const NAMED_FAILURES: usize = 100;

/// What a [`Verification`] adds up.
#[derive(Clone, Default)]
struct Tally {
    solved: u32,
    /// Moves, collisions, bumps and coverage.
    sums: [f64; 4],
    failed: Vec<u64>,
}

impl Tally {
    fn add(&mut self, seed: u64, solved: bool, figures: [f64; 4]) {
        self.merge(Self {
            solved: solved.into(),
            sums: figures,
            failed: Vec::from_iter((!solved).then_some(seed)),
        });
    }

    fn merge(&mut self, other: Self) {
        self.solved += other.solved;
        self.sums = std::array::from_fn(|figure| self.sums[figure] + other.sums[figure]);
        self.failed.extend(other.failed.into_iter().take(NAMED_FAILURES - self.failed.len()));
    }
}

impl Experiment {
    /// What a run of this experiment is verified on. Each run's seed has episodes of its own.
    pub fn suite(&self) -> Suite {
        let settings = self.settings();
        let wanted = &settings.verification;
        Suite {
            on: settings.maps.is_empty().then_some(wanted.on),
            first_seed: settings.seed % 1_000_000_000 * 1_000_000,
            episodes: self.episodes(&wanted.variation),
            variation: wanted.variation,
        }
    }

    /// How many episodes a verification has under `variation`: as many on each of its own maps.
    pub(crate) fn episodes(&self, variation: &Variation) -> u32 {
        let wanted = self.settings().verification.episodes;
        match self.settings().maps.len() as u32 {
            0 => wanted,
            own if self.is_repeatable(variation) => own,
            own => wanted.next_multiple_of(own),
        }
    }

    /// Runs `tree` through every episode of `suite`.
    pub fn verify(&self, tree: &Tree, suite: &Suite) -> Verification {
        self.verify_all(&[tree], suite).swap_remove(0)
    }

    /// The same for several programs, which share the work of making the maps.
    pub fn verify_all(&self, trees: &[&Tree], suite: &Suite) -> Vec<Verification> {
        let codes: Vec<_> = trees.iter().map(|tree| Code::lower(self.language(), tree)).collect();
        let chunk = |number: u32| {
            let episodes = number * CHUNK..suite.episodes.min((number + 1) * CHUNK);
            let seeds: Vec<_> =
                episodes.map(|episode| suite.first_seed.wrapping_add(episode.into())).collect();
            self.tally(&codes.iter().collect::<Vec<_>>(), suite, &seeds)
        };
        let chunks: Vec<_> =
            (0..suite.episodes.div_ceil(CHUNK)).into_par_iter().map(chunk).collect();
        let mut totals = vec![Tally::default(); trees.len()];
        for tallies in chunks {
            totals.iter_mut().zip(tallies).for_each(|(total, tally)| total.merge(tally));
        }
        totals.into_iter().map(|total| self.verification(total, suite)).collect()
    }

    fn verification(&self, total: Tally, suite: &Suite) -> Verification {
        let [mean_moves, mean_collisions, mean_bumps, coverage] =
            total.sums.map(|sum| sum / f64::from(suite.episodes));
        let failure =
            |&seed: &u64| Failure { seed, map: self.map_name(suite, seed).map(String::from) };
        Verification {
            on: suite.on,
            first_seed: suite.first_seed,
            episodes: suite.episodes,
            solved: total.solved,
            interval: wilson(total.solved.into(), suite.episodes.into()),
            mean_moves,
            mean_collisions,
            mean_bumps,
            mean_coverage: (self.settings().task == crate::settings::Task::Walls)
                .then_some(coverage),
            failures: total.failed.iter().map(failure).collect(),
        }
    }

    /// The disc robot's episode with this seed; `None` for the point robot.
    pub fn setup(&self, suite: &Suite, seed: u64) -> Option<Setup> {
        let World::Disc(world) = self.world() else { return None };
        Some(world.setup(self.case(suite, seed), &suite.variation))
    }

    /// The disc robot's episode on the fixed map called `name`, such as `v1`.
    pub fn setup_on(&self, name: &str, seed: u64) -> Option<Setup> {
        let World::Disc(world) = self.world() else { return None };
        let source = Source::Fixed(self.map_names().iter().position(|&known| known == name)?);
        Some(world.setup(Case { source, seed }, &self.settings().verification.variation))
    }

    /// The point robot's room with this seed, and its limit; `None` for a disc robot.
    pub fn room(&self, suite: &Suite, seed: u64) -> Option<(Arc<Survey>, WalkLimit)> {
        let World::Room(world) = self.world() else { return None };
        Some(world.setup(self.case(suite, seed)))
    }

    /// The name of the map of the episode with this seed, unless it is generated.
    pub fn map_name(&self, suite: &Suite, seed: u64) -> Option<&str> {
        match self.case(suite, seed).source {
            Source::Fixed(place) => Some(self.map_names()[place]),
            Source::Generated(_) => None,
        }
    }

    fn case(&self, suite: &Suite, seed: u64) -> Case {
        let own = || Source::Fixed((seed % self.settings().maps.len().max(1) as u64) as usize);
        Case { source: suite.on.map_or_else(own, Source::Generated), seed }
    }

    /// One tally for each code.
    fn tally(&self, codes: &[&Code], suite: &Suite, seeds: &[u64]) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); codes.len()];
        let cases = seeds.iter().map(|&seed| self.case(suite, seed));
        match self.world() {
            World::Room(world) => cases.for_each(|case| {
                let (survey, limit) = world.setup(case);
                for (code, tally) in codes.iter().zip(&mut tallies) {
                    let (walked, best) = (walk(code, &survey, limit), survey.wall_tiles());
                    let coverage = f64::from(walked.tiles) / f64::from(best);
                    tally.add(
                        case.seed,
                        walked.tiles == best,
                        [walked.steps.into(), 0.0, 0.0, coverage],
                    );
                }
            }),
            World::Disc(world) => {
                let setups: Vec<_> =
                    cases.map(|case| world.setup(case, &suite.variation)).collect();
                let outcomes = world.drive_all(codes, &setups, |setup, outcome| {
                    (*outcome, setup.progress(outcome))
                });
                for (row, tally) in outcomes.chunks(seeds.len()).zip(&mut tallies) {
                    for (&seed, &(Outcome { solved, moves, collisions, bumps, .. }, coverage)) in
                        seeds.iter().zip(row)
                    {
                        tally.add(
                            seed,
                            solved,
                            [moves.into(), collisions.into(), bumps.into(), coverage],
                        );
                    }
                }
            }
        }
        tallies
    }
}
