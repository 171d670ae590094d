//! Settings that have been checked, with all that they name read in.

use thigmo_controller::Language;
use thigmo_gp::{Evolution, Grammar};
use thigmo_sexpr::Tree;

use crate::{
    DiscWorld, Error, Result, RoomWorld, Warning, builtin, error::BadSetting, files, grammar,
    settings::Settings,
};

/// All that a run needs. [`Request::load`](crate::Request::load) makes one.
#[derive(Debug)]
pub struct Experiment {
    settings: Settings,
    language: Language,
    grammars: Vec<Grammar>,
    world: World,
    notes: Vec<String>,
    pub(crate) warnings: Vec<Warning>,
}

/// The robot and its maps.
#[derive(Debug)]
pub enum World {
    /// The point robot.
    Room(RoomWorld),
    /// A disc robot.
    Disc(Box<DiscWorld>),
}

/// Turns a bad setting into an error that names where it was set.
pub(crate) type Blame<'a> = &'a dyn Fn(BadSetting) -> Error;

impl Experiment {
    pub(crate) fn new(mut settings: Settings, blame: Blame<'_>) -> Result<Self> {
        settings.check().map_err(blame)?;
        let mut notes = Vec::new();
        let world = match settings.robot.clone() {
            None => World::Room(RoomWorld::new(&mut settings, blame)?),
            Some(robot) => {
                World::Disc(DiscWorld::new(robot, &mut settings, &mut notes, blame)?.into())
            }
        };
        let language = match &world {
            World::Room(_) => Language::room(),
            World::Disc(world) => Language::of(world.robot())
                .map_err(|error| blame(BadSetting::new("robot", error)))?,
        };
        let grammars = grammar::grammars(&settings, &language, &world).map_err(blame)?;
        settings.check_memory(&grammars[0]).map_err(blame)?;
        let experiment = Self { settings, language, grammars, world, notes, warnings: Vec::new() };
        experiment.check_schedule().map_err(blame)?;
        experiment.evolution().map_err(blame)?;
        Ok(experiment)
    }

    /// Its settings, with the robot and the maps inside them.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The robot's whole vocabulary.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The robot and its maps.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What was assumed where a map left it open.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Settings that may not do what was meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// An experiment file that repeats it, and needs no other file.
    pub fn to_toml(&self) -> String {
        let text = toml::to_string(&self.settings).expect("settings are plain tables and numbers");
        match self.settings.robot {
            Some(_) => text,
            None => format!("robot = \"{}\"\n{text}", builtin::POINT),
        }
    }

    /// [`to_toml`](Self::to_toml), unless that is too large to be read again.
    pub(crate) fn to_stored_toml(&self) -> Result<String> {
        let text = self.to_toml();
        files::check_toml_size(&text).map_err(|cause| {
            BadSetting::new("", format!("the maps are too many for one experiment.toml: {cause}"))
        })?;
        Ok(text)
    }

    /// A program as files and summaries show it.
    pub fn print(&self, tree: &Tree) -> String {
        self.language.set().indented(tree, 80)
    }

    /// The higher-is-better figure for a cost: tiles in one room, and otherwise from 0 to 1.
    pub fn fitness(&self, cost: f64) -> f64 {
        match &self.world {
            World::Room(world) => (1.0 - cost).max(0.0) * world.best_score(),
            World::Disc(_) => 1.0 / (1.0 + cost),
        }
    }

    pub(crate) fn start_from(&mut self, tree: &Tree) -> Result<(), BadSetting> {
        // Simplifying can make a winner deeper than the run that bred it allowed.
        let evolution = &mut self.settings.evolution;
        evolution.max_depth = evolution.max_depth.max(tree.depth());
        self.settings.from = Some(self.language.set().compact(tree));
        self.grammars = grammar::grammars(&self.settings, &self.language, &self.world)?;
        self.evolution().map(drop)
    }

    /// The engine, before its first generation.
    pub(crate) fn evolution(&self) -> Result<Evolution, BadSetting> {
        let Settings { evolution, seed, from, .. } = &self.settings;
        let mut evolution = Evolution::new(self.grammars.clone(), evolution.clone(), *seed)?;
        if let Some(text) = from {
            let tree =
                self.language.set().parse(text).map_err(|error| BadSetting::new("from", error))?;
            if let Err(error) = self.grammars[0].set().parse(text) {
                let cause = format!(
                    "{}. To breed from an untyped program, set language.typed=false",
                    error.message
                );
                return Err(BadSetting::new("from", cause));
            }
            evolution.start_from(tree)?;
        }
        Ok(evolution)
    }
}
