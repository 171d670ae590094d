//! Evolved controllers in the rigs of `rigs/`, beside Thigmo's own `verify` on the same mazes.

use std::{fs, path::PathBuf, process::Command};

use anyhow::{Context, Result};
use tabled::{builder::Builder, settings::Style};
use thigmo_world::Robot;

use crate::bench::{median, workspace::TempWorkspace};

/// Of the runs and of the mazes. Nothing was tuned on these.
const FIRST_SEED: u64 = 5001;

/// The episodes that `verify` spreads over the same mazes.
const VERIFIED: u32 = 200;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only the rows whose robot, controller and rig, with spaces between, hold one of these
    #[arg(default_value = "")]
    only: Vec<String>,
    /// Use this binary, and build none
    #[arg(long, value_name = "FILE")]
    thigmo: Option<PathBuf>,
    /// At most this many seeds for a row
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
}

struct Row {
    /// A built-in robot, or one of `rigs/robots`.
    robot: &'static str,
    controller: Controller,
    seeds: u64,
    rig: Rig,
}

/// Its name, and what `evolve` is told.
type Controller = (&'static str, &'static str);

const STEPS: Controller = ("steps", "--drive steps");
const SMOOTH: Controller = ("smooth", "--drive smooth");
const PD: Controller = ("PD", "pd --drive smooth");

#[derive(Clone, Copy)]
struct Rig {
    name: &'static str,
    export: &'static str,
    flags: &'static str,
    mazes: u32,
}

const MUJOCO: Rig = Rig { name: "MuJoCo", export: "python", flags: "", mazes: 40 };
const ECHO_20: Rig = Rig { name: "MuJoCo, echo limit 20", flags: "--echo-limit 20", ..MUJOCO };
const ECHO_35: Rig = Rig { name: "MuJoCo, echo limit 35", flags: "--echo-limit 35", ..MUJOCO };
const ENKI: Rig = Rig { name: "Enki", flags: "--physics enki", ..MUJOCO };
const SKETCH: Rig = Rig { name: "sketch in simavr", export: "arduino", flags: "", mazes: 20 };
const NODE: Rig = Rig {
    name: "ROS 2 node",
    export: "ros2",
    flags: "--variants rep117 lds01+twist lds02 clockwise",
    ..SKETCH
};
const LEGO: Rig =
    Rig { name: "Pybricks program", export: "pybricks", flags: "--variants spike ev3", ..SKETCH };

const ROWS: &[Row] = &[
    Row { robot: "rover-sonar", controller: STEPS, seeds: 10, rig: ECHO_20 },
    Row { robot: "rover-sonar", controller: STEPS, seeds: 10, rig: ECHO_35 },
    Row { robot: "rover-tof", controller: STEPS, seeds: 5, rig: MUJOCO },
    Row { robot: "car", controller: STEPS, seeds: 5, rig: MUJOCO },
    Row { robot: "epuck", controller: STEPS, seeds: 5, rig: ENKI },
    Row { robot: "rover-tof", controller: SMOOTH, seeds: 5, rig: MUJOCO },
    Row { robot: "rover-tof", controller: PD, seeds: 1, rig: MUJOCO },
    Row { robot: "rover-sonar", controller: SMOOTH, seeds: 5, rig: MUJOCO },
    Row { robot: "rover-sonar", controller: PD, seeds: 1, rig: MUJOCO },
    Row { robot: "epuck", controller: SMOOTH, seeds: 5, rig: ENKI },
    Row { robot: "epuck", controller: PD, seeds: 1, rig: ENKI },
    Row { robot: "tutorial", controller: SMOOTH, seeds: 1, rig: SKETCH },
    Row { robot: "car", controller: SMOOTH, seeds: 1, rig: SKETCH },
    Row { robot: "rover-tof", controller: STEPS, seeds: 1, rig: SKETCH },
    Row { robot: "turtlebot3", controller: SMOOTH, seeds: 1, rig: NODE },
    Row { robot: "turtlebot3", controller: STEPS, seeds: 1, rig: NODE },
    Row { robot: "spike", controller: SMOOTH, seeds: 1, rig: LEGO },
    Row { robot: "spike", controller: STEPS, seeds: 1, rig: LEGO },
];

