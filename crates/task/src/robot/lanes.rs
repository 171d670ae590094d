//! Many programs in many episodes, on all threads and in all lanes.

use std::{
    cmp::Reverse,
    hash::Hash,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;
use thigmo_gp::Program;
use thigmo_world::{LANES, Robot};

use super::{Motion, RobotTask, Setup};
use crate::{Case, Evaluator, Measures};

/// Runs training episodes, and programs with equal code only once.
pub(super) struct Lanes<L> {
    pub task: Arc<RobotTask<L>>,
    pub clearance: bool,
}

impl<L: Motion> Evaluator for Lanes<L> {
    fn run(&mut self, programs: &[&Arc<Program>], cases: &[Case]) -> Vec<Measures> {
        let task = &*self.task;
        let lower = |program: &&Arc<Program>| task.language.lower(&program.tree);
        let (lowered, setups): (Vec<_>, Vec<_>) = rayon::join(
            || programs.par_iter().with_min_len(16).map(lower).collect(),
            || cases.par_iter().map(|&case| task.training_setup(case, self.clearance)).collect(),
        );
        let (codes, rows) = distinct(&lowered);
        let measured = drive_all::<L>(&task.robot, &codes, &setups);
        let row = |row: usize| &measured[row * cases.len()..][..cases.len()];
        Vec::from_iter(rows.into_iter().map(row)).concat()
    }
}

/// Each different code once, and the place among those of each of `lowered`.
fn distinct<Code: Eq + Hash>(lowered: &[Code]) -> (Vec<&Code>, Vec<usize>) {
    let (mut codes, mut places) = (Vec::new(), HashMap::with_capacity(lowered.len()));
    let place = |code| {
        *places.entry(code).or_insert_with(|| {
            codes.push(code);
            codes.len() - 1
        })
    };
    let rows = lowered.iter().map(place).collect();
    (codes, rows)
}

/// A row for each code, of how it does in each setup.
pub(super) fn drive_all<L: Motion>(
    robot: &Robot,
    codes: &[&L::Code],
    setups: &[Setup],
) -> Vec<Measures> {
    const CLAIM: usize = 16;
    let episodes: Vec<_> = setups.iter().map(Setup::episode).collect();
    let slowest = super::pace::slowest_move(robot);
    // The longest episodes go first, so that few lanes stand idle at the end.
    let mut order: Vec<_> = (0..setups.len()).collect();
    order.sort_by_key(|&setup| Reverse(episodes[setup].limit));
    let alike = order.chunk_by(|&a, &b| episodes[a].limit == episodes[b].limit);
    let queues: Vec<_> = alike.map(|places| (places, AtomicUsize::new(0))).collect();
    // Each thread keeps its lanes full from the queues, so that all finish together.
    let work = |_| {
        let mine = queues.iter().flat_map(|(places, claimed)| {
            std::iter::repeat_with(|| claimed.fetch_add(CLAIM, Ordering::Relaxed))
                .flat_map(|first| first..first + CLAIM)
                .take_while(|&job| job < codes.len() * places.len())
                .map(|job| (job / places.len(), places[job % places.len()]))
        });
        let tagged = mine.map(|(code, setup)| (codes[code], &episodes[setup], (code, setup)));
        let mut done = Vec::new();
        L::drive(robot, tagged, |(code, setup), outcome| {
            done.push((code * setups.len() + setup, setups[setup].measures(&outcome, slowest)));
        });
        done
    };
    let jobs = codes.len() * setups.len();
    let threads = rayon::current_num_threads().min(jobs.div_ceil(LANES));
    let done: Vec<_> = (0..threads).into_par_iter().with_max_len(1).map(work).collect();
    let mut results = vec![Measures::default(); jobs];
    done.into_iter().flatten().for_each(|(job, result)| results[job] = result);
    results
}
