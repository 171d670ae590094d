//! What verifying comes to.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Maps, Suite};
use crate::{Diagnosis, MapKind, Variation};

/// How a program did on a [`Suite`]. The means are over all episodes, the failed ones included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    /// The kind of new maps, or `None` for maps from files.
    pub on: Option<MapKind>,
    /// Whether training met these maps.
    pub maps: Provenance,
    /// The seed of the first episode.
    pub first_seed: u64,
    /// How many episodes there were.
    pub episodes: u32,
    /// How many reached the goal, or visited every wall tile.
    pub solved: u32,
    /// The 95% interval of the share solved.
    pub interval: [f64; 2],
    /// How many were solved without touching a wall, if the robot has a body.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub untouched: Option<u32>,
    /// Actions and waits; steps for the point robot.
    pub mean_moves: f64,
    /// The time that a real robot would take, if it has a body.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_seconds: Option<f64>,
    /// Collisions in an episode.
    pub mean_collisions: f64,
    /// Bumps in an episode.
    pub mean_bumps: f64,
    /// If the robot steers smoothly: the change of its turn from one tick to the next, in percent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_steering: Option<f64>,
    /// The share of wall tiles visited, if that is the task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_coverage: Option<f64>,
    /// The first hundred episodes that were not solved.
    pub failures: Vec<Failure>,
}

/// Where the maps of a verification come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Provenance {
    /// They are new.
    Generated,
    /// They are the user's, and training met them, or some of them.
    TrainedOn,
    /// They are the user's, and were kept from training.
    HeldOut,
    /// They were given afterwards, and are none of the training maps.
    Given,
}

/// An episode that was not solved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The seed that replays it.
    pub seed: u64,
    /// Its map, unless that was generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// Why and where, once it has been [explained](super::Verifier::explain).
    #[serde(flatten)]
    pub diagnosis: Option<Diagnosis>,
}

impl Verification {
    /// The share of episodes solved.
    pub fn share(&self) -> f64 {
        f64::from(self.solved) / f64::from(self.episodes)
    }

    /// The share of wall tiles visited if that is the task, and otherwise the share solved.
    pub fn score(&self) -> f64 {
        self.mean_coverage.unwrap_or(self.share())
    }

    /// Its episodes, without their variation.
    pub fn suite(&self) -> Suite {
        let maps = match (self.on, self.maps) {
            (Some(kind), _) => Maps::Generated(kind),
            (None, Provenance::HeldOut) => Maps::HeldOut,
            (None, _) => Maps::Own,
        };
        let &Self { first_seed, episodes, .. } = self;
        Suite { maps, first_seed, episodes, variation: Variation::default() }
    }

    /// What to call its maps, such as "unseen mazes".
    pub fn maps_label(&self) -> String {
        match (self.on, self.maps) {
            (Some(kind), _) => format!("unseen {}s", kind.noun()),
            (None, Provenance::HeldOut) => "the held-out maps".into(),
            (None, Provenance::Given) => "the given maps".into(),
            (None, _) => "maps that were seen in training".into(),
        }
    }

    /// What to call its episodes, after their number.
    pub fn label(&self) -> String {
        let plural = if self.episodes == 1 { "" } else { "s" };
        match self.on {
            Some(kind) => format!("unseen {}{plural}", kind.noun()),
            None => format!("episode{plural} on {}", self.maps_label()),
        }
    }
}

/// Two lines: the share solved, and the means.
impl fmt::Display for Verification {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self { episodes, solved, mean_moves, mean_collisions, mean_bumps, .. } = self;
        let ([low, high], maps) = (self.interval.map(|end| 100.0 * end), self.label());
        write!(out, "Solved {solved} of {episodes} {maps}: {:.1}%", percent(self.share()))?;
        write!(out, " (95% interval {low:.1} to {high:.1})")?;
        self.untouched.map_or(Ok(()), |count| write!(out, ", {count} without touching a wall"))?;
        if mean_moves == 0.0 && self.mean_coverage.is_none() {
            return out.write_str(".");
        }
        out.write_str(".\nOn average: ")?;
        if let Some(share) = self.mean_coverage {
            write!(out, "{:.1}% of the wall tiles, ", percent(share))?;
        }
        match (self.mean_seconds, self.mean_steering) {
            (Some(seconds), Some(steering)) => write!(
                out,
                "{mean_moves:.1} ticks in {seconds:.1} s, {mean_bumps:.3} of them against a wall; \
                 the turn changes by {steering:.1} a tick."
            ),
            (Some(seconds), None) => write!(
                out,
                "{mean_moves:.1} moves in {seconds:.1} s, {mean_collisions:.3} collisions and \
                 {mean_bumps:.3} bumps."
            ),
            (None, _) => write!(out, "in {mean_moves:.1} steps."),
        }
    }
}

/// `share` in percent, rounded down to a tenth, so that one failure never reads as 100%.
pub fn percent(share: f64) -> f64 {
    (1000.0 * share + 1e-6).floor() / 10.0
}

/// All the figures of one program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    /// The figure that was asked for.
    pub verification: Verification,
    /// If those maps were trained on: the same on maps that were not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unseen: Option<Verification>,
    /// On further kinds of new maps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Verification>,
}

impl Assessment {
    /// The figure to go by, which is never of maps that were trained on.
    pub fn headline(&self) -> &Verification {
        self.unseen.as_ref().unwrap_or(&self.verification)
    }

    /// Every figure: the headline, the further ones, and last the one on training maps.
    pub fn all(&self) -> impl Iterator<Item = &Verification> {
        let trained = self.unseen.as_ref().map(|_| &self.verification);
        std::iter::once(self.headline()).chain(&self.also).chain(trained)
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Verification> {
        std::iter::once(&mut self.verification).chain(&mut self.unseen).chain(&mut self.also)
    }
}

/// Each figure in the order of [`all`](Assessment::all).
impl fmt::Display for Assessment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&Vec::from_iter(self.all().map(Verification::to_string)).join("\n"))
    }
}

/// A verification under one changed condition.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stress {
    /// The change, in words.
    pub condition: String,
    /// As `verification.variation`, it replays these episodes.
    pub variation: Variation,
    /// How the program did.
    #[serde(flatten)]
    pub verification: Verification,
}
