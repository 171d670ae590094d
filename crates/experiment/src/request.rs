//! From what a user asked for to a checked experiment.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use thigmo_sexpr::Tree;
use thigmo_task::MapId;

use crate::{
    builtin,
    effects::Purpose,
    error::{BadSetting, Error, Origin, RequestFault, Result, SettingFault},
    experiment::Experiment,
    extensions::Extensions,
    files,
    layers::{ChangeReview, Layers},
    layout::{self, experiment_file},
    maps,
    merge::is_within,
    resolve::resolve,
    seen::TrainingMaps,
    settings::{Drive, MapEntry},
};

/// An experiment and the changes to make to it.
///
/// ```
/// use thigmo_experiment::Request;
///
/// let request = Request {
///     experiment: "wyns-5".into(),
///     robot: Some("micromouse".into()),
///     set: vec!["evolution.population=100".into()],
///     ..Request::default()
/// };
/// let experiment = request.load()?;
/// assert_eq!(experiment.settings().evolution.population, 100);
/// // The paper's conditions change any robot, which is worth telling.
/// assert!(experiment.warnings()[0].to_string().contains("its turns are 90 degrees"));
/// # Ok::<(), thigmo_experiment::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A preset, an experiment file or a run folder. Empty is the preset for the way that the robot drives.
    pub experiment: String,
    /// In place of the experiment's seed. If neither has one, one is drawn.
    pub seed: Option<u64>,
    /// A built-in robot or a robot file, in place of the experiment's.
    pub robot: Option<String>,
    /// In place of the way that the robot prefers to drive. A named experiment must agree with it.
    pub drive: Option<Drive>,
    /// In place of the experiment's maps.
    pub maps: Vec<MapEntry>,
    /// In place of the experiment's `verification.maps`, which training never meets.
    pub held_out: Vec<MapEntry>,
    /// A start, a goal, a cell size or a wall thickness for every map. Its other keys are ignored.
    pub every_map: MapEntry,
    /// A program file or run folder whose program goes into generation 0.
    pub from: Option<PathBuf>,
    /// `KEY=VALUE` changes, made last. One that can have no effect is an error.
    pub set: Vec<String>,
    /// The parts that are written in Rust.
    pub extensions: Extensions,
}

impl Request {
    /// Reads and checks all that the experiment needs.
    pub fn load(&self) -> Result<Experiment> {
        self.load_for(Purpose::Evolve)
    }

    pub(crate) fn load_for(&self, purpose: Purpose) -> Result<Experiment> {
        let (experiment, changes) = self.load_and_review(purpose)?;
        match changes.into_iter().find_map(|change| Some((change.no_effect?, change.written))) {
            Some((because, written)) => Err(no_effect(Origin::Set(written), because)),
            None => Ok(experiment),
        }
    }

    /// The experiment, and what comes of each of [`Self::set`].
    pub(crate) fn load_and_review(
        &self,
        purpose: Purpose,
    ) -> Result<(Experiment, Vec<ChangeReview>)> {
        let mut layers = self.layers(purpose)?;
        let mut settings = layers.settings()?;
        if self.drive.is_some_and(|drive| drive != settings.drive) {
            return Err(RequestFault::OtherDrive(settings.name).into());
        }
        let mut drops_maps = false;
        let own = [&settings.maps[..], &settings.verification.maps].concat();
        if !self.maps.is_empty() {
            settings.maps = maps::in_place_of(&self.maps, &own);
            drops_maps = settings.maps == self.maps;
        }
        // A map that is given for a test is to be used, even if the run held it out.
        if purpose == Purpose::Test && !self.maps.is_empty() {
            settings.verification.maps.clear();
        }
        if !self.held_out.is_empty() {
            settings.verification.maps = maps::in_place_of(&self.held_out, &own);
        }
        let mut entries =
            Vec::from_iter(settings.maps.iter_mut().chain(&mut settings.verification.maps));
        if entries.is_empty() && self.every_map != MapEntry::default() {
            return Err(RequestFault::NoMapToChange.into());
        }
        self.every_map.check_for(settings.task)?;
        entries.iter_mut().for_each(|map| map.overlay(&self.every_map));
        let mut experiment =
            resolve(&settings, &self.extensions, purpose, &|bad| layers.blame(bad))?;
        if let Some(path) = &self.from {
            experiment = self.starting_from(experiment, path)?;
        }

        // Only now is it known which maps a folder stands for.
        let name = |map: &MapEntry| MapEntry { name: map.name.clone(), ..MapEntry::default() };
        let mut asked = settings;
        asked.maps = experiment.settings().maps.iter().map(name).collect();
        asked.from = experiment.settings().from.clone();
        asked.custom = experiment.settings().custom.clone();
        experiment.warnings = layers.warnings(&asked);
        let mut changes = layers.review_changes(&asked, purpose);
        for change in &mut changes {
            change.no_effect = self.overrides(&change.key, drops_maps).or(change.no_effect);
        }
        Ok((experiment, changes))
    }

