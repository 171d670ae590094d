//! From what a user asked for to a checked experiment.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use thigmo_sexpr::Tree;

use crate::{
    Error, Experiment, Result, RunFolder, files, folder::experiment_file, layers::Layers, maps,
    settings::MapEntry, shipped,
};

/// An experiment and the changes to make to it.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A preset, an experiment file or a run folder. Empty is the default preset.
    pub experiment: String,
    /// In place of the experiment's seed. If neither has one, one is drawn.
    pub seed: Option<u64>,
    /// A built-in robot or a robot file, in place of the experiment's.
    pub robot: Option<String>,
    /// In place of the experiment's maps.
    pub maps: Vec<MapEntry>,
    /// A start, a goal, a cell size or a wall thickness for every map. Its other keys are ignored.
    pub every_map: MapEntry,
    /// A program file or run folder whose program goes into generation 0.
    pub from: Option<PathBuf>,
    /// `KEY=VALUE` changes, made last.
    pub set: Vec<String>,
}

impl Request {
    /// Reads and checks all that the experiment needs.
    pub fn load(&self) -> Result<Experiment> {
        self.load_or_seed((RandomState::new().hash_one(()) % 1_000_000) as i64)
    }

    fn load_or_seed(&self, seed: i64) -> Result<Experiment> {
        let mut layers = Layers::default();
        let inside = Path::new(&self.experiment).join(RunFolder::EXPERIMENT);
        let name = match self.experiment.as_str() {
            "" => shipped::PRESETS[0].0.into(),
            name if shipped::find(shipped::PRESETS, name).is_none() && inside.exists() => {
                inside.to_string_lossy()
            }
            name => name.into(),
        };
        layers.add_experiment(&name, Path::new(""), 0)?;
        if let Some(robot) = &self.robot {
            layers.table.insert("robot".into(), robot.as_str().into());
            layers.read_in(Path::new(""))?;
        }
        self.set.iter().try_for_each(|assignment| layers.set(assignment))?;
        if let Some(seed) = self.seed {
            let too_large = |_| Error::Call(format!("the seed {seed} is larger than {}", i64::MAX));
            layers.table.insert("seed".into(), i64::try_from(seed).map_err(too_large)?.into());
        }
        layers.table.entry("seed").or_insert(seed.into());

        let mut settings = layers.settings().map_err(|bad| layers.blame(bad))?;
        if !self.maps.is_empty() {
            settings.maps = maps::in_place_of(&self.maps, &settings.maps);
        }
        if settings.maps.is_empty() && self.every_map != MapEntry::default() {
            let cause = "--start, --goal, --cell-size and --wall-thickness apply to map files, so \
                         give --map; generated mazes follow --set robot.cell_size=MM";
            return Err(Error::Call(cause.into()));
        }
        self.every_map.check_for(settings.task)?;
        settings.maps.iter_mut().for_each(|map| map.overlay(&self.every_map));
        let mut experiment = Experiment::new(settings, &|bad| layers.blame(bad))?;
        if let Some(path) = &self.from {
            let tree = experiment.read_program(path)?;
            experiment
                .start_from(&tree)
                .map_err(|bad| Error::in_file(path, format!("{}: {}", bad.key, bad.cause)))?;
        }
        Ok(experiment)
    }

    /// The program at `path` with its experiment: the one asked for, or else that of its run folder.
    pub fn load_program(mut self, path: &Path) -> Result<(Experiment, Tree)> {
        if self.experiment.is_empty() {
            let folder =
                if path.is_dir() { Some(path) } else { path.parent().filter(|_| path.is_file()) };
            match folder.map(experiment_file) {
                Some(Ok(file)) => self.experiment = file,
                Some(Err(error)) if path.is_dir() => return Err(error),
                _ if !path.exists() && path != Path::new("-") => {
                    return Err(Error::in_file(path, "there is no such file or run folder"));
                }
                _ if self.robot.is_some() => {}
                _ => {
                    let cause =
                        "is not in a run folder, so say which robot it is for with --experiment";
                    return Err(Error::Call(format!("{} {cause}", path.display())));
                }
            }
        }
        // Testing a program twice should give one answer, so no seed is drawn.
        let experiment = self.load_or_seed(0)?;
        let tree = experiment.read_program(path)?;
        Ok((experiment, tree))
    }
}

impl Experiment {
    /// The program in a file, on standard input for `-`, or of a run folder.
    pub fn read_program(&self, path: &Path) -> Result<Tree> {
        let path = &if path.is_dir() { path.join(RunFolder::BEST) } else { path.into() };
        let text = files::read_text(path)?;
        let parsed = self.language().set().parse(&text);
        parsed
            .map_err(|error| Error::at(&path.to_string_lossy(), &text, error.span, &error.message))
    }
}
