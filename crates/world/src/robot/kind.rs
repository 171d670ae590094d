//! The kinds of sensor, with the keys that each takes. What each reads is in `sim/sense`.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a [`Sensor`](super::Sensor) turns the walls before it into a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SensorKind {
    /// The distance along one ray.
    Ray,
    /// One ray that folds back, as with Sharp's sensors: a very near wall reads as a far one.
    Infrared,
    /// Time of flight: the mean distance over its cone, weighted by the light that returns.
    Tof,
    /// The nearest echo in its cone. Corners and the ends of walls echo; a wall that is hit at more
    /// than the echo limit from its normal does not.
    Sonar,
    /// The nearest return in one sector of a scanner.
    Lidar,
    /// 0 while the body touches a wall within its arc, and otherwise its range.
    Bumper,
    /// The distance that the brightness of reflected infrared light stands for.
    Proximity,
}

/// What one kind of sensor takes, and what it has unless told.
pub(super) struct Keys {
    name: &'static str,
    /// The widest beam; 0 for a kind that has none.
    pub widest: f32,
    pub beam: Option<f32>,
    pub period: f32,
    pub dropouts: f32,
    /// The keys that only some kinds take, apart from `beam`.
    pub takes: &'static [&'static str],
}

impl SensorKind {
    /// Every kind.
    pub const ALL: [Self; 7] = {
        use SensorKind::*;
        [Ray, Infrared, Tof, Sonar, Lidar, Bumper, Proximity]
    };

    pub(super) fn keys(self) -> Keys {
        let takes = &["x", "y", "noise", "dropouts"];
        let ray = Keys { name: "ray", widest: 0.0, beam: None, period: 0.0, dropouts: 0.0, takes };
        match self {
            Self::Ray => ray,
            Self::Infrared => {
                let takes = &["x", "y", "noise", "dropouts", "fold_back"];
                Keys { name: "infrared", period: 40.0, takes, ..ray }
            }
            Self::Tof => Keys { name: "tof", widest: 90.0, beam: Some(25.0), period: 33.0, ..ray },
            Self::Sonar => Keys {
                name: "sonar",
                widest: 120.0,
                beam: Some(30.0),
                period: 50.0,
                dropouts: 0.02,
                takes: &["x", "y", "noise", "dropouts", "echo_limit"],
            },
            Self::Lidar => {
                let takes = &["x", "y", "noise", "dropouts", "min_range"];
                Keys { name: "lidar", widest: 360.0, period: 200.0, takes, ..ray }
            }
            Self::Bumper => {
                Keys { name: "bumper", widest: 360.0, beam: Some(180.0), takes: &[], ..ray }
            }
            Self::Proximity => Keys { name: "proximity", widest: 90.0, beam: Some(30.0), ..ray },
        }
    }
}

/// As in a robot's file.
impl fmt::Display for SensorKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.keys().name)
    }
}
