//! Why a task or a recipe can't be run.

use thigmo_gp::SettingsError;
use thigmo_sexpr::SetError;
use thigmo_world::RobotError;

/// Why a task or a recipe can't be run. [`key`](Self::key) names the setting at fault.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The robot can't be simulated.
    #[error("{}", .0.cause)]
    Robot(#[from] RobotError),
    /// The engine's settings are impossible.
    #[error("{}", .0.fault)]
    Engine(#[from] SettingsError),
    /// A number of the task's settings is out of range.
    #[error("{}", .0.fault)]
    Range(SettingsError),
    /// The robot has a name that no program could use.
    #[error("{}", name_fault(cause))]
    Name {
        /// Where the name is.
        key: String,
        /// What is wrong with it.
        cause: SetError,
    },
    /// A primitive to leave out is none of the robot's.
    #[error("the robot has no `{name}`{}", suggestion(nearest))]
    UnknownPrimitive {
        /// What was written.
        name: String,
        /// What may have been meant.
        nearest: Option<String>,
    },
    /// A primitive to leave out is one that no program can do without.
    #[error("programs can't be bred without `{0}`")]
    Needed(String),
    /// The robot lacks the sensors of the PD follower.
    #[error("the PD follower needs a range sensor that looks ahead, and one that looks to a side")]
    NoPdSensors,
    /// A stage of the schedule has no share or no map.
    #[error("every stage needs a share above 0 and a map")]
    EmptyStage,
    /// The schedule names a map that isn't there.
    #[error("there is no map `{name}`; the maps are {}", known.join(", "))]
    UnknownMap {
        /// What was written.
        name: String,
        /// The maps that there are.
        known: Vec<String>,
    },
    /// There are no maps, no schedule and no batch.
    #[error(
        "there is nothing to train on: give `maps`, a `schedule` or a `batch`, or start from a \
         preset with `extends = \"corridor\"`"
    )]
    NothingToTrainOn,
    /// The point robot is to train on other maps than rooms.
    #[error("the point robot trains only in rooms; start from the `room` preset")]
    NotRooms,
    /// The task can't generate a kind of map to verify on.
    #[error("this task has no {kind}, only {}", known.join(", "))]
    UnknownKind {
        /// The kind that was asked for.
        kind: String,
        /// The names of the kinds that there are.
        known: Vec<String>,
    },
    /// The robot doesn't fit the tiles that generated rooms are built of.
    #[error("{size} is not from {least} to {most}, as generated rooms need")]
    TileSize {
        /// The side of a tile, in mm.
        size: f32,
        /// The least that would do.
        least: f32,
        /// The most.
        most: f32,
    },
    /// Settings that are each in range would together exhaust memory.
    #[error("this needs memory for {count:.0} {what}; the most is {most}, so lower {lower}")]
    TooLarge {
        /// The setting that tips it over.
        key: &'static str,
        /// How many there would be.
        count: f64,
        /// Of what.
        what: String,
        /// The limit.
        most: f64,
        /// The settings that multiply.
        lower: &'static str,
    },
    /// The program to start from breaks the types that are bred with.
    #[error("{0}. To breed from an untyped program, set language.typed=false")]
    Untyped(String),
}

impl Error {
    /// The dotted name of the setting at fault, as in an experiment file.
    pub fn key(&self) -> String {
        match self {
            Self::Robot(error) => format!("robot.{}", error.key),
            Self::Engine(error) => match error.key.as_str() {
                "primitives" | "constants" => "language".into(),
                key => format!("evolution.{key}"),
            },
            Self::Range(SettingsError { key, .. }) | Self::Name { key, .. } => key.clone(),
            Self::UnknownPrimitive { .. } | Self::Needed(_) => "language.leave_out".into(),
            Self::NoPdSensors => "robot.sensors".into(),
            Self::EmptyStage | Self::UnknownMap { .. } => "training.schedule".into(),
            Self::NothingToTrainOn | Self::NotRooms => "training".into(),
            Self::UnknownKind { .. } => "verification".into(),
            Self::TileSize { .. } => "fitness.tile_size".into(),
            Self::TooLarge { key, .. } => (*key).into(),
            Self::Untyped(_) => "from".into(),
        }
    }
}

/// Refuses a setting of a task that is out of range.
pub(crate) fn within<T>(key: &str, value: T, least: T, most: T) -> Result<(), Error>
where
    T: PartialOrd + std::fmt::Display,
{
    thigmo_gp::within(key, value, least, most).map_err(Error::Range)
}

fn name_fault(cause: &SetError) -> String {
    match cause {
        SetError::Duplicate(name) => format!(
            "`{name}` is taken, by another sensor, action or threshold or by the language itself \
             (letter case doesn't count)"
        ),
        other => other.to_string(),
    }
}

fn suggestion(nearest: &Option<String>) -> String {
    nearest.iter().map(|near| format!("; did you mean `{near}`?")).collect()
}
