//! Failures in words, and what to try about them.

use std::path::Path;

use thigmo_experiment::{Experiment, settings::Drive};
use thigmo_task::verify::{Assessment, FailureGroup, Verification};
use thigmo_task::{Case, Cause, MapId, MapKind, Recipe, Summary};

use crate::messages::quoted;

/// How many groups of failures are named.
const SHOWN: usize = 6;

/// What to change in a robot, in the terms of the way that it drives.
struct Remedies {
    if_stuck: &'static str,
    if_turned_back: &'static str,
    if_slow: &'static str,
    if_touching: &'static str,
}

impl Remedies {
    fn of(drive: Drive) -> Self {
        match drive {
            Drive::Steps => Self {
                if_stuck: "make its moves shorter",
                if_turned_back: "make its turns smaller",
                if_slow: "allow more moves",
                if_touching: "Give it smaller moves and turns, or a sensor on each side",
            },
            Drive::Smooth => Self {
                if_stuck: "lower the `top_speed` of its wheels",
                if_turned_back: "add a sensor between the front one and the side one",
                if_slow: "allow more ticks",
                if_touching: "Lower the `top_speed` of its wheels, or raise fitness.clearance_cost",
            },
        }
    }
}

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
    experiment.task.blind_spot(case).filter(|_| verified.often_fails())
}

/// What is wrong and what to try, if the run in `folder` ended with a controller that is poor on any maps.
pub fn advice(experiment: &Experiment, summary: &Summary, folder: &Path) -> Option<String> {
    let assessed = &summary.assessment;
    let (poor, weakness) = assessed.all().find_map(|it| Some((it, it.weakness()?)))?;
    let (obstacles, settings) = (experiment.obstacles(), experiment.settings());
    let has_only_own_maps = !experiment.task.curriculum().generates();
    let has_learned_by_heart = has_only_own_maps
        && assessed.unseen.is_some()
        && assessed.verification.weakness().is_none();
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
    } else if !settings.language.typed && settings.drive == Drive::Steps {
        let better = if is_in_rooms { "room" } else { "corridor" };
        format!("Try {longer}, or the `{better}` preset, which does better than the paper's method")
    } else {
        by_cause(poor, Remedies::of(settings.drive), &longer)
    };
    Some(format!("it {weakness} {}. {remedy}.", poor.maps_label()))
}

/// `longer` is how to search on.
fn by_cause(verified: &Verification, remedies: Remedies, longer: &str) -> String {
    let Remedies { if_stuck, if_turned_back, if_slow, if_touching } = remedies;
    match verified.main_cause().filter(|_| verified.often_fails()) {
        Some(Cause::Stuck) => format!(
            "It gets stuck, most often on something that no sensor sees: add a sensor, or \
             {if_stuck}. If the run was short, try {longer}"
        ),
        Some(Cause::Circling) if verified.on.is_none() => {
            "It goes round in a loop: `thigmo map info` shows whether a wall leads to the goal"
                .into()
        }
        Some(Cause::Circling) => {
            format!("It goes round in a loop: give it a sensor on each side, or try {longer}")
        }
        Some(Cause::TurnedBack) => {
            format!("It turns back where it could go on: {if_turned_back}, or try {longer}")
        }
        Some(Cause::OutOfMoves) => {
            format!("It is too slow: {if_slow} with --set fitness.limit=N, or try {longer}")
        }
        None => {
            format!("{if_touching}, or try {longer}")
        }
    }
}
