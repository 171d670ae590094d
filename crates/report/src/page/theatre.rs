//! Which replays a page has, and how much of each is traced.
//!
//! A page's size and cost follow its frames, so they are shared out from a budget.

use rayon::prelude::*;
use serde::Serialize;
use thigmo_controller::{Code, walk};
use thigmo_experiment::{Experiment, Verification};
use thigmo_sexpr::Tree;

use super::{
    program::{Source, Word, words},
    replay::Replay,
};
use crate::{
    scene::{Axes, Layer, Scene},
    trace::Trace,
    trial::{Body, Ground, Standing, Trial},
};

/// No more maps are taken once they have this many walls between them.
const MOST_WALLS: usize = 40_000;
/// How many episodes are looked through for different maps.
const CANDIDATES: u32 = 200;
const LEAST_MOVES: u32 = 40;
/// A success is better to watch than a robot that is stuck, so it may be this many times as long.
const SUCCESS_SHARE: u32 = 3;

/// All that the player of a page shows.
#[derive(Default, Serialize)]
pub(crate) struct Theatre {
    casts: Vec<Cast>,
    #[serde(skip)]
    scenes: Vec<Scene>,
}

/// A robot, a few maps, and the programs that drive it over each.
#[derive(Serialize)]
struct Cast {
    axes: Axes,
    body: Body,
    words: Vec<Word>,
    maps: Vec<Place>,
    drivers: Vec<Driver>,
}

#[derive(Serialize)]
struct Place {
    name: String,
    /// As text, since a script's numbers have only 53 bits.
    seed: String,
    scene: usize,
    tiles: usize,
    tile_size: f32,
}

#[derive(Serialize)]
struct Driver {
    label: String,
    generation: Option<u32>,
    source: Source,
    replays: Vec<Replay>,
}

/// A program to replay.
pub(crate) struct Entry<'a> {
    pub label: String,
    /// When it became the best, if it is one of a run's earlier champions.
    pub generation: Option<u32>,
    pub tree: &'a Tree,
}

/// Frames to spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// On each replay of the first program. A longer episode is thinned, so its end is always there.
    pub first: usize,
    /// On all replays. Those of the other programs are cut short to fit.
    pub total: usize,
}

