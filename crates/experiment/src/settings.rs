//! What an experiment file can say. `docs/experiments.md` explains each key.

use serde::{Deserialize, Serialize};
pub use thigmo_task::settings::{
    Aim, Batch, Conditions, FitnessSettings, Formula, LanguageSettings, Training,
};
pub use thigmo_task::{MapKind, Variation};
pub use thigmo_world::Drive;
use thigmo_world::Robot;

pub use crate::maps::{CachedPlacement, MapEntry};

/// An experiment file, with `extends` followed and a named robot read in. Nothing in it has been
/// checked but the types; an [`Experiment`](crate::Experiment) is the resolved form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// What run folders and reports call it.
    pub name: String,
    /// Decides every draw of a run.
    pub seed: u64,
    /// What the robot is asked to do.
    #[serde(default)]
    pub task: Aim,
    /// How the robot drives.
    #[serde(default, skip_serializing_if = "is_steps")]
    pub drive: Drive,
    /// A program to put into generation 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The parts that are written in Rust.
    #[serde(default, skip_serializing_if = "Custom::is_empty")]
    pub custom: Custom,
    /// The robot, or `None` for the point robot, which a file calls `"point"`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub robot: Option<Robot>,
    /// Changes to the robot.
    #[serde(default)]
    pub conditions: Conditions,
    /// What programs are bred from.
    #[serde(default)]
    pub language: LanguageSettings,
    /// How an episode is scored.
    #[serde(default)]
    pub fitness: FitnessSettings,
    /// What programs are trained on.
    #[serde(default)]
    pub training: Training,
    /// How programs are bred.
    #[serde(default)]
    pub evolution: thigmo_gp::Settings,
    /// What the winner is tested on.
    #[serde(default)]
    pub verification: VerificationSettings,
    /// The user's maps to train on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub maps: Vec<MapEntry>,
}

fn is_steps(drive: &Drive) -> bool {
    *drive == Drive::Steps
}

/// The names of an experiment's [`Extensions`](crate::Extensions), so that nothing goes on without them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Custom {
    /// The task's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
    /// The fitness's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitness: Option<String>,
    /// The engine's policies'.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub policies: Vec<String>,
}

impl Custom {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// What the winner is tested on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VerificationSettings {
    /// The kind of new maps.
    pub on: MapKind,
    /// Further kinds, each with a figure of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<MapKind>,
    /// How many episodes each figure has.
    pub episodes: u32,
    /// What differs from one episode to the next.
    pub variation: Variation,
    /// Maps of the user's that training never meets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub maps: Vec<MapEntry>,
}

impl Default for VerificationSettings {
    fn default() -> Self {
        let (on, also, variation, maps) = Default::default();
        Self { on, also, episodes: 1000, variation, maps }
    }
}
