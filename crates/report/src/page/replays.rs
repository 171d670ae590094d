//! Which replays a page has, and how much of each is traced.
//!
//! A page's size and cost follow its frames, so they are shared out from a budget.

use rayon::prelude::*;
use serde::Serialize;
use thigmo_sexpr::Tree;
use thigmo_task::replay::{Axes, RobotView, Scene, Standing};
use thigmo_task::verify::{Assessment, Suite, Verification};
use thigmo_task::{Measures, Recipe};

use super::{
    program::{PackedTree, Word, words},
    replay::Replay,
};
use crate::{layer::Layer, trace::Trace, trial::Trial};

/// No more maps are taken once they have this many walls between them.
const MOST_WALLS: usize = 40_000;
/// How many episodes are looked through for different maps.
const CANDIDATES: u32 = 200;
const LEAST_MOVES: u32 = 40;
/// A success is better to watch than a robot that is stuck, so it may be this many times as long.
const SUCCESS_SHARE: u32 = 3;

/// All that the player of a page shows.
#[derive(Default, Serialize)]
pub(crate) struct Replays {
    robots: Vec<RobotReplays>,
    #[serde(skip)]
    scenes: Vec<Scene>,
}

/// A robot, a few maps, and the programs that drive it over each.
#[derive(Serialize)]
struct RobotReplays {
    axes: Axes,
    robot: RobotView,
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
    source: PackedTree,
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

impl Replays {
    pub fn add(&mut self, trials: &[Trial<'_>], entries: Vec<Entry<'_>>, budget: Budget) {
        let language = trials[0].recipe.language();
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
            source: PackedTree::new(language, tree),
            replays: replays.by_ref().take(trials.len()).collect(),
        };
        let group = RobotReplays {
            axes: trials[0].scene.axes,
            robot: trials[0].robot.clone(),
            words: words(language),
            maps: trials.iter().map(|trial| self.place(trial)).collect(),
            drivers: entries.into_iter().map(driver).collect(),
        };
        self.robots.push(group);
    }

    pub fn layers(&self) -> Vec<Layer> {
        self.scenes.iter().map(Layer::of).collect()
    }

    fn place(&mut self, Trial { scene, name, case, .. }: &Trial<'_>) -> Place {
        let known = self.scenes.iter().position(|known| known.looks_like(scene));
        Place {
            name: name.clone(),
            seed: case.seed.to_string(),
            scene: known.unwrap_or_else(|| {
                self.scenes.push(scene.clone());
                self.scenes.len() - 1
            }),
            tiles: scene.scoring().count(),
            tile_size: scene.tiles.as_ref().map_or(0.0, |tiles| tiles.size),
        }
    }
}

/// About how many frames of the robot of `trial` fit into `bytes`.
pub(super) fn frames_in(bytes: usize, trial: &Trial<'_>) -> usize {
    2 * bytes / (12 + 3 * trial.robot.sensors.len())
}

/// Up to `count` episodes to show. Those on unseen maps get one place, unless they have failures that
/// the first figure lacks, and then half.
pub(crate) fn sample<'a>(
    recipe: &'a Recipe,
    assessed: &Assessment,
    count: usize,
) -> Vec<Trial<'a>> {
    let first = &assessed.verification;
    let others = assessed.unseen.iter().chain(&assessed.also);
    let Some(other) = others.min_by(|a, b| a.score().total_cmp(&b.score())) else {
        return sample_of(recipe, first, count);
    };
    let theirs = if other.score() < first.score() { count / 2 } else { 1 };
    let mut trials = sample_of(recipe, first, count - theirs);
    trials.extend(sample_of(recipe, other, theirs));
    trials
}

/// Up to `count` episodes of `verification`: failures first, but half of them solved if they can be.
fn sample_of<'a>(recipe: &'a Recipe, verification: &Verification, count: usize) -> Vec<Trial<'a>> {
    let suite = Suite { variation: recipe.verification.variation, ..verification.suite() };
    let (Suite { first_seed, episodes, .. }, curriculum) = (suite, recipe.task.curriculum());
    let failed: Vec<_> = verification.failures.iter().map(|failure| failure.seed).collect();
    let seeds =
        (0..episodes.min(CANDIDATES)).map(|episode| first_seed.wrapping_add(episode.into()));
    let others: Vec<_> = seeds.filter(|seed| !failed.contains(seed)).collect();
    // Of the episodes on one map, the second comes only after every other map's first.
    let varied = |seeds: Vec<u64>| {
        let mut repeats = foldhash::HashMap::<_, usize>::default();
        let rank = |seed| {
            let repeat =
                repeats.entry(curriculum.name(suite.case(curriculum, seed).map)).or_default();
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
        let Some(trial) = Trial::of(recipe, suite.case(curriculum, seed), suite.variation) else {
            break;
        };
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
    let trees = Vec::from_iter(entries.iter().map(|entry| entry.tree));
    let cases = Vec::from_iter(trials.iter().map(|trial| trial.case));
    let end = |Measures { solved, moves, collisions, bumps, tiles, .. }| Standing {
        solved,
        moves,
        collisions,
        bumps,
        tiles,
        ..Standing::default()
    };
    trials[0].recipe.task.run(&trees, &cases, &trials[0].variation).into_iter().map(end).collect()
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
