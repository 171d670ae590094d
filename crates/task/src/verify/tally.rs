//! Adding up episodes.

use super::{Failure, Provenance, Suite, Verification};
use crate::{Case, Curriculum, Measures, statistics::wilson};

const NAMED_FAILURES: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Tally {
    solved: u32,
    untouched: u32,
    /// Moves, collisions, bumps, seconds, progress and steering.
    sums: [f64; 6],
    /// Whether the task measures time and contact, and whether it is to visit tiles.
    has_body: bool,
    steers: bool,
    has_tiles: bool,
    failed: Vec<Case>,
}

impl Tally {
    pub fn of(cases: &[Case], row: &[Measures]) -> Self {
        let mut tally = Self::default();
        for (&case, episode) in cases.iter().zip(row) {
            let &Measures { solved, moves, collisions, bumps, seconds, progress, .. } = episode;
            tally.merge(Self {
                solved: solved.into(),
                untouched: (solved && bumps == 0).into(),
                sums: [
                    moves.into(),
                    collisions.into(),
                    bumps.into(),
                    seconds.into(),
                    progress,
                    episode.steering.unwrap_or(0.0).into(),
                ],
                has_body: episode.time_limit > 0.0,
                steers: episode.steering.is_some(),
                has_tiles: episode.wall_tiles > 0,
                failed: Vec::from_iter((!solved).then_some(case)),
            });
        }
        tally
    }

    pub fn merge(&mut self, other: Self) {
        self.solved += other.solved;
        self.untouched += other.untouched;
        self.sums = std::array::from_fn(|figure| self.sums[figure] + other.sums[figure]);
        self.has_body |= other.has_body;
        self.steers |= other.steers;
        self.has_tiles |= other.has_tiles;
        self.failed.extend(other.failed.into_iter().take(NAMED_FAILURES - self.failed.len()));
    }

    pub fn verification(
        self,
        suite: &Suite,
        maps: Provenance,
        curriculum: &Curriculum,
    ) -> Verification {
        let [mean_moves, mean_collisions, mean_bumps, seconds, progress, steering] =
            self.sums.map(|sum| sum / f64::from(suite.episodes));
        let failure = |case: Case| Failure {
            seed: case.seed,
            map: curriculum.name(case.map).map(String::from),
            diagnosis: None,
        };
        Verification {
            on: suite.maps.kind(),
            maps,
            first_seed: suite.first_seed,
            episodes: suite.episodes,
            solved: self.solved,
            interval: wilson(self.solved.into(), suite.episodes.into()),
            untouched: self.has_body.then_some(self.untouched),
            mean_moves,
            mean_seconds: self.has_body.then_some(seconds),
            mean_collisions,
            mean_bumps,
            mean_steering: self.steers.then_some(steering),
            mean_coverage: self.has_tiles.then_some(progress),
            failures: self.failed.into_iter().map(failure).collect(),
        }
    }
}
