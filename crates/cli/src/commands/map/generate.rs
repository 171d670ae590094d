//! `thigmo map generate`

use std::{fs, io::Write, path::PathBuf};

use anyhow::Context;
use clap::{Args, ValueEnum, value_parser};
use thigmo_experiment::builtin;
use thigmo_gp::stream;
use thigmo_world::generate::{self, MazeKind};
use thigmo_world::{
    Map, Walls,
    formats::{write_maz, write_wld},
};

use crate::messages::WrongCall;
use crate::output::{self, Output};

#[derive(Args)]
#[command(after_help = "Examples:
  thigmo map generate maze --count 20 --seed 1 --out mazes
  thigmo map generate plan --robot mine.toml > plan.wld")]
pub struct Generate {
    kind: Kind,
    /// How many maps
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The same seed gives the same maps
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The folder to write to [default: standard output]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How hard a corridor is [default: 5]
    #[arg(long, value_parser = value_parser!(u8).range(1..=5))]
    category: Option<u8>,
    /// The cells along a maze's side [default: 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(2..=1000))]
    side: Option<u16>,
    /// The side of a cell in mm [default: 360]
    #[arg(long, value_name = "MM", value_parser = value_parser!(u16).range(10..))]
    cell_size: Option<u16>,
    /// The built-in robot or robot file that a plan is scaled to [default: eyebot]
    #[arg(long, value_name = "NAME|FILE")]
    robot: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// A corridor that never branches
    Corridor,
    /// Depth-first and Prim-like mazes in turn
    Maze,
    /// A room for the point robot
    Room,
    /// A floor plan with rooms, doors, ragged walls, furniture and specks
    Plan,
}

pub fn generate(arguments: &Generate, output: &Output) -> anyhow::Result<()> {
    let &Generate { kind, count, seed, category, side, cell_size, .. } = arguments;
    let has_cells = matches!(kind, Kind::Corridor | Kind::Maze);
    for (is_misplaced, cause) in [
        (category.is_some() && kind != Kind::Corridor, "--category is for corridors"),
        (side.is_some() && kind != Kind::Maze, "--side is for mazes"),
        (cell_size.is_some() && !has_cells, "--cell-size is for corridors and mazes"),
        (arguments.robot.is_some() && kind != Kind::Plan, "--robot is for plans"),
    ] {
        if is_misplaced {
            Err(WrongCall(cause.into()))?;
        }
    }
    let robot = super::load(arguments.robot.as_deref().unwrap_or(builtin::ROBOTS.default_name()))?;
    let draw = |number| draw(arguments, robot.diameter, number);
    let Some(folder) = &arguments.out else {
        let maps: Vec<_> = (1..=count).map(draw).collect();
        return match output.json {
            true => output.result(&serde_json::json!({ "maps": maps }), String::new),
            false => output::print(maps.join("\n")),
        };
    };
    let (stem, ending) =
        [("corridor", "maz"), ("maze", "maz"), ("room", "room"), ("plan", "wld")][kind as usize];
    let digits = count.to_string().len();
    let paths: Vec<_> = (1..=count)
        .map(|number| folder.join(format!("{stem}-{seed}-{number:0digits$}.{ending}")))
        .collect();
    if let Some(path) = paths.iter().find(|path| path.exists()) {
        anyhow::bail!("{}: the file exists already, so nothing was written", path.display());
    }
    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    for (number, path) in (1..).zip(&paths) {
        let written =
            fs::File::create_new(path).and_then(|mut file| file.write_all(draw(number).as_bytes()));
        written.with_context(|| path.display().to_string())?;
    }
    let files: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    output.result(&serde_json::json!({ "files": files }), || {
        format!("Wrote {count} to {}", folder.display())
    })
}

fn draw(arguments: &Generate, diameter: f32, number: u32) -> String {
    let (rng, cell) =
        (&mut stream(arguments.seed, &[number.into()]), arguments.cell_size.unwrap_or(360).into());
    let Map { walls, start, goal, .. } = match arguments.kind {
        Kind::Room => return generate::room(rng).to_string(),
        Kind::Plan => return write_wld(&generate::plan(diameter, rng)),
        Kind::Corridor => generate::corridor(
            arguments.category.unwrap_or(5).try_into().expect("clap checks the range"),
            cell,
            rng,
        ),
        Kind::Maze => {
            let kind = [MazeKind::Prim, MazeKind::DepthFirst][number as usize % 2];
            generate::maze(kind, arguments.side.unwrap_or(6).into(), cell, rng)
        }
    };
    let Walls::Grid(grid) = walls else { unreachable!("corridors and mazes are grids") };
    write_maz(&grid, Some(start), goal)
}
