//! What an experiment file can say. `docs/experiments.md` explains each key.

mod check;
mod memory;

use serde::{Deserialize, Serialize, de};
use thigmo_gp::{Schedule, Stage};
use thigmo_world::{Goal, Patience, Robot, Start};

pub use crate::maps::CachedPlacement;

/// An experiment file, with `extends` followed and a named robot read in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// What run folders and reports call it.
    pub name: String,
    /// Decides every draw of a run.
    pub seed: u64,
    /// What the robot is asked to do.
    #[serde(default)]
    pub task: Task,
    /// A program to put into generation 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The disc robot, or `None` for the point robot, which a file calls `"point"`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub robot: Option<Robot>,
    /// Changes to the robot.
    #[serde(default)]
    pub conditions: Conditions,
    /// What programs are bred from.
    #[serde(default)]
    pub language: Vocabulary,
    /// How an episode is scored.
    #[serde(default)]
    pub fitness: Fitness,
    /// What programs are trained on.
    #[serde(default)]
    pub training: Training,
    /// How programs are bred.
    #[serde(default)]
    pub evolution: thigmo_gp::Settings,
    /// What the winner is tested on.
    #[serde(default)]
    pub verification: Verifying,
    /// The experiment's own maps. If there are any, they take the place of all generated ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub maps: Vec<MapEntry>,
}

/// What the robot is asked to do. The point robot always follows walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// Reach the goal.
    #[default]
    Goal,
    /// Visit every tile along the walls.
    Walls,
}

/// Changes to whichever disc robot the experiment has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    /// Every turn is this many degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<f32>,
    /// No fold-back, and a range of 9999 mm.
    pub ideal_sensors: bool,
    /// Multiplies the sensors' noise.
    pub sensor_noise: f32,
    /// Multiplies the actions' noise.
    pub motor_noise: f32,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { turn: None, ideal_sensors: false, sensor_noise: 1.0, motor_noise: 1.0 }
    }
}

/// What programs are bred from. A given program may always use the robot's whole vocabulary.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vocabulary {
    /// Tests compare only sensors and numbers, and all else is a statement.
    pub typed: bool,
    /// Breed with `While`.
    pub loops: bool,
    /// Evolve numbers in place of the robot's named thresholds.
    pub numbers: bool,
    /// Give each population its own subset of the sensors.
    pub sensor_subsets: bool,
    /// Leave out moves in a direction in which no sensor looks.
    pub no_blind_moves: bool,
    /// A copy of its parent takes the place of a child that could be simplified.
    pub no_dead_code: bool,
    /// On generated maps with a goal, write the part of each program that finds a wall.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub opening: bool,
    /// Primitives not to breed with.
    pub leave_out: Vec<String>,
}

/// How an episode is scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fitness {
    /// The disc robot's formula.
    pub formula: Formula,
    /// The moves that a collision uses up in training.
    pub collision_penalty: u32,
    /// The weight of collisions in the `progress` formula.
    pub collision_cost: f64,
    /// The moves of every episode, in place of what its map would allow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    /// Lets the point robot finish the pass in which it reaches the limit.
    pub finish_pass: bool,
    /// The side of a tile when a disc robot follows walls, in mm; two diameters unless set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile_size: Option<f32>,
}

impl Default for Fitness {
    fn default() -> Self {
        let formula = Formula::Progress;
        Self {
            formula,
            collision_penalty: 0,
            collision_cost: 0.075,
            limit: None,
            finish_pass: false,
            tile_size: None,
        }
    }
}

/// The disc robot's cost of an episode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Formula {
    /// Tiles seen, then moves, and collisions throughout.
    Progress,
    /// The corridor paper's three parts: distance from the start, the goal, and moves to spare.
    Wyns,
}

/// What programs are trained on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Training {
    /// Fixed maps in stages, in place of `batch`: `standard`, `mixed`, `gradual`, or a list of stages.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "schedule")]
    pub schedule: Option<Schedule>,
    /// Which draw of the corridors `1a` to `5c` and `v1` to `v5` to use. 0 is `environments/corridors`.
    pub corridor_set: u64,
    /// How many new maps of each kind a batch has.
    pub batch: Batch,
    /// Ends an episode that gets nowhere, counted in the moves that cross a tile.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patience: Option<Patience>,
    /// Makes the robot wider by this share in half the generated mazes, so that near misses count
    /// as bumps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f32>,
    /// What differs from one episode to the next.
    pub variation: Variation,
}

