//! The report of a run.

use askama::Template;
use serde::Serialize;
use thigmo_gp::Individual;
use thigmo_task::{MapId, Recipe, Run, Summary, verify::Verification};

use super::{
    Commands, Fact, Lead, Shell,
    ancestry::Ancestry,
    failures::Failures,
    history::{History, Progress, history},
    render,
    replays::{Budget, Entry, Replays, frames_in},
    sample::sample,
    smaller,
};
use crate::words::{counted, grouped, listed, percent, printable};

/// The room for replays, which keeps a page under 1 MB.
const REPLAY_BYTES: usize = 700_000;
/// A short run has fewer frames traced, so that its report stays a small part of its time.
const BASE_FRAMES: usize = 9_000;
const EPISODES_PER_FRAME: usize = 16;
/// Maps can make an experiment's file too long to read.
const LONGEST_SETTINGS: usize = 30_000;

/// What a run's page says that the run itself doesn't know.
#[derive(Clone, Debug, Default)]
pub struct RunNotes {
    /// The text of the experiment file that repeats it.
    pub settings: String,
    /// If its winner is poor: why, and what to try. It follows "This controller is poor:".
    pub fault: Option<String>,
    /// How to repeat its episodes. Without it, failures are replayed but not listed.
    pub commands: Option<Commands>,
}

#[derive(Template)]
#[template(path = "run.html")]
struct RunPage<'a> {
    shell: Shell<Data>,
    fitness_note: &'static str,
    score_name: &'static str,
    failures: Vec<Failures>,
    smaller: smaller::Table,
    maps_label: String,
    settings: &'a str,
}

#[derive(Serialize)]
struct Data {
    replays: Replays,
    history: History,
    progress: Progress,
    ancestry: Ancestry,
}

/// The report of `run`, whose final choice was `winner` and which came to `summary`. A task without
/// replays has no report.
///
/// Panics if the summary's programs are not of the run's language.
pub fn run_page(
    run: &Run,
    winner: &Individual,
    summary: &Summary,
    notes: &RunNotes,
) -> Option<String> {
    let (recipe, assessed) = (run.recipe(), &summary.assessment);
    let wanted = BASE_FRAMES + summary.episodes as usize / EPISODES_PER_FRAME;
    // With few frames to spend, whole replays on three maps are worth more than halves on four.
    let trials = sample(recipe, assessed, if wanted < 3 * BASE_FRAMES { 3 } else { 4 });
    let most = frames_in(REPLAY_BYTES, trials.first()?);

    let parse = |text| recipe.language().set().parse(text).expect("a summary's programs parse");
    let tree = parse(&summary.program);
    let smaller = Vec::from_iter(smaller::shown(summary).iter().map(|small| parse(&small.program)));
    let progress = Progress::of(run, winner, summary);
    let entry = |name: String, generation, tree| Entry { label: name, generation, tree };
    let label = |name: &str, nodes: usize| format!("{name} · {}", counted(nodes as u64, "node"));
    let mut entries = vec![entry(label("Winner", tree.size()), None, &tree)];
    entries.extend(smaller.iter().map(|tree| entry(label("Smaller", tree.size()), None, tree)));
    for (place, program) in progress.programs.iter().enumerate().rev().skip(1) {
        let (generation, fitness) = (progress.generation[place], progress.fitness[place]);
        let name = format!("Generation {generation} · fitness {}", (fitness * 1e3).round() / 1e3);
        entries.push(entry(label(&name, program.tree.size()), Some(generation), &program.tree));
    }
    let budget =
        Budget { each: most / 2 / trials.len(), total: most.min(wanted), bytes: REPLAY_BYTES };
    let mut replays = Replays::default();
    replays.add(&trials, entries, budget, notes.commands.clone());

    let move_name = trials[0].robot.move_name;
    let planned = recipe.evolution.total_generations();
    let stopped = match summary.generations < planned {
        true => format!(" · at generation {} of {planned}", summary.generations),
        false => String::new(),
    };
    let warning =
        |fault| Lead { words: format!("This controller is poor: {fault}"), is_warning: true };
    let shell = Shell {
        kicker: format!("A run of {}{stopped}", summary.experiment),
        title: format!(
            "{} in {}, seed {}",
            trials[0].robot.name,
            training_maps(recipe),
            summary.seed
        ),
        facts: facts(summary, move_name),
        lead: notes.fault.as_ref().map(warning),
        program: recipe.language().text(&tree).to_string(),
        layers: replays.layers(),
        data: Data {
            replays,
            history: history(run),
            progress,
            ancestry: Ancestry::of(run, winner),
        },
    };
    let failures = |verified| Failures::of(recipe, verified, &trials, notes.commands.as_ref()?);
    let follows_walls = assessed.verification.mean_coverage.is_some();
    Some(render(&RunPage {
        shell,
        fitness_note: recipe.fitness.describe(),
        score_name: if follows_walls { "Wall tiles visited" } else { "Episodes solved" },
        failures: assessed.all().filter_map(failures).collect(),
        smaller: smaller::table(summary, move_name),
        maps_label: assessed.verification.maps_label(),
        settings: if notes.settings.len() <= LONGEST_SETTINGS { &notes.settings } else { "" },
    }))
}

/// What the run trained in, in a few words.
fn training_maps(recipe: &Recipe) -> String {
    let curriculum = recipe.task.curriculum();
    let fixed = curriculum.trained_on();
    let is_met = |place: &usize| fixed.contains(&MapId::Fixed(*place));
    let names =
        (0..curriculum.fixed.len()).filter(is_met).map(|at| printable(&curriculum.fixed[at]));
    let mut words = Vec::from_iter(names);
    if words.len() > 2 {
        words = vec![counted(words.len() as u64, "fixed map")];
    }
    for kind in curriculum.batch.iter().filter(|_| curriculum.generates()) {
        let plural = format!("{}s", kind.noun());
        words.extend((!words.contains(&plural)).then_some(plural));
    }
    listed(&words)
}

fn facts(summary: &Summary, move_name: &str) -> Vec<Fact> {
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
    let moves = verified.mean_moves.round() as u64;
    if let Some((seconds, untouched)) = verified.mean_seconds.zip(verified.untouched) {
        let detail = format!("and {} on average, failures included", counted(moves, move_name));
        facts.push(Fact::count(seconds.round() as u64, "second", detail));
        let untouched = percent(f64::from(untouched) / f64::from(verified.episodes));
        let collisions = format!("{:.2}", verified.mean_collisions);
        facts.push(if verified.mean_steering.is_some() {
            let detail = format!("{collisions} ticks against a wall on average, failures included");
            Fact::new(untouched, "solved without touching a wall", detail)
        } else {
            let detail = format!("on average; {untouched} solved without touching a wall");
            Fact::new(collisions, "collisions", detail)
        });
    } else {
        facts.push(Fact::count(moves, move_name, "in an episode"));
    }
    let generations = counted(summary.generations.into(), "generation");
    let work = format!("{generations}, {}", counted(summary.episodes, "episode"));
    facts.push(Fact::count(summary.nodes as u64, "node", work));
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
