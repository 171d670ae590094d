//! A sensor's place on the robot, and its figures.

use serde::{Deserialize, Serialize};

use super::{
    MAX_LENGTH, Robot, SensorKind,
    error::{RobotError, RobotFault, require, within},
};
use crate::geometry::Point;

/// A sensor, whose reading is a whole number of mm from 0 to its range.
///
/// A field that is `None` has its kind's default, which the method of the same name gives.
///
/// ```
/// use thigmo_world::{Sensor, SensorKind};
///
/// let sonar: Sensor = toml::from_str("name = 'Front'\nkind = 'sonar'\nrange = 1000\nbeam = 40")?;
/// assert_eq!((sonar.kind(), sonar.beam(), sonar.dropouts()), (SensorKind::Sonar, 40.0, 0.02));
/// assert_eq!(sonar.echo_limits(), [20.0, 45.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sensor {
    /// Its name in programs.
    pub name: String,
    /// How it works.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<SensorKind>,
    /// How far ahead of the axle it sits.
    #[serde(default)]
    pub x: f32,
    /// How far left of the axle's middle it sits.
    #[serde(default)]
    pub y: f32,
    /// Where it looks; 0 is ahead and 90 is left.
    #[serde(default)]
    pub angle: f32,
    /// Its greatest reading, which it also gives when it sees nothing.
    #[serde(default)]
    pub range: f32,
    /// The standard deviation of a reading, as a share of it. For a proximity sensor it is the
    /// share at the full range, and falls with the square of the distance.
    #[serde(default)]
    pub noise: f32,
    /// Under this distance f, a wall at d reads f * f / d, as with infrared sensors. 0 is none.
    #[serde(default)]
    pub fold_back: f32,
    /// The whole angle of its cone, sector or arc.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beam: Option<f32>,
    /// A lidar sees nothing that is nearer than this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_range: Option<f32>,
    /// A sonar's echo limit, if it is known: the greatest angle from a wall's normal that echoes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub echo_limit: Option<f32>,
    /// The share of its readings that are lost, and read as its range.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropouts: Option<f32>,
    /// The ms that it takes for a new reading.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub period: Option<f32>,
}

/// Far enough that any threshold tells a free bumper from a pressed one.
const BUMPER_RANGE: f32 = 9999.0;
/// Lets a position on the rim be typed in whole numbers.
const GRACE: f32 = 0.75;

impl Sensor {
    /// An echo limit that is not known lies between these, in degrees.
    pub const ECHO_LIMITS: [f32; 2] = [20.0, 45.0];

    /// Its kind. Unless stated, it is infrared if it folds back, and otherwise a ray.
    pub fn kind(&self) -> SensorKind {
        let implied = if self.fold_back > 0.0 { SensorKind::Infrared } else { SensorKind::Ray };
        self.kind.unwrap_or(implied)
    }

    /// The whole angle that it covers; 0 for one ray.
    pub fn beam(&self) -> f32 {
        self.beam.or(self.kind().keys().beam).unwrap_or(0.0)
    }

    /// The least distance that it sees.
    pub fn min_range(&self) -> f32 {
        self.min_range.unwrap_or(0.0)
    }

    /// The least and the greatest echo limit that an episode may draw for it.
    pub fn echo_limits(&self) -> [f32; 2] {
        self.echo_limit.map_or(Self::ECHO_LIMITS, |known| [known; 2])
    }

    /// The share of its readings that are lost.
    pub fn dropouts(&self) -> f32 {
        self.dropouts.unwrap_or(self.kind().keys().dropouts)
    }

    /// The ms that it takes for a new reading.
    pub fn period(&self) -> f32 {
        self.period.unwrap_or(self.kind().keys().period)
    }

    /// Whether it must wait for the others of its kind, as a sonar does for their echoes to die.
    pub fn takes_turns(&self) -> bool {
        self.kind() == SensorKind::Sonar
    }

    /// Whether it reads a distance, and not only a touch.
    pub fn measures_distance(&self) -> bool {
        self.kind() != SensorKind::Bumper
    }

    /// Whether it reads one wall's distance, in which no farther wall has a say.
    pub fn reads_the_nearest(&self) -> bool {
        !matches!(self.kind(), SensorKind::Tof | SensorKind::Proximity)
    }

    /// One plain ray in its place, with its range and noise. A bumper stays as it is.
    pub fn as_ray(&self) -> Self {
        let &Self { x, y, angle, range, noise, .. } = self;
        match self.measures_distance() {
            true => Self { name: self.name.clone(), x, y, angle, range, noise, ..Self::default() },
            false => self.clone(),
        }
    }

    /// With the figures that its kind lets a file leave out.
    pub(super) fn completed(mut self) -> Self {
        match self.kind() {
            SensorKind::Bumper if self.range == 0.0 => self.range = BUMPER_RANGE,
            SensorKind::Infrared if self.fold_back == 0.0 => self.fold_back = self.range / 10.0,
            _ => {}
        }
        self
    }

    pub(super) fn check(&self, robot: &Robot) -> Result<(), RobotError> {
        let (kind, keys) = (self.kind(), self.kind().keys());
        within("angle", self.angle, -360.0, 360.0)?;
        require(self.range != 0.0, "range", RobotFault::Missing { kind })?;
        let shortest = if self.measures_distance() { robot.clearance.max(1.0) } else { 1.0 };
        within("range", self.range, shortest, MAX_LENGTH)?;
        within("noise", self.noise, 0.0, 0.5)?;
        within("fold_back", self.fold_back, 0.0, self.range)?;
        for (key, is_given) in [
            ("x", self.x != 0.0),
            ("y", self.y != 0.0),
            ("noise", self.noise != 0.0),
            ("fold_back", self.fold_back != 0.0),
            ("min_range", self.min_range.is_some()),
            ("echo_limit", self.echo_limit.is_some()),
            ("dropouts", self.dropouts.is_some()),
        ] {
            require(!is_given || keys.takes.contains(&key), key, RobotFault::NotForKind { kind })?;
        }
        if keys.widest > 0.0 {
            require(self.beam.or(keys.beam).is_some(), "beam", RobotFault::Missing { kind })?;
            within("beam", self.beam(), 1.0, keys.widest)?;
        } else {
            require(self.beam.is_none(), "beam", RobotFault::NotForKind { kind })?;
        }
        within("min_range", self.min_range(), 0.0, self.range - 1.0)?;
        within("echo_limit", self.echo_limits()[0], 1.0, 90.0)?;
        within("dropouts", self.dropouts(), 0.0, 0.5)?;
        within("period", self.period(), 0.0, 10_000.0)?;
        match robot.body.map(|body| body.outline()) {
            Some(outline) => {
                let (min, max) = (outline.min, outline.max);
                let inside = |key, value: f32, least: f32, most: f32| {
                    let fits = (least - GRACE..=most + GRACE).contains(&value);
                    require(fits, key, RobotFault::OutsideBody { value, least, most })
                };
                inside("x", self.x, min.x, max.x).and(inside("y", self.y, min.y, max.y))
            }
            None => {
                let offset = Point::new(self.x, self.y).length();
                require(offset <= robot.radius() + GRACE, "x", RobotFault::OutsideDisc { offset })
            }
        }
    }
}
