//! From raw settings to an experiment. Only this module knows which kinds of task there are.

mod robot;
mod room;

use std::sync::Arc;

use thigmo_task::fitness::{Weighted, Weights};
use thigmo_task::settings::TaskSettings;
use thigmo_task::{Recipe, Task, smooth::SmoothTask, stepping::SteppingTask};

use crate::{
    effects::Purpose,
    error::{BadSetting, Error, RequestFault, Result},
    experiment::Experiment,
    extensions::Extensions,
    maps,
    settings::{Custom, Drive, MapEntry, MapKind, Settings},
};

/// Turns a bad setting into an error that names where it was set.
pub(crate) type Blame<'a> = &'a dyn Fn(BadSetting) -> Error;

/// The settings as they will be stored, and what is found out while they are resolved.
struct Draft<'a> {
    settings: Settings,
    notes: Vec<String>,
    blame: Blame<'a>,
}

pub(crate) fn resolve(
    raw: &Settings,
    extensions: &Extensions,
    purpose: Purpose,
    blame: Blame<'_>,
) -> Result<Experiment> {
    let custom = custom(&raw.custom, extensions.names(), purpose)?;
    for (key, entries) in [("maps", &raw.maps), ("verification.maps", &raw.verification.maps)] {
        maps::check(key, entries)
            .map_err(|error| blame(thigmo_task::Error::Range(error).into()))?;
    }
    let mut draft =
        Draft { settings: Settings { custom, ..raw.clone() }, notes: Vec::new(), blame };
    let task: Arc<dyn Task> = match (&extensions.task, &raw.robot) {
        (Some((_, task)), _) => draft.own_task(task)?,
        (None, Some(robot)) => match raw.drive {
            Drive::Steps => Arc::new(robot::task(robot, &mut draft, SteppingTask::new)?),
            Drive::Smooth => Arc::new(robot::task(robot, &mut draft, SmoothTask::new)?),
        },
        (None, None) if raw.drive == Drive::Smooth => {
            return Err(blame(BadSetting::new("robot", "the point robot has no wheels")));
        }
        (None, None) => Arc::new(room::task(&mut draft)?),
    };
    let Draft { settings, notes, .. } = draft;
    let recipe = recipe(&settings, task, extensions).map_err(blame)?;
    Ok(Experiment { settings, recipe, notes, warnings: Vec::new() })
}

/// The names to record, unless the settings name something that is needed and is not `given`.
fn custom(named: &Custom, given: Custom, purpose: Purpose) -> Result<Custom, RequestFault> {
    let require = |part, named: &[String], given: &[String]| match named {
        [_, ..] if named != given => {
            Err(RequestFault::MissingExtension { part, name: named.join(", ") })
        }
        _ => Ok(()),
    };
    require("task", named.task.as_slice(), given.task.as_slice())?;
    // Testing a program takes neither a fitness nor policies.
    if purpose == Purpose::Test {
        return Ok(given);
    }
    require("fitness", named.fitness.as_slice(), given.fitness.as_slice())?;
    require("policies", &named.policies, &given.policies)?;
    Ok(given)
}

fn recipe(
    settings: &Settings,
    task: Arc<dyn Task>,
    extensions: &Extensions,
) -> Result<Recipe, BadSetting> {
    let mut recipe = Recipe::new(task, settings.seed);
    recipe.name = settings.name.clone();
    let base = extensions.fitness.as_ref().map_or(recipe.fitness.clone(), |(_, own)| own.clone());
    recipe.fitness = match settings.fitness.weights {
        weights if weights == Weights::default() => base,
        weights => Arc::new(Weighted::new(base, weights)?),
    };
    let objectives = &settings.fitness.objectives;
    if objectives.iter().enumerate().any(|(place, name)| objectives[..place].contains(name)) {
        return Err(BadSetting::new("fitness.objectives", "name each objective only once"));
    }
    recipe.objectives = objectives.iter().map(|&name| name.into()).collect();
    recipe.evolution = settings.evolution.clone();
    recipe.policies = extensions.policies.clone();
    recipe.hard_cases = settings.training.batch.hard;
    let from = settings.from.as_ref().map(|text| recipe.language().set().parse(text));
    recipe.from = from.transpose().map_err(|error| BadSetting::new("from", error))?;
    let (plan, wanted) = (&mut recipe.verification, &settings.verification);
    (plan.on, plan.also) = (wanted.on, wanted.also.clone());
    let has_plans = recipe.task.curriculum().batch.contains(&MapKind::Plans);
    plan.also.extend((has_plans && recipe.task.curriculum().generates()).then_some(MapKind::Plans));
    (plan.episodes, plan.variation) = (wanted.episodes, wanted.variation);
    recipe.check()?;
    Ok(recipe)
}

impl Draft<'_> {
    fn own_task(&mut self, task: &Arc<dyn Task>) -> Result<Arc<dyn Task>> {
        let Settings { robot, maps, verification, .. } = &mut self.settings;
        let given = [
            ("robot", robot.is_some()),
            ("maps", !maps.is_empty()),
            ("verification.maps", !verification.maps.is_empty()),
        ];
        if let Some((key, _)) = given.into_iter().find(|&(_, is_given)| is_given) {
            let cause = "a task that is written in Rust brings its own robot and maps";
            return Err((self.blame)(BadSetting::new(key, cause)));
        }
        let kinds = &task.curriculum().kinds;
        if verification.on == Default::default() && !kinds.contains(&verification.on) {
            verification.on = kinds.first().copied().unwrap_or_default();
        }
        Ok(task.clone())
    }

    fn task_settings(&self) -> TaskSettings {
        let Settings { task, conditions, language, fitness, training, .. } = &self.settings;
        let mut language = language.clone();
        // A given program need not have the written part.
        language.opening &= self.settings.from.is_none();
        TaskSettings {
            aim: *task,
            conditions: conditions.clone(),
            language,
            fitness: fitness.clone(),
            training: training.clone(),
            generations: self.settings.evolution.generations,
        }
    }

    fn refuse(&self, error: thigmo_task::Error) -> Error {
        (self.blame)(error.into())
    }

    /// Takes each map that is held out from the `own` ones, so that a folder can hold both.
    fn hold_out<T>(&mut self, own: Vec<T>, is_held_out: impl Fn(&T) -> bool) -> Vec<T> {
        let all = std::mem::take(&mut self.settings.maps).into_iter().zip(own);
        let (held, kept): (Vec<_>, Vec<_>) = all.partition(|(_, map)| is_held_out(map));
        let note = |(entry, _): (MapEntry, T)| format!("{}: held out from training", name(&entry));
        self.notes.splice(..0, held.into_iter().map(note));
        let own;
        (self.settings.maps, own) = kept.into_iter().unzip();
        own
    }
}

fn name(entry: &MapEntry) -> String {
    entry.name.clone().unwrap_or_default()
}
