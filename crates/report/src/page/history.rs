//! A run by generation: as training saw it, and on one fixed measure.

use std::sync::Arc;

use serde::Serialize;
use thigmo_gp::{Individual, Program};
use thigmo_task::{Generation, Measures, Run, Summary, fitness, verify::Verification};

const CHART_POINTS: usize = 2_000;
/// The leaders are tested in about this share of the run's own episodes.
const EFFORT: u64 = 50;
/// A longer episode counts as several.
const USUAL_MOVES: u64 = 250;
const EPISODES: [u64; 2] = [20, 200];
/// Of the winner's ancestors.
const MOST_ANCESTORS: usize = 16;

#[derive(Default, Serialize)]
pub(super) struct History {
    generation: Vec<u32>,
    best_fitness: Vec<f32>,
    median_fitness: Vec<f32>,
    best_nodes: Vec<usize>,
    mean_nodes: Vec<f32>,
    stages: Vec<Phase>,
}

/// A stage of the schedule or, in a run without one, the time between two play-offs.
#[derive(Serialize)]
struct Phase {
    first: u32,
    name: String,
    short: String,
}

/// A run's leading programs, all tested on the same episodes by the same cost. Training's own
/// figures can't show progress, since its episodes and its cost change.
#[derive(Serialize)]
pub(super) struct Progress {
    pub generation: Vec<u32>,
    pub fitness: Vec<f32>,
    /// In percent.
    score: Vec<f32>,
    #[serde(skip)]
    pub programs: Vec<Arc<Program>>,
    /// What the episodes are, with their number.
    #[serde(skip)]
    pub episodes: String,
}

impl Progress {
    pub fn of(run: &Run, winner: &Individual, summary: &Summary) -> Self {
        let (recipe, leaders) = (run.recipe(), leaders(run, winner));
        let (verified, curriculum) = (&summary.assessment.verification, recipe.task.curriculum());
        let length = (verified.mean_moves as u64 / USUAL_MOVES).max(1);
        let affordable = summary.episodes / EFFORT / leaders.len() as u64 / length;
        let episodes = (affordable.clamp(EPISODES[0], EPISODES[1]) as u32).min(verified.episodes);
        let seeds = (0..episodes).map(|episode| verified.first_seed.wrapping_add(episode.into()));
        let cases = Vec::from_iter(seeds.map(|seed| verified.suite().case(curriculum, seed)));
        let trees = Vec::from_iter(leaders.iter().map(|(_, program)| &program.tree));
        let rows = recipe.task.run(&trees, &cases, &recipe.verification.variation);
        let means = |of: &dyn Fn(&Measures) -> f64| {
            let mean = |row: &[Measures]| row.iter().map(of).sum::<f64>() / row.len() as f64;
            Vec::from_iter(rows.chunks(cases.len()).map(mean))
        };
        let costs = means(&|episode| recipe.fitness.cost(episode, fitness::Phase::FINAL));
        let scores = means(&|episode| match episode.wall_tiles {
            0 => f64::from(episode.solved),
            all => f64::from(episode.tiles) / f64::from(all),
        });
        let label = Verification { episodes, ..verified.clone() }.label();
        let (generation, programs) = leaders.iter().cloned().unzip();
        Self {
            generation,
            fitness: costs.into_iter().map(|cost| recipe.fitness.shown(cost) as f32).collect(),
            score: scores.into_iter().map(|share| 100.0 * share as f32).collect(),
            programs,
            episodes: format!("{episodes} {label}"),
        }
    }
}

/// The champions, and last the winner. Once the cost has risen no champion is beaten any more, so
/// from the last one on the winner's ancestors stand in.
fn leaders(run: &Run, winner: &Individual) -> Vec<(u32, Arc<Program>)> {
    let (milestones, last) = (run.state().milestones.iter(), run.state().history.len() as u32 - 1);
    let mut leaders = Vec::from_iter(milestones.map(|(at, best)| (*at, best.program.clone())));
    let since = leaders.last().map_or(0, |leader| leader.0);
    let later = Vec::from_iter(winner.program.line().into_iter().filter(|it| it.born > since));
    let every = later.len().div_ceil(MOST_ANCESTORS).max(1);
    leaders.extend(later.into_iter().step_by(every).rev().map(|it| (it.born, it)));
    leaders.dedup_by_key(|leader| leader.0);
    leaders.retain(|leader| leader.0 < last);
    leaders.push((last, winner.program.clone()));
    leaders
}

pub(super) fn history(run: &Run) -> History {
    let (mut history, count) = (History::default(), run.state().history.len());
    let (every, mut phase) = (count.div_ceil(CHART_POINTS), 0);
    let has_stages = run.generations().any(|row| row.stage > 1);
    for (place, row) in run.generations().enumerate() {
        let Generation { generation, best_fitness, median_fitness, mean_nodes, .. } = row;
        let now = if has_stages { row.stage } else { row.programs };
        if std::mem::replace(&mut phase, now) != now {
            let name = if has_stages { format!("stage {now}") } else { format!("{now} programs") };
            history.stages.push(Phase { first: generation, name, short: now.to_string() });
        }
        if place % every == 0 || place == count - 1 {
            history.generation.push(generation);
            history.best_fitness.push(best_fitness as f32);
            history.median_fitness.push(median_fitness as f32);
            history.best_nodes.push(row.best_nodes);
            history.mean_nodes.push(mean_nodes as f32);
        }
    }
    history
}