    /// `experiment`, with the program at `path` in generation 0.
    fn starting_from(&self, experiment: Experiment, path: &Path) -> Result<Experiment> {
        let tree = experiment.read_program(path)?;
        let Experiment { mut settings, notes, recipe, .. } = experiment;
        // Simplifying can make a winner deeper than the run that bred it allowed.
        settings.evolution.max_depth = settings.evolution.max_depth.max(tree.depth());
        settings.from = Some(recipe.language().set().compact(&tree));
        let blame = |bad: BadSetting| bad.traced(Origin::File(path.into()));
        Ok(Experiment { notes, ..resolve(&settings, &self.extensions, Purpose::Evolve, &blame)? })
    }

    /// The preset to take where none is named.
    fn preset(&self) -> &'static str {
        let usual = builtin::PRESETS.default_name();
        let robots_own = || {
            let mut layers = Layers::default();
            layers.add_experiment(usual, Path::new(""), 0).ok()?;
            self.robot.iter().try_for_each(|robot| layers.add_robot(robot)).ok()?;
            let is_of_robot = |change: &&String| is_within(key_of(change), "robot");
            self.set.iter().filter(is_of_robot).try_for_each(|change| layers.set(change)).ok()?;
            layers.table.entry("seed").or_insert(0.into());
            Some(layers.settings().ok()?.robot?.drive())
        };
        // A robot that can't be read is reported when it is read again.
        match self.drive.or_else(robots_own) {
            Some(Drive::Smooth) => builtin::SMOOTH,
            _ => usual,
        }
    }

    fn layers(&self, purpose: Purpose) -> Result<Layers> {
        let mut layers = Layers::default();
        let inside = Path::new(&self.experiment).join(layout::EXPERIMENT);
        let name = match self.experiment.as_str() {
            "" => self.preset().into(),
            name if builtin::PRESETS.find(name).is_none() && inside.exists() => {
                inside.to_string_lossy()
            }
            name => name.into(),
        };
        let own_task = self.extensions.names().task;
        match &own_task {
            Some(task) if self.experiment.is_empty() => {
                drop(layers.table.insert("name".into(), task.as_str().into()))
            }
            _ => layers.add_experiment(&name, Path::new(""), 0)?,
        }
        if own_task.is_some() {
            layers.table.entry("robot").or_insert(builtin::POINT.into());
        }
        self.robot.iter().try_for_each(|robot| layers.add_robot(robot))?;
        self.set.iter().try_for_each(|change| layers.set(change))?;
        if let Some(seed) = self.seed {
            let seed = i64::try_from(seed).map_err(|_| RequestFault::SeedTooLarge(seed))?;
            layers.table.insert("seed".into(), seed.into());
        }
        let seed = match purpose {
            Purpose::Evolve => (RandomState::new().hash_one(()) % 1_000_000) as i64,
            // Testing a program twice should give one answer, so no seed is drawn.
            Purpose::Test => 0,
        };
        layers.table.entry("seed").or_insert(seed.into());
        Ok(layers)
    }

    /// Why a change to `key` is lost, if another part of the request takes its place.
    fn overrides(&self, key: &str, drops_maps: bool) -> Option<&'static str> {
        let MapEntry { start, goal, cell_size, wall_thickness, .. } = &self.every_map;
        let for_all = "one for every map is given as well";
        let cases = [
            ("seed", self.seed.is_some(), "another seed is given as well"),
            ("from", self.from.is_some(), "another program to start from is given as well"),
            ("maps", drops_maps, "other maps are given as well"),
            ("verification.maps", !self.held_out.is_empty(), "other maps are held out as well"),
            ("maps.*.start", start.is_some(), for_all),
            ("maps.*.goal", goal.is_some(), for_all),
            ("maps.*.cell_size", cell_size.is_some(), for_all),
            ("maps.*.wall_thickness", wall_thickness.is_some(), for_all),
        ];
        let lost = cases.into_iter().find(|&(own, is_given, _)| is_given && is_within(key, own));
        lost.map(|(.., because)| because)
    }

    /// The program at `path` with its experiment: the one asked for, or else that of its run folder.
    pub fn load_program(mut self, path: &Path) -> Result<(Experiment, Tree)> {
        if self.experiment.is_empty() {
            let folder =
                if path.is_dir() { Some(path) } else { path.parent().filter(|_| path.is_file()) };
            match folder.map(experiment_file) {
                Some(Ok(file)) => self.experiment = file.to_string_lossy().into(),
                Some(Err(error)) if path.is_dir() => return Err(error),
                _ if !path.exists() && path != Path::new("-") => {
                    return Err(Error::in_file(path, "there is no such file or run folder"));
                }
                _ if self.robot.is_some() || self.drive.is_some() => {}
                _ => return Err(RequestFault::ProgramWithoutRobot(path.into()).into()),
            }
        }
        let mut experiment = self.load_for(Purpose::Test)?;
        let tree = match self.experiment.is_empty() && self.drive.is_none() {
            true => self.read_for_either_drive(&mut experiment, path)?,
            false => experiment.read_program(path)?,
        };
        self.mark_unseen(&mut experiment)?;
        Ok((experiment, tree))
    }

    /// A program's words say how it drives, whichever way its robot prefers.
    fn read_for_either_drive(&mut self, experiment: &mut Experiment, path: &Path) -> Result<Tree> {
        let text = files::read_text(path)?;
        experiment.parse_program(path, &text).or_else(|error| {
            let steps = experiment.settings().drive == Drive::Steps;
            self.drive = Some(if steps { Drive::Smooth } else { Drive::Steps });
            let Ok(other) = self.load_for(Purpose::Test) else { return Err(error) };
            *experiment = other;
            experiment.parse_program(path, &text).map_err(|_| error)
        })
    }

    /// Where the request changes the maps, finds out whether the program trained on the new ones.
    fn mark_unseen(&self, experiment: &mut Experiment) -> Result<()> {
        let is_of_maps = |change: &String| {
            ["maps", "verification.maps"].iter().any(|list| is_within(key_of(change), list))
        };
        if self.maps.is_empty() && self.held_out.is_empty() && !self.set.iter().any(is_of_maps) {
            return Ok(());
        }
        let as_run = Self {
            experiment: self.experiment.clone(),
            robot: self.robot.clone(),
            drive: self.drive,
            set: self.set.iter().filter(|change| !is_of_maps(change)).cloned().collect(),
            extensions: self.extensions.clone(),
            ..Self::default()
        };
        // Another scale gives a maze other walls, so it is tried on the run's own maps too.
        let MapEntry { cell_size, wall_thickness, .. } = self.every_map;
        let every_map = MapEntry { cell_size, wall_thickness, ..MapEntry::default() };
        let loaded = Self { every_map, ..as_run.clone() }.load_and_review(Purpose::Test);
        // Settings that only load with the new maps give no proof that those are unseen.
        let Ok((as_run, _)) = loaded.or_else(|_| as_run.load_and_review(Purpose::Test)) else {
            return Ok(());
        };
        let (trained, curriculum) = (TrainingMaps::of(&as_run), experiment.task.curriculum());
        let mut held_out = curriculum.held_out.iter().enumerate();
        if let Some((_, name)) =
            held_out.find(|&(at, _)| trained.have(experiment, MapId::HeldOut(at)))
        {
            return Err(RequestFault::HeldOutWasTrainedOn(name.clone()).into());
        }
        let own = curriculum.own_maps();
        let is_seen = (0..own).any(|at| trained.have(experiment, MapId::Fixed(at)));
        experiment.recipe.verification.on_given_maps = own > 0 && !is_seen;
        Ok(())
    }
}

fn key_of(change: &str) -> &str {
    change.split('=').next().unwrap_or_default().trim()
}

/// Refuses a change. It names its own key.
pub(crate) fn no_effect(origin: Origin, because: &'static str) -> Error {
    Error::Setting { origin, key: String::new(), fault: SettingFault::NoEffect(because) }
}
