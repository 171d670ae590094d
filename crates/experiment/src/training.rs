//! Which cases each generation meets, for either robot.

use std::{collections::VecDeque, sync::Arc};

use foldhash::{HashMap, HashMapExt};
use rand::RngExt;
use rayon::prelude::*;
use thigmo_controller::{Code, Language};
use thigmo_gp::{Costs, Problem, Program, ProgramId, Purpose, Schedule, Trial, stream};

use crate::{
    Experiment, World,
    disc::{corridor_names, failure_cost},
    error::BadSetting,
    room::Memory,
    settings::MapKind,
};

/// An episode in two words: its map and all its variation and noise follow from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub source: Source,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// One of the world's fixed maps.
    Fixed(usize),
    Generated(MapKind),
}

/// Keeps the training draws apart from breeding's, which have three parts to their address.
const TRAINING: u64 = u64::MAX;
const HARD_CASES: usize = 100;

/// An experiment as the engine sees it.
pub(crate) struct Trainer<'a> {
    experiment: &'a Experiment,
    /// The latest cases that a leader failed or scraped through.
    pub hard: VecDeque<Case>,
    /// This generation's heats, kept for [`Problem::learn`].
    heats: Vec<Heat>,
    memory: Memory,
}

/// Which cases each program of a heat found hard.
struct Heat {
    cases: Vec<Case>,
    /// The id of each program, and its row of `hard`.
    rows: Vec<(ProgramId, usize)>,
    hard: Vec<bool>,
}

impl Heat {
    fn hard_for(&self, program: &Arc<Program>) -> impl Iterator<Item = Case> {
        let row = self.rows.iter().find(|&&(known, _)| known == program.id()).map(|&(_, row)| row);
        let hard = row.into_iter().flat_map(|row| &self.hard[row * self.cases.len()..]);
        self.cases.iter().zip(hard).filter(|(_, hard)| **hard).map(|(case, _)| *case)
    }
}

impl<'a> Trainer<'a> {
    pub fn new(experiment: &'a Experiment) -> Self {
        Self { experiment, hard: VecDeque::new(), heats: Vec::new(), memory: Memory::default() }
    }

    /// Another that would draw the same cases.
    pub fn twin(&self) -> Self {
        Self { hard: self.hard.clone(), ..Self::new(self.experiment) }
    }

    /// The schedule, unless maps of the experiment's own have taken the place of those it names.
    fn schedule(&self) -> Option<&'a Schedule> {
        let schedule = self.experiment.settings().training.schedule.as_ref()?;
        let names = self.experiment.map_names();
        schedule
            .stages
            .iter()
            .flat_map(|stage| &stage.cases)
            .all(|name| names.contains(&name.as_str()))
            .then_some(schedule)
    }

    fn cases(&self, trial: &Trial) -> Vec<Case> {
        let settings = self.experiment.settings();
        let (names, own) = (self.experiment.map_names(), settings.maps.len());
        let (kinds, hard) =
            (settings.training.batch.kinds(), settings.training.batch.hard as usize);
        let stage = self.schedule().map(|schedule| &schedule.stages[self.stage(trial.generation)]);
        let mut cases = Vec::new();
        for batch in trial.batches.clone() {
            let address = [TRAINING, trial.purpose as u64, trial.generation.into(), batch.into()];
            let rng = &mut stream(settings.seed, &address);
            let mut sources: Vec<_> = match stage {
                Some(stage) => {
                    let place = |name: &String| names.iter().position(|known| known == name);
                    stage.cases.iter().filter_map(place).map(Source::Fixed).collect()
                }
                None if own == 0 => kinds.iter().copied().map(Source::Generated).collect(),
                None if kinds.is_empty()
                    || self.experiment.is_repeatable(&settings.training.variation)
                        && own <= kinds.len() =>
                {
                    (0..own).map(Source::Fixed).collect()
                }
                None => {
                    let first = rng.random_range(0..own);
                    (0..kinds.len())
                        .map(|place| {
                            Source::Fixed((first + place * own.div_ceil(kinds.len())) % own)
                        })
                        .collect()
                }
            };
            // Until there are hard cases, new ones fill their places.
            if self.hard.is_empty() {
                sources.extend(
                    (0..hard).map(|place| sources[place % sources.len()]).collect::<Vec<_>>(),
                );
            }
            cases.extend(sources.into_iter().map(|source| Case { source, seed: rng.random() }));
            if !self.hard.is_empty() {
                cases.extend((0..hard).map(|_| self.hard[rng.random_range(0..self.hard.len())]));
            }
        }
        cases
    }
}

