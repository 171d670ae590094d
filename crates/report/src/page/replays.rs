//! Which replays a page has, and how much of each is traced.
//!
//! A page's size and cost follow its frames, so they are shared out from a budget.

use rayon::prelude::*;
use serde::Serialize;
use thigmo_sexpr::Tree;
use thigmo_task::replay::{Axes, RobotView, Scene, Standing};
use thigmo_task::{Case, Measures, Recipe};

use super::{
    program::{PackedText, PackedTree, Phrases, Word, words},
    replay::Replay,
    steering::Steering,
};
use crate::{layer::Layer, trace::Trace, trial::Trial};

const LEAST_MOVES: u32 = 100;
const FEW_CHAMPIONS: usize = 8;
/// A frame shows the values of this many tests at the most, those nearest to its action.
const MOST_DECISIONS: usize = 64;

/// The commands that repeat an episode of a page, from the page's own folder.
#[derive(Clone, Debug, Serialize)]
pub struct Commands {
    /// Runs the page's first program, if that is in a file.
    pub stored: Option<String>,
    /// Runs a program from standard input.
    pub piped: String,
    /// What to add to either for one episode.
    #[serde(skip)]
    pub episode: fn(&Recipe, Case) -> String,
}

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
    phrases: Phrases,
    commands: Option<Commands>,
    maps: Vec<Place>,
    drivers: Vec<Driver>,
}

#[derive(Serialize)]
struct Place {
    name: String,
    /// As text, since a script's numbers have only 53 bits.
    seed: String,
    /// See [`Commands::episode`].
    arguments: Option<String>,
    scene: usize,
    tiles: usize,
    tile_size: f32,
}

#[derive(Serialize)]
struct Driver {
    label: String,
    generation: Option<u32>,
    source: PackedTree,
    text: PackedText,
    steering: Option<Steering>,
    replays: Vec<Replay>,
}

/// A program to replay.
pub(crate) struct Entry<'a> {
    pub label: String,
    /// When it became the best, if it is one of a run's earlier champions.
    pub generation: Option<u32>,
    pub tree: &'a Tree,
}

/// What the replays of one robot may take.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Frames of one replay. A longer episode is thinned, so its end is always there.
    pub each: usize,
    /// Frames of all replays. The failures of all programs but the first are cut short to fit.
    pub total: usize,
    /// Of the page. Earlier champions are left out to fit, and then all replays are thinned.
    pub bytes: usize,
}

impl Replays {
    pub fn add(
        &mut self,
        trials: &[Trial<'_>],
        entries: Vec<Entry<'_>>,
        budget: Budget,
        commands: Option<Commands>,
    ) {
        let (language, mut phrases) = (trials[0].recipe.language(), Phrases::default());
        let driver = |(Entry { label, generation, tree }, replays)| Driver {
            label,
            generation,
            source: PackedTree::new(language, tree),
            text: phrases.pack(language, tree),
            steering: Steering::of(language, &trials[0].robot, tree),
            replays,
        };
        let drivers = record(trials, entries, budget).into_iter().map(driver).collect();
        let group = RobotReplays {
            axes: trials[0].scene.axes,
            robot: trials[0].robot.clone(),
            words: words(language),
            maps: trials.iter().map(|trial| self.place(trial, commands.as_ref())).collect(),
            phrases,
            commands,
            drivers,
        };
        self.robots.push(group);
    }

    pub fn layers(&self) -> Vec<Layer> {
        self.scenes.iter().map(Layer::of).collect()
    }

    fn place(&mut self, trial: &Trial<'_>, commands: Option<&Commands>) -> Place {
        let Trial { scene, name, case, recipe, .. } = trial;
        let known = self.scenes.iter().position(|known| known.looks_like(scene));
        Place {
            name: name.clone(),
            seed: case.seed.to_string(),
            arguments: commands.map(|commands| (commands.episode)(recipe, *case)),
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
    2 * bytes / (30 + 3 * trial.robot.sensors.len())
}

/// The entries that fit into `budget`, each with a replay for every trial.
fn record<'a>(
    trials: &[Trial<'_>],
    entries: Vec<Entry<'a>>,
    budget: Budget,
) -> Vec<(Entry<'a>, Vec<Replay>)> {
    let ends = outcomes(trials, &entries);
    let mut rows = Vec::from_iter(entries.into_iter().zip(ends.chunks(trials.len())));
    let first: usize = rows[0].1.iter().map(|end| budget.each.min(end.moves as usize)).sum();
    let frames = budget.total.saturating_sub(first);
    let others =
        |rows: &[(_, &[Standing])]| Vec::from_iter(rows[1..].iter().flat_map(|row| row.1).copied());
    while !fits(&others(&rows), LEAST_MOVES, 2 * budget.total) && halve_champions(&mut rows) {}
    let level = level(&others(&rows), frames);

    let replays = |place: usize, tree: &Tree, ends: &[Standing], each: usize| -> Vec<_> {
        let replay = |(trial, end): (&Trial<'_>, &Standing)| {
            let is_whole = place == 0 || allowance(end, level) == end.moves;
            let moves = if is_whole { u32::MAX } else { level };
            Replay::new(trial, &Trace::keeping(trial, tree, moves, each, MOST_DECISIONS), end)
        };
        trials.par_iter().zip(ends).map(replay).collect()
    };
    let mut rows: Vec<_> = (rows.into_par_iter().enumerate())
        .map(|(place, (entry, ends))| {
            let replays = replays(place, entry.tree, ends, budget.each);
            (entry, (ends, replays))
        })
        .collect();
    let mut each = budget.each;
    while each > LEAST_MOVES as usize
        && rows.iter().flat_map(|(_, row)| &row.1).map(Replay::bytes).sum::<usize>() > budget.bytes
    {
        if !halve_champions(&mut rows) {
            each /= 2;
            rows.par_iter_mut().enumerate().for_each(|(place, (entry, row))| {
                row.1 = replays(place, entry.tree, row.0, each);
            });
        }
    }
    rows.into_iter().map(|(entry, (_, replays))| (entry, replays)).collect()
}

/// Lets every second champion go, unless few are left.
fn halve_champions<T>(rows: &mut Vec<(Entry<'_>, T)>) -> bool {
    let champions = rows.iter().filter(|(entry, _)| entry.generation.is_some()).count();
    let mut keeps = [true, champions <= FEW_CHAMPIONS].into_iter().cycle();
    rows.retain(|(entry, _)| entry.generation.is_none() || keeps.next() == Some(true));
    champions > FEW_CHAMPIONS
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

/// The moves to trace of an episode, where a failure gets `level`. A success is always whole.
fn allowance(end: &Standing, level: u32) -> u32 {
    if end.solved { end.moves } else { end.moves.min(level) }
}

fn fits(ends: &[Standing], level: u32, frames: usize) -> bool {
    ends.iter().map(|end| allowance(end, level) as usize).sum::<usize>() <= frames
}

/// The highest level at which all of `ends` fit into `frames`.
fn level(ends: &[Standing], frames: usize) -> u32 {
    let raise = |level, bit| if fits(ends, level | bit, frames) { level | bit } else { level };
    (0..24).rev().map(|bit| 1 << bit).fold(0, raise).max(LEAST_MOVES)
}
