//! Section 4.3 of the corridor paper, in simulation: sensors that fold back, and missing walls.

use std::collections::HashSet;

use rand::RngExt;
use rayon::prelude::*;
use thigmo_controller::{Code, Meaning, drive};
use thigmo_experiment::{Experiment, Request, Run};
use thigmo_sexpr::Tree;
use thigmo_task::statistics::Sample;
use thigmo_world::{Cell, Course, Episode, Grid, InstructionSet, Map, Side, Walls};

use crate::{
    reproduce::{EACH_MOVE, recipe::FIRST_SEED},
    stepping,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Evolve `wyns-15deg` with seeds 1 to N, for the test of the sensors
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u64).range(2..))]
    sensor_seeds: u64,
    /// Evolve the default preset with N seeds that it was not tuned on, for the test of the walls
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(2..))]
    wall_seeds: u64,
}

pub fn reproduce(Arguments { sensor_seeds, wall_seeds }: Arguments) -> anyhow::Result<()> {
    fold_back(sensor_seeds)?;
    missing_walls(wall_seeds)
}

/// The percentage solved, and the collisions in an episode.
type Score = [f64; 2];

const REAL: &str = "conditions.ideal_sensors=false";
const RAISED: &str = "robot.thresholds.Low=100";
const NO_FOLD: [&str; 4] = [
    REAL,
    "robot.sensors.0.fold_back=0",
    "robot.sensors.1.fold_back=0",
    "robot.sensors.2.fold_back=0",
];

/// Each has its changes, and the row that it is compared with. Real sensors also have a shorter
/// range, and a higher threshold might help any sensor, so two rows are controls.
const SENSORS: [(&str, &[&str], usize); 5] = [
    ("Ideal sensors", &[], 0),
    ("Fold-back", &[REAL], 0),
    ("Fold-back, `Low` = 100", &[REAL, RAISED], 1),
    ("Ideal sensors, `Low` = 100", &[RAISED], 0),
    ("The real range, no fold-back", &NO_FOLD, 0),
];

fn fold_back(seeds: u64) -> anyhow::Result<()> {
    let (mut all, mut using_low) = (Vec::new(), Vec::new());
    for seed in 1..=seeds {
        let load = |changes: &[&str]| load("wyns-15deg", seed, &[changes, &[EACH_MOVE]].concat());
        let variants = SENSORS.iter().map(|&(_, changes, _)| load(changes));
        let variants = variants.collect::<anyhow::Result<Vec<_>>>()?;
        let tree = evolve(&variants[0])?;
        let scores = Vec::from_iter(variants.iter().map(|experiment| {
            let verified = experiment.verify(&tree, &experiment.suite());
            [100.0 * verified.share(), verified.mean_collisions]
        }));
        let code =
            |row: usize| stepping::task(&variants[row]).map(|it| Code::lower(it.language(), &tree));
        if code(1)? != code(2)? {
            using_low.push(scores.clone());
        }
        all.push(scores);
    }
    let rows = SENSORS.map(|(name, _, base)| (name, base));
    table(&format!("All {seeds} `wyns-15deg` controllers"), &rows, &all);
    table(&format!("The {} that depend on `Low`", using_low.len()), &rows, &using_low);
    using_low.retain(|scores| scores[0][0] >= 90.0);
    let title = format!("The {} of those that solve 90% with ideal sensors", using_low.len());
    table(&title, &rows, &using_low);
    Ok(())
}

/// Each has the side whose walls go, 1 being the followed one, and the chance that a wall does.
const WALLS: [(&str, i32, f64); 4] = [
    ("All walls", -1, 0.0),
    ("Half of the far side's left out", -1, 0.5),
    ("All of the far side's left out", -1, 1.0),
    ("All of the followed side's left out", 1, 1.0),
];

fn missing_walls(seeds: u64) -> anyhow::Result<()> {
    let mut runs = Vec::new();
    for seed in FIRST_SEED..FIRST_SEED + seeds {
        let experiment = load("", seed, &[])?;
        let tree = evolve(&experiment)?;
        if let Some(followed) = followed_side(&experiment, &tree) {
            let score =
                |&(_, side, chance)| score_without(&experiment, &tree, side * followed, chance);
            runs.push(WALLS.par_iter().map(score).collect::<anyhow::Result<_>>()?);
        }
    }
    let title = format!("The {} of {seeds} default controllers that read one side", runs.len());
    table(&title, &WALLS.map(|(name, ..)| (name, 0)), &runs);
    Ok(())
}

/// 1 if the program reads the left sensor and not the right one, and -1 for the reverse.
fn followed_side(experiment: &Experiment, tree: &Tree) -> Option<i32> {
    let language = stepping::task(experiment).ok()?.language();
    let reads = |sensor| {
        tree.nodes().iter().any(|node| language.meaning(node.op()) == Meaning::Sense(sensor))
    };
    Some(i32::from(reads(1)) - i32::from(reads(2))).filter(|&side| side != 0)
}