impl Theatre {
    pub fn add(&mut self, trials: &[Trial<'_>], entries: Vec<Entry<'_>>, budget: Budget) {
        let language = trials[0].experiment.language();
        let ends = outcomes(trials, &entries);
        let (first, others) = ends.split_at(trials.len());
        let spent: usize = first.iter().map(|end| budget.first.min(end.moves as usize)).sum();
        let level = level(others, budget.total.saturating_sub(spent));
        let replay = |(job, end): (usize, &Standing)| {
            let (trial, entry) = (&trials[job % trials.len()], job / trials.len());
            let (moves, frames) = match (entry, allowance(end, level)) {
                (0, _) => (u32::MAX, budget.first),
                // In a room, refused moves add frames.
                (_, moves) if moves >= end.moves => (u32::MAX, 4 * end.moves as usize + 64),
                (_, moves) => (moves, 4 * moves as usize),
            };
            Replay::new(trial, &Trace::record(trial, entries[entry].tree, moves, frames), end)
        };
        let replays: Vec<_> = ends.par_iter().enumerate().map(replay).collect();
        let mut replays = replays.into_iter();
        let driver = |Entry { label, generation, tree }| Driver {
            label,
            generation,
            source: Source::new(language, tree),
            replays: replays.by_ref().take(trials.len()).collect(),
        };
        let cast = Cast {
            axes: trials[0].scene.axes,
            body: trials[0].body(),
            words: words(language),
            maps: trials.iter().map(|trial| self.place(trial)).collect(),
            drivers: entries.into_iter().map(driver).collect(),
        };
        self.casts.push(cast);
    }

    pub fn layers(&self) -> Vec<Layer> {
        self.scenes.iter().map(Scene::layer).collect()
    }

    fn place(&mut self, Trial { scene, seed, .. }: &Trial<'_>) -> Place {
        let known = self.scenes.iter().position(|known| known.looks_like(scene));
        Place {
            name: scene.name.clone(),
            seed: seed.to_string(),
            scene: known.unwrap_or_else(|| {
                self.scenes.push(scene.clone());
                self.scenes.len() - 1
            }),
            tiles: scene.scoring().count(),
            tile_size: scene.tiles.as_ref().map_or(0.0, |tiles| tiles.size),
        }
    }
}

/// Up to `count` episodes of `verification`: failures first, but half of them solved if they can be.
pub(crate) fn sample<'a>(
    experiment: &'a Experiment,
    verification: &Verification,
    count: usize,
) -> Vec<Trial<'a>> {
    let &Verification { on, first_seed, episodes, .. } = verification;
    let suite = thigmo_experiment::Suite { on, first_seed, episodes, ..experiment.suite() };
    let failed: Vec<_> = verification.failures.iter().map(|failure| failure.seed).collect();
    let seeds =
        (0..episodes.min(CANDIDATES)).map(|episode| first_seed.wrapping_add(episode.into()));
    let others: Vec<_> = seeds.filter(|seed| !failed.contains(seed)).collect();
    // Of the episodes on one map, the second comes only after every other map's first.
    let varied = |seeds: Vec<u64>| {
        let mut repeats = foldhash::HashMap::<_, usize>::default();
        let rank = |seed| {
            let repeat = repeats.entry(experiment.map_name(&suite, seed)).or_default();
            *repeat += 1;
            (*repeat, seed)
        };
        let mut ranked: Vec<_> = seeds.into_iter().map(rank).collect();
        ranked.sort_by_key(|&(repeat, _)| repeat);
        ranked.into_iter().map(|(_, seed)| seed)
    };
    let failures = count - others.len().min(verification.solved as usize).min(count / 2);
    let (mut trials, mut walls) = (Vec::<Trial<'_>>::new(), 0);
    for seed in varied(failed).take(failures).chain(varied(others)).take(count) {
        let trial = Trial::new(experiment, &suite, seed);
        if !trials.iter().any(|known| known.scene.looks_like(&trial.scene)) {
            walls += trial.scene.walls.len();
            if walls > MOST_WALLS && !trials.is_empty() {
                break;
            }
        }
        trials.push(trial);
    }
    trials
}

/// A row for each entry of how it ends in each trial. The fast paths give these at little cost.
fn outcomes(trials: &[Trial<'_>], entries: &[Entry<'_>]) -> Vec<Standing> {
    let language = trials[0].experiment.language();
    let codes: Vec<_> = entries.iter().map(|entry| Code::lower(language, entry.tree)).collect();
    let (mut rooms, mut setups) = (Vec::new(), Vec::new());
    for trial in trials {
        match &trial.ground {
            Ground::Room(survey, limit) => rooms.push((survey, *limit)),
            Ground::Disc(_, setup) => setups.push(setup.clone()),
        }
    }
    if let Ground::Disc(world, _) = trials[0].ground {
        return world.drive_all(&Vec::from_iter(&codes), &setups, |_, outcome| outcome.into());
    }
    let jobs = codes.iter().flat_map(|code| rooms.iter().map(move |room| (code, room)));
    jobs.map(|(code, &(survey, limit))| Standing::in_room(&walk(code, survey, limit), survey))
        .collect()
}

/// The moves to trace of an episode, where a failure gets `level`.
fn allowance(end: &Standing, level: u32) -> u32 {
    end.moves.min(if end.solved { level.saturating_mul(SUCCESS_SHARE) } else { level })
}

/// The highest level at which all of `ends` fit into `frames`.
fn level(ends: &[Standing], frames: usize) -> u32 {
    let fits =
        |level| ends.iter().map(|end| allowance(end, level) as usize).sum::<usize>() <= frames;
    let bits = (0..24).rev().map(|bit| 1 << bit);
    bits.fold(0, |level, bit| if fits(level | bit) { level | bit } else { level }).max(LEAST_MOVES)
}