/// Of one controller. Shares are in percent.
struct Score {
    solved: f64,
    untouched: f64,
    seconds: Option<f64>,
    verified: f64,
}

pub fn measure(arguments: &Arguments) -> Result<()> {
    let temp = TempWorkspace::new(arguments.thigmo.as_deref())?;
    let mut table = Builder::new();
    table.push_record([
        "Robot",
        "Controller",
        "Rig",
        "Seeds x mazes",
        "Solved, %",
        "Untouched, %",
        "Seconds",
        "`verify`, %",
        "Widest gap",
    ]);
    let is_wanted = |row: &&Row| {
        let label = format!("{} {} {}", row.robot, row.controller.0, row.rig.name);
        arguments.only.iter().any(|part| label.contains(part))
    };
    for row in ROWS.iter().filter(is_wanted) {
        let seeds = FIRST_SEED..FIRST_SEED + row.seeds.min(arguments.seeds);
        let scores = seeds.map(|seed| score(&temp, row, seed)).collect::<Result<Vec<_>>>()?;
        let spread = |figure: fn(&Score) -> f64| {
            let worst = scores.iter().map(figure).fold(f64::INFINITY, f64::min);
            format!("{:.1} ({worst:.1})", median(scores.iter().map(figure)))
        };
        let seconds = Vec::from_iter(scores.iter().filter_map(|score| score.seconds));
        let gaps = scores.iter().map(|score| (score.solved - score.verified).abs());
        table.push_record([
            format!("`{}`", row.robot),
            row.controller.0.into(),
            row.rig.name.into(),
            format!("{} x {}", scores.len(), row.rig.mazes),
            spread(|score| score.solved),
            spread(|score| score.untouched),
            if seconds.is_empty() { String::new() } else { format!("{:.0}", median(seconds)) },
            spread(|score| score.verified),
            format!("{:.1}", gaps.fold(0.0, f64::max)),
        ]);
    }
    println!("{}", table.build().with(Style::markdown()));
    println!("\nEach figure is the median of the seeds, with the worst in brackets.");
    Ok(())
}

fn score(temp: &TempWorkspace, row: &Row, seed: u64) -> Result<Score> {
    let (robot, Rig { name, export, flags, mazes: count }) = (row.robot, row.rig);
    let (controller, recipe) = row.controller;
    let (run, mazes) = (format!("{robot}-{controller}-{seed}"), format!("{robot}-{count}-mazes"));
    if !temp.path(&mazes).exists() {
        let text = robot_file(robot)?;
        let table: toml::Table = text.parse()?;
        let cell = table.get("cell_size").with_context(|| format!("{robot} has no cell_size"))?;
        fs::write(temp.path(format!("{robot}.toml")), text)?;
        temp.thigmo(&format!(
            "map generate maze --count {count} --seed {FIRST_SEED} --cell-size {cell} --out {mazes}"
        ))?;
    }
    if !temp.path(&run).exists() {
        temp.thigmo(&format!("evolve {recipe} --robot {robot}.toml --seed {seed} --out {run}"))?;
    }
    temp.thigmo(&format!("export {run} --to {export} --out exported"))?;
    let verified = temp.thigmo(&format!("verify {run} --map {mazes} --maps {VERIFIED}"))?;

    let mut rig = Command::new(crate::root().join("rigs/python"));
    let call = format!("-m rigs exported {robot}.toml {mazes} --target {export} {flags}");
    let driven = temp.run(rig.args(call.split_whitespace()))?;
    let verified = 100.0 * verified.number("/solved")? / verified.number("/episodes")?;
    eprint!("{run}, {name}, {verified:.1}% in `verify`: {}", driven.output);
    Ok(Score {
        solved: 100.0 * driven.number("/solved")? / f64::from(count),
        untouched: 100.0 * driven.number("/untouched")? / f64::from(count),
        seconds: driven.number("/mean_seconds").ok(),
        verified,
    })
}

fn robot_file(name: &str) -> Result<String> {
    match Robot::BUILTIN.iter().find(|(known, _)| *known == name) {
        Some(&(_, text)) => Ok(text.into()),
        None => Ok(fs::read_to_string(crate::root().join(format!("rigs/robots/{name}.toml")))?),
    }
}