/// The experiment's verification, on corridors that lack walls on the left (1) or the right (-1).
fn score_without(
    experiment: &Experiment,
    tree: &Tree,
    side: i32,
    chance: f64,
) -> anyhow::Result<Score> {
    let task = stepping::task(experiment)?;
    let (suite, robot) = (experiment.suite(), task.robot());
    let mut opened = Vec::new();
    for seed in (suite.first_seed..).take(suite.episodes as usize) {
        let setup = stepping::setup(experiment, &suite, seed)?;
        let (mut map, mut rng) =
            (setup.episode().course.map().clone(), thigmo_gp::stream(seed, &[1]));
        leave_out(&mut map, side, || rng.random_bool(chance))?;
        opened.push((setup, Course::new(map, robot.diameter)));
    }
    let episodes = opened.iter().map(|(setup, course)| Episode { course, ..setup.episode() });
    let (episodes, code) = (Vec::from_iter(episodes), Code::lower(task.language(), tree));
    let (jobs, mut sums) = (episodes.iter().map(|episode| (&code, episode, ())), [0.0; 2]);
    drive(robot, InstructionSet::best(), jobs, |(), outcome| {
        sums[0] += 100.0 * f64::from(outcome.solved);
        sums[1] += f64::from(outcome.collisions);
    });
    Ok(sums.map(|sum| sum / f64::from(suite.episodes)))
}

/// Removes the walls on one side of a corridor for which `goes` says so. Where the corridor passes
/// itself, a wall that is also on its other side stays.
fn leave_out(map: &mut Map, side: i32, mut goes: impl FnMut() -> bool) -> anyhow::Result<()> {
    let Walls::Grid(grid) = &mut map.walls else { anyhow::bail!("a corridor is on a grid") };
    let start = grid.cell_at(map.start.at);
    let mut settled: HashSet<_> = walls_on(grid, start, -side).into_iter().map(name).collect();
    for wall in walls_on(grid, start, side) {
        if settled.insert(name(wall)) && goes() {
            grid.set_wall(wall.0, wall.1, false);
        }
    }
    Ok(())
}

/// The same for a wall from either of its cells: twice its middle.
fn name((cell, side): (Cell, Side)) -> (i32, i32) {
    (cell.x + cell.beside(side).x, cell.y + cell.beside(side).y)
}

/// The walls to the left (1) or the right (-1) of the way along a corridor, without its two ends.
fn walls_on(grid: &Grid, mut cell: Cell, side: i32) -> Vec<(Cell, Side)> {
    let (mut walls, mut facing) = (Vec::new(), grid.exits(cell).next());
    while let Some(entered) = facing {
        let behind = entered.turned(2);
        facing = grid.exits(cell).find(|&exit| exit != behind);
        let ahead = facing.unwrap_or(entered);
        let round = (1..4).map(|quarters| ahead.turned(side * quarters));
        walls.extend(round.take_while(|&wall| wall != behind).map(|wall| (cell, wall)));
        cell = cell.beside(ahead);
    }
    walls
}

fn load(preset: &str, seed: u64, changes: &[&str]) -> anyhow::Result<Experiment> {
    let set = changes.iter().map(|&change| change.into()).collect();
    Ok(Request { experiment: preset.into(), seed: Some(seed), set, ..Request::default() }.load()?)
}

fn evolve(experiment: &Experiment) -> anyhow::Result<Tree> {
    Ok(experiment.language().set().parse(&Run::new(experiment)?.complete().program)?)
}

/// Means over the controllers, and of each one's own change from the row that is its base.
fn table(title: &str, rows: &[(&str, usize)], runs: &[Vec<Score>]) {
    println!("\n{title}\n");
    if runs.len() < 2 {
        return println!("These are too few to compare.");
    }
    println!(
        "| | Condition | Solved, % | Collisions | Against | Change in solved | Change in collisions |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (row, &(name, base)) in rows.iter().enumerate() {
        let [solved, collisions] =
            [0, 1].map(|figure| Sample::from_iter(runs.iter().map(|run| run[row][figure])).mean());
        let changes = [0, 1].map(|figure| {
            let changes =
                Sample::from_iter(runs.iter().map(|run| run[row][figure] - run[base][figure]));
            let [low, high] = changes.mean_interval();
            format!("{:+.2} ({low:+.2} to {high:+.2})", changes.mean())
        });
        let compared = match row == base {
            true => "| |".into(),
            false => format!("{} | {}", base + 1, changes.join(" | ")),
        };
        println!("| {} | {name} | {solved:.1} | {collisions:.2} | {compared} |", row + 1);
    }
}

#[cfg(test)]
mod tests {
    use thigmo_world::generate::{Category, corridor};

    use super::*;

    #[test]
    fn one_side_goes_and_the_other_stays() {
        for seed in 0..50 {
            let mut map = corridor(Category::HARDEST, 360.0, &mut thigmo_gp::stream(seed, &[]));
            let Walls::Grid(whole) = map.walls.clone() else { panic!("a corridor is a grid") };
            let start = whole.cell_at(map.start.at);
            let [left, right] = [1, -1].map(|side| walls_on(&whole, start, side));
            // Each of the 37 cells has two walls beside the way, and the first faces east.
            assert_eq!(left.len() + right.len(), 74);
            assert_eq!((left[0], right[0]), ((start, Side::North), (start, Side::South)));
            assert!(left.iter().chain(&right).all(|&(cell, side)| whole.has_wall(cell, side)));

            leave_out(&mut map, -1, || true).unwrap();
            let Walls::Grid(open) = &map.walls else { panic!("it is still a grid") };
            assert!(left.iter().all(|&(cell, side)| open.has_wall(cell, side)));
            for &wall in &right {
                let is_shared = left.iter().any(|&other| name(other) == name(wall));
                assert_eq!(open.has_wall(wall.0, wall.1), is_shared);
            }
        }
    }
}
