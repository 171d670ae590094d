//! What an episode is made from.

use serde::{Deserialize, Serialize};
use thigmo_world::Faults;

use crate::{Error, error::within};

/// An episode in two words: its map, and a seed from which all its variation and noise follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// Where it takes place.
    pub map: MapId,
    /// Decides every draw of the episode, a generated map included.
    pub seed: u64,
}

/// One of a task's maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapId {
    /// A place in [`Curriculum::fixed`](crate::Curriculum::fixed).
    Fixed(usize),
    /// A place in [`Curriculum::held_out`](crate::Curriculum::held_out).
    HeldOut(usize),
    /// A new map of this kind.
    Generated(MapKind),
}

/// A family of generated maps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MapKind {
    /// Category-5 corridors.
    #[default]
    Corridors,
    /// 6 x 6 mazes with long passages.
    DepthFirst,
    /// 6 x 6 mazes with many dead ends.
    Prim,
    /// 6 x 6 mazes of both kinds in turn.
    Mazes,
    /// Rooms with blocks along their walls.
    Rooms,
    /// Empty halls, with a start on open floor.
    Halls,
    /// Floor plans with rooms, doors, ragged walls, furniture and specks.
    Plans,
    /// Whatever a task without maps makes from a seed.
    Cases,
}

impl MapKind {
    /// What to call one of them.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Corridors => "corridor",
            Self::DepthFirst | Self::Prim | Self::Mazes => "maze",
            Self::Rooms => "room",
            Self::Halls => "hall",
            Self::Plans => "plan",
            Self::Cases => "case",
        }
    }

    /// Its name in settings.
    pub fn name(self) -> String {
        match self {
            Self::DepthFirst => "depth-first".into(),
            Self::Prim => "prim".into(),
            _ => format!("{}s", self.noun()),
        }
    }
}

/// What differs from one episode to the next. Each is drawn uniformly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variation {
    /// The cell size of generated maps, as a range of multiples of the robot's own.
    pub width: [f32; 2],
    /// A range of multiples of the robot's noise.
    pub noise: [f32; 2],
    /// Each sensor reads long or short by a share of up to this.
    pub sensor_bias: f32,
    /// Moves and turns are long or short by a share of up to this.
    pub motor_bias: f32,
    /// One wheel is faster than the other by a share of up to this, which bends a straight move.
    #[serde(skip_serializing_if = "is_zero")]
    pub mismatch: f32,
    /// A weak battery makes moves and turns short by a share of up to this.
    #[serde(skip_serializing_if = "is_zero")]
    pub sag: f32,
    /// A range of multiples of the sensors' dropouts.
    #[serde(skip_serializing_if = "is_one")]
    pub dropouts: [f32; 2],
    /// The range of the sonars' echo limit in degrees, in place of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub echo_limit: Option<[f32; 2]>,
    /// A sensor that has no noise, bias, dropouts or echo limit, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flawless_sensor: Option<usize>,
    /// How far the start moves along each axis, in robot diameters.
    pub start_shift: f32,
    /// How far the start turns, in degrees.
    pub start_turn: f32,
}

// Stored settings are compared as text, so a newer key is not written while it has its default.
fn is_zero(share: &f32) -> bool {
    *share == 0.0
}

fn is_one(range: &[f32; 2]) -> bool {
    *range == [1.0; 2]
}

impl Default for Variation {
    fn default() -> Self {
        Self {
            width: [1.0; 2],
            noise: [1.0; 2],
            sensor_bias: 0.0,
            motor_bias: 0.0,
            mismatch: 0.0,
            sag: 0.0,
            dropouts: [1.0; 2],
            echo_limit: None,
            flawless_sensor: None,
            start_shift: 0.0,
            start_turn: 0.0,
        }
    }
}

impl Variation {
    pub(crate) fn check(&self, section: &str) -> Result<(), Error> {
        let key = |name| format!("{section}.variation.{name}");
        within(&key("width"), self.width[0], 0.1, 20.0)?;
        within(&key("width"), self.width[1], self.width[0], 20.0)?;
        within(&key("noise"), self.noise[0], 0.0, 100.0)?;
        within(&key("noise"), self.noise[1], self.noise[0], 100.0)?;
        within(&key("sensor_bias"), self.sensor_bias, 0.0, 0.5)?;
        within(&key("motor_bias"), self.motor_bias, 0.0, 0.5)?;
        within(&key("mismatch"), self.mismatch, 0.0, 0.5)?;
        within(&key("sag"), self.sag, 0.0, 0.9)?;
        within(&key("dropouts"), self.dropouts[0], 0.0, 100.0)?;
        within(&key("dropouts"), self.dropouts[1], self.dropouts[0], 100.0)?;
        if let Some([least, most]) = self.echo_limit {
            within(&key("echo_limit"), least, 1.0, 90.0)?;
            within(&key("echo_limit"), most, least, 90.0)?;
        }
        within(&key("start_shift"), self.start_shift, 0.0, 100.0)?;
        within(&key("start_turn"), self.start_turn, 0.0, 180.0)
    }

    /// The faults of an episode, given where its noise and its dropouts lie in their ranges, from
    /// 0 to 1. The episode draws the rest from its own seed.
    pub(crate) fn faults(&self, noise: f32, dropouts: f32) -> Faults {
        let &Self { sensor_bias, motor_bias, mismatch, sag, echo_limit, flawless_sensor, .. } =
            self;
        let [noise, dropouts] = [(self.noise, noise), (self.dropouts, dropouts)]
            .map(|([least, most], share)| least + (most - least) * share);
        Faults {
            noise,
            sensor_bias,
            motor_bias,
            mismatch,
            sag,
            dropouts,
            echo_limit,
            flawless_sensor,
        }
    }

    /// For episodes with the margin: one width, half the least noise, and no other fault. With faults as
    /// well every program would bump, and the careless ones would not stand out.
    pub(crate) fn calm(self) -> Self {
        let (width, noise) = (1f32.clamp(self.width[0], self.width[1]), self.noise[0] / 2.0);
        Self {
            width: [width; 2],
            noise: [noise; 2],
            sensor_bias: 0.0,
            motor_bias: 0.0,
            mismatch: 0.0,
            sag: 0.0,
            dropouts: [0.0; 2],
            ..self
        }
    }

    /// With a range of widths, twice the noise, and sensors that are off by up to 5%.
    pub fn stressed(self) -> Self {
        Self { width: [0.889, 1.25], noise: [2.0; 2], sensor_bias: 0.05, ..self }
    }
}
