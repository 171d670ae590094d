//! The report of a run.

use std::sync::Arc;

use askama::Template;
use serde::Serialize;
use thigmo_experiment::{Experiment, Generation, Run, Smaller, Summary, World, settings::MapKind};
use thigmo_gp::{Individual, Program};

use super::{
    Fact, Shell,
    program::Source,
    render,
    theatre::{Budget, Entry, Theatre, sample},
};
use crate::trial::{counted, grouped};

/// How many of the smaller programs are shown, spread evenly over their list.
const SMALLER: usize = 10;
/// The room for replays, which keeps a page under 1 MB.
const REPLAY_BYTES: usize = 700_000;
/// A short run has fewer frames traced, so that its report stays a small part of its time.
const BASE_FRAMES: usize = 9_000;
const EPISODES_PER_FRAME: usize = 16;
const CHART_POINTS: usize = 2_000;

#[derive(Template)]
#[template(path = "run.html")]
struct RunPage<'a> {
    shell: Shell<Data>,
    fitness_note: &'static str,
    /// In the player, they follow the winner in this order.
    smaller: Vec<&'a Smaller>,
    settings: String,
}

#[derive(Serialize)]
struct Data {
    theatre: Theatre,
    history: History,
    /// The founder first.
    ancestry: Vec<Ancestor>,
}

