//! What an experiment file says of one map.

use serde::{Deserialize, Serialize};
use thigmo_gp::{SettingsError, within};
use thigmo_task::settings::Aim;
use thigmo_world::{Episode, Goal, Placement, Position, Start};

use super::CachedPlacement;
use crate::error::{RequestFault, Result};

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

impl MapEntry {
    /// For a map of a loaded experiment with a goal: whether that can be reached along a wall.
    pub fn along_wall(&self) -> Option<bool> {
        self.placed.as_ref()?.along_wall
    }

    /// If it can't: a place that can.
    pub fn other_goal(&self) -> Option<Position> {
        self.placed.as_ref()?.other_goal()
    }

    /// `robot`'s placement with this entry's choices.
    pub fn placement(&self, robot: &Placement) -> Placement {
        let &Self { start, goal, cell_size, wall_thickness, .. } = self;
        Placement { start, goal, cell_size, wall_thickness, ..*robot }
    }

    /// Refuses flags that `task` would have no use for.
    pub fn check_for(&self, task: Aim) -> Result<()> {
        match (self.goal, task) {
            (Some(_), Aim::Walls) => Err(RequestFault::GoalWithoutUse.into()),
            _ => Ok(()),
        }
    }

    /// Takes the start, goal, cell size and wall thickness of `changes`, where it has them.
    pub(crate) fn overlay(&mut self, changes: &Self) {
        if changes.cell_size.is_some() && self.placed.is_some() {
            // They are mm at the old scale, and the text marks their cells.
            (self.start, self.goal) = (None, None);
        }
        self.start = changes.start.or(self.start);
        self.goal = changes.goal.or(self.goal);
        self.cell_size = changes.cell_size.or(self.cell_size);
        self.wall_thickness = changes.wall_thickness.or(self.wall_thickness);
    }
}

/// Refuses numbers that are out of range among `entries`, which are the setting `list`.
pub(crate) fn check(list: &str, entries: &[MapEntry]) -> Result<(), SettingsError> {
    for (index, map) in entries.iter().enumerate() {
        let key = |name| format!("{list}.{index}.{name}");
        within(&key("limit"), map.limit.unwrap_or(1), 1, Episode::MAX_LIMIT)?;
        within(&key("cell_size"), map.cell_size.unwrap_or(1.0), 1.0, 1e5)?;
        within(&key("wall_thickness"), map.wall_thickness.unwrap_or(0.0), 0.0, 1e5)?;
    }
    Ok(())
}
