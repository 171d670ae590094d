//! A task's maps, and which of them each batch of training meets.

use std::sync::LazyLock;

use rand::RngExt;
use thigmo_gp::{Schedule, Stream};

use crate::{MapId, MapKind};

/// A task's maps, and which of them each batch of training meets.
///
/// ```
/// use thigmo_task::{Curriculum, MapKind};
///
/// // Twenty new cases in each batch, in place of eight.
/// let curriculum = Curriculum { batch: vec![MapKind::Cases; 20], ..Curriculum::default() };
/// assert_eq!(curriculum.largest_batch(), 20);
/// ```
#[derive(Clone, Debug)]
pub struct Curriculum {
    /// The kinds of map that the task can generate, the usual one first.
    pub kinds: Vec<MapKind>,
    /// The kind of each new map of a batch.
    pub batch: Vec<MapKind>,
    /// Before this generation, a maze takes the place of each hall.
    pub halls_from: u32,
    /// The names of the maps that stay the same.
    pub fixed: Vec<String>,
    /// How the fixed maps enter a batch.
    pub fixed_use: FixedUse,
    /// The names of the maps that only verification meets.
    pub held_out: Vec<String>,
    /// Stages of fixed maps in place of `batch`, and the generations that they share out.
    pub schedule: Option<(Schedule, u32)>,
    /// The most cases that fit into memory at once.
    pub most_cases: usize,
}

/// How a task's fixed maps enter a batch that no schedule decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FixedUse {
    /// They are built in, and only a schedule names them.
    #[default]
    Builtin,
    /// They are the user's, and each batch has every one of them and nothing else.
    All,
    /// They are the user's, and take the places of the batch's new maps.
    Instead,
    /// They are the user's, and this many join the batch's new maps.
    Beside(usize),
}

impl Default for Curriculum {
    fn default() -> Self {
        Self {
            kinds: vec![MapKind::Cases],
            batch: vec![MapKind::Cases; 8],
            halls_from: 0,
            fixed: Vec::new(),
            fixed_use: FixedUse::Builtin,
            held_out: Vec::new(),
            schedule: None,
            most_cases: 100_000,
        }
    }
}

impl Curriculum {
    pub(crate) fn of_cases() -> &'static Self {
        static CASES: LazyLock<Curriculum> = LazyLock::new(Curriculum::default);
        &CASES
    }

    /// How many maps the user gave to train on.
    pub fn own_maps(&self) -> usize {
        if self.fixed_use == FixedUse::Builtin { 0 } else { self.fixed.len() }
    }

    /// Whether it trains on one map of the user's and on nothing else.
    pub fn has_one_map(&self) -> bool {
        self.own_maps() == 1 && !matches!(self.fixed_use, FixedUse::Beside(_))
    }

    /// Whether training meets new maps.
    pub fn generates(&self) -> bool {
        self.schedule.is_none() && matches!(self.fixed_use, FixedUse::Builtin | FixedUse::Beside(_))
    }

    /// The name of `map`, unless it is generated.
    pub fn name(&self, map: MapId) -> Option<&str> {
        match map {
            MapId::Fixed(place) => Some(&self.fixed[place]),
            MapId::HeldOut(place) => Some(&self.held_out[place]),
            MapId::Generated(_) => None,
        }
    }

    /// The fixed map called `name`.
    pub fn find(&self, name: &str) -> Option<MapId> {
        self.fixed.iter().position(|known| known == name).map(MapId::Fixed)
    }

    /// Whether the task has `map`.
    pub fn has(&self, map: MapId) -> bool {
        match map {
            MapId::Fixed(place) => place < self.fixed.len(),
            MapId::HeldOut(place) => place < self.held_out.len(),
            MapId::Generated(kind) => self.kinds.contains(&kind),
        }
    }

    /// The fixed maps that training meets.
    pub fn trained_on(&self) -> Vec<MapId> {
        match &self.schedule {
            Some((schedule, _)) => {
                let names = schedule.stages.iter().flat_map(|stage| &stage.cases);
                names.filter_map(|name| self.find(name)).collect()
            }
            None => (0..self.own_maps()).map(MapId::Fixed).collect(),
        }
    }

    /// The most maps that a batch can have.
    pub fn largest_batch(&self) -> usize {
        match (&self.schedule, self.fixed_use) {
            (Some((schedule, _)), _) => {
                schedule.stages.iter().map(|stage| stage.cases.len()).max().unwrap_or(0)
            }
            (None, FixedUse::All) => self.fixed.len(),
            (None, FixedUse::Beside(count)) => self.batch.len() + count,
            (None, _) => self.batch.len(),
        }
    }

    /// The stage that `generation` belongs to.
    pub(crate) fn stage(&self, generation: u32) -> usize {
        let stage = |(schedule, planned): &(Schedule, u32)| schedule.stage_at(generation, *planned);
        self.schedule.as_ref().map_or(0, stage)
    }

    /// The maps of one batch of `generation`.
    pub(crate) fn draw(&self, generation: u32, rng: &mut Stream) -> Vec<MapId> {
        if let Some((schedule, _)) = &self.schedule {
            let names = &schedule.stages[self.stage(generation)].cases;
            return names.iter().filter_map(|name| self.find(name)).collect();
        }
        let map = |&kind: &MapKind| match kind {
            MapKind::Halls if generation < self.halls_from => MapId::Generated(MapKind::DepthFirst),
            _ => MapId::Generated(kind),
        };
        let (generated, own) = (self.batch.iter().map(map), self.fixed.len());
        let mut spread = |count: usize| {
            let first = rng.random_range(0..own);
            (0..count).map(move |place| MapId::Fixed((first + place * own.div_ceil(count)) % own))
        };
        match self.fixed_use {
            FixedUse::Builtin => generated.collect(),
            FixedUse::All => (0..own).map(MapId::Fixed).collect(),
            FixedUse::Instead => spread(self.batch.len()).collect(),
            FixedUse::Beside(count) => generated.chain(spread(count)).collect(),
        }
    }
}
