//! Smooth controllers beside the tuned PD follower and the stepping default, on unseen maps.

use anyhow::Context;
use thigmo_experiment::{Request, Run};
use thigmo_task::verify::{Maps, Suite, Verification};
use thigmo_task::{MapKind, Variation};

use crate::reproduce::{Table, recipe::FIRST_SEED};

#[derive(clap::Args)]
pub struct Arguments {
    /// Built-in robots or robot files
    #[arg(long = "robot", default_values = ["eyebot", "rigs/robots/rover-tof.toml", "rigs/robots/rover-sonar.toml"])]
    robots: Vec<String>,
    /// The presets to compare
    #[arg(long = "preset", default_values = ["smooth", "pd", "corridor"])]
    presets: Vec<String>,
    /// How many controllers to evolve with each
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    #[arg(long, default_value_t = FIRST_SEED)]
    first_seed: u64,
}

/// One winner's size, and how it does in corridors, mazes, halls, and mazes started any way.
struct Tested {
    nodes: usize,
    on: [Verification; 4],
}

type Figure = fn(&Tested) -> f64;

const COLUMNS: [(&str, Figure); 8] = [
    ("Corridors untouched, %", |it| untouched(&it.on[0])),
    ("Mazes untouched, %", |it| untouched(&it.on[1])),
    ("Halls solved, %", |it| 100.0 * it.on[2].share()),
    ("Any heading solved, %", |it| 100.0 * it.on[3].share()),
    ("Corridor, s", |it| it.on[0].mean_seconds.unwrap_or(f64::NAN)),
    ("Maze, s", |it| it.on[1].mean_seconds.unwrap_or(f64::NAN)),
    ("Steering", |it| it.on[0].mean_steering.unwrap_or(0.0)),
    ("Nodes", |it| it.nodes as f64),
];

fn untouched(verification: &Verification) -> f64 {
    100.0 * f64::from(verification.untouched.unwrap_or(0)) / f64::from(verification.episodes)
}

/// Prints each run as it ends, and then the medians with their ranges.
pub fn measure(Arguments { robots, presets, seeds, first_seed }: &Arguments) -> anyhow::Result<()> {
    let mut rows = Vec::new();
    for (robot, preset) in robots.iter().flat_map(|it| presets.iter().map(move |with| (it, with))) {
        let seeds = *first_seed..first_seed + seeds;
        let runs = seeds.map(|seed| test(robot, preset, seed)).collect::<Result<Vec<_>, _>>()?;
        let cells = COLUMNS.map(|(_, figure)| {
            let mut all = Vec::from_iter(runs.iter().map(figure));
            all.sort_by(f64::total_cmp);
            let median = all[(all.len() - 1) / 2].midpoint(all[all.len() / 2]);
            format!("{median:.1} ({:.1} to {:.1})", all[0], all[all.len() - 1])
        });
        rows.push(row([robot, preset].map(String::clone), cells));
    }
    let header = row(["Robot", "Preset"], COLUMNS.map(|(name, _)| name));
    println!("{}", Table::new(header, rows).markdown());
    Ok(())
}

fn row<T: Clone>(names: [T; 2], cells: [T; 8]) -> [T; 10] {
    std::array::from_fn(|at| if at < 2 { &names[at] } else { &cells[at - 2] }.clone())
}

fn test(robot: &str, preset: &str, seed: u64) -> anyhow::Result<Tested> {
    let (experiment, robot) = (preset.into(), Some(robot.into()));
    let mut request = Request { experiment, robot, seed: Some(seed), ..Request::default() };
    let settings = request.load()?.settings().clone();
    let robot = settings.robot.context("this needs a robot with wheels")?;
    let wheels = robot.wheels.context("this needs a robot with wheels")?;
    // Steps get the top speed of the wheels, in moves and in turns.
    if settings.drive == thigmo_world::Drive::Steps {
        let turn_rate = (2.0 * wheels.top_speed / wheels.base).to_degrees();
        request.set.push(format!("robot.timing.speed={}", wheels.top_speed));
        request.set.push(format!("robot.timing.turn_rate={turn_rate}"));
    }
    let experiment = request.load()?;
    let mut run = Run::new(&experiment)?;
    while run.step() {}
    let winner = run.winner()?;
    let (tree, suite) = (run.simplified(&winner), experiment.suite());
    let (usual, any_way) = (suite.variation, Variation { start_turn: 180.0, ..suite.variation });
    let on = [
        (MapKind::Corridors, usual),
        (MapKind::Mazes, usual),
        (MapKind::Halls, usual),
        (MapKind::Mazes, any_way),
    ];
    let on = on.map(|(kind, variation)| {
        experiment.verify(&tree, &Suite { maps: Maps::Generated(kind), variation, ..suite })
    });
    let tested = Tested { nodes: tree.size(), on };
    let figures = COLUMNS.map(|(_, figure)| format!("{:.1}", figure(&tested))).join(" ");
    let program = experiment.language().set().compact(&tree);
    eprintln!("{} {preset} {seed}: {figures} {program}", robot.name);
    Ok(tested)
}