#[derive(Default, Serialize)]
struct History {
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

#[derive(Serialize)]
struct Ancestor {
    born: u32,
    fitness: Option<f32>,
    source: Source,
    operator: Option<String>,
    /// The root of the new subtree.
    changed: Option<usize>,
    /// Whether it differs from the ancestor before it by that subtree alone.
    direct: bool,
}

/// The report of `run`, whose final choice was `winner` and which came to `summary`.
///
/// Panics if the summary's programs are not of the run's language.
pub fn run_page(run: &Run<'_>, winner: &Individual, summary: &Summary) -> String {
    let experiment = run.experiment();
    let parse = |text| experiment.language().set().parse(text).expect("a summary's programs parse");
    let tree = parse(&summary.program);
    let every = summary.smaller.len().div_ceil(SMALLER).max(1);
    let smaller = Vec::from_iter(summary.smaller.iter().rev().step_by(every));
    let smaller_trees = Vec::from_iter(smaller.iter().map(|small| parse(&small.program)));
    let label = format!("Winner · {}", counted(tree.size() as u64, "node"));
    let mut entries = vec![Entry { label, generation: None, tree: &tree }];
    for tree in &smaller_trees {
        let label = format!("Smaller · {}", counted(tree.size() as u64, "node"));
        entries.push(Entry { label, generation: None, tree });
    }
    for (generation, Individual { program, cost, .. }) in run.state().milestones.iter().rev() {
        let fitness = (experiment.fitness(*cost) * 1e3).round() / 1e3;
        let nodes = counted(program.tree.size() as u64, "node");
        let label = format!("Generation {generation} · fitness {fitness} · {nodes}");
        entries.push(Entry { label, generation: Some(*generation), tree: &program.tree });
    }

    let most = frames_in(REPLAY_BYTES, experiment);
    let total = most.min(BASE_FRAMES + summary.episodes as usize / EPISODES_PER_FRAME);
    // With few frames to spend, whole replays on three maps are worth more than halves on four.
    let trials = sample(experiment, &summary.verification, if total < most / 2 { 3 } else { 4 });
    let mut theatre = Theatre::default();
    let budget = Budget { first: most / 2 / trials.len(), total };
    theatre.add(&trials, entries, budget);

    let planned = experiment.settings().evolution.total_generations();
    let stopped = match summary.generations < planned {
        true => format!(" · at generation {} of {planned}", summary.generations),
        false => String::new(),
    };
    let shell = Shell {
        kicker: format!("A run · {} · seed {}{stopped}", trials[0].body().name, summary.seed),
        title: summary.experiment.clone(),
        facts: facts(experiment, summary),
        program: experiment.print(&tree),
        layers: theatre.layers(),
        data: Data { theatre, history: history(run), ancestry: ancestry(experiment, winner) },
    };
    let fitness_note = match (experiment.world(), summary.tiles) {
        (World::Room(_), Some(_)) => "Wall tiles visited.",
        (World::Room(_), None) => "The share of wall tiles visited.",
        _ => "From 0 to 1, on that generation's training maps.",
    };
    render(&RunPage { shell, fitness_note, smaller, settings: settings(experiment) })
}

/// About how many frames of the experiment's robot fit into `bytes`.
pub(super) fn frames_in(bytes: usize, experiment: &Experiment) -> usize {
    2 * bytes / (12 + 3 * usize::from(experiment.language().sensors()))
}

fn facts(experiment: &Experiment, summary: &Summary) -> Vec<Fact> {
    let verified = &summary.verification;
    let maps = verified.on.map_or("episodes on the training maps", MapKind::unseen);
    let mut facts = Vec::new();
    if let Some(tiles) = summary.tiles {
        let value = format!("{tiles} of {}", experiment.fitness(0.0));
        facts.push(Fact::new(value, "wall tiles visited", "in the room that it trained in"));
    } else {
        let coverage = verified.mean_coverage.map(percent);
        facts.extend(coverage.map(|share| Fact::new(share, "of wall tiles visited", "on average")));
        let [low, high] = verified.interval.map(|end| 100.0 * end);
        let [solved, episodes] = [verified.solved, verified.episodes].map(|n| grouped(n.into()));
        let detail = format!("{solved} of {episodes}; 95% interval {low:.1} to {high:.1}");
        facts.push(Fact::new(percent(verified.share()), format!("of {maps} solved"), detail));
    }
    let moves = grouped(verified.mean_moves.round() as u64);
    if let World::Room(_) = experiment.world() {
        facts.push(Fact::new(moves, "steps", "in an episode"));
    } else {
        let bumps = format!("on average, with {:.2} bumps", verified.mean_bumps);
        facts.push(Fact::new(moves, "moves", "on average, failures included"));
        facts.push(Fact::new(format!("{:.2}", verified.mean_collisions), "collisions", bumps));
    }
    let generations = counted(summary.generations.into(), "generation");
    let work = format!("{generations}, {}", counted(summary.episodes, "episode"));
    facts.push(Fact::new(summary.nodes, "nodes", work));
    facts
}

/// Rounded down, so that one failure never reads as 100%.
fn percent(share: f64) -> String {
    format!("{}%", (1000.0 * share + 1e-6).floor() / 10.0)
}

fn history(run: &Run<'_>) -> History {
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

fn ancestry(experiment: &Experiment, winner: &Individual) -> Vec<Ancestor> {
    let line = winner.program.line();
    let ancestor = |(place, program): (usize, &Arc<Program>)| {
        let changed = program.origin.as_ref().map(|origin| origin.at);
        let direct = line.get(place + 1).zip(changed).is_some_and(|(older, at)| {
            let child = || older.tree.replace(at, program.tree.at(at));
            at < older.tree.size() && child().is_ok_and(|child| child == program.tree)
        });
        Ancestor {
            born: program.born,
            fitness: program.first_cost.get().map(|&cost| experiment.fitness(cost) as f32),
            source: Source::new(experiment.language(), &program.tree),
            operator: program.origin.as_ref().map(|origin| origin.operator.to_string()),
            changed,
            direct,
        }
    };
    line.iter().enumerate().rev().map(ancestor).collect()
}

/// The experiment's file, unless its maps make that too long to read.
fn settings(experiment: &Experiment) -> String {
    const LONGEST: usize = 30_000;
    Some(experiment.to_toml()).filter(|text| text.len() <= LONGEST).unwrap_or_default()
}
