//! Settings that can be followed, but may not do what was meant.

use std::fmt;

use annotate_snippets::Level;

use crate::error::{Origin, SettingFault};

/// Something to tell whoever asked for an experiment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// Nothing will come of a setting.
    NoEffect {
        /// Where it was set.
        origin: Origin,
        /// Its dotted name.
        key: String,
        /// Why not.
        because: &'static str,
    },
    /// The experiment's `[conditions]` change a robot that was put in place of its own.
    ChangedRobot {
        /// The new robot's name.
        robot: String,
        /// How it is changed.
        changes: Vec<RobotChange>,
    },
}

/// What one of the `[conditions]` does to a robot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RobotChange {
    /// The setting's dotted name.
    pub key: &'static str,
    /// What it does, in words.
    pub effect: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoEffect { origin, key, because } => {
                f.write_str(&origin.show(Level::WARNING, key, &SettingFault::NoEffect(because)))
            }
            Self::ChangedRobot { robot, changes } => {
                write!(f, "this experiment changes the robot `{robot}`:")?;
                changes.iter().try_for_each(|it| write!(f, "\n  {} ({})", it.effect, it.key))
            }
        }
    }
}
