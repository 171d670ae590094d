//! Failures in words, and what to try about them.

use std::path::Path;

use thigmo_experiment::Experiment;
use thigmo_task::verify::{Assessment, FailureGroup, Verification, percent};
use thigmo_task::{Case, Cause, MapId, MapKind, Recipe, Summary};

use crate::messages::quoted;

/// How many groups of failures are named.
const SHOWN: usize = 6;
/// A controller is poor below these shares, or above this many collisions in an episode.
const POOR_COVERAGE: f64 = 0.9;
const POOR_SHARE: f64 = 0.95;
const POOR_COLLISIONS: f64 = 5.0;

/// Each figure of `assessment`, with its failures.
pub fn describe(experiment: &Experiment, assessment: &Assessment) -> String {
    let figures = assessment.all().map(|it| format!("{it}{}", sum_up(experiment, it)));
    Vec::from_iter(figures).join("\n\n")
}

/// What to add to `thigmo run` for the episode of `case`.
pub fn arguments(recipe: &Recipe, case: Case) -> String {
    let map = match (case.map, recipe.task.curriculum().name(case.map)) {
        (MapId::Generated(kind), _) => format!("--on {} ", kind.name()),
        (MapId::HeldOut(_), Some(name)) => {
            format!("--map {} ", quoted(name.escape_debug().to_string()))
        }
        _ => String::new(),
    };
    format!("{map}--seed {}", case.seed)
}

fn sum_up(experiment: &Experiment, verified: &Verification) -> String {
    let (failed, named) = (verified.episodes - verified.solved, verified.failures.len());
    let Some(first) = verified.failures.first() else { return String::new() };
    let curriculum = experiment.task.curriculum();
    let case = verified.suite().case(curriculum, first.seed);
    let replay = experiment.task.replay(case, &experiment.verification.variation);
    let groups = verified.failure_groups(replay.map_or(0.0, |it| 2.0 * it.robot().radius).into());
    let line = |&FailureGroup { first, count }: &FailureGroup<'_>| {
        let example = arguments(experiment, verified.suite().case(curriculum, first.seed));
        let what = match (first.diagnosis, &first.map) {
            (Some(it), Some(map)) => format!("{it} in {}", map.escape_debug()),
            (Some(it), None) if count > 1 && it.cause.has_place() => {
                it.to_string().replacen(" near", ", the first near", 1)
            }
            (Some(it), None) => it.to_string(),
            (None, _) => "Not solved".into(),
        };
        format!("\n  {what}: {count}  ({example})")
    };
    let rest: usize = groups.iter().skip(SHOWN).map(|group| group.count).sum();
    let rest = if rest > 0 { format!("\n  Elsewhere: {rest}") } else { String::new() };
    let heading = match failed {
        1 => "The failure".into(),
        _ if named < failed as usize => format!("The first {named} of {failed} failures"),
        _ => format!("The {failed} failures"),
    };
    let lines = String::from_iter(groups.iter().take(SHOWN).map(line));
    let remedy = blind_spot(experiment, verified).map(|it| format!("\n{it}.")).unwrap_or_default();
    format!("\n{heading}, with what to add to `thigmo run` for a replay:{lines}{rest}{remedy}")
}

/// The sensor that would help, if the robot often fails, and gets stuck where it may be blind.
fn blind_spot(experiment: &Experiment, verified: &Verification) -> Option<&'static str> {
    let stuck = verified
        .failures
        .iter()
        .find(|it| it.diagnosis.is_some_and(|it| it.cause == Cause::Stuck))?;
    let case = verified.suite().case(experiment.task.curriculum(), stuck.seed);
    experiment.task.blind_spot(case).filter(|_| verified.share() < POOR_SHARE)
}

/// What is wrong and what to try, if the run in `folder` ended with a controller that is poor on any maps.
pub fn advice(experiment: &Experiment, summary: &Summary, folder: &Path) -> Option<String> {
    let assessed = &summary.assessment;
    let (poor, fault) = assessed.all().find_map(|it| Some((it, fault(it)?)))?;
    let obstacles = experiment.obstacles();
    let has_only_own_maps = !experiment.task.curriculum().generates();
    let has_learned_by_heart = has_only_own_maps
        && assessed.unseen.is_some()
        && self::fault(&assessed.verification).is_none();
    let is_in_rooms = experiment.verification.on == MapKind::Rooms;
    let (folder, generations) = (quoted(folder), experiment.evolution.generations);
    let longer = format!("another --seed, or `thigmo resume {folder} --generations {generations}`");
    let remedy = if let Some(obstacle) = obstacles.first() {
        format!("No seed will mend that, since {obstacle}")
    } else if let Some(remedy) = blind_spot(experiment, poor) {
        remedy.into()
    } else if has_learned_by_heart {
        let wider = if is_in_rooms {
            "the `rooms` preset"
        } else {
            "the default preset without --only-maps"
        };
        format!("It has learned only the maps that it trained on; for others, use {wider}")
    } else if !experiment.settings().language.typed && poor.mean_steering.is_none() {
        let better = if is_in_rooms { "room" } else { "corridor" };
        format!("Try {longer}, or the `{better}` preset, which does better than the paper's method")
    } else {
        by_cause(poor, &longer)
    };
    Some(format!("it {fault}. {remedy}."))
}

fn fault(verified: &Verification) -> Option<String> {
    let (maps, score) = (verified.maps_label(), percent(verified.score()));
    match verified.mean_coverage {
        Some(share) if share < POOR_COVERAGE => {
            Some(format!("visits only {score}% of the wall tiles of {maps}"))
        }
        None if verified.share() < POOR_SHARE => Some(format!("solves only {score}% of {maps}")),
        _ => (verified.mean_collisions > POOR_COLLISIONS).then(|| {
            format!("has {:.0} collisions an episode in {maps}", verified.mean_collisions)
        }),
    }
}

/// `longer` is how to search on.
fn by_cause(verified: &Verification, longer: &str) -> String {
    let fails = verified.share() < POOR_SHARE;
    match verified.main_cause().filter(|_| fails) {
        Some(Cause::Stuck) => format!(
            "It gets stuck, most often on something that no sensor sees: add a sensor, or make its \
             moves shorter. If the run was short, try {longer}"
        ),
        Some(Cause::Circling) if verified.on.is_none() => {
            "It goes round in a loop: `thigmo map info` shows whether a wall leads to the goal"
                .into()
        }
        Some(Cause::Circling) => {
            format!("It goes round in a loop: give it a sensor on each side, or try {longer}")
        }
        Some(Cause::TurnedBack) => {
            format!("It turns back where it could go on: make its turns smaller, or try {longer}")
        }
        Some(Cause::OutOfMoves) => {
            format!("It is too slow: allow more moves with --set fitness.limit=N, or try {longer}")
        }
        None => {
            format!("Give it smaller moves and turns, or a sensor on each side, or try {longer}")
        }
    }
}
