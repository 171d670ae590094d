//! What the built-in tasks can be told. The sections are those of an experiment file, and
//! `docs/experiments.md` explains each key.

mod check;
mod schedule;

use serde::{Deserialize, Serialize};
use thigmo_gp::Schedule;
use thigmo_world::{CollisionRules, Drive, Patience, Robot, Sensor};

pub use schedule::named_schedule;

use crate::{
    MapKind, Variation,
    fitness::{Objective, Weights, Wyns},
};

/// All that a built-in task is made from, besides its robot and maps.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TaskSettings {
    /// What the robot is asked to do.
    pub aim: Aim,
    /// Changes to the robot.
    pub conditions: Conditions,
    /// What programs are bred from.
    pub language: LanguageSettings,
    /// How an episode is scored.
    pub fitness: FitnessSettings,
    /// What programs are trained on.
    pub training: Training,
    /// The planned generations, which the stages of a schedule share out.
    pub generations: u32,
}

/// What a robot is asked to do. The point robot always follows walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    /// Reach the goal.
    #[default]
    Goal,
    /// Visit every tile along the walls.
    Walls,
}

impl Aim {
    /// For following walls: the side of a tile, which is two diameters unless `set`.
    pub fn tile_size(self, set: Option<f32>, robot: &Robot) -> Option<f32> {
        (self == Self::Walls).then(|| set.unwrap_or(2.0 * robot.diameter))
    }
}

/// Changes to a stepping robot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    /// Every turn is this many degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<f32>,
    /// Each range sensor is a plain ray, with a range of 9999 mm.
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

impl Conditions {
    /// `robot` under these conditions.
    pub fn apply(&self, mut robot: Robot) -> Robot {
        for sensor in &mut robot.sensors {
            sensor.noise *= self.sensor_noise;
            if self.ideal_sensors {
                *sensor = sensor.as_ray();
                sensor.range = sensor.range.max(9999.0);
            }
        }
        for action in &mut robot.actions {
            action.noise *= self.motor_noise;
            if let Some(turn) = self.turn.filter(|_| action.angle != 0.0) {
                action.angle = turn.copysign(action.angle);
            }
        }
        robot
    }
}

/// What programs are bred from. A given program may always use the robot's whole vocabulary.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageSettings {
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
    /// With a goal, and unless the user's maps are the only ones, write the part of each program that finds a wall.
    #[serde(skip_serializing_if = "is_default")]
    pub opening: bool,
    /// For smooth driving: write a PD follower, and evolve only its numbers.
    #[serde(skip_serializing_if = "is_default")]
    pub pd: bool,
    /// Primitives not to breed with.
    pub leave_out: Vec<String>,
}

/// How an episode is scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FitnessSettings {
    /// The stepping robot's formula.
    pub formula: Formula,
    /// The moves that a collision uses up in training.
    pub collision_penalty: u32,
    /// The weight of collisions in the `progress` and `time` formulas.
    pub collision_cost: f64,
    /// For smooth driving: what it costs to graze a wall.
    #[serde(skip_serializing_if = "is_default")]
    pub clearance_cost: f64,
    /// For smooth driving: what each point of the turn's mean change from tick to tick costs.
    #[serde(skip_serializing_if = "is_default")]
    pub steering_cost: f64,
    /// A collision counts when it begins, and not again until an action has ended clear.
    #[serde(skip_serializing_if = "is_default")]
    pub collisions_once: bool,
    /// A bump ends the episode unsolved, and is no collision.
    #[serde(skip_serializing_if = "is_default")]
    pub stalls: bool,
    /// What every episode earns in the `wyns` formula; 1 unless set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_reward: Option<f64>,
    /// What reaching the goal adds in the `wyns` formula; 2 unless set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal_reward: Option<f64>,
    /// The moves of every episode, in place of what its map would allow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    /// Ends an episode that is stuck or has come full circle, on a floor plan or on a map of the
    /// user's that has no limit set. It is counted as [`Training::patience`] is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub give_up: Option<Patience>,
    /// Lets the point robot finish the pass in which it reaches the limit.
    pub finish_pass: bool,
    /// The side of a tile when a stepping robot follows walls, in mm; two diameters unless set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile_size: Option<f32>,
    /// What an episode's measures add to its cost.
    #[serde(skip_serializing_if = "is_default")]
    pub weights: Weights,
    /// What NSGA-II trades against the cost.
    #[serde(skip_serializing_if = "is_default")]
    pub objectives: Vec<ObjectiveName>,
}

impl Default for FitnessSettings {
    fn default() -> Self {
        Self {
            formula: Formula::Progress,
            collision_penalty: 0,
            collision_cost: 0.075,
            clearance_cost: 0.0,
            steering_cost: 0.0,
            collisions_once: false,
            stalls: false,
            base_reward: None,
            goal_reward: None,
            limit: None,
            give_up: None,
            finish_pass: false,
            tile_size: None,
            weights: Weights::default(),
            objectives: Vec::new(),
        }
    }
}

impl FitnessSettings {
    /// The `wyns` formula with these settings.
    pub fn wyns(&self) -> Wyns {
        let usual = Wyns::default();
        Wyns {
            collision_penalty: self.collision_penalty,
            base_reward: self.base_reward.unwrap_or(usual.base_reward),
            goal_reward: self.goal_reward.unwrap_or(usual.goal_reward),
        }
    }

