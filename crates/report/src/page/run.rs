//! The report of a run.

use std::sync::Arc;

use askama::Template;
use serde::Serialize;
use thigmo_gp::{Individual, Program};
use thigmo_task::verify::{self, Verification};
use thigmo_task::{Generation, Recipe, Run, Smaller, Summary};

use super::{
    Fact, Shell,
    program::PackedTree,
    render,
    replays::{Budget, Entry, Replays, frames_in, sample},
};
use crate::words::{counted, grouped};

/// How many of the smaller programs are shown, spread evenly over their list.
const SMALLER: usize = 10;
/// The room for replays, which keeps a page under 1 MB.
const REPLAY_BYTES: usize = 700_000;
/// A short run has fewer frames traced, so that its report stays a small part of its time.
const BASE_FRAMES: usize = 9_000;
const EPISODES_PER_FRAME: usize = 16;
/// Maps can make an experiment's file too long to read.
const LONGEST_SETTINGS: usize = 30_000;
const CHART_POINTS: usize = 2_000;

#[derive(Template)]
#[template(path = "run.html")]
struct RunPage<'a> {
    shell: Shell<Data>,
    fitness_note: &'static str,
    /// In the player, they follow the winner in this order.
    smaller: Vec<&'a Smaller>,
    has_unseen: bool,
    settings: &'a str,
}

#[derive(Serialize)]
struct Data {
    replays: Replays,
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
    source: PackedTree,
    operator: Option<String>,
    /// The root of the new subtree.
    changed: Option<usize>,
    /// Whether it differs from the ancestor before it by that subtree alone.
    direct: bool,
}

/// The report of `run`, whose final choice was `winner` and which came to `summary`. `settings` is
/// the text of the experiment file that repeats it. A task without replays has no report.
///
/// Panics if the summary's programs are not of the run's language.
pub fn run_page(
    run: &Run,
    winner: &Individual,
    summary: &Summary,
    settings: &str,
) -> Option<String> {
    let recipe = run.recipe();
    let parse = |text| recipe.language().set().parse(text).expect("a summary's programs parse");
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
        let fitness = (recipe.fitness.shown(*cost) * 1e3).round() / 1e3;
        let nodes = counted(program.tree.size() as u64, "node");
        let label = format!("Generation {generation} · fitness {fitness} · {nodes}");
        entries.push(Entry { label, generation: Some(*generation), tree: &program.tree });
    }

    let wanted = BASE_FRAMES + summary.episodes as usize / EPISODES_PER_FRAME;
    // With few frames to spend, whole replays on three maps are worth more than halves on four.
    let trials = sample(recipe, &summary.assessment, if wanted < 3 * BASE_FRAMES { 3 } else { 4 });
    let most = frames_in(REPLAY_BYTES, trials.first()?);
    let total = most.min(wanted);
    let mut replays = Replays::default();
    let budget = Budget { first: most / 2 / trials.len(), total };
    replays.add(&trials, entries, budget);

    let planned = recipe.evolution.total_generations();
    let stopped = match summary.generations < planned {
        true => format!(" · at generation {} of {planned}", summary.generations),
        false => String::new(),
    };
    let shell = Shell {
        kicker: format!("A run · {} · seed {}{stopped}", trials[0].robot.name, summary.seed),
        title: summary.experiment.clone(),
        facts: facts(summary),
        program: recipe.print(&tree),
        layers: replays.layers(),
        data: Data { replays, history: history(run), ancestry: ancestry(recipe, winner) },
    };
    let settings = Some(settings).filter(|text| text.len() <= LONGEST_SETTINGS).unwrap_or_default();
    let (fitness_note, has_unseen) =
        (recipe.fitness.describe(), summary.assessment.unseen.is_some());
    Some(render(&RunPage { shell, fitness_note, smaller, has_unseen, settings }))
}

fn facts(summary: &Summary) -> Vec<Fact> {
    let (assessed, mut facts) = (&summary.assessment, Vec::new());
    if let Some((tiles, all)) = summary.tiles.zip(summary.wall_tiles) {
        let value = format!("{tiles} of {all}");
        facts.push(Fact::new(value, "wall tiles visited", "in the room that it trained in"));
    }
    // A single room's figure has just been given.
    let figures = assessed.all().count() - facts.len();
    facts.extend(assessed.all().take(figures).map(score));
    let verified =
        if summary.tiles.is_some() { &assessed.verification } else { assessed.headline() };
    let moves = grouped(verified.mean_moves.round() as u64);
    if let Some((seconds, untouched)) = verified.mean_seconds.zip(verified.untouched) {
        let detail = format!("and {moves} moves on average, failures included");
        facts.push(Fact::new(format!("{seconds:.0}"), "seconds", detail));
        let untouched = percent(f64::from(untouched) / f64::from(verified.episodes));
        let detail = format!("on average; {untouched} solved without touching a wall");
        facts.push(Fact::new(format!("{:.2}", verified.mean_collisions), "collisions", detail));
    } else {
        facts.push(Fact::new(moves, "steps", "in an episode"));
    }
    let generations = counted(summary.generations.into(), "generation");
    let work = format!("{generations}, {}", counted(summary.episodes, "episode"));
    facts.push(Fact::new(summary.nodes, "nodes", work));
    facts
}

fn score(verified: &Verification) -> Fact {
    let [solved, episodes] = [verified.solved, verified.episodes].map(|n| grouped(n.into()));
    let ([low, high], maps) = (verified.interval.map(|end| 100.0 * end), verified.label());
    match verified.mean_coverage {
        Some(share) => {
            let detail = format!("in {episodes} {maps}; all of them in {solved}");
            Fact::new(percent(share), "of wall tiles visited", detail)
        }
        None => {
            let detail = format!("{solved} of {episodes}; 95% interval {low:.1} to {high:.1}");
            Fact::new(percent(verified.share()), format!("of {maps} solved"), detail)
        }
    }
}

fn percent(share: f64) -> String {
    format!("{}%", verify::percent(share))
}

fn history(run: &Run) -> History {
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

fn ancestry(recipe: &Recipe, winner: &Individual) -> Vec<Ancestor> {
    let line = winner.program.line();
    let ancestor = |(place, program): (usize, &Arc<Program>)| {
        let changed = program.origin.as_ref().map(|origin| origin.at);
        let direct = line.get(place + 1).zip(changed).is_some_and(|(older, at)| {
            let child = || older.tree.replace(at, program.tree.at(at));
            at < older.tree.size() && child().is_ok_and(|child| child == program.tree)
        });
        Ancestor {
            born: program.born,
            fitness: program.first_cost.get().map(|&cost| recipe.fitness.shown(cost) as f32),
            source: PackedTree::new(recipe.language(), &program.tree),
            operator: program.origin.as_ref().map(|origin| origin.operator.to_string()),
            changed,
            direct,
        }
    };
    line.iter().enumerate().rev().map(ancestor).collect()
}
