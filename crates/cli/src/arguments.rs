//! The arguments that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use thigmo_experiment::settings::{Aim, Drive, MapEntry, MapKind};
use thigmo_experiment::{Experiment, Request};
use thigmo_sexpr::Tree;
use thigmo_world::{Goal, Start};

use crate::messages::{ONLY_MAPS, WrongCall};

/// Changes to an experiment.
#[derive(Args)]
pub struct Changes {
    /// A built-in robot or a robot file, in place of the experiment's
    #[arg(long)]
    robot: Option<String>,
    /// Drive by fixed actions, or set the wheels at every tick [default: as the robot prefers]
    #[arg(long, value_parser = ["steps", "smooth"])]
    drive: Option<String>,
    /// Map files or folders of them, in place of the experiment's maps
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<String>,
    #[command(flatten)]
    placing: Placing,
    /// Change a setting, as in --set evolution.population=200
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Changes {
    /// Whether the experiment is left as it is.
    pub fn is_empty(&self) -> bool {
        let Request { robot, maps, every_map, set, .. } = self.request(None);
        self.drive.is_none()
            && robot.is_none()
            && maps.is_empty()
            && set.is_empty()
            && every_map == MapEntry::default()
    }

    /// Whether the experiment keeps the maps that it was trained on.
    pub fn keeps_maps(&self) -> bool {
        self.maps.is_empty()
            && !self.set.iter().any(|change| change.trim_start().starts_with("maps"))
    }

    pub fn request(&self, experiment: Option<&str>) -> Request {
        let task = self.placing.task.as_ref().map(|task| format!("task={task}"));
        Request {
            experiment: experiment.unwrap_or_default().into(),
            robot: self.robot.clone(),
            drive: self
                .drive
                .as_ref()
                .map(|it| if it == "smooth" { Drive::Smooth } else { Drive::Steps }),
            maps: self.maps.iter().map(entry).collect(),
            every_map: self.placing.entry(),
            set: task.into_iter().chain(self.set.iter().cloned()).collect(),
            ..Request::default()
        }
    }
}

/// Which maps training meets.
#[derive(Args)]
pub struct TrainingMaps {
    /// Map files or folders to verify on and never train on, even if --map has them
    #[arg(long = "hold-out", value_name = "FILE")]
    held_out: Vec<String>,
    /// Train on your maps alone, each from its start to its goal, and on no generated ones
    #[arg(long)]
    only_maps: bool,
}

impl TrainingMaps {
    pub fn is_empty(&self) -> bool {
        self.held_out.is_empty() && !self.only_maps
    }

    pub fn apply(&self, mut request: Request) -> Request {
        request.set.extend(self.only_maps.then(|| ONLY_MAPS.into()));
        Request { held_out: self.held_out.iter().map(entry).collect(), ..request }
    }
}

fn entry(file: impl AsRef<str>) -> MapEntry {
    MapEntry { file: Some(file.as_ref().into()), ..MapEntry::default() }
}

/// The task, and what a map file lacks or should have otherwise.
#[derive(Args)]
pub struct Placing {
    /// Reach the goal, or visit the tiles along the walls
    #[arg(long, value_parser = ["goal", "walls"])]
    task: Option<String>,
    /// The start in mm, with a heading in degrees anticlockwise from +x; or with units, as in 8m,2m,1.57rad
    #[arg(long, value_name = "X,Y[,DEG]", allow_hyphen_values = true)]
    start: Option<Start>,
    /// The goal in mm, or with units: a point, or two corners of a rectangle
    #[arg(long, value_name = "X,Y[,X2,Y2]", allow_hyphen_values = true)]
    goal: Option<Goal>,
    /// The side of a map's cells
    #[arg(long, value_name = "MM", allow_negative_numbers = true, value_parser = length::<1>)]
    cell_size: Option<f32>,
    /// The thickness of a map's walls
    #[arg(long, value_name = "MM", allow_negative_numbers = true, value_parser = length::<0>)]
    wall_thickness: Option<f32>,
}

impl Placing {
    pub fn entry(&self) -> MapEntry {
        let &Self { start, goal, cell_size, wall_thickness, .. } = self;
        MapEntry { start, goal, cell_size, wall_thickness, ..MapEntry::default() }
    }

    pub fn task(&self) -> Aim {
        if self.task.as_deref() == Some("walls") { Aim::Walls } else { Aim::Goal }
    }
}

fn length<const LEAST: u8>(text: &str) -> Result<f32, String> {
    let mm = text.parse().ok().filter(|mm| (LEAST.into()..=100_000f32).contains(mm));
    mm.ok_or(format!("expected a number of mm from {LEAST} to 100000"))
}

/// A program and the experiment that gives it a robot.
#[derive(Args)]
pub struct Program {
    /// A run folder, a program file, or - for standard input
    #[arg(value_name = "PROGRAM")]
    pub path: PathBuf,
    /// The preset or experiment file, for a program outside a run folder
    #[arg(long, value_name = "E")]
    pub experiment: Option<String>,
    #[command(flatten)]
    pub changes: Changes,
}

impl Program {
    pub fn load(&self) -> anyhow::Result<(Experiment, Tree)> {
        let (experiment, tree) =
            self.changes.request(self.experiment.as_deref()).load_program(&self.path)?;
        crate::output::notes(&experiment);
        Ok((experiment, tree))
    }
}

/// A family of generated maps.
#[derive(Clone, Copy, ValueEnum)]
pub enum Family {
    /// Category-5 corridors
    Corridors,
    /// 6 x 6 mazes of both kinds in turn
    Mazes,
    /// 6 x 6 mazes with long passages
    DepthFirst,
    /// 6 x 6 mazes with many dead ends
    Prim,
    /// Rooms with blocks along their walls
    Rooms,
    /// Empty halls, with a start on open floor
    Halls,
    /// Floor plans with rooms, doors, ragged walls, furniture and specks
    Plans,
}

impl Family {
    /// The kind of map, if the experiment's robot can drive in it.
    pub fn kind_for(self, experiment: &Experiment) -> Result<MapKind, WrongCall> {
        let kinds = &experiment.task.curriculum().kinds;
        let names = || Vec::from_iter(kinds.iter().map(|kind| kind.name())).join(", ");
        let wrong = || WrongCall(format!("--on: this robot drives only in {}", names()));
        Some(self.into()).filter(|kind| kinds.contains(kind)).ok_or_else(wrong)
    }
}

impl From<Family> for MapKind {
    fn from(family: Family) -> Self {
        match family {
            Family::Corridors => Self::Corridors,
            Family::Halls => Self::Halls,
            Family::Plans => Self::Plans,
            Family::Mazes => Self::Mazes,
            Family::DepthFirst => Self::DepthFirst,
            Family::Prim => Self::Prim,
            Family::Rooms => Self::Rooms,
        }
    }
}