    /// The rules of every episode, in training and in verifying.
    pub fn collision_rules(&self) -> CollisionRules {
        CollisionRules { once: self.collisions_once, stalls: self.stalls }
    }
}

/// The stepping robot's cost of an episode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Formula {
    /// [`Progress`](crate::fitness::Progress).
    Progress,
    /// [`Time`](crate::fitness::Time).
    Time,
    /// [`Wyns`].
    Wyns,
}

/// A built-in [`Objective`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ObjectiveName {
    /// [`Objective::SIZE`].
    Size,
    /// [`Objective::TIME`].
    Time,
    /// [`Objective::CLEARANCE`].
    Clearance,
}

impl From<ObjectiveName> for Objective {
    fn from(name: ObjectiveName) -> Self {
        match name {
            ObjectiveName::Size => Self::SIZE,
            ObjectiveName::Time => Self::TIME,
            ObjectiveName::Clearance => Self::CLEARANCE,
        }
    }
}

/// What programs are trained on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Training {
    /// Fixed maps in stages, in place of `batch`: `standard`, `mixed`, `gradual`, or a list of stages.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "schedule::read")]
    pub schedule: Option<Schedule>,
    /// Which draw of the corridors `1a` to `5c` and `v1` to `v5` to use.
    pub corridor_set: u64,
    /// Draws one of those again if it equals an earlier one. Set 0 then is `environments/corridors`.
    #[serde(skip_serializing_if = "is_default")]
    pub distinct_corridors: bool,
    /// All corridors, in verifying too, are a little shorter and have dead ends of one cell.
    #[serde(skip_serializing_if = "is_default")]
    pub pockets: bool,
    /// How many maps of each kind a batch has.
    pub batch: Batch,
    /// Generated corridors have 13 cells and mazes 4 x 4, so that episodes are short.
    #[serde(skip_serializing_if = "is_default")]
    pub small_maps: bool,
    /// The share of generated mazes in which the robot starts facing any way.
    #[serde(skip_serializing_if = "is_default")]
    pub any_heading: f32,
    /// The share of the planned generations in which mazes take the places of halls.
    #[serde(skip_serializing_if = "is_default")]
    pub halls_after: f32,
    /// Ends an episode at its first collision.
    #[serde(skip_serializing_if = "is_default")]
    pub stop_at_collision: bool,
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

impl Training {
    /// Whether new maps are generated for a task that has `own` maps of the user's.
    pub fn generates(&self, own: usize) -> bool {
        own == 0 || self.batch.own > 0 && self.schedule.is_none()
    }

    /// For following walls: with rooms in place of its corridors and mazes, unless it has rooms
    /// among them already.
    pub fn in_rooms(&self) -> Self {
        /// Where a schedule of corridors has left no other number.
        const ROOMS: u32 = 4;
        let others = Batch { plans: 0, ..self.batch };
        if self.batch.rooms > 0 {
            return Self { batch: others, ..self.clone() };
        }
        let rooms = Some(others.kinds().len() as u32).filter(|&count| count > 0);
        let Batch { own, hard, .. } = self.batch;
        let batch = Batch { rooms: rooms.unwrap_or(ROOMS), own, hard, ..Batch::default() };
        Self { batch, schedule: None, ..self.clone() }
    }
}

/// The cases of one batch.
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
    #[serde(skip_serializing_if = "is_default")]
    pub halls: u32,
    /// Floor plans. They are left out for a robot that can't sense small things, unless the batch has nothing else.
    #[serde(skip_serializing_if = "is_default")]
    pub plans: u32,
    /// Episodes on the user's own maps, if there are any, beside the new ones. With 0, those maps
    /// take the places of the new ones.
    #[serde(skip_serializing_if = "is_default")]
    pub own: u32,
    /// Earlier cases that a leader failed.
    pub hard: u32,
}

impl Batch {
    fn counts(self) -> [(MapKind, u32); 6] {
        [
            (MapKind::Corridors, self.corridors),
            (MapKind::DepthFirst, self.depth_first),
            (MapKind::Prim, self.prim),
            (MapKind::Rooms, self.rooms),
            (MapKind::Halls, self.halls),
            (MapKind::Plans, self.plans),
        ]
    }

    /// Without the floor plans, if `robot` could learn nothing from them but to fail.
    pub fn for_robot(self, robot: &Robot) -> Self {
        let others = Self { plans: 0, ..self };
        // On wheels a touch is seldom undone, so a cone that averages a speck away is of no use.
        let sees_specks = |it: &Sensor| it.beam() > 0.0 && it.reads_the_nearest();
        let learns = match robot.drive() {
            Drive::Steps => robot.senses_small_things(),
            Drive::Smooth => robot.sensors.iter().any(sees_specks),
        };
        if learns || others.kinds().is_empty() { self } else { others }
    }

    /// The kind of each new map.
    pub fn kinds(self) -> Vec<MapKind> {
        let repeat = |(kind, count)| std::iter::repeat_n(kind, count as usize);
        self.counts().into_iter().flat_map(repeat).collect()
    }
}

/// Stored settings are compared as text, so a newer key is not written while it has its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
