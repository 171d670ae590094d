//! Which episodes a verification has.

use crate::{Case, Curriculum, MapId, MapKind, Variation};

/// The most episodes of one verification.
pub const MAX_EPISODES: u32 = 10_000_000;

/// What a winner is tested on.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The kind of new maps.
    pub on: MapKind,
    /// Further kinds, each with a figure of its own.
    pub also: Vec<MapKind>,
    /// How many episodes each figure has.
    pub episodes: u32,
    /// What differs from one episode to the next.
    pub variation: Variation,
    /// Whether the task's own maps were given only to test a program that never trained on them.
    pub on_given_maps: bool,
}

impl Plan {
    /// A thousand episodes on new maps of this kind.
    pub fn on(kind: MapKind) -> Self {
        let (also, variation) = Default::default();
        Self { on: kind, also, episodes: 1000, variation, on_given_maps: false }
    }
}

/// A run of consecutive episodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suite {
    /// Where they take place.
    pub maps: Maps,
    /// The seed of the first.
    pub first_seed: u64,
    /// How many there are.
    pub episodes: u32,
    /// What differs from one to the next.
    pub variation: Variation,
}

impl Suite {
    /// Its episode with this seed.
    pub fn case(&self, curriculum: &Curriculum, seed: u64) -> Case {
        let place = (seed % self.maps.count(curriculum).max(1) as u64) as usize;
        let map = match self.maps {
            Maps::Generated(kind) => MapId::Generated(kind),
            Maps::Own => MapId::Fixed(place),
            Maps::HeldOut => MapId::HeldOut(place),
        };
        Case { map, seed }
    }
}

/// The maps of a [`Suite`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maps {
    /// A new one for each episode.
    Generated(MapKind),
    /// The user's training maps, in turn.
    Own,
    /// The user's held-out maps, in turn.
    HeldOut,
}

impl Maps {
    /// Their kind, if they are generated.
    pub fn kind(self) -> Option<MapKind> {
        match self {
            Self::Generated(kind) => Some(kind),
            Self::Own | Self::HeldOut => None,
        }
    }

    /// How many there are; 0 for generated ones.
    pub fn count(self, curriculum: &Curriculum) -> usize {
        match self {
            Self::Generated(_) => 0,
            Self::Own => curriculum.own_maps(),
            Self::HeldOut => curriculum.held_out.len(),
        }
    }
}
