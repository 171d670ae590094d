//! What a study keeps of each run, and the table of them all.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use thigmo_task::verify::{Assessment, Provenance};
use thigmo_task::{MapKind, Run};

use super::Plan;
use crate::error::Result;

/// One run of a study. Its figures are those of the same run's [`Summary`](crate::Summary), and are
/// of maps that training never met.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The seed that repeats it.
    pub seed: u64,
    /// The episodes of training.
    pub episodes: u64,
    /// The winner, on one line.
    pub program: String,
    /// Its size, after simplifying.
    pub nodes: usize,
    /// Its fitness in training.
    pub fitness: f64,
    /// The wall tiles that it visits, if it trained in one room where nothing varies.
    pub tiles: Option<u32>,
    /// Where the unseen maps come from. A record of format 1 doesn't say, until it has been read.
    pub maps: Option<Provenance>,
    /// Their kind, if they are generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<MapKind>,
    /// The unseen episodes.
    pub verified: u32,
    /// How many of those it solved.
    pub solved: u32,
    /// The share solved, or the share of wall tiles visited if that is the task.
    pub score: f64,
    /// The same on each further kind of map, and as [`TRAINED`](Self::TRAINED) on its training maps.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub other_scores: BTreeMap<String, f64>,
    /// Whether the task is to visit wall tiles.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows_walls: bool,
    /// The moves of an unseen episode.
    pub mean_moves: f64,
    /// The collisions of one.
    pub mean_collisions: f64,
    /// The bumps of one.
    pub mean_bumps: f64,
    /// The fitness of each generation's best.
    pub best_fitness: Vec<f32>,
    /// The size of each generation's best, before simplifying.
    pub best_nodes: Vec<u16>,
}

impl Record {
    /// The key in [`other_scores`](Self::other_scores) of the user's training maps.
    pub const TRAINED: &str = "trained";

    /// Whether the winner meets its [`success_rule`].
    pub fn is_success(&self) -> bool {
        match self.tiles.and(self.other_scores.get(Self::TRAINED)) {
            Some(&share) => share == 1.0,
            None => u64::from(self.solved) * 10 >= u64::from(self.verified) * 9,
        }
    }

    fn rule(&self) -> &'static str {
        match (self.tiles, self.follows_walls) {
            (Some(_), _) => "visited every wall tile of the room that it trained in",
            (None, true) => "visited every wall tile in 90% or more of its unseen episodes",
            (None, false) => "solved 90% or more of its unseen episodes",
        }
    }

    /// Makes the run.
    pub(super) fn of(run: &mut Run) -> Result<Self> {
        while run.step() {}
        let winner = run.winner()?;
        let summary = run.brief_summary(&winner);
        let record = Self {
            seed: summary.seed,
            episodes: summary.episodes,
            program: summary.program,
            nodes: summary.nodes,
            fitness: summary.fitness,
            tiles: summary.tiles,
            best_fitness: run.generations().map(|row| row.best_fitness as f32).collect(),
            best_nodes: run.generations().map(|row| row.best_nodes as u16).collect(),
            ..Self::default()
        };
        Ok(record.with(&summary.assessment))
    }

    /// With the figures of `assessment`.
    pub(super) fn with(self, assessment: &Assessment) -> Self {
        let unseen = assessment.headline();
        let name = |on: Option<MapKind>| on.map_or(Self::TRAINED.into(), |on| on.name());
        Self {
            maps: Some(unseen.maps),
            on: unseen.on,
            verified: unseen.episodes,
            solved: unseen.solved,
            score: unseen.score(),
            other_scores: assessment.all().skip(1).map(|it| (name(it.on), it.score())).collect(),
            follows_walls: unseen.mean_coverage.is_some(),
            mean_moves: unseen.mean_moves,
            mean_collisions: unseen.mean_collisions,
            mean_bumps: unseen.mean_bumps,
            ..self
        }
    }
}

/// What a winner among `runs` did, if it counts as a success.
pub fn success_rule(runs: &[Vec<Record>]) -> String {
    let rules = BTreeSet::from_iter(runs.iter().flatten().map(Record::rule));
    Vec::from_iter(rules).join(" or, by its task, ")
}

type Column = (&'static str, fn(&Record) -> String);

const COLUMNS: [Column; 14] = [
    ("seed", |run| run.seed.to_string()),
    ("generations", |run| run.best_fitness.len().to_string()),
    ("episodes", |run| run.episodes.to_string()),
    ("fitness", |run| run.fitness.to_string()),
    ("nodes", |run| run.nodes.to_string()),
    ("tiles", |run| run.tiles.map(|tiles| tiles.to_string()).unwrap_or_default()),
    ("verified", |run| run.verified.to_string()),
    ("solved", |run| run.solved.to_string()),
    ("score", |run| run.score.to_string()),
    ("success", |run| run.is_success().to_string()),
    ("mean_moves", |run| run.mean_moves.to_string()),
    ("mean_collisions", |run| run.mean_collisions.to_string()),
    ("mean_bumps", |run| run.mean_bumps.to_string()),
    ("program", |run| run.program.clone()),
];

/// `runs.csv`. The other scores and the label come last, so that the fixed columns keep their places.
pub(super) fn table(plan: &Plan, runs: &[Vec<Record>]) -> Vec<u8> {
    let others = BTreeSet::from_iter(runs.iter().flatten().flat_map(|run| run.other_scores.keys()));
    let mut table = csv::Writer::from_writer(Vec::new());
    let mut write = |first: &str, varied: &[String], fixed: [String; 14], last: Vec<String>| {
        let rest = varied.iter().chain(&fixed).chain(&last).map(String::as_str);
        let cells = std::iter::once(first).chain(rest);
        table.write_record(cells.map(as_text)).expect("memory takes any write");
    };
    let last =
        others.iter().map(|name| format!("score_{name}")).chain(["variant".into()]).collect();
    write("experiment", &plan.keys, COLUMNS.map(|(name, _)| name.into()), last);
    for (variant, runs) in plan.variants.iter().zip(runs) {
        for run in runs {
            let score = |&name| run.other_scores.get(name).map(f64::to_string).unwrap_or_default();
            let (fixed, last) = (COLUMNS.map(|(_, cell)| cell(run)), others.iter().map(score));
            write(
                &variant.experiment,
                &variant.values,
                fixed,
                last.chain([plan.label(variant)]).collect(),
            );
        }
    }
    table.into_inner().expect("memory takes any write")
}

/// Puts an apostrophe before what a spreadsheet would run as a formula.
pub fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
        && !cell.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{cell}") } else { cell.into() }
}
