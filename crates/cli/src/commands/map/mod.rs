//! `thigmo map`

mod convert;
mod generate;
mod info;

use std::path::PathBuf;

use clap::{Args, Subcommand};
use thigmo_experiment::{Error, Request, builtin, read_drawing};
use thigmo_world::{Placed, Placement, Robot, formats::Drawing};

use crate::{arguments::Placing, messages::WrongCall, output::Output};

#[derive(Subcommand)]
pub enum Command {
    /// Describe a map file, its start and goal, and whether a wall leads there
    Info(info::Arguments),
    /// Write a map as .maz, .wld or .svg
    Convert(convert::Arguments),
    /// Write random corridors or mazes as .maz files, or rooms as .room files
    Generate(generate::Generate),
}

pub fn map(command: Command, output: &Output) -> anyhow::Result<()> {
    match command {
        Command::Info(arguments) => info::info(&arguments, output),
        Command::Convert(arguments) => convert::convert(&arguments, output),
        Command::Generate(arguments) => generate::generate(&arguments, output),
    }
}

/// A map file, and the robot to place it for.
#[derive(Args)]
struct MapFile {
    /// A map file of any format
    file: PathBuf,
    /// A built-in robot or a robot file [default: the first built-in one that fits]
    #[arg(long)]
    robot: Option<String>,
    #[command(flatten)]
    placing: Placing,
}

impl MapFile {
    fn open(&self) -> anyhow::Result<(Drawing, Robot, Placed)> {
        if self.file.is_dir() {
            let cause = "this is a folder; name one map file in it";
            return Err(Error::in_file(&self.file, cause).into());
        }
        self.placing.entry().check_for(self.placing.task())?;
        let drawing = read_drawing(&self.file)?;
        let options = |robot: &Robot| Placement {
            tile_size: self.placing.task().tile_size(None, robot),
            ..self.placing.entry().placement(&Placement::of(robot))
        };
        let mut robot = load(self.robot.as_deref().unwrap_or(builtin::ROBOTS.default_name()))?;
        for name in builtin::ROBOTS.names().skip(1).filter(|_| self.robot.is_none()) {
            if !drawing.fits(&options(&robot)) {
                robot = load(name)?;
            }
        }
        let placed = drawing.place_with(&options(&robot));
        let placed = placed.map_err(|error| Error::in_map(&self.file, error))?;
        Ok((drawing, robot, placed))
    }
}

fn load(robot: &str) -> anyhow::Result<Robot> {
    if robot.eq_ignore_ascii_case("point") {
        return Err(WrongCall("maps are placed for a disc robot, not for `point`".into()).into());
    }
    let experiment = Request { robot: Some(robot.into()), ..Request::default() }.load()?;
    Ok(experiment.settings().robot.clone().expect("only `point` is no disc"))
}