impl Problem for Trainer<'_> {
    fn evaluate(&mut self, trial: &Trial, programs: &[&Arc<Program>]) -> Costs {
        let cases = self.cases(trial);
        let world = match self.experiment.world() {
            World::Room(world) => {
                return self.memory.costs(world, self.experiment.language(), programs, &cases);
            }
            World::Disc(world) => world,
        };
        let (lowered, setups) = rayon::join(
            || lower_all(self.experiment.language(), programs),
            || cases.par_iter().map(|&case| world.training_setup(case)).collect::<Vec<_>>(),
        );
        let (codes, rows) = distinct(&lowered);
        let failure = failure_cost(trial, self.experiment.settings().evolution.generations);
        let judged = world.drive_all(&codes, &setups, |setup, outcome| {
            (world.cost(setup, outcome, failure), !outcome.solved || outcome.collisions > 2)
        });
        let (costs, hard): (Vec<_>, Vec<_>) = judged.into_iter().unzip();
        let row = |&row: &usize| &costs[row * cases.len()..][..cases.len()];
        let costs = Costs::new(cases.len(), rows.iter().flat_map(row).copied().collect());
        if trial.purpose == Purpose::Training && self.experiment.settings().training.batch.hard > 0
        {
            let rows = programs.iter().map(|program| program.id()).zip(rows).collect();
            self.heats.push(Heat { cases, rows, hard });
        }
        costs
    }

    fn stage(&self, generation: u32) -> usize {
        let planned = self.experiment.settings().evolution.generations;
        self.schedule().map_or(0, |schedule| schedule.stage_at(generation, planned))
    }

    fn learn(&mut self, _: u32, leaders: &[&Arc<Program>]) {
        let heats = std::mem::take(&mut self.heats);
        for leader in leaders {
            for case in heats.iter().flat_map(|heat| heat.hard_for(leader)) {
                if !self.hard.contains(&case) {
                    self.hard.push_back(case);
                }
            }
        }
        self.hard.drain(..self.hard.len().saturating_sub(HARD_CASES));
    }
}

fn lower_all(language: &Language, programs: &[&Arc<Program>]) -> Vec<Code> {
    programs
        .par_iter()
        .with_min_len(16)
        .map(|program| Code::lower(language, &program.tree))
        .collect()
}

/// Each different code once, and the place among those of each of `lowered`.
fn distinct<'a>(lowered: impl IntoIterator<Item = &'a Code>) -> (Vec<&'a Code>, Vec<usize>) {
    let lowered = lowered.into_iter();
    let (mut codes, mut places) =
        (Vec::new(), HashMap::with_capacity(lowered.size_hint().1.unwrap_or(0)));
    let place = |code| {
        *places.entry(code).or_insert_with(|| {
            codes.push(code);
            codes.len() - 1
        })
    };
    let rows = lowered.map(place).collect();
    (codes, rows)
}

impl Experiment {
    /// The names of the world's fixed maps: its own, or else the corridor set's.
    pub fn map_names(&self) -> Vec<&str> {
        match self.world() {
            World::Disc(world) => world.map_names(),
            World::Room(_) => {
                self.settings().maps.iter().filter_map(|map| map.name.as_deref()).collect()
            }
        }
    }

    /// A schedule of built-in corridors gives way to the user's maps; any other must name them.
    pub(crate) fn check_schedule(&self) -> Result<(), BadSetting> {
        let stages = self.settings().training.schedule.iter().flat_map(|schedule| &schedule.stages);
        let (mut named, maps) = (stages.flat_map(|stage| &stage.cases), self.map_names());
        let gives_way = named.clone().all(|name| corridor_names().any(|known| known == *name));
        match named.find(|name| !gives_way && !maps.contains(&name.as_str())) {
            None => Ok(()),
            Some(name) => {
                let cause = format!("there is no map `{name}`; the maps are {}", maps.join(", "));
                Err(BadSetting::new("training.schedule", cause))
            }
        }
    }

    /// Whether an episode on a fixed map goes the same way whatever its seed.
    pub(crate) fn is_repeatable(&self, variation: &crate::settings::Variation) -> bool {
        match self.world() {
            World::Disc(world) => world.is_repeatable(variation),
            World::Room(_) => true,
        }
    }
}
