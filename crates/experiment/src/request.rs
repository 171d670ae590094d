//! From what a user asked for to a checked experiment.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use thigmo_sexpr::Tree;

use crate::{
    builtin,
    effects::Purpose,
    error::{Error, Origin, RequestFault, Result, SettingFault},
    experiment::Experiment,
    files,
    layers::{ChangeReview, Layers},
    layout::{self, experiment_file},
    maps,
    merge::is_within,
    settings::MapEntry,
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
    /// `KEY=VALUE` changes, made last. One that can have no effect is an error.
    pub set: Vec<String>,
}

impl Request {
    /// Reads and checks all that the experiment needs.
    pub fn load(&self) -> Result<Experiment> {
        self.load_for(Purpose::Evolve)
    }

    fn load_for(&self, purpose: Purpose) -> Result<Experiment> {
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
        let mut drops_maps = false;
        if !self.maps.is_empty() {
            settings.maps = maps::in_place_of(&self.maps, &settings.maps);
            drops_maps = settings.maps == self.maps;
        }
        if settings.maps.is_empty() && self.every_map != MapEntry::default() {
            return Err(RequestFault::NoMapToChange.into());
        }
        self.every_map.check_for(settings.task)?;
        settings.maps.iter_mut().for_each(|map| map.overlay(&self.every_map));
        let mut asked = settings.clone();
        let mut experiment = Experiment::new(settings, &|bad| layers.blame(bad))?;
        if let Some(path) = &self.from {
            let tree = experiment.read_program(path)?;
            experiment.start_from(&tree).map_err(|bad| bad.traced(Origin::File(path.clone())))?;
        }

        // Only now is it known which maps a folder stands for.
        let name = |map: &MapEntry| MapEntry { name: map.name.clone(), ..MapEntry::default() };
        asked.maps = experiment.settings().maps.iter().map(name).collect();
        asked.from = experiment.settings().from.clone();
        experiment.warnings = layers.warnings(&asked);
        let mut changes = layers.review_changes(&asked, purpose);
        for change in &mut changes {
            change.no_effect = self.overrides(&change.key, drops_maps).or(change.no_effect);
        }
        Ok((experiment, changes))
    }

    fn layers(&self, purpose: Purpose) -> Result<Layers> {
        let mut layers = Layers::default();
        let inside = Path::new(&self.experiment).join(layout::EXPERIMENT);
        let name = match self.experiment.as_str() {
            "" => builtin::PRESETS.default_name().into(),
            name if builtin::PRESETS.find(name).is_none() && inside.exists() => {
                inside.to_string_lossy()
            }
            name => name.into(),
        };
        layers.add_experiment(&name, Path::new(""), 0)?;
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
                _ if self.robot.is_some() => {}
                _ => return Err(RequestFault::ProgramWithoutRobot(path.into()).into()),
            }
        }
        let experiment = self.load_for(Purpose::Test)?;
        let tree = experiment.read_program(path)?;
        Ok((experiment, tree))
    }
}

/// Refuses a change. It names its own key.
pub(crate) fn no_effect(origin: Origin, because: &'static str) -> Error {
    Error::Setting { origin, key: String::new(), fault: SettingFault::NoEffect(because) }
}

impl Experiment {
    /// The program in a file, on standard input for `-`, or of a run folder.
    pub fn read_program(&self, path: &Path) -> Result<Tree> {
        let path = &if path.is_dir() { path.join(layout::BEST) } else { path.into() };
        let text = files::read_text(path)?;
        let parsed = self.language().set().parse(&text);
        parsed
            .map_err(|error| Error::at(&path.to_string_lossy(), &text, error.span, &error.message))
    }
}
