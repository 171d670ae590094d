//! The charts and replays of a study.

use std::path::Path;

use thigmo_experiment::{
    Error, RequestFault, Result,
    study::{Plan, Record, Study, success_rule},
};

use super::{Commands, Overview, Spread, overview::MOST_CURVES, sample::sample};
use crate::words::{counted, grouped, noun_for, percent};

const MAPS: usize = 3;

type Measure = (&'static str, &'static str, fn(&Record) -> f64);

const MEASURES: [Measure; 4] = [
    (
        "Score",
        "On maps that training never met: the share solved, or the share of wall tiles visited.",
        |run| run.score,
    ),
    ("Nodes, after simplifying", "The size of each winner, as in the table.", |run| {
        run.nodes as f64
    }),
    ("Fitness", "Of each winner, in training.", |run| run.fitness),
    ("Moves", "In an unseen episode, on average.", |run| run.mean_moves),
];

impl Overview {
    /// The page of `study`, whose finished runs are `runs`, without its tables. `commands` is
    /// given a variant's experiment file, as seen from the study's folder.
    pub fn of_study(
        study: &Study,
        runs: &[Vec<Record>],
        commands: fn(&Path) -> Commands,
    ) -> Result<Self> {
        let plan = study.plan();
        // Charts have little room, and the heading has the keys in full.
        let ends = plan.keys.iter().filter_map(|key| key.rsplit('.').next().map(String::from));
        let short = Plan { keys: ends.collect(), ..plan.clone() };
        let begun = plan.variants.iter().zip(runs).filter(|(_, runs)| !runs.is_empty());
        let begun =
            Vec::from_iter(begun.map(|(variant, runs)| (short.label(variant), variant, runs)));
        let mut names = Vec::from_iter(plan.variants.iter().map(|v| v.experiment.as_str()));
        names.dedup();
        let varied =
            plan.keys.iter().fold("A study".into(), |text: String, key| text + " · " + key);
        let mut page = Self::new(&varied, &names.join(", "));

        let made: usize = runs.iter().map(Vec::len).sum();
        let label = match made == plan.runs() {
            true => noun_for(made as u64, "run"),
            false => format!("of {}", counted(plan.runs() as u64, "run")),
        };
        let seeds = match (plan.seeds.start, plan.seeds.end - 1) {
            (first, last) if first == last => format!("seed {first}"),
            (first, last) => format!("seeds {first} to {last}"),
        };
        page.fact(grouped(made as u64), &label, &seeds);
        let successes = runs.iter().flatten().filter(|run| run.is_success()).count();
        let label = if successes == 1 { "success" } else { "successes" };
        page.fact(grouped(successes as u64), label, &success_rule(runs));

        let curves = |curve: fn(&Record) -> Vec<f32>| {
            let settings = begun.iter().map(|(name, _, runs)| (name, runs.iter().map(curve)));
            settings.map(|(name, curves)| (name.clone(), curves.collect())).collect()
        };
        page.noted_curves(
            "Best fitness in training",
            "It falls where training gets harder.",
            curves(|run| run.best_fitness.clone()),
        );
        page.noted_curves(
            "Nodes of the best, before simplifying",
            "Dead code counts here, so the table's sizes are smaller.",
            curves(|run| run.best_nodes.iter().map(|&n| n.into()).collect()),
        );
        for (title, note, measure) in MEASURES {
            let spreads = begun.iter().map(|(name, _, runs)| Spread {
                name: name.clone(),
                values: runs.iter().map(measure).collect(),
                published: None,
            });
            page.spreads(title, note, spreads.collect());
        }

        for (name, variant, runs) in begun.iter().take(MOST_CURVES) {
            let mut ranked = Vec::from_iter(*runs);
            ranked.sort_by(|a, b| a.score.total_cmp(&b.score));
            let Record { seed, program, score, .. } = ranked[(ranked.len() - 1) / 2];
            let experiment = match study.experiment(variant, *seed) {
                // Without its task, a study still has its charts.
                Err(Error::Request(RequestFault::MissingExtension { .. })) => continue,
                loaded => loaded?,
            };
            let tree = experiment.language().set().parse(program).map_err(|error| {
                Error::in_file(study.path(), format!("the program of {name}, seed {seed}: {error}"))
            })?;
            let trials = sample(&experiment, &experiment.verifier().assess(&tree), MAPS);
            if !trials.is_empty() {
                let label =
                    format!("{name} · the median run, seed {seed} · score {}", percent(*score));
                let file = study.experiment_file(variant);
                let commands = commands(file.strip_prefix(study.path()).unwrap_or(&file));
                page.repeatable_replay(label, &trials, &tree, Some(commands));
            }
        }
        Ok(page)
    }
}
