//! What a study keeps of each run, and the table of them all.

use serde::{Deserialize, Serialize};

use super::Plan;
use crate::{Experiment, Result, Run};

/// One run of a study. Its figures are those of the same run's [`Summary`](crate::Summary).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The seed that repeats it.
    pub seed: u64,
    /// The episodes of training.
    pub episodes: u64,
    /// The winner, on one line.
    pub program: String,
    /// Its size.
    pub nodes: usize,
    /// Its fitness in training.
    pub fitness: f64,
    /// Its score, if the point robot has one room.
    pub tiles: Option<u32>,
    /// The episodes of its verification.
    pub verified: u32,
    /// How many of those it solved.
    pub solved: u32,
    /// The share solved, or the share of wall tiles visited if that is the task.
    pub score: f64,
    /// The moves of one of those episodes.
    pub mean_moves: f64,
    /// The collisions of one.
    pub mean_collisions: f64,
    /// The bumps of one.
    pub mean_bumps: f64,
    /// The fitness of each generation's best.
    pub best_fitness: Vec<f32>,
    /// The size of each generation's best.
    pub best_nodes: Vec<u16>,
}

impl Record {
    /// Whether the winner solved at least 90% of its verification.
    pub fn is_success(&self) -> bool {
        u64::from(self.solved) * 10 >= u64::from(self.verified) * 9
    }

    /// Makes the run.
    pub(super) fn of(experiment: &Experiment) -> Result<Self> {
        let mut run = Run::new(experiment)?;
        let summary = run.complete();
        let verification = &summary.verification;
        Ok(Self {
            seed: summary.seed,
            episodes: summary.episodes,
            program: summary.program,
            nodes: summary.nodes,
            fitness: summary.fitness,
            tiles: summary.tiles,
            verified: verification.episodes,
            solved: verification.solved,
            score: verification.mean_coverage.unwrap_or(verification.share()),
            mean_moves: verification.mean_moves,
            mean_collisions: verification.mean_collisions,
            mean_bumps: verification.mean_bumps,
            best_fitness: run.generations().map(|row| row.best_fitness as f32).collect(),
            best_nodes: run.generations().map(|row| row.best_nodes as u16).collect(),
        })
    }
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

/// `runs.csv`.
pub(super) fn table(plan: &Plan, runs: &[Vec<Record>]) -> Vec<u8> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let mut write = |first: &str, varied: &[String], rest: [String; COLUMNS.len()]| {
        let cells = std::iter::once(first).chain(varied.iter().chain(&rest).map(String::as_str));
        table.write_record(cells.map(as_text)).expect("memory takes any write");
    };
    write("experiment", &plan.keys, COLUMNS.map(|(name, _)| name.into()));
    for (variant, runs) in plan.variants.iter().zip(runs) {
        for run in runs {
            write(&variant.experiment, &variant.values, COLUMNS.map(|(_, cell)| cell(run)));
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