/// The corridor paper's `standard`, `mixed` or `gradual` schedule.
pub fn named_schedule(name: &str) -> Option<Schedule> {
    // `3c` is the third corridor of category 3.
    const RISING: [&str; 5] = ["1a 1b 1c", "2a 2b 2c", "3a 3b 3c", "4a 4b 4c", "5a 5b 5c"];
    const MIXED: [&str; 5] = ["1a 1b 3c", "2a 2b 4c", "3a 3b 5c", "4a 4b 2c", "5a 5b 3c"];
    let (cases, shares) = match name {
        "standard" => (RISING, [20; 5]),
        "mixed" => (MIXED, [20; 5]),
        "gradual" => (MIXED, [8, 14, 20, 26, 32]),
        _ => return None,
    };
    let stage = |(cases, share): (&str, u32)| Stage {
        share,
        cases: cases.split(' ').map(String::from).collect(),
    };
    Some(Schedule { stages: cases.into_iter().zip(shares).map(stage).collect() })
}

fn schedule<'de, D: de::Deserializer<'de>>(source: D) -> Result<Option<Schedule>, D::Error> {
    let value = toml::Value::deserialize(source)?;
    Ok(Some(match value.as_str() {
        Some(name) => named_schedule(name)
            .ok_or_else(|| de::Error::unknown_variant(name, &["standard", "mixed", "gradual"]))?,
        None => Schedule { stages: Vec::<Stage>::deserialize(value).map_err(de::Error::custom)? },
    }))
}

/// The cases of one batch. With maps of its own, an experiment draws as many from those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Batch {
    /// Category-5 corridors.
    pub corridors: u32,
    /// 6 x 6 mazes with long passages.
    pub depth_first: u32,
    /// 6 x 6 mazes with many dead ends.
    pub prim: u32,
    /// Rooms with blocks along their walls.
    pub rooms: u32,
    /// Empty halls, with a start on open floor.
    #[serde(skip_serializing_if = "is_zero")]
    pub halls: u32,
    /// Earlier cases that a leader failed.
    pub hard: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Batch {
    /// The kind of each new map.
    pub(crate) fn kinds(self) -> Vec<MapKind> {
        let counts = [self.corridors, self.depth_first, self.prim, self.rooms, self.halls];
        let kinds = [
            MapKind::Corridors,
            MapKind::DepthFirst,
            MapKind::Prim,
            MapKind::Rooms,
            MapKind::Halls,
        ];
        kinds
            .into_iter()
            .zip(counts)
            .flat_map(|(kind, count)| std::iter::repeat_n(kind, count as usize))
            .collect()
    }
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
}

impl MapKind {
    /// What to call new maps of this kind.
    pub fn unseen(self) -> &'static str {
        match self {
            Self::Corridors => "unseen corridors",
            Self::DepthFirst | Self::Prim | Self::Mazes => "unseen mazes",
            Self::Rooms => "unseen rooms",
            Self::Halls => "unseen halls",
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
    /// How far the start moves along each axis, in robot diameters.
    pub start_shift: f32,
    /// How far the start turns, in degrees.
    pub start_turn: f32,
}

impl Default for Variation {
    fn default() -> Self {
        Self {
            width: [1.0; 2],
            noise: [1.0; 2],
            sensor_bias: 0.0,
            motor_bias: 0.0,
            start_shift: 0.0,
            start_turn: 0.0,
        }
    }
}

impl Variation {
    /// For episodes with the margin: one width, half the least noise, and no bias. With faults as
    /// well every program would bump, and the careless ones would not stand out.
    pub(crate) fn calm(self) -> Self {
        let (width, noise) = (1f32.clamp(self.width[0], self.width[1]), self.noise[0] / 2.0);
        Self { width: [width; 2], noise: [noise; 2], sensor_bias: 0.0, motor_bias: 0.0, ..self }
    }

    /// With a range of widths, twice the noise, and sensors that are off by up to 5%.
    pub fn stressed(self) -> Self {
        Self { width: [0.889, 1.25], noise: [2.0; 2], sensor_bias: 0.05, ..self }
    }
}

/// What the winner is tested on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Verifying {
    /// The kind of new maps.
    pub on: MapKind,
    /// How many episodes.
    pub episodes: u32,
    /// What differs from one episode to the next.
    pub variation: Variation,
}

impl Default for Verifying {
    fn default() -> Self {
        Self { on: MapKind::Corridors, episodes: 1000, variation: Variation::default() }
    }
}

/// One of the experiment's own maps. In a file, a plain string stands for `{ file = ... }`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapEntry {
    /// A file, a folder of files, or a built-in map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// What to call it; the file's name unless set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The moves of an episode on it, in place of what its size would allow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    /// `[x, y]` or `[x, y, heading]`, in place of the file's start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Start>,
    /// `[x, y]` or `[x1, y1, x2, y2]`, in place of the file's goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// The side of a cell in mm, in formats that have cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell_size: Option<f32>,
    /// The thickness of every wall in mm, in formats that draw walls as lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wall_thickness: Option<f32>,
    /// The map itself, in place of `file`. Run folders keep their maps so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// What placing it came to, which run folders keep so that it needn't be done again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placed: Option<CachedPlacement>,
}

/// The most episodes of one verification.
pub const MAX_EPISODES: u32 = 10_000_000;
