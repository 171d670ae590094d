//! What was assumed in placing a map.

use std::fmt;

use crate::{Cell, Position};

/// Something that the file left open, or that the caller should know. Lengths are mm.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are named for what they hold")]
pub enum Note {
    /// A wall thickness was asked for, but the walls are solid areas.
    ThicknessUnused,
    /// A cell size was asked for, but the map has its own scale.
    CellSizeUnused,
    /// The cell size was chosen, and for a micromouse maze the thickness of its walls.
    CellSize { size: f32, thickness: Option<f32>, reason: Reason },
    /// The start of a maze was chosen.
    StartCell(Cell, Reason),
    /// The start was chosen.
    Start(Position, Reason),
    /// The goal is the centre of a micromouse maze.
    CentreGoal,
    /// The goal of a maze was chosen.
    GoalCell(Cell, Reason),
    /// The goal was chosen, and has this centre.
    Goal(Position, Reason),
    /// The walls don't enclose the start.
    Open,
}

/// No wall leads from the start to the goal, so a wall follower will miss it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Island {
    /// A far place that a follower does pass, unless it meets no wall at all.
    pub other_goal: Option<Position>,
}

impl fmt::Display for Island {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the goal can't be reached along a wall, so a wall follower will miss it")?;
        self.other_goal.iter().try_for_each(|at| write!(out, "; it can reach {at}"))
    }
}

/// Why something was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It is EyeSim's default.
    Eyesim,
    /// It is the rule of the classic micromouse contest.
    Contest,
    /// The robot's file states it.
    RobotFile,
    /// It leaves the robot the usual room.
    SuitsRobot,
    /// It is two robot diameters.
    TwoDiameters,
    /// No place is farther from the walls.
    MostClearance,
    /// No place is farther from the start by route.
    Farthest,
    /// It is the farthest of the places that a wall follower passes.
    FarthestAlongWall,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ThicknessUnused => {
                out.write_str("its walls are solid areas, so the wall thickness doesn't apply")
            }
            Self::CellSizeUnused => {
                out.write_str("it has its own scale, so the cell size doesn't apply")
            }
            Self::CellSize { size, thickness, reason } => {
                write!(out, "no cell size is given, so it is {size} mm, {reason}")?;
                thickness.iter().try_for_each(|mm| write!(out, ", with walls of {mm} mm"))
            }
            Self::StartCell(cell, why) => {
                write!(out, "no start is marked, so it is cell {cell}, {why}")
            }
            Self::Start(at, why) => write!(out, "no start is marked, so it is {at}, {why}"),
            Self::CentreGoal => {
                out.write_str("no goal is marked, so it is the centre, as in a contest")
            }
            Self::GoalCell(cell, why) => {
                write!(out, "no goal is marked, so it is cell {cell}, {why}")
            }
            Self::Goal(at, why) => write!(out, "no goal is marked, so it is around {at}, {why}"),
            Self::Open => {
                out.write_str("the walls don't enclose the start, so the robot can drive off")
            }
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Eyesim => "as in EyeSim",
            Self::Contest => "as in a classic contest",
            Self::RobotFile => "as the robot's file says",
            Self::SuitsRobot => "to suit the robot",
            Self::TwoDiameters => "two robot diameters",
            Self::MostClearance => "which has the most clearance",
            Self::Farthest => "the farthest from the start by route",
            Self::FarthestAlongWall => "the farthest from the start that a wall follower passes",
        })
    }
}
